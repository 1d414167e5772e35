"""A fourth game, defined by data alone, works with every command that plays a game."""

import json
import shutil
from pathlib import Path

import pytest

JOUST = Path(__file__).with_name("joust")
DEFINITION = "src/games/joust/game.toml"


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
    assert "Lance 4" in page.inner_text(".far .piece:has-text('Champion')")
    assert "glory" in page.inner_text(".far").lower()


def test_it_is_played_to_the_end_in_the_browser(root, serve, browse):
    page = browse(serve(root, "--game", "joust", "--seed", 1).address)
    page.select_option("#pace", label="Instant")
    offers = [".target .body", ".answer", ".ready .body", "#buttons .control:last-child"]
    clicked = set()
    for _ in range(300):
        page.wait_for_selector("body[aria-busy=false]")
        if page.is_visible(".outcome"):
            break
        clicked.add(offer := next(each for each in offers if page.locator(each).count()))
        page.locator(offer).first.click()
    assert page.is_visible(".outcome")
    assert clicked >= {".target .body", ".ready .body"}


def test_the_reference_does_not_play_it(cli, root):
    said = cli("simulate", "decks.json", "--against-reference", cwd=root, expect=2).output
    assert "does not play the joust" in said


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[zones]", "[zone]", "unknown field `zone`"),
        ('lance = "integer"', 'lance = "int"', "shapes"),
        ("format = 1", "format = 2", "Upgrade cardwright"),
        ('title = "the joust"', 'title = "the joust', "line 2"),
        ('placed = ["lists"', 'placed = ["list"', 'Did you mean "lists"?'),
        ("view.player =", "view.players =", "view.player"),
        ('"winner", "players"', '"players"', 'does not list "winner"'),
        ('Played = ["player", "id"]', "Played = 3", "contract.events"),
        ("{ glory = 5", "{ glroy = 5", 'Did you mean "glory"?'),
    ],
)
def test_a_bad_definition_is_explained_and_spoils_no_other_game(cli, root, old, new, said):
    edit(root / DEFINITION, old, new)
    output = cli("scenario", "tests/tilting.json", cwd=root, expect=2).output
    assert said in output
    assert "game.toml" in output
    cli("validate", "course/cards", cwd=root, expect=0)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"integer"', '"int"', "$.properties.lance.type"),
        ('"type": "string"', '"$ref": "other.json"', "does not define"),
        ('"name": {', '"nome": {', 'no "name"'),
    ],
)
def test_a_bad_schema_is_explained(cli, root, old, new, said):
    edit(root / "src/games/joust/card.schema.json", old, new)
    assert said in cli("validate", "cards", cwd=root, expect=2).output
