"""The modules of the course, read from each folder's `module.toml`."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE, SOLUTION
from cardwright.course.registry import UnknownGame, game_of
from cardwright.support.errors import BadInput
from cardwright.support.toml import read_toml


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
    game: GameDefinition

    @property
    def label(self) -> str:
        return f"{self.number:02d}"

    @property
    def lesson(self) -> Path:
        return self.folder / "README.md"

    @cached_property
    def exercise(self) -> Path | None:
        """The module's exercise, if its stages test the practice folder and not the engine."""
        folder = self.folder / "exercise"
        return folder if folder.is_dir() else None


@cache
def all_modules() -> tuple[Module, ...]:
    return tuple(_read_module(file) for file in sorted(COURSE.glob("[0-9][0-9]-*/module.toml")))


def modules_through(number: int) -> tuple[Module, ...]:
    """Of every game."""
    return tuple(module for module in all_modules() if module.number <= number)


def modules_of(game: GameDefinition) -> tuple[Module, ...]:
    return tuple(module for module in all_modules() if module.game == game)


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
        for module in modules_of(find_module(number).game)
        if module.number <= number
        for each in module.stages
        if (module.number, each.number) == (number, stage)
        or (not each.optional and (module.number < number or stage is None or each.number < stage))
        for file in each.card_files
    )


def _read_module(file: Path) -> Module:
    table, folder = read_toml(file), file.parent
    label, slug = folder.name.split("-", 1)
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
            game=game_of(table),
        )
    except KeyError as error:
        raise BadInput(f"{file}: the key {error} is missing.", "Add it.") from None
    except UnknownGame as error:
        raise BadInput(f"{file}: {error.cause}", error.fix) from None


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
