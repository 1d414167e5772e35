"""`grade`, `submit` and `demo`, on real workspaces."""

import json
import os
import shutil
import zipfile

import pytest

from cardwright.course.stages.wrong import wrong_engines
from cardwright.grading import student
from cardwright.grading.intake.roster import find_hand_ins
from cardwright.grading.job import Job, run_job
from cardwright.grading.outputs.grades_csv import spreadsheet_text
from cardwright.grading.policy import Policy
from cardwright.grading.result import Basis, StudentResult
from cardwright.grading.sample_class import add_to_harness
from cardwright.grading.store import file_stem
from cardwright.support.errors import CannotVerify
from cardwright.workspace.record import CatchUp, Record

from .generated_class.accidents import in_a_few_tests
from .generated_class.checking import read_grades

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs a shell, or POSIX signals")


def test_the_columns_and_the_json(enrol, cli, tmp_path):
    enrol("Zoë")
    done = cli(
        "grade", "class", "--through", "01", "--out", "out", "--json", "--no-sandbox", cwd=tmp_path
    )
    assert (tmp_path / "out" / "grades.csv").read_bytes().decode() == (
        "\ufeffstudent,score,max_score,status,module_01,drop_01,unseen_01,late,lms_id,flags\r\n"
        "Zoë,18,18,graded,8,2,8,,,\r\n"
    )
    [document] = json.loads(done.stdout)["students"]
    assert StudentResult.from_json(document).to_json() == document
    assert "runs with your rights" in done.stderr
    assert done.exit_code == 0


def test_a_regrade_redoes_only_what_changed(enrol, grade):
    enrol("same")
    changes = enrol("changes")
    grade()
    add_to_harness(changes, "\ndef broken(:\n")
    rows = grade(config="[weights]\nmodule_01 = 98")
    assert "(1 unchanged since the last run)" in grade.output
    assert (rows["same"]["score"], rows["same"]["max_score"]) == ("100", "100")
    assert rows["changes"]["score"] == "0"
    grade(config="[limits]\ncall_seconds = 3")
    assert "unchanged" not in grade.output


def test_a_time_out_that_does_not_come_again_costs_nothing(enrol, grade, tmp_path):
    marker = str(tmp_path / "has-hung")
    once = f"import os\nif not os.path.exists({marker!r}):\n    os.mkdir({marker!r})\n"
    add_to_harness(enrol("unlucky"), in_a_few_tests(once + "    while True: pass"))
    rows = grade(config="[limits]\ncall_seconds = 1", options=["--no-sandbox"])
    assert os.path.exists(marker)
    assert (rows["unlucky"]["module_01"], rows["unlucky"]["flags"]) == ("8", "")


@posix_only
def test_the_death_of_a_worker_is_the_graders_fault_and_spares_the_rest(enrol, grade):
    enrol("fine")
    add_to_harness(enrol("unlucky"), "\nimport os\nos.kill(os.getppid(), 9)\n")
    rows = grade(expect=3, options=["--no-sandbox"], workers=True)
    assert (rows["unlucky"]["status"], rows["unlucky"]["score"]) == ("grader-fault", "")
    assert rows["fine"]["score"] == "10"


@pytest.mark.parametrize("where", ["grading.student", "workspace.expansion.check"])
def test_a_broken_course_is_the_graders_fault(enrol, tmp_path, monkeypatch, where):
    def broken(*arguments, **options):
        raise CannotVerify("The tests could not be run.")

    monkeypatch.setattr(f"cardwright.{where}.run_tests", broken)
    [hand_in] = find_hand_ins([enrol("blameless").root], tmp_path, 10).hand_ins
    result = run_job(Job(hand_in, Policy((1,), {"unseen": 0}), "", None, alone=True)).result
    assert (result.status, result.score, result.fingerprint) == ("grader-fault", None, "")


@posix_only
def test_no_hook_or_setting_of_a_students_repository_runs(enrol, grade, git, tmp_path):
    root, ran = enrol("hooked").root, tmp_path / "ran"
    for hook in ("reference-transaction", "post-checkout", "post-index-change"):
        (script := root / ".git" / "hooks" / hook).parent.mkdir(exist_ok=True)
        script.write_text(f"#!/bin/sh\ntouch '{ran}'\n", encoding="utf-8")
        script.chmod(0o755)
    for key in ("core.fsmonitor", "core.pager", "diff.external"):
        git(root, "config", key, script)
    assert grade()["hooked"]["score"] == "10"
    assert not ran.exists()


