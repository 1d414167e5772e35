"""The one private case that a student is shown, told so that no other can come out with it.

The case is played by a new process, which has seen no other. That is enough for a Python engine in
the sandbox. Any other may have kept notes in a file, so words of its own choosing are left out.
"""

import builtins
import json
import re
from contextlib import suppress
from dataclasses import replace

from cardwright.analysis.unseen.batches import Trial
from cardwright.analysis.unseen.cases import Case, Unsettled
from cardwright.analysis.unseen.differences import look_into
from cardwright.analysis.unseen.trying import Parting, parting_in
from cardwright.checking.unseen_text import explain_difference
from cardwright.engines.connection import Engine
from cardwright.engines.faults import EngineCrash, Fault, Frame
from cardwright.engines.spec import EngineSpec
from cardwright.grading.private_engine import private_engine
from cardwright.grading.result import PlayOutcome
from cardwright.play.mismatch import Mismatch

# How many smaller cases may be tried.
_EFFORT = 200
_MOST_FRAMES, _SPARE_CHARACTERS = 5, 1000
_PLAIN_WORDS = "null true false refused with accepted"
_LEFT_OUT = "The engine's own words are left out, since it has seen other private cases."


def shown_case(engine: Engine, spec: EngineSpec, trial: Trial, status: str, during: str) -> str:
    """A failing case, shrunk on `engine` and explained as `fuzz` does."""
    with suppress(Unsettled):
        difference = look_into(engine, trial.case, trial.cell, status, _EFFORT)
        with private_engine(spec, during) as fresh:
            parting = parting_in(fresh, difference.case)
        if parting and (spec.limits.sandbox is None or spec.command):
            parting = replace(parting, problem=_in_safe_words(parting, difference.case, spec))
        return explain_difference(replace(difference, parting=parting), spec)
    return ""


def _in_safe_words(parting: Parting, case: Case, spec: EngineSpec) -> Mismatch | Fault:
    problem = parting.problem
    if isinstance(problem, Mismatch):
        if _is_plain(problem, repr((case.cards, parting.expected, case.level.contract))):
            return problem
        return Mismatch(f"{PlayOutcome('wrong').summary} {_LEFT_OUT}")
    said = PlayOutcome(problem.status).summary
    error = re.search(r"crashed: (\w+Error)\b", problem.message)
    if isinstance(problem, EngineCrash) and error and hasattr(builtins, error[1]):
        said = f"The engine crashed: {error[1]}."
    frames = [each for each in problem.frames[-_MOST_FRAMES:] if _is_in_the_source(each, spec)]
    safe = Fault(f"{said} {_LEFT_OUT}", frames)
    safe.status = problem.status
    return safe


def _is_plain(mismatch: Mismatch, known: str) -> bool:
    """Whether the engine's answer is short, and has only small numbers and the case's own words."""
    refusal = mismatch.message.partition(", but was ")[2]
    expected, actual = (json.dumps(e, default=repr) for e in (mismatch.expected, mismatch.actual))
    if len(actual + refusal) > len(expected) + _SPARE_CHARACTERS:
        return False
    new = _words(f"{actual} {refusal}") - _words(f"{known} {expected} {_PLAIN_WORDS}")
    return all(word.isdigit() and len(word) <= 3 for word in new)


def _is_in_the_source(frame: Frame, spec: EngineSpec) -> bool:
    if not (spec.sources and frame.file in spec.sources.files):
        return False
    source = (spec.src.parent / frame.file).read_text(encoding="utf-8", errors="replace")
    line = "".join(source.split("\n")[max(frame.line - 1, 0) : max(frame.line, 0)]).strip()
    return bool(line) and frame.code in line and frame.function.strip("<>") in source


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))
