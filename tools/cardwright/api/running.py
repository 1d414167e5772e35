"""The engine behind some games. It runs until it is closed, or until nothing refers to it."""

import weakref
from dataclasses import replace

from cardwright.api.errors import EngineFaultError
from cardwright.engines.connection import Engine, connect
from cardwright.engines.direct_reference import shared_reference
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.engine_under_test import Subject
from cardwright.play.match import AnyEngine, Match, Opening
from cardwright.support.errors import BadInput

# Each call still has its own limit, which is what catches a hang.
_SECONDS_IN_ALL = 24 * 3600
_GAMES_BETWEEN_SWEEPS = 50


class Running:
    """The reference runs in this process. Any other engine runs in a child, from its first game."""

    def __init__(self) -> None:
        self._child: Engine | None = None
        self._is_closed = False
        self._in_use: weakref.WeakSet[Match] = weakref.WeakSet()
        self._kept = 0

    def start(self, subject: Subject, opening: Opening) -> Match:
        self._require_open()
        engine = self._engine(subject.spec)
        return Match.start(engine, engine.load_cards(subject.cards, subject.schema), opening)

    def keep(self, match: Match) -> None:
        """Now and then, it also has the child free the games that nothing refers to any more."""
        self._in_use.add(match)
        self._kept += 1
        if self._child and self._kept % _GAMES_BETWEEN_SWEEPS == 0:
            self._child.keep_only({each.handle for each in self._in_use})

    def require_holding(self, match: Match) -> None:
        self._require_open()
        if self._child and not self._child.holds(match.handle):
            cause = "The engine's process has ended, and this game with it."
            raise EngineFaultError(cause, "To go on, `save` the game and load it again.")

    def close(self) -> None:
        self._is_closed = True
        if self._child:
            self._child.close()

    def _require_open(self) -> None:
        if self._is_closed:
            raise BadInput("The engine has been closed.", "Play within its `with` block.")

    def _engine(self, spec: EngineSpec) -> AnyEngine:
        if spec == REFERENCE:
            return shared_reference()
        if self._child is None:
            limits = replace(spec.limits, test_seconds=_SECONDS_IN_ALL)
            self._child = connect(replace(spec, limits=limits))
            weakref.finalize(self, self._child.close)
        return self._child
