"""Stage 4: modes, X, and questions in the middle of a resolution."""

from cardwright.testing import ChoiceOpened, Damaged, Discarded, Drawn, LifeGained, rule, trick

DECK = ["Stilt Heron", "Peat Hauler", "Grandfather Pike", "Mudflat Courier", "Straw Double"]
THE_RIVAL = {"side": "enemy", "type": "player"}


@rule("stack.modes")
def test_a_modal_spell_runs_the_mode_that_was_announced(load_cards):
    modes = [{"effects": [{"gainLife": {"amount": amount}}]} for amount in (1, 5)]
    game = load_cards([trick("Pot Luck", modes=modes)]).new_game()
    game.begin_cast("Pot Luck")
    assert (game.asking, game.numbers) == ("modes", [0, 1])
    game.announce(1)
    game.resolve_top()
    assert game.life(0) == 25


@rule("stack.x")
def test_x_is_announced_paid_for_and_used(load_cards):
    game = load_cards([trick("Feast", {"gainLife": {"amount": "x"}}, cost=7, x=True)]).new_game()
    game.begin_cast("Feast")
    assert (game.asking, game.numbers) == ("x", [0, 1, 2, 3])
    game.announce(2)
    game.resolve_top()
    assert (game.mana(0), game.life(0)) == (1, 22)


@rule("stack.resolve")
def test_may_offers_its_own_card_and_names_it_as_the_source(load_cards):
    maybe = {"may": {"effects": [{"gainLife": {"amount": 2}}]}}
    game = load_cards([trick("Nibble", maybe)]).new_game()
    for answers, life in ((0, 20), (1, 22)):
        nibble = game.cast("Nibble").resolve().card
        assert (game.asking, game.options, game.choice["source"]) == ("pick", [nibble], nibble)
        game.choose(*game.options[:answers])
        assert (game.stack, game.life(0)) == ([], life)


@rule("stack.discard")
def test_a_player_who_must_discard_picks_the_card(load_cards):
    tithe = trick("Tithe", {"discard": {"player": {"each": THE_RIVAL}, "count": 1}})
    game = load_cards([tithe]).new_game()
    kept, lost = game.give(1, "Tithe"), game.give(1, "Tithe")
    game.cast("Tithe").resolve()
    assert (game.asking, game.to_act, game.options) == ("discard", 1, [kept, lost])
    game.choose(lost)
    assert (game.hand(1), game.log(Discarded)) == ([kept], [Discarded(player=1, id=lost)])


@rule("stack.modes", "stack.cast")
def test_exactly_two_different_modes_are_picked_from_those_that_can_be_aimed(new_game):
    game = new_game()
    game.summon(1, "Peat Hauler")
    assert game.try_announce(0) == "NoChoice"
    terms = game.begin_cast("Ferryman's Terms")
    assert (game.asking, game.numbers, game.options) == ("modes", [1, 2, 3], [])
    assert game.legal_actions() == [game.announce_action(*two) for two in ((1, 2), (1, 3), (2, 3))]
    for modes in ((1,), (1, 1), (0, 1), (1, 2, 3)):
        assert game.try_announce(*modes) == "BadChoice", f"The modes were {modes}."
    assert game.act({"action": "choose", "player": 0, "cards": [1, 2]}) == "BadChoice"
    game.announce(3, 2)
    assert game.item(terms)["modes"] == [2, 3]
    assert game.options == [game.player(0), game.player(1)]
    assert game.try_announce(0) == "BadChoice"


@rule("stack.modes", "stack.slots", "stack.illegal")
def test_modes_run_in_printed_order_and_each_has_its_own_first_slot(new_game):
    game = new_game()
    pike, (top, next_one) = game.summon(1, "Grandfather Pike"), game.deck(1)[:2]
    game.cast("Ferryman's Terms").modes(2, 1).target(pike, game.player(1)).resolve()
    assert game.log(Damaged, Drawn) == [Damaged(target=pike, amount=2), Drawn(player=1, id=top)]

    game.clear_log()
    game.cast("Ferryman's Terms").modes(1, 2).target(pike, game.player(1)).put_on_stack()
    game.cast("Duck Under", player=1).target(pike).resolve()
    game.resolve_top()
    assert game.log(Damaged, Drawn) == [Drawn(player=1, id=next_one)]


@rule("stack.modes", "stack.cast", "stack.fizzle")
def test_only_the_chosen_modes_count_and_too_few_open_modes_refuse_the_cast(new_game):
    life = {"effects": [{"gainLife": {"amount": 1}}]}
    fussy = trick("Fuss", choose=2, modes=[life, {"targets": [{"type": "relic"}], **life}])
    game = new_game(cards=[fussy])
    assert game.can_cast("Fuss") == "NoLegalTarget"
    game.begin_cast("Ebb or Flood")
    assert (game.asking, game.numbers) == ("modes", [1])
    game.announce(1)
    game.resolve_top()
    assert game.names(game.board(0)) == ["Puddle Frog"] * 2
    pike = game.summon(1, "Grandfather Pike", tapped=True)
    assert game.cast("Ebb or Flood").modes(0).target(pike).resolve().zone_of(pike) == "graveyard"

    frog = game.board(0)[0]
    game.cast("Ferryman's Terms").modes(1, 3).target(frog).put_on_stack()
    game.cast("Wisp Sting").target(frog).resolve()
    game.resolve_top()
    assert (game.stack, game.log(LifeGained)) == ([], []), "Its one target has gone."


