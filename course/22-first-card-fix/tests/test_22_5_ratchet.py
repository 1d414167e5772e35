"""Stage 5: the ratchet is tighter, and the write-up has its facts. A person judges the prose."""

import re

import pytest

from cardwright.testing import rule


def section(exercise, title):
    text = re.sub(r"(?s)<!--.*?(-->|\Z)", "", exercise.text("write-up.md"))
    _, _, rest = text.partition(f"## {title}")
    if not (body := rest.partition("\n## ")[0].strip()):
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
    if ".py" not in section(exercise, "Cause"):
        pytest.fail("The cause does not name the engine's file.")
    counts = {len(exercise.key["shape"]), len(exercise.key["affected"]), 0}
    if not set(map(str, counts)) <= set(re.findall(r"\d+", section(exercise, "Counts"))):
        pytest.fail("Give three counts in figures: with the shape, failing before, failing now.")
    if not all(tool in section(exercise, "Checks") for tool in ("scenario", "census", "ratchet")):
        pytest.fail("The checks should include `scenario`, `census` and `ratchet`.")
