"""The manual's links lead somewhere, and its syllabus is the course's."""

import re
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt

from cardwright.course.layout import ROOT
from cardwright.course.modules import all_modules, find_module
from cardwright.grading.policy import read_policy
from cardwright.web.book.parts import parts
from cardwright.web.book.rendering import render

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
NUMBERS = [module.number for module in all_modules()]


def section(page, heading):
    text = (DOCS / page).read_text(encoding="utf-8")
    return text.split(f"# {heading}\n")[1].split("\n#")[0]


def table(text):
    lines = [line for line in text.splitlines() if line.startswith("|")]
    header, _, *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    return [dict(zip(header, row, strict=True)) for row in rows]


def span(cell):
    ends = [int(end) for end in re.findall(r"\d+", cell)]
    return list(range(ends[0], ends[-1] + 1))


def hours(numbers):
    return sum(find_module(number).hours for number in numbers)


def hand_ins():
    return table(section("instructors.md", "What is graded"))


def links(page):
    for token in MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8")):
        for child in token.children or ():
            url = urlsplit(child.attrGet("href") or child.attrGet("src") or "")
            if not url.scheme and (url.path or url.fragment):
                yield (page.parent / url.path).resolve() if url.path else page, url.fragment


@pytest.mark.parametrize(
    ("heading", "weeks", "exams", "modules"),
    [
        ("A 14-week syllabus", 14, 2, all_modules()[:-1]),
        ("A shorter track", 8, 1, parts()[0].modules),
    ],
    ids=["term", "short"],
)
def test_a_syllabus_has_the_courses_modules_and_hours(heading, weeks, exams, modules):
    text = section("instructors.md", heading)
    rows, numbers = table(text), [module.number for module in modules]
    assert [week for row in rows for week in span(row["week"])] == list(range(1, weeks + 1))
    assert ["exam" in row["subject"] for row in rows if not row["modules"]] == [True] * exams
    rows = [row for row in rows if row["modules"]]
    assert [number for row in rows for number in span(row["modules"])] == numbers
    assert [float(row["hours"]) for row in rows] == [hours(span(row["modules"])) for row in rows]
    total = hours(numbers)
    weekly = round(total / (weeks - exams))
    assert re.search(rf" {total:g} hours, or (about )?{weekly} a week", text)

    due = {row["hand-in"]: span(row["modules"])[-1] for row in rows if row["hand-in"]}
    ends = {row["hand-in"]: span(row["modules"])[-1] for row in hand_ins()}
    assert due == {name: last for name, last in ends.items() if last in numbers}


def test_the_policies_grade_each_module_once_for_the_points_stated():
    graded = []
    for row in hand_ins():
        policy = read_policy(DOCS / re.search(r"\((.+)\)", row["policy"])[1], None)
        assert list(policy.modules) == span(row["modules"])
        assert policy.max_score == float(row["points"])
        if row["surprise drop"]:
            assert int(row["surprise drop"]) in policy.modules
        graded += policy.modules
    assert graded == NUMBERS
    shares = sum(int(row["share"].removesuffix("%") or 0) for row in hand_ins())
    assert f"**Exams** are the other {100 - shares}%" in section("instructors.md", "What is graded")


def test_the_learners_guide_has_the_courses_parts():
    rows = table(section("learners.md", "The road"))
    for row, part in zip(rows, parts(), strict=True):
        numbers = [module.number for module in part.modules]
        assert row["part"] == f"{part.numeral}. {part.title}"
        assert (span(row["modules"]), float(row["hours"])) == (numbers, hours(numbers))


def test_every_link_leads_somewhere_and_every_page_is_linked_to():
    found = {link for page in PAGES for link in links(page)}
    targets = {file for file, _ in found}
    assert [file for file in targets if not file.exists()] == []
    assert set(PAGES[1:]) <= targets
    for file in {file for file, anchor in found if anchor}:
        _, headings = render(file.read_text(encoding="utf-8"), lambda link: link)
        wanted = {anchor for target, anchor in found if target == file and anchor}
        assert wanted <= {heading.anchor for heading in headings}, file


def test_every_source_file_that_the_manual_names_exists():
    homes = [ROOT, ROOT / "tools/cardwright", ROOT / "solution/src", ROOT / "workspace-template"]
    homes.append(ROOT / "game-template")
    named = {
        path.replace("NAME", "my_game")
        for page in PAGES
        for path in re.findall(r"`([\w/]+/\w+\.(?:py|js))`", page.read_text(encoding="utf-8"))
    }
    assert len(named) > 10
    examples = {"engine/x.py", "shim/index.js"}
    assert [p for p in named - examples if not any((home / p).exists() for home in homes)] == []
