"""Which engine to run, and how much it may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.course.layout import SOLUTION

if TYPE_CHECKING:
    from cardwright.engines.sandbox import Sandbox


@dataclass(frozen=True)
class Launcher:
    """The commands that start and build an engine in another language."""

    command: tuple[str, ...]
    build: tuple[str, ...] = ()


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
    # The only ways in which an engine may be started. None allows any.
    launchers: tuple[Launcher, ...] | None = None
    # What a Python engine may import, besides the standard library and jsonschema. None allows any.
    packages: tuple[str, ...] | None = None
    # Whom the engine runs as, for a grader that is root.
    user: str | None = None
    sandbox: "Sandbox | None" = None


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
    # Where Node finds packages that are not beside the engine.
    node_modules: Path | None = None
    # Why it cannot even be started, such as what its compiler said.
    broken: str = ""

    @property
    def build_folder(self) -> Path:
        """Outside the engine, so that what a compiler writes never counts as a change."""
        return self.src.parent / ".cardwright" / "build"


REFERENCE = EngineSpec(SOLUTION / "src")
