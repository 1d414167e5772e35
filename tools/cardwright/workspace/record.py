"""`cardwright.json`: the tracked record of modules, drops and catch-ups."""

import json
import re
from dataclasses import asdict, dataclass, field, fields
from functools import lru_cache
from typing import Annotated, Any

import msgspec

from cardwright.course.card_sets import CardSet, sets_of
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import FULL_SET, Level, level_reached
from cardwright.course.modules import Module, find_module
from cardwright.course.registry import default_game
from cardwright.support.errors import BadInput
from cardwright.support.versioned import refuse_newer
from cardwright.workspace.layout import RECORD_NAME, is_inside

FORMAT = 1
_OPTIONAL_KEYS = ("module_start", "full_set", "expansions", "fingerprints")

# A commit's hash as it was when recorded. `current_commit` finds it in a rewritten history.
Hash = Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{7,64}\Z")]
ModuleNumber = Annotated[int, msgspec.Meta(ge=1)]


@dataclass
class DropRecord:
    # None after a restart, until `drop NN` takes a new base.
    base: Hash | None = None
    end: Hash | None = None
    answer_used: bool = False
    restarts: Annotated[int, msgspec.Meta(ge=0)] = 0
    # Whether `src/` differed from the base when the drop ended. None if that was not recorded.
    engine_changed: bool | None = None

    @property
    def is_open(self) -> bool:
        return self.base is not None and self.end is None


@dataclass
class CatchUp:
    module: ModuleNumber
    # The commit that holds the learner's engine as it was just before.
    own_engine: Hash
    # The modules that the reference supplied, and that no earlier catch-up had.
    covered: list[int]
    # Where the learner was, for `--undo`.
    previous_module: ModuleNumber
    previous_start: Hash | None = None


@dataclass
class Record:
    course_version: str = ""
    current_module: ModuleNumber = 1
    # The commit whose `src/` the current module began with; None means the template's.
    module_start: Hash | None = None
    drops: dict[int, DropRecord] = field(default_factory=dict)
    caught_up: list[CatchUp] = field(default_factory=list)
    undone_catch_ups: list[CatchUp] = field(default_factory=list)
    # Whether the full set has been handed out.
    full_set: bool = False
    # The names of the expansions that have been handed out since.
    expansions: list[str] = field(default_factory=list)
    # Commit -> folder -> git's id for that folder's content, which no rewrite of history changes.
    fingerprints: dict[Hash, dict[str, str]] = field(default_factory=dict)
    # Path -> digest as handed out, which tells a learner's edit from an out-of-date file.
    handed_out: dict[str, str] = field(default_factory=dict)

    @property
    def vocabulary(self) -> int:
        """The last module, or layer, whose words the learner's cards may use."""
        return FULL_SET if self.full_set else self.current_module

    @property
    def sets(self) -> list[CardSet]:
        """Those that have been handed out, in order."""
        known = sets_of(default_game()) if self.full_set else ()
        return [each for each in known if not each.is_expansion or each.name in self.expansions]

    def level(self, game: GameDefinition) -> Level:
        """A game as far as the learner has built it, with their own words."""
        reached = self.vocabulary if game.default else self.current_module
        return level_reached(game, reached).with_own_words()

    @property
    def open_drop(self) -> int | None:
        return next((number for number, drop in self.drops.items() if drop.is_open), None)

    @property
    def commits(self) -> set[str]:
        """Every hash that the record names."""
        catch_ups = [*self.caught_up, *self.undone_catch_ups]
        named = [
            self.module_start,
            *self.fingerprints,
            *(each for drop in self.drops.values() for each in (drop.base, drop.end)),
            *(each for entry in catch_ups for each in (entry.own_engine, entry.previous_start)),
        ]
        return set(filter(None, named))

    def catch_up_covering(self, module: int) -> CatchUp | None:
        return next((each for each in self.caught_up if module in each.covered), None)


def record_bytes(record: Record) -> bytes:
    table: dict[str, Any] = {"format": FORMAT, **asdict(record)}
    table["drops"] = {f"{number:02d}": table["drops"][number] for number in sorted(record.drops)}
    if not record.expansions:
        del table["expansions"]  # So a record that has none stays as it was written.
    table["handed_out"] = dict(sorted(record.handed_out.items()))
    return json.dumps(table, indent=2).encode() + b"\n"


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
    if not isinstance(table, dict) or type(table.get("format")) is not int:
        raise ValueError("the key 'format' is missing, or is not a number")
    refuse_newer(RECORD_NAME, table["format"], FORMAT)
    for key in (each.name for each in fields(Record)):
        if key not in table and key not in _OPTIONAL_KEYS:
            raise ValueError(f"the key {key!r} is missing")
    if isinstance(table["drops"], dict):
        table["drops"] = {_drop_number(label): drop for label, drop in table["drops"].items()}
    try:
        record = msgspec.convert(table, Record)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise ValueError(_in_our_words(str(error))) from None
    for path in record.handed_out:
        if not _may_be_handed_out(path):
            raise ValueError(f"{path!r} in 'handed_out' is not a file of the workspace")
    return record


@lru_cache(maxsize=4096)
def _may_be_handed_out(path: str) -> bool:
    """Remembered, because each version of the record in a history lists the same paths."""
    return is_inside(path) and not re.search(r"[\\:]", path)


def _drop_number(label: str) -> int:
    if not re.fullmatch(r"[0-9]{1,2}", label):
        raise ValueError(f"{label!r} in 'drops' should be a module's number")
    return int(label)


def _in_our_words(complaint: str) -> str:
    if missing := re.search(r"missing required field `(\w+)`", complaint):
        return f"the key {missing[1]!r} is missing"
    key = (re.findall(r"\.(\w+)", complaint.rpartition("`$")[2]) or ["it"])[-1]
    if least := re.search(r">= (\d+)", complaint):
        return f"{key!r} should be {least[1]} or more"
    if "matching regex" in complaint:
        return f"{key!r} should be a commit's hash"
    return f"{key!r} holds the wrong kind of value"


def started_module(record: Record, name: str | None) -> Module:
    """The module that a command was given, or else the current one."""
    module = find_module(record.current_module if name is None else name)
    if module.number > record.current_module:
        raise BadInput(
            f"Module {module.label} is not started: you are on module {record.current_module:02d}.",
            f"Start it with `cardwright start-module {module.label}`.",
        )
    return module
