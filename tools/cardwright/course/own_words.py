"""The words that a workspace adds to one of the course's games. docs/reference/words.md"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from cardwright.course.definition import GameDefinition
from cardwright.support.json_values import Json

# In a workspace. They are part of its engine, and so cannot change during a drop.
OWN_WORDS = "src/words"

# A kind of public event, and its fields.
EventFields = tuple[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False)
class OwnWord:
    name: str
    # The schema's name for its group, such as "effect".
    kind: str
    game: GameDefinition
    # Its entry in the card schema. That of a word which stands alone, with no argument, is a const.
    entry: Json
    is_bare: bool
    # A part of the text templates -> the rules that go before that part's own.
    templates: Mapping[str, Sequence[Json]]
    events: tuple[EventFields, ...]


@dataclass(frozen=True)
class WordFolder:
    words: tuple[OwnWord, ...] = ()
    # The name of a word that cannot be used -> the file that has the problem.
    broken: Mapping[str, Path] = field(default_factory=dict)


_readers: list[Callable[[], WordFolder]] = [WordFolder]


@contextmanager
def words_from(read: Callable[[], WordFolder]) -> Iterator[None]:
    """Within the block these are the workspace's words. They are read when first asked for."""
    _readers.append(reader := cache(read))
    try:
        yield
    finally:
        _readers.remove(reader)


def word_folder() -> WordFolder:
    return _readers[-1]()


def own_words(game: GameDefinition) -> tuple[OwnWord, ...]:
    return tuple(word for word in word_folder().words if word.game == game)
