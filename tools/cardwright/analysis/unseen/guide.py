"""What a game's schema does not say about making cards for it, as its `unseen.toml` gives it.

A word that the file leaves out is taken to be like most: it stands anywhere, and reaches what is
in play. docs/reference/unseen-cards.md describes each key.
"""

from functools import cache
from typing import Any

import msgspec

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.toml import read_toml

FILE = "unseen.toml"
# The least and the most.
Span = tuple[int, int]
# Each is a zone and a type of card, such as "play/minion" or "hand/spell".
Kinds = frozenset[str]
IN_PLAY = "play"


class _Table(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Hints(_Table, frozen=True):
    """About one word. Kinds and stats are lists in one string; `hero:14` counts from module 14."""

    rules: tuple[str, ...] = ()
    # Whether it is simple enough to surround another word, and how often it is picked.
    plain: bool = False
    weight: float = 1
    span: Span | None = None
    # A module -> the span before it.
    span_before: dict[str, Span] = {}
    # One set of cards uses only so many of its values, so that cards meet their like.
    few: int = 0

    # What it selects; what it acts on; what else it may be given, to no effect.
    selects: str = ""
    reaches: str | None = None
    passes_over: str = ""
    # What a filter in it is tested on, and what a filter's own word can be asked of.
    shows: str = ""
    asks: str = ""
    # The stats that it reads, and that it gives as a key of an aura.
    reads: str = ""
    gives: str = ""

    # The slots in which it may stand. `stands_for` adds the key that then decides what it means,
    # or after "=" its kinds.
    inside: tuple[str, ...] = ()
    stands_for: dict[str, str] = {}
    # In this place it names what was of these kinds, until the circumstance that helps it.
    was: str = ""
    # What `self` must be, for a word that acts on its own card.
    self_is: str = ""
    # A key around it -> the words that it must be, each perhaps with "=" and its subject's kinds.
    needs: dict[str, tuple[str, ...]] = {}
    # The patterns that it sets off. In a trigger on one of them it would most likely never end.
    sets_off: tuple[str, ...] = ()
    # Keys that come with it if they can, and keys that may not.
    brings: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    # It only qualifies other optional keys, and so needs one of them.
    qualifies: bool = False
    # What is inside it knows nothing of what is around it.
    own_text: bool = False

    # Where its card must start. Then alternative cues, before its card is used and after.
    starts: tuple[str, ...] = ()
    first: tuple[str, ...] = ()
    then: tuple[str, ...] = ()
    # The circumstance without which it seldom matters.
    helped_by: str = ""


class Frame(_Table, frozen=True):
    """A sort of card, such as a minion or a Secret."""

    card: Json
    since: int = 0
    weight: float = 1
    # Keys that it always has, keys of which it needs one, and keys that it never has.
    always: tuple[str, ...] = ()
    text: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    # If given, the only keys that it may have besides. Its `words` stand on no other card.
    only: tuple[str, ...] | None = None
    words: tuple[str, ...] = ()
    # A word such as `self` -> what it stands for.
    binds: dict[str, str] = {}
    starts: tuple[str, ...] = ("hand",)
    # The card through which it comes into a game, if it cannot by itself.
    carrier: Json | None = None
    # How likely it is to be the second player's, and the cues that it always gets.
    rivals: float = 0.25
    then: tuple[str, ...] = ()
    # Whether its text works from a hand, so that it is not to be played.
    is_held: bool = False
    # How many with no text of note fill the positions, and the keys that those may have.
    extras: int = 0
    extras_may_have: dict[str, float] = {}


class ZoneFilling(_Table, frozen=True):
    frames: tuple[str, ...]
    size: Span
    since: int = 0
    most: int = 10
    # The keys of a placement that may be true, such as `tapped`.
    flags: tuple[str, ...] = ()
    # The types of card for which they never are.
    unflagged: tuple[str, ...] = ()
    # Whether a card here has yet to be played, or otherwise brought in.
    waits: bool = False
    # The zones that hold the hosts of what is here.
    hosted_in: tuple[str, ...] = ()


class Circumstance(_Table, frozen=True, kw_only=True):
    """Surroundings in which some words get a cell. Its cases take each list's choices in turn."""

    says: str
    rules: tuple[str, ...] = ()
    since: int = 0
    # Patterns for the words. With `places`, each gets a cell in each of those.
    words: tuple[str, ...]
    places: tuple[str, ...] = ()
    cases: int = 1
    frames: tuple[str, ...] = ()
    # Keys that every object on the way to the word has, if it can.
    also: tuple[str, ...] = ()
    inside: tuple[str, ...] = ()
    starts: tuple[str, ...] = ()
    # How likely the card is to be the second player's, if not as its frame says.
    rivals: float | None = None
    # Whether the text that holds the word is written twice.
    repeated: bool = False
    # Effects, of which one goes just before the word's own.
    before: tuple[Json, ...] = ()
    # Props, of which one is on the board. "$card" is a second copy of the word's card.
    beside: tuple[str, ...] = ()
    # Whether those, or the last key of `also`, must change what happens.
    must_join_in: bool = True
    # How likely each is to be on the other side.
    opposed: float = 0
    # The word is to have no effect here. What matters is the circumstance that stops it.
    comes_to_nothing: bool = False
    # Props for each player's hand, and the optional calls to try.
    in_hands: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    # A prop that brings the word's card into play.
    arrives: str = ""
    first: tuple[str, ...] = ()
    then: tuple[str, ...] = ()
    # Props, one of which the other player uses while the word's text waits to resolve.
    responses: tuple[str, ...] = ()
    # Zones' sizes and players' numbers.
    spans: dict[str, Span] = {}
    # Whether it must matter that the effect reaches all that it selects at once.
    all_at_once: bool = False


class Excuse(_Table, frozen=True):
    """Why the cells whose names fit these patterns have no case, or none `until` a module."""

    cells: tuple[str, ...]
    why: str
    until: int | None = None


class Guide(_Table, frozen=True, kw_only=True):
    kinds: str
    # What an effect reaches unless its hints say otherwise, and what every effect passes over.
    usually: str
    gone: str = ""
    # The keys of a player's set-up, the rest of `new_game`'s, and the zones in placing order.
    numbers: dict[str, Span] = {}
    new_game: Json = {}
    zones: dict[str, ZoneFilling]
    frames: dict[str, Frame]
    # A word, or "WORD in SLOT".
    words: dict[str, Hints] = {}
    # A definition -> what may replace one of its words, to see whether the word mattered.
    stand_ins: dict[str, tuple[Any, ...]] = {}
    # The same, for making a failing case plainer. It must do wherever its definition may stand.
    plainest: dict[str, tuple[Any, ...]] = {}
    props: dict[str, Json] = {}
    circumstances: dict[str, Circumstance] = {}
    excuses: tuple[Excuse, ...] = ()
    # The words that only an optional stage teaches.
    optional: tuple[str, ...] = ()

    def hints(self, word: str, place: str = "") -> Hints:
        return (place and self.words.get(f"{word} in {place}")) or self.words.get(word, _NO_HINTS)


_NO_HINTS = Hints()


@cache
def guide_of(game: GameDefinition) -> Guide:
    file = game.folder / FILE
    try:
        return msgspec.convert(read_toml(file), Guide)
    except msgspec.ValidationError as error:
        raise BadInput(f"{file}: {error}.", "See docs/reference/unseen-cards.md.") from None


@cache
def listed(text: str, module: int) -> tuple[str, ...]:
    """The items of a list such as "minion hero:14" that count in a module."""
    items = (item.partition(":") for item in text.split())
    return tuple(name for name, _, since in items if int(since or 0) <= module)


@cache
def kinds_in(text: str, level: Level) -> Kinds:
    """An item is a kind, a zone, a type of card that is in play, or "*" for all."""
    items = listed(text, level.module)
    return frozenset(
        kind
        for kind in listed(guide_of(level.game).kinds, level.module)
        if any(item in ("*", kind, zone_of(kind)) or kind == f"{IN_PLAY}/{item}" for item in items)
    )


def zone_of(kind: str) -> str:
    return kind.partition("/")[0]


def type_of(kind: str) -> str:
    return kind.partition("/")[2]
