"""Finding the word that was probably meant, for a "Did you mean" message."""

import re
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from cardwright.support.text import one_of, quote


def nearest(word: str, known: Iterable[str], cutoff: float | None = None) -> str | None:
    """The known word that was probably meant, whatever its case and separators."""
    by_letters = {letters_of(each): each for each in sorted(known)}
    letters = letters_of(word[:200])
    # Long words, such as rule ids, share much by chance, so they have to be closer.
    cutoff = cutoff or (0.7 if len(letters) < 12 else 0.85)
    matches = get_close_matches(letters, by_letters, n=1, cutoff=cutoff)
    return by_letters[matches[0]] if matches else None


def suggest(word: str, known: Collection[str], otherwise: str = "") -> str:
    """The fix for a word that is not among the known ones."""
    if meant := nearest(word, known):
        return f"Did you mean {quote(meant)}?"
    return otherwise or (f"Use {one_of(known)}." if known else "Delete it.")


def letters_of(word: str) -> str:
    """A word without its case and separators, so a card's name and its file's are the same."""
    return re.sub(r"[\W_]", "", word.casefold())
