"""Results gathered stage by stage: how far a learner has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from cardwright.checking.failure import Failure, Status
from cardwright.checking.misconceptions import diagnose
from cardwright.checking.results import TestResult, first_hang
from cardwright.course.modules import Module, Stage

if TYPE_CHECKING:
    from cardwright.course.stages.wrong import WrongEngine


@dataclass(frozen=True)
class StageProgress:
    module: Module
    stage: Stage
    results: tuple[TestResult, ...]

    @property
    def tests_passed(self) -> int:
        return sum(result.passed for result in self.results)

    @property
    def passed(self) -> bool:
        return bool(self.results) and self.tests_passed == len(self.results)

    @property
    def state(self) -> str:
        if self.passed:
            return "passed"
        if not any(result.ran for result in self.results):
            return "not-run"
        if all(result.status is Status.NOT_STARTED for result in self.results):
            return "not-started"
        return "failed"

    def to_json(self) -> dict[str, Any]:
        return {
            "stage": self.stage.number,
            "title": self.stage.title,
            "optional": self.stage.optional,
            "status": self.state,
            "passed": self.tests_passed,
            "tests": len(self.results),
        }


@dataclass(frozen=True)
class Progress:
    modules: Sequence[Module]
    results: Sequence[TestResult]
    in_python: bool = True

    def stages(self, module: Module) -> list[StageProgress]:
        own = [result for result in self.results if result.module == module.number]
        return [
            StageProgress(module, stage, tuple(each for each in own if each.stage == stage.number))
            for stage in module.stages
        ]

    def module_passed(self, module: Module) -> bool:
        return all(each.passed or each.stage.optional for each in self.stages(module))

    @property
    def passed(self) -> bool:
        return self.failing_stage is None

    @cached_property
    def failing_stage(self) -> StageProgress | None:
        """The first required stage that does not pass."""
        stages = (each for module in required(self.modules) for each in self.stages(module))
        return next((each for each in stages if not (each.passed or each.stage.optional)), None)

    @property
    def unfinished_options(self) -> list[StageProgress]:
        """The last module's optional stages that do not pass."""
        stages = self.stages(self.modules[-1])
        return [each for each in stages if each.stage.optional and not each.passed]

    @property
    def unfinished_exercises(self) -> list[Module]:
        """Those that the learner has moved on from."""
        passed_over = (each for each in self.modules if each not in required(self.modules))
        return [each for each in passed_over if not self.module_passed(each)]

    @property
    def optional_failure(self) -> TestResult | None:
        """With nothing else to explain, the first failure of an optional stage that is begun."""
        begun = (stage for stage in self.unfinished_options if stage.tests_passed)
        failed = (each for stage in begun for each in stage.results if not each.passed)
        return next(failed, None) if self.passed else None

    @cached_property
    def misconception(self) -> "WrongEngine | None":
        return diagnose(self.failing_stage.module, self.results) if self.failing_stage else None

    @property
    def first_failure(self) -> TestResult | None:
        """The result most worth explaining."""
        if self.failing_stage is None:
            return None
        failed = [each for each in self.failing_stage.results if not each.passed]
        # A hang hides the results after it, and a diagnosis needs its evidence beside it.
        if failed and not failed[0].ran:
            return first_hang(self.results)
        wrong = [each for each in failed if each.status is Status.WRONG]
        return next(iter(wrong if self.misconception else failed), None)

    @property
    def load_failure(self) -> Failure | None:
        """Why the engine could not even be imported, in which case the counts mean nothing."""
        failure = self.first_failure.failure if self.first_failure else None
        return failure if failure and failure.at_import else None

    def module_json(self, module: Module) -> dict[str, Any]:
        return {
            "module": module.number,
            "title": module.title,
            "status": "passed" if self.module_passed(module) else "failed",
            "stages": [stage.to_json() for stage in self.stages(module)],
        }


def required(modules: Sequence[Module]) -> list[Module]:
    """Nothing is built on an exercise, so only as the last module does one have to pass."""
    return [each for each in modules if each.exercise is None or each == modules[-1]]
