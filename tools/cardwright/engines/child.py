"""An engine in a child process, where nothing that it does can stop the tests."""

import contextlib
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import IO

from cardwright.engines.hosting import OUTPUT_MARK, PROTOCOL, is_inside, own_frames
from cardwright.engines.packages import import_names, reported_imports
from cardwright.engines.processes import kill_tree, start_process
from cardwright.engines.reply_lines import Lines
from cardwright.engines.sandbox import exit_code_inside, processes_inside, require_started
from cardwright.engines.source_copies import RunFolder
from cardwright.engines.spec import EngineSpec, ExitReport
from cardwright.engines.transport import Reply, read_reply
from cardwright.support.text import printable

_SERVER = Path(__file__).with_name("server.py")
_SMALLEST_PIPE = 4096
_TAIL_BYTES = 4000
# How long a process that should be done gets to say its last words.
_GRACE_SECONDS = 2
_METER_SECONDS = 0.05
_TOLD_LIMITS = ("call_seconds", "test_seconds", "wall_seconds", "memory_mb")
_DUMP = re.compile(r"(Fatal Python error|Windows fatal exception|(?:Current t|T)hread 0x\w+ )")
_DUMPED_FRAME = re.compile(r'^  File "(.*)", line (\d+) in (.*)$', re.MULTILINE)


class Child:
    raised: BaseException | None = None

    def __init__(self, spec: EngineSpec) -> None:
        """Starts the engine without waiting for it, so that it loads while the caller works."""
        self._spec = spec
        self._folder = RunFolder(spec)
        self._process = _start(spec, self._folder)
        assert self._process.stdin and self._process.stdout and self._process.stderr
        self._requests = self._process.stdin
        self._replies = Lines(self._process.stdout)
        self._tail = _Tail(self._process.stderr)
        self.alive = True
        self.takes_batches = not spec.command
        limits = {name: getattr(spec.limits, name) for name in _TOLD_LIMITS}
        self._send(json.dumps({"call": "hello", "protocol": PROTOCOL, "limits": limits}))
        self._meter = None
        if spec.command:  # The Python server watches itself.
            from cardwright.engines.resource_meter import Meter

            self._meter = Meter(self._process.pid, spec.limits)

    @property
    def printed_bytes(self) -> int:
        return self._tail.total

    def greeting(self) -> Reply:
        return self._receive()

    def exchange(self, request: str) -> Reply:
        if self._meter:
            self._meter.begin_call(request)
        if len(request) < _SMALLEST_PIPE:
            self._send(request)
        else:  # This write would block for ever on an engine that has stopped reading.
            threading.Thread(target=self._send, args=[request], daemon=True).start()
        return self._receive()

    def reset(self, spare: list[int]) -> None:
        if self._meter:
            self._meter.begin_test()
        self._catch_up({"call": "reset", "spare": spare})
        self._tail.clear()

    def output(self) -> str:
        if self.alive and self._spec.command:
            time.sleep(0.05)  # Another language's engine writes no mark to wait for.
        elif self.alive:
            self._catch_up({"call": "flush"})
        return self._folder.with_real_paths(_DUMP.split(self._tail.text())[0].rstrip())

    def close(self) -> None:
        if self.alive:
            self.alive = False
            # A `command` may well be a launcher, whose child is the engine itself.
            left_process = self._kill() and not self._spec.command
            self._replies.close()
            self._tail.finish()
            self._folder.close()
            with contextlib.suppress(OSError):
                self._requests.close()
            if self._spec.on_close:
                printed = self.printed_bytes - self._tail.dumped_bytes()
                self._spec.on_close(ExitReport(printed, left_process))

    def _kill(self) -> bool:
        """Gives whether the engine had started other processes."""
        if self._spec.limits.sandbox is None:
            return kill_tree(self._process)
        inside = processes_inside(self._process.pid)
        # With its init gone, bubblewrap waits for all the rest to end, and leaves no orphan.
        for init in inside[:1]:
            with contextlib.suppress(OSError):
                os.kill(init, signal.SIGKILL)
            self._await_exit()
        kill_tree(self._process)
        return len(inside) > 2

    def _catch_up(self, request: dict[str, object]) -> None:
        self._tail.marked.clear()
        if "fault" in self.exchange(json.dumps(request)):
            self.close()
        elif not self._spec.command:
            self._tail.marked.wait(_GRACE_SECONDS)

    def _send(self, request: str) -> None:
        # An engine that has died is noticed by the reader, which can say how.
        with contextlib.suppress(OSError, ValueError):
            self._requests.write(request.encode("ascii") + b"\n")
            self._requests.flush()

    def _receive(self) -> Reply:
        try:
            line = self._next_line()
        except BaseException:  # After Ctrl-C, requests and replies would be out of step.
            self.close()
            raise
        if not isinstance(line, bytes):
            return line
        if not line:
            return self._report_death()
        reply = read_reply(line)
        if "imports" in reply and (on_import := self._spec.limits.on_import):
            for each in reported_imports(reply["imports"], self._spec):
                on_import(each)
        if "fault" in reply:
            reply = self._folder.explained(reply)
        if reply.get("fault") in ("timeout", "protocol") or reply.get("fatal"):
            self.close()
        return reply

    def _next_line(self) -> bytes | Reply:
        """The engine's next line, or the fault for which it was stopped first."""
        patience = self._spec.limits.wall_seconds + _GRACE_SECONDS
        deadline = time.monotonic() + patience
        while time.monotonic() < deadline:
            if (
                line := self._replies.next(_METER_SECONDS if self._meter else patience)
            ) is not None:
                return line
            if self._meter and (fault := self._meter.excess()):
                self.close()
                return fault
        return self._stop_unresponsive()

    def _stop_unresponsive(self) -> Reply:
        if sys.platform != "win32" and not self._spec.command:
            pid = self._process.pid
            for server in processes_inside(pid)[1:2] if self._spec.limits.sandbox else [pid]:
                with contextlib.suppress(OSError):
                    os.kill(server, signal.SIGUSR1)  # It dumps its stack and dies.
            self._await_exit()
        self.close()
        message = f"it gave no answer in {self._spec.limits.wall_seconds:g} s"
        return {"fault": "timeout", "message": message, "frames": self._dumped_frames()}

    def _report_death(self) -> Reply:
        self._await_exit()
        self.close()
        code = self._process.returncode
        if self._spec.limits.sandbox is not None:
            require_started(code, self._tail.text())
            code = exit_code_inside(code)
        fault = "crash"
        if sys.platform != "win32" and code == -signal.SIGPROF:
            seconds = self._spec.limits.call_seconds
            fault, message = "timeout", f"it was still running after {seconds:g} s of CPU time"
        elif code < 0:
            message = f"its process was killed ({signal.strsignal(-code)})"
        else:
            message = f"its process exited with code {code}. An engine must never exit"
        return {"fault": fault, "message": message, "frames": self._dumped_frames()}

    def _await_exit(self) -> None:
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(_GRACE_SECONDS)

    def _dumped_frames(self) -> list[dict[str, object]]:
        dump = "".join(_DUMP.split(self._tail.text())[1:])
        # `faulthandler` writes the innermost frame first, and escapes all but ASCII.
        src = str(self._folder.original)
        escaped = str(self._folder.src).encode("ascii", "backslashreplace").decode()
        places = reversed(_DUMPED_FRAME.findall(dump))
        frames = [(file.replace(escaped, src), int(line), name) for file, line, name in places]
        # This process reads the lines, so a link must not lead it to what the engine cannot see.
        return own_frames(src, [each for each in frames if is_inside(_real_path(each[0]), src)])


