"""A policy that pins a plain version relies on the digest that is shipped for it."""

from cardwright.grading.course_pin import exact_pin, shipped_pin


def test_the_shipped_digest_is_this_courses():
    assert shipped_pin() == exact_pin(), (
        "The version, or a graded test, card or drop, has changed. If this version is released, "
        "raise it first. Then run `python -m cardwright.grading.course_pin`, and commit the result."
    )
