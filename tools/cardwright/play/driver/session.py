"""What one test or scenario works with: an engine, seen at one level, and some cards."""

import contextlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from cardwright.course.levels import Level
from cardwright.course.schema import card_schema
from cardwright.course.templates import renders_text, text_templates
from cardwright.engines.connection import Encoded, Engine
from cardwright.engines.faults import ContractViolation, Fault, SetUpWrongly
from cardwright.play.driver.context import Context, LoadedCards
from cardwright.play.driver.game import Game
from cardwright.play.ids import Labels
from cardwright.play.masking import Mask
from cardwright.play.views import View
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True


@dataclass(frozen=True)
class Scene:
    """What a failure report shows of the game that the test touched last."""

    # From just before `action`; with no action, as the game stands.
    board: View | None
    action: str | None
    labels: Labels
    # Every move tried in that game, oldest first.
    moves: tuple[str, ...] = ()
    # The game as it stands.
    now: View | None = None


class Session(Context):
    def __init__(self, engine: Engine, level: Level, cards: Sequence[JsonLike]) -> None:
        super().__init__(engine, level)
        self.cards = cards
        self.schema = card_schema(level)
        # Those that the engine was last asked to load.
        self.last_cards = cards

    def load_cards(self, cards: Sequence[JsonLike] | None = None) -> "Library":
        """A new library of just these cards; by default, of the session's."""
        self.last_game = None
        self.last_cards = cards = self.cards if cards is None else _card_list(cards)
        return Library(self, self.engine.load_cards(cards, self.schema), cards)

    def new_game(
        self,
        p0: JsonLike | None = None,
        p1: JsonLike | None = None,
        seed: int = 0,
        rolls: Iterable[int] = (),
        cards: Sequence[JsonLike] = (),
        mulligan: bool = False,
        p2: JsonLike | None = None,
    ) -> Game:
        """A game with the session's cards, and any more that the test has invented."""
        invented = _card_list(cards)
        self.last_cards = every = [*self._needed_beside(invented), *invented]
        library = Library(self, self.engine.shared_library(every, self.schema), every)
        return library.new_game(p0, p1, seed, rolls, mulligan, p2)

    def scene(self) -> Scene:
        game = self.last_game
        if not isinstance(game, Game):
            return Scene(None, None, {})
        now = None
        with contextlib.suppress(Fault):  # The engine may be past answering.
            now = game.recent_view()
        action, board = game.last_action or (None, now)
        return Scene(board, action, game.labels, tuple(game.moves), now)

    def _needed_beside(self, invented: Sequence[JsonLike]) -> Sequence[JsonLike]:
        return self.cards


class Library(LoadedCards):
    def __repr__(self) -> str:
        return "library"

    def cards(self) -> dict[str, dict[str, Any]]:
        """What `list_cards` says of each card, by name."""
        found: dict[str, dict[str, Any]] = {}
        for listing in Mask(self.context.level).listings(
            self.context.engine.list_cards(self.handle)
        ):
            if found.setdefault(listing["name"], listing) is not listing:
                raise ContractViolation(
                    f"`list_cards` gave {listing['name']} twice. The contract wants each card once."
                )
        return found

    def text(self, name: str, templates: JsonLike | None = None) -> str:
        """A card's rules text; by default, from the course's templates."""
        if not renders_text(self.context.level):
            raise self.context.too_early("rules text")
        given = _course_templates(self.context.level) if templates is None else templates
        with self.naming([name]):
            return self.context.engine.render_text(self.handle, name, given)

    def load(self, saved: object) -> Game:
        """A game made from a result of `save`."""
        self.context.last_game = None
        handle = self.context.engine.make("load", self.handle, saved)
        return self._driver(self, handle)

    def hash_chain(self, events: Sequence[JsonLike]) -> list[str]:
        return self.context.engine.hash_chain(events)

    def new_game(
        self,
        p0: JsonLike | None = None,
        p1: JsonLike | None = None,
        seed: int = 0,
        rolls: Iterable[int] = (),
        mulligan: bool = False,
        p2: JsonLike | None = None,
    ) -> Game:
        if type(seed) is not int or not 0 <= seed < 2**32:
            raise SetUpWrongly(f"A seed is an integer from 0 to 2**32 - 1, not {seed!r}.")
        game = self.context.level.game
        if p2 is not None and game.most_seats < 3:
            raise SetUpWrongly(f"There is no third player in {game.title}.")
        seats = [p0 or {}, p1 or {}, *([] if p2 is None else [p2])]
        self.context.last_game = None  # If this one never starts, an older board would mislead.
        return self._driver.start(self, seats, {"seed": seed, "rolls": list(rolls)}, mulligan)

    @property
    def _driver(self) -> type[Game]:
        return self.context.level.game.extension("driver", "DRIVER", Game)


@cache
def _course_templates(level: Level) -> Encoded:
    return Encoded(json.dumps(text_templates(level.game, level.words)))


def _card_list(cards: Sequence[JsonLike]) -> Sequence[JsonLike]:
    if isinstance(cards, dict | str):
        raise SetUpWrongly("`cards` is a list of cards. Put a single one in brackets.")
    return list(cards)
