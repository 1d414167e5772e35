"""A failure lists each offending file with its diff, and says how to get back."""

import shutil


def files_of(learner):
    return {
        path: content
        for path, (content, _) in learner.every_file().items()
        if content is not None and ".cardwright" not in path.parts
    }


def test_a_failure_lists_each_offending_file_with_its_diff(learner):
    learner.append("src/harness.py", "OGRE = 6\n")
    learner.write("src/engine/ögre.py", "ATTACK = 6\n")
    (learner.root / "pytest.ini").unlink()
    output = learner.run("expansion-check", expect=1)
    for line in (
        *("edited: src/harness.py", "+OGRE = 6", "added: src/engine/ögre.py", "+ATTACK = 6"),
        *("deleted: pytest.ini", "-[pytest]"),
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
    (learner.root / "pytest.ini").rename(learner.root / "tox.ini")
    as_left = files_of(learner)

    assert "cardwright put-back" in learner.run("expansion-check", expect=1)
    assert "cardwright put-back --undo" in learner.run("put-back")
    learner.check(expect=0)
    learner.run("put-back", "--undo")
    assert files_of(learner) == as_left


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
    before = learner.every_file()
    assert "already" in learner.run("put-back")
    learner.run("put-back", "--undo", expect=2)
    assert learner.every_file() == before
