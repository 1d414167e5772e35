"""The library on the reference: the manual's example, actions as text, copies and saves."""

import doctest
import json
import subprocess
import sys
from random import Random

import pytest

from cardwright import (
    AmbiguousActionError,
    CardwrightError,
    Engine,
    IllegalActionError,
    MalformedActionError,
)
from cardwright.course.layout import COURSE, ROOT

OGRE = {"name": "Ogre on a Wall and Friend", "type": "minion", "cost": 1, "attack": 8, "health": 8}


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.fixture
def game(engine):
    """Player 0 has 1 mana, and holds an Elven Archer, a Fireball and two Wisps."""
    game = engine.new_game(decks=[["Elven Archer", "Fireball", "Wisp", "Wisp"], ["Wisp"] * 9])
    assert len(game.view()["players"][0]["hand"]) == 4
    return game


def held(game, name):
    return [card["id"] for card in game.view()["players"][0]["hand"] if card["name"] == name]


@pytest.mark.parametrize("page", ["docs/reference/library.md", "README.md"])
def test_the_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    text = (ROOT / page).read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    # A blank line in place of each fence ends the output above it.
    examples = doctest.DocTestParser().get_doctest(
        text.replace("\n```", "\n\n#"), {}, page, page, 0
    )
    results = doctest.DocTestRunner().run(examples)
    assert results.attempted > 5
    assert results.failed == 0


