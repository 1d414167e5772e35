"""Hints, three to a stage or drop, and the memory of how many a learner has seen."""

from dataclasses import dataclass

from cardwright.course.modules import Module, Stage
from cardwright.course.stages.symbols import excerpt
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.layout import Workspace

FORMAT = 1
_FILE = "hints.json"


@dataclass(frozen=True)
class Hints:
    # Names the stage or drop in the saved counts.
    key: str
    subject: str
    nudges: tuple[str, ...]
    # The last hint gives the answer away, so it is announced before it is shown.
    answer: str
    warning: str

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.nudges, self.answer)


def stage_hints(module: Module, stage: Stage, in_python: bool = True) -> Hints:
    parts = [f"# {name}\n{excerpt(module.number, name).rstrip()}" for name in stage.reference]
    language = "" if in_python else " The reference is in Python only, so read it for the idea."
    return Hints(
        key=f"{module.label}.{stage.number}",
        subject=f"Module {module.label}, stage {stage.number}: {stage.title}",
        nudges=stage.hints,
        answer="\n\n".join(
            [f"How the reference does it. Your design may differ.{language}", *parts]
        ),
        warning=f"The last hint shows the reference's code for this stage.{language}",
    )


def drop_hints(module: Module) -> Hints:
    return Hints(
        key=f"{module.label}.drop",
        subject=f"Drop {module.label}: {module.drop.card}",
        nudges=module.drop.hints,
        answer=f"`cardwright drop {module.label} --answer` copies the finished card into cards/, "
        "and records that it did.",
        warning="The last hint says how to get the finished card.",
    )


def reveal_next(workspace: Workspace, hints: Hints) -> int:
    """Counts one more hint as seen, and gives how many now are."""
    seen = _read_seen(workspace)
    seen[hints.key] = min(seen.get(hints.key, 0) + 1, len(hints.texts))
    write_versioned(workspace.local_state / _FILE, FORMAT, {"seen": seen}, indent=None)
    return seen[hints.key]


def _read_seen(workspace: Workspace) -> dict[str, int]:
    document = read_versioned(workspace.local_state / _FILE, FORMAT) or {}
    try:
        return {key: max(0, int(count)) for key, count in document["seen"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        return {}  # Starting again from the first hint spoils nothing.
