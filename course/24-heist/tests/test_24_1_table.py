"""Stage 1: a table is laid exactly as it was described, or not at all."""

from cardwright.testing import Drawn, Shuffled, die, gear, leader, raises, rule

LEADERS = [leader("Planner"), leader("Bruiser", cost=4, power=5), leader("Driver"), leader("Mole")]
CARDS = [*LEADERS, gear("Lantern", cost=2)]
DECK = ["Barge Hauler", "Big Marguerite", "Hired Hand"]


@rule("heist.setup")
def test_a_heist_library_lists_power_as_attack(load_cards):
    hauler = load_cards().cards()["Barge Hauler"]
    assert [hauler[key] for key in ("type", "cost", "attack", "health")] == ["unit", 3, 4, None]


@rule("heist.setup")
def test_two_players_sit_down_with_their_credits_and_cards(new_game):
    game = new_game(p0={"deck": DECK, "draw": 1, "credits": 3})
    assert (game.turn, game.current, game.step, game.to_act) == (1, 0, "main", 0)
    assert (game.credits(0), game.credits(1)) == (3, 10)
    assert (game.names(game.hand(0)), game.names(game.deck(0))) == (DECK[:1], DECK[1:])


@rule("heist.setup", "heist.reputation")
def test_a_new_game_holds_what_its_seats_name_and_nothing_else(new_game):
    """Reputation counts what a haul shows, whoever owns the dice."""
    game = new_game(
        p0={"deck": DECK, "draw": 1, "credits": 3, "face_down": ["Planner"], "supply": [20, 4]},
        p1={"credits": 0, "haul": [die(6, 5, owner=1), die(8, 8, owner=0), die(4, 1, owner=1)]},
        cards=CARDS,
    )
    assert (game.view()["game"], game.turn, game.current, game.step) == ("heist", 1, 0, "main")
    assert (game.to_act, game.choice, game.attack, game.winner) == (0, None, None, None)
    assert (game.names(game.hand(0)), game.names(game.deck(0))) == (DECK[:1], DECK[1:])
    assert (game.names(game.face_down(0)), game.leaders(0), game.gone(0)) == (["Planner"], [], [])
    assert (game.credits(0), game.credits(1)) == (3, 0)
    assert (game.names(game.supply(0)), game.supply(1)) == (["d20", "d4"], [])
    assert game.value(game.die(20, owner=0)) is None
    assert game.haul(1) == [game.die(6, owner=1), game.die(8, owner=0), game.die(4, owner=1)]
    assert (game.values(1), game.reputation(1), game.reputation(0)) == ([5, 8, 1], 14, 0)

    game = new_game(p0={"deck": DECK, "shuffle": True, "draw": 1}, rolls=[0, 1], cards=CARDS)
    assert game.names(game.hand(0) + game.deck(0)) == DECK[::-1]
    assert game.log() == [Shuffled(player=0), Drawn(player=0, id=game.hand(0)[0])]


@rule("heist.setup", "heist.spent")
def test_a_card_is_placed_face_up_or_down_and_ready_or_spent_as_the_test_says(new_game, load_cards):
    game = new_game(cards=CARDS)
    fresh = game.summon(1, "Barge Hauler", spent=False)
    tired = game.summon(1, "Bruiser", spent=True)
    planner = game.add_leader(1, "Planner", face_up=True, spent=True)
    mole = game.add_leader(1, "Mole", face_up=False)
    lanterns = [game.equip(1, "Lantern", host=host) for host in (planner, fresh)]
    held, buried = game.give(1, "Lantern"), game.bury(1, "Lantern")
    assert (game.board(1), game.leaders(1), game.face_down(1)) == (
        [fresh, tired],
        [planner],
        [mole],
    )
    assert (game.gear(1), game.hand(1), game.graveyard(1)) == (lanterns, [held], [buried])
    assert [game.spent(each) for each in (fresh, tired, planner)] == [False, True, True]
    assert [game.host(each) for each in (*lanterns, fresh)] == [planner, fresh, None]
    numbers = [(game.cost(each), game.power(each)) for each in (fresh, tired, planner, held)]
    assert numbers == [(3, 4), (4, 5), (None, None), (2, None)]
    assert game.log() == []

    listed = load_cards(CARDS).cards()
    stats = [(listed[name]["cost"], listed[name]["attack"]) for name in ("Bruiser", "Lantern")]
    assert (stats, listed["Bruiser"]["health"]) == ([(4, 5), (2, None)], None)


@rule("heist.setup")
def test_impossible_dice_are_an_error(new_game):
    """Each player owns one die of each size, and it is in one place, showing one of its faces."""
    game = new_game(p0={"supply": [6], "haul": [die(6, 6, owner=1), die(4, 1, owner=0)]})
    assert (game.names(game.supply(0)), game.values(0)) == (["d6"], [6, 1])
    for p0, p1 in [
        ({"supply": [4, 4]}, {}),
        ({"supply": [10], "haul": [die(10, 2, owner=0)]}, {}),
        ({"supply": [6]}, {"haul": [die(6, 2, owner=0)]}),
        ({"haul": [die(8, 1, owner=1)]}, {"haul": [die(8, 2, owner=1)]}),
        ({"supply": [7]}, {}),
        ({}, {"haul": [die(3, 1, owner=1)]}),
        ({"haul": [die(6, 7, owner=0)]}, {}),
        ({"haul": [die(6, 0, owner=0)]}, {}),
    ]:
        with raises("BadSetup"):
            new_game(p0=p0, p1=p1)


@rule("heist.setup")
def test_impossible_cards_are_an_error_that_leaves_the_game_as_it_was(new_game):
    for seat in [
        {"face_down": ["Planner", "Bruiser", "Driver", "Mole"]},
        {"face_down": ["Planner", "Planner"]},
        {"face_down": ["Hired Hand"]},
        {"deck": ["Hired Hand", "Planner"]},
    ]:
        with raises("BadSetup"):
            new_game(p1=seat, cards=CARDS)

    game = new_game(p0={"face_down": ["Driver"]}, p1={"face_down": ["Driver"]}, cards=CARDS)
    ours, theirs = (game.summon(player, "Hired Hand", spent=False) for player in (0, 1))
    lantern = game.equip(0, "Lantern", host=ours)
    game.summon(1, "Bruiser", spent=False)
    game.add_leader(1, "Planner", face_up=True, spent=False)
    before = game.view()
    for player, name, zone, spent, host in [
        (1, "Mole", "face_down", False, None),  # A fourth leader, counting the one on the field.
        (0, "Driver", "leaders", False, None),
        (0, "Planner", "hand", False, None),
        (0, "Planner", "graveyard", False, None),
        (0, "Planner", "board", False, None),
        (0, "Planner", "face_down", True, None),
        (0, "Hired Hand", "leaders", False, None),
        (0, "Hired Hand", "gear", False, ours),
        (0, "Hired Hand", "board", False, ours),
        (0, "Hired Hand", "hand", True, None),
        (0, "Lantern", "board", False, None),
        (0, "Lantern", "hand", False, ours),
        (0, "Lantern", "gear", True, ours),
        (0, "Lantern", "gear", False, None),
        (0, "Lantern", "gear", False, theirs),
        (0, "Lantern", "gear", False, lantern),
        (0, "Lantern", "gear", False, game.face_down(0)[0]),
    ]:
        with raises("BadSetup"):
            game.place(player, name, zone, spent=spent, host=host)
        assert game.view() == before
    assert game.zone_of(game.add_leader(0, "Planner", face_up=False)) == "face_down"
