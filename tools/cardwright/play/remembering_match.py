"""A match for a bot that looks at the table before every move."""

from typing import Any

from cardwright.course.levels import Level
from cardwright.play.masking import RememberingMask
from cardwright.play.match import AnyEngine, Match
from cardwright.play.views import View
from cardwright.support.json_values import Json


class RememberingMatch(Match):
    """Takes one view for each move, and checks only what is new in it. Change no view."""

    def __init__(self, engine: AnyEngine, handle: Any, level: Level) -> None:
        super().__init__(engine, handle, level)
        self._mask = RememberingMask(level)
        # With the game that it is of, since a copy of this match has another.
        self._last: tuple[Any, View] | None = None

    def view(self) -> View:
        if self._last is None or self._last[0] is not self.handle:
            self._last = self.handle, super().view()
        return self._last[1]

    def act(self, action: Json) -> None:
        self._last = None
        super().act(action)
