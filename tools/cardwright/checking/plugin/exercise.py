"""The `exercise` fixture: a learner's practice folder, and the engines that it is judged on.

All that a learner writes there is data, except the engine, which always runs as a child.
"""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

from cardwright.analysis.queries.card_trials import open_trial
from cardwright.analysis.queries.census import census
from cardwright.analysis.queries.project import folder_project
from cardwright.analysis.queries.ratchet import RatchetResult, run_ratchet
from cardwright.course.card_sets import read_course_cards
from cardwright.course.layout import PRACTICE
from cardwright.course.levels import level_of
from cardwright.course.modules import Module, card_files
from cardwright.course.stages.derive import write_sources
from cardwright.course.stages.exercise import answered_files, exercise_table, starting_files
from cardwright.documents.cards import read_cards
from cardwright.documents.reading import read_json
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import NotStarted
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.scenarios.results import ScenarioResult
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json

__tracebackhide__ = True

# The practice folder as it was handed out, as it is now, and as the course would leave it.
Version = Literal["unfixed", "yours", "reference"]
_MOST_SCENARIOS = 20
_MOST_CHARACTERS = 100_000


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

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def key(self) -> Json:
        """The answers that a test compares with, and must not show."""
        return dict(exercise_table(self._module)["key"])

    def text(self, path: str) -> str:
        with self._file(path).open(encoding="utf-8-sig", errors="replace") as file:
            return file.read(_MOST_CHARACTERS)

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

    def census(self, query: object, failing_on: Version | None = None) -> list[str]:
        """The handed-out practice cards that match; or those that the learner's tests fail."""
        names = sorted(
            hit.name for hit in census(str(query), self._own_cards("unfixed"), self._level.game)
        )
        if failing_on is None:
            return names
        project = folder_project(self._folder("yours"), self._level, self._spec(failing_on))
        with open_trial(project, lent=self.engine(failing_on)) as trial:
            present = {card["name"] for card in project.cards}
            return [name for name in names if name not in present or not trial.verdict(name).passed]

    def ratchet(self) -> RatchetResult:
        project = folder_project(self._folder("yours"), self._level, self._spec("yours"))
        return run_ratchet(project, lent=self.engine("yours"))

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
