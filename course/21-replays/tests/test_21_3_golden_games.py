"""Stage 3: whole games, whose final hashes are pinned."""

from pathlib import Path

import pytest

from cardwright.testing import Playback, rule

GAMES = Path(__file__).with_name("games")
ADVICE = "To shrink it: cardwright simulate course/decks/20-tricks.json --against-reference"


@rule("replay.golden", "replay.chain", "save.resume")
@pytest.mark.parametrize("name", ["brawl", "tricks"])
def test_a_golden_game_ends_on_its_pinned_hash(new_game, name):
    """It is saved and loaded after command 30, and must not notice."""
    playback = Playback(new_game, GAMES / f"{name}.capture.json", ADVICE)
    game = playback.play(until=30)
    playback.move_to(game.load(game.save()))
    playback.play()
    assert game.library.hash_chain(playback.events)[-1:] == [playback.capture.head]
