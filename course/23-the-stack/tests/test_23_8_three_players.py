"""Stage 8, optional: "the opponent" was an assumption."""

from cardwright.testing import Damaged, Discarded, Exiled, GameEnded, Passed, PlayerLost, rule


@rule("stack.three", "stack.trigger-order", "stack.discard")
def test_priority_triggers_and_turns_go_round_three_seats(new_game):
    game = new_game(p2={})
    sextons = [game.summon(player, "Parish Sexton") for player in range(3)]
    first, last = game.give(0, "Straw Double"), game.give(2, "Straw Double")
    game.next_turn()
    game.clear_log()
    quarrel = game.cast("Quarrel at the Ford").choosing(first).choosing(last).resolve()
    assert game.log(Passed) == [Passed(player=1), Passed(player=2), Passed(player=0)]
    assert game.log(Discarded) == [Discarded(player=0, id=first), Discarded(player=2, id=last)]
    assert [len(quarrel.drawn(player)) for player in range(3)] == [1, 1, 1]

    game.cast("Wisp Sting").target(game.summon(0, "Straw Double")).put_on_stack()
    game.resolve_top()
    assert [game.item(each)["source"] for each in game.stack] == [*sextons[1:], sextons[0]]
    for player in (2, 0):
        game.next_turn()
        assert game.current == player


@rule("stack.three", "stack.block", "stack.leave")
def test_each_defender_blocks_for_themselves_and_a_loser_is_skipped(new_game):
    game = new_game(p1={"life": 3}, p2={})
    left, right = game.summon(0, "Peat Hauler"), game.summon(0, "Peat Hauler")
    idler, pike = game.summon(1, "Straw Double"), game.summon(2, "Grandfather Pike")
    game.advance_to("attack")
    game.order_attack(right, game.player(2))
    game.order_attack(left, game.player(1))
    game.advance_to("block")
    assert (game.to_act, game.can_block(idler, right)) == (1, "IllegalTarget")
    game.pass_priority()
    game.block(pike, right)
    game.next_turn()
    assert (game.log(PlayerLost, GameEnded), game.current) == ([PlayerLost(player=1)], 2)
    game.advance_to("attack")
    attack = game.attack_action(pike, game.player(0))
    assert game.legal_actions() == [game.pass_action(), attack]


@rule("stack.three", "stack.block")
def test_a_defender_whose_attacker_has_died_is_still_asked_to_block(new_game):
    game = new_game(p2={})
    left, right = game.summon(0, "Peat Hauler"), game.summon(0, "Peat Hauler")
    game.advance_to("attack")
    game.order_attack(left, game.player(1))
    game.order_attack(right, game.player(2))
    game.pass_priority()
    game.cast("Sunken Stakes", player=1).target(left).resolve()
    game.advance_to("block")
    assert game.to_act == 1
    game.pass_priority()
    assert (game.step, game.to_act) == ("block", 2)


@rule("stack.leave", "stack.win")
def test_a_player_who_loses_on_their_own_turn_takes_their_cards_and_leaves_the_turn(new_game):
    game = new_game(p0={"life": 2}, p1={"life": 2}, p2={})
    nettles, loser = game.summon(0, "Grudging Nettlebed"), game.player(0)
    almanac = game.cast("Thumb the Almanac").put_on_stack()
    game.cast("Gaff and Pin", player=2).target(loser, nettles).resolve()
    assert game.log()[-2:] == [Damaged(target=nettles, amount=1), PlayerLost(player=0)]
    assert (game.is_out(0), game.waiting(0)) == (True, [])
    assert (game.exile(0), game.stack, game.log(Exiled)) == ([nettles, almanac], [], [])
    assert (game.current, game.to_act, game.winner) == (0, 1, None)
    game.pass_priority()
    game.pass_priority()
    assert (game.step, game.to_act) == ("end", 1)
    game.pass_priority()
    game.begin_cast("Wisp Sting")
    assert game.options == [game.player(1), game.player(2)]
    game.choose(game.player(1))
    game.resolve_top()
    assert game.winner == 2