def test_clones_whole_and_shallow(enrol, grade, cli, git, tmp_path):
    root = enrol("origin").root
    cli("drop", 1, "--finish", cwd=root, expect=0)
    git(tmp_path, "clone", "-c", "core.autocrlf=true", root.as_uri(), "clones/whole")
    git(tmp_path, "clone", "--depth=1", root.as_uri(), "clones/shallow")
    rows = grade("clones", expect=3)
    assert (rows["whole"]["drop_01"], rows["whole"]["flags"]) == ("2", "")
    assert (rows["shallow"]["module_01"], rows["shallow"]["drop_01"]) == ("8", "cannot verify")


def test_a_submission_is_verified_even_without_its_dotfiles(enrol, grade, cli, git, tmp_path):
    root = enrol("work").root
    (root / ".venv").mkdir()
    (root / ".venv" / "pyvenv.cfg").touch()
    before = git(root, "status", "--porcelain"), git(root, "log", "--all")
    for _ in range(2):
        cli("submit", "--no-rehearsal", cwd=root / "src", expect=0)
    assert (git(root, "status", "--porcelain"), git(root, "log", "--all")) == before
    with zipfile.ZipFile(tmp_path / "class" / "work.zip") as archive:
        assert not [name for name in archive.namelist() if name.startswith((".git/", ".venv/"))]
        kept = [name for name in archive.namelist() if not name.startswith(".")]
        archive.extractall(tmp_path / "stripped", kept)
    assert grade("stripped")["stripped"]["score"] == "10"


def test_a_submission_kept_in_the_workspace_is_not_an_edit_of_the_engine(enrol, grade, cli):
    root = enrol("work").root
    for name in ("first.zip", "second.zip"):
        cli("submit", "--no-rehearsal", "-o", name, cwd=root, expect=0)
    assert grade("class/work/second.zip")["second"]["score"] == "10"
    cli("expansion-check", cwd=root, expect=0)


def test_submit_overwrites_only_its_own_zip_and_warns_of_no_history(enrol, cli, tmp_path):
    root = enrol("work").root
    (photos := tmp_path / "photos.zip").write_bytes(b"precious")
    assert "did not write it" in cli("submit", "-o", photos, cwd=root, expect=2).output
    assert photos.read_bytes() == b"precious"
    (root / ".git").rename(tmp_path / "elsewhere")
    assert "cannot be verified" in cli("submit", "--no-rehearsal", cwd=root, expect=0).stderr


def test_lateness_is_flagged_and_costs_nothing(enrol, grade, cli, tmp_path):
    root = enrol("work").root
    for name in ("plain.zip", "marked_LATE_7_8_work.zip", "extended_9_10_work.zip"):
        cli("submit", "--no-rehearsal", "-o", tmp_path / "zips" / name, cwd=root, expect=0)
    for year, late in ((2001, ["marked", "plain"]), (2999, ["marked"])):
        rows = grade("zips", f"due = {year}-01-01")
        assert [name for name, row in rows.items() if row["late"]] == late
    assert (rows["marked"]["score"], rows["marked"]["lms_id"]) == ("10", "7")


def test_help_earns_the_credit_that_the_instructor_sets(make_workspace, cli, grade):
    root = make_workspace(caught_up=1, name="class/helped")
    cli("drop", 1, "--answer", cwd=root, expect=0)
    assert grade()["helped"]["score"] == "0"
    row = grade(config="[credit]\ncatch_up = 0.25\nanswer = 0.5")["helped"]
    assert (row["module_01"], row["drop_01"], row["flags"]) == ("2", "1", "catch-up answer")


def test_each_module_is_scored_on_the_engine_saved_by_the_next_catch_up():
    record = Record(caught_up=[CatchUp(2, "first", [], 1, None), CatchUp(4, "second", [], 3, None)])
    first, second = record.caught_up
    assert [student.basis_of(module, record) for module in range(1, 6)] == [
        (Basis.SAVED, first),
        (Basis.CAUGHT_UP, first),
        (Basis.SAVED, second),
        (Basis.CAUGHT_UP, second),
        (Basis.HANDED_IN, None),
    ]


