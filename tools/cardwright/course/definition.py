"""A game's definition: all that the tools know of it, as its `game.toml` gives it.

docs/reference/games.md describes each key.
"""

import re
from collections.abc import Container
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from cardwright.course.layout import COURSE, OWN_GAMES
from cardwright.support.toml import read_toml

FORMAT = 1
FILE = "game.toml"
MESSAGES_FILE = "refusal_messages.toml"
SHAPES = ("integer", "integers", "text", "boolean", "id", "player", "winner")
# What the tools fill in themselves, and the keys that mean nothing in a learner's own game.
NOT_IN_THE_FILE = ("name", "folder", "refusals", "stamp", "lines")
COURSE_ONLY = (
    *(("default",), ("first_module",), ("own_words",), ("scenarios", "twin")),
    *(("cards", "catalog"), ("cards", "set"), ("cards", "expansions"), ("decks", "also_dealt")),
    *(("whole_games", "since"), ("whole_games", "until")),
)
_CHOICE_KEYS = ("player", "min", "max", "options")

_Default = TypeVar("_Default")
# The name of a kind of value, with "?" if it may be None; or else the words that it may be.
ShapeName = Annotated[str, msgspec.Meta(pattern=rf"^({'|'.join(SHAPES)})\??$")] | tuple[str, ...]
# A sentence for a player, and the id of the rule behind it.
Reason = tuple[str, str | None]
_Seats = Annotated[int, msgspec.Meta(ge=2, le=3)]


class _Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Zone(_Table, frozen=True):
    """A key of the view that holds cards, or things like them."""

    # Which part of the contract's view each is.
    part: str = "card"
    holds: Literal["many", "one", "one or none"] = "many"
    # Just these keys of that part.
    only: tuple[str, ...] | None = None
    # Whether a test may ask for the stats of what is here.
    has_stats: bool = True
    seen_by: Literal["all", "owner", "nobody"] = "all"
    # While its player is asked about one of these, the rules leave its order open.
    unordered_during: tuple[str, ...] = ()
    # The rest is for the text board. A pile is counted once it is long.
    heading: str = ""
    shows: tuple[str, ...] | None = None
    shown_empty: bool = False
    pile: bool = False


class ShapesWithin(_Table, frozen=True):
    """Where keys have another shape in one part of the view, or in a "listing"."""

    part: str
    shapes: dict[str, ShapeName]
    since: int = 0


class ActionKeys(_Table, frozen=True):
    """An action's keys, besides `action` and `player`."""

    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    # An optional key -> a key of cards. In a library with no such card, it means nothing.
    only_with: dict[str, str] = {}

    def meaningful(self, card_keys: Container[str] | None) -> list[str]:
        """The optional keys that mean something if the cards have these keys. None is all."""
        if card_keys is None:
            return list(self.optional)
        needs = self.only_with
        return [key for key in self.optional if key not in needs or needs[key] in card_keys]


class Board(_Table, frozen=True):
    """The text board. `play/board.py` says how a fact is written."""

    zones: tuple[str, ...] | None = None
    player: tuple[str, ...] | None = None
    moment: tuple[str, ...] = ()


class Cards(_Table, frozen=True):
    schema: str = "card.schema.json"
    templates: str | None = None
    catalog: str | None = None
    # The sentences of its action log.
    messages: str | None = None
    # The plain card that fills a deck when nobody cares what is in it.
    filler: str | None = None
    # The folder of `solution/sets` that has a scenario for each card.
    set: str | None = None
    # The folders of the sets that come after that one, in order.
    expansions: tuple[str, ...] = ()
    # The keys that are printed round a card's text. A card with nothing else is vanilla.
    frame: tuple[str, ...] = ()
    # A type of card -> each printed stat, with its key in `list_cards`.
    stats: dict[str, dict[str, str]] = {}


class SideList(_Table, frozen=True):
    """Cards that a deck file lists beside the deck, and the key of a seat that takes them."""

    type: str
    most: int
    seat: str


