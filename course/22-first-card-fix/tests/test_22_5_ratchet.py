"""Stage 5: the ratchet is tighter, and the write-up has its facts. A person judges the prose."""

import re

import pytest

from cardwright.checking import write_ups
from cardwright.testing import rule

OUTCOME = r"cardwright |--in|\b(pass|fail|hold|held|green|red\b|ok\b|none|clean|found|finds)|\d"


def section(exercise, title):
    if not (body := write_ups.section(exercise.text("write-up.md"), title)):
        pytest.fail(f'practice/write-up.md has nothing under "## {title}".')
    return body


@rule("fix.ratchet")
def test_the_ratchet_holds_and_excuses_nothing(exercise):
    outcome = exercise.ratchet()
    assert [f"{each.action} {each.key}: {each.why}" for each in outcome.changes] == []
    assert [*outcome.listed.divergent, *outcome.listed.unsupported] == []
    assert list(outcome.listed.approximations) == ["Stray Dart"]


@rule("fix.ratchet")
def test_the_old_failures_were_cured_and_not_deleted(exercise):
    for entry in exercise.json("ratchet.json", on="unfixed")["divergent"]:
        path, _, name = entry.partition(": ")
        [old] = [each for each in exercise.scenarios(path, on="unfixed") if each["name"] == name]
        if name not in [each["name"] for each in exercise.scenarios(path)]:
            pytest.fail(f"{name} has gone from practice/{path}.")
        assert exercise.play(old, on="yours").message == ""


@rule("fix.write-up")
def test_the_write_up_gives_the_rule_the_cause_the_counts_and_the_checks(exercise):
    if exercise.key["report-2"]["rule"] not in section(exercise, "Rule"):
        pytest.fail("The write-up does not give the id of the rule that was broken.")
    if fault := exercise.fault_in_cause(section(exercise, "Cause")):
        pytest.fail(f'Under "## Cause": {fault}')
    if fault := exercise.fault_in_counts(section(exercise, "Counts")):
        pytest.fail(f'Under "## Counts": {fault}')
    checks = section(exercise, "Checks").lower()
    if not all(tool in checks for tool in ("scenario", "census", "ratchet")):
        pytest.fail("The checks should include `scenario`, `census` and `ratchet`.")
    if not (re.search(OUTCOME, checks) or write_ups.is_statement(checks)):
        pytest.fail("The checks are only named. Say what each of them showed.")
