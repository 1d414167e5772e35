from pathlib import Path

import pytest

from cardwright.course.registry import default_game
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import connect
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.batch import play_file

pytestmark = pytest.mark.proof

FILES = sorted(Path(__file__).parent.glob("*.json"))


@pytest.fixture(scope="module")
def subject():
    return reference_subject(default_game())


@pytest.fixture(scope="module")
def engine(subject):
    with connect(subject.spec) as engine:
        yield engine


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_reference_passes_every_scenario(subject, engine, file):
    scenarios = read_scenario_file(file)
    results = list(play_file(engine, subject.cards, scenarios, subject.level, seeds=5))
    assert results
    assert {each.name: each.message for each in results if each.status != "passed"} == {}
