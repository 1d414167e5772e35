"""The Expansion Drop: Mortal Strike."""

from cardwright.testing import Damaged, rule


@rule("values.condition", "values.computed", "targeting.required")
def test_10x_mortal_strike(new_game):
    """It costs 4 and deals any character one hit: 6 if your Health is 12 or less, or else 4."""
    for health, amount in [(30, 4), (13, 4), (12, 6), (1, 6)]:
        game = new_game(p0={"health": health, "armor": 5}, p1={"health": 10})
        ours, theirs = game.summon(0, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
        strike = game.give(0, "Mortal Strike")
        assert game.legal_targets(strike) == [game.hero(0), ours, game.hero(1), theirs]
        outcome = game.cast(strike).target(game.hero(1)).resolve()
        assert outcome.log[1:] == [Damaged(target=game.hero(1), amount=amount)], (
            f"With its player at {health} Health, it should deal {amount}."
        )
        assert game.mana(0) == 6, "It should cost 4 of the 10 mana."
        assert game.zone_of(strike) == "graveyard"


@rule("values.condition", "values.spell-damage")
def test_10x_mortal_strike_asks_before_it_hits(new_game):
    """Aimed at its own hero, it brings on the low Health that only a second Strike will see."""
    game = new_game(p1={"health": 14})
    game.summon(1, "Kobold Geomancer")
    game.end_turn()
    game.play("Mortal Strike", target=game.hero(1))
    game.play("Mortal Strike", target=game.hero(1))
    assert game.log(Damaged) == [Damaged(target=game.hero(1), amount=each) for each in (5, 7)]
