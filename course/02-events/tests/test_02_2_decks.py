"""Stage 2: cards come from a deck, and a hand and a board hold only so many."""

from cardwright.testing import Burned, Drawn, raises, rule

THREE_CARDS = ["Bloodfen Raptor", "Chillwind Yeti", "Test Filler"]


@rule("zones.one", "cards.instance")
def test_a_deck_holds_a_copy_for_each_name_top_first(new_game):
    game = new_game(p0={"deck": THREE_CARDS}, p1={"deck": ["Test Filler"] * 2})
    assert game.names(game.deck(0)) == THREE_CARDS
    assert game.names(game.deck(1)) == ["Test Filler"] * 2
    assert len({*game.deck(0), *game.deck(1)}) == 5


@rule("cards.known")
def test_a_deck_may_name_only_known_cards(new_game):
    with raises("UnknownCard"):
        new_game(p1={"deck": ["Test Filler", "Ace of Spades"]})


@rule("effects.draw", "zones.one")
def test_a_draw_moves_the_top_card_to_the_hand(new_game):
    game = new_game(p0={"deck": THREE_CARDS, "draw": 2})
    assert game.names(game.hand(0)) == ["Bloodfen Raptor", "Chillwind Yeti"]
    assert game.names(game.deck(0)) == ["Test Filler"]
    assert game.graveyard(0) == []


@rule("effects.draw", "events.history")
def test_each_draw_is_logged_and_player_0_draws_first(new_game):
    game = new_game(p0={"draw": 2}, p1={"draw": 1})
    assert [len(game.hand(player)) for player in (0, 1)] == [2, 1]
    assert game.log() == [
        Drawn(player=0, id=game.hand(0)[0]),
        Drawn(player=0, id=game.hand(0)[1]),
        Drawn(player=1, id=game.hand(1)[0]),
    ]


@rule("effects.draw", "zones.hand-limit")
def test_the_eleventh_card_is_burned(new_game):
    game = new_game(p0={"deck": ["Test Filler"] * 10 + ["Bloodfen Raptor"], "draw": 11})
    assert game.names(game.hand(0)) == ["Test Filler"] * 10
    assert game.names(game.deck(0)) == []
    assert game.names(game.graveyard(0)) == ["Bloodfen Raptor"]


@rule("effects.draw", "zones.one")
def test_a_burned_card_logs_burned_instead_of_drawn(new_game):
    game = new_game(p1={"deck": ["Test Filler"] * 10 + THREE_CARDS, "draw": 12})
    assert game.names(game.graveyard(1)) == ["Bloodfen Raptor", "Chillwind Yeti"]
    assert game.log() == [
        *(Drawn(player=1, id=card) for card in game.hand(1)),
        *(Burned(player=1, id=card) for card in game.graveyard(1)),
    ]


@rule("zones.hand-limit")
def test_nothing_can_be_placed_in_a_hand_of_ten(new_game):
    game = new_game(p0={"draw": 9})
    tenth = game.give(0, "Chillwind Yeti")
    assert game.hand(0)[9:] == [tenth]
    before = game.view()
    assert game.give(0, "Bloodfen Raptor") is None
    assert game.view() == before


@rule("effects.board-limit")
def test_an_eighth_minion_is_lost_without_trace(new_game):
    game = new_game()
    seven = [game.summon(1, "Test Filler") for _ in range(7)]
    assert game.board(1) == seven
    before = game.view()
    game.clear_log()
    assert game.summon(1, "Bloodfen Raptor", position=0) is None
    assert game.view() == before
    assert game.log() == []


@rule("effects.board-limit", "zones.hand-limit")
def test_each_limit_counts_one_zone_of_one_player(new_game):
    game = new_game(p1={"draw": 10})
    for _ in range(7):
        game.summon(0, "Test Filler")
    held, standing = game.give(0, "Bloodfen Raptor"), game.summon(1, "Bloodfen Raptor")
    assert (game.hand(0), game.board(1)) == ([held], [standing])
