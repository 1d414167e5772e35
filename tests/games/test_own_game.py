"""A learner's game, defined by data alone, works with every command that plays a game."""

import json
import shutil
from pathlib import Path

import pytest

from cardwright.course.definition import read_definition
from cardwright.play.hidden_cards import fog_event, fog_view

JOUST = Path(__file__).with_name("joust")
DEFINITION = "src/games/joust/game.toml"
BAZAAR = Path(__file__).with_name("bazaar")
FOLDER = "src/games/bazaar"


@pytest.fixture
def root(make_workspace):
    return shutil.copytree(JOUST, make_workspace(), dirs_exist_ok=True)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_its_cards_and_scenarios_are_validated(cli, root):
    cli("validate", "cards", "tests", cwd=root, expect=0)
    assert "Banneret" in cli("cards", "--game", "joust", cwd=root, expect=0).output
    edit(root / "cards/page.json", '"lance"', '"lanse"')
    edit(root / "tests/tilting.json", '"op": "attack"', '"op": "atack"')
    said = cli("validate", "cards", "tests", cwd=root, expect=2).output
    assert 'Did you mean "lance"?' in said
    assert 'Did you mean "attack"?' in said


def test_its_scenarios_pass_and_fail(cli, root):
    assert "1 passed" in cli("scenario", "tests/tilting.json", cwd=root, expect=0).output
    edit(root / "src/harness.py", "victor = max(", "victor = min(")
    said = cli("scenario", "tests/tilting.json", cwd=root, expect=1).output
    assert """p0:Page's zone should be "unhorsed", but is "lists".""" in said
    assert "player 0: 2 glory" in said


def test_its_games_are_simulated_and_replayed(cli, root):
    words = ["simulate", "decks.json", "--games", 3, "--json", "--capture", "games"]
    report = json.loads(cli(*words, cwd=root, expect=0).stdout)
    assert sum(each["games"] for each in report["wins"]) + report["draws"] == 3
    capture = "games/seed-0-game-1.capture.json"
    assert "are as captured" in cli("repro", capture, cwd=root, expect=0).output
    edit(root / "src/harness.py", "victor = max(", "victor = min(")
    assert "Unhorsed" in cli("repro", capture, cwd=root, expect=1).output


def test_the_viewer_draws_it(cli, root, browse):
    cli("scenario", "tests/tilting.json", "--view", cwd=root, expect=0)
    page = browse(root / ".cardwright/views/the-longer-lance-wins.html")
    page.keyboard.press("End")
    assert "Unhorsed" in page.inner_text("#caption")
    assert page.inner_text(".far .piece:has-text('Champion') [data-label=Lance]") == "4"
    assert "glory" in page.inner_text(".far").lower()


def test_it_is_played_to_the_end_in_the_browser(root, serve, browse):
    page = browse(serve(root, "--game", "joust", "--seed", 1).address)
    page.select_option("#pace", label="Instant")
    assert page.inner_text(".goal") == "To win: Win three glory."
    page.hover(".near .hand .body")
    assert "Knight: It stays in the lists" in page.inner_text("#detail")
    offers = [".target .body", ".answer", ".ready .body", "#buttons .control:last-child"]
    clicked = set()
    for _ in range(300):
        page.wait_for_selector("body[aria-busy=false]")
        if page.is_visible(".outcome"):
            break
        clicked.add(offer := next(each for each in offers if page.locator(each).count()))
        page.locator(offer).first.click()
    assert "won 3 glory, to " in page.inner_text(".sheet .ending")
    assert clicked >= {".target .body", ".ready .body"}


def test_the_reference_does_not_play_it(cli, root):
    said = cli("simulate", "decks.json", "--against-reference", cwd=root, expect=2).output
    assert "does not play the joust" in said


def test_a_bad_definition_is_explained_and_spoils_no_other_game(cli, root):
    edit(root / DEFINITION, "[zones]", "[zone]")
    said = cli("scenario", "tests/tilting.json", cwd=root, expect=2).output
    assert f'{DEFINITION}:16: "zone" is not a key' in said
    cli("validate", "course/cards", cwd=root, expect=0)


