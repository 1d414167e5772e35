"""An engine, as one method for each call of the harness contract."""

import copy
import itertools
import json
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec

from cardwright.engines.faults import (
    ContractViolation,
    EngineCrash,
    Fault,
    SetUpWrongly,
)
from cardwright.engines.history import History
from cardwright.engines.hosting import BATCH, PROTOCOL
from cardwright.engines.reply_shapes import DICT, ID, LIST, TEXT, Part, Shape
from cardwright.engines.spec import EngineSpec
from cardwright.engines.stubs import with_signature
from cardwright.engines.transport import Reply, Transport, Unstartable, fault_from
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True

# The name of a call on a game, and its other arguments.
BatchedCall = tuple[str, Sequence[Any]]

_ENCODER = json.JSONEncoder(allow_nan=False)
_MOST_SHARED_LIBRARIES = 4
# After this many time-outs a call gets less time, or a loop in `view` would take all day to grade.
_PATIENCE = 3
_REFUSAL = Shape('None, or a refusal: {"code": ..., "message": ...}', DICT.or_none().fits)


@dataclass(frozen=True)
class Handle:
    """Stands for a library or a game, which never leaves the engine."""

    number: int
    # Every top-level key that some card of the library has.
    card_keys: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Encoded:
    """A call's last argument, as JSON, where it is long and is sent again and again."""

    text: str


@dataclass(frozen=True)
class Refusal:
    code: str
    message: str


def connect(spec: EngineSpec, in_process: bool = False) -> "Engine":
    """A child starts loading at once, so connect early. A `command` always runs as a child."""
    if spec.broken:
        return Engine(lambda: Unstartable(spec.broken))
    if in_process and spec.command is None:
        from cardwright.engines.in_process import InProcess

        return Engine(lambda: InProcess(spec))
    from cardwright.engines.child import Child

    return Engine(lambda: Child(spec))


