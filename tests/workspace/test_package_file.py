"""A workspace's pyproject.toml is the learner's, and nothing else depends on it."""

import json
import subprocess
import sys

from cardwright.workspace.creation import create_workspace

MINE = '[project]\nname = "mine"\n\n[tool.pytest.ini_options]\ntestpaths = ["nowhere"]\n'


def test_an_edit_outlasts_updates_and_spoils_neither_pytest_nor_a_drop(make_workspace, cli):
    root = make_workspace(1, drop=1)
    (root / "pyproject.toml").write_text(MINE, encoding="utf-8")
    assert "pyproject" not in cli("update", cwd=root, expect=0).output
    cli("drop", 1, "--answer", cwd=root, expect=0)
    assert json.loads(cli("expansion-check", "--json", cwd=root).stdout)["status"] == "passed"
    assert (root / "pyproject.toml").read_text(encoding="utf-8") == MINE
    collect = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    assert b"test_01_1" in subprocess.run(collect, cwd=root, capture_output=True).stdout


def test_update_adds_one_only_to_a_python_workspace_with_no_packaging(
    make_workspace, cli, tmp_path
):
    root = make_workspace()
    given = (file := root / "pyproject.toml").read_bytes()
    file.rename(root / "setup.py")
    cli("update", cwd=root, expect=0)
    assert not file.exists()
    (root / "setup.py").unlink()
    assert "Added pyproject.toml" in cli("update", cwd=root, expect=0).output
    assert file.read_bytes() == given

    other = create_workspace(tmp_path / "other", "typescript").root
    cli("update", cwd=other, expect=0)
    assert not (other / "pyproject.toml").exists()
