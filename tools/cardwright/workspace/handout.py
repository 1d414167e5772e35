"""The files that the course hands out, and keeping a workspace's copies of them current."""

import json
import os
import re
import sys
from collections.abc import Collection, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path

from cardwright.course.card_sets import CardSet, card_scenario_files
from cardwright.course.documents import ANY_CARD_SCHEMA, staged_documents
from cardwright.course.installation import is_uv_tool
from cardwright.course.layout import COURSE, ROOT, TEMPLATE, TRACKS
from cardwright.course.levels import games_through, level_reached
from cardwright.course.modules import Module, modules_through
from cardwright.course.own_words import OWN_WORDS
from cardwright.course.registry import default_game
from cardwright.course.schema import card_schema
from cardwright.course.stages.exercise import missing_starting_files
from cardwright.course.workshops import workshops_through
from cardwright.support.text import name_some
from cardwright.support.trees import work_files
from cardwright.workspace import editor_schemas
from cardwright.workspace.change import Change, digest
from cardwright.workspace.trees import is_ignore_file

# These begin as the template's, and are the learner's from then on.
PACKAGE_FILE = "pyproject.toml"
_LEARNERS_PATHS = ("src/", "cards/", "tests/", "notes/", PACKAGE_FILE)
# The template's `dot-gitignore` is a workspace's `.gitignore`: under its real name it would
# act on the course's own repository, and on what gets packaged.
_DOT = "dot-"
_EDITOR_SETTINGS = ".vscode/settings.json"
_CARD_SCHEMA_URL = re.compile(rb"course/(any-)?card\.schema\.json")
_MANUAL = ROOT / "docs" / "reference"
WORDS_GUIDE = "course/words.md"


def template_files(under: str = "") -> dict[str, bytes]:
    return _starter_files(TEMPLATE, under)


def track_files(track: str) -> dict[str, bytes]:
    """The template, with another language's starter in place of Python's."""
    python = ("src/", PACKAGE_FILE)
    shared = {path: text for path, text in template_files().items() if not path.startswith(python)}
    return shared | _starter_files(TRACKS / track)


def course_files(
    through: int, drops: Collection[int] = (), sets: Sequence[CardSet] = ()
) -> dict[str, bytes]:
    """Path -> content of everything that the course keeps current in a workspace."""
    files = {
        path: content
        for path, content in template_files().items()
        if not path.startswith(_LEARNERS_PATHS)
    }
    documents = staged_documents(through, sets)
    files |= {f"course/{name}": text.encode() for name, text in documents.items()}
    if ANY_CARD_SCHEMA in documents:
        url = f"course/{ANY_CARD_SCHEMA}".encode()
        files[_EDITOR_SETTINGS] = _CARD_SCHEMA_URL.sub(url, files[_EDITOR_SETTINGS])
    if is_uv_tool():
        files[_EDITOR_SETTINGS] = _with_interpreter(files[_EDITOR_SETTINGS])
    files |= {f"course/{name}": _read(_MANUAL / name) for name in ("driver.md", "games.md")}
    if "effect" in card_schema(level_reached(default_game(), through))["$defs"]:
        files[WORDS_GUIDE] = _read(_MANUAL / "words.md")
    for module in modules_through(through):
        files |= _module_files(module, with_drop=module.number in drops)
    for workshop in workshops_through(through):
        files |= {path: _read(file) for path, file in workshop.handed_out.items()}
    for game in games_through(through)[1:]:
        scenarios = card_scenario_files(game)
        files |= {f"course/{game.name}/scenarios/{f.name}": _read(f) for f in scenarios}
    for each in sets:
        files |= {f"course/{each.name}/cards/{f.name}": _read(f) for f in each.card_files}
        files |= {f"course/{each.name}/scenarios/{f.name}": _read(f) for f in each.scenario_files}
    return files


