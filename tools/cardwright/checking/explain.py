"""A result in words."""

from cardwright.checking.plugin.origin import Origin
from cardwright.checking.plugin.report import render
from cardwright.checking.results import TestResult
from cardwright.course.modules import find_module


def explain(result: TestResult) -> str:
    """The whole report on one test, as plain text."""
    if result.failure is None:
        return f"{result.name} passed."
    origin = Origin(find_module(result.module), result.stage, is_drop=result.stage is None)
    part = "its drop" if origin.is_drop else f"stage {result.stage}"
    heading = f"{result.name} (module {origin.module.label}, {part})"
    return f"{heading}\n\n{render(result.failure, origin, result.rules)}"
