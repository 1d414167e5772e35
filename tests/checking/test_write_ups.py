"""Reading the counts out of a write-up, and telling a statement from a list of words."""

import pytest

from cardwright.checking.write_ups import is_statement, misstated_counts, section

REAL = {"shape": {5, 26}, "before": {4}, "after": {0}}


@pytest.mark.parametrize(
    "text",
    [
        "`aura without zone` matches 5 of the 8 cards. Of those, 4 failed before and 0 fail now.",
        "Shape: 5\nFailed before: 4\nFail now: 0",
        "- now: 0\n- before: 4\n- with the shape: 26",
        "1. Shape: 5\n2. Before: 4\n3. After: 0",
        "5, 4 and 0.",
        "5 cards have the shape; failing went from 4 to 0.",
        "Shape 5, failing 4 -> 0",
        "Before the fix, 4 of the 5 cards with the shape failed. After it, 0 do.",
        "0 fail now, down from 4. The query finds 5.",
        "0 fail now and 4 did before, out of 5.",
        "4 cards failed (5 have the shape, but one cannot show it), and 0 fail after the fix.",
        "5 have the shape. 3 failed before the fix, or 4 with my Lamp Reader scenario. Now 0.",
        "5 match. 3 failed before. With the missing scenario it was 4. Now 0 fail.",
        "5 match. 3 failed before I added a scenario and 4 after. After the fix 0 fail.",
        "5 cards have the shape and 4 now have a scenario that failed without the fix. 0 fail.",
        "| shape | before | now |\n| - | - | - |\n| 5 | 4 | 0 |",
        "| now | before | shape |\n| - | - | - |\n| 0 | 4 | 5 |",
        "| | cards |\n| - | - |\n| failing now | 0 |\n| failing before | 4 |\n| shape | 5 |",
        "5 Karten haben die Form, vorher schlugen 4 fehl, jetzt 0.",
    ],
)
def test_true_counts_are_found_however_they_are_put(text):
    assert misstated_counts(text, REAL) == []


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("4 have the shape, 5 failed before, and 0 fail now.", ["shape", "before"]),
        ("Shape: 5. Before: 0. Now: 4.", ["before", "after"]),
        ("Before the fix, 0 failed. After it, 4 fail. 5 have the shape.", ["before", "after"]),
        ("5 have the shape, 3 failed before, and 0 fail now.", ["before"]),
        ("5 have the shape and 4 failed before. 2 fail now.", ["after"]),
        ("It matches 4 of the 8 cards. Of those, 5 failed before and 0 now.", ["shape", "before"]),
        ("50 have the shape, 14 failed before, and 0.5 fail now.", ["shape", "before", "after"]),
        ("| shape | before | now |\n| - | - | - |\n| 5 | 0 | 4 |", ["before", "after"]),
        ("0 4 5", ["before", "after"]),
        ("8 7 6 5 4 3 2 1 0", ["shape", "before", "after"]),
        ("Some failed before, and none now.", ["shape", "before", "after"]),
    ],
)
def test_counts_that_are_untrue_swapped_or_sprayed_are_named(text, wrong):
    assert misstated_counts(text, REAL) == wrong


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("auras.py", False),
        ("auras.py zone default anywhere board hand reader index", False),
        ("- auras.py\n- zone\n- default\n- anywhere\n- board", False),
        ("the zone, auras.py", False),
        ('auras.py: zone defaulted to "anywhere"', True),
        ('kernel/auras.py gave zoneless auras "anywhere"; nothing tested that.', True),
        ('`_read_auras` (auras.py) used "anywhere", should use BOARD.', True),
        ("auras.py 把没有 zone 的光环当作在任何区域都有效", True),
    ],
)
def test_a_list_of_words_is_no_statement(text, expected):
    assert is_statement(text) is expected


def test_a_section_ends_at_the_next_and_leaves_out_the_forms_comments():
    assert section("## Rule\n<!-- the id -->\naura.zone\n## Cause\nx", "Rule") == "aura.zone"
