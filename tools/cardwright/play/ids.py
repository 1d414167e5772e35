"""Ids that can say whose they are."""

from collections.abc import Mapping
from functools import lru_cache

from cardwright.support.text import printable

# Id -> "Chillwind Yeti #3"
Labels = Mapping[int, str]


class Id(int):
    """The engine's own integer in every way, but a failed `assert` shows it by name."""

    # Its game's labels, which go on growing: a log may mention a card before any view has.
    _labels: Labels

    @classmethod
    def of(cls, number: int, labels: Labels) -> "Id":
        made = cls(number)
        made._labels = labels
        return made

    @property
    def name(self) -> str:
        """The label without the number, and so the same on every engine."""
        return name_in(repr(self))

    def __repr__(self) -> str:
        return self._labels.get(self, f"#{self}")

    def __str__(self) -> str:
        return int.__repr__(self)


@lru_cache(maxsize=4096)
def label(name: str, number: int | None) -> str:
    return printable(name) if number is None else f"{printable(name)} #{number}"


def name_in(label: str) -> str:
    return label.rpartition(" #")[0]
