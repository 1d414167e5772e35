"""The Expansion Drop: Oasis Snapjaw."""

from cardwright.testing import Drawn, Summoned, rule


@rule("cards.data", "effects.draw", "events.only")
def test_02x_oasis_snapjaw(new_game):
    """Oasis Snapjaw is a minion that costs 4, with 2 Attack and 7 Health."""
    game = new_game(p0={"deck": ["Oasis Snapjaw"], "draw": 1})
    standing = game.summon(1, "Oasis Snapjaw", damage=3)
    assert game.names(game.hand(0)) == ["Oasis Snapjaw"]
    [drawn] = game.hand(0)
    assert game.log() == [Drawn(player=0, id=drawn), Summoned(player=1, id=standing, position=0)]
    assert game.cost(drawn) == 4, "It should cost 4."
    assert game.attack(drawn) == 2, "It should have 2 Attack."
    assert game.health(drawn) == 7, "It should have 7 Health."
    game = game.rebuild()
    assert game.attack(standing) == 2, "Rebuilt with 3 damage, it should have 2 Attack."
    assert game.health(standing) == 4, "Rebuilt with 3 damage, it should have 4 Health."
