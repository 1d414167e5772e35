from pathlib import Path

import pytest

from cardwright.driver.subject import reference_subject
from cardwright.engines.connection import connect
from cardwright.files.scenarios import read_scenario_file
from cardwright.scenarios.batch import play_file

HERE = Path(__file__).parent
FILES = sorted(HERE.glob("*.json"))
WAITING = (HERE / "waiting.txt").read_text(encoding="utf-8").splitlines()


@pytest.fixture(scope="module")
def results():
    subject = reference_subject()
    with connect(subject.spec) as engine:
        return {
            f"{file.stem}/{result.name}": result
            for file in FILES
            for result in play_file(
                engine, subject.cards, read_scenario_file(file), subject.module, seeds=5
            )
        }


def test_the_reference_passes_every_scenario_that_is_not_waiting(results):
    due = {name: result for name, result in results.items() if name not in WAITING}
    assert due
    assert {name: result.message for name, result in due.items() if result.status != "passed"} == {}


def test_a_scenario_waits_only_while_the_course_lacks_one_of_its_cards(results):
    lacking = [name for name, result in results.items() if result.status == "unknown-card"]
    assert sorted(lacking) == sorted(WAITING)
