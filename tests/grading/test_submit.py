"""`submit`: what goes into the zip, and what it says that the grader will say."""

import json
import os
import sys
import zipfile
from pathlib import Path

import pytest

from cardwright.grading.sample_class import add_to_harness, do_module
from cardwright.workspace.layout import Workspace


@pytest.fixture
def work(enrol):
    return enrol("work")


@pytest.fixture
def submit(cli, tmp_path):
    """Gives what it printed, on one line. The zip is `zips/work.zip`."""

    def run(workspace, *options, expect=0):
        file = tmp_path / "zips" / "work.zip"
        done = cli("submit", "-o", file, *options, cwd=workspace.root, expect=expect)
        return " ".join(done.output.split())

    return run


def names_in(tmp_path):
    with zipfile.ZipFile(tmp_path / "zips" / "work.zip") as archive:
        return archive.namelist()


def test_it_prints_the_score_that_the_grader_gives(work, submit, grade, tmp_path):
    add_to_harness(work, "\ndef list_cards(library):\n    return []\n")
    said = submit(work)
    row = grade("zips", unseen=True)["work"]
    assert float(row["score"]) < 18
    assert f"The grader will give {row['score']} of 18." in said
    assert f"Unseen cases 01 {row['unseen_01']} of 8" in said
    assert f"Cards as data {row['module_01']} of 8" in said
    assert "`cardwright expansion-check --module 01` shows" in said


def test_the_classs_policy_decides_on_packages_and_weights(work, submit, tmp_path):
    add_to_harness(work, "\nimport click\n")
    said = submit(work)
    assert "give no score" in said
    assert 'packages = ["click"]' in said
    policy = tmp_path / "term.toml"
    policy.write_text('packages = ["click"]\n[weights]\nmodule_01 = 50', encoding="utf-8")
    assert "will give 100 of 102" in submit(work, "--config", policy)
    policy.write_text('packages = ["click"]\ndue = 2001-01-01\n[late]\nper_day = 1', "utf-8")
    assert "will give 0 of 18" in submit(work, "--config", policy)
    assert "The grader" not in submit(work, "--no-rehearsal")


def test_a_squashed_drop_is_held_and_the_repair_is_given(work, submit, cli, git):
    cli("drop", 1, "--finish", cwd=work.root, expect=0)
    add_to_harness(work, "\n# Later work.\n")
    git(work.root, "checkout", "--orphan", "squashed")
    git(work.root, "commit", "-am", "Everything")
    said = submit(work)
    assert "will hold your grade, with 16 of 18 so far" in said
    assert "cardwright drop 01 --restart" in said


def test_an_edited_record_is_flagged_and_the_history_decides(make_workspace, submit):
    workspace = Workspace(make_workspace(caught_up=1))
    record = json.loads((file := workspace.root / "cardwright.json").read_bytes())
    file.write_text(json.dumps(record | {"caught_up": []}), encoding="utf-8")
    said = submit(workspace)
    assert "will give 0 of 18" in said
    assert "The history shows a catch-up to module 01" in said


def test_it_takes_nothing_ignored_and_only_this_branchs_history(work, submit, git, tmp_path):
    root = work.root
    git(root, "checkout", "-b", "diary")
    git(root, "commit", "--allow-empty", "-m", "Private thoughts")
    git(root, "tag", "private")
    git(root, "checkout", "-")
    (root / ".git" / "info").mkdir(exist_ok=True)
    (root / ".git" / "info" / "exclude").write_text("secret*\n", encoding="utf-8")
    for path in ("secret.txt", "src/secret.py"):
        (root / path).touch()
    assert "src/secret.py" in submit(work, "--no-rehearsal")
    assert not [name for name in names_in(tmp_path) if "secret" in name]
    with zipfile.ZipFile(tmp_path / "zips" / "work.zip") as archive:
        bundle = archive.extract("cardwright-hand-in/history.bundle", tmp_path)
    git(tmp_path, "clone", bundle, "clone")
    assert git(root, "bundle", "list-heads", bundle) == f"{git(root, 'rev-parse', 'HEAD')} HEAD"
    private = git(root, "rev-parse", "diary")
    assert private not in git(
        tmp_path / "clone", "cat-file", "--batch-all-objects", "--batch-check"
    )


def test_it_refuses_in_the_middle_of_a_merge(work, submit, git, tmp_path):
    git(work.root, "checkout", "-b", "side")
    git(work.root, "commit", "--allow-empty", "-m", "Side")
    git(work.root, "checkout", "-")
    git(work.root, "merge", "--no-ff", "--no-commit", "side")
    assert "merge is in progress" in submit(work, expect=2)
    assert not (tmp_path / "zips").exists()


def test_it_names_the_largest_files_near_the_limit(work, submit, git, tmp_path, monkeypatch):
    (work.root / "old.mp4").write_bytes(os.urandom(2 << 20))
    git(work.root, "add", "old.mp4")
    git(work.root, "commit", "-m", "A video")
    git(work.root, "rm", "old.mp4")
    (work.root / "new.mp4").write_bytes(bytes(1 << 20))
    (tmp_path / "term.toml").write_text("[limits]\nhand_in_mb = 2", encoding="utf-8")
    monkeypatch.setattr("cardwright.grading.rehearsal.MOST_FILES", 10)
    said = submit(work, "--config", tmp_path / "term.toml")
    assert "old.mp4 in the history (2.0 MB), new.mp4 (1.0 MB)" in said
    assert "refuses more than 10. Most are in" in said
    assert "course/01-cards-as-data/ (" in said
    assert "will refuse this zip" in said


def test_it_points_out_a_card_whose_drop_was_never_opened(work, make_workspace, submit):
    do_module(forgetful := Workspace(make_workspace()), 1)
    for card in work.cards.glob("*.json"):
        (forgetful.cards / "mine.json").write_bytes(card.read_bytes())
    assert "Run `cardwright drop 01`" in submit(forgetful, "--no-rehearsal")
    assert "warning" not in submit(work, "--no-rehearsal")


@pytest.mark.skipif(sys.platform != "linux", reason="needs file names that are not UTF-8")
def test_odd_files_cost_nothing(work, submit, tmp_path):
    notes = work.root / "notes"
    (notes / os.fsdecode(b"caf\xe9.md")).touch()
    os.mkfifo(notes / "pipe.zip")
    links = {"loop": "loop", "gone": "nowhere", "out": tmp_path, "in": work.root / "README.md"}
    for name, target in links.items():
        (notes / name).symlink_to(target)
    said = submit(work)
    assert "will give 18 of 18" in said
    assert "notes/out is left out" in said
    assert "notes/café.md" in names_in(tmp_path)


def test_an_unreadable_file_is_named_and_no_zip_is_left(work, submit, tmp_path, monkeypatch):
    def open_(path, *arguments, real=Path.open, **options):
        if path.name == "README.md":  # Permissions would not stop root.
            raise PermissionError(13, "Permission denied")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, "open", open_)
    assert "README.md cannot be read: Permission denied" in submit(work, expect=2)
    assert not list((tmp_path / "zips").iterdir())


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="only root can give a folder away")
def test_it_names_safe_directory(work, submit):
    os.chown(work.root, 12345, 12345)
    assert "--add safe.directory" in submit(work, expect=2)
