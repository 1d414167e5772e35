"""The Expansion Drop: Murloc Warleader."""

from cardwright.testing import minion, rule


@rule("aura.continuous", "aura.silence", "aura.zone", "targeting.side")
def test_09x_murloc_warleader(new_game):
    """It is a 3-mana 3/3 Murloc. All other Murlocs, on both sides, have +2 Attack and +1 Health."""
    game = new_game(cards=[minion("Tadpole", tribe="murloc")])
    ours, theirs = game.summon(0, "Tadpole"), game.summon(1, "Tadpole")
    beast, filler = game.summon(0, "Bloodfen Raptor"), game.summon(1, "Test Filler")
    first = game.give(0, "Murloc Warleader")
    assert game.stats(ours) == (1, 1)

    game.play(first)
    assert (game.mana(0), game.stats(first)) == (7, (3, 3))
    assert (game.stats(ours), game.stats(theirs)) == ((3, 2), (3, 2))
    assert (game.stats(beast), game.stats(filler)) == ((3, 2), (1, 1))

    second = game.summon(1, "Murloc Warleader")
    assert [game.stats(each) for each in (first, second, ours)] == [(5, 4), (5, 4), (5, 3)]
    game.play("Silence", target=first)
    assert [game.stats(each) for each in (first, second, ours)] == [(5, 4), (3, 3), (3, 2)]