def test_it_is_imported_on_first_use_and_brings_neither_pytest_nor_an_engine_module():
    script = (
        "import sys, cardwright.cli.main, cardwright\n"
        "assert 'cardwright.course' not in sys.modules\n"
        "from cardwright import *\n"
        "Engine().new_game('heist')\n"
        "assert not {'pytest', '_pytest', 'engine', 'harness'} & sys.modules.keys()\n"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("name", ["tavern", "stack", "heist"])
def test_a_whole_game_is_played_as_text_saved_and_replayed(engine, name, cli, tmp_path):
    game, chance = engine.new_game(name, seed=3, mulligan=True), Random(3)
    while game.outcome is None:
        legal = game.legal_actions
        action = chance.choice(legal)
        assert len(set(map(str, legal))) == len(set(legal)) == len(legal)
        assert action in legal and dict(action) in legal and action["player"] == game.to_act
        assert game.act(str(action).upper()) == action
    assert (len(game.legal_actions), game.to_act) == (0, None)
    assert game.outcome.winner == game.log[-1].winner
    assert game.outcome.reason.endswith(".")
    with pytest.raises(IllegalActionError, match="The game is over"):
        game.act(action)

    game.save(file := tmp_path / "game.capture.json")
    assert engine.load_game(file).view() == game.view()
    assert (
        engine.load_game(file, at=0).view() == engine.new_game(name, seed=3, mulligan=True).view()
    )
    assert "are as captured" in cli("repro", file, "--reference", cwd=tmp_path, expect=0).output


def test_a_copy_goes_on_alike_and_apart(engine, tmp_path):
    game = engine.new_game(decks=COURSE / "decks" / "12-brawl.json", seed=1)
    other, before = game.copy(), game.view()
    taken = [other.act(other.legal_actions[-1]) for _ in range(30)]
    assert game.view() == before
    for action in taken:
        game.act(action)
    game.save(one := tmp_path / "one.json")
    other.save(two := tmp_path / "two.json")
    assert one.read_bytes() == two.read_bytes()


def test_an_action_may_be_said_in_several_ways(game):
    [archer], enemy = held(game, "Elven Archer"), game.view()["players"][1]["hero"]["id"]
    meant = {"action": "play", "player": 0, "card": archer, "target": enemy}
    for way in (
        "play elven  archer on player 1's hero",
        f"Play #{archer} on #{enemy}",
        f"play on #{enemy}",
        {"action": "play", "card": archer, "target": enemy, "position": None},
    ):
        assert way in game.legal_actions
        assert game.copy().act(way) == meant
    game.act(f"play #{held(game, 'Wisp')[0]}")
    game.act(f"play Elven Archer on #{enemy} at 0")
    assert [card["name"] for card in game.view()["players"][0]["board"]] == ["Elven Archer", "Wisp"]


@pytest.mark.parametrize(
    ("action", "error", "said"),
    [
        ("", MalformedActionError, "does not begin with an action"),
        ("plya Wisp", MalformedActionError, 'Did you mean "play"?'),
        ("end turn now", MalformedActionError, "The whole form is: end turn"),
        ("play Fireball on", MalformedActionError, "play CARD on TARGET"),
        ("play Fireball at left", MalformedActionError, "whole number"),
        ("play " + "x " * 5000, MalformedActionError, "at most 2,000"),
        (None, MalformedActionError, "is not an action"),
        ({"action": "play"}, MalformedActionError, "It needs card"),
        ({"action": "play", "card": "Wisp"}, MalformedActionError, "wrong type"),
        ({"action": "play", "crad": 4}, MalformedActionError, 'Did you mean "card"?'),
        ("play Fireball on player 1's hero", IllegalActionError, "enough mana. [cost.pay]"),
        ("play Firebal", IllegalActionError, 'Did you mean "Fireball"?'),
        ("play Elven Archer on player 1's hero at 3", IllegalActionError, "at 3. "),
        ("attack player 1's hero", IllegalActionError, "What is legal: end turn"),
        ({"action": "end_turn", "player": 1}, IllegalActionError, "not your turn"),
        ("play Wisp", AmbiguousActionError, "Say which: play Wisp #"),
        ("play Elven Archer", AmbiguousActionError, "any of 2 actions"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_action_that_cannot_be_taken_says_why_and_changes_nothing(game, action, error, said):
    before = game.view()
    with pytest.raises(error) as raised:
        game.act(action)
    assert said in str(raised.value)
    assert game.view() == before
    game.act("end turn")


def test_membership_and_the_parts_of_an_error(game):
    assert "play Fireball" not in game.legal_actions
    assert "play Nobody" not in game.legal_actions
    with pytest.raises(IllegalActionError) as illegal:
        game.act("play Fireball on player 1's hero")
    assert (illegal.value.code, illegal.value.rule) == ("NotEnoughMana", "cost.pay")
    with pytest.raises(AmbiguousActionError) as ambiguous:
        assert "play Wisp" in game.legal_actions
    assert sorted(game.copy().act(a)["card"] for a in ambiguous.value.actions) == [
        *sorted(held(game, "Wisp"))
    ]


def test_a_players_view_hides_the_other_hand(game):
    own, other = (side["hand"] for side in game.view(0)["players"])
    assert all(own) and other and not any(other)


def test_cards_from_a_folder_are_dealt_and_travel_with_a_save(engine, tmp_path):
    (tmp_path / "ogre.json").write_text(json.dumps(OGRE), encoding="utf-16")
    mine = Engine(cards=tmp_path)
    assert mine.cards()[OGRE["name"]] == OGRE
    assert OGRE["name"] in json.dumps(mine.new_game(seed=1).view()["players"][0])
    game = mine.new_game(decks=[[OGRE["name"], *["Fireball"] * 3], ["Wisp"] * 9])
    game.act(f"play {OGRE['name']} at 0")
    game.save(file := tmp_path / "saved" / "game.json")
    assert engine.load_game(file).view() == game.view()

    (tmp_path / "ogre.json").write_text(json.dumps(OGRE | {"cost": 2}), encoding="utf-8")
    with pytest.raises(CardwrightError, match="Changed or missing since then: Ogre"):
        Engine(cards=tmp_path / "ogre.json").load_game(file)
    (tmp_path / "ogre.json").write_text(json.dumps(OGRE | {"helth": 2}), encoding="utf-8")
    with pytest.raises(CardwrightError, match=r'ogre.json:1: "helth"'):
        Engine(cards=tmp_path / "ogre.json")


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"game": "hiest"}, 'Did you mean "heist"?'),
        ({"seed": -1}, "is no seed"),
        ({"decks": 3}, "not a deck for each player"),
        ({"decks": [["Wisp"] * 9, ["Wsip"] * 9]}, 'Did you mean "Wisp"?'),
        ({"decks": "lost.json"}, "no such file"),
        ({"game": "stack", "decks": COURSE / "decks" / "12-brawl.json"}, "decks of the tavern"),
    ],
)
def test_a_game_that_cannot_start_says_why(engine, settings, said):
    with pytest.raises(CardwrightError) as raised:
        engine.new_game(**settings)
    assert said in str(raised.value)
