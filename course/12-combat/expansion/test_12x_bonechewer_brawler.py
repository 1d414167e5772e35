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
    assert game.health(golem) == 1
    assert game.attack(brawler) == 4

    # The rest of the card: it answers every hit on itself, and no hit on a friend.
    assert (game.cost(brawler), game.max_health(brawler)) == (2, 3)
    assert game.keywords(brawler) == ["taunt"]
    game.play("Healing Touch", target=brawler)
    game.play("Whirlwind")
    assert game.stats(brawler) == (6, 2)
