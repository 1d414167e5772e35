import re

from cardwright.course.modules import all_modules
from cardwright.course.stages.derive import stage_sources
from cardwright.workspace.record_file import read_record


def test_the_last_module_and_its_drop_are_two_commands_from_init(
    cli, git, make_workspace, snapshot
):
    root, last = make_workspace(), all_modules()[-1]
    cli("catch-up", last.label, cwd=root, expect=0)
    assert "Warning" not in cli("drop", last.label, "--answer", cwd=root, expect=0).output
    assert f"Drop {last.label} PASSED" in cli("drop", last.label, "--finish", cwd=root).output

    engine = snapshot(root, "src")
    del engine["src/TOUR.md"]
    assert engine == {
        f"src/{path}": text.encode() for path, text in stage_sources(last.number).items()
    }
    assert git(root, "status", "--porcelain") == ""


def test_the_tour_describes_each_file_and_its_links_work(make_workspace):
    root = make_workspace(3)
    tour = (root / "src/TOUR.md").read_text(encoding="utf-8")
    rows = dict(re.findall(r"^\| \[.+?\]\((.+?)\) \| (.*) \| \[\d\d ", tour, re.MULTILINE))
    assert set(rows) == {path for path in stage_sources(3) if not path.endswith("__init__.py")}
    assert all(rows.values())
    links = re.findall(r"\]\((.+?)\)", tour)
    assert [link for link in links if not (root / "src" / link).is_file()] == []


def test_each_catch_up_records_an_own_engine_that_survives_a_clone(
    cli, git, make_workspace, tmp_path
):
    root = make_workspace()
    for number in (2, 4):
        (root / "src/mine.py").write_text(f"before {number}", encoding="utf-8")
        cli("catch-up", number, cwd=root, expect=0)
    git(tmp_path, "clone", root.as_uri(), "clone")

    clone = tmp_path / "clone"
    first, second = read_record(clone).caught_up
    assert (first.covered, second.covered) == ([1, 2], [3, 4])
    assert git(clone, "show", f"{first.own_engine}:src/mine.py") == "before 2"
    assert git(clone, "show", f"{second.own_engine}:src/mine.py") == "before 4"


def test_a_repeat_records_nothing(cli, git, make_workspace):
    root = make_workspace(3)
    head = git(root, "rev-parse", "HEAD")
    assert "already holds" in cli("catch-up", 3, cwd=root, expect=0).output
    assert git(root, "rev-parse", "HEAD") == head


def test_catching_up_to_an_earlier_module_keeps_the_current_one(cli, make_workspace, snapshot):
    root = make_workspace(started=4)
    cli("catch-up", 3, cwd=root, expect=0)
    reference = snapshot(root, "src")
    (root / "src/harness.py").write_bytes(b"oops")
    cli("reset", cwd=root, expect=0)
    assert read_record(root).current_module == 4
    assert snapshot(root, "src") == reference


def test_undo_puts_everything_back_and_saves_the_later_work(
    cli, make_workspace, snapshot, follow_advice
):
    root, fresh = make_workspace(3), make_workspace(name="fresh")
    (root / "src/later.py").write_bytes(b"later")
    result = cli("catch-up", "--undo", cwd=root, expect=0)

    record = read_record(root)
    assert (record.current_module, record.caught_up) == (1, [])
    assert [each.module for each in record.undone_catch_ups] == [3]
    assert snapshot(root) | {"cardwright.json": b""} == snapshot(fresh) | {"cardwright.json": b""}
    assert "no catch-up to undo" in cli("catch-up", "--undo", cwd=root, expect=0).output
    follow_advice(result, root)
    assert (root / "src/later.py").read_bytes() == b"later"


def test_undo_keeps_a_module_that_was_started_afterwards(cli, make_workspace):
    root = make_workspace(3, started=4)
    cli("catch-up", 3, "--undo", cwd=root, expect=0)
    assert (read_record(root).current_module, read_record(root).caught_up) == (4, [])


def test_catch_up_needs_a_module(cli, make_workspace):
    assert "catch-up 04" in cli("catch-up", cwd=make_workspace(), expect=2).output
