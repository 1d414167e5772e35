"""Stage 5: a trigger is one more thing on the stack."""

from cardwright.testing import (
    ChoiceOpened,
    Countered,
    Damaged,
    Died,
    Entered,
    Fizzled,
    TriggerStacked,
    relic,
    rule,
    trick,
)

ON_ENTERING = {"entered": {"self": True}}
GAIN = {"gainLife": {"amount": 1}}
MAY_GAIN = {"may": {"effects": [GAIN]}}


def sources(game, items):
    return [game.item(item)["source"] for item in items]


@rule("stack.trigger")
def test_a_trigger_is_left_waiting_while_a_spell_is_still_resolving(load_cards):
    """The spell stops to ask, which lets us look at the game before the spell is over."""
    ring = {"on": {"lifeGained": {}}, "effects": [{"draw": {"count": 1}}]}
    cards = [relic("Dinner Bell", triggers=[ring]), trick("Seconds", GAIN, MAY_GAIN)]
    game = load_cards(cards).new_game()
    bell, seconds = game.summon(0, "Dinner Bell"), game.begin_cast("Seconds")
    game.resolve_top()
    assert (game.asking, game.stack) == ("pick", [seconds])
    assert (sources(game, game.waiting(0)), game.hand(0)) == ([bell], [])


@rule("stack.trigger")
def test_a_trigger_waits_on_the_stack_as_a_spell_does(load_cards):
    greeting = {"on": ON_ENTERING, "effects": [{"gainLife": {"amount": 2}}]}
    game = load_cards([relic("Doormat", triggers=[greeting])]).new_game()
    doormat = game.begin_cast("Doormat")
    game.resolve_top()
    assert (sources(game, game.stack), game.life(0)) == ([doormat], 20)
    game.resolve_top()
    assert (game.stack, game.life(0)) == ([], 22)


@rule("stack.trigger-target")
def test_a_trigger_with_a_slot_asks_for_its_target(load_cards):
    hit = {"damage": {"to": {"target": 1}, "amount": 2}}
    snap = {"on": ON_ENTERING, "targets": [{"type": "player"}], "effects": [hit]}
    game = load_cards([relic("Mousetrap", triggers=[snap])]).new_game()
    game.cast("Mousetrap").resolve()
    assert (game.asking, game.choice["source"]) == ("target", game.top)
    game.choose(game.player(1))
    assert game.resolve_top().life_delta(1) == -2


@rule("stack.trigger-order")
def test_a_player_picks_which_of_two_triggers_goes_on_the_stack_first(load_cards):
    greetings = [{"on": ON_ENTERING, "effects": [GAIN]}] * 2
    game = load_cards([relic("Doormat", triggers=greetings)]).new_game()
    game.cast("Doormat").until_choice().resolve()
    assert (game.asking, game.stack) == ("order", [])
    first, second = game.options
    game.choose(second)
    assert (game.choice, game.stack) == (None, [second, first])


@rule("stack.trigger", "stack.resolve")
def test_a_may_in_a_trigger_offers_the_card_and_not_the_trigger(load_cards):
    greeting = {"on": ON_ENTERING, "effects": [MAY_GAIN]}
    game = load_cards([relic("Doormat", triggers=[greeting])]).new_game()
    doormat = game.cast("Doormat").resolve().card
    assert (game.asking, game.options, game.choice["source"]) == ("pick", [doormat], doormat)
    game.choose(doormat)
    assert (game.stack, game.life(0)) == ([], 21)


@rule("stack.trigger", "stack.discard")
def test_a_discard_in_a_trigger_names_the_trigger_as_its_source(load_cards):
    toll = {"on": ON_ENTERING, "effects": [{"discard": {"player": "you", "count": 1}}]}
    game = load_cards([relic("Toll Bar", triggers=[toll])]).new_game()
    game.give(0, "Toll Bar")
    game.cast(game.give(0, "Toll Bar")).resolve()
    assert (game.asking, game.choice["source"]) == ("discard", game.top)


@rule("stack.trigger", "stack.trigger-target")
def test_a_trigger_is_aimed_as_it_goes_on_the_stack_and_outlives_its_card(new_game):
    game = new_game()
    hauler = game.summon(1, "Peat Hauler")
    slinger = game.cast("Reedbed Slinger").resolve().card
    trigger = game.top
    assert game.log()[-3:] == [
        Entered(player=0, id=slinger),
        TriggerStacked(player=0, id=trigger, source=slinger),
        ChoiceOpened(player=0, about="target"),
    ]
    assert (game.choice["source"], game.options) == (trigger, [hauler])
    assert (trigger != slinger, game.item(trigger)["name"]) == (True, "Reedbed Slinger")
    game.choose(hauler)
    game.cast("Wisp Sting", player=1).target(slinger).resolve()
    assert (game.zone_of(slinger), game.stack, game.health(hauler)) == ("graveyard", [trigger], 3)
    assert game.resolve_top().health_delta(hauler) == -1
    assert (game.stack, game.graveyard(0)) == ([], [slinger])


