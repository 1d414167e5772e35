"""The Expansion Drop: Boulderfist Ogre."""

from cardwright.testing import rule


@rule("cards.data", "cards.instance")
def test_01x_boulderfist_ogre(new_game):
    """Boulderfist Ogre is a minion that costs 6, with 6 Attack and 7 Health."""
    game = new_game()
    ogre = game.summon(0, "Boulderfist Ogre")
    bruised = game.summon(1, "Boulderfist Ogre", damage=2)
    assert game.cost(ogre) == 6
    assert game.stats(ogre) == (6, 7)
    assert game.stats(bruised) == (6, 5)
