"""The viewer in a browser, opened as a learner or a lesson opens it."""

import json
import re
from html import escape
from pathlib import Path

import pytest

from cardwright.course.layout import COURSE
from cardwright.course.levels import level_reached
from cardwright.course.registry import course_games, find_game, game_names
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.views import named_in
from cardwright.support.errors import BadInput
from cardwright.web.viewer.embedding import scenario_page
from cardwright.web.viewer.faces import faces_of
from cardwright.web.viewer.page import viewer_page
from cardwright.web.viewer.story import Story
from cardwright.web.viewer.timeline import Moment, TimelineStep

WHO_GOES_FIRST = COURSE / "06-triggers/scenarios/3-who-goes-first.json"
HOSTILE = "</script><img src=x onerror=alert(1)>$&${x}<!--"
NEVER_SAYS_BURNED = """
def log(game, true_log=log):
    return [e | {"event": "Drawn"} if e["event"] == "Burned" else e for e in true_log(game)]
"""
WEB = Path(scenario_page.__code__.co_filename).with_name("web")
# The names in which a word runs over two lines, or out of its card.
BROKEN_NAMES = """() => [...document.querySelectorAll(".name")].filter((name) =>
  name.scrollWidth > name.clientWidth || [...name.textContent.matchAll(/[^ -]+/g)].some((word) => {
    const range = new Range();
    range.setStart(name.firstChild, word.index);
    range.setEnd(name.firstChild, word.index + word[0].length);
    return range.getClientRects().length > 1;
  })).map((name) => name.textContent)"""


@pytest.fixture
def lesson(browse, tmp_path):
    def open_lesson(file, **options):
        (page := tmp_path / "page.html").write_text(scenario_page(file), encoding="utf-8")
        return browse(page, **options)

    return open_lesson


def page_in(result, root):
    return root / result.output.rpartition("To step through it, open ")[2].strip()


def stat(page, name, key):
    return page.locator(".piece", has=page.locator(f".name:text-is('{name}')")).locator(f".{key}")


def test_it_steps_by_button_and_by_key(lesson):
    page = lesson(WHO_GOES_FIRST)
    assert page.inner_text("#caption") == "The table is set up"
    page.click("#next")
    assert "plays Armorsmith" in page.inner_text("#caption")
    page.keyboard.press("Shift+ArrowRight")
    assert "plays Whirlwind" in page.inner_text("#caption")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    assert stat(page, "Armorsmith", "health").inner_text() == "3"
    assert stat(page, "Acolyte of Pain", "health").inner_text() == "3"
    page.keyboard.press("ArrowRight")
    assert stat(page, "Acolyte of Pain", "health").inner_text() == "2"
    waiting = page.locator("#waiting .mention").all_inner_texts()
    assert [each.partition(" #")[0] for each in waiting] == ["Acolyte of Pain", "Armorsmith"]
    depths = page.locator(".entry").evaluate_all("all => all.map(each => +each.dataset.depth)")
    assert depths[-8:] == [0, 1, 2, 2, 3, 4, 3, 4]
    assert "because Armorsmith" in page.inner_text(".answers")
    page.keyboard.press("End")
    assert page.inner_text(".near .armor") == "1"
    page.keyboard.press("ArrowLeft")
    assert page.locator(".armor").count() == 0
    page.keyboard.press("Home")
    assert page.inner_text("#count").startswith("1 /")


def test_a_stat_shows_its_contributions_to_the_keyboard_on_a_phone(lesson):
    page = lesson(COURSE / "09-auras/scenarios/3-the-champion-falls.json", width=360)
    stat(page, "Chillwind Yeti", "health").press("Enter")
    rows = [" ".join(row.split()) for row in page.locator(".working tr").all_inner_texts()]
    assert rows == [
        "Printed 5",
        "Stormwind Champion #23 aura +1 6",
        "Damage taken \N{MINUS SIGN}5 1",
    ]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.keyboard.press("Escape")
    assert page.is_hidden("#inspector")
    assert page.inner_text(":focus") == "1"


