"""An engine runs from a copy of src/, and imports only the packages that it may."""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest

from cardwright import engines
from cardwright.engines.connection import connect
from cardwright.engines.faults import EngineCrash
from cardwright.engines.launch import engine_spec
from cardwright.engines.packages import engine_warnings, require_allowed
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.engines.spec import Limits, NotAllowed
from cardwright.support.errors import CannotVerify

both_ways = pytest.mark.parametrize("in_process", [False, True])
needs_a_shell = pytest.mark.skipif(os.name == "nt", reason="needs a shell, and links")


def write(root, files):
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text, encoding="utf-8")


def harness(body, top=""):
    return (
        f"{top}\nfrom pathlib import Path\ndef load_cards(*_):\n    {body}\n"
        "def list_cards(library):\n    return [library]\n"
    )


@pytest.fixture
def root(tmp_path, monkeypatch):
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    (root := tmp_path / "Zoë's engine").mkdir()
    return root


def result_of(spec, in_process=False):
    with connect(spec, in_process) as engine:
        return engine.list_cards(engine.load_cards([], {}))[0]


@both_ways
def test_it_reads_its_own_files_and_what_it_writes_is_thrown_away(root, in_process):
    body = (
        "seen = [Path(p).exists() for p in ('debug.log', Path(__file__).with_name('debug.log'))]; "
        "Path('debug.log').touch(); Path(__file__).with_name('debug.log').touch(); "
        "return [*seen, open('src/x.json').read(), Path(__file__).with_name('x.json').read_text()]"
    )
    write(root, {"src/harness.py": harness(body), "src/x.json": "7"})
    spec = engine_spec(root)
    for _ in range(2):
        assert result_of(spec, in_process) == [False, False, "7", "7"]
    assert not list(root.rglob("*.log"))
    assert not os.listdir(tempfile.gettempdir())


@both_ways
@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("open('data/rules.json')", "src/ and nothing else.* data/rules.json is out of"),
        ("open(Path(__file__).parents[1] / 'data/rules.json')", "data/rules.json is out of"),
        ("import sys; sys.path.append('lib'); import helpers", "lib/helpers.py is out of"),
        ("import secret", "git ignores src/secret.py"),
        ("open('src/secret.py')", "git ignores src/secret.py"),
    ],
)
def test_what_is_not_the_engine_is_named_as_the_cause(root, git, in_process, body, said):
    files = ["data/rules.json", "lib/helpers.py", "src/secret.py"]
    write(root, {"src/harness.py": harness(body), ".gitignore": "secret.py\n"})
    write(root, dict.fromkeys(files, ""))
    git(root, "init")
    spec = engine_spec(root)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(EngineCrash, match=said) as crash:
        patch.setattr(sys, "path", sys.path[:])
        result_of(spec, in_process)
    assert tempfile.gettempdir() not in str(crash.value)
    assert [(frame.file, frame.line) for frame in crash.value.frames] == [("src/harness.py", 4)]
    assert "git ignores it: src/secret.py" in engine_warnings(spec.sources, [])[0]


def test_a_debugger_sees_the_real_file(root):
    write(root, {"src/harness.py": harness("return load_cards.__code__.co_filename")})
    assert result_of(engine_spec(root), in_process=True) == str(root / "src" / "harness.py")


def test_what_it_prints_has_the_real_paths(root):
    write(root, {"src/harness.py": harness("print(__file__)")})
    with connect(engine_spec(root)) as engine:
        engine.load_cards([], {})
        assert engine.output() == str(root / "src" / "harness.py")


@needs_a_shell
def test_only_links_within_src_are_kept(root):
    body = "return [Path('src', name).exists() for name in ('near', 'absolute', 'out', 'loop')]"
    write(root, {"src/harness.py": harness(body), "src/x": "", "data/x": ""})
    targets = {"near": "x", "absolute": root / "src/x", "out": root / "data/x", "loop": "loop"}
    for name, target in targets.items():
        (root / "src" / name).symlink_to(target)
    spec = engine_spec(root)
    assert result_of(spec) == [True, True, False, False]
    assert "without src/out" in engine_warnings(spec.sources, [])[0]


@needs_a_shell
def test_a_script_runs_and_its_build_is_incremental_and_outside_src(root):
    server = Path(engines.__file__).with_name("server.py")
    build = "#!/bin/sh\n[ made -nt source ] || { cp source made; echo built >> $1/runs; }\n"
    files = {
        "src/engine.toml": 'command = ["./run.sh"]\nbuild = ["./build.sh", "{build}"]',
        "src/run.sh": f'#!/bin/sh\nexec "{sys.executable}" "{server}" "$PWD"\n',
        "src/build.sh": build,
        "src/source": "one",
        "src/harness.py": harness("return open('made').read()"),
    }
    write(root, files)
    os.utime(root / "src/source", (1, 1))
    assert "not executable" in engine_spec(root).broken
    for script in root.glob("src/*.sh"):
        script.chmod(0o755)
    assert [result_of(engine_spec(root)) for _ in range(2)] == ["one", "one"]
    assert (root / ".cardwright/build/runs").read_text("utf-8") == "built\n"
    write(root, {"src/source": "two"})
    assert result_of(engine_spec(root, Limits(sandbox=sandbox_if_possible()))) == "two"
    assert not (root / "src/made").exists()


