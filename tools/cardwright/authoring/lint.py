"""Every stage passes the linter and the type checker. Each tool runs once, over all stages."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.course.stages.derive import write_sources
from cardwright.course.stages.imports import FIRST_PARTY, LINE_LENGTH
from cardwright.support.errors import CannotVerify

Stages = Mapping[int, Mapping[str, str]]

# The rules of pyproject.toml, which an installed copy does not have.
RUFF_RULES = ["B", "C4", "E", "F", "I", "PLW1514", "RUF", "SIM", "UP", "W"]
_RUFF_SETTINGS = f"""
line-length = {LINE_LENGTH}
target-version = "py310"
lint.select = {json.dumps(RUFF_RULES)}
lint.preview = true
lint.explicit-preview-rules = true
lint.isort.known-first-party = {json.dumps(FIRST_PARTY)}
"""
_MYPY_SETTINGS = "[mypy]\nstrict = True\npython_version = 3.10\n"
_OWN_IMPORT = re.compile(rf"^(\s*(?:from|import) )(?=(?:{'|'.join(FIRST_PARTY)})\b)", re.MULTILINE)
_BARE_IMPORT = re.compile(rf"^(\s*)import ({'|'.join(FIRST_PARTY)})$", re.MULTILINE)
_COMPLAINT = re.compile(r"stage(\d\d)[/\\](.+?:\d+.*)")


def lint_stages(stages: Stages) -> Iterator[tuple[int, str]]:
    """Each complaint, with the stage that it is about."""
    if missing := [tool for tool in ("ruff", "mypy") if find_spec(tool) is None]:
        raise CannotVerify(
            f"The stages were not linted, for want of {' and '.join(missing)}.",
            "Install the dev extra (`pip install -e .[dev]` in a checkout), or use `run.py test`.",
        )
    ruff = ["check", "--no-cache", "--no-respect-gitignore", "--output-format=concise", "."]
    yield from _run("ruff", ruff, {"ruff.toml": _RUFF_SETTINGS, **_side_by_side(stages)})
    packages = {f"stage{stage:02d}/__init__.py": "" for stage in stages}
    # One run cannot hold two packages called `engine`, so each moves under its stage's name.
    renamed = {
        path: _moved_under(path.partition("/")[0], text)
        for path, text in _side_by_side(stages).items()
    }
    yield from _run("mypy", ["."], {"mypy.ini": _MYPY_SETTINGS, **packages, **renamed})


def _moved_under(package: str, source: str) -> str:
    """A bare `import engine` must still bind the name `engine`."""
    source = _BARE_IMPORT.sub(r"\1import \2 as \2", source)
    return _OWN_IMPORT.sub(rf"\g<1>{package}.", source)


def _side_by_side(stages: Stages) -> dict[str, str]:
    return {
        f"stage{stage:02d}/{path}": text
        for stage, sources in stages.items()
        for path, text in sources.items()
    }


def _run(tool: str, arguments: list[str], files: dict[str, str]) -> Iterator[tuple[int, str]]:
    with TemporaryDirectory(prefix="cardwright-lint-") as folder:
        write_sources(files, Path(folder))
        done = subprocess.run(
            [sys.executable, "-m", tool, *arguments],
            cwd=folder,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
    if done.returncode == 0:
        return
    complaints = [m for line in done.stdout.splitlines() if (m := _COMPLAINT.match(line))]
    if not complaints:
        raise CannotVerify(f"{tool} did not run properly.", (done.stderr or done.stdout).strip())
    for complaint in complaints:
        yield int(complaint[1]), f"{tool}, at stage {complaint[1]}: {complaint[2]}"