@rule("stack.x", "stack.cast")
def test_x_comes_between_modes_and_targets_and_is_paid_for_and_remembered(new_game):
    game = new_game(p0={"mana": 6})
    sluices = game.begin_cast("Open the Sluices")
    assert (game.asking, game.numbers) == ("x", [0, 1, 2, 3, 4, 5])
    assert (game.try_announce(6), game.try_announce()) == ("BadChoice", "BadChoice")
    game.announce(3)
    game.choose(game.player(1))
    assert (game.item(sluices)["x"], game.mana(0)) == (3, 2)
    game.cast("Eel Broth").resolve()
    assert game.resolve_top().life_delta(1) == -3
    nothing = game.cast("Open the Sluices").x(0).target(game.player(1)).resolve()
    assert (nothing.mana_delta(0), nothing.zone_of(nothing.card)) == (-1, "graveyard")
    assert game.log(Damaged) == [Damaged(target=game.player(1), amount=3)]

    modes = [{"effects": [{"gainLife": {"amount": amount}}]} for amount in (1, "x")]
    game = new_game(cards=[trick("Haggle", x=True, modes=modes)])
    assert game.cast("Haggle").modes(1).x(4).resolve().life_delta(0) == 4
    assert [event.about for event in game.log(ChoiceOpened)] == ["modes", "x"]


@rule("stack.look", "stack.hidden")
def test_a_look_asks_what_goes_to_the_bottom_and_then_what_goes_highest(new_game):
    game = new_game(p0={"deck": DECK})
    heron, hauler, pike, courier, double = game.deck(0)
    asked = game.cast("Sound the Channel").until_choice().resolve().waiting_for
    assert (asked["about"], asked["min"], asked["max"]) == ("bottom", 0, 3)
    assert game.options == [heron, hauler, pike]
    assert game.view_for(1)["choice"]["options"] == [None] * 3
    assert game.view_for(0)["choice"] == game.choice
    game.choose()
    game.choose(pike)
    assert (game.asking, game.options) == ("top", [heron, hauler])
    game.choose(hauler)
    assert (game.hand(0), game.deck(0)) == ([pike], [hauler, heron, courier, double])

    game.clear_log()
    assert game.cast("Sound the Channel").bottom(courier, hauler).resolve().drawn(0) == [heron]
    assert game.deck(0) == [double, hauler, courier]
    assert game.log(ChoiceOpened) == [ChoiceOpened(player=0, about="bottom")]
    short = new_game(p0={"deck": DECK[:1]})
    assert short.cast("Sound the Channel").until_choice().resolve().waiting_for["max"] == 1


@rule("stack.discard", "stack.resolve")
def test_a_spell_stays_on_the_stack_while_somebody_thinks(new_game):
    game = new_game()
    first, kept, last = (game.give(1, name) for name in ("Eel Broth", *DECK[:2]))
    toll = game.cast("Causeway Toll").target(game.player(1)).resolve()
    asked = [toll.waiting_for[key] for key in ("about", "player", "source", "min", "max")]
    assert asked == ["discard", 1, toll.card, 2, 2]
    assert (game.stack, game.to_act, game.life(0)) == ([toll.card], 1, 20)
    assert game.can_cast(first) == "ChoicePending"
    game.choose(last, first)
    assert game.log(Discarded) == [Discarded(player=1, id=first), Discarded(player=1, id=last)]
    assert (game.stack, game.to_act, game.life(0)) == ([], 0, 21)
    for answer in ([kept], None):
        again = game.cast("Causeway Toll").target(game.player(1))
        assert (again.choosing(*answer) if answer else again).resolve().life_delta(0) == 1
    assert (game.hand(1), game.graveyard(1)) == ([], [first, last, kept])

    light = game.cast("Chase the Marsh Light").resolve()
    assert (game.asking, game.options, len(light.drawn(0))) == ("pick", [light.card], 1)
    game.choose(light.card)
    assert (game.life(0), len(game.hand(0))) == (20, 2)


@rule("stack.replay")
def test_a_game_can_be_copied_or_saved_in_the_middle_of_casting(new_game):
    game = new_game()
    pike = game.summon(1, "Grandfather Pike")
    game.begin_cast("Ferryman's Terms")
    game.announce(1, 2)
    game.choose(pike)
    assert (game.rebuild().view(), game.rebuild().log()) == (game.view(), game.log())
    for each, drawer in ((game.copy(), 0), (game.load(game.save()), 1), (game, 0)):
        each.choose(each.player(drawer))
        outcome = each.resolve_top()
        assert (each.health(pike), each.mana(0), len(outcome.drawn(drawer))) == (3, 6, 1)
        assert each.hand(1 - drawer) == []
