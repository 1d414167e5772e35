"""Stage 3: a target is chosen now and used later, and much can happen in between."""

from cardwright.testing import (
    Boosted,
    Cast,
    ChoiceMade,
    ChoiceOpened,
    Countered,
    Damaged,
    Died,
    Entered,
    Exiled,
    Fizzled,
    Resolved,
    ReturnedToHand,
    Tapped,
    Targeted,
    creature,
    rule,
    trick,
)

FIRST = {"target": 1}
CREATURE = {"type": "creature"}
NEWT = creature("Newt", attack=1, health=2)
PEBBLE = trick("Pebble", {"damage": {"to": FIRST, "amount": 2}}, targets=[CREATURE])


@rule("stack.slots")
def test_a_spell_with_one_slot_asks_for_a_target_and_then_hits_it(load_cards):
    dart = trick("Dart", {"damage": {"to": FIRST, "amount": 2}}, targets=[{"type": "player"}])
    game = load_cards([dart]).new_game()
    game.begin_cast("Dart")
    assert (game.asking, game.options) == ("target", [game.player(0), game.player(1)])
    game.choose(game.player(1))
    game.resolve_top()
    assert (game.life(0), game.life(1)) == (20, 18)


@rule("stack.fizzle")
def test_a_spell_whose_only_target_has_died_fizzles(load_cards):
    game = load_cards([NEWT, PEBBLE]).new_game()
    newt = game.summon(1, "Newt")
    slower = game.cast("Pebble").target(newt).put_on_stack()
    game.cast("Pebble").target(newt).resolve()
    game.resolve_top()
    assert (game.log()[-1], game.zone_of(slower)) == (Fizzled(id=slower), "graveyard")


@rule("stack.new-object", "stack.fizzle")
def test_a_creature_that_leaves_and_comes_back_is_no_longer_the_target(load_cards):
    dive = trick("Dive", {"blink": {"to": FIRST}}, targets=[CREATURE])
    game = load_cards([NEWT, PEBBLE, dive]).new_game()
    newt = game.summon(0, "Newt", damage=1)
    pebble = game.cast("Pebble").target(newt).put_on_stack()
    game.cast("Dive").target(newt).resolve()
    assert game.log()[-2:] == [Exiled(id=newt), Entered(player=0, id=newt)]
    game.resolve_top()
    assert (game.log()[-1], game.health(newt)) == (Fizzled(id=pebble), 2)


@rule("stack.counter", "stack.slots")
def test_a_countered_creature_goes_to_the_graveyard(load_cards):
    hush = trick("Hush", {"counter": {"to": FIRST}}, targets=[{"zone": "stack", "spell": True}])
    game = load_cards([NEWT, hush]).new_game()
    newt = game.begin_cast("Newt")
    game.begin_cast("Hush")
    assert game.options == [newt]
    game.choose(newt)
    game.resolve_top()
    assert (game.stack, game.zone_of(newt)) == ([], "graveyard")
    assert game.log(Countered, Entered) == [Countered(id=newt)]


@rule("stack.removal")
def test_one_creature_is_destroyed_and_another_goes_back_to_the_hand(load_cards):
    effects = {"destroy": {"to": FIRST}}, {"returnToHand": {"to": {"target": 2}}}
    game = load_cards([NEWT, trick("Weeding", *effects, targets=[CREATURE] * 2)]).new_game()
    first, second = game.summon(1, "Newt"), game.summon(1, "Newt")
    game.cast("Weeding").target(first, second).resolve()
    assert (game.graveyard(1), game.hand(1)) == ([first], [second])
    assert game.log()[-2:] == [Died(id=first), ReturnedToHand(player=1, id=second)]


@rule("stack.boost")
def test_a_boost_with_until_lasts_for_this_turn(load_cards):
    brave = {"boost": {"to": FIRST, "attack": 2, "until": "endOfTurn"}}
    game = load_cards([NEWT, trick("Pluck", brave, targets=[CREATURE])]).new_game()
    newt = game.summon(0, "Newt")
    game.cast("Pluck").target(newt).resolve()
    assert (game.attack(newt), game.log()[-1]) == (3, Boosted(id=newt))
    game.next_turn()
    assert game.attack(newt) == 1


