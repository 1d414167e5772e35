"""Parts of a stage by name, for hints and for the listings in lessons."""

from textwrap import dedent

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import find_module
from cardwright.course.stages.derive import stage_file, stage_paths, untidied_file
from cardwright.course.stages.exercise import answered_files
from cardwright.course.stages.source import Source
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import suggest


def excerpt(stage: int, reference: str) -> str:
    """The text of `engine/x.py`, `engine/x.py::Name` or `engine/x.py::Class.method`.

    A path in the practice folder gives that file of the exercise's answers.
    """
    if reference.startswith(f"{PRACTICE}/"):
        answers = answered_files(find_module(stage))
        if reference not in answers:
            raise BadInput(f"No exercise answer is {reference}.", _fix(reference, [*answers]))
        return answers[reference]
    path, _, name = reference.partition("::")
    if path not in (paths := stage_paths(stage)):
        raise BadInput(f"Stage {stage:02d} has no file {path}.", _fix(path, paths))
    if not name:
        return stage_file(stage, path)
    return symbol_text(Source(untidied_file(stage, path), f"{path} at stage {stage:02d}"), name)


def symbol_text(source: Source, name: str) -> str:
    """A definition with its decorators and the comment above it."""
    if name not in source.symbols:
        raise BadInput(f"There is no `{name}` in {source.name}.", _fix(name, [*source.symbols]))
    return dedent("".join(f"{source.line(n)}\n" for n in source.span(source.symbols[name])))


def _fix(wanted: str, known: list[str]) -> str:
    return suggest(wanted, known, f"It has: {', '.join(known) or 'nothing'}.")
