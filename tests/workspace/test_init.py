import inspect
import json
import re
import runpy
import subprocess
import sys

import pytest

from cardwright.course.harness_stubs import harness_stubs
from cardwright.course.layout import TEMPLATE
from cardwright.course.levels import level_of
from cardwright.course.modules import all_modules
from cardwright.workspace.record_file import read_record


def test_init_makes_one_clean_commit_with_module_01_started(cli, git, tmp_path):
    result = cli("init", "mes cartes/été", cwd=tmp_path, expect=0)

    root = tmp_path / "mes cartes" / "été"
    assert git(root, "rev-list", "--count", "HEAD") == "1"
    assert git(root, "status", "--porcelain", "--ignored") == ""
    assert read_record(root).current_module == 1
    assert [folder.name for folder in root.glob("course/0*")] == ["01-cards-as-data"]
    assert {".gitignore", ".gitattributes", ".vscode"} <= {entry.name for entry in root.iterdir()}
    assert "cardwright check" in result.output


@pytest.mark.parametrize("name", ["essay.txt", ".hidden", ".git", "cardwright.json"])
def test_init_refuses_a_folder_that_is_not_empty(cli, tmp_path, name):
    (tmp_path / name).write_bytes(b"mine")
    assert "left as it is" in cli("init", tmp_path, expect=2).output
    assert [entry.read_bytes() for entry in tmp_path.iterdir()] == [b"mine"]


def test_init_refuses_a_file(cli, tmp_path):
    (tmp_path / "taken").touch()
    assert "Cannot make the folder" in cli("init", tmp_path / "taken", expect=2).output


def test_init_inside_another_repository_leaves_that_one_alone(cli, git, tmp_path):
    git(tmp_path, "init")
    git(tmp_path, "commit", "--allow-empty", "-m", "Outer")
    cli("init", "inner", cwd=tmp_path, expect=0)
    assert git(tmp_path, "log", "--format=%s") == "Outer"
    assert git(tmp_path / "inner", "log", "--format=%s") == "Start module 01"


def test_init_without_git_says_so_and_can_be_run_again(cli, tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("PATH", str(tmp_path))
        assert "git is not installed" in cli("init", tmp_path / "new", expect=2).output
    cli("init", tmp_path / "new", expect=0)


def test_the_template_holds_no_dotfile_that_would_act_on_this_repository():
    assert (TEMPLATE / "dot-gitignore").is_file()
    assert list(TEMPLATE.rglob(".*")) == []


def test_the_harness_starts_with_two_stubs_and_each_later_one_can_be_pasted_in(tmp_path):
    start = (TEMPLATE / "src" / "harness.py").read_text(encoding="utf-8")
    assert re.findall(r"^def (\w+)", start, re.MULTILINE) == ["load_cards", "list_cards"]
    pasted = tmp_path / "harness.py"
    pasted.write_text("\n".join([start, *harness_stubs().values()]), encoding="utf-8")
    harness = runpy.run_path(str(pasted))
    first_needed = {
        call: module.label for module in all_modules() for call in module.contract.get("calls", ())
    }
    assert set(first_needed) == set(level_of(all_modules()[-1].number).contract.calls)
    for call, label in first_needed.items():
        arguments = [None] * len(inspect.signature(harness[call]).parameters)
        with pytest.raises(NotImplementedError, match=f"module {label}"):
            harness[call](*arguments)


def test_the_editor_settings_and_the_readmes_point_at_real_files(make_workspace):
    root = make_workspace()
    settings = json.loads((root / ".vscode" / "settings.json").read_bytes())
    targets = [root / schema["url"] for schema in settings["json.schemas"]]
    for page in (root / "README.md", *root.glob("*/README.md"), *root.glob("course/[dg]*.md")):
        links = re.findall(r"\]\(([^#)]+)", page.read_text(encoding="utf-8"))
        targets += [page.parent / link for link in links]
    assert len(targets) > 2
    assert [target for target in targets if not target.exists()] == []


def test_the_examples_in_the_tests_readme_pass(make_workspace):
    root = make_workspace(1)
    readme = (root / "tests" / "README.md").read_text(encoding="utf-8")
    for name, example in re.findall(r"as `(tests/.*?)`:\s+```\w+\n(.*?)```", readme, re.DOTALL):
        (root / name).write_text(example, encoding="utf-8")
    done = subprocess.run([sys.executable, "-m", "pytest", "tests"], cwd=root, capture_output=True)
    assert b"2 passed" in done.stdout, done.stdout.decode()
