"""The Expansion Drop: Sea Giant."""

from cardwright.testing import rule


@rule("cost.self", "cost.modifier")
def test_15x_sea_giant(new_game):
    """A 10-mana 8/8 that costs 1 less for each minion on the board, whoever's it is."""
    game = new_game()
    giant, yeti = game.give(0, "Sea Giant"), game.give(0, "Chillwind Yeti")
    game.equip(0, "Fiery War Axe")
    assert game.cost(giant) == 10
    for player in (0, 1, 1):
        game.summon(player, "Test Filler")
    assert (game.cost(giant), game.cost(yeti)) == (7, 4)

    game.play("Whirlwind")
    assert game.cost(giant) == 10
    for player in (0, 1) * 6:
        game.summon(player, "Test Filler")
    assert game.cost(giant) == 0
    game.play(giant)
    assert (game.mana(0), game.cost(giant)) == (9, 10)
    assert (game.stats(giant), game.keywords(giant)) == ((8, 8), [])