@needs_a_shell
def test_a_toolchain_that_the_sandbox_hides_is_no_failure(root, tmp_path, lacking):
    sandbox = sandbox_if_possible() or lacking("bubblewrap")
    write(tmp_path, {"toolchain/compile.sh": "true"})
    build = json.dumps(["sh", str(tmp_path / "toolchain/compile.sh")])
    write(root, {"src/engine.toml": f'command = ["sh"]\nbuild = {build}'})
    with pytest.raises(CannotVerify, match="CARDWRIGHT_NO_SANDBOX=1"):
        engine_spec(root, Limits(sandbox=sandbox))


def test_plain_pytest_runs_the_copy_too(make_workspace):
    root = make_workspace(1)
    with (root / "src/harness.py").open("a", encoding="utf-8") as file:
        file.write("\nopen(__file__ + '.log', 'w').close()\n")
    own = "import harness\ndef test_own(load_cards):\n    load_cards()\n    assert harness.view\n"
    write(root, {"tests/test_own.py": own})
    done = subprocess.run([sys.executable, "-m", "pytest", "tests"], cwd=root, capture_output=True)
    assert done.returncode == 0, done.stdout
    assert not list(root.rglob("*.log"))


def imports_of(root, body, packages=None, **files):
    """What the engine gave, or None if it crashed, and the packages that it imported."""
    write(root, {"src/harness.py": harness(body), **{f"src/{k}.py": v for k, v in files.items()}})
    seen, result = [], None
    spec = engine_spec(root, Limits(packages=packages, on_import=seen.append))
    with suppress(EngineCrash):
        result = result_of(spec)
    return result, seen


@pytest.mark.parametrize(
    ("body", "name"),
    [
        ("import click", "click"),
        ("import jsonschema, attrs", "attrs"),
        ("import importlib; importlib.import_module('rich.text')", "rich"),
        ("from no_such_package import Thing", "no_such_package"),
    ],
)
def test_a_package_is_refused_whether_or_not_it_is_installed(root, body, name):
    result, seen = imports_of(root, f"{body}; return 1", packages=())
    assert result is None
    with pytest.raises(NotAllowed, match=rf'(?s)src/harness.py:4.*packages = \["{name}"\]'):
        require_allowed(seen, (), "Its engine")


@pytest.mark.parametrize("name", ["cardwright", "combta", "enigne", "colections"])
def test_a_slip_is_an_ordinary_crash(root, name):
    assert imports_of(root, f"import {name}; return 1", (), combat="") == (None, [])


def test_only_what_runs_counts(root):
    typed = "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import rich\n"
    body = "import typed, jsonschema; return 1"
    assert imports_of(root, body, (), typed=typed, script="import click") == (1, [])


@pytest.mark.parametrize("packages", [None, ()])
def test_learner_and_grader_both_do_without_an_optional_package(root, packages):
    fast = "try:\n    import click\nexcept ImportError:\n    click = None\n"
    result, seen = imports_of(root, "import fast; return fast.click is None", packages, fast=fast)
    assert result is True
    assert [(each.name, each.optional) for each in seen] == [("click", True)]
    require_allowed(seen, (), "Its engine")


@pytest.mark.parametrize("allowed", ["markdown_it", "Markdown-It-Py"])
def test_either_name_allows_a_package_and_all_that_it_needs(root, allowed):
    result, seen = imports_of(root, "import markdown_it; return 1", (allowed,))
    assert (result, [each.name for each in seen]) == (1, ["markdown_it"])
    require_allowed(seen, (allowed,), "Its engine")


@pytest.mark.parametrize("allowed", ["no_such_package", "its-distribution"])
def test_an_allowed_package_that_is_not_installed_is_the_graders_fault(root, allowed):
    _, seen = imports_of(root, "import no_such_package", (allowed,))
    with pytest.raises(CannotVerify, match=f"allows {allowed}, which the grader's Python does not"):
        require_allowed(seen, (allowed,), "Its engine")


def test_check_passes_with_a_package_and_says_what_the_grader_will_do(cli, make_workspace):
    root = make_workspace(1)
    with (root / "src/harness.py").open("a", encoding="utf-8") as file:
        file.write("\nimport click\n")
    said = " ".join(cli("check", cwd=root, expect=0).output.split())
    assert '`packages = ["click"]`, the grader will give this engine no score' in said
    document = json.loads(cli("check", "--json", cwd=root, expect=0).stdout)
    assert [each["name"] for each in document["packages"]] == ["click"]
    assert "no score" in document["warnings"][0]


@needs_a_shell
@pytest.mark.parametrize(
    ("said", "is_the_codes_fault"),
    [
        ("main.c:3:5: error: expected ';'", True),
        ("src/main.c(3,5): error: Cannot find name 'mana'.", True),
        ("main.c:1:10: fatal error: json.h: No such file or directory", False),
        ("/opt/compiler/driver.c:9: internal error", False),
    ],
)
def test_a_compile_error_is_the_engines_in_the_sandbox_too(root, lacking, said, is_the_codes_fault):
    limits = Limits(sandbox=sandbox_if_possible() or lacking("bubblewrap"))
    build = json.dumps(["sh", "-c", f'echo "{said}"; exit 1'])
    write(root, {"src/engine.toml": f'command = ["sh"]\nbuild = {build}', "src/main.c": ""})
    if is_the_codes_fault:
        assert said in engine_spec(root, limits).broken
    else:
        with pytest.raises(CannotVerify):
            engine_spec(root, limits)
