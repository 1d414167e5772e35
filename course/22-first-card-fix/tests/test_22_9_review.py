"""Stage 9, optional: the fix is ready for somebody else to review."""

import re

import pytest

from cardwright.testing import rule

MESSAGE = "commit-message.txt"


def steps_and_rows(playbook):
    lines = [line.strip() for line in playbook.splitlines()]
    rows = [line.strip("|").split("|") for line in lines if line.startswith("|")]
    return " ".join(line for line in lines if not line.startswith("|")).split(), rows


def require_a_test_of_the_reported_game(exercise):
    """It is only read, since the course runs no Python of yours but an engine. You run it."""
    texts = map(exercise.text, exercise.files("tests/test_*.py"))
    emitted = [text for text in texts if re.search(r"report.2\S*\.capture\.json", text)]
    if not emitted:
        pytest.fail("No test in practice/tests plays report 2. `repro --emit-test` writes one.")
    if not any(re.search(r"(?m)^\s+assert ", t) and "Fill in this" not in t for t in emitted):
        pytest.fail("The test of report 2 is not filled in. Replace its last line with an assert.")


@rule("fix.review")
def test_the_playbook_has_what_you_learned(exercise):
    (old_words, old_rows), (words, rows) = (
        steps_and_rows(exercise.playbook(on)) for on in ("unfixed", "yours")
    )
    if not any(sum(bool(cell.strip()) for cell in row) >= 5 for row in rows if row not in old_rows):
        pytest.fail("The table in notes/playbook.md has no new row with all five cells filled in.")
    if sum(word not in old_words for word in words) < 3:
        pytest.fail("The steps in notes/playbook.md are as they were. Add what you would now do.")


@rule("fix.review")
def test_the_gates_pass_and_the_commit_message_tells_the_story(exercise):
    subject, _, rest = exercise.text(MESSAGE).strip().partition("\n")
    gap, _, body = rest.partition("\n")
    require_a_test_of_the_reported_game(exercise)
    assert [f"{each.key}: {each.why}" for each in exercise.ratchet().changes] == []
    if len(subject) > 72 or len(subject.split()) < 3 or gap.strip():
        pytest.fail("Begin with a subject of three words to 72 characters, and then a blank line.")
    if exercise.key["report-2"]["card"].lower() in subject.lower():
        pytest.fail("The subject names one card. Say what changes for all of them.")
    if exercise.key["report-2"]["rule"] not in body:
        pytest.fail("The body does not give the id of the rule that was broken.")
    if fault := exercise.fault_in_cause(body) or exercise.fault_in_counts(body):
        pytest.fail(f"In the body, {fault}")
    if not all(gate in body.lower() for gate in ("validate", "scenario", "pytest", "ratchet")):
        pytest.fail("Say how the gates came out: `validate`, `scenario`, `pytest` and `ratchet`.")
