"""Results are remembered until anything that they depend on changes, and run side by side."""

import json
import os
import site
import subprocess
import sys

import pytest

from cardwright.checking import parallel
from cardwright.checking.results import ModuleRun, forfeit_after_hang
from cardwright.checking.run import run_tests
from cardwright.engines.launch import engine_spec
from cardwright.engines.sources import find_sources
from cardwright.engines.spec import Limits
from cardwright.workspace import saved_results
from cardwright.workspace.layout import Workspace


@pytest.fixture
def ran(monkeypatch):
    """The modules that have been run since it was last cleared."""
    numbers, run_modules = [], parallel.run_modules

    def noting(spec, due, on_result):
        numbers.extend(due)
        return run_modules(spec, due, on_result)

    monkeypatch.setattr(parallel, "run_modules", noting)
    return numbers


def test_nothing_runs_again_and_the_same_is_said(make_workspace, cli, ran):
    root = make_workspace(1, started=2)
    first = cli("check", cwd=root, expect=1).output
    assert ran == [2, 1]
    assert cli("check", cwd=root, expect=1).output == first
    saved = cli("check", "--json", cwd=root, expect=1).stdout
    assert "Module 02, stage 1" in cli("hint", cwd=root, expect=0).output
    assert "27/27" in cli("status", cwd=root, expect=0).output
    assert ran == [2, 1]
    assert cli("check", "--json", "--fresh", cwd=root, expect=1).stdout == saved
    assert ran == [2, 1, 1, 2]


def test_whatever_could_change_a_result_runs_it_again(
    make_workspace, cli, ran, monkeypatch, tmp_path
):
    root, packages = make_workspace(1), tmp_path / "site-packages"
    packages.mkdir()
    monkeypatch.setattr(site, "getsitepackages", lambda: [str(packages)])
    data, saved = root / "src" / "data.txt", root / ".cardwright/results/01.json"

    def same_size_and_time():
        before = data.stat()
        data.write_text("b")
        os.utime(data, ns=(before.st_atime_ns, before.st_mtime_ns))

    changes = [
        lambda: data.write_text("a"),
        same_size_and_time,
        lambda: data.chmod(0o755),
        lambda: data.write_text("ENGINE_DEBUG"),
        lambda: monkeypatch.setenv("ENGINE_DEBUG", "1"),
        lambda: data.rename(data.with_name("other.txt")),
        lambda: (root / ".git/info/exclude").write_text("other.txt\n"),
        (packages / "installed").mkdir,
        lambda: monkeypatch.setenv("PYTHONPATH", str(tmp_path)),
        lambda: monkeypatch.setattr(saved_results, "installed_digest", lambda: "a newer course"),
        lambda: saved.write_text(saved.read_text()[:99]),
        lambda: saved.write_text(saved.read_text().replace('"format": 1', '"format": 2')),
    ]
    cli("check", cwd=root, expect=0)
    for count, change in enumerate(changes, start=2):
        change()
        cli("check", cwd=root, expect=0)
        assert len(ran) == count
    (root / "notes" / "idea.md").write_text("Not the engine.")
    monkeypatch.setenv("ANOTHER_TERMINAL", "1")
    cli("check", cwd=root, expect=0)
    assert len(ran) == 1 + len(changes)


def test_only_an_exercise_depends_on_the_practice_folder_and_a_save_in_mid_run_is_not_trusted(
    make_workspace,
):
    workspace, run = Workspace(make_workspace()), ModuleRun(22, (), ())

    def store():
        return saved_results.SavedResults(workspace, find_sources(workspace.root))

    store().write("21", run)
    store().write("22", run, uses_practice=True)
    assert store().read("22", ModuleRun, uses_practice=True) == run
    (workspace.root / "practice").mkdir()
    (workspace.root / "practice" / "census.json").write_text("{}")
    assert store().read("22", ModuleRun, uses_practice=True) is None
    assert store().read("21", ModuleRun) == run

    before = store()
    os.utime(workspace.src / "harness.py", (0, 0))
    before.write("20", run)
    assert store().read("20", ModuleRun) is None


@pytest.mark.parametrize("trouble", ["os._exit(137)", "raise OSError(28, 'No space left')"])
def test_a_failure_that_may_be_the_machines_is_not_kept_and_nor_is_the_pass_before_it(
    make_workspace, cli, add_to_harness, tmp_path, trouble
):
    root, sign = make_workspace(1), tmp_path / "trouble"
    add_to_harness(root / "src", f"import os\nif os.path.exists({str(sign)!r}):\n    {trouble}")
    cli("check", cwd=root, expect=0)
    sign.touch()
    cli("check", "--fresh", cwd=root, expect=1)
    cli("check", cwd=root, expect=1)
    sign.unlink()
    cli("check", cwd=root, expect=0)


