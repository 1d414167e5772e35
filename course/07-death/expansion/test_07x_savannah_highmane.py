"""The Expansion Drop: Savannah Highmane."""

from cardwright.testing import Summoned, Triggered, rule


@rule("cards.data", "cost.pay")
def test_07x_savannah_highmane(new_game):
    """Savannah Highmane is a 6/5 Beast that costs 6. Only a Beast can be speared."""
    game = new_game()
    highmane = game.play("Savannah Highmane")
    assert game.mana(0) == 4, "It should cost 6 of the 10 mana."
    assert game.attack(highmane) == 6, "It should have 6 Attack."
    assert game.health(highmane) == 5, "It should have 5 Health."
    assert game.board(0) == [highmane], "It should arrive alone."
    enemy = game.summon(1, "Savannah Highmane")
    assert game.can_play("Hunting Spear", target=enemy) is None, "It should be a Beast."


@rule("death.deathrattle", "death.position")
def test_07x_savannah_highmane_leaves_two_hyenas(new_game):
    """Its Deathrattle summons two Hyenas, which are 2/2 Beasts that cost 2 and have no text."""
    game = new_game()
    game.summon(1, "Test Filler")
    highmane = game.summon(1, "Savannah Highmane")
    game.summon(1, "Chillwind Yeti")
    outcome = game.cast("Assassinate").target(highmane).resolve()
    assert game.names(game.board(1)) == ["Test Filler", "Hyena", "Hyena", "Chillwind Yeti"]
    _, first, second, _ = game.board(1)
    assert outcome.log[3:] == [
        Triggered(source=highmane, trigger="deathrattle"),
        Summoned(player=1, id=first, position=1),
        Summoned(player=1, id=second, position=2),
    ]
    assert game.cost(first) == 2, "A Hyena should cost 2."
    assert game.attack(first) == 2, "A Hyena should have 2 Attack."
    assert game.health(first) == 2, "A Hyena should have 2 Health."
    assert game.can_play("Hunting Spear", target=first) is None, "A Hyena should be a Beast."
    outcome = game.cast("Backstab").target(first).resolve()
    assert [event.kind for event in outcome.log] == ["Played", "Damaged", "Died"]
