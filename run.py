"""Run the demo, the tests, the proofs or the linters from a fresh checkout. Needs Python and git.

    python run.py demo [DIR]            build a sample class and grade it
    python run.py test [PYTEST ARGS]    the project's tests
    python run.py prove [MODULE]        the course's content: every stage, drop, lesson and card
    python run.py lint                  ruff, mypy and the layers

Each installs what it needs into .venv, and again only when pyproject.toml has changed.
"""

from __future__ import annotations  # So that an old Python gets as far as being told so.

import hashlib
import os
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "installed.txt"
OLDEST_PYTHON = (3, 10)
WORKERS = (os.cpu_count() or 1) + 1  # One is usually waiting, for git or a browser.
# A file at a time, in the order that tests/conftest.py gives.
PYTEST_ON_EVERY_CORE = (
    *("python", "-m", "pytest", "-q"),
    *("-n", str(WORKERS), "--dist", "loadfile", "--no-loadscope-reorder"),
)


class SetUpFailed(Exception):
    pass


def demo(arguments: Sequence[str]) -> int:
    set_up(dev=False)
    # DIR is relative to where the user is, not to the checkout.
    return subprocess.call([str(PYTHON), "-m", "cardwright", "demo", *arguments])


def test(arguments: Sequence[str]) -> int:
    set_up(dev=True)
    if arguments:
        return run_all([["python", "-m", "pytest", *arguments]])
    return run_all([[*PYTEST_ON_EVERY_CORE, "-m", "not proof"]])


def prove(arguments: Sequence[str]) -> int:
    set_up(dev=True)
    verify = ["python", "-m", "cardwright", "verify-course", *arguments]
    return run_all([verify] if arguments else [verify, [*PYTEST_ON_EVERY_CORE, "-m", "proof"]])


def lint(arguments: Sequence[str]) -> int:
    if arguments:
        return usage()
    set_up(dev=True)
    return run_all(
        [
            ["ruff", "check", "."],
            ["ruff", "format", "--check", "."],
            ["mypy"],
            # On its own, because its modules have the same names as the reference's.
            ["mypy", "--cache-dir", ".mypy_cache/template", "workspace-template/src"],
            ["mypy", "-p", "games.my_game"],
            ["lint-imports"],
        ]
    )


def run_all(commands: Sequence[Sequence[str]]) -> int:
    """Run every command, even after a failure, so that one run shows all that is wrong."""
    # Tests start `cardwright` and `ruff` by name; import-linter has to find the reference.
    path = f"{SCRIPTS}{os.pathsep}{os.environ.get('PATH', '')}"
    failed = []
    for program, *arguments in commands:
        shown = " ".join([program, *arguments])
        print(f"$ {shown}", flush=True)
        env = {**os.environ, "PATH": path}
        # The tests start hundreds of processes, and each would compile the tools afresh.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        if program == "lint-imports":
            env["PYTHONPATH"] = str(ROOT / "solution" / "src")
        if subprocess.call([str(SCRIPTS / program), *arguments], cwd=ROOT, env=env):
            failed.append(shown)
    for shown in failed:
        print(f"failed: {shown}", file=sys.stderr)
    return 1 if failed else 0


def set_up(dev: bool) -> None:
    if sys.version_info < OLDEST_PYTHON:
        raise SetUpFailed(
            f"This is Python {sys.version.split()[0]}.\nRun it with Python 3.10 or later."
        )
    if shutil.which("git") is None:
        raise SetUpFailed("git is not on the PATH.\nInstall git, and run this again.")
    if is_installed(dev):
        return
    if not succeeds(PYTHON, "-m", "pip", "--version"):
        make_venv()
    print("Installing cardwright into .venv ...", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)
    install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--editable"]
    if subprocess.call([str(PYTHON), *install, ".[dev]" if dev else "."], cwd=ROOT, stdout=2):
        raise SetUpFailed(
            "pip could not install the dependencies; its message is above.\n"
            "Check your network connection, and run this again."
        )
    STAMP.write_text(fingerprint(dev), encoding="utf-8")


def is_installed(dev: bool) -> bool:
    if not (PYTHON.exists() and STAMP.is_file()):
        return False
    return STAMP.read_text(encoding="utf-8") in (fingerprint(dev), fingerprint(dev=True))


def fingerprint(dev: bool) -> str:
    # An editable install records the checkout's path, so a moved checkout needs a new one.
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT))
    return f"{digest.hexdigest()} {'dev' if dev else 'base'}\n"


def make_venv() -> None:
    if not succeeds(sys.executable, "-c", "import ensurepip, venv"):
        raise SetUpFailed(
            "This Python cannot make a virtual environment: venv or ensurepip is missing.\n"
            "On Debian or Ubuntu, run `sudo apt install python3-venv`; elsewhere, install "
            "Python from python.org."
        )
    if subprocess.call([sys.executable, "-m", "venv", str(VENV)]):
        raise SetUpFailed(f"Could not make {VENV}.\nDelete it if it exists, and run this again.")


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def usage() -> int:
    print(__doc__, file=sys.stderr)
    return 2


def main(arguments: Sequence[str]) -> int:
    tasks = {"demo": demo, "test": test, "prove": prove, "lint": lint}
    if arguments and arguments[0] in ("-h", "--help"):
        print(__doc__)
        return 0
    if not arguments or arguments[0] not in tasks:
        return usage()
    try:
        return tasks[arguments[0]](arguments[1:])
    except SetUpFailed as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
