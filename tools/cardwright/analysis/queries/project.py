"""What a query is about: an engine, some cards of one game, and their scenarios."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path

from cardwright.course.card_sets import (
    CardSet,
    base_card_files,
    card_scenario_files,
    every_card_file,
    full_set,
    read_course_cards,
)
from cardwright.course.catalog import handed_out_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity, is_card
from cardwright.course.layout import SOLUTION
from cardwright.course.levels import Level, level_reached
from cardwright.course.registry import cards_of, game_of
from cardwright.documents.cards import usable_with_every_word
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.left_out import LeftOut
from cardwright.documents.mentions import Card
from cardwright.documents.own_game.files import without_other_own_games
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.engine_under_test import require_known_to_the_reference
from cardwright.play.scenarios.collecting import scenario_documents
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Project:
    root: Path
    # What the engine is known to have reached. It may be able to do more.
    level: Level
    # The cards that are asked about.
    cards: list[Card]
    # Cards and definitions that those, or their scenarios, may name.
    others: list[Card]
    # These two are put off, so that a census neither builds an engine nor reads scenarios.
    find_spec: Callable[[], EngineSpec]
    read_scenarios: Callable[[], dict[str, Json]]
    left_out: LeftOut = field(default_factory=LeftOut)

    @property
    def game(self) -> GameDefinition:
        return self.level.game

    @cached_property
    def spec(self) -> EngineSpec:
        return self.find_spec()

    @cached_property
    def scenario_files(self) -> dict[str, Json]:
        """By their paths from the root, with forward slashes."""
        return self.read_scenarios()


def _about_the_library(file: Json) -> Json:
    """A scenario that brings its own cards, as `fuzz` saves, says nothing about the project's."""
    return file | {"scenarios": [each for each in file["scenarios"] if "cards" not in each]}


def folder_project(
    folder: Path, level: Level, spec: EngineSpec | None = None, strict: bool = True
) -> Project:
    """A folder with `src/`, `cards/` and `tests/`. Its cards replace the course's namesakes.

    Unless it is `strict`, a scenario file with a problem is passed over.
    """
    if not any((folder / part).is_dir() for part in ("src", "cards", "tests")):
        raise BadInput(
            f"{shown_path(folder)} is not a folder with src/, cards/ or tests/ in it.",
            "Give a folder that is laid out as a workspace is.",
        )

    game = level.game

    def find_spec() -> EngineSpec:
        # A folder that holds only cards is about the engine of the workspace around it.
        homes = (each for each in (folder, *folder.absolute().parents) if (each / "src").is_dir())
        return spec or engine_spec(next(homes, folder))

    def read_scenarios() -> dict[str, Json]:
        every = scenario_documents(_existing(folder / "tests"), strict, game)
        found = (each for each in every if game_of(each.content) == game)
        return {
            each.path.relative_to(folder).as_posix(): _about_the_library(each.content)
            for each in found
        }

    files = read_documents(find_json_files(_existing(folder / "cards")))
    own, left_out = usable_with_every_word(
        *without_other_own_games(*files, game), with_own_words=True
    )
    cards, others = with_the_rest(cards_of(game, own), _every_card(game))
    return Project(folder, level, cards, others, find_spec, read_scenarios, left_out)


def workspace_project(root: Path, level: Level, strict: bool = True) -> Project:
    """The learner's own cards, and those that every engine at that module must load."""
    own = folder_project(root, level, strict=strict)
    handed_out = {identity(card) for card in read_course_cards(level.card_files)}
    counted = [card for card in own.others if identity(card) in handed_out]
    cards, others = with_the_rest([*counted, *own.cards], own.others)
    return replace(own, cards=cards, others=others)


def reference_project(game: GameDefinition) -> Project:
    require_known_to_the_reference(game)
    cards, definitions = with_the_rest(_every_card(game), [])
    scenarios = partial(_known_scenarios, game)
    return Project(SOLUTION, level_reached(game), cards, definitions, lambda: REFERENCE, scenarios)


def whole_game_project(host: Project) -> Project:
    """On another project's engine: the Classic set, or all the cards of another game."""
    if not host.game.is_in_course:
        return host
    if host.game.default:
        return set_project(host, full_set())
    cards = list(handed_out_cards(host.level).values())
    scenarios = partial(_known_scenarios, host.game)
    return Project(SOLUTION, host.level, cards, [], lambda: host.spec, scenarios)


def set_project(host: Project, card_set: CardSet) -> Project:
    """A set as it is installed, on another project's engine. The first knows of no later one."""
    files = every_card_file(host.game) if card_set.is_expansion else base_card_files(host.game)
    every, names = read_course_cards(files), set(card_set.members)
    cards, others = with_the_rest([card for card in every if card["name"] in names], every)
    scenarios = partial(_known_scenarios, host.game)
    return Project(SOLUTION, host.level, cards, others, lambda: host.spec, scenarios)


def with_cards(project: Project, paths: Sequence[Path]) -> Project:
    """The same engine and scenarios, asked about the cards in these files and folders."""
    found = cards_of(project.game, read_any_cards(paths))
    cards, others = with_the_rest(found, [*project.others, *project.cards])
    return replace(project, cards=cards, others=others)


def with_named_cards(project: Project, names: Sequence[str]) -> Project:
    """Asks about these cards. One that is just as the course has it brings its scenarios."""
    pool = [*project.others, *project.cards]
    cards, others = with_the_rest([card for card in pool if card["name"] in names], pool)

    def read_scenarios() -> dict[str, Json]:
        unchanged = {card["name"] for card in _every_card(project.game) if card in cards}
        known = _known_scenarios(project.game).items()
        theirs = {path: file for path, file in known if file.get("card") in unchanged}
        return theirs | project.scenario_files

    return replace(project, cards=cards, others=others, read_scenarios=read_scenarios)


def read_any_cards(paths: Sequence[Path]) -> list[Card]:
    """Checked against every word of the course, as the engine may be ahead of its module."""
    files = read_documents(find_json_files(paths))
    cards, left_out = usable_with_every_word(*files, with_own_words=True)
    left_out.require_none()
    return cards


def with_the_rest(chosen: Sequence[Card], rest: Sequence[Card]) -> tuple[list[Card], list[Card]]:
    """The chosen cards; then their definitions, and whatever of the rest they do not replace."""
    taken = set(map(identity, chosen))
    definitions = [file for file in chosen if not is_card(file)]
    return list(filter(is_card, chosen)), [
        *definitions,
        *(card for card in rest if identity(card) not in taken),
    ]


def _existing(folder: Path) -> list[Path]:
    return [folder] if folder.is_dir() else []


def _every_card(game: GameDefinition) -> list[Card]:
    return read_course_cards(every_card_file(game))


def _known_scenarios(game: GameDefinition) -> dict[str, Json]:
    files = card_scenario_files(game)
    labels = (file.relative_to(SOLUTION).as_posix() for file in files)
    return dict(zip(labels, read_course_cards(files), strict=True))
