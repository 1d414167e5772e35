"""Stage 9, optional: searching the deck, gear that is choosy, and cards that play cards."""

from cardwright.testing import (
    ChoiceOpened,
    Defeated,
    Drawn,
    Entered,
    Found,
    Played,
    Triggered,
    program,
    rule,
    unit,
)

HAND, HAULER, HOOK, GIN = "Hired Hand", "Barge Hauler", "Boat Hook", "Nip of Gin"
HARNESS = "Dumbwaiter Harness"


@rule("heist.search", "heist.hidden", "heist.action-log", "heist.replay")
def test_a_search_offers_what_passes_shows_what_is_taken_and_buries_the_rest(new_game):
    game = new_game(p0={"deck": [HOOK, HAND, HARNESS, HOOK, HAULER]})
    hook, hand, harness, *deeper = game.deck(0)
    rifle = game.play("Rifle the Drawers")
    choice = game.choice
    assert (game.options, choice["min"], choice["max"]) == ([hook, harness], 0, 1)
    assert (choice["about"], choice["source"]) == ("pick", rifle)
    assert game.view_for(1)["choice"]["options"] == [None, None]

    declined, loaded = game.copy(), game.load(game.save())
    declined.choose()
    assert (declined.hand(0), declined.deck(0)) == ([], [*deeper, hook, hand, harness])
    for each in (loaded, game):
        each.choose(harness)
        assert (each.hand(0), each.deck(0)) == ([harness], [*deeper, hook, hand])
    assert game.log_for(1, Found, Drawn) == [Found(player=0, id=harness)]
    assert game.action_log(1)[-1]["key"] == "Found"
    assert game.rebuild().view() == game.view()


@rule("heist.search", "heist.time")
def test_a_search_takes_up_to_its_max_and_is_not_troubled_by_a_short_deck(new_game):
    """What is taken goes in the order in which it lay, whatever the order of the answer."""
    sift = program("Sift", {"search": {"count": 9, "for": {"costAtMost": 2}, "max": 2}})
    game = new_game(p0={"deck": [HOOK, HAULER, HAND, GIN]}, p1={"deck": [HOOK]}, cards=[sift])
    hook, hauler, hand, gin = game.deck(0)
    game.play("Sift")
    assert (game.options, game.can_choose(hook, hand, gin)) == ([hook, hand, gin], "BadChoice")
    game.choose(gin, hook)
    assert game.log(Found) == [Found(player=0, id=hook), Found(player=0, id=gin)]
    assert (game.hand(0), game.deck(0)) == ([hook, gin], [hauler, hand])

    for names in ([HAND, HAULER, GIN, HOOK], []):
        game = new_game(p0={"deck": names})
        deck = game.deck(0)
        game.play("Rifle the Drawers")
        assert (game.log(ChoiceOpened), game.winner) == ([], None)
        assert game.deck(0) == deck[3:] + deck[:3]


@rule("heist.fits", "heist.gear", "action.legal")
def test_the_harness_fits_only_the_small_and_stays_on_when_they_grow(new_game):
    game = new_game()
    small, big = game.summon(0, HAND, spent=False), game.summon(0, HAULER, spent=False)
    game.summon(1, HAND, spent=False)
    game.add_leader(0, "Mother Tallow", face_up=True, spent=False)
    harness = game.give(0, HARNESS)
    assert game.legal_targets(harness) == [small]
    assert game.try_play(harness, big) == "IllegalTarget"
    game.play(harness, small)
    assert (game.host(harness), game.power(small)) == (small, 4)
    assert game.try_play(HARNESS, small) == "IllegalTarget"
    game.equip(0, HARNESS, host=big)
    assert game.power(big) == 7


