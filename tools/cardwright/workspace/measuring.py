"""Measuring a learner's progress, from saved results where nothing has changed since."""

import re
from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import cached_property

from cardwright.checking.failure import Status
from cardwright.checking.progress import Progress, required
from cardwright.checking.results import ModuleRun, OnResult, TestResult, forfeit_after_hang
from cardwright.course.card_sets import CardSet
from cardwright.course.modules import Module, find_module
from cardwright.engines.engine_toml import is_in_python
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import engine_warnings, first_of_each
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import EngineSpec, Limits, PackageImport
from cardwright.workspace.layout import Workspace
from cardwright.workspace.saved_results import SavedResults, is_tracked

# Errors that come from the machine, or from what is installed on it.
_MACHINE_ERROR = re.compile(r"(OS|Import|ModuleNotFound)Error|\[(Errno|WinError) |out of memory")


class Measurer:
    """With `fresh`, everything is run again."""

    def __init__(self, workspace: Workspace, fresh: bool = False) -> None:
        self._workspace, self._fresh = workspace, fresh
        self._sources = find_sources(workspace.root)
        self._saved = SavedResults(workspace, self._sources)
        self._in_python = is_in_python(workspace.src)
        self._runs: dict[int, ModuleRun] = {}

    @property
    def imports(self) -> list[PackageImport]:
        return first_of_each(each for _, run in sorted(self._runs.items()) for each in run.imports)

    @property
    def warnings(self) -> list[str]:
        return engine_warnings(self._sources, self.imports)

    def run(
        self, modules: Sequence[Module], on_result: OnResult | None = None
    ) -> Generator[Module, None, None]:
        """Yields each module in this order, as soon as `progress` can tell of it.

        If the first has to be run, `on_result` is told of each of its tests as it ends.
        """
        for module in () if self._fresh else modules:
            if run := self._saved.read(module.label, ModuleRun, module.exercise is not None):
                self._runs[module.number] = run
        due = [module.number for module in modules if module.number not in self._runs]
        on_result = on_result if modules[0].number in due else None
        with closing(self._run_afresh(due, on_result)) as runs:
            for module in modules:
                while module.number not in self._runs:
                    next(runs)
                yield module

    def progress(self, modules: Sequence[Module]) -> Progress:
        """Of these modules, as far as they have been run."""
        runs = (self._runs[each.number] for each in modules if each.number in self._runs)
        results = forfeit_after_hang([result for run in runs for result in run.results])
        return Progress(modules, results, self._in_python)

    def measure(self, modules: Sequence[Module], *, stop_at_failure: bool = False) -> Progress:
        if stop_at_failure:
            modules = required(modules)
        with closing(self.run(modules)) as finished:
            for module in finished:
                if stop_at_failure and not self.progress([module]).passed:
                    break
        return self.progress(modules)

    def set_score(self, card_set: CardSet) -> tuple[int, int]:
        """How many cards of a set pass, and of how many."""
        label = f"set-{card_set.name}"
        if self._fresh or not (score := self._saved.read(label, tuple[int, int])):
            from cardwright.analysis.queries.support import set_score
            from cardwright.engines.connection import connect

            imports: list[PackageImport] = []
            spec = replace(self._spec, limits=Limits(on_import=imports.append))
            with connect(spec) as engine:
                score = set_score(engine, card_set)
            if engine.was_cut_short or not all(map(is_tracked, imports)):
                self._saved.forget(label)
            else:
                self._saved.write(label, score)
        return score

    @cached_property
    def _spec(self) -> EngineSpec:
        return engine_spec(self._workspace.root)

    def _run_afresh(
        self, numbers: Sequence[int], on_result: OnResult | None
    ) -> Generator[None, None, None]:
        from cardwright.checking.parallel import run_modules

        with closing(run_modules(self._spec, numbers, on_result)) as runs:
            for run in runs:
                self._runs[run.module] = run
                module = find_module(run.module)
                if any(map(_may_be_the_machine, run.results)) or not all(
                    map(is_tracked, run.imports)
                ):
                    self._saved.forget(module.label)
                else:
                    self._saved.write(module.label, run, module.exercise is not None)
                yield


def _may_be_the_machine(result: TestResult) -> bool:
    """A time-out, an error of the system, or a death or failed build that names no line."""
    if (failure := result.failure) is None or result.status is not Status.CRASHED:
        return result.status is Status.TIMED_OUT
    return not failure.frames or _MACHINE_ERROR.search(failure.summary) is not None
