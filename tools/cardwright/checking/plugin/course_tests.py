"""The hooks and fixtures that run the course's tests, and a learner's own, on one engine."""

import re
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from inspect import getdoc
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from cardwright.checking.failure import Failure, Status
from cardwright.checking.failure_text import render
from cardwright.checking.origin import Origin, course_origin
from cardwright.checking.plugin.card_library import (
    CardSource,
    library_for,
    with_course_cards,
)
from cardwright.checking.plugin.diagnosis import as_failure
from cardwright.checking.plugin.engine_text import EngineText
from cardwright.checking.plugin.minimal_library import MinimalSession
from cardwright.checking.plugin.scenario_tests import (
    ScenarioFile,
    ScenarioTest,
    looks_like_scenarios,
)
from cardwright.checking.plugin.untaught import with_untaught
from cardwright.course.definition import GameDefinition
from cardwright.course.layout import PRACTICE, WORKSHOPS
from cardwright.course.levels import Level, level_reached
from cardwright.course.modules import Module, modules_through
from cardwright.course.registry import default_game, find_game, game_names
from cardwright.documents.left_out import LeftOut
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import SetUpWrongly
from cardwright.engines.spec import EngineSpec
from cardwright.play.driver.game import Game
from cardwright.play.driver.session import Library, Scene, Session
from cardwright.play.loadable import Unloadable, unloadable_files, without

if TYPE_CHECKING:
    from cardwright.checking.plugin.exercise import Exercise

ORIGIN = pytest.StashKey[Origin]()
FAILURE = pytest.StashKey[Failure]()

_NOT_YOURS = "The error above is a fault of cardwright or of this test, and not of the engine."


@dataclass(frozen=True)
class OwnTests:
    """Where a learner keeps their own tests, and the module that those are played in."""

    folder: Path
    module: Module
    # Each game as far as the learner has built it.
    level: Callable[[GameDefinition], Level]
    left_out: Callable[[GameDefinition], LeftOut]


def rule_ids(item: pytest.Item) -> tuple[str, ...]:
    return tuple(str(rule) for mark in item.iter_markers("rule") for rule in mark.args)


