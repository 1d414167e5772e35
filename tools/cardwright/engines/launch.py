"""From a workspace to an engine that is ready to run. Every command comes this way."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from cardwright.engines.engine_toml import ENGINE_FILE, PYTHON, as_toml, read_launcher
from cardwright.engines.source_copies import absence_of, update_built_src, with_real_paths
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import EngineSpec, Limits, NotAllowed
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.text import printable
from cardwright.support.versioned import NewerFormat

_BUILD_SECONDS = 300
_BUILD_LOG_BYTES = 4000
# A source file and a line, as in `main.rs:3:5`, `game.ts(3,5)` or `File "game.py", line 3`.
_PLACE = re.compile(r'([\w.-]+\.\w+)(?::\[?|\(|", line )\d')
_OUT_OF_REACH = re.compile(
    r"no such file|(command|file|module|:) ?not ?found|permission denied|read-only|network|offline"
    r"|download|dial tcp|resolve host|no required module|no module named|package \S+ does not exist"
    r"|(cannot|can't|could not) find (module|package|crate|type definition)",
    re.IGNORECASE,
)


def engine_spec(
    root: Path, limits: Limits | None = None, *, copy_of: Path | None = None
) -> EngineSpec:
    """The engine in `root/src`, built if it has a build step. It runs from a copy of that folder.

    An engine that cannot be built is the learner's mistake, and fails every test. A machine that
    lacks a program or a package is not, and raises CannotVerify. If `root` holds a hand-in or an
    exported commit, it borrows the installed packages of the workspace that it is a `copy_of`.
    """
    root = root.absolute()
    sources = find_sources(root, use_git=copy_of is None)
    spec = EngineSpec(root / "src", limits=limits or Limits(), sources=sources, copy_of=copy_of)
    for needed in ("src", "src/", f"src/{ENGINE_FILE}", "src/harness.py"):
        if needed in (*sources.ignored, *sources.outward_links):
            return replace(spec, broken=absence_of(needed.rstrip("/"), spec))
    try:
        launcher = read_launcher(spec.src)
    except NewerFormat:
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

    command, build = _filled(launcher.command, spec), _filled(launcher.build, spec)
    _require_installed(build)
    _require_installed(command)
    spec = replace(spec, command=command, is_built=bool(build))
    if broken := (_build(spec, build) if build else "") or _absent_program(spec, command[0]):
        return replace(spec, broken=broken)
    _require_packages(spec)
    return spec


def _filled(words: Sequence[str], spec: EngineSpec) -> tuple[str, ...]:
    """A command with `{build}` filled in, and a program of the workspace's venv found there."""
    filled = [word.replace("{build}", str(spec.build_folder)) for word in words]
    if filled and os.path.dirname(filled[0]):
        program = Path(os.path.normpath(spec.shown_root / "src" / filled[0]))
        if (program.parent.parent / "pyvenv.cfg").is_file():
            filled[0] = str(program)
    return tuple(filled)


def _require_installed(command: Sequence[str]) -> None:
    if command and not os.path.dirname(command[0]) and shutil.which(command[0]) is None:
        raise CannotVerify(
            f"src/{ENGINE_FILE} runs `{command[0]}`, which is not installed or not on the PATH.",
            "Install it, and open a new terminal.",
        )


def _absent_program(spec: EngineSpec, program: str) -> str:
    """Gives why a program that is named by its path cannot be started, if it cannot."""
    if not os.path.dirname(program):
        return ""
    runs = f"src/{ENGINE_FILE} runs {program}"
    path = Path(os.path.normpath(f"src/{program}")).as_posix()
    folder = spec.built_src if spec.is_built else spec.src
    cause = "" if os.path.isabs(program) else absence_of(path, spec)
    if "node_modules" in path.split("/"):
        if not (spec.shown_root / path).exists():
            raise CannotVerify(f"{runs}, which is not installed.", "Run `npm install`.")
        return ""
    if cause and not (spec.is_built and (folder / program).exists()):
        return f"{runs}. {cause}"
    if any(shutil.which(f"{folder / program}{ending}") for ending in ("", ".exe")):
        return ""
    if (folder / program).is_file():
        return f"{runs}, which is not executable. Run `chmod +x` on it"
    return f"{runs}, and there is no such program"


def _build(spec: EngineSpec, command: Sequence[str]) -> str:
    """Gives what went wrong, if anything did."""
    from filelock import FileLock

    try:
        spec.build_folder.mkdir(parents=True, exist_ok=True)
        with FileLock(spec.build_folder.with_suffix(".lock")):
            update_built_src(spec)
            broken = _absent_program(spec, command[0]) or _run_build(spec, command)
    except OSError as error:
        raise CannotVerify(f"Cannot build in {spec.build_folder}: {error.strerror}.") from None
    return with_real_paths(broken, spec.built_src.parent, spec)


def _run_build(spec: EngineSpec, command: Sequence[str]) -> str:
    from cardwright.engines.processes import kill_tree, start_process

    with tempfile.TemporaryFile() as log:
        process = start_process(command, spec.built_src, spec.built_src.parent, spec, log)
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
    _suspect_the_sandbox(spec, "built", said)
    return f"its build failed with code {process.returncode}.\n\n{said}"


def _require_packages(spec: EngineSpec) -> None:
    """Starts the engine once, so that what is not installed is never taken for failed tests."""
    from cardwright.engines.child import Child

    child = Child(spec)
    try:
        greeting = child.greeting()
    finally:
        child.close()
    if greeting.get("fault") in ("crash", "protocol") and not greeting.get("frames"):
        _suspect_the_sandbox(spec, "started", child.output())
    if greeting.get("fault") == "missing":
        raise CannotVerify(
            "The engine needs something that this machine lacks.",
            printable(str(greeting.get("message", ""))[:1000]),
        )


def _blames_the_code(spec: EngineSpec, said: str) -> bool:
    """Whether a tool's complaint is about a line of the engine, with nothing out of its reach."""
    own = {os.path.basename(path) for path in spec.sources.files} if spec.sources else set()
    return not own.isdisjoint(_PLACE.findall(said)) and not _OUT_OF_REACH.search(said)


def _suspect_the_sandbox(spec: EngineSpec, doing: str, said: str) -> None:
    """Nobody has fitted a learner's sandbox to their toolchain, so a failure may prove nothing."""
    from cardwright.engines.sandbox import OPT_OUT

    sandbox = spec.limits.sandbox
    if sandbox is not None and sandbox.is_automatic and not _blames_the_code(spec, said):
        raise CannotVerify(
            f"The engine could not be {doing} in the sandbox, which has no network and may hide "
            f"some of your toolchain.\n\n{printable(said)}\n",
            f"If the engine is your own, run this again with the variable {OPT_OUT}=1.",
        )
