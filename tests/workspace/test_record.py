import json

import pytest

from cardwright.workspace.record import CatchUp, DropRecord, Record, parse_record, record_bytes
from cardwright.workspace.record_file import read_record

RECORD = Record(
    current_module=4,
    drops={3: DropRecord("a" * 40, "b" * 40, answer_used=True, restarts=2)},
    caught_up=[CatchUp(2, "c" * 40, [1, 2], previous_module=1, previous_start=None)],
    handed_out={"course/rulebook.md": "0123"},
)


@pytest.fixture
def table():
    return json.loads(record_bytes(RECORD))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_reads_back_as_it_was_written(table, encoding):
    assert parse_record(json.dumps(table).encode(encoding)) == RECORD


@pytest.mark.parametrize(
    ("key", "value", "cause"),
    [
        ("current_module", "4", "current_module"),
        ("current_module", 0, "1 or more"),
        ("module_start", "--output=x", "commit's hash"),
        ("drops", {"four": {}}, "module's number"),
        ("drops", {"04": []}, "'drops' holds the wrong kind"),
        ("drops", {"04": {"base": "HEAD"}}, "'base' should be a commit's hash"),
        ("caught_up", [{"module": 1, "covered": []}], "'own_engine' is missing"),
        ("handed_out", {"../outside": "0123"}, "not a file of the workspace"),
        ("handed_out", {"/outside": "0123"}, "not a file of the workspace"),
    ],
)
def test_a_wrong_value_is_named(table, key, value, cause):
    with pytest.raises(ValueError, match=cause):
        parse_record(json.dumps(table | {key: value}).encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "is missing"),
        (b'{"format": 1,', "line 1 is not JSON"),
        (b"{\n<<<<<<< HEAD\n=======\n>>>>>>> other\n}", "merge conflict"),
    ],
)
def test_a_damaged_record_has_a_way_back_even_once_committed(
    cli, git, make_workspace, follow_advice, content, cause
):
    root = make_workspace(started=4)
    good = read_record(root)
    (root / "cardwright.json").unlink()
    if content is not None:
        (root / "cardwright.json").write_bytes(content)
    git(root, "commit", "-am", "Damage the record")

    result = cli("update", cwd=root / "src", expect=2)
    assert cause in result.output
    follow_advice(result, root / "src")
    assert read_record(root) == good


@pytest.mark.parametrize("newer", [{"format": 2}, {"current_module": 99}])
def test_a_record_from_a_newer_course_asks_for_an_upgrade(cli, make_workspace, table, newer):
    root = make_workspace()
    (root / "cardwright.json").write_text(json.dumps(table | newer), encoding="utf-8")
    assert "Upgrade cardwright" in cli("update", cwd=root, expect=2).output
