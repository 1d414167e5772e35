"""The viewer on the stack game and the heist."""

import json

import pytest

from cardwright.course.layout import COURSE
from cardwright.web.viewer.embedding import scenario_page

ROWS = "all => all.map(each => [+each.dataset.depth, each.querySelector('.said').innerText])"
STEP_THROUGH = """() => [...document.querySelectorAll(".entry")].map((entry) => {
  entry.click();
  return document.documentElement.scrollWidth;
})"""
MISCOUNTS = """
def log(game, true_log=log):
    wrong = {"LifeGained": "amount", "CreditsGained": "amount"}
    return [e | {"amount": 99} if e["event"] in wrong else e for e in true_log(game)]

def view(game, true_view=view):
    return {key: value for key, value in true_view(game).items() if key != "game"}
"""


@pytest.fixture
def lesson(browse, tmp_path):
    def open_lesson(path, **options):
        (page := tmp_path / "page.html").write_text(scenario_page(COURSE / path), encoding="utf-8")
        return browse(page, **options)

    return open_lesson


def go_to(page, text):
    page.locator(".entry", has_text=text).first.click()


def test_the_stack_has_its_targets_and_the_log_folds_its_passes(lesson):
    page = lesson("23-the-stack/scenarios/3-responses.json", width=360)
    rows = page.locator(".entry").evaluate_all(ROWS)
    assert [(depth, text.partition(" #")[0]) for depth, text in rows[-6:]] == [
        (0, "Player 1 and Player 0 pass"),
        (1, "Duck Under"),
        (2, "Peat Hauler"),
        (2, "Peat Hauler"),
        (0, "Player 0 and Player 1 pass"),
        (1, "Swept Downriver"),
    ]
    go_to(page, "Player 1 and Player 0 pass")
    assert page.locator(".item .name").all_inner_texts() == ["Duck Under", "Swept Downriver"]
    assert page.locator(".item .mention", has_text="Peat Hauler").count() == 2
    assert page.locator(".arrows path").count() == 2
    assert page.inner_text(".standing").endswith("Player 1 has priority")
    assert page.inner_text(".track [aria-current]") == "main"
    assert page.locator("[data-tags~=Tapped]").count() == 1

    page.check("#unfold input")
    assert page.inner_text("#caption") == "Player 1 passes"
    assert page.locator(".kind:text-is('Passed')").count() == 5
    assert set(page.evaluate(STEP_THROUGH)) == {360}


def test_the_heist_has_its_dice_its_leaders_and_the_working_of_power(lesson):
    page = lesson("24-heist/scenarios/6-leaders.json", width=360)
    assert page.inner_text("[data-tags~=down] .name") == "Mother Tallow"
    assert page.locator(".far .die").all_inner_texts() == ["5\nd6", "2\nd8"]
    go_to(page, "turned face up")
    assert page.inner_text(".track [aria-current]") == "defend"
    lowered = page.locator(".unit:has(.banner) .power")
    assert lowered.evaluate("gem => getComputedStyle(gem).backgroundColor") == "rgb(255, 255, 255)"
    lowered.click()
    rows = [" ".join(row.split()) for row in page.locator(".working tr").all_inner_texts()]
    assert rows == ["Printed 6", "Mother Tallow #5 aura \N{MINUS SIGN}1 5"]
    assert set(page.evaluate(STEP_THROUGH)) == {360}
    assert page.locator(".reputation").all_inner_texts() == ["2", "5"]


def test_gear_is_drawn_on_its_host(lesson):
    page = lesson("24-heist/scenarios/7-gear.json")
    page.keyboard.press("End")
    assert page.locator(".laden:has(.unit) .worn").count() == page.locator(".worn").count() > 0


def test_a_failure_opens_at_its_event_on_an_engine_with_no_trace(cli, make_workspace, browse):
    root = make_workspace(24)
    with (root / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write(MISCOUNTS)
    before = [{"event": kind} for kind in ("Cast", "Passed", "Passed", "Passed", "Resolved")]
    stack = {
        "setup": {"p0": {"hand": ["Eel Broth"]}, "p2": {}},
        "steps": [{"op": "cast", "card": "p0:Eel Broth"}, {"op": "resolve"}],
        "expect": [{"log": [*before, {"event": "LifeGained", "amount": 3}]}],
    }
    paid = [{"event": kind} for kind in ("Activated", "Spent")]
    heist = {
        "setup": {"p0": {"board": [{"card": "Corner Fiddler", "spent": False}]}},
        "steps": [{"op": "activate", "card": "p0:Corner Fiddler"}],
        "expect": [{"log": [*paid, {"event": "CreditsGained", "amount": 1}]}],
    }
    for game, scenario, seats, depth in (("stack", stack, 3, "2"), ("heist", heist, 2, "1")):
        about = {"name": "odd", "why": "To fail.", "rules": [f"{game}.turn"]}
        file = {"game": game, "scenarios": [about | scenario]}
        (root / "odd.json").write_text(json.dumps(file), encoding="utf-8")
        said = cli("scenario", "odd.json", "--view", cwd=root, expect=1).output
        page = browse(root / said.rpartition(" open ")[2].strip())
        assert "99" in page.locator(".differs td").last.inner_text()
        assert "Player 0 gains 99" in page.inner_text("#caption")
        assert page.get_attribute(".failing", "data-depth") == depth
        assert page.locator(".seated").count() == seats
