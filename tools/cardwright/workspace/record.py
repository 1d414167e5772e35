"""`cardwright.json`: the tracked record of modules, drops and catch-ups."""

import json
import re
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from cardwright.course.games import TAVERN, CardGame
from cardwright.course.modules import FULL_SET, layer_of
from cardwright.support.errors import BadInput
from cardwright.workspace.locate import RECORD_NAME

FORMAT = 1
_COMMIT = re.compile(r"[0-9a-f]{7,64}")
_T = TypeVar("_T")


@dataclass
class DropRecord:
    # None after a restart, until `drop NN` takes a new base.
    base: str | None = None
    end: str | None = None
    answer_used: bool = False
    restarts: int = 0

    @property
    def is_open(self) -> bool:
        return self.base is not None and self.end is None


@dataclass
class CatchUp:
    module: int
    # The commit that holds the learner's engine as it was just before.
    own_engine: str
    # The modules that the reference supplied, and that no earlier catch-up had.
    covered: list[int]
    # Where the learner was, for `--undo`.
    previous_module: int
    previous_start: str | None


@dataclass
class Record:
    course_version: str = ""
    current_module: int = 1
    # The commit whose `src/` the current module began with; None means the template's.
    module_start: str | None = None
    drops: dict[int, DropRecord] = field(default_factory=dict)
    caught_up: list[CatchUp] = field(default_factory=list)
    undone_catch_ups: list[CatchUp] = field(default_factory=list)
    # Whether the finale has been handed out.
    full_set: bool = False
    # Path -> digest as handed out, which tells a learner's edit from an out-of-date file.
    handed_out: dict[str, str] = field(default_factory=dict)

    @property
    def vocabulary(self) -> int:
        """The last module, or layer, whose words the learner's cards may use."""
        return FULL_SET if self.full_set else self.current_module

    def layer(self, game: CardGame = TAVERN) -> int:
        """The number that stands for a game as far as the learner has built it."""
        return layer_of(game, self.vocabulary if game == TAVERN else self.current_module)

    @property
    def open_drop(self) -> int | None:
        return next((number for number, drop in self.drops.items() if drop.is_open), None)

    def catch_up_covering(self, module: int) -> CatchUp | None:
        return next((each for each in self.caught_up if module in each.covered), None)


class DamagedRecord(BadInput):
    """The record is missing, or is not what cardwright wrote."""


def read_record(root: Path) -> Record:
    file = root / RECORD_NAME
    try:
        return parse_record(file.read_bytes())
    except FileNotFoundError:
        cause = "is missing"
    except OSError as error:
        cause = f"cannot be read: {error.strerror}"
    except ValueError as error:
        cause = f"is damaged: {error}"
    raise DamagedRecord(f"{file} {cause}.", _way_back(root))


def write_record(root: Path, record: Record) -> None:
    table = {"format": FORMAT, **asdict(record)}
    table["drops"] = {
        f"{number:02d}": asdict(record.drops[number]) for number in sorted(record.drops)
    }
    table["handed_out"] = dict(sorted(record.handed_out.items()))
    # Renamed into place, so that an interruption cannot leave half a record.
    draft = root / f"{RECORD_NAME}~"
    draft.write_bytes(json.dumps(table, indent=2).encode() + b"\n")
    draft.replace(root / RECORD_NAME)


def parse_record(content: bytes) -> Record:
    """Raises ValueError, saying what is wrong, unless `content` is a sound record."""
    if re.search(rb"^<{7} ", content, re.MULTILINE):
        raise ValueError("it holds the markers of a merge conflict")
    try:
        table = json.loads(content)
    except json.JSONDecodeError as error:
        raise ValueError(f"line {error.lineno} is not JSON ({error.msg})") from None
    except (UnicodeDecodeError, RecursionError):
        raise ValueError("it is not JSON") from None
    if (version := _get(table, "format", int)) > FORMAT:
        raise BadInput(
            f"{RECORD_NAME} has format {version}, and this cardwright reads format {FORMAT}.",
            "Upgrade cardwright.",
        )
    digests = _get(table, "handed_out", dict)
    return Record(
        course_version=_get(table, "course_version", str),
        current_module=_number(table, "current_module", least=1),
        module_start=_commit(table, "module_start"),
        drops=dict(_drop(*entry) for entry in _get(table, "drops", dict).items()),
        caught_up=[_catch_up(each) for each in _get(table, "caught_up", list)],
        undone_catch_ups=[_catch_up(each) for each in _get(table, "undone_catch_ups", list)],
        full_set="full_set" in table and _get(table, "full_set", bool),
        handed_out={_inside_path(path): _get(digests, path, str) for path in digests},
    )


def _drop(label: str, table: Any) -> tuple[int, DropRecord]:
    if not re.fullmatch(r"[0-9]{1,2}", label):
        raise ValueError(f"{label!r} in 'drops' should be a module's number")
    return int(label), DropRecord(
        base=_commit(table, "base"),
        end=_commit(table, "end"),
        answer_used=_get(table, "answer_used", bool),
        restarts=_number(table, "restarts", least=0),
    )


def _catch_up(table: Any) -> CatchUp:
    own_engine, covered = _commit(table, "own_engine"), _get(table, "covered", list)
    if own_engine is None:
        raise ValueError("'own_engine' should be a commit's hash")
    if any(type(number) is not int for number in covered):
        raise ValueError("'covered' should be a list of numbers")
    return CatchUp(
        module=_number(table, "module", least=1),
        own_engine=own_engine,
        covered=covered,
        previous_module=_number(table, "previous_module", least=1),
        previous_start=_commit(table, "previous_start"),
    )


def _get(table: Any, key: str, kind: type[_T]) -> _T:
    if not isinstance(table, dict) or key not in table:
        raise ValueError(f"the key {key!r} is missing")
    value = table[key]
    if type(value) is not kind:
        raise ValueError(f"{key!r} holds the wrong kind of value")
    return value


def _number(table: Any, key: str, least: int) -> int:
    if (number := _get(table, key, int)) < least:
        raise ValueError(f"{key!r} should be {least} or more")
    return number


def _commit(table: Any, key: str) -> str | None:
    if isinstance(table, dict) and table.get(key) is None:
        return None
    if not _COMMIT.fullmatch(commit := _get(table, key, str)):
        raise ValueError(f"{key!r} should be a commit's hash")
    return commit


def _inside_path(path: str) -> str:
    if re.search(r"[\\:\0]", path) or {"", ".", "..", ".git"} & set(path.lower().split("/")):
        raise ValueError(f"{path!r} in 'handed_out' is not a file of the workspace")
    return path


def _way_back(root: Path) -> str:
    from cardwright.support.git import Git

    git = Git(root)
    try:
        for commit in git.run("rev-list", "--max-count=50", "HEAD", "--", RECORD_NAME).split():
            try:
                parse_record(git.read_files(commit, RECORD_NAME).get(RECORD_NAME, b""))
            except ValueError:
                continue
            command = git.command_line("checkout", commit[:12], "--", RECORD_NAME)
            return f"Only cardwright should write it. To get the last good copy back:\n  {command}"
    except BadInput:
        pass  # No history to look in, which the advice below allows for.
    return (
        "There is no good copy in this folder's history. Make a new workspace with "
        "`cardwright init DIR`, and copy src/, cards/, tests/ and notes/ into it."
    )
