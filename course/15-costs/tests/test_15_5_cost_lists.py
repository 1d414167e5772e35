"""Stage 5: a list of costs is paid in order, and whole or not at all."""

from itertools import product

from cardwright.testing import (
    Activated,
    ArmorGained,
    Damaged,
    Discarded,
    HealthPaid,
    Played,
    Summoned,
    minion,
    rule,
    spell,
)

ARMOR = {"gainArmor": {"amount": 1}}
SPELLS_IN_HAND = {"count": {"zone": "hand", "side": "friendly", "type": "spell"}}
COST_LISTS = [
    [{"health": 2}, {"health": 2}],
    [{"discard": 1}, {"discard": 2}],
    [{"discard": 1}, {"health": 3}],
    [{"health": 1}, {"discard": 3}],
    [{"discard": {"handSize": "friendly"}}, {"discard": 1}],
    [{"discard": 2}, {"health": SPELLS_IN_HAND}],
]


@rule("cost.health")
def test_health_is_paid_down_to_one_and_is_not_damage(new_game):
    ward = minion("Ward", auras=[{"to": "friendlyHero", "keywords": ["immune"]}])
    game = new_game(p0={"health": 4, "armor": 9}, p1={"health": 5, "armor": 9}, cards=[ward])
    assert game.can_play("Blood Price") == "CannotPay"
    game.summon(1, "Ward")
    game.summon(1, "Test Bell")
    game.end_turn()
    outcome = game.cast("Blood Price").resolve()
    assert [event.kind for event in outcome.log] == ["Played", "HealthPaid", "Drawn", "Drawn"]
    assert game.log(HealthPaid) == [HealthPaid(player=1, amount=4)]
    assert (game.health(game.hero(1)), game.armor(1)) == (1, 9)


@rule("effects.discard")
def test_a_discard_in_the_text_takes_what_it_can_and_nothing_dies(new_game):
    purge = spell(
        "Purge", *({"discard": {"cards": {"each": x}}} for x in ({}, {"zone": "graveyard"}))
    )
    game = new_game(rolls=[1], cards=[purge])
    kept, hoarder = game.give(0, "Fireball"), game.give(0, "Loot Hoarder")
    yeti = game.summon(0, "Chillwind Yeti")
    for _ in range(3):
        game.play("Soulfire", target=game.hero(1))
    game.play("Purge")
    assert game.log(Discarded) == [Discarded(player=0, id=hoarder), Discarded(player=0, id=kept)]
    assert (game.hand(0), game.board(0), game.zone_of(hoarder)) == ([], [yeti], "graveyard")
    assert game.health(game.hero(1)) == 18


@rule("cost.list", "cost.discard")
def test_each_cost_reads_the_game_as_the_one_before_left_it(new_game):
    """Four cards in hand. The Wager leaves and one is discarded, so it costs 2 Health."""
    game = new_game(p0={"draw": 3, "health": 3}, rolls=[2])
    lost = game.hand(0)[2]
    outcome = game.cast("Desperate Wager").target(game.hero(1)).resolve()
    assert outcome.log == [
        Played(player=0, id=outcome.card),
        Discarded(player=0, id=lost),
        HealthPaid(player=0, amount=2),
        Damaged(target=game.hero(1), amount=5),
    ]


@rule("cost.rehearsal", "cost.discard", "action.refused", "action.legal")
def test_when_a_later_cost_fails_the_earlier_ones_are_not_paid(new_game):
    """The card itself has left the hand by then, so there is nothing to discard."""
    game = new_game(
        cards=[spell("Ruin", ARMOR, cost=2, target={}, costs=[{"health": 5}, {"discard": 1}])]
    )
    ruin = game.give(0, "Ruin")
    assert game.try_play(ruin) == "TargetRequired"
    assert game.try_play(ruin, target=game.hero(1)) == "CannotPay"
    assert (game.health(game.hero(0)), game.mana(0), game.hand(0)) == (30, 10, [ruin])
    assert game.legal_actions() == [game.end_turn_action()]


