"""Prune and sort the imports of derived files, with one run of ruff for all of them."""

import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.support.errors import CannotVerify

LINE_LENGTH = 100
FIRST_PARTY = ("engine", "harness")

# Unused imports, their order, and a `TYPE_CHECKING` block that has been left empty.
_SETTINGS = f"""
line-length = {LINE_LENGTH}
target-version = "py310"
lint.select = ["F401", "I001", "TC005"]
lint.isort.known-first-party = {list(FIRST_PARTY)}
lint.isort.split-on-trailing-comma = false
"""
# Stages share most of their files, so each text is given to ruff once.
_tidied: dict[str, str] = {}


def tidy_imports(sources: Mapping[str, str]) -> dict[str, str]:
    """Path -> text, with only the imports that the text uses, in the linter's order."""
    if new := [text for text in sources.values() if text not in _tidied]:
        _tidied.update(zip(new, _fixed_by_ruff(new), strict=True))
    return {path: _tidied[text] for path, text in sources.items()}


def _fixed_by_ruff(texts: list[str]) -> list[str]:
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as folder:
        files = [Path(folder, f"file_{number}.py") for number in range(len(texts))]
        for file, text in zip(files, texts, strict=True):
            file.write_text(text, encoding="utf-8", newline="\n")
        Path(folder, "ruff.toml").write_text(_SETTINGS, encoding="utf-8")
        options = ["--config=ruff.toml", "--fix-only", "--no-cache", "--quiet"]
        done = subprocess.run(
            [sys.executable, "-m", "ruff", "check", *options, *(file.name for file in files)],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode != 0:
            raise CannotVerify(
                f"ruff, which tidies the reference's imports, failed: {done.stderr.strip()}",
                "Install cardwright again, which installs ruff with it.",
            )
        return [_without_gaps(file.read_text(encoding="utf-8")) for file in files]


def _without_gaps(text: str) -> str:
    """Close the gaps that ruff leaves where it has removed a whole group of imports."""
    text = re.sub(r"\n{3,}(?=from |import )", "\n\n", text)
    return re.sub(r"\n{4,}", "\n\n\n", text).lstrip("\n")
