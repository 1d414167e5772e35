"""Stage 2: a spell waits on the stack until everybody has passed."""

from cardwright.testing import (
    Cast,
    Damaged,
    Died,
    Entered,
    GameEnded,
    LifeGained,
    Passed,
    PlayerLost,
    Resolved,
    creature,
    relic,
    rule,
    trick,
)


@rule("stack.cast", "stack.last-first")
def test_casting_pays_for_a_card_and_puts_it_on_the_stack(load_cards):
    game = load_cards([creature("Newt", cost=2)]).new_game()
    newt = game.begin_cast("Newt")
    assert (game.stack, game.hand(0), game.board(0), game.mana(0)) == ([newt], [], [], 8)
    assert (game.to_act, game.log()) == (0, [Cast(player=0, id=newt)])


@rule("stack.resolve", "stack.all-pass")
def test_two_passes_bring_a_creature_from_the_stack_to_the_board(load_cards):
    game = load_cards([creature("Newt")]).new_game()
    newt = game.begin_cast("Newt")
    game.pass_priority()
    game.pass_priority()
    assert (game.stack, game.board(0), game.step, game.to_act) == ([], [newt], "main", 0)
    assert game.log()[-2:] == [Resolved(id=newt), Entered(player=0, id=newt)]


@rule("stack.resolve")
def test_a_trick_runs_its_effect_and_goes_to_the_graveyard(load_cards):
    game = load_cards([trick("Tonic", {"gainLife": {"amount": 2}})]).new_game()
    tonic = game.begin_cast("Tonic")
    game.pass_priority()
    game.pass_priority()
    assert (game.stack, game.graveyard(0), game.life(0)) == ([], [tonic], 22)
    assert game.log()[-2:] == [Resolved(id=tonic), LifeGained(player=0, amount=2)]


@rule("stack.check", "stack.damage")
def test_a_creature_dies_of_damage_once_the_spell_has_resolved(load_cards):
    hail = trick("Hail", {"damage": {"to": {"each": {"type": "creature"}}, "amount": 2}})
    game = load_cards([hail, creature("Newt", health=2), creature("Ox", health=3)]).new_game()
    newt, ox = game.summon(1, "Newt"), game.summon(1, "Ox")
    game.cast("Hail").resolve()
    assert (game.board(1), game.graveyard(1), game.health(ox)) == ([ox], [newt], 1)
    assert game.log(Died) == [Died(id=newt)]


@rule("stack.check", "stack.win")
def test_a_player_with_no_life_left_loses(load_cards):
    hemlock = trick("Hemlock", {"damage": {"to": "you", "amount": 20}})
    game = load_cards([hemlock]).new_game()
    game.cast("Hemlock").resolve()
    assert game.log()[-2:] == [PlayerLost(player=0), GameEnded(winner=1)]
    assert (game.winner, game.to_act, game.is_out(0)) == (1, None, True)


@rule("stack.boost")
def test_an_aura_changes_the_creatures_that_it_selects(load_cards):
    friends = {"each": {"side": "friendly", "type": "creature"}}
    banner = relic("Banner", auras=[{"to": friends, "attack": 2, "keywords": ["swift"]}])
    game = load_cards([banner, creature("Newt", attack=1)]).new_game()
    mine, theirs = game.summon(0, "Newt"), game.summon(1, "Newt")
    game.summon(0, "Banner")
    assert (game.attack(mine), game.keywords(mine)) == (3, ["swift"])
    assert (game.attack(theirs), game.keywords(theirs)) == (1, [])


@rule("stack.last-first", "stack.resolve", "stack.priority")
def test_a_creature_waits_on_the_stack_until_both_players_pass(new_game):
    game = new_game(p0={"mana": 4})
    hauler = game.begin_cast("Peat Hauler")
    assert game.to_act == 0, "Player 0 cast the spell, and so should still have priority."
    assert (game.stack, game.hand(0), game.board(0), game.mana(0)) == ([hauler], [], [], 1)
    item = game.item(hauler)
    assert (item["name"], item["player"], item["source"]) == ("Peat Hauler", 0, None)
    game.pass_priority()
    assert (game.stack, game.to_act) == ([hauler], 1)
    game.pass_priority()
    assert (game.stack, game.board(0), game.step, game.to_act) == ([], [hauler], "main", 0)
    assert game.log() == [
        Cast(player=0, id=hauler),
        Passed(player=0),
        Passed(player=1),
        Resolved(id=hauler),
        Entered(player=0, id=hauler),
    ]


@rule("stack.all-pass", "stack.priority", "stack.last-first")
def test_a_cast_or_a_resolution_starts_the_count_of_passes_again(new_game):
    game = new_game()
    first = game.begin_cast("Eel Broth")
    game.pass_priority()
    second = game.begin_cast("Eel Broth")
    assert (game.to_act, game.mana(1)) == (1, 9)
    game.pass_priority()
    assert (game.stack, game.to_act) == ([first, second], 0)
    third = game.begin_cast("Eel Broth")
    assert game.stack == [first, second, third]
    for left in ([first, second], [first], []):
        game.pass_priority()
        assert len(game.stack) == len(left) + 1
        game.pass_priority()
        assert (game.stack, game.to_act) == (left, 0)
    assert (game.graveyard(0), game.life(0), game.life(1)) == ([third, first], 26, 23)


