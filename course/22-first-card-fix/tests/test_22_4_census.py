"""Stage 4: your query and your counts, worked out again from your own scenario files."""

import pytest

from cardwright.testing import rule


def failing(exercise, on):
    """What `census QUERY --failing` finds, which means nothing for a card that is never tried."""
    query = exercise.answer("census.json", "query")
    before = exercise.census(query, failing_on="unfixed")
    if unseen := [name for name in exercise.key["affected"] if name not in before]:
        pytest.fail(
            f"Your census misses {len(unseen)} of the cards that the fault affects. Each must "
            'match the query, and be the "card" of a scenario that fails on the unfixed engine.'
        )
    return before if on == "unfixed" else exercise.census(query, failing_on=on)


@rule("fix.census")
def test_the_query_finds_the_shape_and_nothing_else(exercise):
    found, shape = exercise.census(exercise.answer("census.json", "query")), exercise.key["shape"]
    if strangers := [name for name in found if name not in shape]:
        pytest.fail(f"The query also finds {', '.join(strangers)}, where the cause is absent.")
    if missed := len(shape) - len(found):
        pytest.fail(f"The query misses {missed} of the cards that have the shape.")


@rule("fix.census")
def test_the_count_before_is_what_your_scenarios_find(exercise):
    assert exercise.answer("census.json", "before") == len(failing(exercise, on="unfixed"))


@rule("fix.census")
def test_the_count_after_is_zero(exercise):
    assert failing(exercise, on="yours") == []
    assert exercise.answer("census.json", "after") == 0
