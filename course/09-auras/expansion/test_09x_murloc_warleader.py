"""The Expansion Drop: Murloc Warleader."""

from cardwright.testing import minion, rule


@rule("aura.continuous", "aura.silence", "aura.zone", "targeting.side", "targeting.filter")
def test_09x_murloc_warleader(new_game):
    """It is a 3-mana 3/3 Murloc. All other Murlocs, on both sides, have +2 Attack and +1 Health."""
    game = new_game(cards=[minion("Tadpole", tribe="murloc")])
    ours, theirs = game.summon(0, "Tadpole"), game.summon(1, "Tadpole")
    beast, filler = game.summon(0, "Bloodfen Raptor"), game.summon(1, "Test Filler")
    first = game.give(0, "Murloc Warleader")
    assert game.attack(ours) == 1, "Until it is played, a Tadpole should have 1 Attack."
    assert game.health(ours) == 1, "Until it is played, a Tadpole should have 1 Health."

    game.play(first)
    assert game.mana(0) == 7, "It should cost 3 of the 10 mana."
    assert game.attack(first) == 3, "It helps only other Murlocs, so it should have 3 Attack."
    assert game.health(first) == 3, "It helps only other Murlocs, so it should have 3 Health."
    assert game.attack(ours) == 3, "A friendly Tadpole should have 3 Attack."
    assert game.health(ours) == 2, "A friendly Tadpole should have 2 Health."
    assert game.attack(theirs) == 3, "An enemy Tadpole should have 3 Attack."
    assert game.health(theirs) == 2, "An enemy Tadpole should have 2 Health."
    assert game.attack(beast) == 3, "The Raptor is no Murloc, and should have 3 Attack."
    assert game.health(beast) == 2, "The Raptor is no Murloc, and should have 2 Health."
    assert game.attack(filler) == 1, "The Filler is no Murloc, and should have 1 Attack."
    assert game.health(filler) == 1, "The Filler is no Murloc, and should have 1 Health."

    second = game.summon(1, "Murloc Warleader")
    assert game.attack(first) == 5, "Helped by the second, the first should have 5 Attack."
    assert game.health(first) == 4, "Helped by the second, the first should have 4 Health."
    assert game.attack(second) == 5, "Helped by the first, the second should have 5 Attack."
    assert game.health(second) == 4, "Helped by the first, the second should have 4 Health."
    assert game.attack(ours) == 5, "Helped by both, a Tadpole should have 5 Attack."
    assert game.health(ours) == 3, "Helped by both, a Tadpole should have 3 Health."

    game.play("Silence", target=first)
    assert game.attack(first) == 5, "Silenced but still helped, it should have 5 Attack."
    assert game.health(first) == 4, "Silenced but still helped, it should have 4 Health."
    assert game.attack(second) == 3, "No longer helped, the second should have 3 Attack."
    assert game.health(second) == 3, "No longer helped, the second should have 3 Health."
    assert game.attack(ours) == 3, "Helped by one, a Tadpole should have 3 Attack."
    assert game.health(ours) == 2, "Helped by one, a Tadpole should have 2 Health."
