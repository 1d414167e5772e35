"""The game of the second report, stopped just before the Yeti's first attack."""

from pathlib import Path

from cardwright.testing import Playback

CAPTURE = Path(__file__).parents[1] / "reports" / "report-2.capture.json"


def test_report_2(new_game):
    game = Playback(new_game, CAPTURE).play(until=3)
    game.order_attack(game.board(1)[0], game.hero(0))
    assert game.health(game.hero(0)) == 26
