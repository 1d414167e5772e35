"""What the viewer has in view at once, on a laptop and on a phone, and when its page goes."""

import shutil
from html import escape

import pytest

from cardwright.course.layout import COURSE
from cardwright.web.viewer.embedding import scenario_page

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
