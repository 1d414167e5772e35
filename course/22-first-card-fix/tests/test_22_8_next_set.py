"""Stage 8, optional: all that the engine cannot do for the next set is known, and written down."""

import pytest

from cardwright.testing import rule

RATCHET = "next-set/ratchet.json"


def changes(outcome):
    return [f"{each.action} {each.key}: {each.why}" for each in outcome.changes]


@rule("fix.support")
def test_the_plan_starts_with_the_word_that_unlocks_most(exercise):
    for field, right in exercise.key["plan"].items():
        given = exercise.answer("next-set/plan.json", field)
        if str(given).strip() not in (str(right), str(right).rpartition(".")[2]):
            pytest.fail(f"{field} is not {given!r}. See the first row of `support`'s ranking.")


@rule("fix.support")
def test_each_card_that_cannot_be_loaded_is_listed(exercise):
    exercise.answer("next-set/plan.json", "build_first")
    for path in exercise.files("next-set/*/*.json", on="unfixed"):
        if not exercise.files(path):
            pytest.fail(f"practice/{path} has gone. `cardwright update` hands it out again.")
    assert changes(exercise.ratchet("next-set")) == []


@rule("fix.unread")
def test_each_unread_parameter_is_tested_or_listed(exercise):
    """One is the scenario's fault, and must be tested. The other is the engine's."""
    exercise.answer(RATCHET, "unread")
    outcome = exercise.ratchet("next-set", parameters=True)
    assert changes(outcome) == []
    for key in (*outcome.listed.unread, *outcome.listed.divergent):
        if "tankard" in key.lower():
            pytest.fail(f"{key} needs no excuse, since the engine plays that card. Test it.")