class Engine:
    def __init__(self, start: Callable[[], Transport]) -> None:
        # Counts the calls that could have changed a game, so that a view may be kept between them.
        self.changes = 0
        self.history = History()
        self._start = start
        self._transport = start()
        self._greeted = False
        self._in_test = False
        self._has_died = False
        self._printed_earlier = 0
        self._timeouts: Counter[str] = Counter()
        self._import_fault: Fault | None = None
        self._numbers = itertools.count(1)
        self._handles: set[Handle] = set()
        # The number of a handle that stands for None -> the call that gave it.
        self._gave_nothing: dict[int, str] = {}
        self._shared: dict[tuple[bytes, str], Handle | Fault] = {}
        self._schema: tuple[JsonLike | None, str] = None, "null"

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._transport.close()

    def begin_test(self) -> None:
        """Frees the last test's games, forgets what it printed, and renews the time allowed."""
        self._in_test = True
        self.changes += 1
        for key in list(self._shared)[:-_MOST_SHARED_LIBRARIES]:
            del self._shared[key]
        self.keep_only({each for each in self._shared.values() if isinstance(each, Handle)})

    def keep_only(self, handles: set[Handle]) -> None:
        """Frees every other game and library."""
        self._handles &= handles
        self.history.keep_only({handle.number for handle in self._handles})
        if self._greeted and self._transport.alive:
            self._transport.reset([handle.number for handle in self._handles])

    def holds(self, handle: Handle) -> bool:
        return self._transport.alive and handle in self._handles

    def lose_patience(self) -> None:
        """Gives every move little time from now on, for an engine that is known to hang."""
        self._timeouts.update(dict.fromkeys((BATCH, "place", "act", "view"), _PATIENCE))

    @property
    def printed_bytes(self) -> int:
        """How much a child has printed in all, restarts included."""
        return self._printed_earlier + self._transport.printed_bytes

    @property
    def was_cut_short(self) -> bool:
        """Whether it failed to load, or its process was ever stopped or died in a call."""
        return self._has_died or self._import_fault is not None

    def output(self) -> str:
        """The last things that a child printed during this test."""
        return self._transport.output() if self._greeted else ""

    def shared_library(self, cards: Sequence[JsonLike], schema: JsonLike) -> Handle:
        """Like `load_cards`, but tests with the same cards get one library, or one fault."""
        if self._schema[0] is not schema:  # It is far longer than the cards, and seldom changes.
            self._schema = schema, _encode(schema)
        key = msgspec.json.encode(list(cards), enc_hook=repr), self._schema[1]
        if (found := self._shared.pop(key, None)) is not None:
            self._shared[key] = found  # Those used last are kept longest.
        if isinstance(found, Fault):
            raise _again(found)
        if found is not None and found in self._handles and self._transport.alive:
            return found
        try:
            self._shared[key] = library = self.load_cards(cards, Encoded(self._schema[1]))
        except Fault as fault:
            if self._transport.raised is None:  # In this process, a debugger may want it afresh.
                fault.output = fault.output or self.output()
                self._shared[key] = _again(fault)
            raise
        return library

    def load_cards(self, cards: Sequence[JsonLike], schema: JsonLike | Encoded) -> Handle:
        self._make_ready()
        keys = frozenset(key for card in cards if isinstance(card, dict) for key in card)
        return self._keep(Handle(next(self._numbers), keys), "load_cards", None, [*cards], schema)

    def list_cards(self, library: Handle) -> list[Any]:
        return list(self.call("list_cards", library).checked(LIST))

    def new_game(self, library: Handle, setup: JsonLike) -> Handle:
        return self.make("new_game", library, setup)

    def place(self, game: Handle, placement: JsonLike) -> int | None:
        card: int | None = self.call("place", game, placement).checked(ID.or_none())
        return card

    def view(self, game: Handle) -> dict[str, Any]:
        return dict(self.call("view", game).checked(DICT))

    def log(self, game: Handle) -> list[Any]:
        return list(self.call("log", game).checked(LIST))

    def rebuild(self, library: Handle, events: Sequence[JsonLike]) -> Handle:
        return self.make("rebuild", library, list(events))

    def copy(self, game: Handle) -> Handle:
        return self.make("copy", game)

    def act(self, game: Handle, action: JsonLike) -> Refusal | None:
        return refusal_in(self.call("act", game, action))

    def why_not(self, game: Handle, action: JsonLike) -> Refusal | None:
        return refusal_in(self.call("why_not", game, action))

    def legal_actions(self, game: Handle) -> list[Any]:
        return list(self.call("legal_actions", game).checked(LIST))

    def batch(self, game: Handle, calls: Sequence[BatchedCall]) -> Iterator[Part]:
        """Each call's result. A Python engine answers in one round trip, in one call's time."""
        if self._transport.takes_batches and len(calls) > 1:
            values = self._request({"call": BATCH, "calls": calls}, game)
            return (Part(value, name) for (name, _), value in zip(calls, values, strict=True))
        return (self.call(name, game, *arguments) for name, arguments in calls)

    def render_text(self, library: Handle, name: str, templates: JsonLike | Encoded) -> str:
        return str(self.call("render_text", library, name, templates).checked(TEXT))

    def hash_chain(self, events: Sequence[JsonLike]) -> list[str]:
        links = self.call("hash_chain", None, list(events))
        return [link.checked(TEXT) for link in links.items()]

    def call(self, name: str, on: Handle | None, *arguments: object) -> Part:
        """Any call that gives JSON."""
        return Part(self._request({"call": name, "args": arguments}, on), name)

    def make(self, name: str, on: Handle | None, *arguments: object) -> Handle:
        """Any call that gives a library or a game."""
        handle = Handle(next(self._numbers), on.card_keys if on else frozenset())
        return self._keep(handle, name, on, *arguments)

    def _keep(self, handle: Handle, name: str, on: Handle | None, *arguments: object) -> Handle:
        self._request({"call": name, "args": arguments, "keep": handle.number}, on)
        self._handles.add(handle)
        return handle

    def _request(self, request: dict[str, Any], on: Handle | None) -> Any:
        if request["call"] not in ("view", "log"):
            self.changes += 1
        if not self._transport.alive:
            raise EngineCrash("The engine's process has ended, and its games with it.")
        if on is not None:
            if on not in self._handles:
                raise SetUpWrongly("That game or library belongs to an earlier test.")
            request["on"] = on.number
        if self._timeouts[request["call"]] >= _PATIENCE:
            request["brief"] = True
        reply = self._transport.exchange(text := _encode_request(request))
        self.history.note(request, text, fatal=not self._transport.alive)
        if "fault" in reply:
            self._has_died |= not self._transport.alive
            self._timeouts[request["call"]] += reply["fault"] == "timeout"
            if reply["fault"] == "not-started":
                reply["message"] = with_signature(str(reply.get("message", "")), request["call"])
            fault = self._fault(reply, f"`{request['call']}`")
            if reply["fault"] == "crash" and on and on.number in self._gave_nothing:
                raise _missing_return(self._gave_nothing[on.number], fault)
            raise fault
        if reply.get("nothing") and "keep" in request:
            self._gave_nothing[request["keep"]] = request["call"]
        return reply["result"]

    def _make_ready(self) -> None:
        if self._import_fault is None and not (self._greeted and self._transport.alive):
            if not self._transport.alive:
                self._printed_earlier = self.printed_bytes
                self._transport = self._start()
                self._handles.clear()
            self._greeted = True
            self._import_fault = self._greet()
            if self._import_fault is None and self._in_test:
                self._transport.reset([])
        if self._import_fault is not None:
            raise _again(self._import_fault)

    def _greet(self) -> Fault | None:
        reply = self._transport.greeting()
        if "fault" in reply:
            # Nothing was asked of the engine yet, so no test may take this for an expected error.
            kind = "crash" if reply["fault"] == "error" else reply["fault"]
            doing = "The engine" if kind == "not-started" else "Loading the engine"
            fault = self._fault(reply | {"fault": kind}, doing)
        elif not isinstance(reply["result"], dict) or reply["result"].get("protocol") != PROTOCOL:
            fault = ContractViolation(
                f"The engine answered `hello` with {json.dumps(reply['result'])[:80]}. This "
                f'cardwright wants {{"protocol": {PROTOCOL}}}: update whichever is older.'
            )
        else:
            return None
        fault.at_import = True
        fault.output = self.output()
        self.close()
        return fault

    def _fault(self, reply: Reply, doing: str) -> Fault:
        fault = fault_from(reply, doing)
        if not self._transport.alive:
            fault.output = self.output()
        # With the engine's own traceback, `pytest --pdb` stops in the learner's code.
        raised = self._transport.raised
        traceback = raised.__traceback__ if raised else None
        return fault.with_traceback(traceback)


