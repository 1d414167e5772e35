"""Stage 1: what happens is written in the log."""

from cardwright.testing import Summoned, rule


@rule("events.history")
def test_a_minion_placed_on_the_board_logs_summoned(new_game):
    game = new_game()
    raptor = game.summon(0, "Bloodfen Raptor")
    assert game.log() == [Summoned(player=0, id=raptor, position=0)]


@rule("events.history", "zones.order")
def test_the_log_says_where_each_minion_stood_when_it_arrived(new_game):
    """An event records a moment. It does not change when the row does."""
    game = new_game()
    first = game.summon(1, "Bloodfen Raptor")
    second = game.summon(1, "Chillwind Yeti")
    third = game.summon(1, "Test Filler", position=0)
    assert game.log() == [
        Summoned(player=1, id=first, position=0),
        Summoned(player=1, id=second, position=1),
        Summoned(player=1, id=third, position=0),
    ]


@rule("setup.quiet")
def test_a_card_placed_in_a_hand_logs_no_public_event(new_game):
    game = new_game()
    raptor = game.give(0, "Bloodfen Raptor")
    assert game.hand(0) == [raptor]
    assert game.log() == []


@rule("events.history")
def test_the_log_only_grows_and_reading_adds_nothing(new_game):
    game = new_game()
    game.summon(0, "Bloodfen Raptor")
    earlier = game.full_log()
    game.view()
    assert game.full_log() == earlier
    game.summon(0, "Chillwind Yeti", position=0)
    assert len(game.log()) == 2
    assert game.full_log()[: len(earlier)] == earlier
