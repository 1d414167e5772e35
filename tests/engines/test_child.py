"""What only a child process can survive."""

import socket
import sys
from contextlib import suppress

import pytest

from cardwright.course.layout import ROOT
from cardwright.engines.connection import connect
from cardwright.engines.faults import ContractViolation, EngineCrash, EngineTimeout, NotStarted
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.support.errors import CannotVerify

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


def test_printing_at_any_level_leaves_the_protocol_whole(start, game_of):
    engine = start("""
        import os, sys
        print("at import")
        def view(game):
            print('{"result": "forged"}')
            sys.__stdout__.write("no newline, ")
            os.write(1, b"raw ")
            print("é", file=sys.stderr)
            return {"real": True}
    """)
    assert engine.view(game_of(engine)) == {"real": True}
    assert engine.output() == 'at import\n{"result": "forged"}\nno newline, raw é'
    engine.begin_test()
    assert engine.output() == ""


def test_only_the_tail_of_a_flood_is_kept_but_all_is_counted(start, game_of):
    engine = start("import os\ndef view(game): os.write(1, b'x' * 10**6 + b'end'); return {}")
    engine.view(game_of(engine))
    assert engine.output().endswith("xend")
    assert len(engine.output()) < 5000
    assert engine.printed_bytes == 10**6 + 3


@pytest.mark.parametrize(
    ("body", "said"), [("input('Card? ')", r"input\(\)"), ("breakpoint()", "plain `pytest`")]
)
def test_asking_for_the_keyboard_fails_at_once(start, game_of, body, said):
    engine = start(f"def view(game):\n    {body}")
    with pytest.raises(EngineCrash, match=said) as caught:
        engine.view(game_of(engine))
    assert [frame.code for frame in caught.value.frames] == [body]


def test_after_a_death_the_next_test_gets_a_fresh_child(start, game_of):
    engine = start("import os\ndef log(game): print('last words'); os._exit(7)")
    with pytest.raises(EngineCrash, match="exited with code 7") as caught:
        engine.log(game_of(engine))
    assert caught.value.output == "last words"
    engine.begin_test()
    assert engine.view(game_of(engine, fresh=True)) == {"fresh": True}


@pytest.mark.parametrize(
    "loop",
    [
        "while True: pass",
        "while True: print('again')",
        "while True: guarded()",
        pytest.param("sum(range(10**15))", marks=posix_only),
    ],
)
def test_a_timeout_says_where_the_engine_was(start, game_of, loop):
    engine = start(
        "def guarded():\n    try: sum(range(99))\n    except BaseException: pass\n"
        f"def log(game):\n    {loop}",
        call_seconds=0.2,
    )
    with pytest.raises(EngineTimeout, match=r"0\.2 s of CPU") as caught:
        engine.log(game_of(engine))
    assert caught.value.frames[0].code == loop
    assert "hread 0x" not in caught.value.output
    engine.begin_test()
    assert engine.view(game_of(engine)) == {}


@pytest.mark.parametrize("indent", ["", "def load_cards(cards, schema):\n    "])
def test_a_loop_while_loading_is_paid_for_once(start, game_of, indent):
    loop = "open(__file__ + '.runs', 'ab', 0).write(b'x'); spin()"
    engine = start(f"def spin():\n    while True: pass\n{indent}{loop}", call_seconds=0.2)
    for _ in range(2):
        engine.begin_test()
        with pytest.raises(EngineTimeout) as caught:
            game_of(engine)
        assert caught.value.frames[-1].function == "spin"
    assert (engine.src / "harness.py.runs").read_bytes() == b"x"


def test_waiting_is_not_counted_as_cpu_time(start, game_of):
    engine = start("import time\ndef log(game): time.sleep(0.5); return []", call_seconds=0.2)
    assert engine.log(game_of(engine)) == []


def test_waiting_for_ever_meets_the_wall_clock(start, game_of):
    engine = start("import time\ndef log(game):\n    time.sleep(999)", wall_seconds=2)
    with pytest.raises(EngineTimeout, match="still waiting") as caught:
        engine.log(game_of(engine))
    assert caught.value.frames[-1].code == "time.sleep(999)"


