"""The class page and the students' pages in a browser, as an instructor uses them."""

import random
from dataclasses import replace

import pytest

from cardwright.course.modules import all_modules
from cardwright.grading.class_grades import Gradebook
from cardwright.grading.outputs import WRITERS
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    FailedCell,
    Misconception,
    ModuleResult,
    Similarity,
    StudentResult,
    TestOutcome,
    UnseenResult,
)
from cardwright.grading.store import Store

LAPTOP = {"width": 1366, "height": 657}
PHONE = {"width": 390, "height": 720, "has_touch": True, "is_mobile": True}
MARKUP = '<img src=x onerror="alert(1)">#?%20/..'
POLICY = Policy(tuple(module.number for module in all_modules()), {})


def made_up(student, dice):
    """Results in every module. Each text has the student's name, to tell whose it is."""
    result, skill = StudentResult(student, max_score=POLICY.max_score), dice.uniform(0.8, 1.1)
    for module in all_modules():
        number = module.number
        tests = [
            TestOutcome(f"t.py::test_{number}_{stage.number}_{at}", stage.number, "passed", [])
            for stage in module.stages
            for at in range(5)
        ]
        wrong = {"status": "wrong", "summary": f"Summary for {student}."}
        tests = [replace(test, **wrong) if dice.random() > skill else test for test in tests]
        result.modules.append(ModuleResult(number, Basis.HANDED_IN, tests, None, f"Of {student}."))
        result.drops.append(DropResult(number, DropStatus.PASSED, "It passes."))
        if number in POLICY.unseen_modules:
            cells = [FailedCell("a", "wrong", "`damage` in a trigger")] * (dice.random() > skill)
            case = f"Small case of {student}." * len(cells)
            seen = UnseenResult(number, "", Basis.HANDED_IN, 9, 9 - len(cells), cells, case)
            result.unseen.append(seen)
    return replace(result, score=POLICY.max_score * min(1, skill))


def failing_everything(student, cause):
    result = made_up(student, random.Random(0))
    known = Misconception("m", "Healing past the maximum", "What is the most?")
    for at, each in enumerate(result.modules):
        tests = [replace(t, status="wrong", summary=f"Summary for {student}.") for t in each.tests]
        result.modules[at] = replace(each, tests=tests, misconception=known)
        result.drops[at] = DropResult(each.module, DropStatus.FAILED, f"Why: {cause}.", cause=cause)
    cells = [FailedCell("a", "wrong", "`damage` in a trigger")]
    result.unseen[:] = [
        replace(each, passed=8, failed=cells, explanation=f"Small case of {student}.")
        for each in result.unseen
    ]
    return result


def write_pages(folder, results):
    store = Store(folder)
    for each in results:
        store.save(each)
    alike = {each.student: Similarity(0, 0, 0.9, results[0].student) for each in results[1:3]}
    book = Gradebook(POLICY, store, [each.student for each in results], similarity=alike)
    for name in ("feedback", "students", "class.html"):
        WRITERS[name](book, name)
    return folder / "class.html"


def made_up_class(size):
    dice = random.Random(1)
    causes = {"Ada Editor": "edited", "Bo Bug": "engine", MARKUP: "card"}
    others = [made_up(f"Student {at:03d}", dice) for at in range(size - len(causes))]
    return [*(failing_everything(*each) for each in causes.items()), *others]


@pytest.fixture(scope="module")
def class_page(tmp_path_factory):
    return write_pages(tmp_path_factory.mktemp("class"), made_up_class(8))


def is_in_view(locator):
    return locator.evaluate(
        """(node) => {
          const { left, top, width, height } = node.getClientRects()[0];
          return node.contains(document.elementFromPoint(left + width / 2, top + height / 2));
        }"""
    )


