"""Stage 5: an attack is declared, defended and resolved."""

from cardwright.testing import (
    AttackDeclared,
    Boosted,
    ChoiceMade,
    ChoiceOpened,
    CreditsGained,
    Defeated,
    Passed,
    StepStarted,
    Stolen,
    Triggered,
    die,
    fillers,
    program,
    rule,
    unit,
)

LOOT = [die(4, 1, owner=1), die(6, 2, owner=0), die(8, 3, owner=1)]


@rule("heist.declare")
def test_declaring_an_attack_spends_the_attacker_and_waits_for_the_rival(load_cards):
    game = load_cards([unit("Lookout")]).new_game()
    lookout, rival = game.summon(0, "Lookout", spent=False), game.player(1)
    game.order_attack(lookout, rival)
    assert (game.step, game.current, game.to_act, game.spent(lookout)) == ("defend", 0, 1, True)
    assert game.attack == {"attacker": lookout, "target": rival, "blocked": False}


@rule("heist.declare", "heist.defend", "heist.steal", "heist.trigger")
def test_an_attack_on_the_rival_goes_through_three_steps_and_steals_a_die(new_game):
    game = new_game(p1={"haul": LOOT})
    urchin = game.summon(0, "Whistling Urchin", spent=False)
    hauler, rival = game.summon(0, "Barge Hauler", spent=False), game.player(1)
    d4, d6, d8 = game.haul(1)
    game.order_attack(hauler, rival)
    assert (game.step, game.current, game.to_act, game.spent(hauler)) == ("defend", 0, 1, True)
    assert game.legal_actions() == [game.pass_action()]
    game.stop_defending()
    assert (game.step, game.to_act, game.options) == ("resolve", 0, [d4, d6, d8])
    assert [game.choice[key] for key in ("source", "min", "max")] == [hauler, 1, 1]
    assert game.attack == {"attacker": hauler, "target": rival, "blocked": False}
    game.choose(d6)
    assert game.log() == [
        StepStarted(step="declare"),
        AttackDeclared(attacker=hauler, target=rival),
        Triggered(source=urchin, trigger="attacks"),
        Boosted(id=hauler),
        StepStarted(step="defend"),
        Passed(player=1),
        StepStarted(step="resolve"),
        ChoiceOpened(player=0, about="steal"),
        ChoiceMade(player=0),
        Stolen(player=0, id=d6, source=hauler),
        StepStarted(step="main"),
    ]
    assert (game.attack, game.to_act, game.values(0), game.values(1)) == (None, 0, [2], [1, 3])


@rule("heist.declare", "action.refused", "action.legal")
def test_a_ready_unit_attacks_the_rival_or_a_spent_unit_but_not_on_the_turn_it_enters(new_game):
    game = new_game(p0={"deck": fillers(2)}, p1={"deck": fillers(1)})
    veteran, tired = (game.summon(0, "Hired Hand", spent=spent) for spent in (False, True))
    alert, exposed = (game.summon(1, "Hired Hand", spent=spent) for spent in (False, True))
    recruit, briefed, hopper = map(game.play, ("Hired Hand", "Hired Hand", "Slate Hopper"))
    game.play("Skip the Briefing", briefed)
    rival = game.player(1)
    assert game.legal_actions() == [
        *(
            game.attack_action(each, at)
            for each in (veteran, briefed, hopper)
            for at in (rival, exposed)
        ),
        game.play_action(game.hand(0)[0]),
        game.end_turn_action(),
    ]
    refusals = [game.try_attack(each, alert, player=0) for each in (alert, tired, recruit)]
    assert refusals == ["NotYourUnit", "Spent", "SummoningSick"]
    for target in (alert, tired, game.player(0)):
        assert game.try_attack(veteran, target) == "IllegalTarget"
    game.end_turn()
    game.end_turn()
    assert (game.can_attack(recruit, rival), game.keywords(briefed)) == (None, [])


@rule("heist.steal", "heist.trigger")
def test_six_power_steals_two_dice_in_one_step_and_no_power_steals_none(new_game):
    cards = [unit("Five", power=5), unit("Nought", power=0), unit("Dozen", power=12)]
    game = new_game(p1={"haul": [*LOOT, die(10, 4, owner=1)]}, cards=cards)
    nought, five = (game.summon(0, name, spent=False) for name in ("Nought", "Five"))
    six, seventh, eighth = (game.summon(0, "Big Marguerite", spent=False) for _ in range(3))
    assayer, _ = (game.summon(player, "Generous Assayer", spent=False) for player in (0, 1))
    (d4, d6, d8, d10), rival = game.haul(1), game.player(1)
    game.attack_unopposed(nought, rival)
    assert (game.step, game.haul(0)) == ("main", [])
    game.attack_unopposed(six, rival)
    assert game.can_choose(d4) == "BadChoice"
    game.choose(d8, d4)
    assert game.log(Stolen, Triggered) == [
        Stolen(player=0, id=d4, source=six),
        Stolen(player=0, id=d8, source=six),
        *[Triggered(source=assayer, trigger="stolen")] * 2,
    ]
    assert game.values(0) == [3, 5]
    game.attack_unopposed(five, rival)
    assert game.can_choose(d6, d10) == "BadChoice"
    game.choose(d10)
    game.attack_unopposed(seventh, rival)
    game.choose(d6)
    game.attack_unopposed(eighth, rival)
    assert (game.step, game.haul(0)) == ("main", [d4, d8, d10, d6])

    game = new_game(p1={"haul": LOOT}, cards=cards)
    game.attack_unopposed(game.summon(0, "Dozen", spent=False), game.player(1))
    assert (game.choice["min"], game.choice["max"]) == (2, 2)


