"""What carries requests to an engine, and how its replies become results or faults."""

import json
from typing import Any, Protocol

from cardwright.engines.faults import (
    ContractError,
    ContractViolation,
    EngineCrash,
    EngineTimeout,
    Fault,
    Frame,
    NotStarted,
)
from cardwright.support.text import printable

Reply = dict[str, Any]

_FAULTS: dict[str, tuple[type[Fault], str]] = {
    "not-started": (NotStarted, "{doing} is not written yet: {message}"),
    "crash": (EngineCrash, "{doing} crashed: {message}"),
    "missing": (EngineCrash, "{doing} needs something that is not installed: {message}"),
    "timeout": (EngineTimeout, "{doing} did not finish: {message}"),
    "not-json": (
        ContractViolation,
        "{doing} gave something that is not JSON: {message}.\n"
        "The contract wants only dicts, lists, strings, integers, booleans and None",
    ),
    "protocol": (ContractViolation, "{doing} broke the protocol: {message}"),
}


class Transport(Protocol):
    """One life of an engine: a request at a time, each answered by one reply."""

    @property
    def alive(self) -> bool: ...

    @property
    def raised(self) -> BaseException | None:
        """The exception behind the last reply, if it was raised in this process."""

    @property
    def printed_bytes(self) -> int: ...

    @property
    def takes_batches(self) -> bool: ...

    def greeting(self) -> Reply:
        """The reply to `hello`, which says whether the engine could be loaded."""

    def exchange(self, request: str) -> Reply: ...

    def reset(self, spare: list[int]) -> None:
        """Frees every other handle, and forgets what has been printed."""

    def output(self) -> str: ...

    def close(self) -> None: ...


class Unstartable:
    """Stands in for an engine that could not be built, and says why."""

    alive = True
    raised = None
    takes_batches = False
    printed_bytes = 0

    def __init__(self, reason: str) -> None:
        self._reason = reason

    def greeting(self) -> Reply:
        return {"fault": "crash", "message": self._reason}

    def exchange(self, request: str) -> Reply:
        return self.greeting()

    def reset(self, spare: list[int]) -> None:
        pass

    def output(self) -> str:
        return ""

    def close(self) -> None:
        pass


def read_reply(line: bytes) -> Reply:
    """A well-formed reply, whatever the engine sent."""
    try:
        reply = json.loads(line)
    except (ValueError, RecursionError):
        reply = None
    if isinstance(reply, dict) and (_is_fault(reply) if "fault" in reply else "result" in reply):
        return reply
    shown = line[:80].decode("utf-8", "replace").strip()
    return {
        "fault": "protocol",
        "message": f"{shown!r} is not a reply. Write anything else to standard error",
    }


def fault_from(reply: Reply, doing: str) -> Fault:
    frames = [
        Frame(
            printable(str(frame.get("file", ""))),
            frame["line"],
            printable(str(frame.get("function", ""))),
            printable(str(frame.get("code", ""))),
        )
        for frame in reply.get("frames", ())
    ]
    message = str(reply.get("message", ""))
    if reply["fault"] == "error":
        code = reply["code"]
        message = message.removeprefix(f"{code}: ")
        said = f": {message}" if message and message != code else "."
        return ContractError(code, f"{doing} raised the error {code}{said}", frames)
    kind, wording = _FAULTS[reply["fault"]]
    text = wording.format(doing=doing, message=message).rstrip(": ")
    return kind(text if text.endswith((".", "?", "!")) else f"{text}.", frames)


def _is_fault(reply: Reply) -> bool:
    frames = reply.get("frames", [])
    return (
        reply["fault"] in ("error", *_FAULTS)
        and (reply["fault"] != "error" or isinstance(reply.get("code"), str))
        and isinstance(frames, list)
        and all(isinstance(frame, dict) and type(frame.get("line")) is int for frame in frames)
    )
