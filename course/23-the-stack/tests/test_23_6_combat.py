"""Stage 6: attackers are declared, then blockers, and everybody may respond to each."""

from cardwright.testing import (
    AttackDeclared,
    BlockDeclared,
    Damaged,
    Died,
    StepStarted,
    creature,
    rule,
    trick,
)


@rule("stack.attack")
def test_declaring_an_attacker_taps_it_and_deals_no_damage_yet(load_cards):
    game = load_cards([creature("Newt")]).new_game()
    newt, them = game.summon(0, "Newt"), game.player(1)
    game.advance_to("attack")
    game.order_attack(newt, them)
    assert (game.tapped(newt), game.attacking(newt), game.life(1)) == (True, them, 20)
    assert game.log(AttackDeclared) == [AttackDeclared(attacker=newt, target=them)]


@rule("stack.turn", "stack.combat-damage")
def test_an_attacker_that_nobody_blocks_hits_the_player(load_cards):
    game = load_cards([creature("Newt", attack=2)]).new_game()
    newt = game.summon(0, "Newt")
    game.attack_with(newt)
    game.advance_to("end")
    assert (game.life(1), game.attacking(newt)) == (18, None)
    steps = [event.step for event in game.log(StepStarted)]
    assert steps == ["attack", "attacked", "block", "blocked", "end"]


@rule("stack.block", "stack.combat-damage")
def test_an_attacker_and_its_blocker_hit_each_other(load_cards):
    game = load_cards([creature("Ox", attack=2, health=5)]).new_game()
    mine, theirs = game.summon(0, "Ox"), game.summon(1, "Ox")
    game.attack_with(mine)
    game.block_with({theirs: mine})
    game.advance_to("end")
    assert (game.health(mine), game.health(theirs), game.life(1)) == (3, 3, 20)


@rule("stack.attack", "stack.turn", "stack.combat-damage")
def test_an_unblocked_attack_goes_through_every_step(new_game):
    game = new_game()
    hauler, them = game.summon(0, "Peat Hauler"), game.player(1)
    game.advance_to("attack")
    game.order_attack(hauler, them)
    assert (game.tapped(hauler), game.attacking(hauler), game.life(1)) == (True, them, 20)
    moments = []
    for _ in range(6):
        moments.append((game.step, game.to_act))
        game.pass_priority()
    assert moments == [
        *(("attack", 0), ("attacked", 0), ("attacked", 1)),
        *(("block", 1), ("blocked", 0), ("blocked", 1)),
    ]
    assert game.log(AttackDeclared) == [AttackDeclared(attacker=hauler, target=them)]
    assert game.log()[-2:] == [Damaged(target=them, amount=3), StepStarted(step="end")]
    assert (game.tapped(hauler), game.attacking(hauler)) == (True, None)


@rule("stack.attack", "stack.new-object")
def test_who_may_attack_and_whom(new_game):
    hurry = {"boost": {"to": {"target": 1}, "keywords": ["swift"]}}
    game = new_game(cards=[trick("Hurry", hurry, targets=[{"type": "creature"}])])
    ready, tired = game.summon(0, "Peat Hauler"), game.summon(0, "Peat Hauler", tapped=True)
    beacon, theirs = game.summon(0, "Tallow Beacon"), game.summon(1, "Peat Hauler")
    new, swift = (game.cast(name).resolve().card for name in ("Stilt Heron", "Mudflat Courier"))
    blinked, them = game.summon(0, "Peat Hauler"), game.player(1)
    game.cast("Duck Under").target(blinked).resolve()
    hurried = game.cast("Straw Double").resolve().card
    game.cast("Hurry").target(hurried).resolve()
    assert game.can_attack(ready, them) == "WrongTime"
    game.advance_to("attack")
    attacks = [game.attack_action(each, them) for each in (ready, swift, hurried)]
    assert game.legal_actions() == [game.pass_action(), *attacks]
    assert [game.can_attack(each, them) for each in (beacon, theirs)] == ["NotYourCreature"] * 2
    assert [game.can_attack(each, them) for each in (new, blinked)] == ["SummoningSick"] * 2
    assert game.can_attack(tired, them) == "Tapped"
    assert game.can_attack(ready, theirs) == "IllegalTarget"
    assert game.can_attack(ready, game.player(0)) == "IllegalTarget"
    game.order_attack(ready, them)
    assert game.can_attack(ready, them) == "Tapped"
    game.next_turn()
    game.next_turn()
    game.advance_to("attack")
    assert game.can_attack(new, them) is None


