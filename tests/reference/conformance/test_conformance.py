from pathlib import Path

import pytest

from cardwright.course.layout import COURSE
from cardwright.course.registry import default_game
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import connect
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.batch import play_file

pytestmark = pytest.mark.proof

FILES = sorted(Path(__file__).parent.glob("*.json"))
# The scenarios that the rulebook's "Deliberate departures" overrule: the rule, and how each fails.
DEPARTURES = {
    "silence-sends-a-borrowed-minion-home-at-once": (
        "identity.borrow",
        'at the end: p1:Wisp\'s controller should be "p1", but is "p0".',
    ),
    "explosive-trap-fires-after-freezing-trap": (
        "secret.needs-effect",
        'at the end: p1\'s secrets should be [], but is ["Explosive Trap"].',
    ),
}


@pytest.fixture(scope="module")
def subject():
    return reference_subject(default_game())


@pytest.fixture(scope="module")
def engine(subject):
    with connect(subject.spec) as engine:
        yield engine


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_reference_passes_every_scenario_but_its_departures(subject, engine, file):
    scenarios = read_scenario_file(file)
    results = list(play_file(engine, subject.cards, scenarios, subject.level, seeds=5))
    assert results
    failures = {each.name: each.message for each in results if each.status != "passed"}
    assert failures == {e.name: DEPARTURES[e.name][1] for e in results if e.name in DEPARTURES}


@pytest.mark.parametrize("name", DEPARTURES)
def test_the_rulebook_lists_each_departure(name):
    scenarios = read_scenario_file(Path(__file__).with_name("peers.json"))["scenarios"]
    [rules] = [each["rules"] for each in scenarios if each["name"] == name]
    rulebook = (COURSE / "rulebook.md").read_text(encoding="utf-8")
    assert rules == [DEPARTURES[name][0]]
    assert f"(`{rules[0]}`)" in rulebook.partition("### Deliberate departures")[2]
