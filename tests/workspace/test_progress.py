import pytest

from cardwright.course.modules import find_module
from cardwright.workspace.record_file import read_record


def test_start_module_hands_out_everything_through_it_and_no_secret(cli, make_workspace, snapshot):
    root = make_workspace()
    engine = snapshot(root, "src")
    result = cli("start-module", "effects", cwd=root / "src" / "engine", expect=0)

    files = snapshot(root)
    assert "course/04-effects/README.md" in result.output
    assert {"course/02-events/README.md", "course/cards/mind-blast.json"} <= files.keys()
    for test in find_module(4).stages[0].test_files:
        assert f"course/04-effects/tests/{test.name}" in files
    assert b"## 04 " in files["course/rulebook.md"]
    assert b"## 05 " not in files["course/rulebook.md"]
    secrets = ("module.toml", "/wrong/", "/expansion/", "shield-block", "course/05-")
    assert [path for path in files if any(secret in path for secret in secrets)] == []
    assert snapshot(root, "src") == engine


@pytest.mark.parametrize("command", ["start-module 4", "start-module 2", "update", "reset"])
def test_a_repeat_or_an_earlier_number_changes_nothing(cli, git, make_workspace, snapshot, command):
    root = make_workspace(3, started=4)
    before = snapshot(root), git(root, "rev-parse", "HEAD")
    cli(*command.split(), cwd=root, expect=0)
    assert (snapshot(root), git(root, "rev-parse", "HEAD")) == before


def test_an_edited_course_file_stays_until_the_course_has_a_newer_one(
    cli, make_workspace, follow_advice
):
    root = make_workspace()
    card, rulebook = root / "course/cards/test-filler.json", root / "course/rulebook.md"
    card.write_bytes(b"my card")
    rulebook.write_bytes(b"my notes\r\n")

    result = cli("start-module", 2, cwd=root, expect=0)
    assert card.read_bytes() == b"my card"
    assert b"## 02 " in rulebook.read_bytes()
    follow_advice(result, root / "notes")
    assert rulebook.read_bytes() == b"my notes\r\n"


def test_an_ignored_file_where_a_new_one_goes_is_neither_replaced_nor_committed(
    cli, git, make_workspace
):
    root = make_workspace()
    (root / ".gitignore").write_bytes(b"*.json\n")
    mine = root / "course/cards/bloodfen-raptor.json"
    mine.write_bytes(b"mine")

    assert "Kept your edits to" in cli("start-module", 2, cwd=root, expect=0).output
    assert mine.read_bytes() == b"mine"
    assert git(root, "log", "--", mine) == ""


def test_a_folder_where_a_new_file_goes_stops_the_command(cli, make_workspace, snapshot):
    root = make_workspace()
    (root / "course/cards/bloodfen-raptor.json").mkdir()
    before = snapshot(root)
    assert "is in the way" in cli("start-module", 2, cwd=root, expect=2).output
    assert snapshot(root) == before


def test_update_brings_newer_and_missing_files(cli, git, make_workspace, newer_course):
    root = make_workspace()
    (root / "course/catalog.md").unlink()
    newer_course()
    result = cli("update", cwd=root, expect=0)
    assert "Updated course/catalog.md, course/rulebook.md." in result.output
    assert (root / "course/rulebook.md").read_bytes().endswith(b"An erratum.\n")
    assert git(root, "status", "--porcelain") == ""


def test_other_line_endings_are_not_an_edit(cli, make_workspace, newer_course):
    root = make_workspace()
    rulebook = root / "course/rulebook.md"
    rulebook.write_bytes(rulebook.read_bytes().replace(b"\n", b"\r\n"))
    newer_course()
    result = cli("update", cwd=root, expect=0)
    assert "Updated course/rulebook.md" in result.output
    assert "replaced your" not in result.output


def test_reset_goes_back_to_the_engine_that_the_module_began_with(cli, make_workspace, snapshot):
    root = make_workspace()
    (root / "src/engine/one.py").write_bytes(b"# module one")
    start = snapshot(root, "src")
    cli("start-module", 2, cwd=root, expect=0)
    (root / "src/engine/one.py").unlink()
    (root / "src/engine/two.py").write_bytes(b"# module two")
    (root / "notes/idea.md").write_bytes(b"stays")

    cli("reset", cwd=root, expect=0)
    assert snapshot(root, "src") == start
    assert (root / "notes/idea.md").read_bytes() == b"stays"
    assert read_record(root).current_module == 2


def test_reset_in_a_shallow_clone_says_what_is_missing(cli, git, make_workspace, tmp_path):
    root = make_workspace(3, started=4)
    (root / "src/harness.py").write_bytes(b"# later work")
    git(root, "commit", "-am", "Work")
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "shallow")
    assert "--unshallow" in cli("reset", cwd=tmp_path / "shallow", expect=2).output


def test_outside_a_workspace_and_an_unknown_module_are_bad_input(cli, make_workspace, tmp_path):
    assert "cardwright init" in cli("update", cwd=tmp_path, expect=2).output
    assert "04-effects" in cli("start-module", "efects", cwd=make_workspace(), expect=2).output
