"""Stage 1: whose fault is each report? The later stages' tests give the answers away."""

import pytest

from cardwright.testing import rule

QUESTIONS = {
    "verdict": 'Is it "card", "engine" or "rule"? Replay it, and trust no diagnosis but your own.',
    "card": "Which card's text is the cause? It need not be the one that the player blames.",
    "rule": "Which rule in course/rulebook.md says what should happen here?",
}


@rule("fix.triage")
@pytest.mark.parametrize("report", ["report-1", "report-2", "report-3"])
def test_the_report_has_a_verdict_and_evidence(exercise, report):
    for field, right in exercise.key[report].items():
        given = exercise.answer("triage.json", report, field)
        if str(given).strip().casefold() != right.casefold():
            pytest.fail(f"The {field} for {report} is not {given!r}. {QUESTIONS[field]}")
