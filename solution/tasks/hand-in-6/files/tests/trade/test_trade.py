"""What a scenario cannot ask of `trade`: its line in the story, and a save between two."""

from cardwright.testing import die, rule


def dealing(new_game):
    return new_game(
        game="heist",
        p0={"haul": [die(4, 1, owner=0), die(6, 2, owner=0)]},
        p1={"haul": [die(8, 7, owner=1), die(10, 3, owner=1)]},
    )


@rule("heist.action-log")
def test_a_trade_is_told_from_its_message(new_game):
    """The engine holds no sentence of it."""
    game = dealing(new_game)
    game.play("Three-Cup Trick", game.die(8, owner=1))
    game.choose(game.die(4, owner=0))
    messages = dict.fromkeys(("Played", "CreditsGained"), "...") | {
        "player.you": "you",
        "player.rival": "your rival",
        "Traded": "{player} gave a {id} for a {target}.",
    }
    assert "You gave a d4 for a d8." in game.story(0, messages)
    assert "Your rival gave a d4 for a d8." in game.story(1, messages)


@rule("heist.replay")
def test_a_game_saved_between_two_trades_makes_the_second(new_game):
    """The dice that are still to be traded for are part of the save."""
    game = dealing(new_game)
    game.play("Swapped Luggage")
    game.choose(game.die(4, owner=0))
    loaded = game.load(game.save())
    loaded.choose(loaded.die(6, owner=0))
    assert loaded.values(0) == [7, 3]
    assert loaded.values(1) == [1, 2]
