"""What `fuzz` leaves in a workspace: its scenarios, and a note of its last result."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from cardwright.engines.sources import find_sources
from cardwright.support.errors import BadInput
from cardwright.support.files import unused_path, write_text
from cardwright.support.json_values import Json, laid_out
from cardwright.support.versioned import read_versioned, write_versioned
from cardwright.workspace.layout import Workspace
from cardwright.workspace.saved_results import digest_of_files

FORMAT = 1


@dataclass(frozen=True)
class FuzzResult:
    module: int
    seed: int
    cases: int
    games: int
    differences: int
    # Of the engine's files, as they were when the run began.
    engine: str


def engine_digest(workspace: Workspace) -> str:
    return digest_of_files(workspace.root, find_sources(workspace.root, use_git=True).files)


def save_scenario(workspace: Workspace, file: Json) -> Path:
    """Nothing is written over, and a run that is repeated adds nothing."""
    folder, stem = workspace.tests / "fuzz", file["scenarios"][0]["name"]
    text = laid_out(file) + "\n"
    for path in sorted(folder.glob(f"{stem}*.json")):
        with suppress(OSError, ValueError):
            if json.loads(path.read_bytes()) == file:
                return path
    write_text(path := unused_path(folder, stem, ".json"), text)
    return path


def note_result(workspace: Workspace, result: FuzzResult) -> None:
    with suppress(BadInput):  # It only feeds `status`.
        write_versioned(_file(workspace), FORMAT, msgspec.to_builtins(result))


def last_result(workspace: Workspace) -> FuzzResult | None:
    with suppress(BadInput, msgspec.ValidationError):
        return msgspec.convert(read_versioned(_file(workspace), FORMAT), FuzzResult)
    return None


def _file(workspace: Workspace) -> Path:
    return workspace.local_state / "fuzz.json"
