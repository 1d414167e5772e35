"""The Expansion Drop: Holy Nova."""

from cardwright.testing import Damaged, Healed, Played, rule


@rule("effects.area", "targeting.side", "targeting.order", "effects.in-order")
def test_05x_holy_nova(new_game):
    """Holy Nova costs 5. It deals 2 to every enemy, and then restores 2 to every friend."""
    game = new_game(p0={"health": 20}, p1={"health": 20})
    friends = [game.hero(0), *(game.summon(0, "Chillwind Yeti", damage=n) for n in (3, 4))]
    enemies = [game.hero(1), *(game.summon(1, "Chillwind Yeti", damage=n) for n in (0, 1))]
    outcome = game.cast("Holy Nova").resolve()
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        *(Damaged(target=each, amount=2) for each in enemies),
        *(Healed(target=each, amount=2) for each in friends),
    ]
    assert game.mana(0) == 5, "It should cost 5 of the 10 mana."
    assert outcome.zone_of(outcome.card) == "graveyard"
