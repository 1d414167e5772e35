"""Starting and stopping the processes in which a learner's code runs."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

from cardwright.course.layout import SOLUTION
from cardwright.engines.sandbox import environment_inside, installation_of
from cardwright.engines.spec import EngineSpec
from cardwright.support.errors import CannotVerify


def start_process(
    command: Sequence[str], folder: Path, own: Path, spec: EngineSpec, log: IO[bytes] | None = None
) -> "subprocess.Popen[bytes]":
    """Runs a command in `folder`, with leave to change its `own` folder and the build folder.

    Its streams are pipes, unless there is a `log` for all that it prints.
    """
    environment, identity = _environment(spec), {}
    writable = [path for path in (own, spec.build_folder) if _is_real_folder(path)]
    if spec.limits.user is not None:
        identity = _hand_over(writable, spec.limits.user)
        environment["HOME"] = tempfile.gettempdir()
    program, *arguments = command
    command = [_find(program, folder), *arguments]
    if spec.limits.sandbox is not None:
        packages = _node_folders(environment)
        if spec.limits.sandbox.is_automatic or not os.path.dirname(program):
            packages += installation_of(program)
        command = spec.limits.sandbox.wrap(command, folder, writable, packages)
        environment = environment_inside(environment) | dict(spec.limits.sandbox.variables)
    try:
        return subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL if log else subprocess.PIPE,
            stdout=log or subprocess.PIPE,
            stderr=log or subprocess.PIPE,
            start_new_session=True,
            **identity,
        )
    except OSError as error:
        raise CannotVerify(
            f"Could not start {program} in {folder}: {error.strerror}.",
            "Check that the folder exists and that the program is installed.",
        ) from None


def kill_tree(process: "subprocess.Popen[bytes]") -> bool:
    """Gives whether the process had others running, where the system can tell."""
    if sys.platform == "win32" and process.poll() is None:
        with contextlib.suppress(OSError):
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
    if sys.platform != "win32":
        with contextlib.suppress(OSError):  # Its group is empty now, unless it started others.
            os.killpg(process.pid, signal.SIGKILL)
            return True
    return False


def _is_real_folder(path: Path) -> bool:
    """A link may lead anywhere, so nothing is made writable through one."""
    return path.is_dir() and path.resolve() == path


def _node_folders(environment: dict[str, str]) -> list[Path]:
    return [Path(path) for path in environment.get("NODE_PATH", "").split(os.pathsep) if path]


def _find(program: str, folder: Path) -> str:
    # Windows would look for a path from our own folder, and would not find `npm.cmd` by its name.
    if os.path.dirname(program):
        return str(folder / program)
    return shutil.which(program) or program


def _environment(spec: EngineSpec) -> dict[str, str]:
    # One hash seed, so that an engine that iterates over a set gets one verdict.
    environment = os.environ | {"PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8:replace"}
    for name in ("PYTHONSAFEPATH", "PYTHONINSPECT", "PYTHONOPTIMIZE"):
        environment.pop(name, None)
    if paths := environment.get("PYTHONPATH"):  # An engine must not find the reference there.
        environment["PYTHONPATH"] = os.pathsep.join(
            path
            for path in paths.split(os.pathsep)
            if not Path(path).resolve().is_relative_to(SOLUTION)
        )
    packages = [*map(str, spec.node_modules), *environment.get("NODE_PATH", "").split(os.pathsep)]
    if any(packages):  # Absolute, because the engine runs in another folder.
        environment["NODE_PATH"] = os.pathsep.join(os.path.abspath(p) for p in packages if p)
    return environment


def _hand_over(folders: Sequence[Path], user: str) -> dict[str, Any]:
    """Gives `user` a temporary copy of an engine. The result makes Popen run as that user."""
    if sys.platform == "win32":
        raise CannotVerify("On Windows, an engine cannot run as another user.")
    import pwd

    account, temporary = pwd.getpwnam(user), Path(tempfile.gettempdir()).resolve()
    for folder in folders:
        if temporary not in folder.parents:
            raise CannotVerify(f"{folder} is not a temporary copy, so it is not given to {user}.")
        # Never twice, since by then the user may have put anything there.
        if folder.stat().st_uid == account.pw_uid:
            continue
        for above in folder.parents[: folder.parents.index(temporary)]:
            above.chmod(above.stat().st_mode | 0o001)
        for parent, inner, files in os.walk(folder, topdown=False):
            for name in (*inner, *files):
                os.lchown(Path(parent, name), account.pw_uid, account.pw_gid)
        os.lchown(folder, account.pw_uid, account.pw_gid)
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}
