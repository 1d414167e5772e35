"""The Expansion Drop: Millhouse Manastorm."""

from cardwright.testing import rule


@rule("cost.limited", "lifetime.turn", "lifetime.own")
def test_16x_millhouse_manastorm(new_game):
    """A 2-mana 4/4 whose Battlecry makes every enemy spell free until the enemy's turn ends."""
    game = new_game(p1={"deck": ["Flamestrike", "Test Filler"]})
    mine, theirs = game.give(0, "Fireball"), game.give(1, "Fireball")
    yeti, axe = game.give(1, "Chillwind Yeti"), game.give(1, "Fiery War Axe")
    millhouse = game.play("Millhouse Manastorm")
    assert (game.mana(0), game.stats(millhouse), game.keywords(millhouse)) == (8, (4, 4), [])
    assert game.cost(mine) == 4
    game.end_turn()
    drawn = game.hand(1)[-1]
    assert [game.cost(card) for card in (mine, theirs, drawn, yeti, axe)] == [4, 0, 0, 4, 2]

    game.play("Silence", target=millhouse)
    game.play(drawn)
    game.play("Mind Blast")
    assert (game.zone_of(millhouse), game.mana(1), game.cost(theirs)) == ("graveyard", 10, 0)
    game.end_turn()
    assert game.cost(theirs) == 4