@rule("stack.block", "stack.timing")
def test_who_may_block_and_what(new_game):
    game = new_game()
    walker, flier = game.summon(0, "Peat Hauler"), game.summon(0, "Stilt Heron")
    idler, tired = game.summon(0, "Peat Hauler"), game.summon(1, "Peat Hauler", tapped=True)
    hauler, heron = game.summon(1, "Peat Hauler"), game.summon(1, "Stilt Heron")
    broth = game.give(1, "Eel Broth")
    game.attack_with(walker, flier)
    game.cast("Duck Under", player=1).target(hauler).resolve()
    game.pass_priority()
    assert game.can_block(hauler, walker) == "WrongTime"
    game.advance_to("block")
    pairs = ((hauler, walker), (heron, walker), (heron, flier))
    assert game.legal_actions() == [game.pass_action(), *(game.block_action(*p) for p in pairs)]
    assert game.can_cast(broth) == "WrongTime"
    assert game.can_block(idler, walker) == "NotYourCreature"
    assert game.can_block(tired, walker) == "Tapped"
    assert game.can_block(hauler, idler) == "IllegalTarget"
    assert game.can_block(hauler, flier) == "OutOfReach"
    game.block(heron, walker)
    assert game.can_block(heron, flier) == "AlreadyBlocking"
    assert (game.blocking(heron), game.tapped(heron)) == (walker, False)
    assert game.log(BlockDeclared) == [BlockDeclared(blocker=heron, attacker=walker)]


@rule("stack.combat-damage", "stack.block")
def test_damage_is_dealt_at_once_and_to_blockers_in_the_order_declared(new_game):
    game = new_game()
    double, pike = game.summon(0, "Straw Double"), game.summon(0, "Grandfather Pike")
    heron, hauler = game.summon(1, "Stilt Heron"), game.summon(1, "Peat Hauler", damage=1)
    game.attack_with(pike, double)
    game.block_with({hauler: pike, heron: pike})
    game.advance_to("end")
    assert game.log(Damaged, Died) == [
        *(Damaged(target=hauler, amount=2), Damaged(target=heron, amount=3)),
        *(Damaged(target=pike, amount=3), Damaged(target=pike, amount=2)),
        Damaged(target=game.player(1), amount=1),
        *(Died(id=each) for each in (pike, heron, hauler)),
    ]

    # The first hit makes the blocker stronger, but every hit has been worked out by then.
    hurt = {"atMost": {"value": {"lifeOf": "you"}, "limit": 19}}
    game = new_game(cards=[creature("Avenger", auras=[{"to": "self", "attack": 3, "while": hurt}])])
    double, pike = game.summon(0, "Straw Double"), game.summon(0, "Grandfather Pike")
    avenger = game.summon(1, "Avenger")
    game.attack_with(double, pike)
    game.block_with({avenger: pike})
    game.advance_to("end")
    assert (game.life(1), game.health(pike)) == (19, 4)


@rule("stack.attack", "stack.trigger", "stack.new-object", "stack.combat-damage")
def test_attack_triggers_wait_for_the_whole_declaration_and_leaving_ends_an_attack(new_game):
    game = new_game()
    skipper, hauler, heron, idler = (
        game.summon(0, name)
        for name in ("Eel-Fleet Skipper", "Peat Hauler", "Stilt Heron", "Straw Double")
    )
    wall = game.summon(1, "Grandfather Pike")
    game.advance_to("attack")
    for each in (skipper, hauler, heron):
        game.order_attack(each, game.player(1))
    assert (len(game.waiting(0)), game.stack) == (1, [])
    game.pass_priority()
    game.resolve_top()
    assert [game.attack(each) for each in (skipper, hauler, heron, idler)] == [3, 4, 3, 1]
    game.cast("Sunken Stakes", player=1).target(skipper).resolve()
    game.block_with({wall: hauler})
    game.cast("Duck Under").target(hauler).resolve()
    assert (game.attacking(hauler), game.blocking(wall)) == (None, None)
    game.clear_log()
    game.advance_to("end")
    assert game.log(Damaged) == [Damaged(target=game.player(1), amount=3)]


@rule("stack.turn", "stack.block")
def test_no_step_is_skipped_when_every_attacker_has_gone(new_game):
    """The only attacker dies in one game, and is blinked out of combat in the other."""
    for answer, caster in (("Sunken Stakes", 1), ("Duck Under", 0)):
        game = new_game()
        hauler = game.summon(0, "Peat Hauler")
        game.summon(1, "Grandfather Pike")
        game.attack_with(hauler)
        game.cast(answer, player=caster).target(hauler).resolve()
        moments = []
        for _ in range(6):
            moments.append((game.step, game.to_act))
            assert game.legal_actions() == [game.pass_action()]
            game.pass_priority()
        assert moments == [
            *(("attacked", 0), ("attacked", 1), ("block", 1)),
            *(("blocked", 0), ("blocked", 1), ("end", 0)),
        ]
        assert game.life(1) == 20
