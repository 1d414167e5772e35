"""Files that cardwright stores, each of which says in `format` which version it is written in."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.support.errors import BadInput
from cardwright.support.files import write_text


class NewerFormat(BadInput):
    """A later cardwright wrote the file."""


def refuse_newer(name: object, written: object, known: int) -> None:
    """Raises NewerFormat if the file called `name` has a `written` format past the `known` one."""
    if type(written) is int and written > known:
        raise NewerFormat(
            f"{name} has format {written}, and this cardwright reads format {known}.",
            "Upgrade cardwright.",
        )


def read_versioned(file: Path, known: int) -> dict[str, Any] | None:
    """The JSON object in a file, or None if the file is missing or damaged."""
    try:
        document = json.loads(file.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    if not (isinstance(document, dict) and type(document.get("format")) is int):
        return None
    refuse_newer(file, document["format"], known)
    return document


def write_versioned(
    file: Path, version: int, content: Mapping[str, Any], indent: int | None = 2
) -> None:
    write_text(file, json.dumps({"format": version, **content}, indent=indent) + "\n")
