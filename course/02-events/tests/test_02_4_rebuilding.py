"""Stage 4: the log is the whole game, and a copy is a game of its own."""

from cardwright.testing import rule

DECK = ["Bloodfen Raptor", "Chillwind Yeti", "Test Filler"] * 5


def busy_game(new_game):
    """A game with something in every zone."""
    seat = {"deck": DECK, "shuffle": True}
    game = new_game(p0={**seat, "draw": 12}, p1={**seat, "draw": 3}, seed=7, rolls=[2])
    game.summon(0, "Bloodfen Raptor")
    game.summon(0, "Chillwind Yeti", position=0)
    game.give(1, "Bloodfen Raptor")
    return game


@rule("events.only")
def test_a_board_is_rebuilt_from_the_log(new_game):
    game = new_game(p0={"deck": []}, p1={"deck": []})
    raptor = game.summon(1, "Bloodfen Raptor")
    rebuilt = game.rebuild()
    assert rebuilt.board(1) == [raptor]
    assert rebuilt.name(raptor) == "Bloodfen Raptor"


@rule("events.only", "cards.damage")
def test_damage_is_rebuilt_from_the_log(new_game):
    """No public event mentions a placement's damage, so something of yours must."""
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    assert game.rebuild().health(yeti) == 3


@rule("events.only", "events.history")
def test_a_rebuilt_game_has_the_same_view_and_log(new_game):
    game = busy_game(new_game)
    rebuilt = game.rebuild()
    assert rebuilt.view() == game.view()
    assert rebuilt.full_log() == game.full_log()


@rule("events.only")
def test_an_earlier_log_rebuilds_the_game_as_it_was_then(new_game):
    game = busy_game(new_game)
    log_then, view_then = game.full_log(), game.view()
    late = game.summon(1, "Test Filler")
    assert game.board(1) == [late]
    assert game.rebuild(log_then).view() == view_then


@rule("events.copy")
def test_a_copy_has_the_same_view_and_log(new_game):
    game = busy_game(new_game)
    copy = game.copy()
    assert copy.view() == game.view()
    assert copy.full_log() == game.full_log()


@rule("events.copy")
def test_a_copy_and_its_original_do_not_feel_each_other(new_game):
    game = new_game()
    game.summon(0, "Test Filler")
    copy = game.copy()
    game.summon(0, "Bloodfen Raptor")
    copy.summon(0, "Chillwind Yeti")
    assert game.names(game.board(0)) == ["Test Filler", "Bloodfen Raptor"]
    assert copy.names(copy.board(0)) == ["Test Filler", "Chillwind Yeti"]
    assert (len(game.log()), len(copy.log())) == (2, 2)


@rule("events.only", "events.copy", "cards.instance")
def test_a_rebuilt_game_and_a_copy_go_on_as_the_original_does(new_game):
    """The next id is part of the game too."""
    game = busy_game(new_game)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        each.summon(1, "Bloodfen Raptor")
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
    assert rebuilt.rebuild().view() == game.view()