def test_a_lesson_can_frame_it_and_choose_its_theme(browse, tmp_path):
    inner = escape(scenario_page(WHO_GOES_FIRST))
    (outer := tmp_path / "lesson.html").write_text(
        "<script>onmessage = ({data}) => { window.height = data.cardwrightHeight }</script>"
        f'<iframe sandbox="allow-scripts" width="700" srcdoc="{inner}"></iframe>',
        encoding="utf-8",
    )
    page = browse(outer, dark=True)
    page.wait_for_function("window.height > 300")
    frame = page.frame_locator("iframe")
    frame.locator("html[data-theme=dark]").wait_for()
    page.evaluate("frames[0].postMessage({theme: 'light'}, '*')")
    frame.locator("html[data-theme=light]").wait_for()


def test_a_game_with_no_script_of_its_own_is_still_drawn_for_any_number(browse, tmp_path):
    seats = [{"life": 20 - at, "board": [{"id": at, "name": f"Unit {at}"}]} for at in range(3)]
    view = {"game": "other", "players": seats, "stack": [{"id": 9, "name": "Zap"}]}
    row = {"holds": "many", "seen_by": "all", "facts": []}
    view["_declared"] = {
        "zones": [row | {"key": "board"}],
        "shared": [row | {"key": "stack"}],
        "facts": {"game": [], "player": ["life"]},
        "player_keys": ["player"],
        "actions": {},
        "sentences": {},
    }
    zap = TimelineStep(
        {"action": "zap", "player": 2}, view=view, moments=[Moment({"event": "Hit", "id": 1})]
    )
    story = Story("", "", [TimelineStep(view=view), zap], dict(named_in(view)), {})
    (file := tmp_path / "other.html").write_text(viewer_page(story), encoding="utf-8")
    page = browse(file)
    page.keyboard.press("End")
    assert page.locator(".meter").all_text_contents() == ["19 life", "18 life", "20 life"]
    assert page.inner_text("[data-zone=stack] .name") == "Zap"
    assert page.inner_text(".marked .name") == "Unit 1"


def test_a_lesson_cannot_embed_a_scenario_that_is_not_there():
    with pytest.raises(BadInput, match="the-acolyte-was-here-first"):
        scenario_page(WHO_GOES_FIRST, "no-such")


@pytest.mark.parametrize("game", game_names())
def test_every_public_event_has_a_sentence(game):
    files = [find_game(game).folder / "page.js", *[WEB / "steps.js"] * (game != "tavern")]
    script = "".join(file.read_text(encoding="utf-8") for file in files)
    kinds = level_reached(find_game(game)).contract.events
    assert [kind for kind in kinds if f" {kind}: (e, say) =>" not in script] == []


@pytest.mark.parametrize("game", ["stack", "heist"])
def test_every_card_has_its_text_and_each_mode_its_own(game):
    cards = reference_subject(find_game(game)).cards
    faces = faces_of([card["name"] for card in cards], cards, find_game(game))
    for card in cards:
        face = faces[card["name"]]
        assert len(face.get("modes", ())) == len(card.get("modes", ()))
        assert all(mode.lower() in face["text"].lower() for mode in face.get("modes", ()))
        assert face["text"] or not card.keys() & {"effects", "modes", "triggers", "auras"}


def test_no_name_breaks_in_the_middle_of_a_word(browse, tmp_path):
    names = {card["name"] for game in course_games() for card in reference_subject(game).cards}
    longest = sorted(names, key=lambda name: (-max(map(len, re.split("[ -]", name))), name))
    cards = [{"id": at, "name": name} for at, name in enumerate(["Armorsmith", *longest[:33]])]
    seats = [{"board": cards[at : at + 7], "hand": cards[at + 7 : at + 17]} for at in (0, 17)]
    story = Story("", "", [TimelineStep(view={"game": "tavern", "players": seats})], {}, {})
    (file := tmp_path / "names.html").write_text(viewer_page(story), encoding="utf-8")
    page = browse(file)
    assert page.locator(".name").count() == 34
    for width in (320, 360, 640, 700, 1000):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(BROKEN_NAMES) == [], width