@rule("heist.free-play", "heist.play", "heist.trigger")
def test_the_tout_plays_a_cheap_card_for_nothing_and_it_counts_as_played(new_game):
    on_play = {"on": {"played": {"other": True}}, "effects": [{"gainCredits": {"amount": 10}}]}
    game = new_game(p0={"credits": 4}, cards=[unit("Critic", triggers=[on_play])])
    critic = game.summon(1, "Critic", spent=False)
    hand, _, hook = (game.give(0, name) for name in (HAND, HAULER, HOOK))
    game.give(1, HAND)
    game.play("Stage-Door Tout")
    assert game.options == [hand, hook]
    game.clear_log()
    game.choose(hand)
    assert game.log(Played, Entered, Triggered) == [
        Played(player=0, id=hand),
        Entered(player=0, id=hand),
        Triggered(source=critic, trigger="played"),
    ]
    assert (game.credits(0), game.spent(hand)) == (0, False)
    assert game.can_attack(hand, game.player(1)) == "SummoningSick"
    assert game.rebuild().view() == game.view()


@rule("heist.free-play", "heist.fits", "heist.replay")
def test_each_card_is_finished_before_the_next_and_its_own_player_aims_it(new_game):
    """The rival's Harness has no host at first. Their Hook has one, since a unit came between."""
    spill = program("Spill", {"play": {"cards": {"each": {"zone": "hand", "side": "enemy"}}}})
    game = new_game(p1={"credits": 0}, cards=[spill])
    harness, hand, hook, gin = (game.give(1, name) for name in (HARNESS, HAND, HOOK, GIN))
    game.play("Spill")
    for card in (hook, gin):
        assert (game.to_act, game.choice["source"], game.options) == (1, card, [hand])
        assert (game.asking, game.can_choose()) == ("pick", "BadChoice")
        game = game.load(game.save())
        game.choose(hand)
    assert (game.hand(1), game.gear(1), game.graveyard(1)) == ([harness], [hook], [gin])
    assert (game.power(hand), game.credits(1), game.to_act) == (6, 0, 0)


@rule("heist.free-play")
def test_a_card_that_is_no_longer_in_a_hand_or_a_graveyard_is_passed_over(new_game):
    """The Usher plays the Hired Hand, who is on the board by the time that his turn comes."""
    every_unit = {"play": {"cards": {"each": {"zone": "hand", "type": "unit"}}}}
    usher = unit("Usher", triggers=[{"on": {"entered": {"self": True}}, "effects": [every_unit]}])
    game = new_game(cards=[usher, program("Open Up", every_unit)])
    usher, hand = game.give(0, "Usher"), game.give(0, HAND)
    opener = game.play("Open Up")
    assert [event.id for event in game.log(Played)] == [opener, usher, hand]


@rule("heist.free-play", "heist.fresh", "heist.declare")
def test_the_changer_removes_one_unit_and_plays_another_in_the_middle_of_an_attack(new_game):
    """The unit that has just been defeated is in the graveyard in time to be offered."""
    game = new_game(p0={"credits": 0})
    changer, hand = (game.summon(0, name, spent=False) for name in ("Changer of Shifts", HAND))
    hauler, _, _ = (game.bury(0, name) for name in (HAULER, "Door Remover", HOOK))
    game.order_attack(changer, game.player(1))
    game.choose(hand)
    assert (game.step, game.options) == ("declare", [hauler, hand])
    game.choose(hauler)
    assert game.log(Defeated, Played) == [Defeated(id=hand), Played(player=0, id=hauler)]
    assert (game.board(0), game.step, game.credits(0)) == ([changer, hauler], "defend", 0)


@rule("heist.free-play", "heist.broken-off")
def test_an_attacker_that_leaves_and_is_played_again_is_out_of_the_attack(new_game):
    again = [{"defeat": {"to": "self"}}, {"play": {"cards": "self"}}]
    triggers = [{"on": {"attacks": {"self": True}}, "effects": again}]
    game = new_game(cards=[unit("Revolving Doorman", power=5, triggers=triggers)])
    doorman, hand = (
        game.summon(0, "Revolving Doorman", spent=False),
        game.summon(1, HAND, spent=True),
    )
    game.attack_unopposed(doorman, hand)
    assert game.log(Defeated) == [Defeated(id=doorman)]
    assert (game.board(0), game.board(1)) == ([doorman], [hand])