@pytest.fixture
def bazaar(make_workspace):
    """A game that is unlike the course's: three seats, shared zones, a choice, and no hand."""
    return shutil.copytree(BAZAAR, make_workspace(), dirs_exist_ok=True)


def test_a_scenario_fills_a_shared_zone_and_follows_a_card_that_set_up_dealt(cli, bazaar):
    assert "1 passed" in cli("scenario", "tests", cwd=bazaar, expect=0).output
    edit(bazaar / "tests/fish.json", '"coins": 0', '"coins": 1')
    assert "market      Silk #5 worth 3\n" in cli("scenario", "tests", cwd=bazaar, expect=1).output
    assert "fish-spoils-another-ware" in cli("ratchet", cwd=bazaar, expect=1).output


def test_a_misshapen_choice_is_the_engines_fault(cli, bazaar):
    edit(bazaar / "src/harness.py", 'game["market"][:]', '[c["id"] for c in game["market"]]')
    assert '["options"][0]' in cli("scenario", "tests", cwd=bazaar, expect=1).output


def test_a_capture_keeps_numbers_flags_and_lists_of_cards(cli, bazaar):
    cli("simulate", "decks.json", "--games", 1, "--capture", "games", cwd=bazaar, expect=0)
    capture = "games/seed-0-game-1.capture.json"
    listed = cli("repro", capture, "--list", cwd=bazaar, expect=0).output
    assert "'haggle' with amount" in listed
    assert "cards=S" in listed or "cards=Fish" in listed
    assert "are as captured" in cli("repro", capture, cwd=bazaar, expect=0).output


def test_queries_know_its_words_and_cards(cli, bazaar):
    assert "1 of 3" in cli("census", "--game", "bazaar", "spoils", cwd=bazaar, expect=0).output
    said = cli("census", "--game", "bazaar", "glitters", cwd=bazaar, expect=2).output
    assert "The words are in card.schema.json." in said
    report = json.loads(cli("support", "--game", "bazaar", "--json", cwd=bazaar, expect=0).stdout)
    assert report["of"] == 3


def test_a_card_in_a_hidden_shared_zone_is_in_no_view_and_no_event():
    game = read_definition(BAZAAR / FOLDER)
    salt, silk = {"id": 1, "name": "Salt"}, {"id": 2, "name": "Silk"}
    view = {"players": [{}, {}], "market": [salt], "cellar": [silk]}
    seen = fog_view(view, 0, game)
    assert (seen["market"], seen["cellar"]) == ([salt], [None])
    event = {"event": "Dumped", "player": 0, "cards": [1, 2]}
    assert fog_event(event, 0, view, game)["cards"] == [1, None]


def test_a_set_up_fills_every_row_but_the_deck_unless_told_otherwise(tmp_path):
    folder = shutil.copytree(BAZAAR / FOLDER, tmp_path / "bazaar")
    edit(folder / "game.toml", '[scenarios]\nplaced = ["stall", "market"]', "")
    assert read_definition(folder).scenarios.placed == ("stall", "market", "cellar")


def test_its_choice_is_answered_in_the_browser(bazaar, serve, browse):
    fish = {"deck": ["Fish"] * 4}
    decks = {"game": "bazaar", "p0": fish, "p1": fish, "p2": fish}
    (bazaar / "decks.json").write_text(json.dumps(decks))
    served = serve(bazaar, "--decks", "decks.json", "--seed", 1, "--bot", "default")
    page = browse(served.address)
    page.select_option("#pace", label="Instant")
    page.click("#buttons .control:has-text('Rest')")
    for each in (".ready .body", ".answer", ".target .body"):
        page.wait_for_selector("body[aria-busy=false]")
        page.locator(each).first.click()
    page.wait_for_selector("#log >> text=Dumped · you · a card")
    page.wait_for_selector("body[aria-busy=false]")
    state = served.ask("/state")
    state["actions"] = [each for each in state["actions"] if "card" not in each]
    page.route("**/state", lambda route: route.fulfill(json=state))
    page.reload()
    page.wait_for_selector("body[aria-busy=false]")
    assert page.inner_text("#message") == "Your move. Choose what to do."