@rule("stack.slots", "stack.cast")
def test_slots_are_asked_for_one_at_a_time_and_then_the_spell_is_paid_for(new_game):
    game = new_game()
    theirs, mine = game.summon(1, "Grandfather Pike"), game.summon(0, "Peat Hauler")
    game.summon(0, "Tallow Beacon")
    assert game.try_choose(mine) == "NoChoice"
    gaff = game.begin_cast("Gaff and Pin")
    assert (game.stack, game.mana(0), game.asking) == ([gaff], 10, "target")
    assert [game.choice[key] for key in ("player", "source", "min", "max")] == [0, gaff, 1, 1]
    assert game.options == [game.player(0), mine, game.player(1), theirs]
    assert game.legal_actions() == [game.choose_action(each) for each in game.options]
    assert (game.try_pass(), game.try_choose(gaff)) == ("ChoicePending", "BadChoice")
    game.choose(theirs)
    assert game.item(gaff)["targets"] == [theirs]
    game.choose(theirs)
    slot = [
        ChoiceOpened(player=0, about="target"),
        ChoiceMade(player=0),
        Targeted(id=gaff, target=theirs),
    ]
    assert (game.log(), game.mana(0)) == ([*slot, *slot, Cast(player=0, id=gaff)], 7)
    game.resolve_top()
    assert game.log(Damaged) == [Damaged(target=theirs, amount=3), Damaged(target=theirs, amount=1)]


@rule("stack.cast", "stack.slots", "stack.warded")
def test_a_spell_needs_a_target_for_every_slot_and_warded_keeps_out_only_enemies(new_game):
    game = new_game()
    mine, theirs = game.summon(0, "Glassback Terrapin"), game.summon(1, "Glassback Terrapin")
    assert game.can_cast("Pinch the Wick") == "NoLegalTarget"
    assert game.can_cast("Punt-Pole Joust") == "NoLegalTarget"
    hauler = game.summon(1, "Peat Hauler")
    assert game.cast("Punt-Pole Joust").target(mine, hauler).resolve().health_delta(hauler) == -2
    assert game.cast("Sleet off the Sea").resolve().health_delta(theirs) == -2
    game.begin_cast("Barley Courage")
    assert (game.asking, game.options) == ("target", [mine])


@rule("stack.counter", "stack.slots", "stack.warded")
def test_a_countered_spell_does_nothing_and_a_counter_can_be_countered(new_game):
    """The Terrapin is `warded`, but that counts only on the board."""
    game = new_game()
    terrapin = game.cast("Glassback Terrapin").put_on_stack()
    game.pass_priority()
    pinch = game.begin_cast("Pinch the Wick")
    assert game.options == [terrapin]
    game.choose(terrapin)
    answer = game.cast("Pinch the Wick", player=0).target(pinch).resolve().card
    assert (game.stack, game.graveyard(1), game.mana(1)) == ([terrapin], [pinch], 8)
    again = game.cast("Pinch the Wick", player=1).target(terrapin).resolve().card
    assert game.log(Resolved, Countered, Entered, Died) == [
        *(Resolved(id=answer), Countered(id=pinch)),
        *(Resolved(id=again), Countered(id=terrapin)),
    ]
    assert (game.stack, game.graveyard(0), game.mana(0)) == ([], [answer, terrapin], 5)


@rule("stack.illegal", "stack.fizzle")
def test_a_spell_that_loses_one_target_of_two_still_hits_the_other(new_game):
    """The slot that is left keeps its number: it takes the 1 damage, and not the 3."""
    game = new_game()
    hauler, pike = game.summon(1, "Peat Hauler"), game.summon(1, "Grandfather Pike")
    gaff = game.cast("Gaff and Pin").target(hauler, pike).put_on_stack()
    game.cast("Goose Grease", player=1).target(hauler).resolve()
    assert game.resolve_top().log[2:] == [Resolved(id=gaff), Damaged(target=pike, amount=1)]


@rule("stack.fizzle", "stack.illegal", "stack.removal")
def test_a_target_must_still_pass_its_filter_but_is_looked_at_only_once(new_game):
    grow, destroy = {"boost": {"to": FIRST, "attack": 5}}, {"destroy": {"to": FIRST}}
    game = new_game(cards=[trick("Fatten Up", grow, destroy, targets=[{"attackAtMost": 3}])])
    hauler, other = game.summon(1, "Peat Hauler"), game.summon(1, "Peat Hauler")
    ground = game.cast("Soft Ground").target(hauler).put_on_stack()
    game.cast("Barley Courage", player=1).target(hauler).resolve()
    assert game.resolve_top().log[2:] == [Fizzled(id=ground)]
    assert (game.zone_of(ground), game.zone_of(hauler)) == ("graveyard", "board")
    assert game.cast("Fatten Up").target(other).resolve().zone_of(other) == "graveyard"