def test_an_edit_to_a_package_outside_site_packages_is_seen(
    make_workspace, cli, add_to_harness, monkeypatch, tmp_path
):
    root, helper = make_workspace(1), tmp_path / "mine" / "quirks.py"
    helper.parent.mkdir()
    helper.write_text("")
    monkeypatch.setenv("PYTHONPATH", str(helper.parent))
    add_to_harness(root / "src", "import quirks")
    cli("check", cwd=root, expect=0)
    helper.write_text("raise KeyError")
    cli("check", cwd=root, expect=1)


def test_another_language_depends_on_its_packages_and_tools(make_workspace, monkeypatch, tmp_path):
    workspace, linked, tools = Workspace(make_workspace()), tmp_path / "linked", tmp_path / "bin"
    (workspace.src / "engine.toml").write_text('command = ["sh", "start.sh"]')
    for folder in (linked, tools, workspace.root / "node_modules"):
        folder.mkdir()
    (linked / "index.js").write_text("1")
    (linked / "itself").symlink_to(linked)
    (workspace.root / "node_modules" / "linked").symlink_to(linked)
    monkeypatch.setenv("PATH", str(tools), prepend=os.pathsep)

    def store():
        return saved_results.SavedResults(workspace, find_sources(workspace.root))

    for change in (
        lambda: (linked / "index.js").write_text("2"),
        (tools / "compiler").touch,
        lambda: monkeypatch.setenv("RUSTFLAGS", "-O"),
    ):
        store().write("01", 7)
        assert store().read("01", int) == 7
        change()
        assert store().read("01", int) is None


def test_no_module_fails_on_what_a_later_one_left_in_the_engine(
    make_workspace, cli, add_to_harness
):
    root = make_workspace(2)
    code = """
        copied, real_copy, real_list_cards = [], copy, list_cards
        def copy(game):
            copied.append(game)
            return real_copy(game)
        def list_cards(library):
            return [] if copied else real_list_cards(library)
    """
    add_to_harness(root / "src", code)
    cli("check", cwd=root, expect=0)


def test_a_grader_reads_no_saved_result(make_workspace, cli, tmp_path):
    root = make_workspace()
    cli("check", cwd=root, expect=1)
    saved = json.loads((file := root / ".cardwright/results/01.json").read_text())
    for result in saved["value"]["results"]:
        result |= {"status": "passed", "failure": None}
    file.write_text(json.dumps(saved))
    cli("check", cwd=root, expect=0)
    cli("check", "--fresh", "--json", cwd=root, expect=1)
    file.write_text(json.dumps(saved))
    cli("grade", root, "--through", 1, "--no-sandbox", "--out", tmp_path / "out", expect=0)
    assert json.loads((tmp_path / "out/grades.json").read_text())["students"][0]["score"] == 0


@pytest.mark.parametrize("fault", ["raise KeyError('no')", "while True: pass"])
def test_side_by_side_the_verdicts_are_those_of_one_run_in_order(
    make_workspace, add_to_harness, monkeypatch, fault
):
    root = make_workspace(6)
    add_to_harness(root / "src", f"def why_not(game, action):\n    {fault}")
    spec = engine_spec(root, Limits(call_seconds=0.3))
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    runs = sorted(parallel.run_modules(spec, [6, 1, 2, 3, 4, 5]), key=lambda run: run.module)
    together = forfeit_after_hang([result for run in runs for result in run.results])
    in_order = run_tests(spec, range(1, 7), max_timeouts=1)
    assert not all(result.passed for result in in_order)
    assert [(r.id, r.status, r.ran) for r in together] == [
        (r.id, r.status, r.ran) for r in in_order
    ]


def test_the_current_failure_comes_first_and_an_earlier_one_last(
    make_workspace, cli, add_to_harness
):
    root = make_workspace(2, started=3)
    output = cli("check", cwd=root, expect=1).output
    assert output.index("(module 03, stage 1)") < output.index("Earlier modules that pass: 01 02")
    add_to_harness(root / "src", "del copy")
    output = cli("check", cwd=root, expect=1).output
    assert "Earlier modules that pass: 01\n" in output
    assert output.index("(module 03,") < output.index("fails too") < output.index("(module 02,")


@pytest.mark.skipif(os.name == "nt", reason="There a process is stopped without a signal.")
def test_a_worker_that_is_told_twice_to_stop_still_tidies_up():
    script = """if True:
        import atexit, multiprocessing, signal
        from cardwright.support.workers import _serve
        near, far = multiprocessing.Pipe()
        near.send(signal.SIGTERM)
        atexit.register(lambda: (signal.raise_signal(signal.SIGTERM), print("tidied")))
        _serve(signal.raise_signal, far)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.stdout, done.stderr) == (b"tidied\n", b"")
