"""The autograder's own scripts, run under Python 3.10 in a copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import pytest

from cardwright.course.layout import ROOT
from cardwright.grading.sample_class import add_to_harness, work_through
from cardwright.workspace.creation import create_workspace
from cardwright.workspace.layout import Workspace

pytestmark = [
    pytest.mark.proof,
    pytest.mark.skipif(sys.platform != "linux", reason="Gradescope's scripts need Linux"),
]

IS_ROOT = sys.platform == "linux" and os.geteuid() == 0
POLICY = """packages = ["sortedcontainers"]
[weights]
module_01 = 20
drop_01 = 5
module_02 = 10
drop_02 = 1
"""


def python_310():
    """One that the engine's user may run, which rules out any in root's home."""
    places = [*os.get_exec_path(), *Path.home().glob(".pyenv/versions/3.10*/bin")]
    for python in (Path(place, "python3.10").resolve() for place in places):
        try:
            command = [python, "-I", "-c", "import ensurepip"]
            user = "nobody" if IS_ROOT else None
            subprocess.run(command, user=user, cwd="/", check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    return None


@pytest.fixture(scope="module")
def home(cli, lacking):
    """The image as Gradescope builds it. pytest's own folders are closed to other users."""
    python = python_310() or lacking("Python 3.10 with venv, in a place that every user can read")
    with tempfile.TemporaryDirectory() as folder:
        top = Path(folder)
        top.chmod(0o755)
        (top / "term.toml").write_text(POLICY, encoding="utf-8")
        (top / "more.sh").write_bytes(b'touch "$AUTOGRADER_DIR/more-was-run"\r\n')
        options = (
            "--through",
            2,
            "--config",
            "term.toml",
            "--setup",
            "more.sh",
            "--drops",
            "private",
        )
        for name, module in (("now", 2), ("later", 4)):
            cli(
                "surprise",
                "generate",
                top / "private" / name,
                "--module",
                module,
                "--seed",
                1,
                expect=0,
            )
        assert "68 autograder points" in cli("export", "gradescope", *options, cwd=top).output
        home = top / "autograder"
        with zipfile.ZipFile(top / "autograder.zip") as archive:
            archive.extractall(home / "source")
            assert not any("later" in name for name in archive.namelist())
            assert archive.getinfo("run_autograder").external_attr >> 16 & 0o777 == 0o755
        shutil.copy(home / "source" / "run_autograder", home)
        (home / "run_autograder").chmod(0o755)
        (top / "bin").mkdir()
        (top / "bin" / "python3").write_text(f'#!/bin/sh\nexec "{python}" "$@"\n', encoding="utf-8")
        (top / "bin" / "python3").chmod(0o755)
        run_script(home, "bash", "source/setup.sh")
        assert list(home.glob("source/unseen/*/02-*.json"))
        yield home


@pytest.fixture(scope="module")
def correct(tmp_path_factory):
    workspace = create_workspace(tmp_path_factory.mktemp("correct"))
    work_through(workspace, [1, 2])
    return workspace.root


@pytest.fixture
def student(correct, tmp_path):
    return Workspace(shutil.copytree(correct, tmp_path / "student"))


@pytest.fixture
def submit(cli, home, tmp_path):
    """Unpacks a hand-in as Gradescope does, runs the autograder, and gives its results."""

    def run(workspace, script="./run_autograder"):
        for name in ("submission", "results"):
            shutil.rmtree(home / name, ignore_errors=True)
            (home / name).mkdir()
        (home / "results").chmod(0o777)
        if workspace is not None:
            cli(
                "submit",
                "--no-rehearsal",
                "-o",
                tmp_path / "work.zip",
                cwd=workspace.root,
                expect=0,
            )
            shutil.unpack_archive(tmp_path / "work.zip", home / "submission")
        run_script(home, script)
        results = json.loads((home / "results" / "results.json").read_bytes())
        formats = ("output_format", "test_output_format", "test_name_format")
        assert [results[key] for key in formats] == ["text"] * 3
        return results

    return run


def run_script(home, *command):
    path = f"{home.parent / 'bin'}{os.pathsep}{os.environ['PATH']}"
    env = {**os.environ, "AUTOGRADER_DIR": str(home), "PATH": path}
    env.pop("PYTHONPATH", None)
    done = subprocess.run(command, cwd=home, env=env, capture_output=True, encoding="utf-8")
    print(done.stderr)  # The grader says here what it keeps from a student.
    assert done.returncode == 0, done.stdout + done.stderr


def variant(home, old, new):
    text = (home / "run_autograder").read_text(encoding="utf-8")
    assert old in text
    (home / "variant").write_text(text.replace(old, new), encoding="utf-8")
    (home / "variant").chmod(0o755)
    return "./variant"


