"""What a command did, for the command line to print."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class Advice:
    """A sentence, and the command that goes with it."""

    text: str
    command: str = ""


@dataclass
class Report:
    done: list[str] = field(default_factory=list)
    # One for each piece of the learner's work that was replaced or moved.
    ways_back: list[Advice] = field(default_factory=list)
    # The drop that the command finished, whose verdict the learner should now hear.
    finished_drop: int | None = None
    next_step: Advice = Advice("Carry on, and see how far you are:", "cardwright check")


def name_some(paths: Sequence[str]) -> str:
    shown = ", ".join(paths[:_NAMES_SHOWN])
    return shown if len(paths) <= _NAMES_SHOWN else f"{shown} and {len(paths) - _NAMES_SHOWN} more"
