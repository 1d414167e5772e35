"""Reads the facts out of a write-up of a fix: its sections, and what each figure is a count of.

It tells a statement from a list of words, and no more. How well it is written is for a person.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.lesson_page import LessonPage

_MOST_BYTES = 100_000
# The three counts, in the order that the form asks for them, and the words that name each.
_LABELS = {
    "shape": re.compile(r"\b(shape|match)"),
    "before": re.compile(r"\b(before|unfixed|originally|previously)\b"),
    "after": re.compile(r"\b(after|afterwards|now|still|remain\w*)\b"),
}
_FAILING = re.compile(r"\b(fail|affect|broke|wrong)")
_FIGURE = re.compile(r"(?<![a-z\d.])\d{1,6}(?!\d|\.\d)")
_TOTAL = re.compile(r"\bof (?:the |those |these )?(\d{1,6})\b")
_SENTENCE_END = re.compile(r"[.!?]\s+|\n\s*\n|\n\s*(?:[-*+]|\d+[.)])\s")
_CLAUSE_END = re.compile(r"[,;/|\n(]|->|=>|→|\b(?:and|but)\b")
# Words that only join others, so a list has no use for them. The last row is not English.
_JOINING_WORDS = re.compile(
    r"\b(the|an?|it|its|is|are|was|were|be|has|had|to|of|in|on|as|at|by|for|from|with|without|"
    r"no|not|so|if|when|that|which|because|instead|should|"
    r"de|la|le|el|que|der|die|das|und|het|een|di|och|yang)\b|[^\W\d_a-z]"
)


@dataclass(frozen=True)
class _Figure:
    value: int
    # Which counts the words around it allow it to be. Empty if they do not say.
    labels: frozenset[str]


def read_prose(file: Path) -> str:
    """The start of a text file, in UTF-8 or UTF-16, with plain newlines."""
    with file.open("rb") as stream:
        data = stream.read(_MOST_BYTES)
    return "\n".join(data.decode(json.detect_encoding(data), "replace").splitlines())


def section(text: str, title: str) -> str:
    _, _, rest = re.sub(r"(?s)<!--.*?(-->|\Z)", "", text).partition(f"## {title}")
    return rest.partition("\n## ")[0].strip()


def is_statement(text: str) -> bool:
    """Whether it has at least five words, and is more than a list of them."""
    words = re.sub(r"\S+\.py\b", " file ", text.lower())
    joining = len(_JOINING_WORDS.findall(words))
    return joining > 0 and (len(re.findall(r"[^\W\d_]+", words)) >= 5 or joining >= 5)


def misstated_counts(text: str, real: Mapping[str, Collection[int]]) -> list[str]:
    """Those of "shape", "before" and "after" that the text gives wrongly, or not at all.

    Where the wording leaves a doubt, the writer gets the benefit of it.
    """
    figures = list(_figures(text.lower()))
    if re.search(r"\d+(?:[\s,/]+\d+){4}", text):  # Of so many in a row, some are bound to be true.
        figures = [each for each in figures if each.labels]
    elif not any(each.labels for each in figures) and not is_statement(text):
        in_order = iter(figures)
        return [name for name in _LABELS if not any(f.value in real[name] for f in in_order)]
    return [name for name in _LABELS if _is_misstated(name, figures, real)]


def _is_misstated(name: str, figures: list[_Figure], real: Mapping[str, Collection[int]]) -> bool:
    """Its value is missing, or has changed places with that of another count."""
    true = [each for each in figures if each.value in real[name]]
    if any(name in each.labels or not each.labels for each in true):
        return False
    # A figure that is true of the count that it is labelled as cannot serve for this one too.
    true = [each for each in true if not any(each.value in real[n] for n in each.labels)]
    said = {each.value for each in figures if each.labels == {name}}
    return not true or any(said.intersection(values) for values in real.values())


def _figures(text: str) -> Iterator[_Figure]:
    for sentence in _sentences(text):
        lead = ""
        for clause in _CLAUSE_END.split(sentence):
            yield from (_Figure(int(total), frozenset()) for total in _TOTAL.findall(clause))
            if not (values := _FIGURE.findall(_TOTAL.sub("", clause))):
                lead = clause  # As in "Before the fix, 4 failed".
                continue
            labels = _labels(clause) or _labels(lead)
            if len(values) > 1 or (labels == {"shape"} and _FAILING.search(clause)):
                labels = frozenset()
            yield from (_Figure(int(value), labels) for value in values)
            lead = ""


def _labels(clause: str) -> frozenset[str]:
    return frozenset(name for name, words in _LABELS.items() if words.search(clause))


def _sentences(text: str) -> Iterator[str]:
    """Each cell of a table is one, with the heads of its row and column."""
    tables = list(LessonPage(text).tables())
    for table in tables:
        yield from table.header
        for row in table.rows:
            side = "" if _FIGURE.search(row[0]) else row[0]
            cells = zip(table.header, row, strict=True)
            yield from (f"{side} {_FIGURE.sub('', head)} {cell}" for head, cell in cells)
    yield from _SENTENCE_END.split(re.sub(r"(?m)^.*\|.*$", "", text) if tables else text)
