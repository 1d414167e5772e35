"""Stage 4: your query and your counts, worked out again from your own scenario files."""

import pytest

from cardwright.testing import rule


def failing(exercise, on):
    """What `census QUERY --failing` finds, which means nothing for a card that is never tried."""
    query = exercise.answer("census.json", "query")
    before = exercise.failing(query, on="unfixed")
    if unseen := [name for name in exercise.key["affected"] if name not in before]:
        pytest.fail(
            f"Your census misses {len(unseen)} of the cards that the fault affects. Each must "
            'match the query, and be the "card" of a scenario that fails on the unfixed engine.'
        )
    return exercise.failing(query, on)


@rule("fix.census")
def test_the_query_finds_the_shape_and_nothing_else(exercise):
    query, shape = exercise.answer("census.json", "query"), exercise.key["shape"]
    found = exercise.census(query, own_only=True)
    if strangers := [name for name in found if name not in shape]:
        pytest.fail(f"The query also finds {', '.join(strangers)}, where the cause is absent.")
    if missed := len(shape) - len(found):
        pytest.fail(f"The query misses {missed} of the cards that have the shape.")


@rule("fix.census")
def test_the_count_before_is_what_your_scenarios_find(exercise):
    """The course's cards count if you gave them scenarios, though you may leave them out."""
    found, given = failing(exercise, on="unfixed"), exercise.answer("census.json", "before")
    if given != len(set(found) & set(exercise.census("aura", own_only=True))):
        assert given == len(found)


@rule("fix.census")
def test_the_count_after_is_zero(exercise):
    assert failing(exercise, on="yours") == []
    assert exercise.answer("census.json", "after") == 0