@rule("stack.removal", "stack.new-object", "stack.damage")
def test_cards_are_destroyed_exiled_and_fetched_back_as_printed(new_game):
    to_hand = trick("Think Again", {"returnToHand": {"to": FIRST}}, targets=[{"zone": "stack"}])
    game = new_game(cards=[to_hand])
    beacon, pike = game.summon(1, "Tallow Beacon"), game.summon(1, "Grandfather Pike")
    theirs = game.summon(1, "Peat Hauler", damage=3)
    mine = game.summon(0, "Peat Hauler", tapped=True, damage=2)
    game.cast("Soft Ground").target(beacon).resolve()
    game.cast("Lost in the Haar").target(pike).resolve()
    game.cast("Wisp Sting").target(mine).resolve()
    drag = game.begin_cast("Drag the Millpond")
    assert (game.options, game.exile(1)) == ([mine], [pike])
    game.choose(mine)
    game.resolve_top()
    assert (game.stats(mine), game.tapped(mine), game.zone_of(drag)) == ((3, 3), False, "graveyard")
    broth = game.cast("Eel Broth").put_on_stack()
    game.cast("Think Again", player=1).target(broth).resolve()
    assert (game.stack, game.hand(0)) == ([], [mine, broth])
    assert game.log(Died, Exiled, ReturnedToHand) == [
        *(Died(id=beacon), Died(id=theirs), Exiled(id=pike), Died(id=mine)),
        *(ReturnedToHand(player=0, id=mine), ReturnedToHand(player=0, id=broth)),
    ]


@rule("stack.boost", "stack.damage")
def test_a_boost_ends_with_the_damage_that_it_was_covering(new_game):
    wither = trick("Ague", {"boost": {"to": FIRST, "attack": -4}}, targets=[{"type": "creature"}])
    game = new_game(cards=[wither])
    heron, hauler = game.summon(0, "Stilt Heron"), game.summon(0, "Peat Hauler")
    game.cast("Barley Courage").target(heron).resolve()
    game.cast("Ague").target(hauler).resolve()
    game.cast("Wisp Sting").target(heron).resolve()
    game.advance_to("end")
    assert (game.stats(heron), game.max_health(heron), game.stats(hauler)) == ((4, 1), 3, (0, 3))
    game.next_turn()
    assert game.log(Boosted, Died) == [Boosted(id=heron), Boosted(id=hauler)]
    assert (game.stats(heron), game.stats(hauler)) == ((2, 1), (0, 3))
    game.cast("Barley Courage").target(hauler).resolve()
    assert game.stats(hauler) == (2, 5), "The Ague stopped at 0, and left no debt."


@rule("stack.removal", "stack.resolve")
def test_an_effect_that_can_do_nothing_logs_nothing(new_game):
    """A tapped creature is not tapped again, and a card in exile is no creature."""
    moves = [{word: {"to": FIRST}} for word in ("exile", "exile", "destroy", "blink", "tap")]
    hit, boost = {"damage": {"to": FIRST, "amount": 1}}, {"boost": {"to": FIRST, "attack": 1}}
    feast = {"gainLife": {"amount": {"attackOf": FIRST}}}
    game = new_game(cards=[trick("Overkill", *moves, hit, boost, feast, targets=[{}])])
    pike = game.summon(1, "Grandfather Pike")
    overkill = game.cast("Overkill").target(pike).resolve()
    assert overkill.log[-2:] == [Resolved(id=overkill.card), Exiled(id=pike)]

    game.summon(0, "Stilt Heron")
    game.summon(1, "Peat Hauler")
    first, second = game.summon(1, "Stilt Heron"), game.summon(1, "Stilt Heron", tapped=True)
    assert game.cast("Fowler's Drop-Net").resolve().log[4:] == [
        Tapped(id=first),
        *(Damaged(target=first, amount=1), Damaged(target=second, amount=1)),
        *(Died(id=first), Died(id=second)),
    ]
