"""One module on the workbench: its engines on disk, and the test runs that checks share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from cardwright.checking.results import TestResult
from cardwright.checking.run import run_tests
from cardwright.course.card_sets import read_course_cards
from cardwright.course.modules import Module
from cardwright.course.stages.derive import stage_sources, write_sources
from cardwright.course.stages.exercise import answered_files, starting_files
from cardwright.engines.spec import EngineSpec

_TESTS_NAMED = 3


@dataclass
class Bench:
    module: Module
    scratch: Path
    # Whether to rewrite generated files rather than complain that they are stale.
    write: bool = False

    @cached_property
    def sources(self) -> dict[str, str]:
        return stage_sources(self.module.number)

    @cached_property
    def previous_sources(self) -> dict[str, str]:
        return stage_sources(self.module.number - 1)

    @cached_property
    def engine(self) -> EngineSpec:
        write_sources(answered_files(self.module), self.scratch / "stage")
        return self.install("stage", self.sources)

    @cached_property
    def previous_engine(self) -> EngineSpec:
        write_sources(starting_files(self.module), self.scratch / "previous")
        return self.install("previous", self.previous_sources)

    @cached_property
    def answer(self) -> list[dict[str, Any]]:
        return read_course_cards(self.module.drop.answer_files)

    @cached_property
    def results(self) -> list[TestResult]:
        """The module's tests, and its drop's with the answer, on its own stage."""
        return self._run_with_answer(self.engine)

    @cached_property
    def previous_results(self) -> list[TestResult]:
        """The same, on the stage before."""
        return self._run_with_answer(self.previous_engine)

    @property
    def tests(self) -> list[TestResult]:
        return [result for result in self.results if result.stage is not None]

    def install(self, name: str, sources: dict[str, str]) -> EngineSpec:
        src = self.scratch / name / "src"
        write_sources(sources, src)
        return EngineSpec(src)

    def _run_with_answer(self, engine: EngineSpec) -> list[TestResult]:
        number = self.module.number
        if not self.module.drop.test_files:
            return run_tests(engine, [number])
        return run_tests(engine, [number], drop=number, learner_cards=self.answer)


def failures(results: Sequence[TestResult]) -> str:
    """The first few failures, a line each, to follow a colon. Empty if there are none."""
    failed = [result for result in results if not result.passed]
    lines = [
        f"{result.id} ({result.status}): {result.failure.summary if result.failure else ''}"
        for result in failed[:_TESTS_NAMED]
    ]
    if len(failed) > _TESTS_NAMED:
        lines.append(f"and {len(failed) - _TESTS_NAMED} more")
    return "".join(f"\n{line}" for line in lines)
