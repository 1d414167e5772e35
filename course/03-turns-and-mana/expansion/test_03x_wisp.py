"""The Expansion Drop: Wisp."""

from cardwright.testing import Played, Summoned, rule


@rule("cards.data", "cost.pay", "action.legal")
def test_03x_wisp(new_game):
    """Wisp is a minion that costs 0, with 1 Attack and 1 Health."""
    game = new_game(p0={"mana": 0})
    wisp = game.give(0, "Wisp")
    assert game.cost(wisp) == 0, "It should cost 0."
    assert game.legal_actions() == [game.play_action(wisp), game.end_turn_action()]
    game.play(wisp)
    assert game.log() == [Played(player=0, id=wisp), Summoned(player=0, id=wisp, position=0)]
    assert game.attack(wisp) == 1, "It should have 1 Attack."
    assert game.health(wisp) == 1, "It should have 1 Health."
    assert game.mana(0) == 0, "Playing it should leave the mana alone."
