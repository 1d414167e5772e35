"""Which engine to run, and how much it may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.course.layout import SOLUTION


@dataclass(frozen=True)
class Limits:
    """Bounds on an engine in a child process. In-process there are none, for a debugger's sake.

    The first two count CPU time, so that a busy machine does not change a verdict.
    """

    call_seconds: float = 4
    test_seconds: float = 20
    # For one call that waits rather than computes.
    wall_seconds: float = 30
    memory_mb: int = 2048


@dataclass(frozen=True)
class Remains:
    """What one child process did that no test can see."""

    printed_bytes: int
    left_process: bool


@dataclass(frozen=True)
class EngineSpec:
    # The folder that holds `harness.py`, or in which `command` runs.
    src: Path
    # A program that speaks the protocol itself, for an engine in another language.
    command: tuple[str, ...] | None = None
    limits: Limits = field(default_factory=Limits)
    on_close: Callable[[Remains], None] | None = field(default=None, compare=False)


REFERENCE = EngineSpec(SOLUTION / "src")