def test_check_shows_a_failing_python_test_at_its_first_difference(cli, make_workspace, browse):
    root = make_workspace(2)
    assert "no failing game" in cli("check", "--only", "--view", cwd=root, expect=0).output
    with (root / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write(NEVER_SAYS_BURNED)
    page = browse(page_in(cli("check", "--only", "--view", cwd=root, expect=1), root))
    assert page.inner_text("#title").startswith("test_")
    expected, actual = page.locator(".differs").first.locator("td").all_inner_texts()
    assert expected.startswith("Burned") and actual.startswith("Drawn")
    assert page.inner_text("[aria-current].failing .mention") in actual


def test_a_failing_scenario_opens_at_the_event_and_its_names_stay_text(cli, make_workspace, browse):
    root = make_workspace(6)
    card = {"name": HOSTILE, "type": "minion", "cost": 1, "attack": 1, "health": 3}
    (root / "cards").mkdir(exist_ok=True)
    (root / "cards/odd.json").write_text(json.dumps(card), encoding="utf-8")
    hits = [{"event": "Damaged", "amount": amount} for amount in (1, 2, 1)]
    scenario = {
        "name": "odd",
        "why": HOSTILE,
        "rules": ["triggers.order"],
        "setup": {
            "p0": {"hand": ["Whirlwind"], "board": ["Chillwind Yeti", HOSTILE, "Chillwind Yeti"]}
        },
        "steps": [{"op": "play", "card": "p0:Whirlwind"}],
        "expect": [{"log": [{"event": "Played"}, *hits]}],
    }
    passing = scenario | {"name": "fine", "expect": [{"winner": None}]}
    (root / "odd.json").write_text(json.dumps({"scenarios": [passing, scenario]}), encoding="utf-8")
    page = browse(page_in(cli("scenario", "odd.json", "--view", cwd=root, expect=1), root))
    assert page.inner_text("#about") == HOSTILE
    for key in ("Home", "d"):
        page.keyboard.press(key)
    assert page.inner_text("#caption").startswith(HOSTILE)
    assert page.locator(".near .unit .health").all_inner_texts() == ["4", "2", "5"]
    assert page.locator("img").count() == 0
    assert page.is_hidden("#queue")
    alone = cli("scenario", "odd.json", "--view", "--name", "fine", "--json", cwd=root, expect=0)
    assert [each["name"] for each in json.loads(alone.stdout)["results"]] == ["fine"]
    assert '"fine"' in cli("scenario", "odd.json", "--name", "fin", cwd=root, expect=2).output


def test_repro_shows_where_a_game_leaves_its_capture(cli, make_workspace, browse):
    root = make_workspace(12)
    decks = COURSE / "decks/12-brawl.json"
    cli("simulate", decks, "--games", 1, "--capture", "games", cwd=root, expect=0)
    [capture] = (root / "games").iterdir()
    turns = root / "src/engine/tavern/health.py"
    source = turns.read_text(encoding="utf-8")
    turns.write_text(
        source.replace("Damaged(target, amount", "Damaged(target, amount + 1"), "utf-8"
    )
    page = browse(page_in(cli("repro", capture, "--view", cwd=root, expect=1), root))
    expected, actual = page.locator(".differs").first.locator("td").all_inner_texts()
    amount = int(expected.rpartition("=")[2].rstrip(")")) + 1
    assert actual.endswith(f"amount={amount})")
    assert page.inner_text("#caption").endswith(f"takes {amount} damage")
    cli("repro", capture, "--view", "--list", cwd=root, expect=2)