class CourseTests:
    def __init__(
        self,
        spec: EngineSpec,
        *,
        in_process: bool,
        learner_cards: CardSource,
        engine: Engine | None = None,
        own_tests: OwnTests | None = None,
        trust_files: bool = False,
        exercise_root: Path | None = None,
    ) -> None:
        """`exercise_root` holds the practice folder. With None, an exercise gets its answers."""
        self._exercise_root = exercise_root
        self._exercises: dict[int, Exercise] = {}
        self._spec = spec
        self._unloadable: dict[GameDefinition, list[Unloadable]] = {}
        self._code = EngineText(spec)
        self._in_process = in_process
        self._lent = engine
        self._learner_cards = learner_cards
        self._own_tests = own_tests
        self._trust_files = trust_files
        # These belong to the test that is running: a session for each game, and the one last used.
        self._sessions: dict[GameDefinition, Session] = {}
        self._session: Session | None = None
        self._compared: tuple[object, object] | None = None

    @pytest.fixture
    def new_game(self, request: pytest.FixtureRequest) -> Callable[..., Game]:
        """`new_game(p0={}, p1={}, seed=0, rolls=(), cards=())` starts a game."""
        # The cards are read on first use, so that a bad one fails the test and not its set-up.
        return lambda *args, game=None, **keys: self._session_for(request.node, game).new_game(
            *args, **keys
        )

    @pytest.fixture
    def load_cards(self, request: pytest.FixtureRequest) -> Callable[..., Library]:
        """`load_cards(cards=None)` makes a library, by default of the test's own cards."""
        return lambda *args, game=None, **keys: self._session_for(request.node, game).load_cards(
            *args, **keys
        )

    @pytest.fixture
    def exercise(self, request: pytest.FixtureRequest) -> "Exercise":
        """The practice folder, for a stage of a module that has an exercise."""
        return self._exercise_for(request.node)

    def pytest_configure(self, config: pytest.Config) -> None:
        config.addinivalue_line("markers", "rule(*ids): the rulebook's rules that a test is about")

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        # A child loads the engine while pytest collects.
        self._engine = self._lent or connect(self._spec, in_process=self._in_process)
        if self._lent is None:
            session.config.add_cleanup(self._engine.close)

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """A test that a workshop offers counts only once it is copied to `tests/`."""
        return collection_path.parts[-2:] == ("course", WORKSHOPS) or None

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> ScenarioFile | None:
        if file_path.suffix != ".json":
            return None
        if course_origin(file_path) or (
            self._is_own(file_path) and looks_like_scenarios(file_path)
        ):
            return ScenarioFile.from_parent(
                parent, path=file_path, session_for=self._session_for, trusted=self._trust_files
            )
        return None

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        if origin := course_origin(item.path):
            item.stash[ORIGIN] = origin
        elif self._own_tests:
            module = self._practised_in(item.path) or self._own_tests.module
            item.stash[ORIGIN] = Origin(module)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        items.sort(key=_place_in_the_course)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_setup(self) -> None:
        self._session = self._compared = None
        self._sessions = {}

    def pytest_assertrepr_compare(self, left: object, right: object) -> None:
        self._compared = left, right  # An assert's outermost comparison is reported last.

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        origin = item.stash.get(ORIGIN, None)
        if call.excinfo is None or origin is None:
            return (yield)
        failure = self._failure(item, origin, call.excinfo.value)
        if failure is None or item.config.getoption("fulltrace", False):
            report = yield
            if failure is None and report.failed and not origin.is_learners_own:
                report.sections.append(("cardwright", _NOT_YOURS))
            return report
        item.stash[FAILURE] = failure
        text = render(failure, origin, rule_ids(item))
        with pytest.MonkeyPatch.context() as patch:
            # pytest's own report parses every file in the traceback, only to be thrown away.
            patch.setattr(item, "repr_failure", lambda *_: text)
            report = yield
        report.longrepr = text
        return report

    @property
    def printed_bytes(self) -> int:
        return self._engine.printed_bytes

    @property
    def session(self) -> Session | None:
        """That of the test which is running, once it has used an engine."""
        return self._session

    def _is_own(self, file: Path) -> bool:
        return self._own_tests is not None and file.is_relative_to(self._own_tests.folder)

    def _practised_in(self, file: Path) -> Module | None:
        """A learner's test in the practice folder belongs to the exercise, and uses its engine."""
        root, own = self._exercise_root, self._own_tests
        if not (root and own and file.is_relative_to(root / PRACTICE)):
            return None
        return next((each for each in modules_through(own.module.number) if each.exercise), None)

    def _is_practice(self, item: Any) -> bool:
        """Whether the test is about the practice engine."""
        origin = item.stash[ORIGIN]
        return bool((origin.stage and origin.module.exercise) or self._practised_in(item.path))

    def _session_for(self, item: Any, game_name: str | None = None) -> Session:
        if ORIGIN not in item.stash:
            pytest.fail(
                f"{item.path.name} is not in a workspace, and its name gives no module and stage. "
                "A course test is course/NN-slug/tests/test_NN_S_topic.py.",
                pytrace=False,
            )
        origin = item.stash[ORIGIN]
        # A learner's own tests go on meaning the first game when later modules bring others.
        game = default_game() if origin.is_learners_own else origin.module.game
        if game_name is not None:
            if game_name not in (names := game_names()):
                raise SetUpWrongly(f"The games are {', '.join(names)}, and not {game_name!r}.")
            game = find_game(game_name)
        if origin.module.number < game.first_module:
            raise SetUpWrongly(
                f"The test plays {game.title}, which arrives in module {game.first_module}."
            )
        if game not in self._sessions:
            self._sessions[game] = self._new_session(item, origin, game)
        self._session = self._sessions[game]
        return self._session

    def _new_session(self, item: Any, origin: Origin, game: GameDefinition) -> Session:
        own = self._own_tests if self._is_own(item.path) else None
        level = own.level(game) if own else level_reached(game, origin.module.number)
        if self._is_practice(item):
            exercise = self._exercise_for(item)
            cards, engine = exercise.library("yours"), exercise.engine("yours")
        elif game == origin.module.game:
            cards, engine = library_for(origin, self._learner_cards), self._engine
        else:
            own_cards = self._learner_cards(origin, game) if origin.is_learners_own else []
            cards, engine = with_course_cards(own_cards, level), self._engine
        if own and game not in self._unloadable and not self._sessions:  # Trying would end a game.
            self._unloadable[game] = unloadable_files(engine, level, cards)
        if not self._sessions:
            engine.begin_test()
        if own:
            # A scenario is played with what it names. A test learns why when it asks for a card.
            unloadable = self._unloadable.get(game, [])
            user = item.scenario if isinstance(item, ScenarioTest) else None
            session = Session(engine, level, without([u.file for u in unloadable], cards, user))
            session.left_out = own.left_out(game)
            session.load_faults = {each.file["name"]: each.fault for each in unloadable}
            return session
        if origin.stage is None or isinstance(item, ScenarioTest):
            return Session(engine, level, cards)
        return MinimalSession(engine, level, cards, item.path)

    def _exercise_for(self, item: Any) -> "Exercise":
        from cardwright.checking.plugin.exercise import Exercise

        module = item.stash[ORIGIN].module
        if module.number not in self._exercises:
            exercise = Exercise(module, self._exercise_root, self._spec.limits)
            item.config.add_cleanup(exercise.close)
            self._exercises[module.number] = exercise
        return self._exercises[module.number]

    def _failure(self, item: pytest.Item, origin: Origin, error: BaseException) -> Failure | None:
        session, is_own = self._session, origin.is_learners_own
        if is_own and session is None and isinstance(error, AssertionError):
            return None  # An ordinary unit test, of which pytest gives the better account.
        printed = session.engine.output() if session else ""
        scene = session.scene() if session else Scene(None, None, {})
        failure = as_failure(error, item.path, scene, self._compared, trusted_test=not is_own)
        if failure is None:
            return None
        if session and session.engine is self._engine:
            failure = with_untaught(failure, error, session, self._code)
        if self._is_practice(item):
            frames = (re.sub(r"^src/", f"{PRACTICE}/src/", line) for line in failure.frames)
            failure = replace(failure, frames=tuple(frames))
        elif failure.status is Status.SET_UP_WRONGLY and origin.stage is not None:
            advice = "This is the test's fault, not your engine's. If you edited it, undo that."
            failure = replace(failure, advice=advice)
        if isinstance(item, ScenarioTest):
            actions = item.steps_through(failure.source)
            failure = replace(failure, actions=actions, location=item.path.name)
        return replace(failure, purpose=_purpose(item), printed=failure.printed or printed)


def _purpose(item: pytest.Item) -> str:
    if isinstance(item, ScenarioTest):
        return item.purpose
    docstring = getdoc(item.function) if isinstance(item, pytest.Function) else None
    return " ".join((docstring or "").split())


def _place_in_the_course(item: pytest.Item) -> tuple[bool, int, bool, int, bool]:
    """Stage by stage with scenarios after tests, then the drop. A learner's own come last."""
    origin = item.stash.get(ORIGIN, None)
    if origin is None or origin.is_learners_own:
        return True, 0, False, 0, False
    is_scenario = isinstance(item, ScenarioTest)
    return False, origin.module.number, origin.is_drop, origin.stage or 0, is_scenario
