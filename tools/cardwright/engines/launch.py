"""From a workspace to an engine that is ready to run. Every command comes this way."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.engines.launchers import (
    ENGINE_FILE,
    PYTHON,
    NewerEngineFile,
    as_toml,
    read_launcher,
)
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.text import printable

_BUILD_SECONDS = 300
_BUILD_LOG_BYTES = 4000


class NotAllowed(BadInput):
    """The engine is started in a way that the instructor has not listed."""


def engine_spec(
    root: Path, limits: Limits | None = None, *, copy_of: Path | None = None
) -> EngineSpec:
    """The engine in `root/src`, built if it has a build step.

    An engine that cannot be built is the learner's mistake, and fails every test. A machine that
    lacks a program or a package is not, and raises CannotVerify. If `root` holds an exported
    commit, it borrows the installed packages of the workspace that it is a `copy_of`.
    """
    root = root.absolute()
    spec = EngineSpec(root / "src", limits=limits or Limits())
    try:
        launcher = read_launcher(spec.src)
    except NewerEngineFile:
        raise
    except BadInput as error:
        return replace(spec, broken=str(error).replace(f"{root}{os.sep}", ""))
    if spec.limits.launchers is not None and launcher not in spec.limits.launchers:
        raise NotAllowed(
            f"Its engine is {as_toml(launcher)}, which this class does not allow.",
            "The instructor can allow it by adding that to `engines` in the --config file.",
        )
    if launcher == PYTHON:
        return spec

    def filled(words: Sequence[str]) -> tuple[str, ...]:
        return tuple(word.replace("{build}", str(spec.build_folder)) for word in words)

    command, build = filled(launcher.command), filled(launcher.build)
    _require_installed(build)
    _require_installed(command)
    spec = replace(spec, command=command, node_modules=(copy_of or root) / "node_modules")
    if broken := (_build(spec, build) if build else "") or _absent_program(spec.src, command[0]):
        return replace(spec, broken=broken)
    _require_packages(spec)
    return spec


def _require_installed(command: Sequence[str]) -> None:
    if command and not os.path.dirname(command[0]) and shutil.which(command[0]) is None:
        raise CannotVerify(
            f"src/{ENGINE_FILE} runs `{command[0]}`, which is not installed or not on the PATH.",
            "Install it, and open a new terminal.",
        )


def _absent_program(src: Path, program: str) -> str:
    if os.path.dirname(program) and not any(
        shutil.which(f"{src / program}{ending}") for ending in ("", ".exe")
    ):
        return f"src/{ENGINE_FILE} runs {program}, and there is no such program"
    return ""


def _build(spec: EngineSpec, command: Sequence[str]) -> str:
    """Gives what went wrong, if anything did."""
    from cardwright.engines.processes import kill_tree, start_process

    if broken := _absent_program(spec.src, command[0]):
        return broken
    try:
        spec.build_folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise CannotVerify(f"Cannot make {spec.build_folder}: {error.strerror}.") from None
    with tempfile.TemporaryFile() as log:
        process = start_process(command, spec.src, spec, log)
        try:
            if process.wait(_BUILD_SECONDS) == 0:
                return ""
        except subprocess.TimeoutExpired:
            raise CannotVerify(
                f"The build step in src/{ENGINE_FILE} was still running after {_BUILD_SECONDS} s.",
                "Try again when the machine is less busy, or make the build quicker.",
            ) from None
        finally:
            kill_tree(process)
        log.seek(0)  # A compiler's first complaint is the one that matters.
        said = log.read(_BUILD_LOG_BYTES).decode("utf-8", "replace").strip()
    return f"its build failed with code {process.returncode}.\n\n{said}"


def _require_packages(spec: EngineSpec) -> None:
    """Starts the engine once, so that what is not installed is never taken for failed tests."""
    from cardwright.engines.child import Child

    child = Child(spec)
    try:
        greeting = child.greeting()
    finally:
        child.close()
    if greeting.get("fault") == "missing":
        raise CannotVerify(
            "The engine needs something that this machine lacks.",
            printable(str(greeting.get("message", ""))[:1000]),
        )
