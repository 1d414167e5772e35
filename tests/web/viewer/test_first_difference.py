"""The viewer marks the event at which the game went wrong, whatever the test compared."""

import pytest

from cardwright.checking.run import run_tests
from cardwright.course.stages.derive import write_stage
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.spec import EngineSpec
from cardwright.web.viewer.failing_test import failure_story


def marked(src, module):
    """The kind of the marked event, the card that it names, and how many events follow it."""
    results = run_tests(EngineSpec(src), [module], stop_at_failing_stage=True)
    story = failure_story(EngineSpec(src), next(each for each in results if not each.passed))
    events = [moment.event for step in story.steps for moment in step.moments]
    event = events[story.verdict.event]
    card = next(event[key] for key in ("id", "source", "target") if key in event)
    return event["event"], story.names.get(card), len(events) - 1 - story.verdict.event


def test_deaths_out_of_order_are_marked_at_the_first_of_them(tmp_path):
    write_stage(7, src := tmp_path / "src")
    file = src / "engine/tavern/death.py"
    order = "sorted(dying, key=lambda id: game.state.entities[id].order_of_play)"
    text = file.read_text(encoding="utf-8")
    assert order in text
    file.write_text(text.replace(order, "dying"), encoding="utf-8")
    kind, _, later = marked(src, 7)
    assert (kind, later) == ("Died", 2)


@pytest.mark.parametrize(
    ("module", "name", "expected"),
    [
        (6, "board-order", ("Triggered", "Test Bell", 3)),  # It compares a list of sources.
        (7, "one-by-one", ("Triggered", "Loot Hoarder", 6)),  # Two kinds of event.
        (7, "saved-position", ("Summoned", "Damaged Golem", 4)),  # The board alone.
        (23, "no-blockers-means-unblocked", ("Damaged", None, 2)),  # A scenario.
    ],
)
def test_a_known_wrong_engine_is_marked_where_it_left_the_reference(
    tmp_path, module, name, expected
):
    [wrong] = [each for each in wrong_engines(module) if each.name == name]
    write_wrong_engine(wrong, tmp_path / "src")
    assert marked(tmp_path / "src", module) == expected
