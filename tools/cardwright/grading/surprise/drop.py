"""A surprise drop's folder: `surprise.json`, which holds its plays, and any `cards/`."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import card_files, find_module
from cardwright.course.registry import default_game
from cardwright.course.schema import Schema, scenario_schema
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import FORMAT, Document, read_past_slips
from cardwright.documents.schema_messages import shape_problems
from cardwright.play.scenarios.dialect import cards_lacking
from cardwright.support.errors import BadInput
from cardwright.support.files import write_text
from cardwright.support.json_values import Json, laid_out, strings_in
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote

FILE = "surprise.json"
DEFAULT_POINTS = 2


@dataclass(frozen=True)
class SurpriseDrop:
    folder: Path
    module: int
    cards: list[Json]
    # Each is a scenario's set-up and steps.
    plays: list[Json]
    seed: int = 0
    points: float = DEFAULT_POINTS

    @property
    def level(self) -> Level:
        return level_of(self.module)

    @property
    def name(self) -> str:
        """From the folder's name, and fit to head a column."""
        return re.sub(r"[^\w-]+", "-", self.folder.resolve().name).strip("-")

    @property
    def digest(self) -> str:
        """Of all that can change how an engine does on it."""
        content = json.dumps([self.module, self.cards, self.plays, self.seed], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()

    def library(self) -> list[Json]:
        """Its own cards, and only those of the course that it needs, which load sooner."""
        known = course_cards(self.module) | {card["name"]: card for card in self.cards}
        wanted = [card["name"] for card in self.cards]
        wanted += [name for name, card in known.items() if card["type"] == "hero"]
        game = self.level.game
        wanted += [name for play in self.plays for name in cards_lacking(play, [], game)]
        wanted += [] if game.default else [game.cards.filler or ""]
        found: dict[str, Json] = {}
        while wanted:
            if (name := wanted.pop()) in known and name not in found:
                found[name] = known[name]
                wanted += strings_in(known[name])
        return [found[name] for name in sorted(found)]


@cache
def course_cards(module: int) -> dict[str, Json]:
    """By name: the cards that every engine has met by the end of a module, or none for 0."""
    files = card_files(module) if module else ()
    return {card["name"]: card for card in read_course_cards(files)}


def find_drops(paths: Sequence[Path]) -> list[SurpriseDrop]:
    """Each path is a drop, or a folder of them."""
    drops: dict[str, SurpriseDrop] = {}
    for drop in (read_drop(folder) for path in paths for folder in _drop_folders(path)):
        first = drops.setdefault(drop.name, drop)
        if first.folder.resolve() != drop.folder.resolve():
            raise BadInput(
                f"{first.folder} and {drop.folder} would share one column.", "Rename one of them."
            )
    return list(drops.values())


def read_drop(folder: Path) -> SurpriseDrop:
    document = read_past_slips(folder / FILE)
    problems = _shape_problems(document)
    if document.slips or problems:
        raise BadFiles([*document.slips, *problems])
    content, module = document.content, int(document.content["module"])
    has_cards = (folder / "cards").exists()
    cards = read_cards([folder / "cards"], level_of(module), are_fixtures=True) if has_cards else []
    known = course_cards(module) | {card["name"]: card for card in cards}
    for index, play in enumerate(content["plays"]):
        for name in cards_lacking(play, list(known.values()), level_of(module).game):
            cause = f"{quote(name)} is not in cards/, or handed out by module {module:02d}."
            fix = suggest(name, known, "Give it a file in cards/.")
            problems.append(document.problem(("plays", index), cause, fix))
    if problems:
        raise BadFiles(problems)
    seed, points = int(content.get("seed", 0)), content.get("points", DEFAULT_POINTS)
    return SurpriseDrop(folder, module, cards, content["plays"], seed, points)


def is_well_formed(drop: SurpriseDrop) -> bool:
    """Whether a file can say all that its plays do."""
    return not _shape_problems(Document(drop.folder / FILE, _content(drop), {(): 1}))


def write_drop(drop: SurpriseDrop) -> None:
    write_text(drop.folder / FILE, laid_out(_content(drop)) + "\n")
    for card in drop.cards:
        stem = card["name"].lower().replace(" ", "-")
        write_text(drop.folder / "cards" / f"{stem}.json", laid_out(card) + "\n")


def _drop_folders(path: Path) -> list[Path]:
    if path.name == FILE:
        return [path.parent]
    if (path / FILE).exists():
        return [path]
    # One that has lost its surprise.json must be reported, and not quietly left out.
    parts = (part for name in (FILE, "cards") for part in path.glob(f"[!._]*/{name}"))
    if folders := sorted({part.parent for part in parts}):
        return folders
    raise BadInput(
        f"There is no surprise drop in {path}: no {FILE} is in it, or in a folder of it.",
        "Make one with `cardwright surprise new` or `cardwright surprise generate`.",
    )


def _content(drop: SurpriseDrop) -> Json:
    heading = {"format": FORMAT, "module": drop.module, "points": drop.points, "seed": drop.seed}
    return {**heading, "plays": drop.plays}


def _shape_problems(document: Document) -> list[Problem]:
    """Its module says which game's plays it holds."""
    module = document.content.get("module") if isinstance(document.content, dict) else None
    try:
        is_given = isinstance(module, int | float) and module >= 1
        game = find_module(int(module or 0)).game if is_given else default_game()
    except BadInput as error:
        return [document.problem(("module",), error.cause, error.fix)]
    return shape_problems(document, _schema(game), noun="surprise drop", definition="surprise")


@cache
def _schema(game: GameDefinition) -> Schema:
    root = scenario_schema()
    twin = root["$defs"][game.scenarios.twin]
    keys = {key: part for key, part in twin["properties"].items() if key != "vary"} | {
        "module": {"type": "integer", "minimum": 1},
        "points": {"type": "number", "minimum": 0, "maximum": 10**6},
        "seed": {"type": "integer", "minimum": 0, "maximum": 2**32 - 1},
    }
    surprise = {**twin, "properties": keys, "required": ["module", "plays"]}
    return {**root, "$defs": {**root["$defs"], "surprise": surprise}}
