"""The TypeScript starter, and a whole engine built on it, through every command."""

import json

import pytest

import cardwright
from cardwright.analysis.unseen.batches import make_batch, orders_for_cells, orders_for_games
from cardwright.analysis.unseen.trying import failing_trials, parting_in
from cardwright.checking.run import run_tests
from cardwright.course.modules import engine_modules_through
from cardwright.engines.connection import connect
from cardwright.engines.faults import Fault
from cardwright.engines.launch import engine_spec
from cardwright.engines.spec import Limits
from cardwright.grading.sample_class import do_drop, write_card
from cardwright.workspace.modules import start_module

pytestmark = pytest.mark.proof

MODULES = engine_modules_through(24)
# Generating cases costs more than playing them, so each module gets one batch of each kind.
SEED, GAMES = "typescript", 4


@pytest.fixture(autouse=True)
def _no_packages_from_elsewhere(monkeypatch):
    monkeypatch.delenv("NODE_PATH", raising=False)


@pytest.fixture
def starter(cli, node_modules, tmp_path, monkeypatch):
    cli("init", "--track", "typescript", tmp_path / "Zoë's (1st) engine", expect=0)
    monkeypatch.setenv("NODE_PATH", str(node_modules))
    return tmp_path / "Zoë's (1st) engine"


@pytest.fixture(scope="module")
def finished(typescript_workspace):
    """Drops 01-03 are finished and 04 is open."""
    workspace = typescript_workspace()
    for number in (1, 2, 3):
        do_drop(workspace, number)
        start_module(workspace, number + 1)
    write_card(workspace, 4)
    return workspace.root


@pytest.fixture(scope="module")
def engine(typescript_engine):
    with connect(typescript_engine) as connected:
        yield connected


def fault_of(root, body, **limits):
    harness = f"export function loadCards(): unknown {{\n  {body}\n}}\n"
    (root / "src" / "harness.ts").write_text(harness, encoding="utf-8")
    with connect(engine_spec(root, Limits(**limits))) as engine, pytest.raises(Fault) as caught:
        engine.load_cards([], {})
    return caught.value


def test_the_starter_has_started_no_call(starter):
    results = run_tests(engine_spec(starter), [1])
    assert {result.status for result in results} == {"not-started"}
    harness = (starter / "src" / "harness.ts").read_text(encoding="utf-8")
    assert harness.count("export function") == harness.count("throw new NotStarted") > 0
    assert list(starter.glob("src/**/*.py")) == []


def test_the_engine_passes_check(cli, finished):
    assert "Module 04 passes." in cli("check", cwd=finished, expect=0).output


def test_the_library_plays_on_it_as_on_the_reference(typescript_workspace, tmp_path):
    start_module(workspace := typescript_workspace(), 12)
    with cardwright.Engine(workspace.root) as engine:
        game = engine.new_game(decks=workspace.course / "decks" / "12-brawl.json", seed=1)
        while game.outcome is None:
            game.act(str(game.legal_actions[-1]))
    game.save(tmp_path / "game.capture.json")
    assert cardwright.Engine().load_game(tmp_path / "game.capture.json").outcome == game.outcome


def test_the_engine_passes_the_tests_of_every_module(typescript_engine, engine):
    results = run_tests(typescript_engine, MODULES, engine=engine)
    assert {result.module for result in results} == {*MODULES}
    assert [result for result in results if result.status != "passed"] == []


@pytest.mark.parametrize("module", MODULES)
def test_the_engine_plays_unseen_cards_as_the_reference_does(engine, module):
    for order in (orders_for_cells(SEED, module)[0], *orders_for_games(SEED, [module], GAMES)):
        batch = make_batch(order)
        assert batch.trials and not batch.crashes
        differing = [trial.case for trial, _ in failing_trials(engine, batch.trials)]
        assert not differing, parting_in(engine, differing[0])


def test_a_drop_is_checked_with_the_workspaces_packages(cli, git, finished):
    verdict = json.loads(cli("expansion-check", "--json", cwd=finished, expect=0).stdout)
    assert [each["check"] for each in verdict["checks"]][-1] == "twin"
    assert "node_modules" not in git(finished, "ls-files")


def test_a_hand_in_gets_full_marks_with_the_graders_packages_and_no_score_without(
    cli, finished, node_modules, tmp_path, monkeypatch
):
    def grade(expect):
        arguments = (tmp_path / "work.zip", "--through", 4, "--out", tmp_path / "out")
        cli("grade", *arguments, expect=expect)
        return json.loads((tmp_path / "out" / "results" / "work.json").read_bytes())

    cli("submit", "--no-rehearsal", "-o", tmp_path / "work.zip", cwd=finished, expect=0)
    result = grade(expect=3)
    assert (result["status"], result["score"]) == ("grader-fault", None)
    assert "NODE_PATH" in result["reason"]

    monkeypatch.setenv("NODE_PATH", str(node_modules))
    result = grade(expect=0)
    assert [drop["status"] for drop in result["drops"]] == ["passed"] * 4
    assert result["score"] == result["max_score"] > 0
    assert result["flags"] == []


def test_a_missing_package_is_named_with_its_remedy(cli, starter, monkeypatch):
    (starter / "src" / "harness.ts").write_text('import "absent-package";', encoding="utf-8")
    assert "`absent-package` is not installed" in cli("check", cwd=starter, expect=3).output
    monkeypatch.delenv("NODE_PATH")
    assert "Run `npm install`" in cli("check", cwd=starter, expect=3).output


def test_printing_does_not_break_the_protocol_and_is_shown(starter):
    harness = 'export function loadCards() { console.log("one"); process.stdout.write("two"); }'
    (starter / "src" / "harness.ts").write_text(harness, encoding="utf-8")
    with connect(engine_spec(starter)) as engine:
        engine.load_cards([], {})
        assert engine.output() == "one\ntwo"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return (null as any).name;", "crashed: TypeError"),
        ("return 1 +;", "crashed: SyntaxError"),
        ('return require("engine/mistyped");', "crashed: Error: Cannot find module"),
    ],
)
def test_a_crash_points_at_the_learners_line(starter, body, said):
    fault = fault_of(starter, body)
    assert said in fault.message
    assert [(each.file, each.line, each.code) for each in fault.frames] == [
        ("src/harness.ts", 2, body)
    ]


def test_an_endless_loop_is_stopped_by_cpu_time(starter):
    fault = fault_of(starter, "for (;;) {}", call_seconds=1)
    assert fault.status == "timed-out"
    assert "after 1 s of CPU time" in fault.message


def test_node_starts_under_the_smallest_memory_limit_and_is_held_to_it(starter):
    hoard = "const all = []; while (all.length < 100) all.push(Buffer.alloc(1e7, 1)); for (;;) {}"
    fault = fault_of(starter, hoard, memory_mb=256)
    assert "`load_cards` crashed: it ran out of memory" in fault.message


def test_the_reference_is_said_to_be_python(cli, git, starter):
    assert "for Python only" in cli("catch-up", 1, cwd=starter, expect=2).output
    assert git(starter, "status", "--porcelain") == ""
    cli("hint", cwd=starter, expect=0)
    assert "in Python only" in cli("hint", cwd=starter, expect=0).output


def test_reset_goes_back_to_the_typescript_starter(cli, starter):
    harness = starter / "src" / "harness.ts"
    original = harness.read_bytes()
    harness.write_bytes(b"// a false start")
    cli("reset", cwd=starter, expect=0)
    assert harness.read_bytes() == original
    assert not (starter / "src" / "harness.py").exists()
