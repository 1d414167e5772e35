"""Answers protocol requests by calling a Python `harness.py`.

Both ways of running an engine go through `Host.answer`, which is why their verdicts agree.
The child process loads this file too, so it imports nothing but the standard library.
"""

from __future__ import annotations

import importlib
import json
import math
import os
import sys
from importlib import machinery

TYPE_CHECKING = False  # Importing `typing` would slow the start of every child.
if TYPE_CHECKING:
    from collections.abc import Iterable
    from types import CodeType, FrameType, ModuleType
    from typing import Any

    Reply = dict[str, Any]

__tracebackhide__ = True

PROTOCOL = 1
# Several calls on one game. Only this host is ever sent it.
BATCH = "batch"
# The CPU time for a call that has timed out again and again.
BRIEF_SECONDS = 0.5
# Written to standard error on request, so that the reader knows it has all that came before.
OUTPUT_MARK = b"\0cardwright\0"

# A value that contains itself ends in RecursionError, so it need not be looked for.
_QUITTING_A_DEBUGGER = (("bdb", "BdbQuit"), ("_pytest.outcomes", "Exit"))
_ENCODER = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":"))
_MOST_FRAMES = 12
_LONGEST_MESSAGE = 2000


class Host:
    def __init__(self, src: str, original: str | None = None) -> None:
        """If `src` is a copy, its code is compiled under the file names of the `original`."""
        self.src = original or src
        self.importer = Importer(src, self.src)
        # Imports of packages, which go out with the next reply.
        self.imports: list[dict[str, Any]] = []
        # What the last call raised, for a debugger in the same process.
        self.raised: BaseException | None = None
        self._harness: ModuleType | None = None
        # Each library and game, with the harness that made it.
        self._kept: dict[int, tuple[ModuleType | None, object]] = {}
        # Given back when the engine has taken all the memory, to leave enough to say so.
        self._reserve = bytes(16 << 20)

    def answer(self, request: dict[str, Any]) -> str:
        self.raised = None
        try:
            reply = self._dispatch(request)
        except BaseException as error:
            kind = type(error).__module__, type(error).__name__
            if isinstance(error, KeyboardInterrupt) or kind in _QUITTING_A_DEBUGGER:
                raise
            if isinstance(error, MemoryError):
                self._reserve = b""
            self.raised = error
            reply = self._describe(error)
            if request["call"] == "hello":
                reply["message"] += self.importer.note_on_names()
        if self.imports:
            reply["imports"] = self.imports[:]
            self.imports.clear()
        if encoded := reply.pop("encoded", None):
            return f"{_ENCODER.encode(reply | {'result': 0})[:-2]}{encoded}}}"
        try:
            return _ENCODER.encode(reply)
        except (TypeError, ValueError, RecursionError):
            problem = _not_json(reply["result"], "result") or "result cannot be written as JSON"
            return json.dumps({"fault": "not-json", "message": problem})

    def own_frames(self, frames: Iterable[tuple[FrameType, int]]) -> list[dict[str, Any]]:
        """The learner's part of a stack, outermost first."""
        places = [(frame.f_code.co_filename, line, frame.f_code.co_name) for frame, line in frames]
        return own_frames(self.src, places)

    def _dispatch(self, request: dict[str, Any]) -> Reply:
        call = request["call"]
        if call == "hello":
            return self._import_harness()
        if call == "reset":
            self._kept = {handle: self._kept[handle] for handle in request["spare"]}
            return {"result": None}
        if call == BATCH:
            return self._batch(request)
        harness, *subject = self._kept[request["on"]] if "on" in request else [self._harness]
        if call == "load_cards":
            harness = self._harness_for(request["args"][-1])
        function = getattr(harness, call, None)
        if function is None:
            file = getattr(harness, "__name__", "harness").replace(".", "/")
            return {"fault": "not-started", "message": f"{file}.py has no function `{call}`"}
        result = function(*subject, *request["args"])
        if "keep" in request:
            self._kept[request["keep"]] = harness, result
            return {"result": None} if result is not None else {"result": None, "nothing": True}
        return {"result": result}

    def _harness_for(self, schema: object) -> ModuleType | None:
        """A learner's own game may keep a harness beside its definition."""
        game = schema.get("x-game") if isinstance(schema, dict) else None
        files = (f"games/{game}/{name}" for name in ("game.toml", "harness.py"))
        if game and all(map(self.importer.has, files)):
            return importlib.import_module(f"games.{game}.harness")
        return self._harness

    def _batch(self, request: dict[str, Any]) -> Reply:
        """Each result is encoded at once, because the next call may change what it holds."""
        texts = []
        for call, arguments in request["calls"]:
            reply = self._dispatch({"call": call, "args": arguments, "on": request["on"]})
            try:
                texts.append(_ENCODER.encode(reply["result"]))
            except (KeyError, TypeError, ValueError, RecursionError):
                return reply  # A fault, or a result that `answer` will explain.
        return {"encoded": f"[{','.join(texts)}]"}

    def _import_harness(self) -> Reply:
        if "harness" not in self.importer.names():
            return {"fault": "not-started", "message": f"there is no harness.py in {self.src}"}
        self._harness = importlib.import_module("harness")
        return {"result": {"protocol": PROTOCOL}}

    def _describe(self, error: BaseException) -> Reply:
        import traceback

        frames = self.own_frames(traceback.walk_tb(error.__traceback__))
        try:
            text = str(error)[:_LONGEST_MESSAGE]
        except Exception:
            text = "(its __str__ failed too)"
        code = getattr(error, "code", None)
        code = getattr(code, "value", code)  # An enum's member stands for its value.

        if isinstance(error, SystemExit):  # It has a `code` too, but is no contract error.
            text = f"it called sys.exit({text}). An engine returns or raises; it never exits"
            return {"fault": "crash", "message": text, "frames": frames}
        if isinstance(code, str):
            return {"fault": "error", "code": code, "message": text, "frames": frames}
        if isinstance(error, SyntaxError) and error.filename and error.lineno:
            frames += own_frames(self.src, [(error.filename, error.lineno, "")])
            text = error.msg
        if isinstance(error, MemoryError):
            text = "it ran out of memory. Look for a loop that never stops adding to something"
            return {"fault": "crash", "message": text, "frames": frames, "fatal": True}
        if isinstance(error, NotImplementedError):
            return {"fault": "not-started", "message": text, "frames": frames}
        message = type(error).__name__ + (f": {text}" if text else "")
        return {"fault": "crash", "message": message, "frames": frames}


