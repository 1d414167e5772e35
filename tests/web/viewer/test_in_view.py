"""What the viewer has in view at once, on a laptop and on a phone, and when its page goes."""

import shutil
from html import escape
from itertools import count

import pytest

from cardwright.course.layout import COURSE
from cardwright.play.views import named_in
from cardwright.web.viewer.embedding import scenario_page
from cardwright.web.viewer.page import viewer_page
from cardwright.web.viewer.story import Story
from cardwright.web.viewer.timeline import TimelineStep

SCREENS = [{"width": 1366, "height": 657}, {"width": 390, "height": 720}]
# Whether all of it shows: no box that scrolls, and no edge of the window, cuts it.
IS_WHOLE = """(node) => new Promise((done) => new IntersectionObserver(
  ([seen]) => done(seen.intersectionRatio > 0.97)).observe(node))"""
THE_REPLAY = ("#controls", "#table", ".entry[aria-current]")


def out_of_view(page, *selectors):
    return [each for each in selectors if not page.locator(each).evaluate(IS_WHOLE)]


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_captured_game_fits_and_a_caught_up_engine_explains_it(cli, make_workspace, browse):
    root = make_workspace(12)
    cli("simulate", COURSE / "decks/12-brawl.json", "--games", 1, "--capture", "games", cwd=root)
    [capture] = (root / "games").iterdir()
    cli("repro", capture, "--view", cwd=root, expect=0)
    [file] = root.glob(".cardwright/views/*")
    for screen in SCREENS:
        page = browse(file, **screen)
        for share in (0.5, 0.75, 1):
            page.fill("#slider", str(int(share * int(page.get_attribute("#slider", "max")))))
            assert out_of_view(page, *THE_REPLAY) == []
    buffed = page.locator(".unit .attack.better").first
    while not buffed.count() and page.get_attribute("#back", "aria-disabled") == "false":
        page.keyboard.press("Shift+ArrowLeft")
    buffed.click()
    assert page.locator(".working .mention").count() > 0
    assert "Not explained" not in page.inner_text("#inspector")


def full_table(game):
    """A view with seven cards on each board and in each hand, and what else the game can add."""
    ids = count()

    def cards(many, **more):
        stats = {"name": "Lamp Watchman", "cost": 1, "attack": 1, "health": 1, "power": 1}
        return [{"id": next(ids)} | stats | more for _ in range(many)]

    def side():
        board, [hero] = cards(7), cards(1)
        dice = cards(6, name="d6", sides=6, value=3, owner=0)
        piles = {"deck": [], "graveyard": []}
        own = {
            "tavern": {"hero": hero, "mana": 10, "hand": cards(10), "secrets": cards(2)},
            "stack": {"life": 20, "mana": 10, "exile": []},
            "heist": {"reputation": 9, "credits": 2, "leaders": cards(3), "haul": dice}
            | {"gear": cards(2, host=board[0]["id"])},
        }
        return {"id": next(ids), "board": board, "hand": cards(7)} | piles | own[game]

    players = [side() for _ in range(3 if game == "stack" else 2)]
    view = {"game": game, "players": players, "turn": 20, "current": 0, "to_act": 0, "step": "main"}
    return view | {"stack": cards(3, player=0, targets=[0])}


@pytest.mark.parametrize("game", ["tavern", "stack", "heist"])
def test_a_full_table_is_in_view_with_the_controls_and_the_log(browse, tmp_path, game):
    view = full_table(game)
    story = Story("A game", "It is late.", [TimelineStep(view=view)], dict(named_in(view)), {})
    (file := tmp_path / "full.html").write_text(viewer_page(story), encoding="utf-8")
    for screen in SCREENS:
        page = browse(file, **screen)
        assert out_of_view(page, *THE_REPLAY) == []
        assert page.eval_on_selector("main", "(box) => box.scrollHeight - box.clientHeight") == 0
        assert page.locator(".unit").last.bounding_box()["height"] > 36


@pytest.mark.parametrize("screen", SCREENS)
def test_a_lessons_replay_fits_under_the_books_header(browse, tmp_path, screen):
    inner = escape(scenario_page(COURSE / "06-triggers/scenarios/3-who-goes-first.json"))
    (outer := tmp_path / "lesson.html").write_text(
        '<body style="margin: 48px 16px 0"><iframe sandbox="allow-scripts" '
        f'style="border: 0; width: min(100%, 720px)" srcdoc="{inner}"></iframe><script>'
        "onmessage = ({data}) => { document.body.firstChild.height = data.cardwrightHeight }"
        "</script>",
        encoding="utf-8",
    )
    page = browse(outer, **screen)
    page.locator("iframe[height]").wait_for()
    frame = page.frame_locator("iframe")
    frame.locator("#last").click()
    assert out_of_view(frame, *THE_REPLAY, "#queue") == []


def test_a_failure_says_what_the_terminal_does_and_goes_once_mended(cli, make_workspace, browse):
    root = make_workspace(7)
    death, file = root / "src/engine/tavern/death.py", root / ".cardwright/views/check.html"
    sound = death.read_bytes()
    edit(death, "sorted(dying, key=lambda id: game.state.entities[id].order_of_play)", "dying")
    said = cli("check", "--only", "--view", cwd=root, expect=1).output
    for screen in SCREENS:
        page = browse(file, **screen)
        assert out_of_view(page, ".sides", ".misconception", ".lesson") == []
        assert page.inner_text(".misconception b") in said
        assert page.inner_text(".lesson").partition("\n")[2] in said
        page.click("#to-difference")
        assert out_of_view(page, *THE_REPLAY) == []
        assert page.inner_text("#count") == "11 / 13"
        assert page.inner_text("[aria-current].failing .sentence").endswith(" dies")

    death.write_bytes(sound)
    edit(death, "state.move(self.id", "state.mvoe(self.id")
    cli("check", "--only", "--view", cwd=root, expect=1)
    for screen in SCREENS:
        page = browse(file, **screen)
        assert "state.mvoe(self.id" in page.inner_text(".crash")
        assert out_of_view(page, ".crash") == []

    shutil.copy(file, kept := file.with_name("another.html"))
    edit(kept, "<title>Failed: ", "<title>Failed: another_")
    death.write_bytes(sound)
    assert "now passes" in cli("check", "--only", cwd=root, expect=0).output
    assert list(file.parent.iterdir()) == [kept]


def test_an_engine_with_no_explain_is_told_what_would(cli, make_workspace, browse):
    root = make_workspace(8)
    harness, scenario = root / "src/harness.py", COURSE / "08-enchantments/scenarios"
    sound = harness.read_bytes()
    harness.write_bytes(
        sound
        + b"del explain\ndef rebuild(cards, log, real=rebuild): return real(cards, log[:-3])\n"
    )
    cli("scenario", scenario / "2-three-spells.json", "--view", cwd=root, expect=1)
    [file] = root.glob(".cardwright/views/*")
    page = browse(file)
    assert "course/02-events/README.md" in page.inner_text(".lesson")
    page.click(".unit .attack")
    assert "module 08's optional stage" in page.inner_text("#inspector")
    assert "--reference" in page.inner_text("#inspector")
    harness.write_bytes(sound)
    cli("scenario", scenario / "2-three-spells.json", cwd=root, expect=0)
    assert not file.exists()