class DeckRules(_Table, frozen=True):
    least: int = 1
    most: int = 100
    not_in_a_deck: tuple[str, ...] = ()
    # Cards that a random deck never has, besides tokens and the filler.
    never_dealt: tuple[str, ...] = ()
    # The files of optional stages that the reference deals at random. It deals no others.
    also_dealt: tuple[str, ...] = ()
    beside: dict[str, SideList] = {}
    # How a real game's seats differ from a test's, and how the first player's differs again.
    opening: dict[str, Any] = {}
    first_player: dict[str, Any] = {}
    # For a random deck: a type, its least and most cost, and how many such cards to take two of.
    curve: tuple[tuple[str, int, int, int], ...] = ()


class Scenarios(_Table, frozen=True):
    # The zones that a set-up can fill, in the order in which they are filled. By default, every
    # row but the deck.
    placed: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    # What the course's scenario schema calls this game's twin file.
    twin: str | None = None


class WholeGames(_Table, frozen=True):
    # The first module that can play a game to its end, and the last that changes how.
    since: int = 0
    until: int | None = None
    most_actions: int = 3000
    # The steps in which nothing is under way, and those in which a pass gives up a decision.
    quiet_steps: tuple[str, ...] = ()
    declaration_steps: tuple[str, ...] = ()
    # The events that end a run of passes in `play`, and those that it need not show.
    worth_a_response: tuple[str, ...] = ()
    uneventful: tuple[str, ...] = ()
    # An action -> the event that completes it. Until then, `play` lets the person take it back.
    completed_by: dict[str, str] = {}
    # The choices of which others may not even know how many cards were picked.
    private_choices: tuple[str, ...] = ()
    # What each point of a player's number, each card of a zone, or each point of a "zone.stat", is
    # worth to a bot.
    worth: dict[str, int] = {}
    # How many games `balance` plays for each card, unless it is told.
    games_a_card: Annotated[int, msgspec.Meta(ge=1)] = 80


class Ending(_Table, frozen=True):
    """One reason for a game's end. It fits if all that it asks holds."""

    # With `{winner}`, `{loser}`, `{loser's}` or a number, such as `{winner.gold}`, to fill in.
    says: str
    # A number, such as "loser.life", and its bound. A zone counts as its size.
    at_most: dict[str, int] = {}
    at_least: dict[str, int] = {}
    # The public event that came just before the last.
    after: str | None = None

    @property
    def blanks(self) -> list[str]:
        return re.findall(r"\{(.*?)\}", self.says)


class WordTexts(_Table, frozen=True):
    """How the text templates take in a workspace's own words."""

    # A kind of word -> the part that says it.
    said_by: dict[str, str] = {}
    # A kind of word -> other parts that must have a rule for it, and what each is to say.
    also: dict[str, dict[str, str]] = {}
    # A definition of the schema, with "[]" for a list of it -> the part that fills such a hole.
    holes: dict[str, str] = {}
    # The part for a list of effects that more words follow, if the templates can bracket one.
    closed_effects: str | None = None


class ContractTable(_Table, frozen=True):
    """As a module's `[contract]`."""

    calls: tuple[str, ...] = ()
    refusals: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    view: dict[str, tuple[str, ...]] = {}
    events: dict[str, tuple[str, ...]] = {}


