"""The Expansion Drop: Boulderfist Ogre."""

from cardwright.testing import rule


@rule("cards.data", "cards.instance")
def test_01x_boulderfist_ogre(new_game):
    """Boulderfist Ogre is a minion that costs 6, with 6 Attack and 7 Health."""
    game = new_game()
    ogre = game.summon(0, "Boulderfist Ogre")
    bruised = game.summon(1, "Boulderfist Ogre", damage=2)
    assert game.cost(ogre) == 6, "It should cost 6."
    assert game.attack(ogre) == 6, "It should have 6 Attack."
    assert game.health(ogre) == 7, "It should have 7 Health."
    assert game.attack(bruised) == 6, "A copy with 2 damage should have 6 Attack."
    assert game.health(bruised) == 5, "A copy with 2 damage should have 5 Health."
