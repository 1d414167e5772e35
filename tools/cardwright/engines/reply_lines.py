"""Reading a child's replies a line at a time, without ever waiting for ever."""

import os
import queue
import select
import sys
import threading
import time
from contextlib import suppress
from typing import IO

_LONGEST_LINE = 64 << 20
_CHUNK = 1 << 16


class Lines:
    def __init__(self, stream: IO[bytes]) -> None:
        self._stream = stream
        self._unread = bytearray()
        self._has_ended = False
        if sys.platform == "win32":  # It cannot `select` on a pipe, so a thread does the waiting.
            self._chunks: queue.Queue[bytes] = queue.Queue(maxsize=2)
            threading.Thread(target=self._pump, daemon=True).start()
        else:
            self._poll = select.poll()
            self._poll.register(stream, select.POLLIN)

    def next(self, seconds: float) -> bytes | None:
        """None if the time runs out first, and b"" once the stream has ended."""
        deadline, end = time.monotonic() + seconds, self._unread.find(b"\n") + 1
        while not (end or self._has_ended) and len(self._unread) < _LONGEST_LINE:
            left = deadline - time.monotonic()
            if left <= 0 or (chunk := self._chunk(left)) is None:
                return None
            self._has_ended = not chunk
            end = chunk.find(b"\n") + 1
            end += len(self._unread) if end else 0
            self._unread += chunk
        line = bytes(self._unread[: end or None])
        del self._unread[: end or None]
        return line

    def close(self) -> None:
        if sys.platform != "win32":
            self._stream.close()

    if sys.platform == "win32":

        def _chunk(self, seconds: float) -> bytes | None:
            with suppress(queue.Empty):
                return self._chunks.get(timeout=seconds)
            return None

        def _pump(self) -> None:
            with self._stream:
                while chunk := os.read(self._stream.fileno(), _CHUNK):
                    self._chunks.put(chunk)
            self._chunks.put(b"")

    else:

        def _chunk(self, seconds: float) -> bytes | None:
            is_ready = self._poll.poll(seconds * 1000)
            return os.read(self._stream.fileno(), _CHUNK) if is_ready else None
