"""Similarity, on real code: the reference's stages, and Python's own library as honest work."""

import ast
import csv
import inspect
import json
import queue
import sched
import shlex
import sqlite3
import textwrap
from random import Random

import pytest

from cardwright.course.modules import modules_through
from cardwright.course.stages.derive import stage_sources
from cardwright.course.stages.symbols import excerpt
from cardwright.grading.similarity.comparison import Sample, SimilarityIndex
from cardwright.grading.similarity.fingerprints import fingerprints_of

ONE, OTHER, THIRD = map(inspect.getsource, (shlex, textwrap, queue))
THIRD += inspect.getsource(sched)


def disguised(code):
    """Every name and message changed, comments gone, definitions reversed, all laid out anew."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        for field in ("id", "name", "arg", "attr"):
            if isinstance(getattr(node, field, None), str):
                setattr(node, field, f"my_{getattr(node, field)}".replace("*", "all"))
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.upper()
        if isinstance(node, ast.Module):
            node.body.reverse()
    return ast.unparse(tree)


def stage(number):
    return [text for path, text in stage_sources(number).items() if path.endswith(".py")]


def fingerprints_in(texts):
    return set().union(*map(fingerprints_of, texts))


def compare_fingerprints(engines, caught_up=0):
    comparison = SimilarityIndex(":memory:")
    for student, fingerprints in engines.items():
        comparison.add(student, Sample(fingerprints, 4, caught_up))
    return comparison.findings()


@pytest.fixture
def compare():
    def run(**engines):
        return compare_fingerprints(
            {student: fingerprints_in(texts) for student, texts in engines.items()}
        )

    return run


def test_a_disguised_copy_is_flagged_and_other_work_is_not(compare):
    found = compare(writes=[ONE], copies=[disguised(ONE)], apart=[OTHER], takes_half=[ONE, THIRD])
    assert (found["copies"].classmate, found["copies"].flags) == (1, ["like-classmate"])
    assert found["writes"].nearest == "copies"
    assert 0.3 < found["takes_half"].classmate < 0.8
    assert found["apart"].classmate < 0.1
    assert found["apart"].reference < 0.1


def test_a_disguised_reference_is_flagged(compare):
    found = compare(copies=map(disguised, stage(4)))["copies"]
    assert (found.reference, found.flags) == (1, ["like-reference"])


def test_starter_and_hint_code_count_for_nothing(compare):
    hints = [
        excerpt(m.number, r) for m in modules_through(4) for s in m.stages for r in s.reference
    ]
    given = [*stage(0), *hints]
    found = compare(one=[*given, ONE], other=[*given, OTHER], nothing_else=given)
    assert max(found["one"].classmate, found["one"].reference) < 0.1
    assert (found["nothing_else"].reference, found["nothing_else"].classmate) == (None, None)


def test_catch_up_code_shows_against_the_reference_but_raises_no_flag():
    supplied = fingerprints_in(stage(4))
    # A fixed amount of own work, since the library's files change from one Python to the next.
    engines = {
        student: supplied | set(sorted(fingerprints_of(text))[:45])
        for student, text in {"one": ONE, "other": OTHER}.items()
    }
    assert compare_fingerprints(engines)["one"].flags == ["like-reference", "like-classmate"]
    declared = compare_fingerprints(engines, caught_up=4)["one"]
    assert declared.reference > 0.5
    assert max(declared.undeclared, declared.classmate) < 0.1
    assert declared.flags == []


def test_another_language_may_be_renamed_and_reformatted():
    code = "function f(a, b) { if (a.x > b[1]) { return g(a, 'x') + h(b) * 2; } a.y = !b.z; }\n" * 3
    laid_out = code.replace("{", "{ // why\n").replace(";", "").replace("'x'", '"y",')
    renamed = laid_out.replace("a.", "card.").replace("(a", "(card").replace("g(", "heal(")
    assert fingerprints_of(code, "a.ts") == fingerprints_of(renamed, "b.ts") != set()


def test_pairs_and_a_ring_are_found_in_a_large_class_with_work_in_step_with_its_size(monkeypatch):
    def run(size):
        random, queries = Random(1), []

        def fresh(count):
            return {random.getrandbits(32) for _ in range(count)}

        common, ring = fresh(150), fresh(500)
        engines = [common | (ring if index < size // 5 else fresh(500)) for index in range(size)]
        engines[-1] = engines[-2] | fresh(200)
        database = sqlite3.Connection(":memory:")
        database.set_progress_handler(lambda: queries.append(None), 1000)
        monkeypatch.setattr(sqlite3, "connect", lambda _: database)
        comparison = SimilarityIndex(None)
        for index, fingerprints in enumerate(engines):
            comparison.add(f"{index:03d}", Sample(fingerprints, 1))
        flagged = [int(student) for student, each in comparison.findings().items() if each.flags]
        assert flagged == [*range(size // 5), size - 2, size - 1]
        return len(queries)

    assert run(300) < 4.5 * run(75)


def test_flags_reach_the_instructor_and_neither_the_student_nor_the_score(enrol, grade, tmp_path):
    for name, code in (("lends", ONE), ("borrows", disguised(ONE))):
        workspace = enrol(name)
        (workspace.src / "extra.py").write_text(code, encoding="utf-8")
    rows = grade()
    assert [(row["module_01"], row["flags"]) for row in rows.values()] == [
        ("8", "like-classmate")
    ] * 2
    assert "like-classmate" in grade.output
    assert "2 engines are much like" in grade.output
    with (tmp_path / "out" / "similarity.csv").open(encoding="utf-8-sig") as file:
        told = [(r["student"], r["classmate"], r["nearest"]) for r in csv.DictReader(file)]
    assert told == [("borrows", "1", "lends"), ("lends", "1", "borrows")]
    everyone = json.loads((tmp_path / "out" / "grades.json").read_bytes())["students"]
    assert everyone[0]["similarity"]["nearest"] == "lends"
    report = (tmp_path / "out" / "feedback" / "borrows.txt").read_text("utf-8")
    assert "lends" not in report and "like" not in report
    assert grade("class/lends") == rows
    rows = grade("class/lends", '[students.lends]\npartners = ["borrows"]')
    assert [row["flags"] for row in rows.values()] == ["", ""]
