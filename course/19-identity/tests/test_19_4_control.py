"""Stage 4: a stolen minion keeps everything but its side."""

from cardwright.testing import (
    ControlChanged,
    Destroyed,
    Died,
    Played,
    Triggered,
    TurnStarted,
    minion,
    rule,
    spell,
)

POACH = spell("Poach", {"takeControl": {"of": "chosen"}}, target={})


@rule("identity.control", "combat.readiness", "triggers.summon")
def test_mind_control_moves_a_minion_as_it_is_and_does_not_summon_it(new_game):
    game = new_game()
    juggler, yeti = game.summon(0, "Knife Juggler"), game.summon(1, "Chillwind Yeti", damage=2)
    game.play("Hunter's Mark", target=yeti)
    game.clear_log()
    card = game.play("Mind Control", target=yeti)
    assert game.log() == [Played(player=0, id=card), ControlChanged(player=0, id=yeti)]
    assert (game.board(0), game.board(1), game.stats(yeti)) == ([juggler, yeti], [], (4, 1))
    assert game.can_attack(yeti, game.hero(1)) == "SummoningSick"


@rule("identity.control", "aura.continuous", "triggers.scope", "enchant.granted")
def test_its_own_text_changes_sides_but_a_granted_trigger_stays_with_its_caster(new_game):
    game = new_game(cards=[POACH])
    leader, mine = game.summon(0, "Raid Leader"), game.summon(0, "Chillwind Yeti")
    theirs = game.summon(1, "Chillwind Yeti")
    game.play("Blessing of Wisdom", target=leader)
    game.end_turn()
    game.play("Poach", target=leader)
    assert [game.attack(mine), game.attack(theirs)] == [4, 5]
    game.end_turn()
    game.end_turn()
    expected = [len(game.hand(0)) + 1, len(game.hand(1))]
    game.order_attack(leader, game.hero(0))
    assert [len(game.hand(0)), len(game.hand(1))] == expected


@rule("identity.control", "death.order")
def test_it_keeps_its_place_in_the_order_of_play_and_dies_for_its_new_player(new_game):
    game = new_game(cards=[POACH])
    older, younger = game.summon(1, "Loot Hoarder"), game.summon(0, "Loot Hoarder")
    game.play("Poach", target=older)
    outcome = game.cast("Whirlwind").resolve()
    assert [event.source for event in game.log(Triggered)] == [older, younger]
    assert (len(outcome.drawn(0)), game.graveyard(1)) == (2, [])


@rule("identity.control", "cost.condition")
def test_with_no_room_it_is_destroyed_where_it_stands_and_your_own_are_left_alone(new_game):
    game = new_game(cards=[spell("Press Gang", {"takeControl": {"of": {"each": {}}}})])
    for _ in range(6):
        game.summon(0, "Test Filler")
    first, second, third = (game.summon(1, "Chillwind Yeti") for _ in range(3))
    game.play("Press Gang")
    assert game.log(ControlChanged, Destroyed) == [
        ControlChanged(player=0, id=first),
        Destroyed(target=second),
        Destroyed(target=third),
    ]
    assert game.graveyard(1) == [second, third]
    assert game.can_play("Mind Control", target=game.summon(1, "Sheep")) == "ConditionNotMet"


@rule("identity.borrow", "targeting.filter")
def test_shadow_madness_borrows_a_small_minion_for_one_attack_even_if_silenced(new_game):
    game = new_game()
    raptor, yeti = game.summon(1, "Bloodfen Raptor", damage=1), game.summon(1, "Chillwind Yeti")
    boosted = game.summon(1, "Test Filler")
    game.play("Blessing of Might", target=boosted)
    assert game.legal_targets("Shadow Madness") == [raptor]
    game.play("Shadow Madness", target=raptor)
    game.play("Silence", target=raptor)
    game.order_attack(raptor, game.hero(1))
    game.end_turn()
    assert game.board(1) == [yeti, boosted, raptor]
    assert game.can_attack(raptor, game.hero(0)) is None
    game.end_turn()
    assert (game.controller(raptor), game.health(raptor)) == (1, 1)


@rule("identity.borrow", "triggers.turn")
def test_borrowed_minions_go_back_after_the_end_of_turn_triggers_if_there_is_room(new_game):
    armor = [{"on": {"turnEnded": {"side": "friendly"}}, "effects": [{"gainArmor": {"amount": 1}}]}]
    game = new_game(cards=[minion("Polisher", triggers=armor)])
    older, younger = game.summon(1, "Polisher"), game.summon(1, "Polisher")
    game.play("Shadow Madness", target=younger)
    game.play("Shadow Madness", target=older)
    for _ in range(6):
        game.summon(1, "Test Filler")
    game.clear_log()
    game.end_turn()
    assert game.armor(0) == 2
    assert game.log(ControlChanged, Died, TurnStarted) == [
        ControlChanged(player=1, id=younger),
        Died(id=older),
        TurnStarted(player=1, turn=2),
    ]


@rule("identity.borrow", "identity.return", "identity.copy")
def test_the_loan_survives_neither_a_return_to_hand_nor_copying(new_game):
    game = new_game()
    raptor = game.summon(1, "Bloodfen Raptor")
    game.play("Shadow Madness", target=raptor)
    game.play("Faceless Manipulator", target=raptor)
    game.play("Shadowstep", target=raptor)
    game.play(raptor)
    game.end_turn()
    assert (game.names(game.board(0)), game.board(1)) == (["Bloodfen Raptor"] * 2, [])
