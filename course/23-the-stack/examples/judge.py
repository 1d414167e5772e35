"""Judges your repairs in tests/test_repairs.py. Nothing here is graded.

    pytest course/23-the-stack/examples/judge.py

A repaired test passes on the reference engine, and fails on each of the wrong engines that were
made for it. Your own engine is not used.
"""

from pathlib import Path

import pytest

from cardwright.checking.plugin.mutation_testing import faults_of_test

REPAIRS = Path(__file__).parents[3] / "tests" / "test_repairs.py"


@pytest.mark.parametrize(
    "topic", ["order", "mode", "baseline", "copy", "representation", "negative"]
)
def test_the_repair(topic):
    if not REPAIRS.is_file():
        copy = "cp course/23-the-stack/examples/repairs.py tests/test_repairs.py"
        pytest.exit(f"There is no tests/test_repairs.py yet. Run:\n  {copy}", returncode=2)
    if faults := faults_of_test(REPAIRS, f"test_{topic}", 23, f"repairs/{topic}-*"):
        pytest.fail("\n".join(faults))
