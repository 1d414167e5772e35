"""Stage 1: enchantments that add to a minion's Attack and Health."""

from cardwright.testing import StatsChanged, minion, rule, spell

EVERY_MINION = {"each": {"type": "minion"}}


@rule("enchant.lasting", "cards.instance")
def test_blessings_add_up_and_stay_on_the_one_minion(new_game):
    game = new_game()
    blessed, other = game.summon(0, "Chillwind Yeti"), game.summon(0, "Chillwind Yeti")
    game.play("Blessing of Might", target=blessed)
    game.end_turn()
    game.play("Blessing of Might", target=blessed)
    game.end_turn()
    assert (game.stats(blessed), game.stats(other)) == ((10, 5), (4, 5))


@rule("enchant.announced", "enchant.health")
def test_each_effect_of_blessing_of_kings_announces_the_new_numbers(new_game):
    """`health` is what the minion has left, and the Yeti has taken 2 damage."""
    game = new_game()
    yeti = game.summon(1, "Chillwind Yeti", damage=2)
    outcome = game.cast("Blessing of Kings").target(yeti).resolve()
    assert outcome.log[1:] == [
        StatsChanged(id=yeti, attack=8, health=3),
        StatsChanged(id=yeti, attack=8, health=7),
    ]
    assert game.max_health(yeti) == 9


@rule("enchant.announced", "triggers.damage")
def test_frothing_berserker_grows_once_for_each_minion_hit(new_game):
    """Its own hit counts. The hits themselves are not announced as changes of stats."""
    game = new_game()
    berserker = game.summon(0, "Frothing Berserker")
    game.summon(1, "Chillwind Yeti")
    game.play("Whirlwind")
    assert game.log(StatsChanged) == [
        StatsChanged(id=berserker, attack=3, health=3),
        StatsChanged(id=berserker, attack=4, health=3),
    ]


@rule("enchant.lasting", "death.gone", "targeting.order")
def test_an_enchantment_outlives_its_source_and_never_reaches_the_dead(new_game):
    will = [
        {"gainAttack": {"to": "self", "amount": 5}},
        {"gainAttack": {"to": EVERY_MINION, "amount": 2}},
    ]
    game = new_game(cards=[minion("Rich Uncle", deathrattle=will)])
    theirs, mine = game.summon(1, "Test Filler"), game.summon(0, "Chillwind Yeti")
    game.play("Fireball", target=game.summon(0, "Rich Uncle"))
    assert game.log(StatsChanged) == [
        StatsChanged(id=mine, attack=6, health=5),
        StatsChanged(id=theirs, attack=3, health=1),
    ]
    assert game.attack(mine) == 6


@rule("effects.nothing", "enchant.announced")
def test_a_gain_of_0_is_not_an_enchantment(new_game):
    faint_praise = spell(
        "Faint Praise",
        {"gainAttack": {"to": EVERY_MINION, "amount": 0}},
        {"gainHealth": {"to": EVERY_MINION, "amount": 0}},
        {"gainHealth": {"to": EVERY_MINION, "amount": 1}},
    )
    game = new_game(cards=[faint_praise])
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Faint Praise")
    assert game.log(StatsChanged) == [StatsChanged(id=yeti, attack=4, health=6)]
