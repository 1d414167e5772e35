"""The Expansion Drop: Truesilver Champion."""

from cardwright.testing import Damaged, DurabilityLost, Healed, Triggered, rule


@rule("hero.weapon", "hero.weapon-text", "combat.declared")
def test_14x_truesilver_champion(new_game):
    """A 4-mana 4/2 weapon. Whenever your hero attacks, it first regains 2 Health."""
    game = new_game(p0={"health": 3}, p1={"health": 20})
    hero, yeti = game.hero(0), game.summon(1, "Chillwind Yeti")
    friend = game.summon(0, "Chillwind Yeti", damage=2)
    sword = game.play("Truesilver Champion")
    assert (game.cost(sword), game.attack(sword), game.durability(sword)) == (4, 4, 2)

    game.clear_log()
    game.order_attack(hero, yeti)
    assert game.log() == [
        Triggered(source=sword, trigger="attacks"),
        Healed(target=hero, amount=2),
        Damaged(target=yeti, amount=4),
        Damaged(target=hero, amount=4),
        DurabilityLost(id=sword),
    ]
    assert game.health(hero) == 1

    # It answers nobody else's attack: not a friend's, and not the enemy hero's.
    game.clear_log()
    game.order_attack(friend, game.hero(1))
    game.end_turn()
    game.equip(1, "Wicked Knife")
    game.order_attack(game.hero(1), friend)
    assert (game.health(friend), game.log(Triggered)) == (2, [])
