"""The manual's `uv tool install` commands, and a workspace's own package, installed for real."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from uv import find_uv_bin

from cardwright.course.layout import ROOT

pytestmark = pytest.mark.proof

PAGE = (ROOT / "docs" / "reference" / "installing.md").read_text(encoding="utf-8")
FROM_A_CLONE, FROM_A_URL = re.findall(r"\| `uv (tool install .*?)` \|", PAGE)


def run(*command, expect=0, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == expect, done.stdout + done.stderr
    return done.stdout


def install(command, home):
    """Gives the environment of a learner who has run it, with no other Python on the PATH."""
    tools = {"UV_TOOL_DIR": str(home / "tools"), "UV_TOOL_BIN_DIR": str(home / "bin")}
    words = [*shlex.split(command), "--python", sys.executable]
    run(find_uv_bin(), *words, cwd=ROOT, env=os.environ | tools)
    (home / "bin" / "git").symlink_to(shutil.which("git"))
    return {"HOME": str(home), "PATH": str(home / "bin")}


def test_from_a_clone_it_has_the_book_and_its_own_pytest(tmp_path):
    env = install(FROM_A_CLONE, tmp_path)
    assert "cardwright-" in run("pytest", "-VV", cwd=tmp_path, env=env)
    has_the_book = (
        "from importlib.metadata import distribution, requires; import re\n"
        "book = [each for each in requires('cardwright') if re.search('extra == .book', each)]\n"
        "assert [distribution(re.match(r'[\\w.-]+', each)[0]) for each in book]"
    )
    run("cardwright", "python", "-c", has_the_book, cwd=tmp_path, env=env)


def test_from_a_git_url_pytest_and_debuggers_work_in_a_workspace(tmp_path, git):
    repository, root = tmp_path / "cardwright.git", tmp_path / "my engine"
    git(tmp_path, "init", "--bare", repository)
    for words in (["add", "--all"], ["commit", "-m", "As it stands"]):
        git(ROOT, f"--git-dir={repository}", "--work-tree=.", *words)
    env = install(FROM_A_URL.replace("URL", repository.as_uri()), tmp_path)
    run("cardwright", "init", root, env=env)
    run("cardwright", "catch-up", 1, cwd=root, env=env)
    assert " passed" in run("pytest", "-q", cwd=root, env=env)

    with (root / "src" / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write("\n\ndef view(game):\n    breakpoint()\n    return {}\n")
    said = run("pytest", "-xq", cwd=root, env=env, input="where\nquit\n", expect=2)
    assert re.search(rf"> {re.escape(str(root))}.src.harness.py\(\d+\)view", said)

    settings = json.loads((root / ".vscode" / "settings.json").read_bytes())
    assert str(tmp_path) not in json.dumps(settings)
    python = settings["python.defaultInterpreterPath"].replace("${env:HOME}", env["HOME"])
    assert python == run("cardwright", "python", "--path", env=env).strip()
    advice = (
        "import cardwright.testing\n"
        "from cardwright.course.installation import install_command as c; print(c('a>=1'))"
    )
    said = run(python, "-c", advice, cwd=root, env=env)
    assert shlex.split(said) == ["uv", "pip", "install", "--python", python, "a>=1"]


def test_a_workspaces_engine_installs_and_runs_without_cardwright(make_workspace, tmp_path):
    root, venv = make_workspace(12), tmp_path / "venv"
    (root / "cards" / "mine.json").write_text('{"name": "Mine"}', encoding="utf-8")
    (root / "src" / ".env").write_text("KEY=secret", encoding="utf-8")
    run(find_uv_bin(), "venv", "--python", sys.executable, venv)
    run(sys.executable, "-m", "pip", "--python", venv, "install", "--no-compile", ".", cwd=root)
    (root / "cards" / "mine.json").unlink()
    readme = (root / "README.md").read_text(encoding="utf-8")
    with_cardwright, without = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)
    assert "player 1 to act" in run(sys.executable, "-c", with_cardwright, cwd=root)

    root.rename(tmp_path / "elsewhere")
    python = shutil.which("python", path=venv / ("Scripts" if os.name == "nt" else "bin"))
    run(python, "-I", "-c", "import cardwright", expect=1)
    assert run(python, "-I", "-c", without).count("Chillwind Yeti") == 4
    site = Path(run(python, "-I", "-c", "import harness; print(harness.__file__)")).parent
    assert (site / "engine_data" / "cards" / "mine.json").is_file()
    assert not (site / ".env").exists()