@rule("heist.fight")
def test_the_weaker_unit_is_defeated_a_tie_defeats_both_and_no_damage_is_kept(new_game):
    game = new_game(p1={"haul": LOOT})
    ours = [game.summon(0, "Barge Hauler", spent=False) for _ in range(4)]
    names = ("Hired Hand", "Big Marguerite", "Barge Hauler")
    weak, strong, equal = (game.summon(1, name, spent=True) for name in names)
    for attacker, target in zip(ours, (weak, strong, strong, equal), strict=True):
        game.attack_unopposed(attacker, target)
    assert game.log(Defeated) == [Defeated(id=each) for each in (weak, *ours[1:3], equal, ours[3])]
    assert (game.board(0), game.board(1), game.power(strong)) == (ours[:1], [strong], 6)
    assert game.haul(0) == []


@rule("heist.defend", "heist.block", "action.refused", "action.legal")
def test_the_defender_alone_acts_and_may_block_once_and_play_quick_programs(new_game):
    game = new_game()
    hauler, ours = (game.summon(0, name, spent=False) for name in ("Barge Hauler", "Lamp Watchman"))
    first, second, tired = (game.summon(1, "Lamp Watchman", spent=s) for s in (False, False, True))
    fiddler, our_gin = game.summon(1, "Corner Fiddler", spent=False), game.give(0, "Nip of Gin")
    gin, slow = game.give(1, "Nip of Gin"), game.give(1, "Pea-Souper")
    assert (game.try_block(ours), game.try_pass(), game.can_play(our_gin, ours)) == (
        "WrongTime",
        "WrongTime",
        None,
    )
    game.order_attack(hauler, tired)
    assert game.legal_actions() == [
        *(game.play_action(gin, each) for each in game.board(1)),
        *(game.block_action(each) for each in (first, second)),
        game.pass_action(),
    ]
    assert game.try_play(our_gin, hauler, player=0) == "NotYourTurn"
    too_slow = [game.try_play(slow), game.try_activate(fiddler), game.try_end_turn()]
    assert [*too_slow, game.try_attack(first, hauler)] == ["WrongTime"] * 4
    refusals = [game.try_block(each, player=1) for each in (ours, tired, fiddler)]
    assert refusals == ["NotYourUnit", "Spent", "NotABlocker"]
    game.block(first)
    assert game.attack == {"attacker": hauler, "target": first, "blocked": True}
    assert (game.spent(first), game.try_block(second)) == (True, "AlreadyBlocked")
    game.play(gin, first)
    game.stop_defending()
    assert game.log(Defeated) == [Defeated(id=hauler)]
    game.order_attack(ours, tired)
    assert game.can_block(second) is None


@rule("heist.broken-off", "heist.defend", "heist.fight")
def test_an_attack_is_broken_off_if_either_side_leaves_but_not_if_its_target_is_readied(new_game):
    flee = {"on": {"attacks": {"self": True}}, "effects": [{"returnToHand": {"to": "self"}}]}
    cards = [
        unit("Cold Feet", power=5, triggers=[flee]),
        program("Wake Up", {"ready": {"to": "chosen"}}, quick=True, target={}),
    ]
    game = new_game(p1={"haul": LOOT}, cards=cards)
    coward = game.summon(0, "Cold Feet", spent=False)
    first, second, third = (game.summon(0, "Barge Hauler", spent=False) for _ in range(3))
    sleeper, strong = (
        game.summon(1, name, spent=True) for name in ("Hired Hand", "Big Marguerite")
    )
    game.order_attack(coward, game.player(1))
    assert (game.hand(0), game.step, game.to_act) == ([coward], "defend", 1)
    game.stop_defending()
    for attacker, target, leaver in [(first, sleeper, first), (second, strong, strong)]:
        game.order_attack(attacker, target)
        game.play("Wrong Address", leaver)
        game.stop_defending()
    assert (game.step, game.haul(0), game.log(Defeated)) == ("main", [], [])
    game.order_attack(third, sleeper)
    game.play("Wake Up", sleeper)
    game.stop_defending()
    assert game.log(Defeated) == [Defeated(id=sleeper)]


@rule("heist.attacking", "heist.fight")
def test_a_unit_is_attacking_from_its_declaration_to_the_last_trigger_of_its_attack(new_game):
    """The Tout is paid the attackers' power, at each end of the attack."""
    pay = [{"gainCredits": {"amount": {"powerOf": {"each": {"attacking": True}}}}}]
    moments = ("attacks", "defeated", "turnEnded")
    tout = unit("Tout", triggers=[{"on": {moment: {}}, "effects": pay} for moment in moments])
    game = new_game(p1={"deck": fillers(1)}, cards=[tout])
    game.summon(0, "Tout", spent=True)
    ours, idle = (game.summon(0, "Door Remover", spent=False) for _ in range(2))
    theirs = game.summon(1, "Door Remover", spent=True)
    game.order_attack(ours, theirs)
    assert [game.power(each) for each in (ours, idle, theirs)] == [6, 4, 4]
    game.stop_defending()
    assert (game.graveyard(1), game.power(ours)) == ([theirs], 4)
    game.end_turn()
    gains = [each.amount for each in game.log(CreditsGained) if each.player == 0]
    assert gains == [6, 6]

    fallen = {"on": {"defeated": {"attacking": False}}, "effects": [{"gainCredits": {"amount": 1}}]}
    game = new_game(cards=[unit("Mourner", power=2, triggers=[fallen])])
    mourner = game.summon(1, "Mourner", spent=True)
    game.attack_unopposed(game.summon(0, "Hired Hand", spent=False), mourner)
    assert game.log(CreditsGained) == [CreditsGained(player=1, amount=1)]
