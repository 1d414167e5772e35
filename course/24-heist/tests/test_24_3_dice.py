"""Stage 3: units and programs are played, and the dice are tampered with."""

from cardwright.testing import (
    Adjusted,
    CreditsGained,
    Drawn,
    Entered,
    GameEnded,
    Played,
    Rolled,
    StepStarted,
    Stolen,
    Triggered,
    TurnEnded,
    TurnStarted,
    die,
    fillers,
    program,
    rule,
    unit,
)

EVERY_DIE = {"each": {"zone": "haul"}}


@rule("heist.play")
def test_a_unit_is_paid_for_and_enters_the_board(load_cards):
    game = load_cards([unit("Lookout", cost=2)]).new_game()
    lookout = game.play("Lookout")
    assert (game.board(0), game.hand(0), game.credits(0)) == ([lookout], [], 8)
    assert game.log() == [Played(player=0, id=lookout), Entered(player=0, id=lookout)]


@rule("heist.play", "heist.program", "action.refused", "action.legal")
def test_a_card_is_played_from_the_hand_for_credits_at_a_legal_target(new_game):
    game = new_game(
        p0={"credits": 4, "supply": [4], "haul": [die(6, 1, owner=1)]},
        p1={"haul": [die(8, 1, owner=0)]},
    )
    (unrolled,), (ours,), (theirs,) = game.supply(0), game.haul(0), game.haul(1)
    crew = [game.summon(0, "Hired Hand", spent=False) for _ in range(7)]
    hauler, corner = game.give(0, "Barge Hauler"), game.give(0, "Shaved Corner")
    marguerite = game.give(0, "Big Marguerite")
    plays = [action for action in game.legal_actions() if action["action"] == "play"]
    assert plays == [game.play_action(hauler), game.play_action(corner, ours)]
    assert game.try_play(game.give(1, "Hired Hand"), player=0) == "NotInHand"
    assert game.try_play(marguerite, ours) == "NotEnoughCredits"
    assert game.try_play(hauler, ours) == "TargetNotAllowed"
    assert game.try_play(corner) == "TargetRequired"
    for wrong in (theirs, unrolled, crew[0]):
        assert game.try_play(corner, wrong) == "IllegalTarget"
    game.play(hauler)
    assert game.log() == [Played(player=0, id=hauler), Entered(player=0, id=hauler)]
    assert (game.board(0), game.spent(hauler), game.credits(0)) == ([*crew, hauler], False, 1)
    game.play(corner, ours)
    assert (game.credits(0), game.graveyard(0), game.value(ours)) == (0, [corner], 5)


@rule("heist.program", "heist.trigger", "heist.time")
def test_a_program_runs_after_the_triggers_of_its_playing_and_can_end_the_game(new_game):
    game = new_game(p0={"deck": fillers(1)}, p1={"haul": [die(4, 1, owner=1)]})
    clerks = [game.summon(player, "Punch-Card Clerk", spent=True) for player in (0, 1, 0)]
    game.play("Hired Hand")
    (last,) = game.deck(0)
    game.clear_log()
    word = game.play("Word on the Quay")
    assert game.log() == [
        Played(player=0, id=word),
        Triggered(source=clerks[0], trigger="played"),
        CreditsGained(player=0, amount=1),
        Triggered(source=clerks[2], trigger="played"),
        CreditsGained(player=0, amount=1),
        Drawn(player=0, id=last),
        GameEnded(winner=1),
    ]


