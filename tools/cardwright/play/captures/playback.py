"""Captures in tests."""

from collections.abc import Callable
from pathlib import Path

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import Level
from cardwright.documents.mentions import with_optional_cards
from cardwright.engines.faults import Refused, WrongResult
from cardwright.play.captures.capture import Capture, read_capture
from cardwright.play.captures.replaying import Replay
from cardwright.play.driver.game import Game
from cardwright.play.match import Match
from cardwright.play.views import SEATS
from cardwright.support.json_values import Json

__tracebackhide__ = True


def match_of(game: Game, level: Level) -> Match:
    return Match(game.library.context.engine, game.handle, level)


def _optional_cards_lacking(new_game: Callable[..., Game], capture: Capture) -> list[Json]:
    """A test is not given the cards of sets or optional stages, but a capture may have some."""
    level = capture.opening.level
    if capture.cards.keys() <= {card["name"] for card in read_course_cards(level.card_files)}:
        return []
    library = new_game(**level.game.marker).library
    given = list(map(dict, library.files))
    return with_optional_cards(given, library.context.level, list(capture.cards))[len(given) :]


class Playback:
    """A captured game in a test. It fails the test at the first event that differs."""

    def __init__(self, new_game: Callable[..., Game], path: Path, advice: str = "") -> None:
        self.capture = read_capture(path, trusted=True)
        self._advice = advice
        opening = self.capture.opening
        settings = {key: opening.setup[key] for key in ("seed", "rolls")}
        settings |= dict(zip(SEATS, opening.setup["players"], strict=False))
        settings |= {"mulligan": opening.has_mulligan}
        settings |= opening.level.game.marker
        if lacking := _optional_cards_lacking(new_game, self.capture):
            settings |= {"cards": lacking}
        self.game = new_game(**settings)
        self._match = match_of(self.game, opening.level)
        for placement in opening.placements:
            self._match.engine.place(self.game.handle, placement)
        self._replay = Replay(self.capture, lambda: self._match)

    @property
    def events(self) -> list[Json]:
        """The engine's canonical log so far."""
        return self._replay.recording.log

    def play(self, until: int | None = None) -> Game:
        """Plays on to the end, or through command `until`."""
        divergence = self._replay.run(until)
        if divergence is None:
            return self.game
        if divergence.fault and not isinstance(divergence.fault, Refused):
            raise divergence.fault
        lines = [self._replay.explain(divergence), self._advice]
        files = list(map(dict, self.game.library.files))
        if pool := self.capture.pool_change(files):
            lines.insert(1, pool)
        if changed := self.capture.changed_cards(files):
            lines.insert(1, f"These cards have changed since: {', '.join(changed)}.")
        raise WrongResult("\n".join(lines).rstrip())

    def move_to(self, game: Game) -> None:
        """Goes on in another game, such as a copy or one that was loaded."""
        self.game, self._match.handle = game, game.handle
