import runpy

import pytest

from cardwright.checking.failure import Failure, Status
from cardwright.checking.failure_text import render
from cardwright.checking.origin import Origin
from cardwright.checking.plugin.assert_sides import compare, digest_of_difference
from cardwright.checking.plugin.diagnosis import as_failure
from cardwright.course.modules import find_module
from cardwright.play.driver.session import Scene
from cardwright.play.ids import Id


def report(expected, actual):
    failure = Failure(Status.WRONG, "No.", comparison=compare(expected, actual, {}))
    return render(failure, Origin(find_module(1), stage=1), [])


def test_a_number_is_not_taken_for_the_id_that_it_equals():
    labels = {3: "Wisp #3"}
    comparison = compare((Id.of(3, labels), 3), (Id.of(3, labels), 4), labels)
    assert (comparison.expected, comparison.actual) == (("(Wisp #3, 3)",), ("(Wisp #3, 4)",))


def test_two_views_show_only_what_differs():
    comparison = compare(
        {"turn": 1, "players": [{"mana": 1}, {"mana": 2}]},
        {"turn": 1, "players": [{"mana": 1}, {"mana": 0}]},
        {},
    )
    assert comparison.paths == ("['players'][1]['mana']",)
    assert (comparison.expected, comparison.actual) == (("2",), ("0",))


def test_a_long_list_is_shown_around_its_first_difference():
    text = report([*range(500)], [*range(300), *range(301, 500)])
    assert [line.split() for line in text.splitlines() if ">" in line] == [
        [">", "300", "|", "(nothing)"]
    ]
    assert len(text.splitlines()) < 45


def test_a_digest_depends_on_which_ids_are_equal_but_not_on_their_values():
    def digest(*values):
        labels = {id: f"Wisp #{id}" for id in values if isinstance(id, int)}
        sides = (Id.of(each, labels) if each in labels else each for each in values)
        return digest_of_difference("here", *sides, labels)

    assert digest(1, 2) == digest(70, -5)
    assert digest(1, 2) != digest(1, 1)
    assert digest(1, "2") != digest(1, "3")


def test_a_rule_is_quoted_whole_or_says_where_the_rest_is():
    def quoted(*ids):
        text = render(Failure(Status.WRONG, "No."), Origin(find_module(23), stage=1), ids)
        return " ".join(text.split())

    assert "Each in its turn stops at 0" in quoted("stack.boost", "stack.priority", "stack.x")
    many = quoted("stack.boost", "stack.priority", "stack.x", "stack.win")
    assert "to the end of the turn. [... The rest is in course/rulebook.md.]" in many
    assert "Whoever casts a spell keeps it." in many


def test_a_tuple_of_readings_names_the_one_that_is_wrong(tmp_path):
    file = tmp_path / "test_mana.py"
    file.write_text("assert (len([]), max(0, -1)) == (0, 1)\n", encoding="utf-8")
    with pytest.raises(AssertionError) as caught:
        runpy.run_path(str(file))
    scene = Scene(None, None, {})
    failure = as_failure(caught.value, file, scene, ((0, 0), (0, 1)), trusted_test=True)
    assert failure.summary == "`max(0, -1)` should be 1, but is 0."