@rule("heist.dice-effects", "heist.roll-in")
def test_a_rerolled_die_stays_where_it_is(new_game):
    game = new_game(
        p0={"haul": [die(4, 1, owner=0), die(12, 12, owner=1)]},
        p1={"haul": [die(20, 19, owner=1), die(6, 3, owner=1)]},
        rolls=[14, 1, 5, 3, 6],
    )
    (d4, d12), (d20, d6) = game.haul(0), game.haul(1)
    best = game.play("Best of Two", d20)
    assert (game.value(d20), game.asking, game.options) == (15, "pick", [best])
    assert (game.choice["source"], game.choice["min"], game.zone_of(best)) == (best, 0, "graveyard")
    game.choose(best)
    assert game.haul(1) == [d20, d6]
    game.play("Best of Two", d6)
    game.choose()
    assert (game.haul(1), game.values(1)) == ([d20, d6], [2, 6])
    assert game.cast("Shake the Bag").resolve().log[1:] == [
        Rolled(id=d4, value=4),
        Rolled(id=d12, value=7),
        Adjusted(id=d12, value=8),
    ]


@rule("heist.dice-effects", "heist.reputation")
def test_a_stolen_die_keeps_its_face_and_its_owner_and_goes_to_the_end(new_game):
    game = new_game(
        p0={"haul": [die(4, 4, owner=0)]},
        p1={"supply": [10], "haul": [die(8, 7, owner=1), die(6, 6, owner=1)]},
        cards=[program("Sweep", {"steal": {"to": EVERY_DIE}})],
    )
    (d4,), (d8, d6) = game.haul(0), game.haul(1)
    assert game.legal_targets("Too Good to Keep") == [d6]
    outcome = game.cast("Too Good to Keep").target(d6).resolve()
    assert outcome.log[1:] == [Stolen(player=0, id=d6, source=outcome.card)]
    assert (outcome.reputation_delta(0), outcome.reputation_delta(1)) == (6, -6)
    outcome = game.cast("Sweep").resolve()
    assert outcome.log[1:] == [Stolen(player=0, id=d8, source=outcome.card)]
    assert (game.haul(0), game.values(0), game.die(6, owner=1)) == ([d4, d6, d8], [4, 6, 7], d6)


@rule("heist.dice-effects", "heist.reputation")
def test_a_number_is_read_from_the_dice_once_before_its_effect_begins(new_game):
    inflate = program("Inflate", {"adjust": {"to": EVERY_DIE, "amount": {"valueOf": EVERY_DIE}}})
    nothing = program(
        "Nothing Doing",
        {"gainCredits": {"amount": {"reputation": "enemy"}}},
        {"gainCredits": {"amount": -2}},
        {"adjust": {"to": "self", "amount": 1}},
        {"reroll": {"to": "self"}},
    )
    game = new_game(
        p0={"haul": [die(12, 1, owner=0), die(20, 2, owner=0)]}, cards=[inflate, nothing]
    )
    game.play("Inflate")
    assert game.values(0) == [4, 5]
    outcome = game.cast("Pawnbroker's Price").target(game.haul(0)[1]).resolve()
    assert (outcome.credits_delta(0), game.values(0)) == (5 - 2, [4, 1])
    outcome = game.cast("Nothing Doing").resolve()
    assert outcome.log == [Played(player=0, id=outcome.card)]


@rule("heist.trigger", "heist.turn")
def test_turn_triggers_come_before_the_next_turn_and_before_its_income(new_game):
    game = new_game(
        p0={"haul": [die(4, 4, owner=0), die(6, 2, owner=0)]},
        p1={"deck": fillers(1), "haul": [die(6, 1, owner=1)]},
    )
    polisher, _ = (game.summon(player, "Silver Polisher", spent=False) for player in (0, 1))
    _, porter = (game.summon(player, "Night Porter", spent=True) for player in (0, 1))
    d6 = game.die(6, owner=0)
    game.end_turn()
    assert game.log()[:2] == [TurnEnded(player=0), Triggered(source=polisher, trigger="turnEnded")]
    assert (game.current, game.options, game.choice["source"]) == (0, [d6], polisher)
    game.clear_log()
    game.choose(d6)
    assert game.log()[1:7] == [
        Adjusted(id=d6, value=3),
        TurnStarted(player=1, turn=2),
        StepStarted(step="start"),
        Triggered(source=porter, trigger="turnStarted"),
        CreditsGained(player=1, amount=1),
        CreditsGained(player=1, amount=3),
    ]