@rule("cost.list", "targeting.chosen")
def test_the_target_is_fixed_before_the_costs_and_a_minion_arrives_after_them(new_game):
    """Paying damages the hero, which is too late to matter. A cost of 0 logs nothing."""
    text = {
        "target": {"damaged": False},
        "costs": [{"health": 0}, {"discard": 0}, {"health": 1}],
        "battlecry": [{"damage": {"to": "chosen", "amount": 2}}],
    }
    game = new_game(cards=[minion("Leech", **text)])
    leech = game.play("Leech", target=game.hero(0))
    assert game.log(HealthPaid, Discarded, Summoned, Damaged) == [
        HealthPaid(player=0, amount=1),
        Summoned(player=0, id=leech, position=0),
        Damaged(target=game.hero(0), amount=2),
    ]


@rule("cost.list", "cost.rehearsal", "activate.sequence")
def test_an_ability_has_costs_too_and_two_that_fit_alone_may_not_fit_together(new_game):
    ability = {"cost": 1, "costs": [{"health": 1}, {"health": 2}], "effects": [ARMOR]}
    game = new_game(p0={"health": 6}, cards=[minion("Altar", attack=0, activated=ability)])
    first, second = game.summon(0, "Altar"), game.summon(0, "Altar")
    game.clear_log()
    assert game.activate_action(first) in game.legal_actions()
    game.activate(first)
    assert game.try_activate(second) == "CannotPay"
    assert game.legal_actions() == [game.end_turn_action()]
    assert game.log() == [
        Activated(player=0, id=first),
        HealthPaid(player=0, amount=1),
        HealthPaid(player=0, amount=2),
        ArmorGained(target=game.hero(0), amount=1),
    ]


@rule("cost.rehearsal", "action.legal", "random.seeded")
def test_asking_never_changes_the_game_its_log_or_its_rolls(new_game):
    """One game is questioned and its copy is left in peace. They must go on alike."""
    cards = [spell(f"Deal {n}", ARMOR, costs=costs) for n, costs in enumerate(COST_LISTS)]
    hand = ["Fireball", "Test Filler", "Whirlwind", "Chillwind Yeti"]
    answers = set()
    for card, health, size in product(cards, (1, 3, 5), (1, 4)):
        case = f"The costs were {card['costs']}, with {health} Health and {size} other cards."
        seat = {"health": health, "deck": hand, "draw": size}
        game = new_game(p0=seat, seed=health, cards=cards)
        for _ in range(4):
            game.summon(1, "Chillwind Yeti")
        deal = game.give(0, card["name"])
        unasked = game.copy()

        answer = game.can_play(deal)
        answers.add(answer)
        assert (game.play_action(deal) in game.legal_actions()) == (answer is None), case
        assert game.view() == unasked.view(), case
        assert game.full_log() == unasked.full_log(), case
        assert game.try_play(deal) == answer, case
        if answer is None:
            unasked.play(deal)
        game.play("Arcane Missiles")
        unasked.play("Arcane Missiles")
        assert game.log() == unasked.log(), case
    assert answers == {None, "CannotPay"}


@rule("events.only", "events.copy", "mana.overload", "values.combo", "cost.zones")
def test_debts_payments_and_combos_survive_a_rebuild_and_a_copy(new_game):
    game = new_game(p0={"draw": 4})
    enemy = game.hero(1)
    ember = game.play("Lingering Ember", target=enemy)
    game.play("Lightning Bolt", target=enemy)
    game.play("Desperate Wager", target=enemy)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert each.cast("Eviscerate").target(enemy).resolve().life_delta(1) == -4
        each.play(ember, target=enemy)
        each.end_turn()
        each.end_turn()
        assert (each.mana(0), each.health(each.hero(0))) == (9, 27)
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