def test_a_tap_on_a_cell_leads_to_the_failing_tests_and_back_to_the_same_place(browse, class_page):
    page = browse(class_page, **PHONE)
    page.fill("input", "bo b")
    cell = page.locator("tbody tr:not([hidden]) a[href$='#module_08_2']")
    page.locator(".scroll").scroll_into_view_if_needed()
    page.select_option("#module", label="08 Enchantments")
    assert is_in_view(cell)
    cell.tap()
    assert page.inner_text("h1") == "Bo Bug"
    assert "Stage 2: Setting and multiplying" in page.inner_text(":target h3")
    assert is_in_view(page.locator(":target code", has_text="test_8_2_0"))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    page.get_by_role("link", name="Feedback").tap()
    assert page.inner_text("#feedback pre").startswith("Bo Bug: ")
    page.go_back()
    page.go_back()
    page.wait_for_function("document.querySelector('.scroll').scrollLeft > 0")
    assert cell.count() == 1
    assert is_in_view(cell)


def test_the_keyboard_moves_between_cells_and_opens_a_shrunk_case(browse, class_page):
    page = browse(class_page, **LAPTOP)
    page.locator("tbody a[href$='#unseen_04']").first.focus()
    for key in ("ArrowRight", "ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    assert is_in_view(page.locator(":focus"))
    page.keyboard.press("Enter")
    assert page.inner_text(":target pre") == "Small case of Bo Bug."
    assert "`damage` in a trigger" in page.inner_text(":target .failures")


def test_two_failed_drops_say_why(browse, class_page):
    page = browse(class_page, **LAPTOP)
    cells = [page.locator("tbody a[href$='#drop_04']").nth(at) for at in range(3)]
    assert [cell.inner_text() for cell in cells] == ["edit", "bug", "card"]
    assert "edit the engine was edited" in page.inner_text(".legend")
    cells[2].click()
    assert page.inner_text("h1") == MARKUP
    assert "Why: card." in page.inner_text(":target")
    assert page.locator("img").count() == 0


def test_a_phone_shows_the_whole_histogram_and_the_stages_titles(browse, class_page):
    page = browse(class_page, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert is_in_view(page.locator(".bars i").last)
    title = page.locator("thead span", has_text="Setting and multiplying")
    title.scroll_into_view_if_needed()
    assert is_in_view(title)
    assert title.evaluate("(node) => node.scrollHeight <= node.clientHeight")


@pytest.mark.proof
def test_a_name_among_300_leads_to_that_students_tests_and_feedback(browse, tmp_path):
    results = made_up_class(300)
    last = next(each for each in reversed(results) if each.modules[-1].tests[0].status == "wrong")
    page = browse(write_pages(tmp_path, results), **LAPTOP)
    assert page.locator(".scroll tbody tr").count() == 300
    page.fill("input", last.student)
    page.locator("tbody tr:not([hidden]) a").first.click()
    assert page.inner_text("h1") == last.student
    assert "test_24_1_0" in page.inner_text("#module_24_1")
    assert page.inner_text("#feedback pre").startswith(f"{last.student}: ")


def test_a_students_page_names_no_classmate(class_page):
    assert "matches Ada Editor" in class_page.read_text("utf-8")
    pages = {file.stem: file.read_text("utf-8") for file in class_page.parent.glob("students/*")}
    assert len(pages) == 8
    for stem, text in pages.items():
        assert [other for other in pages if other in text and other != stem] == []


def test_the_page_of_a_student_who_has_gone_is_removed_and_no_other_file(tmp_path):
    gone, *rest = made_up_class(3)
    write_pages(tmp_path, [gone, *rest[:1]])
    (tmp_path / "students" / "notes.html").write_text("Mine.", encoding="utf-8")
    write_pages(tmp_path, rest[:1])
    assert {file.name for file in tmp_path.glob("students/*")} == {"Bo Bug.html", "notes.html"}


def test_an_optional_stage_that_was_left_alone_is_no_failure(tmp_path):
    result = made_up("Cy", random.Random(0))
    eighth = result.modules[7]
    unwritten = {"status": "not-started", "summary": "`explain` is not written yet."}
    eighth.tests[:] = [replace(t, **unwritten) if t.stage == 5 else t for t in eighth.tests]
    page = write_pages(tmp_path, [result]).read_text("utf-8")
    assert '#module_08_5">\N{MIDDLE DOT}</a>' in page
    assert "not written" not in (tmp_path / "feedback" / "Cy.txt").read_text("utf-8")
