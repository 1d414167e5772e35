"""An engine in this process, where a debugger can reach it."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import ClassVar

from cardwright.engines.hosting import Host, is_inside
from cardwright.engines.source_copies import RunFolder
from cardwright.engines.spec import EngineSpec
from cardwright.engines.transport import Reply

__tracebackhide__ = True


class InProcess:
    """Values still pass through JSON, so that a test gets the verdict it would from a child.

    Every engine names its modules `harness` and `engine`, so engines take turns in `sys.modules`.
    """

    _resident: ClassVar["InProcess | None"] = None
    printed_bytes = 0
    takes_batches = True

    def __init__(self, spec: EngineSpec) -> None:
        self.alive = True
        self._folder = RunFolder(spec)
        self._host = Host(str(self._folder.src), str(self._folder.original))
        self._names = self._host.importer.names()
        self._own: dict[str, ModuleType] = {}
        self._displaced: dict[str, ModuleType] = {}
        if self._folder.is_copy:  # At once, so that a learner's own tests import the copy too.
            self._move_in()

    @property
    def raised(self) -> BaseException | None:
        return self._host.raised

    def greeting(self) -> Reply:
        return self.exchange('{"call": "hello"}')

    def exchange(self, request: str) -> Reply:
        if InProcess._resident is not self:
            self._move_in()
        with self._in_its_folder():
            reply: Reply = json.loads(self._host.answer(json.loads(request)))
        return self._folder.explained(reply) if "fault" in reply else reply

    def reset(self, spare: list[int]) -> None:
        self._host.answer({"call": "reset", "spare": spare})

    def output(self) -> str:
        return ""  # It went to this process's own streams.

    def close(self) -> None:
        self.alive = False
        if InProcess._resident is self:
            self._move_out()
        self._folder.close()

    @contextmanager
    def visiting(self) -> Iterator[None]:
        """For a caller that holds the engine's own functions, while one of them may import."""
        self._move_in()
        try:
            yield
        finally:
            self._move_out()

    @contextmanager
    def _in_its_folder(self) -> Iterator[None]:
        if not self._folder.is_copy:
            yield
            return
        before = os.getcwd()
        os.chdir(self._folder.src.parent)
        try:
            yield
        finally:
            os.chdir(before)

    def _move_in(self) -> None:
        if InProcess._resident is not None:
            InProcess._resident._move_out()
        self._displaced = self._take_modules()
        # A learner's own test may have imported this very engine. Share it, so patches apply.
        shared = {name: module for name, module in self._displaced.items() if self._owns(module)}
        sys.modules.update(shared | self._own)
        self._host.importer.install()
        InProcess._resident = self

    def _move_out(self) -> None:
        self._own = self._take_modules()
        sys.modules.update(self._displaced)
        self._host.importer.uninstall()
        InProcess._resident = None

    def _take_modules(self) -> dict[str, ModuleType]:
        names = [name for name in sys.modules if name.partition(".")[0] in self._names]
        return {name: sys.modules.pop(name) for name in names}

    def _owns(self, module: ModuleType) -> bool:
        file = getattr(module, "__file__", None)
        homes = self._folder.src, self._folder.original
        return file is not None and any(is_inside(os.path.realpath(file), str(h)) for h in homes)