def hand_out(change: Change) -> list[str]:
    """Brings the course's files in line with the record. Gives the paths that changed."""
    record = change.record
    wanted = course_files(record.current_module, record.drops, record.sets)
    if (change.root / OWN_WORDS).is_dir():
        own = f"{editor_schemas.FOLDER}/{ANY_CARD_SCHEMA}".encode()
        wanted[_EDITOR_SETTINGS] = _CARD_SCHEMA_URL.sub(own, wanted[_EDITOR_SETTINGS])
    digests = {path: digest(content) for path, content in wanted.items()}
    changed = _write(change, dict.fromkeys(record.handed_out) | wanted)
    change.report.new_workshops += [
        each
        for each in workshops_through(record.current_module)
        if each.page_path not in record.handed_out
    ]
    record.handed_out, record.course_version = digests, version("cardwright")
    return [*changed, *_hand_out_exercises(change)]


def lesson_path(module: Module) -> str:
    return f"course/{module.folder.name}/README.md"


def _with_interpreter(settings: bytes) -> bytes:
    """An editor cannot find a tool's Python. The file is committed, so it names no user."""
    python = Path(sys.executable)
    if python.is_relative_to(Path.home()):
        home = "${env:USERPROFILE}" if os.name == "nt" else "${env:HOME}"
        python = home / python.relative_to(Path.home())
    line = f'  "python.defaultInterpreterPath": {json.dumps(python.as_posix())},\n'
    return settings.replace(b'  "python.', line.encode() + b'  "python.', 1)


def _hand_out_exercises(change: Change) -> list[str]:
    """These files are the learner's to change, so only those that are missing are written."""
    missing = {
        path: text.encode()
        for module in modules_through(change.record.current_module)
        for path, text in missing_starting_files(module, change.root).items()
    }
    if missing:
        change.write(missing)
    return sorted(missing)


def _starter_files(folder: Path, under: str = "") -> dict[str, bytes]:
    return {
        f".{path.removeprefix(_DOT)}" if path.startswith(_DOT) else path: _read(folder / path)
        for path in work_files(folder, under)
    }


def _write(change: Change, files: Mapping[str, bytes | None]) -> list[str]:
    """Writes each file, or withdraws it for None. An edited one gives way only to a newer one."""
    changed, kept, replaced = [], [], []
    can_be_saved = set(change.not_ignored(files))
    for path, content in sorted(files.items()):
        found = _digest_on_disk(change.root / path)
        given = change.record.handed_out.get(path)
        new = None if content is None else digest(content)
        if found == new:
            continue
        edited = found not in (None, given)
        # Replacing the learner's ignore rules would get their private files committed.
        if edited and (new in (None, given) or is_ignore_file(path) or path not in can_be_saved):
            kept.append(path)
            continue
        changed.append(path)
        if edited:
            replaced.append(path)

    if changed:
        saved = change.write({path: files[path] for path in changed})
        if replaced:
            text = f"The course's newer version replaced your {name_some(replaced)}."
            change.offer_back(f"{text} To get yours back:", saved, *replaced)
    if kept:
        change.report.done.append(
            f"Kept your edits to {name_some(kept)}. "
            "For a clean copy, delete the file and run `cardwright update`."
        )
    return changed


def _module_files(module: Module, with_drop: bool) -> dict[str, bytes]:
    # An allow-list, so that a new kind of file in a module stays private until it is named here.
    own = [
        path
        for part in ("README.md", "tests", "scenarios", "examples")
        for path in work_files(module.folder, part)
    ]
    if with_drop:
        own += work_files(module.folder, "expansion/README.md")
        own += [f"expansion/{file.name}" for file in module.drop.test_files]
    decks = module.folder.with_name("decks").glob(f"{module.label}-*.json")
    cards = (file for stage in module.stages for file in stage.card_files)
    return {
        **{f"course/{module.folder.name}/{path}": _read(module.folder / path) for path in own},
        **{f"course/{file.relative_to(COURSE).as_posix()}": _read(file) for file in cards},
        **{f"course/decks/{file.name}": _read(file) for file in decks},
    }


def _read(file: Path) -> bytes:
    return file.read_bytes().replace(b"\r\n", b"\n")


def _digest_on_disk(file: Path) -> str | None:
    return digest(file.read_bytes()) if file.is_file() else None