@rule("stack.timing", "stack.cast", "stack.turn")
def test_only_a_trick_may_be_cast_out_of_turn_or_in_response(new_game):
    game = new_game(p0={"mana": 4})
    names = ("Eel Broth", "Straw Double", "Thumb the Almanac", "Tallow Beacon")
    mine, theirs = ([game.give(player, name) for name in names] for player in (0, 1))
    only_the_trick = [None, "WrongTime", "WrongTime", "WrongTime"]
    assert game.legal_actions() == [game.pass_action(), *map(game.cast_action, mine)]
    assert game.can_cast(theirs[0], player=1) == "NotYourTurn"
    assert game.can_cast(theirs[0]) == "NotCastable"
    assert game.can_cast(game.bury(0, "Eel Broth")) == "NotCastable"

    game.begin_cast("Eel Broth")
    assert [game.can_cast(card) for card in mine] == only_the_trick
    game.resolve_all()
    assert [game.can_cast(card) for card in mine] == [None, None, None, "NotEnoughMana"]
    game.pass_priority()
    assert [game.can_cast(card) for card in theirs] == only_the_trick
    game.advance_to("attack")
    assert game.can_cast(mine[0]) == "WrongTime"
    game.advance_to("end")
    assert [game.can_cast(card) for card in mine] == only_the_trick
    game.next_turn()
    assert game.cast(mine[0], player=0).resolve().life_delta(0) == 3
    assert (game.mana(0), game.to_act) == (2, 1)


@rule("stack.resolve", "stack.boost")
def test_effects_run_in_order_and_a_board_has_no_limit(new_game):
    game = new_game()
    moth = game.summon(0, "Wickside Moth")
    for player in (0, 0, 0, 0, 0, 0, 1):
        game.summon(player, "Straw Double")
    assert game.cast("Spawning Season").resolve().life_delta(0) == 9
    assert game.names(game.board(0))[7:] == ["Puddle Frog"] * 2
    top = game.deck(0)[:2]
    assert game.cast("Thumb the Almanac").resolve().drawn(0) == top

    game.cast("Tallow Beacon").put_on_stack()
    assert (game.stats(moth), game.keywords(moth)) == ((1, 2), [])
    game.resolve_top()
    assert (game.stats(moth), game.keywords(moth)) == ((2, 3), ["soaring"])
    assert game.stats(game.board(1)[0]) == (1, 1)


@rule("stack.check", "stack.damage", "stack.boost")
def test_the_dead_go_together_and_the_check_is_repeated(new_game):
    """The Hauler is alive at the first look, and dies of losing the Piper's aura."""
    friends = {"each": {"side": "friendly", "type": "creature", "other": True}}
    game = new_game(cards=[creature("Piper", auras=[{"to": friends, "health": 1}])])
    heron = game.summon(1, "Stilt Heron")
    hauler, piper = game.summon(0, "Peat Hauler", damage=1), game.summon(0, "Piper")
    pike = game.summon(1, "Grandfather Pike")
    sleet = game.cast("Sleet off the Sea").resolve().card
    assert game.log(Damaged, Died) == [
        *(Damaged(target=each, amount=2) for each in (hauler, piper, heron, pike)),
        *(Died(id=each) for each in (piper, heron, hauler)),
    ]
    assert (game.graveyard(0), game.health(pike)) == ([sleet, piper, hauler], 3)


@rule("stack.check", "stack.win")
def test_nobody_loses_until_a_spell_has_finished(new_game):
    game = new_game(p0={"life": 2}, p1={"life": 3})
    beneath = game.cast("Eel Broth", player=1).put_on_stack()
    game.cast("Bitter Fenwort", player=0).resolve()
    assert game.log()[-5:] == [
        Damaged(target=game.player(0), amount=3),
        Damaged(target=game.player(1), amount=3),
        LifeGained(player=0, amount=4),
        PlayerLost(player=1),
        GameEnded(winner=0),
    ]
    assert (game.winner, game.to_act, game.is_out(0), game.is_out(1)) == (0, None, False, True)
    assert (game.stack, game.legal_actions()) == ([beneath], [])
    assert game.try_pass(player=0) == "GameOver"


@rule("stack.check", "stack.win")
def test_drawing_from_an_empty_deck_loses_and_losing_together_is_a_draw(new_game):
    game = new_game(p0={"deck": ["Straw Double"] * 2}, p1={"deck": []})
    assert len(game.cast("Thumb the Almanac").resolve().drawn(0)) == 2
    assert game.winner is None
    game.next_turn()
    assert (game.winner, game.life(1)) == (0, 20)

    hit_them = {"damage": {"to": {"each": {"side": "enemy"}}, "amount": 20}}
    game = new_game(p0={"deck": []}, cards=[trick("Deluge", hit_them, {"draw": {"count": 1}})])
    assert game.cast("Deluge").resolve().log[-3:] == [
        PlayerLost(player=0),
        PlayerLost(player=1),
        GameEnded(winner="draw"),
    ]


@rule("stack.replay", "events.no-rerun")
def test_a_rebuild_keeps_what_a_trick_did_even_if_the_card_has_changed(new_game):
    """Tonic gave 2 life. In the library of the rebuild, it would give 7."""
    with_new_text = new_game(cards=[trick("Tonic", {"gainLife": {"amount": 7}})])
    game = new_game(cards=[trick("Tonic", {"gainLife": {"amount": 2}})])
    game.cast("Tonic").resolve()
    game.next_turn()
    rebuilt = with_new_text.rebuild(game.full_log())
    assert rebuilt.life(0) == 22
    assert (rebuilt.view(), rebuilt.log()) == (game.view(), game.log())
