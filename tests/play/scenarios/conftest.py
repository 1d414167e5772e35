import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.modules import card_files
from cardwright.course.registry import default_game
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.play import play_scenario


@pytest.fixture(scope="session")
def subject():
    return reference_subject(default_game())


@pytest.fixture(scope="module")
def reference(subject):
    with connect(subject.spec) as engine:
        yield engine


@pytest.fixture
def play(reference, subject):
    """`play(expectation, ..., p0={...}, steps=[...])` gives the result of that scenario."""

    def run(*expect, steps=(), module=FULL_SET, engine=reference, **setup):
        cards = subject.cards if module == FULL_SET else read_course_cards(card_files(module))
        scenario = {"name": "test", "setup": setup, "steps": list(steps), "expect": list(expect)}
        return play_scenario(engine, cards, scenario, level_of(module))

    return run


@pytest.fixture
def stage_with(tmp_path):
    """`stage_with(3, code)` connects to the engine of stage 03, whose harness ends with `code`."""

    def make(module, code=""):
        write_stage(module, tmp_path / "src")
        with (tmp_path / "src" / "harness.py").open("a", encoding="utf-8") as harness:
            harness.write(code)
        return connect(EngineSpec(tmp_path / "src"))

    return make
