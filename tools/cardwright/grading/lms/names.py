"""Comparing people's names as an LMS rewrites them. Accents and other marks always count."""

import unicodedata
from itertools import groupby


def words_of(name: str) -> tuple[str, ...]:
    """Equal for "Last, First", "First Last" and "first-last"."""
    runs = groupby(_folded(name), _is_part_of_a_word)
    return tuple(sorted("".join(run) for in_word, run in runs if in_word))


def compact_name(name: str) -> str:
    """A name in lower case, without its spaces and punctuation."""
    return "".join(filter(_is_part_of_a_word, _folded(name)))


def is_same_name(in_download: str, in_roster: str) -> bool:
    """Whether a download's name is the roster's words, in any order and perhaps run together."""

    def spells(text: str, words: tuple[str, ...]) -> bool:
        if not words:
            return not text
        return any(
            spells(text.removeprefix(word), words[:at] + words[at + 1 :])
            for at, word in enumerate(words)
            if text.startswith(word) and word not in words[:at]
        )

    text = compact_name(in_download)
    return bool(text) and spells(text, words_of(in_roster))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())


def _is_part_of_a_word(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN"
