"""Stage 3: an illegal action is refused with a reason, and changes nothing."""

from cardwright.testing import minion, rule

GIANT = minion("Giant", cost=11)


def fill_board(game, player):
    for _ in range(7):
        game.summon(player, "Test Filler")


def illegal_actions(game):
    """Fills player 0's side, and gives actions by the code that should refuse them."""
    fill_board(game, 0)
    return {
        "UnknownAction": {"action": "flip_the_table", "player": 0},
        "NotYourTurn": game.end_turn_action(player=1),
        "NotInHand": game.play_action(game.deck(0)[0]),
        "NotEnoughMana": game.play_action("Giant"),
        "BoardFull": game.play_action("River Crocolisk"),
    }


@rule("turn.own")
def test_only_the_current_player_may_act(new_game):
    game = new_game()
    assert game.try_play("River Crocolisk", player=1) == "NotYourTurn"
    assert game.try_end_turn(player=1) == "NotYourTurn"
    game.end_turn()
    assert game.try_end_turn(player=0) == "NotYourTurn"


@rule("play.from-hand")
def test_only_a_card_in_your_own_hand_can_be_played(new_game):
    game = new_game()
    theirs, standing = game.give(1, "River Crocolisk"), game.summon(0, "River Crocolisk")
    assert game.try_play(theirs) == "NotInHand"
    assert game.try_play(standing) == "NotInHand"
    assert game.try_play(game.deck(0)[0]) == "NotInHand"


@rule("play.from-hand")
def test_an_id_that_means_nothing_is_refused_and_is_no_crash(new_game):
    game = new_game()
    assert game.try_play(987_654_321) == "NotInHand"


@rule("cost.pay")
def test_a_card_must_be_paid_for_in_mana_and_not_in_crystals(new_game):
    game = new_game(p0={"mana": 5})
    game.play("River Crocolisk")
    assert game.try_play("Chillwind Yeti") == "NotEnoughMana"


@rule("effects.board-limit")
def test_a_seventh_minion_can_be_played_but_not_an_eighth(new_game):
    game = new_game()
    fill_board(game, 0)
    game.end_turn()
    outcomes = [game.try_play("Test Filler") for _ in range(8)]
    assert outcomes == [None] * 7 + ["BoardFull"]


@rule("play.position", "action.refused")
def test_a_position_must_be_in_the_row(new_game):
    game = new_game()
    game.summon(0, "Chillwind Yeti")
    crocolisk = game.give(0, "River Crocolisk")
    assert game.try_play(crocolisk, position=-1) == "BadPosition"
    assert game.try_play(crocolisk, position=2) == "BadPosition"
    assert game.mana(0) == 10
    assert game.try_play(crocolisk, position=1) is None


@rule("action.refused")
def test_the_first_reason_in_the_contracts_order_is_given(new_game):
    """Each action here is wrong in every way that the ones below it are, and in one more."""
    game = new_game(cards=[GIANT])
    fill_board(game, 0)
    not_held = game.summon(1, "Giant")
    assert game.act({"action": "flip_the_table", "player": 1}) == "UnknownAction"
    assert game.try_play(not_held, position=9, player=1) == "NotYourTurn"
    assert game.try_play(not_held, position=9) == "NotInHand"
    assert game.try_play("Giant", position=9) == "NotEnoughMana"
    assert game.try_play("River Crocolisk", position=9) == "BoardFull"


@rule("action.refused")
def test_a_refused_action_changes_nothing(new_game):
    game = new_game(cards=[GIANT])
    actions = illegal_actions(game)
    view, log = game.view(), game.full_log()
    for code, action in actions.items():
        assert game.act(action) == code
        assert game.view() == view
        assert game.full_log() == log


@rule("action.legal")
def test_why_not_gives_the_refusal_that_act_would(new_game):
    game = new_game(cards=[GIANT])
    for code, action in illegal_actions(game).items():
        assert game.why_not(action) == code


@rule("action.legal")
def test_asking_about_a_legal_action_does_not_take_it(new_game):
    game = new_game()
    crocolisk = game.give(0, "River Crocolisk")
    view, log = game.view(), game.full_log()
    assert game.can_play(crocolisk) is None
    assert game.why_not(game.end_turn_action()) is None
    assert game.view() == view
    assert game.full_log() == log
