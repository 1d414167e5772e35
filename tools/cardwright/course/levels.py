"""A level: one game, as far as some module has built it."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import msgspec

from cardwright.course.contract import Contract, merge_tables
from cardwright.course.definition import GameDefinition
from cardwright.course.modules import Module, all_modules, card_files, find_module, modules_of
from cardwright.course.own_words import EventFields, OwnWord, own_words
from cardwright.course.registry import course_games, default_game
from cardwright.support.errors import BadInput

# The words, rules and code that no module teaches are marked with a number past every module's.
FULL_SET = 99

# What one game's modules promise for the games after it too.
_SHARED = ("calls", "errors")
# The least that the tools need of a game that the course does not teach.
_BASIC_CALLS = [
    *("load_cards", "list_cards", "new_game", "place", "view"),
    *("log", "rebuild", "copy", "act", "why_not", "legal_actions"),
]


@dataclass(frozen=True)
class Level:
    game: GameDefinition
    # One of the game's modules, or FULL_SET. It is 0 before the first, or if there are none.
    module: int
    # What a workspace has added. The course's tests, its drops and the grader have none.
    words: tuple[OwnWord, ...] = ()
    events: tuple[EventFields, ...] = ()

    def at(self, module: int) -> "Level":
        return replace(self, module=module)

    def with_own_words(self) -> "Level":
        """With the words of the workspace that is in use, and the events that they log."""
        words = own_words(self.game)
        return replace(self, words=words, events=tuple(e for word in words for e in word.events))

    @property
    def name(self) -> str:
        return module_name(self.module) if self.game.is_in_course else self.game.title

    @property
    def modules(self) -> tuple[Module, ...]:
        """Those that have built the game so far."""
        return tuple(each for each in modules_of(self.game) if each.number <= self.module)

    @property
    def contract(self) -> Contract:
        return _contract(self)

    @property
    def is_first(self) -> bool:
        """Whether one module is building the game from nothing, so any part may still be due."""
        return self.game.is_in_course and self.module == self.game.first_module

    @property
    def before(self) -> "Level":
        """All that an engine at this level must already have finished."""
        if not self.game.is_in_course:
            return self
        earlier = (each.number for each in self.modules if each.number < self.module)
        return Level(self.game, max(earlier, default=0))

    @property
    def card_files(self) -> tuple[Path, ...]:
        """The cards that every engine must load."""
        return card_files(self.modules[-1].number) if self.modules else ()

    @property
    def optional_card_files(self) -> tuple[Path, ...]:
        """Handed out like the rest, but a finished engine need not be able to load them."""
        stages = (stage for module in self.modules for stage in module.stages)
        return tuple(file for stage in stages if stage.optional for file in stage.card_files)


def level_of(module: int) -> Level:
    """Where the course stands at the end of a module, or after the full set."""
    return Level(default_game() if module in (0, FULL_SET) else find_module(module).game, module)


def level_reached(game: GameDefinition, reached: int = FULL_SET) -> Level:
    """A game as an engine has it, once the learner has reached a module of any game."""
    if not game.is_in_course:
        return Level(game, 0)
    if game.default and reached in (0, FULL_SET):
        return Level(game, reached)
    if reached < game.first_module:
        raise BadInput(
            f"{game.title.capitalize()} arrives in module {game.first_module:02d}, "
            f"and this is module {reached:02d}.",
            f"Run `cardwright start-module {game.first_module}` when you get there.",
        )
    return Level(game, Level(game, reached).modules[-1].number)


def games_through(reached: int) -> tuple[GameDefinition, ...]:
    return tuple(game for game in course_games() if game.first_module <= reached)


def module_name(number: int) -> str:
    """What a message calls a module, or the layer after them all."""
    return "the full set" if number == FULL_SET else f"module {number:02d}"


@cache
def _contract(level: Level) -> Contract:
    game = level.game
    own = msgspec.structs.asdict(game.contract)
    if not game.is_in_course:
        return merge_tables([{"calls": _BASIC_CALLS, "actions": game.actions}, own])
    last = level.modules[-1].number if level.modules else 0
    tables = [
        {key: part for key, part in each.contract.items() if each.game == game or key in _SHARED}
        for each in all_modules()
        if each.number <= last
    ]
    tables += [own] if level.module == FULL_SET else []
    return merge_tables([*tables, {"events": dict(level.events)}])
