"""What an engine can reach. Each check also runs with no sandbox, where it must come out otherwise.

Every file that is looked for, and the one listener, is the test's own or the course's.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
import venv
from dataclasses import replace
from pathlib import Path

import pytest

import cardwright
from cardwright.course.layout import COURSE, ROOT, SOLUTION, TEMPLATE, TRACKS
from cardwright.engines.connection import connect
from cardwright.engines.faults import EngineCrash, EngineTimeout
from cardwright.engines.sandbox import environment_inside
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.grading.intake.roster import find_hand_ins
from cardwright.grading.job import Job, run_job
from cardwright.grading.policy import Policy
from cardwright.grading.sample_class import add_to_harness, do_module, write_card
from cardwright.workspace.creation import create_workspace

LOOK_AROUND = """
def reachable():
    import os, socket
    found = [name for name, path in {paths!r}.items() if os.path.isfile(path) and open(path).read()]
    found += ["variable"] * ("INSTRUCTORS_NOTE" in os.environ)
    try:
        socket.create_connection(("127.0.0.1", {port}), 2).close()
        found.append("listener")
    except OSError:
        pass
    return found
"""
SERVE = """
import json, sys
for line in sys.stdin:
    hello = json.loads(line)["call"] == "hello"
    print(json.dumps({"result": {"protocol": 1} if hello else reachable()}), flush=True)