class GameDefinition(_Table, frozen=True, kw_only=True):
    # The folder's, as the `game` key of a card, deck or scenario file has it.
    name: str
    folder: Path
    title: str
    format: int = FORMAT
    # Files of the default game leave out their `game` key.
    default: bool = False
    # 0 for a game that the course does not teach.
    first_module: int = 0
    most_seats: _Seats = 2
    # What no module's `[contract]` says: all of it, or what the full set adds.
    contract: ContractTable = ContractTable()
    cards: Cards = Cards()
    # A player's zones, in the order that settles how bots choose. Then the view's own.
    zones: dict[str, Zone]
    shared: dict[str, Zone] = {}
    shapes: dict[str, ShapeName] = {}
    within: tuple[ShapesWithin, ...] = ()
    actions: dict[str, ActionKeys]
    # The keys of a seat and of a placement besides the usual ones, with a test's defaults.
    seat: dict[str, Any] = {}
    placement: dict[str, Any] = {}
    # The JSON Schema of a seat's key, where its default does not show it.
    seat_schemas: dict[str, Any] = {}
    board: Board = Board()
    decks: DeckRules = DeckRules()
    scenarios: Scenarios = Scenarios()
    whole_games: WholeGames = WholeGames()
    own_words: WordTexts = WordTexts()
    # What `play` teaches. `keywords` has each word as cards print it, and what it means.
    goal: str = ""
    how_to_play: tuple[str, ...] = ()
    keywords: dict[str, str] = {}
    endings: tuple[Ending, ...] = ()
    # From the file beside it.
    refusals: dict[str, Reason | str] = {}
    # Name -> a query for `census`, and what it finds.
    queries: dict[str, tuple[str, str]] = {}
    # An action or an event -> how the plain table's log puts it.
    sentences: dict[str, str] = {}
    # Tells versions of a learner's files apart, since they may change while `play` runs.
    stamp: str = ""
    # The line of each key, by its path.
    lines: dict[Any, int] = {}

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, GameDefinition)
            and (self.folder, self.stamp) == (other.folder, other.stamp)
        )

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<{self.title}>"

    @property
    def is_in_course(self) -> bool:
        """Whether it came with cardwright, and so the reference plays it."""
        return self.first_module > 0

    @property
    def has_own_harness(self) -> bool:
        """Whether a learner's game is played by the `harness.py` in its folder."""
        return not self.is_in_course and (self.folder / "harness.py").is_file()

    @property
    def marker(self) -> dict[str, str]:
        """What a file of this game has, to say so."""
        return {} if self.default else {"game": self.name}

    @property
    def default_seat(self) -> dict[str, Any]:
        """A whole seat, as `new_game` takes it."""
        return {"deck": [], "shuffle": False, "draw": 0, **_with_none(self.seat)}

    @property
    def default_placement(self) -> dict[str, Any]:
        return _with_none(self.placement)

    @property
    def vocabulary_file(self) -> str:
        """Where a message sends its reader for the words that a card may use."""
        return f"course/{self.cards.catalog}" if self.is_in_course else self.cards.schema

    def file(self, name: str) -> Path:
        """Where one of the files named under `[cards]` is."""
        return (COURSE if self.is_in_course else self.folder) / name

    def place(self, path: tuple[str | int, ...]) -> str:
        """The file and line of a key of a learner's definition, or of the table that lacks it."""
        around = (path[:end] for end in range(len(path), 0, -1))
        line = next((self.lines[each] for each in around if each in self.lines), 1)
        return f"{OWN_GAMES}/{self.name}/{FILE}:{line}"

    def extension(self, file: str, name: str, default: _Default) -> _Default:
        """`name` from the game's `FILE.py`, or the default. A learner's code is never imported."""
        module = _extension_module(self, file)
        return getattr(module, name, default)


def read_definition(folder: Path) -> GameDefinition:
    """For files that are known to be sound. `documents/own_game/` checks a learner's."""
    messages = folder / MESSAGES_FILE
    refusals = read_toml(messages) if messages.is_file() else {}
    return definition_from(read_toml(folder / FILE) | {"refusals": refusals}, folder)


def definition_from(table: dict[str, Any], folder: Path) -> GameDefinition:
    game = msgspec.convert(table | {"name": folder.name, "folder": folder}, GameDefinition)
    if not game.scenarios.placed:
        zones = game.zones if game.is_in_course else game.zones | game.shared
        rows = (key for key, zone in zones.items() if zone.holds == "many" and key != "deck")
        game = replace(game, scenarios=replace(game.scenarios, placed=tuple(rows)))
    return game if game.is_in_course else _with_usual_choice(game)


def _with_usual_choice(game: GameDefinition) -> GameDefinition:
    """A view's `choice` is the contract's, so listing that key is enough."""
    view = game.contract.view
    if "choice" not in view.get("game", ()):
        return game
    keys = tuple(dict.fromkeys((*_CHOICE_KEYS, *view.get("choice", ()))))
    return replace(
        game,
        contract=replace(game.contract, view=view | {"choice": keys}),
        shared=game.shared | {"choice": Zone(part="choice", holds="one or none")},
    )


@cache
def _extension_module(game: GameDefinition, file: str) -> object:
    if game.is_in_course and (game.folder / f"{file}.py").is_file():
        return import_module(f"cardwright.games.{game.name}.{file}")
    return None


def _with_none(table: dict[str, Any]) -> dict[str, Any]:
    """TOML has no null, so a definition writes "none"."""
    return {key: None if value == "none" else value for key, value in table.items()}
