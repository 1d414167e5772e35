"""A surprise drop's folder: `surprise.json`, which holds its plays, and `cards/`."""

import hashlib
import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import Level, level_of
from cardwright.course.modules import Module, card_files, find_module, modules_of
from cardwright.course.registry import course_games
from cardwright.course.schema import Schema, scenario_schema
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import FORMAT, read_past_slips
from cardwright.documents.schema_messages import shape_problems
from cardwright.play.scenarios.dialect import cards_lacking
from cardwright.play.scenarios.random_plays import random_plays_of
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


def surprise_module(name: str | int) -> Module:
    """The module that is meant, if a surprise drop can be made for it."""
    module = find_module(name)
    if random_plays_of(module.game) is None:
        game = next(filter(random_plays_of, course_games()))
        raise BadInput(
            f"Module {module.label} builds {module.game.title}, and surprise drops can be made "
            f"only for {game.title}.",
            f"Give a module from 01 to {modules_of(game)[-1].label}. Module {module.label}'s "
            "own drop is still checked with a disguised twin.",
        )
    return module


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
    problems = shape_problems(document, _schema(), noun="surprise drop", definition="surprise")
    if document.slips or problems:
        raise BadFiles([*document.slips, *problems])
    content = document.content
    try:
        module = surprise_module(int(content["module"])).number
    except BadInput as error:
        raise BadFiles([document.problem(("module",), error.cause, error.fix)]) from None
    if not (cards := read_cards([folder / "cards"], level_of(module))):
        raise BadInput(f"{folder / 'cards'} holds no cards.", "Put each new card in a .json file.")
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


def write_drop(drop: SurpriseDrop) -> None:
    heading = {"format": FORMAT, "module": drop.module, "points": drop.points, "seed": drop.seed}
    write_text(drop.folder / FILE, laid_out({**heading, "plays": drop.plays}) + "\n")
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


def _schema() -> Schema:
    root = scenario_schema()
    twin = root["$defs"]["twin"]
    keys = {key: part for key, part in twin["properties"].items() if key != "vary"} | {
        "module": {"type": "integer", "minimum": 1},
        "points": {"type": "number", "minimum": 0, "maximum": 10**6},
        "seed": {"type": "integer", "minimum": 0, "maximum": 2**32 - 1},
    }
    surprise = {**twin, "properties": keys, "required": ["module", "plays"]}
    return {**root, "$defs": {**root["$defs"], "surprise": surprise}}
