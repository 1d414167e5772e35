"""The reference remembers the phrases that fitted the schema, and must not remember too much."""

import pytest

from cardwright.course.registry import default_game
from cardwright.course.schema import whole_schema
from cardwright.engines.direct_reference import DirectReference
from cardwright.testing import spell

GOOD = {"damage": {"amount": 1, "to": "enemyHero"}}


@pytest.mark.parametrize(
    "bad",
    [
        {"damage": {"amount": True, "to": "enemyHero"}},  # Python takes True for 1.
        {"damage": {"amount": "enemyHero", "to": 1}},  # Each fitted, but another definition.
        {"damage": {"amount": -1, "to": "enemyHero"}},
    ],
)
def test_a_phrase_that_resembles_one_that_fitted_is_still_refused(bad):
    with pytest.raises(Exception, match=r"Card 2, \$\.effects\[0\]\.damage"):
        DirectReference().load_cards(
            [spell("Good", GOOD), spell("Bad", bad)], whole_schema(default_game())
        )
