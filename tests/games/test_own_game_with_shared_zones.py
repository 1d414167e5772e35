"""A learner's game that is unlike the course's: three seats, shared zones, a choice, no hand."""

import json
import shutil
from pathlib import Path

import pytest

from cardwright.course.definition import read_definition
from cardwright.web.play.hidden_cards import fog_event, fog_view

BAZAAR = Path(__file__).with_name("bazaar")
FOLDER = "src/games/bazaar"


@pytest.fixture
def root(make_workspace):
    return shutil.copytree(BAZAAR, make_workspace(), dirs_exist_ok=True)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_a_scenario_fills_a_shared_zone_and_follows_a_card_that_set_up_dealt(cli, root):
    assert "1 passed" in cli("scenario", "tests", cwd=root, expect=0).output
    edit(root / "tests/fish.json", '"coins": 0', '"coins": 1')
    assert "market      Silk #5 worth 3\n" in cli("scenario", "tests", cwd=root, expect=1).output
    assert "fish-spoils-another-ware" in cli("ratchet", cwd=root, expect=1).output


def test_a_misshapen_choice_is_the_engines_fault(cli, root):
    edit(root / "src/harness.py", 'game["market"][:]', '[c["id"] for c in game["market"]]')
    assert '["options"][0]' in cli("scenario", "tests", cwd=root, expect=1).output


def test_a_capture_keeps_numbers_flags_and_lists_of_cards(cli, root):
    cli("simulate", "decks.json", "--games", 1, "--capture", "games", cwd=root, expect=0)
    capture = "games/seed-0-game-1.capture.json"
    listed = cli("repro", capture, "--list", cwd=root, expect=0).output
    assert "'haggle' with amount" in listed
    assert "cards=S" in listed or "cards=Fish" in listed
    assert "are as captured" in cli("repro", capture, cwd=root, expect=0).output


def test_queries_know_its_words_and_cards(cli, root):
    assert "1 of 3" in cli("census", "--game", "bazaar", "spoils", cwd=root, expect=0).output
    said = cli("census", "--game", "bazaar", "glitters", cwd=root, expect=2).output
    assert "The words are in card.schema.json." in said
    report = json.loads(cli("support", "--game", "bazaar", "--json", cwd=root, expect=0).stdout)
    assert report["of"] == 3


def test_a_card_in_a_hidden_shared_zone_is_in_no_view_and_no_event():
    game = read_definition(BAZAAR / FOLDER)
    salt, silk = {"id": 1, "name": "Salt"}, {"id": 2, "name": "Silk"}
    view = {"players": [{}, {}], "market": [salt], "cellar": [silk]}
    seen = fog_view(view, 0, game)
    assert (seen["market"], seen["cellar"]) == ([salt], [None])
    event = {"event": "Dumped", "player": 0, "cards": [1, 2]}
    assert fog_event(event, 0, view, game)["cards"] == [1, None]


def test_a_set_up_fills_a_players_rows_unless_told_otherwise(tmp_path):
    folder = shutil.copytree(BAZAAR / FOLDER, tmp_path / "bazaar")
    edit(folder / "game.toml", '[scenarios]\nplaced = ["stall", "market"]', "")
    assert read_definition(folder).scenarios.placed == ("stall",)


def test_its_choice_is_answered_in_the_browser(root, serve, browse):
    fish = {"deck": ["Fish"] * 4}
    decks = {"game": "bazaar", "p0": fish, "p1": fish, "p2": fish}
    (root / "decks.json").write_text(json.dumps(decks))
    page = browse(serve(root, "--decks", "decks.json", "--seed", 1, "--bot", "default").address)
    page.select_option("#pace", label="Instant")
    page.click("#buttons .control:has-text('Rest')")
    for each in (".ready .body", ".answer", "#overlay .options .body", "#overlay .primary"):
        page.wait_for_selector("body[aria-busy=false]")
        page.locator(each).first.click()
    page.wait_for_selector("#log >> text=Dumped · you · a card")
