"""The Expansion Drop: Settle the Tab. Your own scenarios are judged by `expansion-check`."""

from cardwright.testing import rule


@rule("targeting.filter", "effects.in-order", "death.mortal-wound")
def test_22x_settle_the_tab(new_game):
    """For 2 mana: 3 damage to a damaged enemy minion, a card if that kills it, and 2 Armor."""
    game = new_game(p1={"health": 20})
    game.summon(0, "Chillwind Yeti", damage=1)
    game.summon(1, "Chillwind Yeti")
    survivor, victim = (game.summon(1, "Chillwind Yeti", damage=each) for each in (1, 2))
    assert game.legal_targets(game.give(0, "Settle the Tab")) == [survivor, victim]

    outcome = game.cast("Settle the Tab").target(survivor).resolve()
    assert [event.kind for event in outcome.log] == ["Played", "Damaged", "ArmorGained"]
    assert (game.health(survivor), game.mana(0), game.armor(0)) == (1, 8, 2)

    outcome = game.cast("Settle the Tab").target(victim).resolve()
    kinds = [event.kind for event in outcome.log]
    assert (kinds, game.armor(0)) == (["Played", "Damaged", "Drawn", "ArmorGained", "Died"], 4)
