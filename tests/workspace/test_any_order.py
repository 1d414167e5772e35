"""Seeded runs of commands in any order, with a learner who keeps working, pulling and reverting."""

import random

import pytest

from cardwright.workspace.audit import audited_record
from cardwright.workspace.expansion.commit_range import find_span
from cardwright.workspace.record_file import read_record
from cardwright.workspace.recorded_commits import lost_engines

COMMANDS = (
    *("start-module {}", "catch-up {}", "catch-up --undo", "reset", "update"),
    *("drop {}", "drop {}", "drop {} --answer", "drop {} --restart", "drop {} --finish"),
)
FILES = (
    *("src/harness.py", "src/engine/mine.py", "course/rulebook.md", "README.md"),
    *("cards/wisp.json", "cards/oasis-snapjaw.json", "cards/mine.json", "notes/idea.md"),
)


@pytest.fixture(autouse=True)
def _without_running_engines(monkeypatch):
    """These engines are gibberish, so what the commands print about them is of no interest."""
    monkeypatch.setattr("cardwright.cli.workspace._print_verdict", lambda number: None)
    monkeypatch.setattr("cardwright.cli.drop._warn_if_module_fails", lambda *_: None)


def must_succeed(words, number, record, root, git):
    drop = record.drops.get(number)
    if words[0] != "drop":
        return True
    if "--restart" in words:
        return drop is not None
    if "--finish" in words:
        return drop is not None and drop.base is not None
    if number > record.current_module:
        return False
    return not ("--answer" in words and has_finished_with_a_card(root, git, record, number))


def has_finished_with_a_card(root, git, record, number):
    if not (number in record.drops and record.drops[number].end):
        return False
    span = find_span(root, number, None)
    added = ("diff", "--name-only", "--no-renames", "--diff-filter=A")
    return bool(git(root, *added, span.base, span.end, "--", "cards"))


def assert_effects(words, number, before, after, was_done, root):
    name = " ".join(word for word in words if not word.isdigit())
    drop = after.drops.get(number)
    if name in ("start-module", "catch-up"):
        assert after.current_module == max(number, before.current_module)
        assert after.open_drop is None
        assert list(root.glob(f"course/{number:02d}-*/README.md"))
    if name == "catch-up":
        assert after.caught_up[-1].module == number
        assert (root / "src/TOUR.md").is_file()
        assert not (root / "src/engine/mine.py").exists()
    elif name == "catch-up --undo":
        assert after.caught_up == before.caught_up[:-1]
    else:
        assert after.caught_up == before.caught_up
    if name in ("drop", "drop --answer"):
        assert drop.is_open != was_done
        assert drop.answer_used or name == "drop"
    elif name == "drop --restart":
        assert drop.base is None
        assert drop.restarts >= 1
    elif name == "drop --finish":
        assert drop.end is not None
    elif name == "update":
        assert after.drops == before.drops


def take_in_other_work(root, git, dice, step):
    """Rebases on, or merges, a commit that was made elsewhere."""
    branch = git(root, "branch", "--show-current")
    git(root, "switch", "upstream")
    (root / f"notes/elsewhere-{step}.md").write_bytes(b"elsewhere")
    git(root, "add", "--all")
    git(root, "commit", "-m", "Elsewhere")
    git(root, "switch", branch)
    git(root, *dice.choice([("rebase",), ("merge", "--no-edit")]), "upstream")


@pytest.mark.parametrize("seed", range(3))
def test_each_command_does_its_job_and_nothing_is_lost_or_looks_edited(
    cli, git, make_workspace, snapshot, seed
):
    root, dice = make_workspace(), random.Random(seed)
    git(root, "branch", "upstream")
    written = set()
    for step in range(20):
        before = read_record(root)
        in_drop = before.open_drop is not None
        path = dice.choice([path for path in FILES if not (in_drop and path.startswith("src/"))])
        written.discard((root / path).read_bytes() if (root / path).exists() else None)
        content = f"work {step}.".encode()
        (root / path).write_bytes(content)
        written.add(content)
        git(root, "add", "--all")
        git(root, "commit", "-m", "Work")
        start = git(root, "rev-parse", "HEAD")

        number = dice.randint(1, 2)
        words = dice.choice(COMMANDS).format(number).split()
        was_done = has_finished_with_a_card(root, git, before, number)
        succeeds = must_succeed(words, number, before, root, git)
        cli(*words, cwd=root, expect=0 if succeeds else 2)
        if succeeds:
            assert_effects(words, number, before, read_record(root), was_done, root)
        else:
            assert git(root, "rev-parse", "HEAD") == start
            assert git(root, "status", "--porcelain") == ""

        git(root, "add", "--all")
        git(root, "commit", "--allow-empty", "-m", "Work")
        if dice.random() < 0.3:
            take_in_other_work(root, git, dice, step)
        elif dice.random() < 0.2:
            for commit in git(root, "rev-list", f"{start}..", "--", ".").split():
                git(root, "revert", "--no-edit", commit)
            assert read_record(root) == before

        history, on_disk = git(root, "log", "-p").encode(), snapshot(root).values()
        assert [each for each in written if each not in history and each not in on_disk] == []
        record, discrepancies = audited_record(root)
        assert (discrepancies, lost_engines(root, record)) == ([], []), words
        assert sum(drop.is_open for drop in record.drops.values()) <= 1
        for each, drop in record.drops.items():
            if drop.base:
                span = find_span(root, each, None)
                assert span.engine_edits(*span.trees()) == [], words
