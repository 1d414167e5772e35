"""The names that a policy's `skip_tests` may use, and the check that each one means a test."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

from cardwright.course.modules import all_modules, find_module
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import nearest
from cardwright.support.text import one_of, quote

_CASE = re.compile(r"(?P<function>(?:[^:]+::)?test_\w+)\[.*\]", re.DOTALL)
_AS_IN_FEEDBACK = "Copy a test's name from a student's feedback, or from `cardwright check`."


def names_of_test(test_id: str) -> set[str]:
    """Its id, its own name and its file's; and its function's, if it is a parametrised case."""
    ids = {test_id, _without_case(test_id)}
    return {*ids, *(each.partition("::")[2] for each in ids), test_id.partition("::")[0]}


def check_skip_names(names: Sequence[str], graded: Collection[int]) -> None:
    """Raises BadInput for a name that means no test of the course, or more than one."""
    if not names:
        return
    ids = {module.number: list(_test_ids(module.number)) for module in all_modules()}
    known = {name for each in ids.values() for id in each for name in names_of_test(id)}
    for name in names:
        if (function := _without_case(name)) not in known:
            raise _no_such_test(name, function, known)
        meant = [id for n in graded for id in ids[n] if id.partition("::")[2] == function]
        if len(meant) > 1:
            cause = f"`skip_tests` has {quote(name)}, which {len(meant)} tests are called."
            raise BadInput(cause, f"Write {' or '.join(map(json.dumps, meant))}.")
    for number in graded:
        required = _test_ids(number, optional=False)
        if not any(names_of_test(id).isdisjoint(names) for id in required):
            raise BadInput(
                f"`skip_tests` leaves module {number:02d} with no test.",
                f"Write `module_{number:02d} = 0` under [weights] instead.",
            )


def check_skipped_cases(names: Sequence[str], ran: Iterable[str]) -> None:
    """Raises BadInput for a parametrised case that does not exist, which only a run can show."""
    known = {name for id in ran for name in names_of_test(id)}
    for name in names:
        if name not in known and (function := _without_case(name)) in known:
            cases = sorted(each for each in known if each.startswith(f"{function}["))
            ends = one_of([each.removeprefix(function) for each in cases] or [""])
            fix = f"After {function}, write {ends}." if cases else f"Write {function} alone."
            raise BadInput(f"`skip_tests` has {name!r}, and that test has no such case.", fix)


def _no_such_test(name: str, function: str, known: Collection[str]) -> BadInput:
    for module in all_modules():
        for id in (id for file in module.drop.test_files for id in _ids_in(file)):
            if function in names_of_test(id) and id.partition("::")[2] not in known:
                return BadInput(
                    f"`skip_tests` has {name!r}, a test of a drop, which is judged as a whole.",
                    f"Write `drop_{module.label} = 0` under [weights] instead.",
                )
    cause = f"`skip_tests` has {name!r}, and no test is called that."
    meant = nearest(function, known)
    return BadInput(cause, f'Did you mean "{meant}"?' if meant else _AS_IN_FEEDBACK)


def _without_case(name: str) -> str:
    return match["function"] if (match := _CASE.fullmatch(name)) else name


def _test_ids(number: int, optional: bool = True) -> Iterator[str]:
    for stage in find_module(number).stages:
        if optional or not stage.optional:
            for file in (*stage.test_files, *stage.scenario_files):
                yield from _ids_in(file)


def _ids_in(file: Path) -> list[str]:
    text = file.read_text(encoding="utf-8")
    if file.suffix == ".py":
        names = re.findall(r"^def (test_\w+)", text, re.MULTILINE)
    else:
        names = [scenario["name"] for scenario in json.loads(text)["scenarios"]]
    return [f"{file.name}::{name}" for name in names]
