"""The package as a learner gets it: built from its sdist, and installed outside the checkout."""

import io
import json
import os
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from cardwright.course.layout import ROOT
from cardwright.course.stages.derive import source_paths
from cardwright.grading.exports.wheel import own_wheel


def python(*arguments, expect=0, **options):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    dist = tmp_path_factory.mktemp("dist")
    python("-m", "build", "--no-isolation", "--outdir", dist, ROOT)
    (wheel,) = dist.glob("*.whl")
    return wheel


def test_the_wheel_carries_the_whole_course_and_no_caches(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    for folder in ("course", "game-template", "solution", "tracks", "workspace-template"):
        wanted = {f"cardwright/_bundle/{folder}/{path}" for path in source_paths(ROOT / folder)}
        assert wanted
        assert wanted <= names
    assert "cardwright/_bundle/docs/reference/driver.md" in names
    assert [name for name in names if "__pycache__" in name or "_cache/" in name] == []
    assert all(name.startswith("cardwright") for name in names)


def test_an_autograder_carries_the_same_files_as_the_wheel(wheel):
    name, content = own_wheel()
    with zipfile.ZipFile(wheel) as built, zipfile.ZipFile(io.BytesIO(content)) as carried:
        assert set(carried.namelist()) == set(built.namelist())
    assert name == wheel.name


def test_a_learner_can_work_from_the_installed_wheel(wheel, tmp_path):
    site, root = tmp_path / "site packages", tmp_path / "my engine"
    python("-m", "pip", "install", "--no-deps", "--no-index", "--target", site, wheel)
    # -S keeps the checkout's editable install out of sight; the dependencies come by path.
    path = [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(path)}

    def cardwright(*arguments, cwd=root, expect=0):
        return python("-S", "-m", "cardwright", *arguments, cwd=cwd, env=env, expect=expect)

    where = "from cardwright.course.layout import ROOT; print(ROOT)"
    assert "_bundle" in python("-S", "-c", where, cwd=tmp_path, env=env)

    cardwright("init", root, cwd=tmp_path)
    assert (root / ".gitignore").is_file()
    cardwright("check", expect=1)
    cardwright("catch-up", 4)
    assert list(root.rglob("*.pyc")) == [], "pip's byte code was handed out"
    cardwright("check")
    cardwright("drop", 4, "--answer")
    assert json.loads(cardwright("expansion-check", "--json"))["status"] == "passed"
