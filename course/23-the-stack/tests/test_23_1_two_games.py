"""Stage 1: a second game beside the first, in which nobody can do anything yet but pass."""

from cardwright.testing import (
    Drawn,
    Passed,
    Shuffled,
    StepStarted,
    TurnStarted,
    minion,
    raises,
    relic,
    rule,
    templates,
)

DECK = ["Stilt Heron", "Peat Hauler", "Grandfather Pike", "Mudflat Courier"]


@rule("stack.separate")
def test_each_game_loads_a_library_of_its_own(load_cards):
    tavern, stack = load_cards([minion("Pup")], game="tavern"), load_cards()
    heron = stack.cards()["Stilt Heron"]
    assert [heron[key] for key in ("type", "attack", "health")] == ["creature", 2, 1]
    assert (list(tavern.cards()), "Pup" in stack.cards()) == (["Pup"], False)


@rule("stack.separate", "text.rendered")
def test_one_renderer_words_the_cards_of_both_games(load_cards):
    only_attack = templates(card=[({"attack": "#n", "...": "$_"}, "hits for {n}")])
    assert load_cards().text("Grandfather Pike", only_attack) == "hits for 5"
    assert load_cards([minion("Pup")], game="tavern").text("Pup", only_attack) == "hits for 1"


@rule("stack.turn")
def test_a_new_game_seats_its_players_and_deals_their_cards(new_game):
    game = new_game(p0={"deck": DECK, "draw": 1, "mana": 3}, p1={"life": 7})
    assert (game.turn, game.current, game.step, game.to_act) == (1, 0, "main", 0)
    assert (game.life(0), game.life(1), game.mana(0), game.crystals(0)) == (20, 7, 3, 3)
    assert (game.names(game.hand(0)), game.names(game.deck(0))) == (DECK[:1], DECK[1:])


@rule("stack.separate", "stack.turn")
def test_cards_are_listed_rendered_and_placed(new_game):
    game = new_game(cards=[relic("Old Boot", cost=2)])
    listed = game.library.cards()["Old Boot"]
    assert (listed["cost"], listed["attack"], listed["health"]) == (2, None, None)
    only_attack = templates(card=[({"attack": "#n", "...": "$_"}, "hits for {n}")])
    assert game.library.text("Grandfather Pike", only_attack) == "hits for 5"

    terrapin = game.summon(1, "Glassback Terrapin", tapped=True, damage=3)
    boot, heron = game.summon(1, "Old Boot"), game.give(0, "Stilt Heron")
    dead, gone = game.bury(0, "Peat Hauler"), game.place(1, "Straw Double", "exile")
    assert (game.board(1), game.hand(0)) == ([terrapin, boot], [heron])
    assert (game.graveyard(0), game.exile(1)) == ([dead], [gone])
    assert (game.stats(terrapin), game.max_health(terrapin), game.cost(terrapin)) == ((2, 1), 4, 3)
    assert (game.tapped(terrapin), game.tapped(boot)) == (True, False)
    assert (game.keywords(terrapin), game.keywords(heron)) == (["warded"], ["soaring"])
    assert [game.card(boot)[key] for key in ("type", "attack", "health")] == ["relic", None, None]
    view, card = game.view(), game.card(terrapin)
    assert (view["stack"], view["choice"], view["winner"]) == ([], None, None)
    assert [(each["waiting"], each["out"]) for each in view["players"]] == [([], False)] * 2
    assert (card["attacking"], card["blocking"]) == (None, None)
    assert game.log() == []


@rule("stack.priority")
def test_a_pass_gives_priority_to_the_other_player(new_game):
    game = new_game()
    game.pass_priority()
    assert (game.current, game.to_act, game.log()) == (0, 1, [Passed(player=0)])
    assert game.try_pass(player=0) == "NotYourTurn"
    assert game.act({"action": "end_turn", "player": 1}) == "UnknownAction"


@rule("stack.turn", "stack.priority", "stack.all-pass")
def test_passing_walks_through_the_steps_of_a_turn(new_game):
    """Nobody has priority in `attack`, so there it takes only the current player's pass."""
    game = new_game()
    top, moments = game.deck(1)[0], []
    assert game.try_pass(player=1) == "NotYourTurn"
    for _ in range(5):
        moments.append((game.step, game.to_act))
        assert game.legal_actions() == [game.pass_action()]
        game.pass_priority()
    assert moments == [("main", 0), ("main", 1), ("attack", 0), ("end", 0), ("end", 1)]
    assert (game.turn, game.current, game.step, game.to_act) == (2, 1, "main", 1)
    assert game.log() == [
        *(Passed(player=0), Passed(player=1), StepStarted(step="attack")),
        *(Passed(player=0), StepStarted(step="end")),
        *(Passed(player=0), Passed(player=1)),
        TurnStarted(player=1, turn=2),
        Drawn(player=1, id=top),
        StepStarted(step="main"),
    ]


@rule("stack.turn", "stack.damage")
def test_a_turn_untaps_and_refills_only_its_own_player_and_all_damage_heals(new_game):
    game = new_game(p0={"mana": 10, "life": 7}, p1={"mana": 3})
    mine, theirs = (game.summon(player, "Peat Hauler", tapped=True, damage=2) for player in (0, 1))
    game.advance_to("end")
    assert (game.health(mine), game.health(theirs)) == (1, 1)
    game.next_turn()
    assert (game.health(mine), game.health(theirs), game.life(0)) == (3, 3, 7)
    assert (game.tapped(mine), game.tapped(theirs)) == (True, False)
    assert (game.mana(0), game.mana(1), game.crystals(1)) == (10, 4, 4)
    game.next_turn()
    assert (game.tapped(mine), game.crystals(0), game.mana(1)) == (False, 10, 4)


@rule("stack.separate")
def test_a_tavern_game_and_a_stack_game_go_on_side_by_side(new_game):
    tavern = new_game(game="tavern")
    game = new_game()
    tavern.play("Mind Blast")
    game.next_turn()
    tavern.play("Mind Blast")
    assert (tavern.health(tavern.hero(1)), tavern.turn) == (20, 1)
    assert (game.view()["game"], game.life(1), game.turn) == ("stack", 20, 2)
    with raises("UnknownCard"):
        game.give(0, "Mind Blast")
    assert game.act({"action": "end_turn", "player": 1}) == "UnknownAction"
    assert tavern.act({"action": "pass", "player": 0}) == "UnknownAction"


@rule("stack.replay", "stack.hidden")
def test_shuffles_copies_rebuilds_saves_and_secrecy_come_with_the_kernel(new_game):
    seats = {"p0": {"deck": DECK, "shuffle": True, "draw": 1}, "p1": {"deck": DECK, "draw": 2}}
    game = new_game(**seats, rolls=[0, 0, 0])
    assert game.names(game.hand(0) + game.deck(0)) == [*DECK[1:], DECK[0]]
    assert game.log_for(1, Shuffled, Drawn) == [
        Shuffled(player=0),
        Drawn(player=0, id=None),
        *(Drawn(player=1, id=card) for card in game.hand(1)),
    ]
    mine, theirs = game.view_for(0)["players"]
    assert [card["id"] for card in mine["hand"]] == game.hand(0)
    assert (mine["deck"], theirs["hand"]) == ([None] * 3, [None] * 2)

    game.pass_priority()
    for other in (game.copy(), game.rebuild(), game.load(game.save())):
        assert (other.view(), other.log()) == (game.view(), game.log())
        other.pass_priority()
        assert (other.step, game.step) == ("attack", "main")
