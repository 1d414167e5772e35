"""Six misleading tests, for you to repair. Work on a copy:

    cp course/23-the-stack/examples/repairs.py tests/test_repairs.py
    pytest course/23-the-stack/examples/judge.py

Keep each test's name and its card. Rewrite its body with `game.cast(...)`.
"""

import json
from pathlib import Path

import pytest

from cardwright.testing import trick


@pytest.fixture
def game(new_game):
    return new_game(game="stack")


def test_order(game):
    """Gaff and Pin: deal 3 damage to one target, and 1 damage to another."""
    heron, hauler = game.summon(1, "Stilt Heron"), game.summon(1, "Peat Hauler")
    game.begin_cast("Gaff and Pin")
    for creature in game.board(1):
        game.choose(creature)
    game.resolve_top()
    assert game.graveyard(1) == [heron, hauler]


def test_mode(game):
    """Ferryman's Terms: in mode 2 a target player draws a card, and in mode 3 you gain 3 life."""
    game.begin_cast("Ferryman's Terms")
    game.announce(2, 3)
    while game.choice:
        game.choose(game.options[0])
    game.resolve_top()
    assert (len(game.hand(0)), game.life(0)) == (1, 23)


def test_baseline(game):
    """Thumb the Almanac: draw two cards."""
    almanac = game.give(0, "Thumb the Almanac")
    before = len(game.hand(0))
    game.cast(almanac).resolve()
    assert len(game.hand(0)) == before + 2


def test_copy(new_game):
    """Wisp Sting: deal 2 damage to a target creature or player."""
    sting = trick("Test Sting", {"damage": {"to": {"target": 1}, "amount": 2}}, targets=[{}])
    game = new_game(game="stack", cards=[sting])
    assert game.cast("Test Sting").target(game.player(1)).resolve().life_delta(1) == -2


def test_representation(game):
    """Barley Courage: a target creature gets +2/+2 until the end of the turn."""
    card = json.loads(Path("course/cards/stack/barley-courage.json").read_text(encoding="utf-8"))
    boost = card["effects"][0]["boost"]
    assert (boost["attack"], boost["health"]) == (2, 2)


def test_negative(game):
    """Fowler's Drop-Net: tap each enemy creature with `soaring`, and deal 1 damage to it."""
    hauler = game.summon(1, "Peat Hauler")
    game.begin_cast("Fowler's Drop-Net")
    game.pass_priority()
    assert not game.tapped(hauler)
