"""Which engine to run, and how much it may use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from cardwright.course.layout import SOLUTION
from cardwright.support.errors import BadInput

if TYPE_CHECKING:
    from cardwright.engines.sandbox import Sandbox
    from cardwright.engines.sources import Sources


class NotAllowed(BadInput):
    """The engine is started in a way, or imports a package, that the instructor has not listed."""


@dataclass(frozen=True)
class PackageImport:
    """An import, by an engine's own code, of something beyond the standard library."""

    name: str
    file: str
    line: int
    installed: bool
    # The engine catches the ImportError, and goes on.
    optional: bool

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}"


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
    # Told of each package that an engine under these limits imports, allowed or not.
    on_import: Callable[[PackageImport], None] | None = field(
        default=None, compare=False, repr=False
    )


@dataclass(frozen=True)
class ExitReport:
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
    on_close: Callable[[ExitReport], None] | None = field(default=None, compare=False)
    # Why it cannot even be started, such as what its compiler said.
    broken: str = ""
    # The files that it runs from a copy of. Only the course's own engines run where they lie.
    sources: "Sources | None" = None
    # The workspace that `src` was exported from, if it was.
    copy_of: Path | None = None
    # Whether what runs is `built_src`, as a build step left it.
    is_built: bool = False

    @property
    def shown_root(self) -> Path:
        """The folder that the learner knows as the one that holds `src/`."""
        return self.copy_of or self.src.parent

    @property
    def build_folder(self) -> Path:
        """Outside the engine, so that what a compiler writes never counts as a change."""
        return self.src.parent.resolve() / ".cardwright" / "build"

    @property
    def built_src(self) -> Path:
        """The copy in which the build runs. It stays, so that the next build is incremental."""
        return self.build_folder.with_name("built") / "src"

    @property
    def node_modules(self) -> list[Path]:
        """Installed packages are no part of an engine, so it borrows the workspace's."""
        folders = ("src/node_modules", "node_modules") if self.command else ()
        return [self.shown_root / folder for folder in folders]


REFERENCE = EngineSpec(SOLUTION / "src")