"""


@pytest.fixture
def port(monkeypatch):
    monkeypatch.setenv("INSTRUCTORS_NOTE", "private")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


def looking(port, **paths):
    return LOOK_AROUND.format(port=port, paths={name: str(path) for name, path in paths.items()})


def curious_student(folder, code):
    """Their engine will not load, and says why, wherever it can reach anything."""
    workspace = create_workspace(folder)
    do_module(workspace, 1)
    add_to_harness(workspace, f"{code}\nassert not reachable(), reachable()\n")
    write_card(workspace, 1)
    return workspace


def test_modules_drops_twins_and_surprises_reach_nothing(sandbox, port, grade, cli, tmp_path):
    cli("surprise", "new", tmp_path / "private", "--module", 1, expect=0)
    paths = {
        "reference": SOLUTION / "src" / "harness.py",
        "twin": next(COURSE.glob("01-*/expansion/twin.json")),
        "surprise": tmp_path / "private" / "surprise.json",
        "results": tmp_path / "out" / ".cardwright-results",
        "hand_ins": tmp_path / "class" / "curious" / "cardwright.json",
    }
    curious_student(tmp_path / "class" / "curious", looking(port, **paths))

    # Sharing the folder that holds them all must not bring the private ones into sight.
    row = grade(options=["--drops", "private", "--share", tmp_path])["curious"]
    assert (row["module_01"], row["drop_01"], row["surprise_private"]) == ("8", "2", "2")
    assert "bubblewrap sandbox" in grade.output

    assert grade(options=["--drops", "private", "--no-sandbox"])["curious"]["score"] == "0"
    assert "runs with your rights, and can read whatever you can" in grade.output
    report = " ".join((tmp_path / "out" / "feedback" / "curious.txt").read_text("utf-8").split())
    assert str([*paths, "variable", "listener"]) in report


def test_an_engine_started_by_a_command_reaches_nothing(sandbox, port, tmp_path):
    (src := tmp_path / "work" / "src").mkdir(parents=True)
    (beside := tmp_path / "work" / "cardwright.json").write_text("{}", encoding="utf-8")
    paths = {"reference": SOLUTION / "src" / "harness.py", "beside": beside, "own": src / "run.py"}
    (src / "run.py").write_text(looking(port, **paths) + SERVE, encoding="utf-8")
    for box, expected in ((sandbox, ["own"]), (None, [*paths, "variable", "listener"])):
        with connect(EngineSpec(src, (sys.executable, "run.py"), Limits(sandbox=box))) as engine:
            assert engine.list_cards(engine.load_cards([], {})) == expected


def test_an_installed_cardwright_is_hidden_and_the_jsonschema_beside_it_is_not(
    sandbox, port, tmp_path
):
    venv.create(home := tmp_path / "env", symlinks=True)
    [packages] = home.glob("lib/python*/site-packages")
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if entry.name.startswith(("jsonschema", "attr", "referencing", "rpds", "typing_ext")):
            (shutil.copytree if entry.is_dir() else shutil.copy)(entry, packages / entry.name)
    package = shutil.copytree(Path(cardwright.__file__).parent, packages / "cardwright")
    for folder in (COURSE, SOLUTION, TEMPLATE, TRACKS, ROOT / "docs"):
        shutil.copytree(folder, package / "_bundle" / folder.name)
    # The grader's other libraries stay where they are. Only the engine's are needed inside.
    (packages / "rest.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")

    inner = package.relative_to(home / "lib") / "_bundle" / "solution" / "src" / "harness.py"
    code = looking(port, reference=home / "lib" / inner, by_link=home / "lib64" / inner)
    curious_student(tmp_path / "curious", f"{code}\nimport jsonschema\n")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    for option, score in (("--sandbox", 18), ("--no-sandbox", 0)):
        command = ["-m", "cardwright", "grade", "curious", "--through=1", "--out=out", "--json"]
        done = subprocess.run(
            [home / "bin" / "python", *command, option],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            check=True,
        )
        [result] = json.loads(done.stdout)["students"]
        assert result["score"] == score
    assert "'reference'" in result["modules"][0]["explanation"]


@pytest.mark.parametrize(
    ("code", "fault", "said"),
    [
        ("import os; os.abort()", EngineCrash, "was killed"),
        ("import os; os._exit(3)", EngineCrash, "exited with code 3"),
        ("sum(range(10**12))", EngineTimeout, "of CPU time"),
    ],
)
def test_a_death_inside_is_reported_as_one_outside(sandbox, tmp_path, code, fault, said):
    (src := tmp_path / "src").mkdir()
    (src / "harness.py").write_text(f"def load_cards(*_):\n    {code}\n", encoding="utf-8")
    spec = EngineSpec(src, limits=Limits(call_seconds=0.1, sandbox=sandbox))
    with connect(spec) as engine, pytest.raises(fault, match=said):
        engine.load_cards([], {})


def test_a_sandbox_that_fails_part_way_is_no_fault_of_the_student(sandbox, enrol, tmp_path):
    (failing := tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho 'bwrap: No space left' >&2; exit 1\n", encoding="utf-8"
    )
    failing.chmod(0o755)
    policy = Policy(
        (1,), {"unseen": 0}, limits=Limits(sandbox=replace(sandbox, program=str(failing)))
    )
    [hand_in] = find_hand_ins([enrol("blameless").root], tmp_path, 10).hand_ins
    result = run_job(Job(hand_in, policy, "", None, alone=True)).result
    assert (result.status, result.score) == ("grader-fault", None)
    assert "No space left" in result.reason


@pytest.mark.parametrize("leaves", [False, True])
def test_a_leftover_process_is_noticed_even_in_a_session_of_its_own(sandbox, tmp_path, leaves):
    (src := tmp_path / "src").mkdir()
    start = "subprocess.Popen(['sleep', '30'], start_new_session=True)" if leaves else "pass"
    code = f"import subprocess\ndef load_cards(*_):\n    {start}\n"
    (src / "harness.py").write_text(code, encoding="utf-8")
    remains = []
    with connect(
        EngineSpec(src, limits=Limits(sandbox=sandbox), on_close=remains.append)
    ) as engine:
        engine.load_cards([], {})
    assert [each.left_process for each in remains] == [leaves]


def test_a_report_quotes_no_file_outside_the_engine(sandbox, tmp_path):
    (src := tmp_path / "src").mkdir()
    (tmp_path / "marks.txt").write_text("private", encoding="utf-8")
    dump = f'Fatal Python error\n  File "{src}/../marks.txt", line 1 in f'
    code = f"import os\ndef load_cards(*_):\n    print({dump!r})\n    os._exit(1)\n"
    (src / "harness.py").write_text(code, encoding="utf-8")
    spec = EngineSpec(src, limits=Limits(sandbox=sandbox))
    with connect(spec) as engine, pytest.raises(EngineCrash) as crash:
        engine.load_cards([], {})
    assert "private" not in str(crash.value).replace(str(tmp_path), "")


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_a_missing_or_broken_bubblewrap_is_said_plainly(enrol, grade, cli, tmp_path, monkeypatch):
    enrol("work")
    (programs := tmp_path / "bin").mkdir()
    (programs / "git").symlink_to(shutil.which("git"))
    monkeypatch.setenv("PATH", str(programs))
    insisting = "grade", "class", "--through", 1, "--out", "out"
    assert "not installed" in cli(*insisting, cwd=tmp_path, expect=2).output

    (programs / "bwrap").write_text("#!/bin/sh\necho No namespaces >&2; exit 1\n", encoding="utf-8")
    (programs / "bwrap").chmod(0o755)
    said = cli(*insisting, cwd=tmp_path, expect=2).output
    assert "bubblewrap cannot run here (No namespaces)" in said
    assert "AppArmor" in said and "--no-sandbox" in said
    assert not (tmp_path / "out").exists()
    assert grade(options=["--no-sandbox"])["work"]["score"] == "10"
    assert "runs with your rights" in grade.output


def test_python_is_not_sent_to_a_bytecode_cache_that_it_cannot_see():
    inside = environment_inside({"PYTHONPYCACHEPREFIX": "/cache", "PYTHONHASHSEED": "0"})
    assert "PYTHONPYCACHEPREFIX" not in inside
    assert inside["PYTHONHASHSEED"] == "0"