def test_a_damaged_record_comes_from_the_history_and_without_either_modules_are_scored(
    enrol, grade
):
    root = enrol("careless").root
    (root / "cardwright.json").write_text("{", encoding="utf-8")
    row = grade()["careless"]
    assert (row["score"], row["flags"]) == ("10", "record-edited")
    shutil.rmtree(root / ".git")
    row = grade(expect=3)["careless"]
    assert (row["module_01"], row["drop_01"]) == ("8", "cannot verify")
    assert row["flags"] == "no-record no-history"


def test_students_text_stays_text(enrol, grade, tmp_path):
    add_to_harness(enrol("=SUM(A1)"), "\nraise RuntimeError('\\x1b[2J[bold]')\n")
    assert list(grade()) == ["'=SUM(A1)"]
    [report] = (tmp_path / "out" / "feedback").iterdir()
    assert "[bold]" in report.read_text(encoding="utf-8")
    assert "\x1b" not in report.read_text(encoding="utf-8") + grade.output


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("\t=1", "'=1"),
        ("\uff1d1", "'\uff1d1"),
        ("a;@b", "a;'@b"),
        ("a\n-b", "a -b"),
        ("a-b", "a-b"),
    ],
)
def test_no_cell_starts_a_formula(text, cell):
    assert spreadsheet_text(text) == cell


def test_file_names_are_safe_and_distinct():
    stems = [file_stem(name) for name in ("a/b", "a_b", "a:b", "..", "NUL", "é" * 300)]
    assert len(set(stems)) == len(stems)
    assert all(len(stem.encode()) < 150 and not set("/:.") & set(stem) for stem in stems)
    assert "NUL" not in stems


def test_the_output_folder_takes_nothing_of_anyone_elses(enrol, cli, tmp_path):
    enrol("work")
    (tmp_path / "grades.csv").write_text("last term's", encoding="utf-8")
    command = "grade", "class", "--through", 1, "--no-sandbox", "--out"
    for out, said in ((".", "did not write it"), ("class/work/out", "inside the hand-in")):
        refused = cli(*command, out, cwd=tmp_path, expect=2)
        assert said in refused.output
    assert (tmp_path / "grades.csv").read_text(encoding="utf-8") == "last term's"
    for _ in range(2):
        done = cli(*command, "class/out", cwd=tmp_path, expect=0)
        assert "Graded 1 of 1" in done.output


def test_the_demo_grades_its_five_students(cli, tmp_path):
    said = " ".join(cli("demo", tmp_path, expect=0).output.split())
    rows = {row["student"]: row for row in read_grades(tmp_path / "grades")}
    full = rows["correct"]["module_04"]
    assert rows["correct"]["score"] == rows["correct"]["max_score"]
    assert [name for name, row in rows.items() if row["module_04"] == full][:2] == [
        "correct",
        "edited-the-engine",
    ]
    narrow = rows["passes-the-tests"]
    short = [key for key in narrow if "_0" in key and narrow[key] != rows["correct"][key]]
    assert short == ["unseen_04"]
    assert "passes-the-tests Passes every written test, and fails" in said
    assert "The unseen case that caught passes-the-tests" in said
    assert float(rows["wrong-engine"]["module_04"]) < float(full)
    assert 0 < float(rows["hangs"]["module_03"]) < float(rows["correct"]["module_03"])
    alike = "like-reference like-classmate"  # All five are built from the reference.
    flags = {row["flags"].removesuffix(alike) for row in rows.values()}
    assert flags == {"", "time-out ", "fails-only-unseen "}
    assert wrong_engines(4)[0].title.rstrip(".") in said
    assert "correct PASSED" in said
    assert "edited-the-engine FAILED. 1 file in src/ has changed" in said
    page = (tmp_path / "grades" / "class.html").read_text("utf-8")
    assert 'students/edited-the-engine.html#drop_04">edit</a>' in page
    assert "hangs NOT ATTEMPTED" in said
    assert "is not empty" in cli("demo", tmp_path, expect=2).output


def test_a_committed_edit_of_the_record_stays_flagged_once_it_is_put_right(enrol, grade, cli, git):
    root = enrol("tidy").root
    cli("drop", 1, "--answer", cwd=root, expect=0)
    file = root / "cardwright.json"
    file.write_bytes(file.read_bytes().replace(b'"answer_used": true', b'"answer_used": false'))
    git(root, "commit", "-am", "Tidy")
    assert "has been put right" in cli("update", cwd=root, expect=0).output
    row = grade()["tidy"]
    assert (row["score"], row["flags"]) == ("8", "record-edited answer")
