"""Holds an engine in another language to its limits, from outside.

Memory is what is resident. A cap on address space would stop Node, Java and Go from starting.
"""

import json
from contextlib import suppress

import psutil

from cardwright.engines.hosting import BRIEF_SECONDS
from cardwright.engines.spec import Limits
from cardwright.engines.transport import Reply


class Meter:
    """It is read only while a reply is overdue, so quick calls cost nothing."""

    def __init__(self, pid: int, limits: Limits) -> None:
        self._pid = pid
        self._limits = limits
        self._request = "{}"
        self._call_began: float | None = None
        self._in_call = self._in_earlier_calls = 0.0

    def begin_test(self) -> None:
        self._in_call = self._in_earlier_calls = 0.0

    def begin_call(self, request: str) -> None:
        self._in_earlier_calls += self._in_call
        self._request, self._call_began, self._in_call = request, None, 0.0

    def excess(self) -> Reply | None:
        """The fault to report, once the engine has passed a limit."""
        limits, (seconds, resident) = self._limits, self._usage()
        if self._call_began is None:
            self._call_began = seconds
        self._in_call = max(self._in_call, seconds - self._call_began)
        per_call = limits.call_seconds
        if json.loads(self._request).get("brief"):
            per_call = min(per_call, BRIEF_SECONDS)
        if resident > limits.memory_mb << 20:
            message = f"it ran out of memory: the limit is {limits.memory_mb:,} MB"
            return {"fault": "crash", "message": message}
        if self._in_call > per_call:
            message = f"it was still running after {per_call:g} s of CPU time"
        elif self._in_earlier_calls + self._in_call > limits.test_seconds:
            message = f"the calls of this one test had used {limits.test_seconds:g} s of CPU time"
        else:
            return None
        return {"fault": "timeout", "message": message}

    def _usage(self) -> tuple[float, int]:
        seconds, resident = 0.0, 0
        with suppress(psutil.Error):
            top = psutil.Process(self._pid)
            for process in (top, *top.children(recursive=True)):
                seconds += sum(process.cpu_times()[:4])
                resident += process.memory_info().rss
        return seconds, resident
