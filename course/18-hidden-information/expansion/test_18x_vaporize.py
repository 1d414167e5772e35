"""The Expansion Drop: Vaporize."""

from cardwright.testing import Destroyed, Died, Revealed, Triggered, rule


@rule("secret.once", "secret.before-attack", "death.destroy")
def test_18x_vaporize(new_game):
    """A 3-mana Secret: when a minion attacks your hero, destroy that minion."""
    game = new_game()
    filler = game.summon(0, "Test Filler")
    yeti, squire = game.summon(1, "Chillwind Yeti"), game.summon(1, "Argent Squire")
    game.equip(1, "Fiery War Axe")
    vaporize = game.play("Vaporize")
    assert (game.mana(0), game.secrets(0)) == (7, [vaporize])
    game.end_turn()

    game.order_attack(yeti, filler)
    assert game.secrets(0) == [vaporize], "An attack on a minion should not set it off."
    game.order_attack(game.hero(1), game.hero(0))
    assert game.secrets(0) == [vaporize], "An attack by a hero should not set it off."
    game.clear_log()
    game.order_attack(squire, game.hero(0))
    assert game.log() == [
        Triggered(source=vaporize, trigger="attacks"),
        Revealed(player=0, id=vaporize),
        Destroyed(target=squire),
        Died(id=squire),
    ]
