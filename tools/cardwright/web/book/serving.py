"""Serves a built book to this computer alone."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from os import PathLike
from pathlib import Path
from typing import Any

from cardwright.support.errors import BadInput

HOST = "127.0.0.1"
# A browser remembers the choice of theme by port, so the same one is tried first each time.
USUAL_PORT = 8642
# Windows takes types from its registry, which is often wrong about these.
_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: str | PathLike[str]) -> str:
        return _TYPES.get(Path(path).suffix) or super().guess_type(path)

    def log_message(self, format: str, *args: Any) -> None:
        pass


class _Server(ThreadingHTTPServer):
    # On Windows, this option would let two servers have one port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exc_info()[1], ConnectionError):  # The reader turned the page.
            super().handle_error(request, client_address)


def book_server(folder: Path, port: int | None) -> ThreadingHTTPServer:
    """Listening, but not yet answering. With no port given, any free one will do."""
    handler = partial(_Handler, directory=str(folder))
    try:
        return _Server((HOST, USUAL_PORT if port is None else port), handler)
    except OSError as error:
        if port is None:
            return book_server(folder, 0)
        fix = "Give another --port, or leave it out."
        raise BadInput(f"Cannot listen on port {port}: {error.strerror}.", fix) from None