def own_frames(src: str, places: Iterable[tuple[str, int, str]]) -> list[dict[str, Any]]:
    """Of these (file, line, function), the last few in `src`; recursion shows each once."""
    import linecache

    own = list(dict.fromkeys(place for place in places if is_inside(place[0], src)))
    for file in {place[0] for place in own}:
        linecache.checkcache(file)
    return [
        {
            "file": os.path.relpath(file, os.path.dirname(src)).replace(os.sep, "/"),
            "line": line or 0,
            "function": function,
            "code": linecache.getline(file, line or 0).strip()[:_LONGEST_MESSAGE],
        }
        for file, line, function in own[-_MOST_FRAMES:]
    ]


def is_inside(path: str, folder: str) -> bool:
    return os.path.normcase(path + os.sep).startswith(os.path.normcase(folder + os.sep))


class Importer:
    """Makes `src` importable: after the standard library, and without reading or writing bytecode.

    So a learner's `random.py` breaks nobody else's import, and what runs is what is in the files.
    """

    def __init__(self, src: str, original: str) -> None:
        self._src = src
        self._original = original
        self._set_aside: list[str] = []

    def install(self) -> None:
        installed = ("site-packages", "dist-packages")
        # A workspace's pytest.ini puts its src first, where it would stand in for any engine.
        self._set_aside = [
            entry
            for entry in sys.path
            if entry == self._original
            or (not entry.endswith(installed) and os.path.isfile(os.path.join(entry, "harness.py")))
        ]
        self._leave_path(*self._set_aside)
        after = (at for at, entry in enumerate(sys.path) if entry.endswith(installed))
        sys.path.insert(next(after, len(sys.path)), self._src)
        sys.path_hooks.insert(0, self._find_in)
        self._forget_finders()

    def uninstall(self) -> None:
        self._leave_path(self._original)
        sys.path[:0] = self._set_aside
        sys.path_hooks.remove(self._find_in)
        self._forget_finders()

    def names(self) -> set[str]:
        """The top-level modules that `src` supplies."""
        return self._all_names() - sys.stdlib_module_names

    def has(self, path: str) -> bool:
        return os.path.isfile(os.path.join(self._src, path))

    def note_on_names(self) -> str:
        return "".join(
            f".\n`import {name}` finds Python's own {name}. If you meant yours, rename it"
            for name in sorted(self._all_names() & sys.stdlib_module_names)
        )

    def _leave_path(self, *others: str) -> None:
        sys.path[:] = [entry for entry in sys.path if entry not in (self._src, *others)]

    def _all_names(self) -> set[str]:
        entries = os.scandir(self._src) if os.path.isdir(self._src) else ()
        return {
            entry.name.removesuffix(".py")
            for entry in entries
            if (entry.name.endswith(".py") or os.path.isdir(entry))
            and not entry.name.startswith("__")
        }

    def _find_in(self, path: str) -> machinery.FileFinder:
        if not is_inside(path, self._src):
            raise ImportError(path)
        return machinery.FileFinder(
            path,
            (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
            (self._loader, machinery.SOURCE_SUFFIXES),  # type: ignore[arg-type]
        )

    def _loader(self, fullname: str, path: str) -> _SourceOnlyLoader:
        loader = _SourceOnlyLoader(fullname, path)
        loader.shown_path = self._original + path[len(self._src) :]
        return loader

    def _forget_finders(self) -> None:
        for path in [path for path in sys.path_importer_cache if is_inside(path, self._src)]:
            del sys.path_importer_cache[path]


class _SourceOnlyLoader(machinery.SourceFileLoader):
    shown_path: str

    def get_code(self, fullname: str) -> CodeType:
        return compile(self.get_data(self.path), self.shown_path, "exec", dont_inherit=True)


def _not_json(value: object, path: str, parents: tuple[int, ...] = ()) -> str | None:
    """Names the first part of `value` that JSON cannot hold."""
    if id(value) in parents:
        return f"{path} contains itself"
    if len(parents) > 64:
        return "result is nested too deeply"
    parts: Iterable[tuple[object, object]]
    if isinstance(value, dict):
        parts = value.items()
    elif isinstance(value, list | tuple):
        parts = enumerate(value)
    elif isinstance(value, float) and not math.isfinite(value):
        return f"{path} is {value}"
    elif value is None or isinstance(value, str | int | float):
        return None
    else:
        return f"{path} is of type {type(value).__name__}"
    for key, part in parts:
        if not isinstance(key, str | int):
            return f"{path} has a key of type {type(key).__name__}"
        if problem := _not_json(part, f"{path}[{json.dumps(key)}]", (*parents, id(value))):
            return problem
    return None
