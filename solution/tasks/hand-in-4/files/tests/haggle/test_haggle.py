"""What a scenario cannot ask of `haggle`: who may know what, and stopping in the middle."""

import pytest

from cardwright.testing import rule

DECK = ["Chillwind Yeti", "Fireball", "River Crocolisk", "Whirlwind"]


def bargaining(new_game, deck=DECK):
    game = new_game(p0={"deck": deck})
    game.play("Hard Bargain")
    return game


def buried(game, viewer):
    return [event.id for event in game.log_for(viewer) if event.kind == "Buried"]


@rule("hidden.view")
def test_only_the_opponent_sees_the_offer(new_game):
    """It is your deck, but not your choice."""
    game = bargaining(new_game)
    assert game.to_act == 1
    assert [card["name"] for card in game.view_for(1)["choice"]["options"]] == DECK[:3]
    assert game.view_for(0)["choice"]["options"] == [None] * 3


@rule("hidden.log")
def test_only_the_opponent_learns_what_was_buried(new_game):
    """You see that a card was buried, and not which."""
    game = bargaining(new_game)
    fireball = game.options[1]
    game.choose(fireball)
    assert buried(game, 1) == [fireball]
    assert buried(game, 0) == [None]


@rule("choice.resume")
@pytest.mark.parametrize("how", ["copy", "rebuild", "save"])
def test_another_game_can_answer_differently(new_game, how):
    """Each goes on from the open choice, and neither feels the other."""
    game = bargaining(new_game)
    other = game.load(game.save()) if how == "save" else getattr(game, how)()
    game.choose("Fireball")
    other.choose("Chillwind Yeti")
    assert game.names(game.hand(0)) == ["Chillwind Yeti", "River Crocolisk"]
    assert other.names(other.hand(0)) == ["Fireball", "River Crocolisk"]
    assert other.armor(0) == 2
