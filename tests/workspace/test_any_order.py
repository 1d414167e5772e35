"""Seeded runs of commands in any order, with a learner who keeps working between them."""

import random

import pytest

from cardwright.workspace.expansion.allowed import may_change
from cardwright.workspace.record import read_record

COMMANDS = (
    *("start-module {}", "catch-up {}", "catch-up --undo", "reset", "update"),
    *("drop {}", "drop {}", "drop {} --answer", "drop {} --restart", "drop {} --finish"),
)
FILES = (
    *("src/harness.py", "src/engine/mine.py", "course/rulebook.md", "README.md"),
    *("cards/wisp.json", "cards/oasis-snapjaw.json", "cards/mine.json", "notes/idea.md"),
)


@pytest.mark.parametrize("seed", range(3))
def test_no_work_is_lost_and_no_drop_is_spoiled(cli, git, make_workspace, snapshot, seed):
    root, dice = make_workspace(3), random.Random(seed)
    written = set()
    for step in range(15):
        in_drop = read_record(root).open_drop is not None
        path = dice.choice([path for path in FILES if may_change(path) or not in_drop])
        written.discard((root / path).read_bytes() if (root / path).exists() else None)
        content = f"work {step}.".encode()
        (root / path).write_bytes(content)
        written.add(content)

        command = dice.choice(COMMANDS).format(dice.randint(2, 3))
        assert cli(*command.split(), cwd=root).exit_code in (0, 2), command

        history, on_disk = git(root, "log", "-p").encode(), snapshot(root).values()
        assert [each for each in written if each not in history and each not in on_disk] == []
        drops = read_record(root).drops.values()
        assert sum(drop.is_open for drop in drops) <= 1
        for drop in drops:
            if drop.base:
                span = filter(None, (drop.base, drop.end))
                changed = git(root, "diff", "--name-only", "--no-renames", *span).splitlines()
                assert all(map(may_change, changed)), (command, changed)
