"""Kinds of card, and the table in which a game says what each of its words does with them.

The table is the game's `lint.toml`. docs/reference/extending.md describes it.
"""

from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import Any, Literal, NamedTuple

import msgspec

from cardwright.course.definition import GameDefinition
from cardwright.support.toml import read_toml

SIDES = ("friendly", "enemy")
SELF, OTHER = "self", "other"


class Kind(NamedTuple):
    zone: str
    type: str
    side: str
    # SELF for the card whose text is being read, or else OTHER.
    who: str


Kinds = frozenset[Kind]
# How a text has come by some cards outside play: by a selector that `searched` for them there, as
# a word that is `bound` to such cards, or as one that would be but for a `stopper`.
Route = Literal["", "searched", "bound", "stopper"]


class Selection(NamedTuple):
    kinds: Kinds
    route: Route = ""
    # How many moves the text had made when these were selected. Later ones may have moved them.
    since: int = 0


class _Row(msgspec.Struct, frozen=True, forbid_unknown_fields=True, eq=False):
    pass


class Move(_Row, frozen=True):
    # Zones, or "$key" for the one that the word's own key names.
    to: str = ""
    # The cards that go. By default, those that the word selects.
    of: str = ""
    # "any", "$key", or empty if each stays on its side.
    side: str = ""


class Word(_Row, frozen=True):
    """Unless it says otherwise, a string is a list of kinds."""

    # A selector picks these, or is the name that it is `bound` to.
    selects: str = ""
    bound: str = ""
    route: Route = ""
    same_side: bool = False
    # A slot acts on these, which may depend on the aim: a table is from its kinds to the slot's.
    reaches: str | dict[str, str] = "*"
    # In the full set also on these: always, by any route, if searched for, if nothing else is.
    full: str = ""
    sought: str = ""
    searched: str = ""
    alone: str = ""
    # Some kinds that it passes over -> the word that acts on them.
    instead: dict[str, str] = {}
    # The fix, if it is meant for its own card and cannot reach that.
    for_self: str = ""
    # A key or a value does something only if the aim may be one of these, and has no route.
    gives: str = ""
    needs_no_route: bool = False
    # Only if `self` or `subject` may be one of these, and these keys beside it have these values.
    needs: dict[str, str] = {}
    beside: dict[str, list[str]] = {}
    aims_at_self: bool = False
    # A slot makes a card of one of these kinds.
    makes: str | dict[str, str] = ""
    # A slot's filter is shown these, or `searches` among them. It `binds` a name to what passes.
    shows: str = ""
    searches: bool = False
    binds: str = ""
    # In the full set it is shown these instead, if its own `type` asks for them.
    asked: str = ""
    # Its subject belongs to the player whose turn it is.
    in_turn: bool = False
    # The words of a filter that its subject cannot pass at that moment.
    never: list[str] = []
    # Only these can pass a word of a filter. If it is `exact`, they all do.
    passes: str = "*"
    exact: bool = False
    # Text that begins here runs while its card is one of these. It may `follow` the play so far.
    works_in: str = ""
    follows: bool = False
    grants: bool = False
    # Where the card has always gone by the time that this runs.
    self_moves: Move | None = None
    # What `it` is inside: "aim", or kinds.
    it: str = ""
    loops: bool = False
    turns_sides: bool = False
    # Whether no attack can be under way inside it, and whether it needs one.
    calm: bool | None = None
    needs_attack: bool = False
    moves: Move | None = None
    must_move: bool = False
    # A number of steps, of new cards, or of times that the effects beside it run.
    counts: Literal["", "steps", "cards", "times"] = ""


class Frame(_Row, frozen=True):
    """A sort of card: one with these values and keys."""

    card: dict[str, Any]
    can_be: str
    has: list[str] = []
    binds: dict[str, str] = {}
    calm: bool = False


class Table(_Row, frozen=True):
    # Every "zone/type" that there is. One that ends in ":14" exists from module 14.
    kinds: str
    # Where a filter with no `zone` searches, and where a card needs no route to be reached.
    searched: str
    in_play: str
    # For messages: a zone or a type in words, and a selector that finds a zone's cards.
    zones: dict[str, str]
    types: dict[str, str]
    examples: dict[str, str]
    # The first that a card fits is its own.
    frames: list[Frame]
    # Names of words, with spaces between them -> what they share.
    words: dict[str, dict[str, Any]]
    # A type that cards' files know by another's name -> that name.
    subtypes: dict[str, str] = {}
    # A place that a card's text may name -> its zones.
    places: dict[str, str] = {}
    # A zone -> those to which a card can go from it without losing what it has been granted.
    keeps: dict[str, str] = {}
    # The cards whose text works only on the other player's turn.
    off_turn: str = ""
    # The effect beside which `it` is reached only in play.
    stopper: str = ""


class Vocabulary:
    """A game's table, as it stands at one module."""

    def __init__(self, table: Table, module: int) -> None:
        self.table = table
        entries = [each.partition(":") for each in table.kinds.split()]
        shapes = [
            shape
            for text, _, since in entries
            if int(since or 0) <= module
            for shape in product(*(part.split("|") for part in text.split("/")))
        ]
        self.everything: Kinds = frozenset(
            Kind(zone, type, side, who)
            for (zone, type), side, who in product(shapes, SIDES, (SELF, OTHER))
        )
        rows: dict[str, dict[str, Any]] = {}
        for names, row in table.words.items():
            for name in names.split():
                rows.setdefault(name, {}).update(row)
        self.words = {name: msgspec.convert(row, Word) for name, row in rows.items()}
        self.kinds = cache(self._kinds)

    def word(self, name: str) -> Word:
        return self.words.get(name, _PLAIN)

    def _kinds(self, text: str) -> Kinds:
        """Each entry is ZONE/TYPE/MARK, cut off anywhere. A mark is a side, `self` or `other`."""
        return frozenset(
            kind for kind in self.everything if any(_fits(kind, each) for each in text.split())
        )

    def of_types(self, types: Iterable[str]) -> Kinds:
        """The kinds whose files have one of these types."""
        wanted, printed = set(types), self.table.subtypes
        return frozenset(k for k in self.everything if printed.get(k.type, k.type) in wanted)

    def moved(self, kinds: Iterable[Kind], zones: str = "", side: str = "") -> Kinds:
        """What these are in those zones and on that side, as far as they can be there."""
        sides = SIDES if side == "any" else (side,)
        return self.everything & {
            Kind(zone, kind.type, each or kind.side, kind.who)
            for kind in kinds
            for zone in self.table.places.get(zones, zones).split() or (kind.zone,)
            for each in sides
        }


_PLAIN = Word()


def _fits(kind: Kind, entry: str) -> bool:
    zone, type, *marks = [*entry.split("/"), "*"]
    tests = [(zone, kind[:1]), (type, kind[1:2]), *((mark, kind[2:]) for mark in marks)]
    return all(text == "*" or not {*text.split("|")}.isdisjoint(own) for text, own in tests)


@cache
def vocabulary_of(game: GameDefinition, module: int) -> Vocabulary | None:
    """None for a game that has no table."""
    if not (game.is_in_course and (file := game.folder / "lint.toml").is_file()):
        return None
    return Vocabulary(msgspec.convert(read_toml(file), Table), module)
