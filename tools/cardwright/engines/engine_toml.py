"""`src/engine.toml`, in which an engine in another language says how it is built and started."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from cardwright.course.layout import TRACKS
from cardwright.engines.spec import Launcher
from cardwright.support.errors import BadInput
from cardwright.support.toml import read_toml
from cardwright.support.versioned import refuse_newer

FORMAT = 1
ENGINE_FILE = "engine.toml"
# A Python engine has no such file: cardwright supplies its server.
PYTHON = Launcher(())


def read_launcher(src: Path) -> Launcher:
    file = src / ENGINE_FILE
    if not file.is_file():
        return PYTHON
    table = read_toml(file)
    written = table.pop("format", FORMAT)
    refuse_newer(file, written, FORMAT)
    if written != FORMAT:
        raise BadInput(f"{file}: `format` is {written!r}.", f"Write `format = {FORMAT}`.")
    try:
        return parse_launcher(table)
    except BadInput as error:
        raise BadInput(f"{file}: {error.cause}", error.fix) from None


def parse_launcher(table: Mapping[str, Any]) -> Launcher:
    if unknown := table.keys() - {"command", "build"}:
        raise BadInput(f"There is no setting {min(unknown)!r}.", "Use `command` and `build`.")
    return Launcher(_words(table, "command"), _words(table, "build") if "build" in table else ())


def track_launchers() -> dict[str, Launcher]:
    """How the starter of each track is run, by the track's name."""
    files = sorted(TRACKS.glob(f"*/src/{ENGINE_FILE}"))
    return {"python": PYTHON} | {file.parts[-3]: read_launcher(file.parent) for file in files}


def as_toml(launcher: Launcher) -> str:
    """As an instructor would list it under `engines`."""
    for name, known in track_launchers().items():
        if known == launcher:
            return f'"{name}"'
    build = f", build = {json.dumps(launcher.build)}" if launcher.build else ""
    return f"{{ command = {json.dumps(launcher.command)}{build} }}"


def _words(table: Mapping[str, Any], key: str) -> tuple[str, ...]:
    words = table.get(key)
    if not (
        isinstance(words, list)
        and all(isinstance(word, str) and word.isprintable() for word in words)
        and any(words[:1])
    ):
        raise BadInput(
            f"`{key}` should be a list: a program, and then its arguments.",
            f'Write it as `{key} = ["program", "argument"]`. No shell reads it.',
        )
    return tuple(words)


def is_in_python(src: Path) -> bool:
    try:
        return read_launcher(src) == PYTHON
    except BadInput:
        return True  # Whatever starts the engine says what is wrong with the file.
