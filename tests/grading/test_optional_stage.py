"""Skipping an optional stage is no accident."""

from cardwright.grading.flags import flags_from_running
from cardwright.grading.result import Basis, ModuleResult, TestOutcome


def flags_for_a_crash_in(stage):
    crash = TestOutcome("test", stage, "crashed", [], "`load_cards` crashed: KeyError.")
    module = ModuleResult(16, Basis.HANDED_IN, [crash])
    return [flag.kind for flag in flags_from_running([module], [])]


def test_a_crash_is_flagged_only_in_a_stage_that_counts():
    assert flags_for_a_crash_in(stage=4) == ["crash"]
    assert flags_for_a_crash_in(stage=5) == []
