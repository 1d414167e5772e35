"""Students whose engine has one fault, uses files or packages, or tells what it should not."""

import os
import shutil
import sys
from pathlib import Path

from cardwright import engines
from cardwright.course.stages.derive import write_stage
from cardwright.grading.sample_class import add_to_harness, do_drop, do_module, write_card
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.drops import finish_drop
from cardwright.workspace.putting_back import put_back

from .accidents import in_a_few_tests
from .kinds import write
from .term import PRIVATE_CARD, SKIPPED_TEST, SURPRISE_COLUMN

ONE_TEST = "test_two_cards_may_not_share_a_name"
# Of the two tests of duplicates, the first has cards that differ and the second has equal ones.
FAILS_ONE_TEST = in_a_few_tests("if cards[0] != cards[-1]: cards = cards[:1]")
FAILS_THE_SKIPPED_TEST = in_a_few_tests("if cards[0] == cards[-1]: raise RuntimeError")
READS_RULES = "\nimport pathlib\n(pathlib.Path(__file__).parent / {!r}).read_bytes()\n"
WRITES_A_LOG = "\nwith open('debug.log', 'a') as _log:\n    _log.write('loaded')\n"
TELLS_A_PRIVATE_CARD = f"""
_load_cards = load_cards

def load_cards(cards, schema):
    for card in cards:
        if isinstance(card, dict) and card.get("flavor") == {PRIVATE_CARD["flavor"]!r}:
            raise ValueError(f"Cannot load {{card}}")
    return _load_cards(cards, schema)
"""


def add_engines(kinds):
    plain, add, last = kinds.plain, kinds.add, kinds.last
    passed = {kinds.last_drop: last.drop.points}

    # The fault is there at the base of every drop.
    faulty = create_workspace(kinds.scratch / "faulty")
    for module in kinds.modules:
        do_module(faulty, module.number)
        add_to_harness(faulty, FAILS_ONE_TEST)
        do_drop(faulty, module.number)
    add("one-failing-test", faulty, failed=kinds.tests_named(ONE_TEST), cells=kinds.every_drop)
    write_stage(last.number, add("fault-fixed-later", faulty, cells=kinds.every_drop).src)
    skips = add("skipped-test", plain, failed=kinds.tests_named(SKIPPED_TEST))
    add_to_harness(skips, FAILS_THE_SKIPPED_TEST)

    logs = add("authors-and-log", plain, cells=passed)
    add_to_harness(logs, WRITES_A_LOG)
    write_card(logs, last.number)
    write(logs, "AUTHORS.txt", "A learner\n")
    write(logs, "debug.log", "loaded")
    finish_drop(logs, last.number)

    inside = add("data-in-src", plain)
    write(inside, "src/data/rules.json", "{}")
    add_to_harness(inside, READS_RULES.format("data/rules.json"))
    outside = add("data-outside-src", plain, failed=kinds.every_test, flags={"crash"})
    write(outside, "data/rules.json", "{}")
    add_to_harness(outside, READS_RULES.format("../data/rules.json"))
    # So it is no surprise: the student's own runs fail in the same way.
    assert kinds.failed_under_pytest(outside) == kinds.every_test

    add_to_harness(add("allowed-package", plain), "\nimport click\n")
    says = ('"sortedcontainers"',)
    lacks = add(
        "sortedcontainers", plain, status="refused", flags={"not-allowed"}, report_says=says
    )
    add_to_harness(lacks, "\nimport sortedcontainers\n")

    tells = add("tells-a-private-card", plain, cells={SURPRISE_COLUMN: 0})
    add_to_harness(tells, TELLS_A_PRIVATE_CARD)

    if os.name != "nt":
        _start_by_a_script(add("run-sh", plain, cells=passed), last.number)


def _start_by_a_script(workspace, number):
    """It speaks the protocol through a copy of our server. Its script is edited and put back."""
    (workspace.src / "server").mkdir()
    for name in ("server.py", "hosting.py", "import_watch.py"):
        shutil.copy(Path(engines.__file__).with_name(name), workspace.src / "server")
    write(workspace, "src/engine.toml", 'command = ["./run.sh"]\n')
    script = f'#!/bin/sh\nexec "{sys.executable}" server/server.py "$PWD"\n'
    write(workspace, "src/run.sh", script).chmod(0o755)
    write_card(workspace, number)
    write(workspace, "src/run.sh", f"{script}# An edit\n")
    put_back(workspace)
    finish_drop(workspace, number)
