"""`junit.xml`: a suite for each student, and a case for each thing that was tried."""

from collections import Counter
from collections.abc import Iterator
from xml.etree.ElementTree import Element, SubElement, tostring

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs.text import cells_passed, failed_cell_lines, number
from cardwright.grading.policy import drop_column, module_column, surprise_column, unseen_column
from cardwright.grading.result import Basis, GradeStatus, StudentResult
from cardwright.support.text import one_line, printable

# Any other status is an error.
_TAGS = {
    "passed": None,
    **dict.fromkeys(("wrong", "failed", "not-started"), "failure"),
    **dict.fromkeys(("cannot-verify", "not-attempted", "skipped"), "skipped"),
}


def write_junit(book: Gradebook, name: str) -> None:
    with book.store.writing(name) as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<testsuites name="cardwright">\n')
        for result in book:
            file.write(tostring(_suite(result), encoding="unicode") + "\n")
        file.write("</testsuites>\n")


def _suite(result: StudentResult) -> Element:
    student = one_line(result.student)
    suite, tags = Element("testsuite", name=student), Counter[str | None]()
    properties = SubElement(suite, "properties")
    for key, points in (("score", result.score), ("max_score", result.max_score)):
        SubElement(properties, "property", name=key, value=number(points))
    SubElement(properties, "property", name="status", value=result.status.value)
    for group, name, status, message in _cases(result):
        case = SubElement(suite, "testcase", classname=f"{student}.{group}", name=one_line(name))
        if tag := _TAGS.get(status, "error"):
            told = SubElement(case, tag, type=status, message=one_line(message))
            told.text = printable(message)
        tags[tag] += 1
    counts = {"failures": tags["failure"], "errors": tags["error"], "skipped": tags["skipped"]}
    suite.attrib |= {key: str(count) for key, count in {"tests": tags.total(), **counts}.items()}
    return suite


def _cases(result: StudentResult) -> Iterator[tuple[str, str, str, str]]:
    unverified = ("cannot-verify", "The engine that `catch-up` saved is not in the hand-in.")
    if result.status is not GradeStatus.GRADED:
        yield "hand-in", "grading", result.status.value, result.reason
    for module in result.modules:
        group = module_column(module.module)
        if module.basis is Basis.CANNOT_VERIFY:
            yield group, "tests", *unverified
        yield from ((group, test.id, test.status, test.summary) for test in module.tests)
        yield from ((group, id, "skipped", "The policy skips it.") for id in module.skipped)
    for unseen in result.unseen:
        group = unseen_column(unseen.module)
        if unseen.basis is Basis.CANNOT_VERIFY:
            yield group, "cells", *unverified
        else:
            said = "\n".join([f"Passed {cells_passed(unseen)}.", *failed_cell_lines(unseen)])
            yield group, "cells", unseen.failed[0].status if unseen.failed else "passed", said
    for drop in result.drops:
        yield drop_column(drop.module), "expansion-check", drop.status.value, drop.summary
    for surprise in result.surprises:
        group = surprise_column(surprise.name)
        if surprise.basis is Basis.CANNOT_VERIFY:
            yield group, "plays", *unverified
        for index, play in enumerate(surprise.plays, start=1):
            yield group, f"play {index}", play.status, play.summary
