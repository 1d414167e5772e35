"""Stage 4: the engine lists what may be done, and the list is never wrong."""

from cardwright.testing import minion, rule


@rule("action.legal")
def test_with_an_empty_hand_you_can_only_end_the_turn(new_game):
    game = new_game()
    assert game.legal_actions() == [{"action": "end_turn", "player": 0}]


@rule("action.legal", "cost.pay")
def test_each_copy_that_you_can_afford_is_listed_once_with_no_position(new_game):
    game = new_game(p0={"mana": 2})
    game.summon(0, "Test Filler")
    first, second = game.give(0, "River Crocolisk"), game.give(0, "River Crocolisk")
    game.give(0, "Chillwind Yeti")
    assert game.legal_actions() == [
        {"action": "play", "player": 0, "card": first},
        {"action": "play", "player": 0, "card": second},
        {"action": "end_turn", "player": 0},
    ]


@rule("action.legal", "turn.own")
def test_only_the_current_players_actions_are_listed(new_game):
    game = new_game(p0={"draw": 2})
    game.end_turn()
    [drawn] = game.hand(1)
    assert game.legal_actions() == [game.play_action(drawn), game.end_turn_action()]


@rule("action.legal", "effects.board-limit")
def test_no_minion_is_listed_while_the_board_is_full(new_game):
    game = new_game()
    for _ in range(7):
        game.summon(0, "Test Filler")
    game.give(0, "River Crocolisk")
    assert game.legal_actions() == [game.end_turn_action()]


@rule("action.legal")
def test_every_listed_action_is_accepted_and_listing_changes_nothing(new_game):
    game = new_game(p0={"mana": 0}, cards=[minion("Stray Cat", cost=0)])
    game.give(0, "Stray Cat")
    game.give(0, "Test Filler")
    view, log = game.view(), game.full_log()
    assert [game.copy().act(action) for action in game.legal_actions()] == [None, None]
    assert game.view() == view
    assert game.full_log() == log


@rule("events.only", "events.copy")
def test_turns_and_mana_survive_a_rebuild_and_a_copy(new_game):
    game = new_game(p0={"mana": 2}, p1={"mana": 4})
    game.end_turn()
    game.play("River Crocolisk")
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert (each.turn, each.current, each.mana(1), each.crystals(1)) == (2, 1, 3, 5)
        each.play("Test Filler", position=0)
        each.end_turn()
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
