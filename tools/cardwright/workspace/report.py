"""What a command did, for the command line to print."""

from dataclasses import dataclass, field

from cardwright.course.workshops import Workshop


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
    new_workshops: list[Workshop] = field(default_factory=list)
    # The drop that the command finished, whose verdict the learner should now hear.
    finished_drop: int | None = None
    next_step: Advice = Advice("Carry on, and see how far you are:", "cardwright check")
