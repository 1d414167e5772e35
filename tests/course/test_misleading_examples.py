"""The tests that module 23 says are misleading do mislead, and the honest ones do not."""

import re
import subprocess
import sys

import pytest

from cardwright.checking.plugin.mutation_testing import faults_of_test
from cardwright.course.modules import find_module

pytestmark = pytest.mark.proof

EXAMPLES = "course/23-the-stack/examples/misleading.py"
# A row of the lesson's table: the test, and its verdicts on the sound card and the faulty one.
ROW = re.compile(r"^\| `(test_\w+)` \| \**(passes|fails)\** \| \**(passes|fails)\** \|$", re.M)
VERDICTS = {"PASSED": "passes", "FAILED": "fails"}
TOPICS = ("order", "mode", "baseline", "copy", "representation", "negative")


def test_each_example_gives_the_verdicts_in_the_lesson(make_workspace):
    root = make_workspace(23)

    def pytest(*arguments):
        command = [sys.executable, "-m", "pytest", *arguments]
        return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout

    # Where CI=true, pytest's closing summary would give every message a second time.
    output = pytest(EXAMPLES, "-v", "-rN")
    ran = re.findall(r"::(test_\w+)\[(\w+)\] ([A-Z]+)", output)
    found = {(name, card): VERDICTS.get(verdict) for name, card, verdict in ran}

    rows = ROW.findall(find_module(23).lesson.read_text(encoding="utf-8"))
    assert len(rows) == 6
    rows += [(name.replace("misleading", "honest"), "passes", "fails") for name, *_ in rows]
    assert found == {
        (name, card): verdict
        for name, *verdicts in rows
        for card, verdict in zip(("sound", "faulty"), verdicts, strict=True)
    }
    # Each failure is an assertion that did not hold, and not a crash or a refusal.
    failures = list(found.values()).count("fails")
    assert len(re.findall(r"^Wrong: ", output, re.M)) == output.count("  Check   ") == failures

    collected = pytest("--collect-only", "-q", "course/23-the-stack")
    assert "test_23_1" in collected
    assert "misleading" not in collected


@pytest.mark.parametrize("topic", TOPICS)
def test_the_judge_rejects_each_test_as_handed_out_and_accepts_the_honest_one(topic):
    examples, engines = find_module(23).folder / "examples", f"repairs/{topic}-*"
    assert faults_of_test(examples / "misleading.py", f"test_{topic}_honest", 23, engines) == []
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(examples.parents[2])  # One of them reads its card from course/.
        [fault, *_] = faults_of_test(examples / "repairs.py", f"test_{topic}", 23, engines)
    fails_anyway = topic in ("order", "baseline")
    assert ("fails on a correct engine" if fails_anyway else "passes on an engine that") in fault
