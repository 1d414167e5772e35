"""`validate` knows a deck file by what is in it, and checks it as `simulate` would."""

import json
from pathlib import Path

import pytest

from cardwright.course.layout import COURSE

SEAT = {"class": "mage", "deck": ["Wisp", "Wisp", "Chillwind Yeti", "Fireball"]}
DUMMY = {"name": "Sparring Dummy", "type": "minion", "cost": 2, "attack": 1, "health": 3}


def save(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, indent=2), encoding="utf-8")


def decks_with(name):
    return {"p0": SEAT, "p1": SEAT | {"deck": [*SEAT["deck"], name]}}


def test_the_courses_decks_of_every_game_pass(cli):
    count = len(list((COURSE / "decks").glob("*.json")))
    said = cli("validate", COURSE / "decks", expect=0).output
    assert said == f"Checked {count} deck files: no problems.\n"


@pytest.mark.parametrize("place", ["anything.json", "decks/mine.json", "cards/set/x.JSON"])
def test_an_unknown_card_is_found_wherever_the_file_lies(cli, tmp_path, place):
    save(tmp_path / place, decks_with("Firebal"))
    assert cli("validate", ".", cwd=tmp_path, expect=2).output.splitlines() == [
        f'{Path(place)}:18: There is no card "Firebal" to put in a deck.',
        '    Did you mean "Fireball"?',
        "Checked 1 deck file: 1 problem.",
    ]


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ({"p0": SEAT}, '"p1"'),
        (SEAT, '"p0"'),
        (SEAT["deck"], '"p0"'),
        ({"P0": SEAT, "p1": SEAT}, 'Did you mean "p0"?'),
        ({"me": SEAT, "you": SEAT}, '"p0"'),
        ({"p0": SEAT, "p1": SEAT | {"class": "maeg"}}, 'Did you mean "mage"?'),
        ({"p0": SEAT, "p1": SEAT | {"deck": ["Wisp"]}}, "at least 4"),
        ({"game": "stak", "p0": SEAT, "p1": SEAT}, 'Did you mean "stack"?'),
    ],
)
def test_a_misshapen_file_is_still_taken_for_decks(cli, tmp_path, value, said):
    save(tmp_path / "mine.json", value)
    output = cli("validate", "mine.json", cwd=tmp_path, expect=2).output
    assert said in output
    assert "Checked 1 deck file" in output


@pytest.mark.parametrize("place", ["sets/dummy.json", "cards/mine/dummy.json"])
def test_a_deck_may_name_a_card_that_lies_near(cli, tmp_path, place):
    save(tmp_path / "sets/mine.json", decks_with("Sparring Dummy"))
    cli("validate", "sets/mine.json", cwd=tmp_path, expect=2)
    save(tmp_path / place, DUMMY)
    cli("validate", "sets/mine.json", cwd=tmp_path, expect=0)


def test_a_card_that_only_the_reference_has_is_a_warning_in_a_workspace(cli, make_workspace):
    root = make_workspace(12)
    cli("validate", "course/decks", cwd=root, expect=0)
    decks = json.loads((root / "course/decks/12-brawl.json").read_bytes())
    decks["p1"]["deck"] += ["Sparring Dummy", "Ysera"]
    save(root / "notes/mine.json", decks)
    save(root / "cards/dummy.json", DUMMY)
    said = cli("validate", "notes/mine.json", cwd=root, expect=0).output
    assert 'warning: "Ysera" is not among the cards of module 12.' in said
