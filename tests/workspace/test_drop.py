import shutil

import pytest

from cardwright.course.modules import find_module
from cardwright.workspace.record import DropRecord
from cardwright.workspace.record_file import read_record

ANSWER = find_module(4).drop.answer_files[0]


@pytest.fixture
def root(make_workspace):
    """Drop 04 is open on the reference engine."""
    return make_workspace(4, drop=4)


def write_card(root, name="my-card.json"):
    return shutil.copyfile(ANSWER, root / "cards" / name)


def test_the_base_holds_the_brief_and_only_the_record_changes_after_it(git, root):
    base = read_record(root).drops[4].base
    handed_out = git(root, "ls-tree", "--name-only", f"{base}:course/04-effects/expansion").split()
    assert handed_out == ["README.md", *(file.name for file in find_module(4).drop.test_files)]
    assert git(root, "diff", "--name-only", base) == "cardwright.json"
    assert git(root, "status", "--porcelain") == ""


def test_a_repeat_does_not_move_the_base(cli, root):
    before = read_record(root)
    (root / "src/sneaky.py").touch()
    assert "already open" in cli("drop", 4, cwd=root, expect=0).output
    assert read_record(root) == before


def test_the_answer_is_left_uncommitted_and_recorded(cli, git, root):
    for _ in range(2):
        cli("drop", 4, "--answer", cwd=root, expect=0)
        assert git(root, "status", "--porcelain") == f"?? cards/{ANSWER.name}"
    assert (root / "cards" / ANSWER.name).read_bytes() == ANSWER.read_bytes()
    assert read_record(root).drops[4].answer_used


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (ANSWER.name, b"{half a card"),
        ("my [try].json", '{"name": "Shield Block"}'.encode("utf-16")),
    ],
)
def test_the_answer_saves_the_learners_own_try(cli, root, follow_advice, name, content):
    (root / "cards" / name).write_bytes(content)
    result = cli("drop", 4, "--answer", cwd=root, expect=0)
    assert [file.read_bytes() for file in root.glob("cards/*.json")] == [ANSWER.read_bytes()]
    follow_advice(result, root)
    assert (root / "cards" / name).read_bytes() == content


@pytest.mark.parametrize("command", ["drop 4 --finish", "start-module 4", "catch-up 3", "drop 3"])
def test_finishing_commits_the_card_and_nothing_of_the_commands_own(cli, git, root, command):
    write_card(root)
    cli(*command.split(), cwd=root, expect=0)
    drop = read_record(root).drops[4]
    changed = git(root, "diff", "--name-only", drop.base, drop.end).split()
    assert changed == ["cards/my-card.json", "cardwright.json"]
    for again in (["--finish"], []):
        cli("drop", 4, *again, cwd=root, expect=0)
        assert read_record(root).drops[4] == drop


def test_restart_sets_the_card_aside_and_a_new_base_brings_it_back(cli, git, root, follow_advice):
    card = write_card(root)
    result = cli("drop", 4, "--restart", cwd=root, expect=0)
    cli("drop", 4, "--restart", cwd=root, expect=0)
    assert not card.exists()
    assert read_record(root).drops[4] == DropRecord(restarts=1)

    (root / "src/fix.py").write_bytes(b"# the fix")
    follow_advice(result, root)
    assert card.read_bytes() == ANSWER.read_bytes()
    assert git(root, "show", f"{read_record(root).drops[4].base}:src/fix.py") == "# the fix"
    assert not (root / "notes/set-aside").exists()
    cli("expansion-check", cwd=root, expect=0)


def test_a_card_rewritten_during_a_restart_is_not_overwritten(cli, root):
    card = write_card(root)
    cli("drop", 4, "--finish", cwd=root, expect=0)
    cli("drop", 4, "--restart", cwd=root, expect=0)
    card.write_bytes(b"second try")
    cli("drop", 4, cwd=root, expect=0)
    assert card.read_bytes() == b"second try"
    assert (root / "notes/set-aside/drop-04/my-card.json").read_bytes() == ANSWER.read_bytes()


def test_an_early_card_and_an_ignored_file_do_not_fail_the_check(cli, git, make_workspace):
    root = make_workspace(4)
    write_card(root)
    (root / ".git/info").mkdir(exist_ok=True)
    (root / ".git/info/exclude").write_bytes(b"scratch.py\ndiary.md\n")
    for path in ("scratch.py", "notes/diary.md", ".env"):
        (root / path).touch()

    cli("drop", 4, cwd=root, expect=0)
    assert git(root, "log", "--", "scratch.py", "notes/diary.md", ".env") == ""
    cli("expansion-check", cwd=root, expect=0)


def test_update_during_a_drop_brings_its_files_and_spoils_nothing(cli, root, newer_course):
    write_card(root)
    newer_course()
    assert "Updated course/rulebook.md" in cli("update", cwd=root, expect=0).output
    cli("expansion-check", cwd=root, expect=0)


@pytest.mark.parametrize("command", ["reset", "catch-up --undo"])
def test_taking_the_engine_away_restarts_an_open_drop(cli, root, command):
    card = write_card(root)
    (root / "src/extra.py").touch()
    cli(*command.split(), cwd=root, expect=0)
    assert read_record(root).drops[4] == DropRecord(restarts=1)
    cli("drop", 4, cwd=root, expect=0)
    assert card.read_bytes() == ANSWER.read_bytes()


def test_a_drop_that_was_passed_over_can_be_done_later(cli, make_workspace):
    root = make_workspace(3, drop=3)
    assert "no card yet" in cli("catch-up", 4, cwd=root, expect=0).output
    cli("drop", 3, "--answer", cwd=root, expect=0)
    assert (read_record(root).current_module, read_record(root).drops[3].restarts) == (4, 0)
    cli("expansion-check", cwd=root, expect=0)


def test_reopening_after_an_engine_change_counts_as_a_restart(cli, root):
    (root / "src/extra.py").touch()
    cli("drop", 4, "--finish", cwd=root, expect=0)
    cli("drop", 4, cwd=root, expect=0)
    assert read_record(root).drops[4].restarts == 1


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("2", "start-module 02"),
        ("1 --finish", "cardwright drop 01"),
        ("1 --restart", "cardwright drop 01"),
        ("1 --answer --finish", "only one"),
    ],
)
def test_a_drop_out_of_turn_is_refused(cli, make_workspace, arguments, advice):
    assert advice in cli("drop", *arguments.split(), cwd=make_workspace(), expect=2).output
