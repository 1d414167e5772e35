"""Sees which packages an engine's own code imports, and refuses those that it may not have.

The child process loads this file, so it imports nothing but the standard library.
"""

from __future__ import annotations

import builtins
import importlib
import os
import sys

TYPE_CHECKING = False  # Importing `typing` would slow the start of every child.
if TYPE_CHECKING:
    from collections.abc import Collection
    from types import FrameType, ModuleType
    from typing import Any

# jsonschema's own interface for `$ref` is `referencing`.
ALWAYS_ALLOWED = ("jsonschema", "referencing")


class ImportWatch:
    """Wraps `import` itself, since a finder would miss whatever is loaded already."""

    def __init__(self, src: str, allowed: Collection[str] | None, seen: list[Any]) -> None:
        """With None for `allowed`, a package is noted in `seen` but not refused."""
        self._src = os.path.join(src, "")
        self._allowed = allowed
        self._seen = seen
        self._free = {*sys.stdlib_module_names, *ALWAYS_ALLOWED, "__main__", "cardwright", ""}
        # (package, file, line) -> whether that import is refused.
        self._decided: dict[tuple[str, str, int], bool] = {}

    def install(self) -> None:
        real_import, real_import_module = builtins.__import__, importlib.import_module

        def watched_import(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> ModuleType:
            if not level:
                self._check(name, sys._getframe(1))
            return real_import(name, globals, locals, fromlist, level)

        def watched_import_module(name: str, package: str | None = None) -> ModuleType:
            self._check(name, sys._getframe(1))
            return real_import_module(name, package)

        builtins.__import__ = watched_import
        importlib.import_module = watched_import_module

    def _check(self, module: str, caller: FrameType) -> None:
        name = module.partition(".")[0]
        if name in self._free:
            return
        file = os.path.abspath(caller.f_code.co_filename)
        if not file.startswith(self._src):
            return
        key = name, file, caller.f_lineno
        if key not in self._decided:
            self._decided[key] = self._refuses(*key)
        if self._decided[key]:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def _refuses(self, name: str, file: str, line: int) -> bool:
        places = _places_of(name)
        if places is not None and all(place.startswith(self._src) for place in places):
            self._free.add(name)
            return False
        allowed = self._allowed is not None and name.lower() in self._allowed
        optional = _is_optional(file, line)
        self._seen.append(
            {
                "name": name,
                "file": f"src/{file.removeprefix(self._src)}".replace(os.sep, "/"),
                "line": line,
                "installed": places is not None,
                "optional": optional,
            }
        )
        # A learner's engine does without an optional package too, as the grader's will.
        return not allowed and (optional or self._allowed is not None)


def _places_of(name: str) -> list[str] | None:
    """Where a top-level module would be loaded from, or None if there is no such module."""
    from importlib.util import find_spec

    try:
        spec = find_spec(name)
    except ValueError:  # The engine made it, and put it in `sys.modules`.
        return []
    if spec is None:
        return None
    places = [spec.origin] if spec.origin else list(spec.submodule_search_locations or ())
    return [os.path.abspath(place) for place in places]


def _is_optional(file: str, line: int) -> bool:
    """Whether the import on that line is in a `try` or a `suppress` that goes on without it."""
    import ast

    def mentions(node: ast.AST, *names: str) -> bool:
        words = (getattr(each, "id", getattr(each, "attr", "")) for each in ast.walk(node))
        return any(word in names for word in words)

    def holds_the_line(body: list[ast.stmt]) -> bool:
        return body[0].lineno <= line <= (body[-1].end_lineno or 0)

    def gives_up(handler: ast.ExceptHandler) -> bool:
        return mentions(handler, "exit") or any(type(n) is ast.Raise for n in ast.walk(handler))

    try:
        with open(file, "rb") as source:
            tree = ast.parse(source.read())
    except (OSError, SyntaxError, ValueError):
        return False
    errors = ("ImportError", "ModuleNotFoundError")
    for node in ast.walk(tree):
        if isinstance(node, ast.With) and holds_the_line(node.body):
            if any(mentions(each, "suppress") and mentions(each, *errors) for each in node.items):
                return True
        elif isinstance(node, ast.Try) and holds_the_line(node.body):
            # A broad handler counts only around imports, and not around the engine's work.
            narrow = all(isinstance(s, ast.Import | ast.ImportFrom | ast.Assign) for s in node.body)
            broad = ("Exception", "BaseException") if narrow else ()
            for handler in node.handlers:
                catches = mentions(handler.type, *errors, *broad) if handler.type else narrow
                if catches and not gives_up(handler):
                    return True
    return False
