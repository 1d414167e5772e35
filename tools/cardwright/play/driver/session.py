"""What one test or scenario works with: an engine, seen as of one module, and some cards."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.course.games import HEIST, STACK, TAVERN, CardGame
from cardwright.course.modules import game_at, layer_name
from cardwright.course.schema import card_schema
from cardwright.course.templates import renders_text, text_templates
from cardwright.engines.connection import Engine, Handle, Json
from cardwright.engines.faults import ContractError, ContractViolation, Fault, SetUpWrongly
from cardwright.play.driver.game import Game
from cardwright.play.driver.heist.game import HeistGame
from cardwright.play.driver.ids import Labels
from cardwright.play.driver.masking import Mask
from cardwright.play.driver.reading import GameReader
from cardwright.play.driver.stack.game import StackGame
from cardwright.play.driver.tavern.game import TavernGame
from cardwright.play.driver.views import View

__tracebackhide__ = True

FILLER = TAVERN.filler
_FILLER_DECK_SIZE = 10
_DRIVERS: dict[CardGame, type[Game]] = {TAVERN: TavernGame, STACK: StackGame, HEIST: HeistGame}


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
        self.game = game_at(module)
        self.cards = cards
        self.schema = card_schema(module) if schema is None else schema
        self.mask = Mask(module)
        self.last_game: GameReader | None = None

    def load_cards(self, cards: Sequence[Json] | None = None) -> "Library":
        """A new library of just these cards; by default, of the session's."""
        self.last_game = None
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
        p2: Json | None = None,
    ) -> Game:
        """A game with the session's cards, and any more that the test has invented."""
        invented = _card_list(cards)
        every = [*self._needed_beside(invented), *invented]
        library = Library(self, self.engine.shared_library(every, self.schema), every)
        return library.new_game(p0, p1, seed, rolls, mulligan, p2)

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

    def _needed_beside(self, invented: Sequence[Json]) -> Sequence[Json]:
        return self.cards


class Library:
    def __init__(self, session: Session, handle: Handle, cards: Sequence[Json]) -> None:
        self.session = session
        self.handle = handle
        self._cards = [card for card in cards if isinstance(card, dict)]
        self._names = [card.get("name") for card in self._cards]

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

    def file_of(self, name: str) -> Json:
        """The card file of that name, or nothing."""
        return self._cards[self._names.index(name)] if name in self._names else {}

    def default_deck(self) -> list[str]:
        filler = self.session.game.filler
        return [filler] * _FILLER_DECK_SIZE if filler in self._names else []

    def text(self, name: str, templates: Json | None = None) -> str:
        """A card's rules text; by default, from the course's templates."""
        if not renders_text(self.session.module):
            raise self.session.too_early("rules text")
        templates = text_templates(self.session.game) if templates is None else templates
        with self.naming([name]):
            return self.session.engine.render_text(self.handle, name, templates)

    def load(self, saved: object) -> Game:
        """A game made from a result of `save`."""
        self.session.last_game = None
        handle = self.session.engine.make("load", self.handle, saved)
        return _DRIVERS[self.session.game](self, handle)

    def hash_chain(self, events: Sequence[Json]) -> list[str]:
        return self.session.engine.hash_chain(events)

    def new_game(
        self,
        p0: Json | None = None,
        p1: Json | None = None,
        seed: int = 0,
        rolls: Iterable[int] = (),
        mulligan: bool = False,
        p2: Json | None = None,
    ) -> Game:
        if type(seed) is not int or not 0 <= seed < 2**32:
            raise SetUpWrongly(f"A seed is an integer from 0 to 2**32 - 1, not {seed!r}.")
        game = self.session.game
        if p2 is not None and game != STACK:
            raise SetUpWrongly(f"There is no third player in {game.title}.")
        if mulligan and game != TAVERN:
            raise SetUpWrongly(f"There is no mulligan in {game.title}.")
        seats = [p0 or {}, p1 or {}, *([] if p2 is None else [p2])]
        self.session.last_game = None  # If this one never starts, an older board would mislead.
        return _DRIVERS[game].start(self, seats, {"seed": seed, "rolls": list(rolls)}, mulligan)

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


def _card_list(cards: Sequence[Json]) -> Sequence[Json]:
    if isinstance(cards, dict | str):
        raise SetUpWrongly("`cards` is a list of cards. Put a single one in brackets.")
    return list(cards)