@rule("stack.trigger-target", "stack.counter", "stack.fizzle")
def test_a_trigger_can_be_dropped_countered_or_left_without_a_target(new_game):
    game = new_game()
    game.summon(1, "Glassback Terrapin")
    alone = game.cast("Reedbed Slinger").resolve()
    assert (alone.log[-1], game.waiting(0)) == (Entered(player=0, id=alone.card), [])

    heron = game.summon(1, "Stilt Heron")
    for answer, ending in (("Damp Tinder", Countered), ("Duck Under", Fizzled)):
        game.cast("Reedbed Slinger").resolve()
        game.choose(heron)
        trigger = game.top
        game.pass_priority()
        assert game.can_cast("Pinch the Wick") == "NoLegalTarget", "A trigger is not a spell."
        game.cast(answer).target(trigger if ending is Countered else heron).resolve()
        if ending is Fizzled:
            game.resolve_top()
        assert game.log(ending) == [ending(id=trigger)]
    assert (game.stack, game.graveyard(0), game.health(heron)) == ([], [], 1)


@rule("stack.trigger-order")
def test_the_current_player_stacks_first_in_the_order_that_they_choose(new_game):
    game = new_game()
    game.next_turn()
    waiting_player = game.summon(0, "Parish Sexton")
    toad, old, young = (
        game.summon(1, name) for name in ("Broody Natterjack", "Parish Sexton", "Parish Sexton")
    )
    game.cast("Wisp Sting").target(toad).until_choice().resolve()
    assert [game.choice[key] for key in ("about", "player", "source")] == ["order", 1, None]
    # The Natterjack came to the graveyard after the Sextons came to the board.
    assert sources(game, game.options) == [old, young, toad]
    assert (game.waiting(1), len(game.waiting(0)), game.stack) == (game.options, 1, [])
    game.choose(game.options[2])
    game.choose(game.options[1])
    assert sources(game, game.stack) == [toad, young, old, waiting_player]
    assert (game.choice, game.to_act) == (None, 1)
    first = game.resolve_top()
    assert (first.life_delta(0), first.life_delta(1)) == (1, 0)


@rule("stack.trigger", "stack.check")
def test_a_card_hears_a_step_only_if_it_is_on_the_board_afterwards(new_game):
    """The Nettlebed is hurt a step before it dies. The Sexton dies in the Heron's own step."""
    game = new_game()
    sexton, nettles = (game.summon(1, n, damage=2) for n in ("Parish Sexton", "Grudging Nettlebed"))
    heron, toad = game.summon(1, "Stilt Heron"), game.summon(0, "Broody Natterjack")
    game.bury(0, "Parish Sexton")
    game.give(0, "Parish Sexton")
    game.cast("Sleet off the Sea").put_on_stack()
    assert game.resolve_top().log[-6:] == [
        *(Died(id=each) for each in (toad, sexton, nettles, heron)),
        TriggerStacked(player=0, id=game.stack[0], source=toad),
        TriggerStacked(player=1, id=game.stack[-1], source=nettles),
    ]
    outcome = game.resolve_all()
    assert (outcome.life_delta(0), outcome.life_delta(1)) == (-2, 0)
    assert game.names(game.board(0)) == ["Puddle Frog"] * 2
    second = game.summon(0, "Broody Natterjack")
    assert game.cast("Lost in the Haar").target(second).resolve().zone_of(second) == "exile"
    assert len(game.board(0)) == 2, "To be exiled is not to die."


@rule("stack.trigger", "stack.priority", "stack.last-first")
def test_a_cast_trigger_goes_above_its_spell_and_the_caster_keeps_priority(new_game):
    game = new_game()
    bittern, leech = game.summon(1, "Gossiping Bittern"), game.summon(1, "Well-Fed Leech")
    game.cast("Eel Broth").resolve()
    assert (game.life(0), game.log(TriggerStacked)) == (23, [])
    broth = game.cast("Eel Broth", player=1).put_on_stack()
    assert (sources(game, game.stack), game.to_act) == ([None, bittern], 1)
    game.resolve_top()
    assert (game.stack, game.attack(bittern)) == ([broth], 3)
    game.resolve_all()
    game.next_turn()
    game.cast("Straw Double").resolve()
    assert (game.stats(bittern), game.stats(leech)) == ((1, 3), (2, 3))


@rule("stack.trigger-if")
def test_an_if_that_is_false_at_the_time_raises_no_trigger_at_all(new_game):
    """It is too late to become true after the event, even within the same spell."""
    low = {"atMost": {"value": {"lifeOf": "you"}, "limit": 10}}
    gain, hurt = {"gainLife": {"amount": 1}}, {"damage": {"to": "you", "amount": 5}}
    cup = {"on": {"lifeGained": {}}, "if": low, "effects": [{"draw": {"count": 1}}]}
    cards = [trick("Binge", gain, hurt), relic("Begging Cup", triggers=[cup])]
    game = new_game(p0={"life": 12}, cards=cards)
    game.summon(0, "Begging Cup")
    assert game.cast("Binge").resolve().drawn(0) == []
    assert (game.life(0), game.log(TriggerStacked)) == (8, [])
    assert len(game.cast("Binge").resolve().drawn(0)) == 1


@rule("stack.trigger", "stack.turn")
def test_a_step_does_not_end_while_its_triggers_are_on_the_stack(new_game):
    game = new_game(p1={"life": 10})
    game.summon(0, "Curfew Rattle")
    rattle, bell = game.summon(1, "Curfew Rattle"), game.summon(1, "Almshouse Bell")
    game.advance_to("end")
    assert sources(game, game.stack) == [rattle]
    game.resolve_top()
    assert game.log(Damaged) == [Damaged(target=game.player(0), amount=1)]
    assert (game.turn, game.step, game.to_act) == (1, "end", 0)
    game.next_turn()
    assert (game.step, len(game.hand(1)), sources(game, game.stack)) == ("main", 1, [bell])
    outcome = game.resolve_top()
    assert (outcome.life_delta(1), len(outcome.drawn(1))) == (2, 1)
