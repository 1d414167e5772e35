"""The Expansion Drop: Shield Block."""

from cardwright.testing import ArmorGained, Drawn, Played, rule


@rule("effects.spell", "effects.in-order", "hero.armor", "effects.draw")
def test_04x_shield_block(new_game):
    """Shield Block is a spell that costs 3. Your hero gains 5 Armor, and then you draw a card."""
    game = new_game(p0={"health": 20}, p1={"health": 20})
    top = game.deck(0)[0]
    outcome = game.cast("Shield Block").resolve()
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        ArmorGained(target=game.hero(0), amount=5),
        Drawn(player=0, id=top),
    ]
    assert game.mana(0) == 7, "It should cost 3 of the 10 mana."
    assert game.armor(0) == 5, "Its player should have 5 Armor."
    assert game.hand(0) == [top], "Its player should hold the top card."
    assert outcome.zone_of(outcome.card) == "graveyard"
