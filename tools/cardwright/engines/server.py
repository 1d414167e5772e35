"""The child process: serves a Python engine over JSON lines. Run as `python server.py SRC`.

A second argument has its imports watched: the packages that it may have, or null for any, in JSON.
It never imports cardwright, so it starts fast and the engine finds a clean interpreter.
"""

from __future__ import annotations

import contextlib
import faulthandler
import io
import json
import os
import signal
import sys
import threading
import time

TYPE_CHECKING = False  # Importing `typing` would slow the start of every child.
if TYPE_CHECKING:
    from typing import Any, BinaryIO, NoReturn

    from cardwright.engines import hosting, import_watch
else:
    import hosting
    import import_watch

_WATCH_SECONDS = 0.05


class Server:
    def __init__(self, host: hosting.Host, replies: BinaryIO, limits: dict[str, float]) -> None:
        self._host = host
        self._replies = replies
        self._limits = limits
        # Held while replying, so that a call gets its answer or its timeout, and never both.
        self._turn = threading.Lock()
        self._call_began: tuple[float, float] | None = None
        self._test_began: float | None = None
        self._call_seconds = limits["call_seconds"]
        threading.Thread(target=self._watch, daemon=True).start()

    def serve(self, request: dict[str, Any]) -> None:
        if request["call"] == "reset":
            self._test_began = time.process_time()
        usual = self._limits["call_seconds"]
        self._call_seconds = min(usual, hosting.BRIEF_SECONDS) if request.get("brief") else usual
        self._call_began = time.process_time(), time.monotonic()
        if sys.platform != "win32":  # In case the watchdog is shut out by one long call into C.
            signal.setitimer(signal.ITIMER_PROF, self._call_seconds + 1)
        reply = '{"result": null}' if request["call"] == "flush" else self._host.answer(request)
        with self._turn:
            self._call_began = None
            if request["call"] in ("reset", "flush"):
                os.write(2, hosting.OUTPUT_MARK)
            self._send(reply)

    def _send(self, reply: str) -> None:
        self._replies.write(reply.encode("ascii") + b"\n")
        self._replies.flush()

    def _watch(self) -> None:
        while True:
            time.sleep(_WATCH_SECONDS)
            with self._turn:
                if excess := self._excess():
                    self._give_up(excess)

    def _excess(self) -> str | None:
        if self._call_began is None:
            return None
        cpu, wall = self._call_began
        per_call, per_test = self._call_seconds, self._limits["test_seconds"]
        if time.process_time() - cpu > per_call:
            return f"it was still running after {per_call:g} s of CPU time"
        if self._test_began is not None and time.process_time() - self._test_began > per_test:
            return f"the calls of this one test had used {per_test:g} s of CPU time"
        if time.monotonic() - wall > self._limits["wall_seconds"]:
            return f"it was still waiting after {self._limits['wall_seconds']:g} s"
        return None

    def _give_up(self, excess: str) -> NoReturn:
        try:
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            stack = []
            while frame is not None:
                stack.append((frame, frame.f_lineno))
                frame = frame.f_back
            frames = self._host.own_frames(reversed(stack))
            self._send(json.dumps({"fault": "timeout", "message": excess, "frames": frames}))
        finally:
            os._exit(1)


class _NoKeyboard(io.TextIOBase):
    def read(self, size: int | None = -1, /) -> NoReturn:
        raise OSError("nobody can answer input() during a test. Remove it")

    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        self.read()


def _no_debugger(*_arguments: object, **_options: object) -> NoReturn:
    raise OSError("breakpoint() needs a keyboard. Run plain `pytest` to debug, or remove it")


def _take_streams() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol to private descriptors, so that no print or read can touch it."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdin = _NoKeyboard()
    sys.breakpointhook = _no_debugger
    return requests, replies


def _confine(memory_mb: int) -> None:
    # The watchdog cannot run during a crash or a long call into C. These handlers can.
    faulthandler.enable(2)
    if sys.platform != "win32":
        import resource

        for fatal in signal.SIGUSR1, signal.SIGPROF:
            faulthandler.register(fatal, 2, chain=True)
        for kind, most in (resource.RLIMIT_CORE, 0), (resource.RLIMIT_AS, memory_mb << 20):
            with contextlib.suppress(ValueError, OSError):  # Not every system allows it.
                resource.setrlimit(kind, (most, most))


def main(src: str, packages: str = "") -> NoReturn:
    requests, replies = _take_streams()
    # Our own files must not stand in for the learner's files of the same names.
    del sys.path[0], sys.modules["hosting"], sys.modules["import_watch"]
    # The installed package carries the reference. A None makes importing it fail.
    sys.modules["cardwright"] = None  # type: ignore[assignment]
    host = hosting.Host(src)
    host.importer.install()
    if packages:
        import_watch.ImportWatch(src, json.loads(packages), host.imports).install()

    hello = json.loads(requests.readline())
    server = Server(host, replies, hello["limits"])
    _confine(hello["limits"]["memory_mb"])
    server.serve(hello)
    for line in requests:
        server.serve(json.loads(line))
    os._exit(0)  # Waits for no thread that the engine may have started.


if __name__ == "__main__":
    main(*sys.argv[1:3])
