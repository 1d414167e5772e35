"""The modules of the course, read from each folder's `module.toml`."""

import sys
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.games import GAMES, TAVERN, CardGame
from cardwright.course.layout import COURSE, SOLUTION
from cardwright.support.errors import BadInput

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

# The tavern's words and code that no module teaches form one last layer, numbered past them all.
FULL_SET = 99


@dataclass(frozen=True)
class Stage:
    number: int
    title: str
    points: int
    optional: bool
    card_files: tuple[Path, ...]
    test_files: tuple[Path, ...]
    scenario_files: tuple[Path, ...]
    hints: tuple[str, ...]
    # The last hint: parts of the reference, each as "engine/file.py::Name".
    reference: tuple[str, ...]


@dataclass(frozen=True)
class Drop:
    card: str
    points: int
    folder: Path
    answer_files: tuple[Path, ...]
    hints: tuple[str, ...]
    # Whether the learner must also write scenarios for the card.
    own_tests: bool = False

    @property
    def own_tests_path(self) -> str:
        """Where in a workspace those go."""
        return f"tests/{self.answer_files[0].name}"

    @property
    def answer_tests(self) -> Path:
        return self.folder / "answer-tests.json"

    @property
    def test_files(self) -> tuple[Path, ...]:
        return tuple(sorted(self.folder.glob("test_*.py")))


@dataclass(frozen=True)
class Module:
    number: int
    slug: str
    title: str
    hours: float
    folder: Path
    stages: tuple[Stage, ...]
    drop: Drop
    # The files of the reference that this module introduces, relative to its `src/`.
    reference_files: tuple[str, ...]
    # What this module adds to the harness contract.
    contract: Mapping[str, Any]
    game: CardGame = TAVERN

    @property
    def label(self) -> str:
        return f"{self.number:02d}"

    @property
    def lesson(self) -> Path:
        return self.folder / "README.md"

    @property
    def exercise(self) -> Path | None:
        """With one, the stages are about the practice folder, and not the learner's engine."""
        folder = self.folder / "exercise"
        return folder if folder.is_dir() else None


@cache
def all_modules() -> tuple[Module, ...]:
    return tuple(_read_module(file) for file in sorted(COURSE.glob("[0-9][0-9]-*/module.toml")))


def modules_through(number: int) -> tuple[Module, ...]:
    """Of every game. The full set follows the tavern's modules, and needs none of the others."""
    modules = modules_of(TAVERN) if number == FULL_SET else all_modules()
    return tuple(module for module in modules if module.number <= number)


def modules_of(game: CardGame) -> tuple[Module, ...]:
    return tuple(module for module in all_modules() if module.game == game)


def game_at(number: int | None) -> CardGame:
    """A module's number says which game is meant. So do the full set and None: the tavern."""
    return next((module.game for module in all_modules() if module.number == number), TAVERN)


def game_modules_through(number: int) -> tuple[Module, ...]:
    """A module, and those before it that build the same game."""
    return tuple(module for module in modules_of(game_at(number)) if module.number <= number)


def games_through(number: int) -> tuple[CardGame, ...]:
    return tuple(game for game in GAMES.values() if game.first_module <= number)


def layer_of(game: CardGame, reached: int = FULL_SET) -> int:
    """The number that stands for a game as an engine has it, once it has reached a module."""
    if game == TAVERN and reached in (0, FULL_SET):
        return reached
    if reached < game.first_module:
        raise BadInput(
            f"{game.title.capitalize()} arrives in module {game.first_module:02d}, "
            f"and this is module {reached:02d}.",
            f"Run `cardwright start-module {game.first_module}` when you get there.",
        )
    numbers = (module.number for module in modules_of(game) if module.number <= reached)
    return max(numbers, default=game.first_module)


def layer_name(number: int) -> str:
    """What a message calls a module, or the layer after them all."""
    return "the full set" if number == FULL_SET else f"module {number:02d}"


def engine_modules_through(number: int) -> list[int]:
    """The numbers of those whose tests need an engine and nothing else."""
    return [module.number for module in modules_through(number) if module.exercise is None]


def find_module(name: str | int) -> Module:
    """The module that a user means by `4`, `04`, `effects` or `04-effects`."""
    wanted = str(name).strip().rstrip("/\\").lower()
    for module in all_modules():
        if wanted in (str(module.number), module.label, module.slug, module.folder.name):
            return module
    known = ", ".join(module.folder.name for module in all_modules())
    raise BadInput(f"There is no module {name!r}.", f"Give a number or a name from: {known}.")


def card_files(number: int, stage: int | None = None) -> tuple[Path, ...]:
    """The cards that a test may use: those of its own stage and of the required ones before.

    With no stage, every required stage of the module counts. All are of the module's game.
    """
    return tuple(
        file
        for module in game_modules_through(number)
        for each in module.stages
        if (module.number, each.number) == (number, stage)
        or (not each.optional and (module.number < number or stage is None or each.number < stage))
        for file in each.card_files
    )


def optional_card_files(number: int) -> tuple[Path, ...]:
    """Handed out like the rest, but a finished engine need not be able to load them."""
    stages = (stage for module in game_modules_through(number) for stage in module.stages)
    return tuple(file for stage in stages if stage.optional for file in stage.card_files)


def read_toml(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise BadInput(f"{file}: {error}.", "Correct the TOML and save it as UTF-8.") from None


def _read_module(file: Path) -> Module:
    table, folder = read_toml(file), file.parent
    label, slug = folder.name.split("-", 1)
    if (game := table.get("game", TAVERN.name)) not in GAMES:
        raise BadInput(f"{file}: there is no game {game!r}.", f"Use one of: {', '.join(GAMES)}.")
    try:
        return Module(
            number=int(label),
            slug=slug,
            title=table["title"],
            hours=table["hours"],
            folder=folder,
            stages=tuple(
                _read_stage(stage, number, folder, label)
                for number, stage in enumerate(table["stages"], start=1)
            ),
            drop=_read_drop(table["drop"], folder),
            reference_files=tuple(table["reference"]),
            contract=table.get("contract", {}),
            game=GAMES[game],
        )
    except KeyError as error:
        raise BadInput(f"{file}: the key {error} is missing.", "Add it.") from None


def _read_stage(table: dict[str, Any], number: int, folder: Path, label: str) -> Stage:
    return Stage(
        number=number,
        title=table["title"],
        points=table["points"],
        optional=table.get("optional", False),
        card_files=tuple(COURSE / "cards" / f"{stem}.json" for stem in table.get("cards", ())),
        test_files=tuple(sorted(folder.glob(f"tests/test_{label}_{number}_*.py"))),
        scenario_files=tuple(sorted(folder.glob(f"scenarios/{number}-*.json"))),
        hints=tuple(table.get("hints", ())),
        reference=tuple(table.get("reference", ())),
    )


def _read_drop(table: dict[str, Any], folder: Path) -> Drop:
    return Drop(
        card=table["card"],
        points=table["points"],
        folder=folder / "expansion",
        answer_files=tuple(SOLUTION / "cards" / f"{stem}.json" for stem in table["answer"]),
        own_tests=table.get("own_tests", False),
        hints=tuple(table.get("hints", ())),
    )
