"""Stage 4: power, ready and spent, abilities, and leaving the board."""

from cardwright.testing import (
    Activated,
    Boosted,
    CreditsGained,
    Defeated,
    Readied,
    ReturnedToHand,
    Spent,
    Triggered,
    fillers,
    program,
    rule,
    unit,
)

EVERYONE = {"each": {}}


@rule("heist.power")
def test_a_boost_adds_to_a_units_power(load_cards):
    pep_talk = program("Pep Talk", {"boost": {"to": EVERYONE, "power": 2}})
    game = load_cards([unit("Lookout", power=1), pep_talk]).new_game()
    lookout = game.summon(0, "Lookout", spent=False)
    game.play("Pep Talk")
    assert (game.power(lookout), game.log(Boosted)) == (3, [Boosted(id=lookout)])


@rule("heist.power")
def test_boosts_apply_oldest_first_and_then_auras_each_stopping_at_0(new_game):
    game = new_game(p0={"credits": 20}, p1={"deck": fillers(1), "credits": 20})
    ours, hand = (game.summon(player, "Hired Hand", spent=False) for player in (0, 1))
    caller = game.summon(1, "Shanty Caller", spent=True)
    assert [game.power(each) for each in (ours, hand, caller)] == [1, 2, 3]
    game.play("Month of Rehearsals", ours)
    assert game.cast("Pea-Souper").resolve().log[1:] == [Boosted(id=hand), Boosted(id=caller)]
    assert [game.power(each) for each in (ours, hand, caller)] == [3, 1, 1]
    game.play("Pea-Souper")
    latecomer = game.summon(1, "Barge Hauler", spent=False)
    assert [game.power(each) for each in (hand, caller, latecomer)] == [1, 0, 5]
    game.play("Pea-Souper")
    assert game.legal_targets("Into the Canal") == [hand, caller, latecomer]
    game.end_turn()
    assert [game.power(each) for each in (ours, hand, caller)] == [3, 2, 3]


@rule("heist.power", "heist.turn", "heist.trigger")
def test_turn_triggers_see_this_turns_boosts_and_the_new_turns_readying(new_game):
    def accountant(name, moment, amount):
        effects = [{"gainCredits": {"amount": amount}}]
        return unit(name, triggers=[{"on": {moment: {"side": "friendly"}}, "effects": effects}])

    cards = [
        accountant("Late Shift", "turnEnded", {"powerOf": {"each": {"side": "enemy"}}}),
        accountant("Early Shift", "turnStarted", {"count": {"spent": False}}),
    ]
    game = new_game(p1={"deck": fillers(1)}, cards=cards)
    game.summon(0, "Late Shift", spent=True)
    for name in ("Early Shift", "Barge Hauler", "Big Marguerite"):
        game.summon(1, name, spent=True)
    game.play("Pea-Souper")
    game.end_turn()
    gains = [(each.player, each.amount) for each in game.log(CreditsGained)]
    assert gains == [(0, 0 + 2 + 4), (1, 3), (1, 3)]


@rule("heist.spent")
def test_spend_and_ready_reach_only_what_they_would_change(new_game):
    cards = [
        program("Curfew", {"spend": {"to": EVERYONE}}),
        program("Reveille", {"ready": {"to": EVERYONE}}),
    ]
    game = new_game(p0={"deck": fillers(1)}, cards=cards)
    ours = game.summon(0, "Hired Hand", spent=False)
    fresh, tired = (game.summon(1, "Hired Hand", spent=spent) for spent in (False, True))
    assert game.legal_targets("Very Long Lunch") == [fresh]
    assert game.cast("Curfew").resolve().log[1:] == [Spent(id=ours), Spent(id=fresh)]
    game.play("Reveille")
    game.play("Very Long Lunch", tired)
    assert [game.spent(each) for each in (ours, fresh, tired)] == [False, False, True]
    assert game.cast("Reveille").resolve().log[1:] == [Readied(id=tired)]


@rule("heist.activate", "heist.spent")
def test_an_ability_can_be_used_at_once_and_as_often_as_it_can_be_paid_for(new_game):
    game = new_game(p0={"credits": 2})
    lady = game.summon(0, "Tea Lady", spent=False)
    fiddler = game.play("Corner Fiddler")
    game.clear_log()
    game.activate(fiddler)
    assert game.log() == [
        Activated(player=0, id=fiddler),
        Spent(id=fiddler),
        CreditsGained(player=0, amount=1),
    ]
    assert (game.can_activate(fiddler), game.legal_targets(lady, "activate")) == (
        "CannotPay",
        [fiddler],
    )
    game.activate(lady, fiddler)
    game.activate(fiddler)
    assert (game.credits(0), game.spent(lady), game.spent(fiddler)) == (1, True, True)