def _real_path(file: str) -> str:
    return "" if "\0" in file else os.path.realpath(file)


class _Tail:
    """The end of all that a stream has carried."""

    def __init__(self, stream: IO[bytes]) -> None:
        self.marked = threading.Event()
        self.total = 0
        self._kept = b""
        self._reader = threading.Thread(target=self._read, args=[stream], daemon=True)
        self._reader.start()

    def text(self) -> str:
        return printable(self._kept.decode("utf-8", "replace"))

    def dumped_bytes(self) -> int:
        """How much of the end is Python's report of a death, and not the engine's printing."""
        dump = _DUMP.search(self._kept.decode("latin-1"))
        return len(self._kept) - dump.start() if dump else 0

    def clear(self) -> None:
        self._kept = b""

    def finish(self) -> None:
        self._reader.join(_GRACE_SECONDS)

    def _read(self, stream: IO[bytes]) -> None:
        with stream:
            while chunk := os.read(stream.fileno(), 1 << 16):
                seen = self._kept + chunk
                self._kept = seen.replace(OUTPUT_MARK, b"")[-_TAIL_BYTES:]
                self.total += len(chunk) - len(OUTPUT_MARK) * seen.count(OUTPUT_MARK)
                if OUTPUT_MARK in seen:
                    self.marked.set()


def _start(spec: EngineSpec, run: RunFolder) -> "subprocess.Popen[bytes]":
    if spec.command:
        return start_process(spec.command, run.src, run.writable, spec)
    folder = next(each for each in run.src.parents if each.is_dir())
    command = [sys.executable, "-u", str(_SERVER), str(run.src)]
    if run.is_copy:
        packages = spec.limits.packages
        command.append(json.dumps(None if packages is None else sorted(import_names(packages))))
    return start_process(command, folder, run.writable, spec)
