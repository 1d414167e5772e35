"""The installed course: telling it from another, and adding packages beside it."""

import hashlib
import re
import sys
from functools import cache
from pathlib import Path

from cardwright.course.layout import COURSE, SOLUTION, WORKSHOPS
from cardwright.support.trees import work_files


@cache
def installed_digest() -> str:
    """A digest of the course, the reference and the tools, which any saved result depends on."""
    digest = hashlib.sha256()
    for folder in (COURSE, SOLUTION, Path(__file__).parents[1]):
        for path in work_files(folder):
            if not path.startswith(("_bundle/", f"{WORKSHOPS}/")):
                with open(f"{folder}/{path}", "rb", buffering=0) as file:
                    digest.update(path.encode() + b"\0" + file.read())
    return digest.hexdigest()


def is_uv_tool() -> bool:
    """Whether `uv tool install` made this environment, which then has no pip."""
    return Path(sys.prefix, "uv-receipt.toml").is_file()


def install_command(*requirements: str) -> str:
    """What adds packages to the environment that cardwright runs in, from any terminal."""
    uv, pip = ["uv", "pip", "install", "--python", sys.executable], [sys.executable, "-m", "pip"]
    words = [*(uv if is_uv_tool() else [*pip, "install"]), *requirements]
    return " ".join(word if re.fullmatch(r"[\w./\\:-]+", word) else f'"{word}"' for word in words)


def extra_install_command(extra: str) -> str:
    """The extra's own requirements are named, so that no index is asked for cardwright itself."""
    from importlib.metadata import requires

    parts = (each.partition(";") for each in requires("cardwright") or ())
    wanted = (
        name.strip() for name, _, marker in parts if re.search(rf"extra == .{extra}\b", marker)
    )
    return install_command(*wanted)
