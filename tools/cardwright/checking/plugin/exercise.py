"""The `exercise` fixture: a learner's practice folder, and the engines that it is judged on.

All that a learner writes there is data, except the engine, which always runs as a child.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from cardwright.analysis.queries.card_trials import open_trial
from cardwright.analysis.queries.census import census
from cardwright.analysis.queries.project import Project, folder_project
from cardwright.analysis.queries.ratchet import RatchetResult, run_ratchet
from cardwright.checking.write_ups import is_statement, misstated_counts, read_prose
from cardwright.course.card_sets import read_course_cards
from cardwright.course.file_kinds import is_card
from cardwright.course.layout import PRACTICE
from cardwright.course.levels import level_of
from cardwright.course.modules import Module, card_files
from cardwright.course.stages.derive import write_sources
from cardwright.course.stages.exercise import (
    PLAYBOOK,
    answered_files,
    exercise_table,
    starting_files,
)
from cardwright.documents.cards import read_cards
from cardwright.documents.reading import read_json
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import NotStarted
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.play.driver.game import Game
from cardwright.play.driver.session import Session
from cardwright.play.rules_text import text_sha
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.scenarios.results import ScenarioResult
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json
from cardwright.support.text import one_of

__tracebackhide__ = True

# The practice folder as it was handed out, as it is now, and as the course would leave it.
Version = Literal["unfixed", "yours", "reference"]
_MOST_SCENARIOS = 20
_COUNTS = {
    "shape": "that have the shape",
    "before": "that failed before the fix",
    "after": "that fail now",
}


class Exercise:
    def __init__(self, module: Module, root: Path | None, limits: Limits) -> None:
        """`root` is the workspace. With None, the course's answers stand in for a learner's."""
        self._module = module
        self._level = level_of(module.number)
        self._root = root
        self._limits = limits
        self._cleanup = ExitStack()
        self._folders: dict[Version, Path] = {}
        self._engines: dict[Version, Engine] = {}
        self._cards: dict[Version, list[Json]] = {}
        self._projects: dict[tuple[Version, str], Project] = {}
        self._ratchets: dict[tuple[str, bool], RatchetResult] = {}
        self._failing: dict[tuple[str, Version], list[str]] = {}

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def key(self) -> Json:
        """The answers that a test compares with, and must not show."""
        return dict(exercise_table(self._module)["key"])

    def text(self, path: str, on: Version = "yours") -> str:
        return read_prose(self._file(path, on))

    def playbook(self, on: Version = "yours") -> str:
        root = self._folder(on).parent
        if not (file := root / PLAYBOOK).is_file() or file.resolve() != root.resolve() / PLAYBOOK:
            raise NotStarted(f"There is no {PLAYBOOK}. `cardwright update` hands it out again.")
        return read_prose(file)

    def files(self, pattern: str, on: Version = "yours") -> list[str]:
        folder = self._folder(on)
        found = (each for each in folder.glob(pattern) if each.is_file())
        return sorted(each.relative_to(folder).as_posix() for each in found)

    def answer(self, path: str, *keys: str) -> Any:
        """What the learner has filled in at that place in a JSON form."""
        value = read_json(self._file(path)).value
        for key in keys:
            value = value.get(key) if isinstance(value, dict) else None
        if value is None:
            raise NotStarted(f"{PRACTICE}/{path} has nothing yet for {' / '.join(keys)}.")
        return value

    def json(self, path: str, on: Version = "yours") -> Any:
        return read_json(self._file(path, on)).content

    def scenarios(self, path: str, on: Version = "yours") -> list[Json]:
        scenarios: list[Json] = read_scenario_file(self._file(path, on))["scenarios"]
        if len(scenarios) > _MOST_SCENARIOS:
            cause = f"{PRACTICE}/{path} has {len(scenarios)} scenarios."
            raise BadInput(cause, f"Keep at most {_MOST_SCENARIOS} in it.")
        return scenarios

    def play(
        self, scenario: Json, on: Version, change: Callable[[Json], Json] | None = None
    ) -> ScenarioResult:
        """Only on "yours" are the cards the learner's. `change` is applied to every card first."""
        cards = self.library("yours" if on == "yours" else "unfixed")
        cards = list(map(change, cards)) if change else cards
        return play_scenario(self.engine(on), cards, scenario, self._level)

    def new_game(self, on: Version, cards: list[Json], p0: Json | None = None) -> Game:
        """A game with just these cards."""
        return Session(self.engine(on), self._level, cards).new_game(p0)

    def text_sha(self, name: str) -> str:
        """What pins the text of one of the learner's cards."""
        session = Session(self.engine("yours"), self._level, self.library("yours"))
        return text_sha(session.load_cards().text(name))

    def census(self, query: object, own_only: bool = False) -> list[str]:
        """The handed-out cards that match: of the whole library, or only the practice folder's."""
        cards = self._own_cards("unfixed") if own_only else self.library("unfixed")
        return [hit.name for hit in census(str(query), [*filter(is_card, cards)], self._level.game)]

    def failing(self, query: object, on: Version) -> list[str]:
        """The cards of the library that match, and fail the learner's scenarios on that engine.

        A practice card fails too if it, or its scenarios, have gone.
        """
        if (key := (str(query), on)) not in self._failing:
            project, own = self._project(on), self.census(query, own_only=True)
            present = {card["name"] for card in project.cards}
            with open_trial(project, lent=self.engine(on)) as trial:
                tried = (n for n in self.census(query) if n in own or trial.files_about(n))
                self._failing[key] = [
                    name
                    for name in tried
                    if (name in own and name not in present) or not trial.verdict(name).passed
                ]
        return self._failing[key]

    def fault_in_cause(self, text: str) -> str:
        """What an account of the fault's cause lacks, if anything."""
        named = set(re.findall(r"\w+\.py\b", text))
        if named.isdisjoint(self.key["files"]) and named.isdisjoint(self._edited_files()):
            return "name the engine's file that held the fault."
        rest = re.sub(r"\S+\.py\b", "", text.lower())
        if not (is_statement(text) and any(word in rest for word in self.key["cause"])):
            return "say in a sentence what that file did wrong. A list of words is not enough."
        return ""

    def fault_in_counts(self, text: str) -> str:
        """Which count is missing or untrue. Each may be of the library, or of its own cards."""
        query, own = self.key["query"], set(self.key["shape"])
        before, after = (self.failing(query, on) for on in ("unfixed", "yours"))
        real = {
            "shape": {len(own), len(self.census(query))},
            "before": {len(before), len(own.intersection(before)), len(self.key["affected"])},
            "after": {len(after)},
        }
        if not (wrong := misstated_counts(text, real)):
            return ""
        return (
            f"give the real count of the cards {one_of((_COUNTS[n] for n in wrong), 'and')}. "
            "Write each in figures, beside the word `shape`, `before` or `now`."
        )

    def scenario_files(self) -> dict[str, Json]:
        """The learner's, by their paths from the practice folder."""
        return self._project("yours").scenario_files

    def ratchet(self, folder: str = "", parameters: bool = False) -> RatchetResult:
        """That of the practice folder, or of a folder of cards inside it."""
        if (key := (folder, parameters)) not in self._ratchets:
            project, engine = self._project("yours", folder), self.engine("yours")
            self._ratchets[key] = run_ratchet(project, lent=engine, parameters=parameters)
        return self._ratchets[key]

    def engine(self, on: Version) -> Engine:
        if on not in self._engines:
            self._engines[on] = self._cleanup.enter_context(connect(self._spec(on)))
        return self._engines[on]

    def library(self, on: Version) -> list[Json]:
        return [*self._course_cards, *self._own_cards(on)]

    @cached_property
    def _course_cards(self) -> list[Json]:
        return read_course_cards(card_files(self._module.number))

    def _own_cards(self, on: Version) -> list[Json]:
        if on not in self._cards:
            folder = [self._folder(on) / "cards"]
            self._cards[on] = (
                read_cards(folder, self._level) if on == "yours" else read_course_cards(folder)
            )
        return self._cards[on]

    def _edited_files(self) -> Iterator[str]:
        theirs = self.files("src/**/*.py", "unfixed")
        for path in self.files("src/**/*.py"):
            if path not in theirs or self.text(path) != self.text(path, "unfixed"):
                yield path.rpartition("/")[2]

    def _project(self, on: Version, folder: str = "") -> Project:
        """The learner's cards and scenarios, on any of the engines."""
        if (key := (on, folder)) not in self._projects:
            root = self._folder("yours") / folder
            self._projects[key] = folder_project(root, self._level, self._spec(on))
        return self._projects[key]

    def _spec(self, on: Version) -> EngineSpec:
        folder = self._folder(on)
        return EngineSpec(folder / "src", limits=self._limits, sources=find_sources(folder))

    def _file(self, path: str, on: Version = "yours") -> Path:
        if not (file := self._folder(on) / path).is_file():
            raise NotStarted(f"There is no {PRACTICE}/{path} yet.")
        return file

    def _folder(self, on: Version) -> Path:
        if on not in self._folders:
            if on == "yours" and self._root is not None:
                self._folders[on] = _checked(self._root.resolve() / PRACTICE)
            else:
                scratch = TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True)
                root = Path(self._cleanup.enter_context(scratch))
                files = starting_files if on == "unfixed" else answered_files
                write_sources(files(self._module), root)
                self._folders[on] = root / PRACTICE
        return self._folders[on]


def _checked(folder: Path) -> Path:
    if not (folder / "src").is_dir():
        raise NotStarted(f"There is no {PRACTICE}/src. `cardwright update` hands it out again.")
    # A grader reads these files outside the sandbox, and an engine can move a link's far end.
    if any(path.is_symlink() for path in (folder, *folder.rglob("*"))):
        raise BadInput(f"{PRACTICE}/ holds a link, or is one.", "Replace it with a copy.")
    return folder