def assert_no_score(results, reason):
    assert reason in results["output"]
    assert not any("score" in each for each in (results, *results["tests"]))


def test_a_correct_student_gets_the_policys_full_marks(home, submit, student):
    add_to_harness(student, "\nimport sortedcontainers\nopen('debug.log', 'w').close()\n")
    results = submit(student)
    assert results["score"] == 68
    assert {test["status"] for test in results["tests"]} == {"passed"}
    assert sum(test["score"] for test in results["tests"]) == pytest.approx(68, abs=0.01)
    drop, surprise = results["tests"][-2:]
    assert (drop["name"][:7], surprise["name"]) == ("Drop 02", "Surprise drop now")
    assert (home / "venv" / "lib" / "python3.10").is_dir()
    assert (home / "more-was-run").exists()


def test_runaway_memory_costs_its_own_tests_and_fits_the_container(submit, student):
    add_to_harness(student, "\ndef copy(game):\n    return bytearray(700 << 20)\n")
    results = submit(student)
    failed = [test for test in results["tests"] if test["status"] == "failed"]
    assert failed
    *written, unseen = failed
    assert all(test["score"] == 0 and "out of memory" in test["output"] for test in written)
    assert (unseen["name"], "crashed: `copy`" in unseen["output"]) == (
        "Module 02, unseen cases",
        True,
    )
    lost = sum(test["max_score"] - test["score"] for test in failed)
    assert results["score"] == pytest.approx(68 - lost, abs=0.02)
    assert results["score"] > 48


@pytest.mark.skipif(not IS_ROOT, reason="only root can run the engine as another user")
def test_the_engine_cannot_write_the_results_or_read_the_reference(home, submit, student):
    bundle = next(home.glob("venv/lib/*/site-packages/cardwright/_bundle"))
    tries = [
        (home / "results" / "results.json", "w"),
        (home / "results" / "another.json", "w"),
        (home / "run_autograder", "a"),
        (bundle.parent / "__init__.py", "a"),
        (bundle / "solution" / "src" / "harness.py", "r"),
        (home / "source" / "drops" / "now" / "surprise.json", "r"),
        (next(home.glob("source/unseen/*/01-*.json")), "r"),
    ]
    add_to_harness(
        student,
        f"""
outcomes = []
for file, mode in {[(str(file), mode) for file, mode in tries]!r}:
    try:
        open(file, mode).close()
        outcomes.append("opened")
    except PermissionError:
        outcomes.append("denied")
raise RuntimeError(" ".join(outcomes))
""",
    )
    assert " ".join(["denied"] * len(tries)) in submit(student)["tests"][0]["output"]


def test_an_engine_in_typescript_is_graded(node, submit, tmp_path):
    workspace = create_workspace(tmp_path / "typescript", "typescript")
    shutil.copytree(ROOT / "tests/engines/languages/typescript", workspace.src, dirs_exist_ok=True)
    assert submit(workspace)["score"] == 62  # All but the course's own drops.


def test_an_upload_with_no_workspace_is_told_what_to_send(submit):
    results = submit(None)
    assert results["score"] == 0
    assert "cardwright submit" in results["output"]


def test_a_fault_of_the_course_gives_no_score(home, submit, student):
    test = next(home.glob("venv/lib/*/site-packages/cardwright/_bundle/course/01-*/tests/*.py"))
    original = test.read_bytes()
    test.write_bytes(b"not Python")
    try:
        assert_no_score(submit(student), "The tests could not be run")
    finally:
        test.write_bytes(original)


def test_a_grader_that_cannot_start_gives_no_score(home, submit, student):
    script = variant(home, "venv/bin/python", "venv/bin/absent")
    assert_no_score(submit(student, script), "stopped before")


def test_running_out_of_time_gives_no_score_before_gradescope_gives_zero(home, submit, student):
    add_to_harness(student, "\ndef view(game):\n    import time\n    time.sleep(60)\n")
    assert_no_score(submit(student, variant(home, " 555 ", " 5 ")), "ran out of time")


def test_export_refuses_bad_input_and_overwrites_only_its_own_zip(cli, tmp_path):
    def export(*options, expect):
        return cli("export", "gradescope", *options, cwd=tmp_path, expect=expect).output

    (tmp_path / "thesis.zip").write_bytes(b"precious")
    assert "--through" in export(expect=2)
    assert "absent.sh cannot be read" in export("--through", 1, "--setup", "absent.sh", expect=2)
    assert "did not write it" in export("--through", 1, "-o", "thesis.zip", expect=2)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"precious"]
    export("--through", 1, expect=0)
    export("--through", 2, expect=0)
