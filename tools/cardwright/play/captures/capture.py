"""The capture file: one game's seed, commands, log, and the digests of its cards."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_set
from cardwright.course.levels import Level
from cardwright.documents.mentions import named_by, picks_from_the_library
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import FORMAT, Document, read_json
from cardwright.play.captures.chain import card_digest, head_of
from cardwright.play.match import Opening
from cardwright.support.files import write_text
from cardwright.support.json_values import Json, strings_in
from cardwright.support.text import name_some, quote

SUFFIX = ".capture.json"

_SCHEMA = Path(__file__).with_name("capture.schema.json")
_GET_ANOTHER = "A capture is never edited by hand. Get a fresh copy, or capture the game again."


@dataclass(frozen=True)
class Capture:
    opening: Opening
    # Name -> digest, for each card file that the game could use.
    cards: dict[str, str]
    # Actions, with places for ids.
    commands: list[Json]
    # The canonical log, and the name of each of its ids: `names[0]` is that of id 1.
    log: list[Json]
    names: list[str]
    # How long the log was after set-up, and after each command that finished.
    marks: list[int]
    # What stopped the engine, if the game ended in a crash.
    error: str | None = None
    # Each time it was pinned anew: {"cause", "was"}, where `was` is the earlier head.
    repins: tuple[Json, ...] = ()
    # The files that were added to the reference's, whole, so that anyone can replay the game.
    added: tuple[Json, ...] = ()

    @property
    def head(self) -> str:
        return head_of(self.log)

    def changed_cards(self, cards: Iterable[Json]) -> list[str]:
        """The cards that this library lacks, or has with other data."""
        now = {digest_key(card): card_digest(card) for card in cards}
        return [name for name, digest in self.cards.items() if now.get(name) != digest]

    def library_from(self, files: Sequence[Json]) -> list[Json]:
        """The files that a replay needs. A card that has since joined a random pool stays out."""
        then = [file for file in files if not is_set(file) or digest_key(file) in self.cards]
        return named_by(list(self.cards), then if any(map(is_set, then)) else files)

    def pool_change(self, files: Sequence[Json]) -> str:
        """A sentence, if a random pick among these files would not be among the same cards."""
        now = {
            digest_key(file): file for file in named_by(list(self.cards), files, whole_pools=True)
        }
        if not any(map(picks_from_the_library, now.values())):
            return ""
        gained = [key for key in now if key not in self.cards]
        lost = [key for key in self.cards if key not in now]
        changed = [key for key in self.changed_cards(files) if is_set(now.get(key))]
        lists = {"new": gained, "missing": lost, "changed": changed}
        said = "; ".join(f"{how}: {name_some(names)}" for how, names in lists.items() if names)
        return said and f"The pool that random cards are picked from has changed ({said})."


def digest_key(file: Json) -> str:
    """What a capture calls a file. A set may have the name of a card."""
    return f"the set {file['name']}" if is_set(file) else str(file["name"])


def write_capture(capture: Capture, path: Path) -> None:
    """One command or event a line, so that a diff of two captures can be read."""
    opening = capture.opening
    parts = {
        "format": FORMAT,
        **opening.level.game.marker,
        "head": capture.head,
        "error": capture.error,
        "repins": list(capture.repins),
        "module": opening.level.module,
        **({"events": dict(opening.level.events)} if opening.level.events else {}),
        "setup": opening.setup,
        "placements": list(opening.placements),
        "cards": capture.cards,
        **({"added": list(capture.added)} if capture.added else {}),
        "names": capture.names,
        "marks": capture.marks,
        "commands": capture.commands,
        "log": capture.log,
    }
    lines = (f'  "{key}": {_written(value)}' for key, value in parts.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read_capture(path: Path, trusted: bool = False) -> Capture:
    """A `trusted` file came with the course, and only its hash is checked."""
    document = _read(path)
    if not trusted and (problems := list(_shape_problems(document))):
        raise BadFiles(problems[:1])
    file = document.value
    events = tuple((kind, tuple(fields)) for kind, fields in file.get("events", {}).items())
    capture = Capture(
        Opening(
            Level(document.game, file["module"], events=events),
            file["setup"],
            tuple(file["placements"]),
        ),
        **{key: file[key] for key in ("cards", "commands", "log", "names", "marks", "error")},
        repins=tuple(file["repins"]),
        added=tuple(file.get("added", ())),
    )
    if capture.head != file["head"]:
        cause = 'The capture is damaged: its log does not hash to its "head".'
        raise BadFiles([document.problem(("head",), cause, _GET_ANOTHER)])
    unfinished = len(capture.commands) + 1 - len(capture.marks)
    if unfinished not in ((0,) if capture.error is None else (0, 1)) or (
        capture.marks != sorted(capture.marks) or [0, *capture.marks][-1] != len(capture.log)
    ):
        cause = 'The capture is damaged: its "marks" do not fit its commands and its log.'
        raise BadFiles([document.problem(("marks",), cause, _GET_ANOTHER)])
    if strangers := _dealt(capture.opening) - capture.cards.keys():
        cause = f'The capture is damaged: it deals {quote(min(strangers))}, which "cards" lacks.'
        raise BadFiles([document.problem(("cards",), cause, _GET_ANOTHER)])
    return capture


def _dealt(opening: Opening) -> set[str]:
    """Heroes aside, a seat's only strings are in its lists of cards."""
    seats = opening.setup["players"]
    if not opening.level.game.is_in_course:
        seats = [{"deck": seat["deck"]} for seat in seats]
    lists = [value for seat in seats for value in seat.values() if isinstance(value, list)]
    return {*strings_in(lists), *(placement["name"] for placement in opening.placements)}


