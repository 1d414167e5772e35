"""Stage 2: what a turn brings, and the two ways in which a game ends."""

from cardwright.testing import (
    ChoiceMade,
    ChoiceOpened,
    CreditsGained,
    Drawn,
    GameEnded,
    Rolled,
    StepStarted,
    TurnEnded,
    TurnStarted,
    die,
    fillers,
    leader,
    rule,
)

SIX_OF_THEIRS = [die(sides, 1, owner=1) for sides in (4, 6, 8, 10, 12, 20)]


@rule("heist.turn")
def test_ending_a_turn_brings_the_rival_credits_and_a_card(new_game):
    game = new_game(p1={"deck": fillers(2), "credits": 0})
    top = game.deck(1)[0]
    game.end_turn()
    assert (game.turn, game.current, game.step, game.to_act) == (2, 1, "main", 1)
    assert (game.credits(1), game.hand(1)) == (3, [top])


@rule("heist.turn", "heist.roll-in", "heist.spent")
def test_a_turn_readies_pays_draws_and_rolls_in_that_order(new_game):
    game = new_game(
        p0={"credits": 2},
        p1={"deck": fillers(2), "credits": 4, "supply": [4, 8], "haul": [die(6, 2, owner=1)]},
        rolls=[6],
        cards=[leader("Planner")],
    )
    ours, theirs = (game.summon(player, "Hired Hand", spent=True) for player in (0, 1))
    planner = game.add_leader(1, "Planner", face_up=True, spent=True)
    top, (d4, d8) = game.deck(1)[0], game.supply(1)
    game.end_turn()
    assert (game.step, game.to_act, game.asking, game.options) == ("start", 1, "roll", [d4, d8])
    assert [game.choice[key] for key in ("player", "source", "min", "max")] == [1, None, 1, 1]
    assert [game.spent(each) for each in (ours, theirs, planner)] == [True, False, False]
    game.choose(d8)
    assert game.log() == [
        TurnEnded(player=0),
        TurnStarted(player=1, turn=2),
        StepStarted(step="start"),
        CreditsGained(player=1, amount=3),
        Drawn(player=1, id=top),
        ChoiceOpened(player=1, about="roll"),
        ChoiceMade(player=1),
        Rolled(id=d8, value=7),
        StepStarted(step="main"),
    ]
    assert (game.credits(0), game.credits(1)) == (2, 7)
    assert (game.supply(1), game.values(1), game.reputation(1)) == ([d4], [2, 7], 9)


@rule("heist.roll-in")
def test_the_d20_waits_until_last_and_an_empty_supply_asks_nothing(new_game):
    """One die is still a choice."""
    game = new_game(
        p0={"deck": fillers(3)}, p1={"deck": fillers(3), "supply": [20, 4]}, rolls=[0, 19]
    )
    d20, d4 = game.supply(1)
    game.end_turn()
    assert (game.options, game.can_choose(d20)) == ([d4], "BadChoice")
    game.choose(d4)
    game.end_turn()
    assert (game.current, game.step, game.choice, game.haul(0)) == (0, "main", None, [])
    game.end_turn()
    assert game.options == [d20]
    game.choose(d20)
    assert (game.haul(1), game.values(1)) == ([d4, d20], [1, 20])


@rule("heist.roll-in", "action.refused", "action.legal")
def test_only_the_player_to_act_may_act_and_only_as_the_moment_allows(new_game):
    game = new_game(p1={"deck": fillers(1), "supply": [4, 6]})
    d4, d6 = game.supply(1)
    assert game.legal_actions() == [game.end_turn_action()]
    assert game.why_not({"action": "use_power", "player": 0}) == "UnknownAction"
    assert (game.try_end_turn(player=1), game.try_choose(d4)) == ("NotYourTurn", "NoChoice")
    game.end_turn()
    assert game.legal_actions() == [game.choose_action(d4), game.choose_action(d6)]
    assert [game.try_end_turn(player=each) for each in (0, 1)] == ["ChoicePending"] * 2
    assert game.try_choose(d4, player=0) == "NotYourTurn"
    assert (game.try_choose(), game.try_choose(d4, d6)) == ("BadChoice", "BadChoice")
    assert game.try_choose(d6) is None


@rule("heist.win")
def test_seven_dice_win_only_at_the_start_of_their_holders_turn(new_game):
    """The seventh die is rolled in too late for this turn, and the rival gets one more."""
    game = new_game(
        p0={"deck": fillers(2), "haul": [die(20, 20, owner=0)]},
        p1={"deck": fillers(1), "supply": [4], "haul": [*SIX_OF_THEIRS[1:], die(4, 1, owner=0)]},
    )
    game.end_turn()
    game.choose("d4")
    assert (len(game.haul(1)), game.step, game.winner) == (7, "main", None)
    game.end_turn()
    assert (game.current, game.winner) == (0, None)
    game.clear_log()
    game.end_turn()
    assert game.log() == [
        TurnEnded(player=0),
        TurnStarted(player=1, turn=4),
        StepStarted(step="start"),
        GameEnded(winner=1),
    ]
    assert (game.winner, game.to_act, game.legal_actions()) == (1, None, [])
    assert game.can_end_turn(player=1) == "GameOver"

    game = new_game(
        p1={"deck": [], "haul": [*SIX_OF_THEIRS, die(4, 1, owner=0), die(6, 1, owner=0)]}
    )
    game.end_turn()
    assert game.log()[-2:] == [StepStarted(step="start"), GameEnded(winner=1)]


@rule("heist.time", "heist.reputation")
def test_an_empty_deck_ends_the_game_and_the_higher_reputation_wins(new_game):
    """It does not matter whose deck it was, or who has more dice."""
    for shown, winner in [(7, 0), (6, "draw"), (5, 1)]:
        game = new_game(
            p0={"haul": [die(8, shown, owner=0)]},
            p1={"deck": [], "haul": SIX_OF_THEIRS},
        )
        game.end_turn()
        assert game.log()[-2:] == [CreditsGained(player=1, amount=3), GameEnded(winner=winner)]
        assert game.winner == winner
