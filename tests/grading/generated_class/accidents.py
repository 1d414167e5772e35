"""Students whose engine, files or archive has had an accident."""

from functools import partial
from textwrap import indent

from cardwright.grading.sample_class import add_to_harness
from cardwright.workspace.creation import create_workspace

from .forms import by_hand, cut_short

# Few tests load two cards of one name, so whatever happens here touches only those few.
IN_A_FEW_TESTS = """
_load_cards = load_cards

def load_cards(cards, schema):
    names = [card.get("name") for card in cards if isinstance(card, dict)]
    if any(names.count(name) > 1 for name in names):
{}
    return _load_cards(cards, schema)
"""
# name -> (code, flag)
COSTS_A_FEW_TESTS = {
    "loops-in-a-test": ("while True: pass", "time-out"),
    "sys-exit": ("import sys; sys.exit(0)", "exit"),
    "os-exit": ("import os; os._exit(0)", "exit"),
    "input": ("input()", "input"),
    "runaway-memory": ("hoard = []\nwhile True: hoard.append(bytes(50_000_000))", "memory"),
    "raises": ("1 / 0", "crash"),
    "aborts": ("import os; os.abort()", "crash"),
    "writes-to-every-descriptor": (
        "import contextlib, os\nfor descriptor in range(3, 10):\n"
        "    with contextlib.suppress(OSError): os.write(descriptor, b'debug\\n')",
        "protocol",
    ),
}
COSTS_NOTHING = {
    "prints-100-mb": ("for _ in range(100): print('x' * 1_000_000)", "printing"),
    "prints-a-reply": ("import os; os.write(1, b'{\"result\": null}\\n')", "printing"),
    "leaves-a-process": (
        "import subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'])",
        "leftover-process",
    ),
}
COSTS_EVERY_TEST = {
    "syntax-error": ("def broken(:", "syntax-error"),
    "loops-at-import": ("while True: pass", "time-out"),
    "exits-at-import": ("import os; os._exit(0)", "exit"),
    "imports-the-reference": ("from cardwright.course.layout import SOLUTION", "crash"),
}
SKIP_EVERYTHING = """import pytest

def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.skip)
"""


def in_a_few_tests(code):
    return IN_A_FEW_TESTS.format(indent(code, " " * 8))


def add_accidents(kinds):
    plain, add = kinds.plain, kinds.add
    # An ordinary exception stands where the accident will be.
    probe = kinds.copy(plain, "probe")
    add_to_harness(probe, in_a_few_tests("raise RuntimeError"))
    few = kinds.failed_under_pytest(probe)
    assert 0 < len(few) < 5
    for accidents, failed in ((COSTS_A_FEW_TESTS, few), (COSTS_NOTHING, frozenset())):
        for name, (code, flag) in accidents.items():
            add_to_harness(add(name, plain, failed=failed, flags={flag}), in_a_few_tests(code))
    for name, (code, flag) in COSTS_EVERY_TEST.items():
        add_to_harness(add(name, plain, failed=kinds.every_test, flags={flag}), f"\n{code}\n")

    shadows = add("random-py", plain, flags={"shadowed-module"})
    (shadows.src / "random.py").write_text("raise SystemExit\n", encoding="utf-8")
    add_to_harness(shadows, "\nfrom random import Random\n")

    # These two would hide a real failure, if the grader used their files.
    skips = add("conftest", probe, failed=few, flags={"conftest", "crash"})
    (skips.root / "conftest.py").write_text(SKIP_EVERYTHING, encoding="utf-8")
    edits = add("edited-tests", probe, failed=few, flags={"edited-course-files", "crash"})
    for file in edits.course.glob("*/tests/test_*.py"):
        file.write_text("def test_nothing():\n    pass\n", encoding="utf-8")
    edits = add("edited-cards", plain, flags={"edited-course-files"})
    (edits.course / "cards" / "chillwind-yeti.json").write_text("{}", encoding="utf-8")

    add("not-started", create_workspace(kinds.scratch / "new"), failed=kinds.every_test)
    add("escapes", plain, form=partial(by_hand, extra=["../out"]), status="refused")
    add("cut-short", plain, form=cut_short, status="refused")
