"""What a game is played within: an engine at some level, and a library of cards loaded on it.

`session.py` builds on these to start games, which is why they know nothing of games themselves.
"""

import contextlib
from collections.abc import Iterable, Iterator, Sequence

from cardwright.course.levels import Level
from cardwright.documents.left_out import LeftOut
from cardwright.engines.connection import Engine, Handle
from cardwright.engines.faults import ContractError, Fault, SetUpWrongly
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True

_FILLER_DECK_SIZE = 10


class Context:
    def __init__(self, engine: Engine, level: Level) -> None:
        self.engine = engine
        self.level = level
        # A learner's cards that the library lacks: invalid ones, and those that would not load.
        self.left_out = LeftOut()
        self.load_faults: dict[str, Fault] = {}
        # The game that the test touched last, which a failure report shows.
        self.last_game: object = None

    def too_early(self, thing: str) -> SetUpWrongly:
        return SetUpWrongly(f"The test uses {thing}, which {self.level.name} does not have.")


class LoadedCards:
    def __init__(self, context: Context, handle: Handle, cards: Sequence[JsonLike]) -> None:
        self.context = context
        self.handle = handle
        self.files = [card for card in cards if isinstance(card, dict)]
        self._names = [card.get("name") for card in self.files]

    def file_of(self, name: str) -> JsonLike:
        """The card file of that name, or nothing."""
        return self.files[self._names.index(name)] if name in self._names else {}

    def default_deck(self) -> list[str]:
        filler = self.context.level.game.cards.filler
        return [filler] * _FILLER_DECK_SIZE if filler and filler in self._names else []

    @contextlib.contextmanager
    def naming(self, names: Iterable[str]) -> Iterator[None]:
        """Blames the test for an `UnknownCard` that it does not catch, if the engine is right."""
        try:
            yield
        except ContractError as error:
            unknown = [name for name in names if name not in self._names]
            if error.code == "UnknownCard" and unknown:
                self.context.left_out.require_none_for(unknown)
                for name in self.context.load_faults.keys() & unknown:
                    raise self.context.load_faults[name] from None
                error.status = "set-up-wrongly"
                error.message = f"The test names {unknown[0]!r}, which is not one of its cards."
                error.frames = ()
            raise