def _missing_return(maker: str, crash: Fault) -> Fault:
    """None is allowed as a library or a game, so it is blamed only when a call crashes on it."""
    wanted = "library" if maker == "load_cards" else "game"
    return ContractViolation(
        f"`{maker}` returned nothing, and the contract wants a {wanted}. Does it lack a `return`?\n"
        f"What it returns is handed to the next call, and so {crash.message}"
    )


def _again(fault: Fault) -> Fault:
    """A remembered fault, free of the tracebacks of the tests that met it before."""
    return copy.copy(fault)


def _encode_request(request: dict[str, Any]) -> str:
    *first, last = request.get("args") or [None]
    if not isinstance(last, Encoded):
        return _encode(request)
    others = {key: value for key, value in request.items() if key != "args"}
    return f'{_encode(others)[:-1]}, "args": {_encode(first)[:-1]}, {last.text}]}}'


def _encode(request: object) -> str:
    try:
        return _ENCODER.encode(request)
    except (TypeError, ValueError) as error:
        raise SetUpWrongly(f"An engine can only be given JSON: {error}.") from None


def code_of(refusal: Refusal | None) -> str | None:
    return refusal.code if refusal else None


def refusal_in(result: Part) -> Refusal | None:
    if result.checked(_REFUSAL) is None:
        return None
    code, message = (result.key(key).checked(TEXT) for key in ("code", "message"))
    return Refusal(code, message.removeprefix(f"{code}: "))
