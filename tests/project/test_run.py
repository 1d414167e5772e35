"""run.py's own decisions. CI runs the rest of it for real."""

import importlib.util
import shutil

import pytest

from cardwright.course.layout import ROOT


@pytest.fixture
def run(tmp_path):
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    spec = importlib.util.spec_from_file_location("run", tmp_path / "run.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def test_it_installs_again_only_when_something_is_missing(run):
    assert not run.is_installed(dev=False)
    run.SCRIPTS.mkdir(parents=True)
    run.PYTHON.touch()
    run.STAMP.write_text(run.fingerprint(dev=False), encoding="utf-8")
    assert (run.is_installed(dev=False), run.is_installed(dev=True)) == (True, False)
    run.STAMP.write_text(run.fingerprint(dev=True), encoding="utf-8")
    assert (run.is_installed(dev=False), run.is_installed(dev=True)) == (True, True)
    (run.ROOT / "pyproject.toml").write_text("# changed\n", encoding="utf-8")
    assert not run.is_installed(dev=False)


def test_a_python_without_ensurepip_is_told_what_to_install(run, monkeypatch, tmp_path, capsys):
    (tmp_path / "ensurepip.py").write_text("raise ImportError\n", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert run.main(["demo"]) == 2
    assert "python3-venv" in capsys.readouterr().err
    assert not run.VENV.exists()


def test_an_unknown_task_shows_the_usage(run, capsys):
    assert run.main(["dmeo"]) == 2
    assert "python run.py demo" in capsys.readouterr().err


def test_what_test_leaves_out_is_what_prove_runs(run, monkeypatch):
    commands = []
    monkeypatch.setattr(run, "set_up", lambda dev: None)
    monkeypatch.setattr(run, "run_all", commands.extend)
    for arguments in (["test"], ["prove"], ["prove", "04"]):
        run.main(arguments)
    assert [command[-2:] for command in commands] == [
        ["-m", "not proof"],
        ["cardwright", "verify-course"],
        ["-m", "proof"],
        ["verify-course", "04"],
    ]
