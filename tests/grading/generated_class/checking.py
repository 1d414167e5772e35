"""Working out each student's grade, and comparing the grader's outputs with it."""

import csv
import json
from functools import cache

from cardwright.analysis.unseen.exam import failures_in, make_exams
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec

from .classroom import OUT_OF
from .term import PRIVATE_CARD, SKIPPED_TEST, SURPRISE_COLUMN, SURPRISE_POINTS

# The whole class is built from the reference.
ALIKE = {"like-reference", "like-classmate"}


def read_grades(out, name="grades.csv"):
    with (out / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def mistakes(classroom, out):
    """Every way in which the grader's outputs differ from what is expected."""
    rows = {row["student"]: row for row in read_grades(out)}
    expected = {each.name: each for each in classroom.students}
    expected |= {each.fill(p): each for each in classroom.students for p in each.kind.partners}
    found = [f"{name}: missing, or not expected" for name in rows.keys() ^ expected.keys()]
    checks = list(_import_checks(classroom, out))
    for name in rows.keys() & expected.keys():
        checks += _student_checks(classroom.kinds, name, expected[name], rows[name], out)
    found += [f"{what} is {got!r}, not {right!r}" for what, got, right in checks if got != right]
    return sorted(found)


def class_seed(out):
    return json.loads((out / "unseen" / "seed.json").read_bytes())["seed"]


def expected_cells(kinds, kind, out):
    if kind.status == "refused":
        return {"status": "refused", "score": ""}
    counted, cells = _counted(kinds.every_test), {}
    for module in kinds.modules:
        points = 0
        for stage in (stage for stage in module.stages if not stage.optional):
            tests = {test for test in counted if test[:2] == (module.number, stage.number)}
            points += stage.points * len(tests - kind.failed) / len(tests)
        cells[f"module_{module.label}"] = round(points, 2)
        cells[f"drop_{module.label}"] = "not attempted"
        share = kind.failed != kinds.every_test
        if kind.faulty_src:
            share = _share_of_cells(kind.faulty_src, class_seed(out), module.number)
        cells[f"unseen_{module.label}"] = round(share * _points_of(module), 2)
    cells[SURPRISE_COLUMN] = 0 if kind.failed == kinds.every_test else SURPRISE_POINTS
    cells |= kind.cells
    total = sum(cell for cell in cells.values() if not isinstance(cell, str))
    usual = {"score": round(total * kind.share, 2), "max_score": _max_score(kinds), "late": ""}
    return {"status": kind.status, **usual, **cells}


def _counted(tests):
    return {test for test in tests if test[2] != SKIPPED_TEST}


@cache
def _share_of_cells(src, seed, module):
    """By the generator alone, with none of the grader's storing, ordering or scoring."""
    [exam] = make_exams(seed, [module])
    with connect(EngineSpec(src)) as engine:
        return 1 - len({trial.cell for trial, _ in failures_in(engine, exam)}) / len(exam.cells)


def _points_of(module):
    return sum(stage.points for stage in module.stages if not stage.optional)


def _max_score(kinds):
    return (
        2 * sum(map(_points_of, kinds.modules)) + sum(kinds.every_drop.values()) + SURPRISE_POINTS
    )


def _student_checks(kinds, name, student, row, out):
    """Each is what is checked, its value, and the right one."""
    kind = student.kind
    result = json.loads((out / "results" / f"{name}.json").read_bytes())
    report = " ".join((out / "feedback" / f"{name}.txt").read_text("utf-8").split())
    failed = {
        (module["module"], test["stage"], test["id"].partition("::")[2])
        for module in result["modules"]
        for test in module["tests"]
        if test["status"] != "passed"
    }
    named = [each["misconception"]["name"] for each in result["modules"] if each["misconception"]]
    owed = [*kind.report_says, *(" ".join(flag["message"].split()) for flag in result["flags"])]
    secrets = PRIVATE_CARD["name"], PRIVATE_CARD["flavor"], str(class_seed(out))
    checks = {
        column: (row[column], student.fill(cell) if isinstance(cell, str) else f"{cell:g}")
        for column, cell in expected_cells(kinds, kind, out).items()
    } | {
        "failed tests": (failed, _counted(kind.failed)),
        "flags": (set(row["flags"].split()) - ALIKE, kind.flags),
        "misconception": (named[0] if named else None, kind.misconception),
        "what the report lacks": ([each for each in owed if each not in report], []),
        "what the report leaks": ([each for each in secrets if each in report], []),
    }
    return [(f"{name}: {what}", *pair) for what, pair in checks.items()]


def _import_checks(classroom, out):
    """An import has a line for each graded student's rows, and no other line."""
    kinds = classroom.kinds
    canvas, moodle = (read_grades(out, f"{each}-import.csv") for each in ("canvas", "moodle"))
    lines = [(("canvas", row["ID"]), row["Cardwright (8)"]) for row in canvas if row["ID"]]
    lines += [(("moodle", row["Identifier"].split()[1]), row["Grade"]) for row in moodle]
    imported, right = dict(lines), {}
    for student in (each for each in classroom.students if each.kind.status == "graded"):
        grade = expected_cells(kinds, student.kind, out)["score"] * OUT_OF / _max_score(kinds)
        for id, *_ in student.rows(student.kind.rows):
            right[student.kind.service, id] = f"{round(grade, 2):g}"
    yield "the number of lines in the imports", len(lines), len(right)
    for key in imported.keys() | right.keys():
        yield f"the grade for {' '.join(key)}", imported.get(key), right.get(key)
    for row in moodle:
        yield f"a report in {row['Identifier']}'s comment", "Team" in row["Feedback comments"], True
