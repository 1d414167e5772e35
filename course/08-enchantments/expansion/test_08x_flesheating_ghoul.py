"""The Expansion Drop: Flesheating Ghoul."""

from cardwright.testing import StatsChanged, Triggered, rule


@rule("enchant.lasting", "enchant.announced", "triggers.scope")
def test_08x_flesheating_ghoul(new_game):
    """It is a 2/3 that costs 3, and gains 1 Attack whenever a minion on either side dies."""
    game = new_game()
    ghoul = game.play("Flesheating Ghoul")
    assert game.mana(0) == 7, "It should cost 3 of the 10 mana."
    assert game.attack(ghoul) == 2, "It should have 2 Attack."
    assert game.health(ghoul) == 3, "It should have 3 Health."
    for player in (0, 1):
        game.summon(player, "Test Filler")
        game.summon(player, "Chillwind Yeti")
    game.play("Whirlwind")
    assert game.log(Triggered, StatsChanged) == [
        Triggered(source=ghoul, trigger="died"),
        StatsChanged(id=ghoul, attack=3, health=2),
        Triggered(source=ghoul, trigger="died"),
        StatsChanged(id=ghoul, attack=4, health=2),
    ]
