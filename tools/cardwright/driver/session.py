"""What one test or scenario works with: an engine, seen as of one module, and some cards."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.course.modules import layer_name
from cardwright.course.schema import card_schema
from cardwright.course.templates import renders_text, text_templates
from cardwright.driver.game import Game
from cardwright.driver.ids import Labels
from cardwright.driver.masking import Mask
from cardwright.driver.reading import GameReader
from cardwright.driver.views import View
from cardwright.engines.connection import Engine, Handle, Json
from cardwright.engines.faults import ContractError, ContractViolation, Fault, SetUpWrongly

__tracebackhide__ = True

FILLER = "Test Filler"
_FILLER_DECK_SIZE = 10
_SEAT = {"shuffle": False, "draw": 0, "mana": 10, "health": 30, "armor": 0, "hero": None}


@dataclass(frozen=True)
class Scene:
    """What a failure report shows of the game that the test touched last."""

    # From just before `action`; with no action, as the game stands.
    board: View | None
    action: str | None
    labels: Labels
    # Every move tried in that game, oldest first.
    moves: tuple[str, ...] = ()


class Session:
    def __init__(
        self, engine: Engine, module: int, cards: Sequence[Json], schema: Json | None = None
    ) -> None:
        self.engine = engine
        self.module = module
        self.cards = cards
        self.schema = card_schema(module) if schema is None else schema
        self.mask = Mask(module)
        self.last_game: GameReader | None = None

    def load_cards(self, cards: Sequence[Json] | None = None) -> "Library":
        """A new library of just these cards; by default, of the session's."""
        cards = self.cards if cards is None else _card_list(cards)
        return Library(self, self.engine.load_cards(cards, self.schema), cards)

    def new_game(
        self,
        p0: Json | None = None,
        p1: Json | None = None,
        seed: int = 0,
        rolls: Iterable[int] = (),
        cards: Sequence[Json] = (),
        mulligan: bool = False,
    ) -> Game:
        """A game with the session's cards, and any more that the test has invented."""
        every = [*self.cards, *_card_list(cards)]
        library = Library(self, self.engine.shared_library(every, self.schema), every)
        return library.new_game(p0, p1, seed, rolls, mulligan)

    def scene(self) -> Scene:
        game = self.last_game
        if game is None:
            return Scene(None, None, {})
        now = None
        with contextlib.suppress(Fault):  # The engine may be past answering.
            now = game.recent_view()
        action, board = game.last_action or (None, now)
        return Scene(board, action, game.labels, tuple(game.moves))

    def too_early(self, thing: str) -> SetUpWrongly:
        return SetUpWrongly(
            f"The test uses {thing}, which {layer_name(self.module)} does not have."
        )


class Library:
    def __init__(self, session: Session, handle: Handle, cards: Sequence[Json]) -> None:
        self.session = session
        self.handle = handle
        self._names = [card.get("name") for card in cards if isinstance(card, dict)]

    def __repr__(self) -> str:
        return "library"

    def cards(self) -> dict[str, dict[str, Any]]:
        """What `list_cards` says of each card, by name."""
        found: dict[str, dict[str, Any]] = {}
        for listing in self.session.mask.listings(self.session.engine.list_cards(self.handle)):
            if found.setdefault(listing["name"], listing) is not listing:
                raise ContractViolation(
                    f"`list_cards` gave {listing['name']} twice. The contract wants each card once."
                )
        return found

    def text(self, name: str, templates: Json | None = None) -> str:
        """A card's rules text; by default, from the course's templates."""
        if not renders_text(self.session.module):
            raise self.session.too_early("rules text")
        templates = text_templates() if templates is None else templates
        with self.naming([name]):
            return self.session.engine.render_text(self.handle, name, templates)

    def load(self, saved: object) -> Game:
        """A game made from a result of `save`."""
        return Game(self, self.session.engine.make("load", self.handle, saved))

    def hash_chain(self, events: Sequence[Json]) -> list[str]:
        return self.session.engine.hash_chain(events)

    def new_game(
        self,
        p0: Json | None = None,
        p1: Json | None = None,
        seed: int = 0,
        rolls: Iterable[int] = (),
        mulligan: bool = False,
    ) -> Game:
        if type(seed) is not int or not 0 <= seed < 2**32:
            raise SetUpWrongly(f"A seed is an integer from 0 to 2**32 - 1, not {seed!r}.")
        seats = [self._seat(p0 or {}), self._seat(p1 or {})]
        setup = {"seed": seed, "rolls": list(rolls), "players": seats, "mulligan": mulligan}
        self._refuse_later_settings(seats, mulligan)
        heroes = [seat["hero"] for seat in seats if seat["hero"] is not None]
        cards = [name for seat in seats for name in (*seat["deck"], *seat["bonus"])]
        with self.naming([*heroes, *cards]):
            return Game(self, self.session.engine.new_game(self.handle, setup))

    @contextlib.contextmanager
    def naming(self, names: Iterable[str]) -> Iterator[None]:
        """Blames the test for an `UnknownCard` that it does not catch, if the engine is right."""
        try:
            yield
        except ContractError as error:
            unknown = [name for name in names if name not in self._names]
            if error.code == "UnknownCard" and unknown:
                error.status = "set-up-wrongly"
                error.message = f"The test names {unknown[0]!r}, which is not one of its cards."
                error.frames = ()
            raise

    def _seat(self, given: Json) -> dict[str, Any]:
        deck = [FILLER] * _FILLER_DECK_SIZE if FILLER in self._names else []
        seat: dict[str, Any] = {"deck": deck, **_SEAT, "bonus": []}
        for key in given:
            if key not in seat:
                raise SetUpWrongly(f"A seat has no key {key!r}, only {', '.join(seat)}.")
        for key in ("deck", "bonus"):
            if isinstance(given.get(key), str):
                raise SetUpWrongly(f"A {key} is a list of names: write [{given[key]!r}].")
        return seat | dict(given)

    def _refuse_later_settings(self, seats: Sequence[Json], mulligan: bool) -> None:
        actions = self.session.mask.contract.actions
        if "activate" not in actions and any(seat["hero"] for seat in seats):
            raise self.session.too_early("a hero card")
        if "choose" not in actions and (mulligan or any(seat["bonus"] for seat in seats)):
            raise self.session.too_early("a mulligan or a bonus card")


def _card_list(cards: Sequence[Json]) -> Sequence[Json]:
    if isinstance(cards, dict | str):
        raise SetUpWrongly("`cards` is a list of cards. Put a single one in brackets.")
    return list(cards)