def _read(path: Path) -> Document:
    try:
        return read_json(path)
    except BadFiles as error:
        problem = error.problems[-1]
        if not _is_cut_short(path):
            raise
        cause = f"The capture is cut short. {problem.cause}"
        raise BadFiles([Problem(path, problem.line, cause, _GET_ANOTHER)]) from None


def _is_cut_short(path: Path) -> bool:
    try:
        data = path.read_bytes().replace(b"\0", b"") if path.is_file() else b""
    except OSError:
        return False
    return data.count(b"{") > data.count(b"}")


def _shape_problems(document: Document) -> Iterator[Problem]:
    from jsonschema import Draft202012Validator

    if not isinstance(document.value, dict) or not {"head", "commands"} & document.value.keys():
        fix = "Give a file that `cardwright simulate --capture DIR` wrote."
        yield document.problem((), "This is not a capture.", fix)
        return
    for error in Draft202012Validator(
        _schema(document.game, "events" in document.value)
    ).iter_errors(document.value):
        cause = f"The capture is damaged at {error.json_path!a}: {error.message[-120:]!a}."
        yield document.problem(tuple(error.path), cause, _GET_ANOTHER)


def _schema(game: GameDefinition, has_own_events: bool) -> Json:
    """What every capture has, with this game's modules, seats and placements."""
    schema: Json = json.loads(_SCHEMA.read_bytes())
    kinds = {
        bool: {"type": "boolean"},
        int: {"type": "integer", "minimum": 0, "maximum": 1000},
        list: {"$ref": "#/$defs/names"},
    }
    seat = {key: kinds.get(type(value), {}) for key, value in game.default_seat.items()}
    whole, parts = game.whole_games, schema["properties"]
    if not game.is_in_course:
        # Its own keys may hold any JSON, but a command names a card by its place.
        seat |= {key: {} for key in game.seat}
        lists = dict.fromkeys(("cards", "targets"), kinds[list])
        places = {key: {"type": "string"} for key in ID_FIELDS} | lists
        command = parts["commands"]["items"]
        keys = {"action": {"type": "string"}, "player": command["properties"]["player"], **places}
        command |= {"properties": keys, "additionalProperties": True}
    if has_own_events or not game.is_in_course:  # Their fields may hold any JSON.
        parts["log"]["items"] |= {
            "properties": {"event": {"type": "string"}},
            "additionalProperties": True,
        }
    least = max(whole.since, game.first_module)
    parts["module"] |= {"minimum": least, "maximum": whole.until or least}
    parts["setup"]["properties"]["players"] |= {
        "maxItems": game.most_seats,
        "items": {"type": "object", "required": list(seat), "properties": seat | game.seat_schemas},
    }
    parts["placements"]["items"]["required"] += list(game.placement)
    return schema


def _written(value: Any) -> str:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return "[\n    " + ",\n    ".join(map(_written, value)) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)
