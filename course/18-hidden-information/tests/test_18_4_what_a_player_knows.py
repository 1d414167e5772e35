"""Stage 4: a view and a log for each player, which give nothing else away."""

import pytest

from cardwright.testing import AddedToHand, Drawn, Played, rule

DECK = ["Chillwind Yeti", "Fireball", "Bloodfen Raptor", "Mind Blast"]


@rule("hidden.view")
def test_a_players_view_is_the_whole_view_with_none_for_each_hidden_card(new_game):
    game = new_game(p0={"deck": DECK, "draw": 1}, p1={"deck": DECK, "draw": 2})
    game.play("Mind Blast")
    for player in (0, 1):
        game.hide(player, "Snipe")
        game.summon(player, "Jungle Panther")
    for player in (0, 1):
        expected = game.view()
        mine, theirs = expected["players"][player], expected["players"][1 - player]
        for side, zone in ((mine, "deck"), (theirs, "deck"), (theirs, "hand"), (theirs, "secrets")):
            side[zone] = [None] * len(side[zone])
        assert game.view_for(player) == expected
    assert game.names(game.hand(1)) == DECK[:2], "Looking must not change the game."


@rule("hidden.view")
def test_only_the_player_asked_sees_the_options(new_game):
    game = new_game(p0={"draw": 2}, p1={"draw": 3}, mulligan=True)
    for asked, count in ((0, 2), (1, 3)):
        assert game.view_for(asked)["choice"] == game.choice
        assert game.view_for(1 - asked)["choice"] == {**game.choice, "options": [None] * count}
        game.choose()


@rule("hidden.log")
def test_a_players_log_does_not_say_what_the_opponent_drew_or_took(new_game):
    game = new_game(p0={"deck": DECK, "draw": 1}, p1={"deck": DECK, "draw": 1})
    [mine], [theirs], taken = game.hand(0), game.hand(1), game.deck(0)[0]
    game.cast("Tracking").choosing(taken).resolve()
    game.play(mine)
    assert game.log_for(0, Drawn, AddedToHand) == [
        Drawn(player=0, id=mine),
        Drawn(player=1, id=None),
        AddedToHand(player=0, id=taken),
    ]
    assert game.log_for(1, Drawn, AddedToHand) == [
        Drawn(player=0, id=None),
        Drawn(player=1, id=theirs),
        AddedToHand(player=0, id=None),
    ]


@rule("hidden.log")
def test_a_secret_is_played_face_down_and_the_rest_of_the_log_is_the_same_for_both(new_game):
    """The old entry stays face down, even after the Secret has been revealed."""
    game = new_game(p1={"deck": []})
    snipe = game.play("Snipe")
    game.end_turn()
    yeti = game.play("Chillwind Yeti")
    game.play("Blessing of Might", target=yeti)
    game.play("Hand of Protection", target=yeti)
    game.play("Fireball", target=game.hero(1))
    assert game.graveyard(0) == [snipe]
    assert game.log_for(0) == game.log()
    assert game.log_for(1) == [Played(player=0, id=None), *game.log()[1:]]


@rule("hidden.alike")
@pytest.mark.parametrize("viewer", [0, 1])
def test_games_that_differ_only_in_hidden_cards_look_alike_at_every_move(new_game, viewer):
    """The opponent's deck, hand, Secret and pick all differ, and so does the viewer's own deck."""
    other = 1 - viewer

    def moves(rest, secret, pick):
        seats = {
            f"p{viewer}": {"deck": ["Test Filler"] * 4 + rest, "draw": 1},
            f"p{other}": {"deck": rest * 2, "draw": 2},
        }
        game = new_game(**seats)
        yeti, guard = game.summon(viewer, "Chillwind Yeti"), game.summon(other, "Test Bell")
        yield game
        if game.current != other:
            game.end_turn()
        for move in (
            lambda: game.play(secret),
            lambda: game.play("Rummage"),
            lambda: game.choose(game.options[pick]),
            lambda: game.play("Arcane Intellect"),
            game.end_turn,
            lambda: game.give(viewer, "Fireball"),
            lambda: game.order_attack(yeti, guard),
        ):
            move()
            yield game

    others = ["Wrath", "Nourish", "River Crocolisk", "Test Bell"]
    one = moves(["Fireball", "Mind Blast", "Wolfrider", "Loot Hoarder"], "Counterspell", 0)
    for game, twin in zip(one, moves(others, "Ice Block", -1), strict=True):
        assert game.difference_for(viewer, twin) is None
        assert game.difference_for(other, twin) is not None, "The opponent can see their own hand."


@rule("hidden.alike", "action.legal")
def test_neither_the_shuffle_nor_a_secret_shows_in_the_view_the_log_or_what_is_legal(new_game):
    seat = {"deck": DECK * 3, "shuffle": True}
    game, twin = (new_game(p0=seat, p1=seat, seed=seed) for seed in (1, 2))
    for each, secret in ((game, "Counterspell"), (twin, "Noble Sacrifice")):
        each.hide(1, secret)
        assert each.can_play(each.give(0, "Mind Blast")) is None
        assert each.can_attack(each.summon(0, "Chillwind Yeti"), each.hero(1)) is None
    assert game.names(game.deck(0)) != twin.names(twin.deck(0))
    assert game.difference_for(0, twin) is None


@rule("events.only", "events.copy", "hidden.log")
def test_secrets_and_stealth_survive_a_rebuild_and_a_copy(new_game):
    game = new_game()
    for name in ("Noble Sacrifice", "Explosive Trap", "Counterspell"):
        game.play(name)
    panther = game.summon(1, "Jungle Panther")
    yeti = game.summon(1, "Chillwind Yeti")
    game.end_turn()
    game.play("Mind Blast")
    games = [game.copy(), game.rebuild(), game]
    for each in games:
        each.order_attack(yeti, each.hero(0))
        assert (each.secrets(0), each.zone_of(panther)) == ([], "graveyard")
    for each in (*games[:2], game.rebuild()):
        assert (each.view(), each.log_for(1)) == (game.view(), game.log_for(1))