@rule("heist.activate", "action.refused")
def test_an_ability_that_is_refused_costs_nothing(new_game):
    """The Tea Lady can be spent, but the credits that come second are not there."""
    game = new_game(p0={"credits": 1})
    lady, fiddler = (game.summon(0, name, spent=False) for name in ("Tea Lady", "Corner Fiddler"))
    hand, theirs = (
        game.summon(0, "Hired Hand", spent=True),
        game.summon(1, "Corner Fiddler", spent=False),
    )
    for card in (hand, theirs, game.give(0, "Corner Fiddler"), game.bury(0, "Corner Fiddler")):
        assert game.try_activate(card, player=0) == "NoAbility"
    assert game.try_activate(lady, hand) == "CannotPay"
    assert game.try_activate(fiddler, hand) == "TargetNotAllowed"
    assert (game.spent(lady), game.spent(fiddler), game.credits(0)) == (False, False, 1)
    game.activate(fiddler)
    assert (game.try_activate(lady), game.try_activate(lady, lady)) == (
        "TargetRequired",
        "IllegalTarget",
    )
    assert game.try_activate(lady, hand) is None


@rule("heist.trigger", "heist.fresh")
def test_the_defeated_answer_last_and_a_trigger_whose_card_has_moved_is_dropped(new_game):
    """The Patsy is the oldest unit, but the latest to arrive in the zone that he is in."""
    evict = {"returnToHand": {"to": {"each": {"side": "enemy"}}}}
    bailiff = unit("Bailiff", power=9, triggers=[{"on": {"defeated": {}}, "effects": [evict]}])
    game = new_game(p1={"deck": fillers(2)}, cards=[bailiff])
    patsy = game.summon(1, "Obliging Patsy", spent=False)
    early = game.summon(1, "Undertaker's Boy", spent=False)
    bailiff = game.summon(0, "Bailiff", spent=False)
    late = game.summon(1, "Undertaker's Boy", spent=True)
    game.play("Into the Canal", patsy)
    assert game.log(Defeated, Triggered, ReturnedToHand) == [
        Defeated(id=patsy),
        Triggered(source=early, trigger="defeated"),
        Triggered(source=bailiff, trigger="defeated"),
        ReturnedToHand(player=1, id=early),
        ReturnedToHand(player=1, id=late),
        Triggered(source=patsy, trigger="defeated"),
    ]
    assert (game.graveyard(1), len(game.hand(1)), game.spent(late)) == ([patsy], 3, False)


@rule("heist.fresh", "heist.program", "heist.power")
def test_a_card_that_has_left_the_board_has_no_power_and_comes_back_as_printed(new_game):
    boost = {"boost": {"to": "chosen", "power": 1}}
    payout = {"gainCredits": {"amount": {"powerOf": "chosen"}}}
    cards = [
        program("Sell Out", {"defeat": {"to": "chosen"}}, boost, payout, target={}),
        program("Recall", *[{"returnToHand": {"to": "chosen"}}] * 2, target={"zone": "graveyard"}),
    ]
    game = new_game(p0={"credits": 20}, cards=cards)
    hauler, theirs = game.summon(0, "Barge Hauler", spent=True), game.bury(1, "Hired Hand")
    game.play("Month of Rehearsals", hauler)
    assert game.cast("Loom in the Doorway").target(hauler).resolve().credits_delta(0) == 6 - 2
    assert game.cast("Sell Out").target(hauler).resolve().log[1:] == [Defeated(id=hauler)]
    recall = game.give(0, "Recall")
    assert game.legal_targets(recall) == game.graveyard(0) + game.graveyard(1)
    assert game.legal_targets("Drag the Basin") == [hauler]
    game.play("Drag the Basin", hauler)
    game.play(hauler)
    assert (game.power(hauler), game.spent(hauler)) == (4, False)
    outcome = game.cast(recall).target(theirs).resolve()
    assert (outcome.log[1:], game.hand(1)) == ([ReturnedToHand(player=1, id=theirs)], [theirs])
