"""Stage 3: copies of cards go into hands and onto the board."""

from cardwright.testing import minion, raises, rule


@rule("zones.order")
def test_a_new_game_has_an_empty_table(new_game):
    game = new_game()
    assert game.view() == {"players": [{"hand": [], "board": []}, {"hand": [], "board": []}]}


@rule("cards.data")
def test_a_placed_minion_shows_its_printed_numbers(new_game):
    game = new_game(cards=[minion("Doorman", cost=3, attack=2, health=6)])
    doorman = game.summon(0, "Doorman")
    assert game.board(0) == [doorman]
    assert game.card(doorman) == {
        "id": doorman,
        "name": "Doorman",
        "cost": 3,
        "attack": 2,
        "health": 6,
        "max_health": 6,
    }


@rule("cards.data")
def test_a_card_in_a_hand_shows_its_numbers_too(new_game):
    game = new_game()
    yeti = game.give(1, "Chillwind Yeti")
    assert game.hand(1) == [yeti]
    assert (game.cost(yeti), game.attack(yeti), game.health(yeti)) == (4, 4, 5)


@rule("zones.order")
def test_each_player_has_a_hand_and_a_side_of_their_own(new_game):
    game = new_game()
    held = game.give(0, "Test Filler")
    standing = game.summon(1, "Chillwind Yeti")
    assert (game.hand(0), game.board(0)) == ([held], [])
    assert (game.hand(1), game.board(1)) == ([], [standing])


@rule("zones.order")
def test_a_newcomer_goes_to_the_right_end(new_game):
    game = new_game()
    for name in ["Test Filler", "Chillwind Yeti"]:
        game.give(0, name)
        game.summon(0, name)
    assert game.names(game.hand(0)) == ["Test Filler", "Chillwind Yeti"]
    assert game.names(game.board(0)) == ["Test Filler", "Chillwind Yeti"]


@rule("zones.order")
def test_a_position_counts_the_minions_to_the_left(new_game):
    """Position 0 is the left end, which is not the same as no position."""
    game = new_game(cards=[minion("Left"), minion("Middle"), minion("Right")])
    game.summon(0, "Right")
    game.summon(0, "Left", position=0)
    game.summon(0, "Middle", position=1)
    assert game.names(game.board(0)) == ["Left", "Middle", "Right"]


@rule("cards.known")
def test_a_card_from_another_library_is_unknown(load_cards):
    game = load_cards([minion("Rat")]).new_game()
    load_cards([minion("Bat")])
    with raises("UnknownCard"):
        game.summon(0, "Bat")
    game.summon(0, "Rat")
    assert game.names(game.board(0)) == ["Rat"]
