"""The Expansion Drop: Bonechewer Brawler."""

from cardwright.testing import Damaged, StatsChanged, Triggered, rule


@rule("combat.taunt", "combat.simultaneous", "triggers.damage", "enchant.announced")
def test_12x_bonechewer_brawler(new_game):
    """A 2-mana 2/3 with Taunt that gains 2 Attack each time it is damaged."""
    game = new_game(p0={"deck": ["Test Filler"] * 5}, p1={"deck": ["Test Filler"] * 5})
    brawler = game.summon(1, "Bonechewer Brawler")
    hoarder = game.summon(1, "Loot Hoarder")
    golem = game.summon(0, "Harvest Golem")
    game.clear_log()

    assert "Taunt" in (game.can_attack(golem, hoarder) or ""), "The Brawler should be in the way."
    game.order_attack(golem, brawler)
    assert game.log() == [
        Damaged(target=brawler, amount=2),
        Damaged(target=golem, amount=2),
        Triggered(source=brawler, trigger="damaged"),
        StatsChanged(id=brawler, attack=4, health=1),
    ]
    assert game.health(golem) == 1, "The Golem should have taken only 2."
    assert game.attack(brawler) == 4, "After one hit, it should have 4 Attack."

    # The rest of the card: it answers every hit on itself, and no hit on a friend.
    assert game.cost(brawler) == 2, "It should cost 2."
    assert game.max_health(brawler) == 3, "Its maximum Health should be 3."
    assert game.keywords(brawler) == ["taunt"]
    game.play("Healing Touch", target=brawler)
    game.play("Whirlwind")
    assert game.attack(brawler) == 6, "Healed and hit once more, it should have 6 Attack."
    assert game.health(brawler) == 2, "Healed and hit once more, it should have 2 Health."
