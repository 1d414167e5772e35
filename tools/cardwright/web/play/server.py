"""The page and its calls, for a browser on this computer and for no other site."""

import json
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import TCPServer
from typing import Any

from cardwright.support.errors import BadInput, CardwrightError
from cardwright.support.json_values import Json
from cardwright.web.play.session import PlaySession
from cardwright.web.viewer.page import TABLE_FILES, assemble

_LOOPBACK = "127.0.0.1"
_LONGEST_REQUEST = 10_000
_WEB = Path(__file__).with_name("web")
_FILES = [
    *("play.html", "play.css", "intent.js", "guide.js", "panels.js", "choices.js"),
    *("input.js", "prompt.js", "play.js"),
]
# These are meant for the position that the page shows, and for no later one.
_DECISIONS = ("/act", "/wait", "/why-not", "/take-back", "/new")
_CALLS = (*_DECISIONS, "/state", "/go-on", "/capture", "/rules")
_STALE = "Nothing was done: the game had moved on in another tab. This is how it stands now."


class PlayServer(ThreadingHTTPServer):
    """`start_game` begins a game. `report` is told of each crash and each capture."""

    def __init__(
        self, port: int, start_game: Callable[[], PlaySession], report: Callable[[str], None]
    ) -> None:
        self._start_game, self._report = start_game, report
        # One thread starts the engine and makes every call, so they never overlap.
        self._worker = ThreadPoolExecutor(1)
        self._session: PlaySession | None = None
        self._reported: object = None
        try:
            super().__init__((_LOOPBACK, port), _Handler)
        except OSError as error:
            cause = f"Port {port} cannot be used: {error.strerror}."
            raise BadInput(cause, "Choose another, or leave out --port.") from None
        self.hosts = {f"{name}:{self.server_port}" for name in (_LOOPBACK, "localhost")}
        self.address = f"http://{_LOOPBACK}:{self.server_port}/"
        files = [*TABLE_FILES, *(_WEB / name for name in _FILES)]
        self.page = assemble("cardwright play", files, None, connect="'self'")

    def server_bind(self) -> None:
        TCPServer.server_bind(self)  # HTTPServer would look up this computer's name, slowly.
        self.server_port = self.server_address[1]

    def server_close(self) -> None:
        super().server_close()
        self._worker.submit(self._end_game)
        self._worker.shutdown()

    def answer(self, call: str, asked: object = None, moment: str | None = None) -> Json:
        """`moment` is that of the last state which the page was given."""
        return self._worker.submit(self._answer, call, asked, moment).result()

    def _end_game(self) -> None:
        if self._session:
            self._session.close()

    def _answer(self, call: str, asked: object, moment: str | None) -> Json:
        if self._session and call in _DECISIONS and moment not in (None, self._session.moment):
            return self._session.state() | {"refusal": {"sentence": _STALE}}
        if self._session is None or call == "/new":
            fresh = self._start_game()  # If this fails, the game in hand goes on.
            self._end_game()
            self._session = fresh
        session, more = self._session, dict[str, Any]()
        match call:
            case "/act" | "/wait":
                more["refusal"] = session.act(asked, then_wait=call == "/wait")
            case "/why-not":
                more["refusal"] = session.why_not(asked)
            case "/take-back":
                more["refusal"] = session.take_back()
            case "/rules":
                return {"sections": session.rules()}
            case "/go-on":
                session.go_on()
            case "/capture":
                more["capture"] = session.save()
                self._report(f"Saved. To replay it:  {more['capture']['command']}")
        if (crash := session.crash) and crash is not self._reported:
            self._reported = crash
            kept = f"To replay it:  {crash['capture']['command']}" if "capture" in crash else ""
            self._report(f"The game stopped. {crash['message']}\n{kept or crash['unsaved']}")
        return session.state() | more


class _Handler(BaseHTTPRequestHandler):
    server: PlayServer
    timeout = 60

    def do_GET(self) -> None:
        if self._is_a_stranger():
            return
        if self.path.partition("?")[0] == "/":
            self._send(HTTPStatus.OK, self.server.page, "text/html")
        else:
            self._send(HTTPStatus.NOT_FOUND, "There is only the one page, at /.")

    def do_POST(self) -> None:
        if self._is_a_stranger():
            return
        if self.path not in _CALLS:
            self._send(HTTPStatus.NOT_FOUND, "There is no such call.")
            return
        try:
            asked = self._read_json()
        except (ValueError, RecursionError):
            self._send(HTTPStatus.BAD_REQUEST, "A call takes a short piece of JSON.")
            return
        try:
            reply = self.server.answer(self.path, asked, self.headers.get("X-Moment"))
        except CardwrightError as error:
            reply = {"error": str(error)}
        self._send(HTTPStatus.OK, json.dumps(reply), "application/json")

    def log_message(self, format: str, *args: Any) -> None:
        """A line for every move would bury the ones that matter."""

    def _is_a_stranger(self) -> bool:
        """Refuses another site's page, and another name that has been pointed at this computer."""
        host, origin = self.headers.get("Host"), self.headers.get("Origin")
        opens_the_page = self.command == "GET" and origin is None
        if host in self.server.hosts and (opens_the_page or origin == f"http://{host}"):
            return False
        self._send(
            HTTPStatus.FORBIDDEN, f"This game answers only its own page, {self.server.address}"
        )
        return True

    def _read_json(self) -> object:
        length = int(self.headers.get("Content-Length", ""))
        if not 0 <= length <= _LONGEST_REQUEST:
            raise ValueError(length)
        return json.loads(self.rfile.read(length))

    def _send(self, status: HTTPStatus, text: str, kind: str = "text/plain") -> None:
        body = text.encode()
        self.send_response(status)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(body)
