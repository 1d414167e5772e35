"""Parts of a stage by name, for hints and for the listings in lessons."""

from difflib import get_close_matches
from textwrap import dedent

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import find_module
from cardwright.course.stages.derive import stage_file, stage_paths
from cardwright.course.stages.exercise import answered_files
from cardwright.course.stages.source import Source
from cardwright.support.errors import BadInput


def excerpt(stage: int, reference: str) -> str:
    """The text of `engine/x.py`, `engine/x.py::Name` or `engine/x.py::Class.method`.

    A path in the practice folder gives that file of the exercise's answers.
    """
    if reference.startswith(f"{PRACTICE}/"):
        answers = answered_files(find_module(stage))
        if reference not in answers:
            raise BadInput(f"No exercise answer is {reference}.", _nearest(reference, [*answers]))
        return answers[reference]
    path, _, name = reference.partition("::")
    if path not in (paths := stage_paths(stage)):
        raise BadInput(f"Stage {stage:02d} has no file {path}.", _nearest(path, paths))
    text = stage_file(stage, path)
    return symbol_text(Source(text, f"{path} at stage {stage:02d}"), name) if name else text


def symbol_text(source: Source, name: str) -> str:
    """A definition with its decorators and the comment above it."""
    if name not in source.symbols:
        raise BadInput(f"There is no `{name}` in {source.name}.", _nearest(name, [*source.symbols]))
    return dedent("".join(f"{source.line(n)}\n" for n in source.span(source.symbols[name])))


def _nearest(wanted: str, known: list[str]) -> str:
    if close := get_close_matches(wanted, known, n=1):
        return f"Did you mean {close[0]}?"
    return f"It has: {', '.join(known) or 'nothing'}."
