"""A failure lists each offending file with its diff, and says how to get back."""

import json
import shutil

from cardwright.support.trees import read_file, work_files


def files_of(learner):
    return {path: read_file(learner.root, path) for path in work_files(learner.root)}


def test_a_failure_lists_each_offending_file_with_its_diff(learner):
    learner.append("src/harness.py", "OGRE = 6\n")
    learner.write("src/engine/ögre.py", "ATTACK = 6\n")
    (learner.root / "src/engine/errors.py").unlink()
    output = learner.run("expansion-check", expect=1)
    for line in (
        *("edited: src/harness.py", "+OGRE = 6", "added: src/engine/ögre.py", "+ATTACK = 6"),
        "deleted: src/engine/errors.py",
    ):
        assert line in map(str.strip, output.splitlines())


def test_a_diff_cannot_drive_the_terminal_or_flood_it(learner):
    learner.write("src/loud.py", "\x1b]0;title\x07\n" * 500)
    output = learner.run("expansion-check", expect=1)
    assert "\\x1b]0;title" in output
    assert "\x1b" not in output
    assert len(output.splitlines()) < 100


def test_the_way_back_works_however_the_edits_were_made_and_loses_nothing(learner):
    learner.append("src/engine/errors.py")
    learner.commit()
    learner.git("update-index", "--skip-worktree", "src/harness.py")
    learner.append("src/harness.py")
    learner.write(".git/info/exclude", "ignored.py\n")
    learner.write("src/ignored.py")
    learner.write("src/new.sh")
    (learner.root / "src/new.sh").chmod(0o755)
    as_left = files_of(learner)

    assert "cardwright put-back" in learner.run("expansion-check", expect=1)
    assert "cardwright put-back --undo" in learner.run("put-back")
    learner.check(expect=0)
    assert (learner.root / "src/ignored.py").exists()
    assert not (learner.root / ".cardwright/put-back").exists()
    learner.run("put-back", "--undo")
    assert files_of(learner) == as_left
    assert learner.git("log", "--", "src/ignored.py") == ""


def test_an_engine_started_by_a_script_keeps_its_executable_bit(learner):
    script = learner.root / "src/run.sh"
    learner.run("drop", 1, "--restart")
    learner.write("src/run.sh", "#!/bin/sh\n")
    script.chmod(0o755)
    learner.take_base_with(
        "import os\nassert os.access(os.path.dirname(__file__) + '/run.sh', os.X_OK)\n"
    )
    learner.check(expect=0)
    learner.append("src/run.sh")
    learner.run("put-back")
    assert read_file(learner.root, "src/run.sh") == (b"#!/bin/sh\n", "executable")


def test_undo_brings_back_what_the_first_release_put_aside(learner):
    shelf = ".cardwright/put-back/0001"
    learner.write(
        f"{shelf}/paths.json",
        json.dumps({"format": 1, "paths": ["src/harness.py", "src/secret.py"]}),
    )
    learner.write(f"{shelf}/files/src/harness.py", "# mine\n")
    learner.write(f"{shelf}/files/src/secret.py", "# private\n")
    learner.write(".git/info/exclude", "secret.py\n")
    assert "put-back" in learner.run("put-back", "--undo").split("is still in")[1].split("\n")[0]
    assert (learner.root / "src/harness.py").read_bytes() == b"# mine\n"
    assert (learner.root / "src/secret.py").read_bytes() == b"# private\n"
    assert learner.git("log", "--", "src/secret.py") == ""
    learner.run("put-back", "--undo")
    assert learner.offending() == {}


def test_undoing_keeps_what_was_written_in_between(learner):
    learner.append("src/harness.py", "FIRST = 1\n")
    learner.run("put-back")
    learner.append("src/harness.py", "SECOND = 2\n")
    for latest in (b"FIRST = 1\n", b"SECOND = 2\n"):
        learner.run("put-back", "--undo")
        assert (learner.root / "src/harness.py").read_bytes().endswith(latest)


def test_putting_back_never_writes_through_a_link(learner, tmp_path):
    shutil.move(learner.root / "src/engine", tmp_path / "elsewhere")
    learner.link("src/engine", tmp_path / "elsewhere")
    learner.write("src/engine/errors.py", "mine")
    learner.run("put-back")
    assert learner.offending() == {}
    assert (tmp_path / "elsewhere/errors.py").read_bytes() == b"mine"


def test_the_other_way_back_keeps_the_edit_and_takes_a_new_base(learner):
    learner.append("src/harness.py")
    learner.run("drop", 1, "--finish")
    assert "is finished" in learner.run("expansion-check", expect=1)
    learner.run("put-back", expect=2)
    learner.run("drop", 1, "--restart")
    learner.run("drop", 1)
    assert learner.check(expect=0)["restarts"] == 1


def test_with_nothing_to_put_back_nothing_happens(learner):
    before = files_of(learner), learner.git("rev-parse", "HEAD")
    assert "already" in learner.run("put-back")
    learner.run("put-back", "--undo", expect=2)
    assert (files_of(learner), learner.git("rev-parse", "HEAD")) == before