def test_many_slow_calls_use_up_the_tests_time(start, game_of):
    engine = start("def log(game): sum(range(10**6)); return []", test_seconds=0.2)
    engine.begin_test()
    game = game_of(engine)
    with pytest.raises(EngineTimeout, match="this one test"):
        for _ in range(1000):
            engine.log(game)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
def test_memory_is_capped(start, game_of):
    source = "hoard = []\ndef log(game):\n    while True: hoard.append(bytes(100_000))"
    engine = start(source, memory_mb=300)
    with pytest.raises(EngineCrash, match="ran out of memory") as caught:
        engine.log(game_of(engine))
    assert caught.value.frames[-1].function == "log"
    assert engine.view(game_of(engine)) == {}


@posix_only
def test_a_fatal_signal_shows_where_it_struck(start, game_of):
    engine = start("import signal\ndef log(game):\n    signal.raise_signal(signal.SIGFPE)")
    with pytest.raises(EngineCrash, match="killed") as caught:
        engine.log(game_of(engine))
    assert [frame.function for frame in caught.value.frames] == ["log"]


def test_closing_ends_the_processes_that_the_engine_started(start, game_of):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.settimeout(20)
        script = (
            f"import socket, time; s = socket.create_connection({listener.getsockname()}); "
            "time.sleep(60)"
        )
        engine = start(
            f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {script!r}])"
        )
        game_of(engine)
        with listener.accept()[0] as line, suppress(ConnectionResetError):
            engine.close()
            line.settimeout(20)
            assert line.recv(1) == b""


def speaker(tmp_path, script, **limits):
    """An engine that speaks the protocol itself, as one in another language would."""
    return connect(EngineSpec(tmp_path, (sys.executable, "-uc", script), Limits(**limits)))


def test_the_example_in_the_protocol_page_works(tmp_path):
    page = (ROOT / "docs" / "reference" / "protocol.md").read_text(encoding="utf-8")
    with speaker(tmp_path, page.split("```python\n")[1].split("```")[0]) as engine:
        cards = [{"name": "Wisp", "type": "minion", "cost": 0, "attack": 1, "health": 1}]
        library = engine.shared_library(cards, {})
        engine.begin_test()
        assert engine.list_cards(library) == cards
        with pytest.raises(NotStarted):
            engine.new_game(library, {})


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Compiling...", "'Compiling...' is not a reply"),
        ('{"fault": "error"}', "is not a reply"),
        ('{"result": {"protocol": 2}}', "update whichever is older"),
    ],
)
def test_a_program_that_breaks_the_protocol_is_told_how(tmp_path, line, said):
    engine = speaker(tmp_path, f"input(); print({line!r}); input()")
    with engine, pytest.raises(ContractViolation, match=said):
        engine.load_cards([], {})


def test_a_program_that_stops_reading_cannot_block_a_large_request(tmp_path):
    script = """import time; print('{"result": {"protocol": 1}}'); time.sleep(60)"""
    engine = speaker(tmp_path, script, wall_seconds=0.1)
    with engine, pytest.raises(EngineTimeout, match="no answer"):
        engine.load_cards([{"flavor": "x" * 10**6}], {})


def test_a_program_that_is_not_installed_is_no_verdict(tmp_path):
    with pytest.raises(CannotVerify, match="no-such-program"):
        connect(EngineSpec(tmp_path, ("no-such-program",)))


def test_a_call_that_keeps_hanging_gets_less_time(start, game_of):
    engine = start("def view(game):\n    while True: pass", call_seconds=0.6)
    for allowed in ("0.6", "0.6", "0.6", "0.5"):
        with pytest.raises(EngineTimeout, match=f"after {allowed} s"):
            engine.view(game_of(engine))


@pytest.mark.parametrize("name", ["cardwright", "engine"])
def test_the_reference_cannot_be_imported(start, game_of, monkeypatch, name):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "solution" / "src"))
    with pytest.raises(EngineCrash, match="ModuleNotFoundError"):
        game_of(start(f"import {name}"))
