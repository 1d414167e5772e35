"""`pytest`, run as a learner or an author runs it."""

import json
import shutil
import subprocess
import sys
from textwrap import dedent

import pytest

from cardwright.course.layout import ROOT
from cardwright.course.modules import find_module


def run_pytest(folder, *arguments, typed=""):
    command = [sys.executable, "-m", "pytest", "-pno:xdist", "-pno:anyio", "-pno:cacheprovider"]
    done = subprocess.run(
        [*command, *arguments], cwd=folder, input=typed, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout + done.stderr


def write(file, text):
    file.write_text(dedent(text), encoding="utf-8")


def scenario_file(health):
    scenario = {
        "name": f"leaves-{health}",
        "why": "Mind Blast hits for 5.",
        "rules": ["effects.heal-cap"],
        "setup": {"p0": {"hand": ["Mind Blast"]}},
        "steps": [{"op": "play", "card": "p0:Mind Blast"}],
        "expect": [{"player": "p1", "health": health}],
    }
    return json.dumps({"scenarios": [scenario]})


def test_it_runs_every_test_from_any_folder(make_workspace):
    root = make_workspace(1)
    outputs = [run_pytest(folder, "-q") for folder in (root, root / "src" / "engine")]
    assert [code for code, _ in outputs] == [0, 0]
    counts = {output.splitlines()[-1].partition(" in ")[0] for _, output in outputs}
    assert len(counts) == 1
    assert counts.pop().endswith(" passed")


def test_a_new_workspace_is_not_started_rather_than_wrong(make_workspace):
    code, output = run_pytest(make_workspace(), "-x")
    assert code == 1
    assert "Not started: `load_cards` is not written yet" in output
    assert 'course/01-cards-as-data/README.md, "Stage 1:' in output
    assert "Wrong" not in output


def test_the_debugger_stops_in_the_learners_code(make_workspace):
    root = make_workspace()
    write(root / "src/harness.py", "def load_cards(cards, schema):\n    mine = 6 * 7\n    1 / 0\n")
    _, output = run_pytest(root, "-x", "--pdb", typed="p mine + 1000\nq\n")
    assert "1042" in output


def test_a_learners_own_tests_get_their_cards_and_scenarios(make_workspace):
    root = make_workspace(4)
    card = {"name": "Émile", "type": "minion", "cost": 1, "attack": 2, "health": 3}
    write(root / "cards/emile.json", json.dumps(card))
    write(
        root / "tests/test_mine.py",
        """
        def test_my_card(new_game):
            game = new_game()
            assert game.stats(game.play("Émile")) == (2, 3)

        def test_without_an_engine():
            assert [1, 2] == [1, 3]
        """,
    )
    write(root / "tests/right.json", scenario_file(25))
    write(root / "tests/wrong.json", scenario_file(24))
    write(root / "tests/broken.json", '{"scenarios": [\n,]}')
    write(root / "tests/data.json", "[1, 2, 3]")
    _, output = run_pytest(root, "tests", "-rA")
    assert "PASSED tests/test_mine.py::test_my_card" in output
    assert "PASSED tests/right.json::leaves-25" in output
    assert "Wrong: p1's health should be 24, but is 25." in output
    assert "broken.json:2:" in output
    assert "At index 1 diff: 2 != 3" in output
    assert "3 failed, 2 passed" in output


def test_a_drop_fails_for_want_of_its_card_until_it_is_there(make_workspace):
    root = make_workspace(1, drop=1)
    chosen, card = "test_01x_boulderfist_ogre", root / "cards/boulderfist-ogre.json"

    code, output = run_pytest(root, "-k", chosen)
    assert code == 1
    assert "for want of the card Boulderfist Ogre" in output
    assert "cards/boulderfist-ogre.json" in output

    write(card, '{"name": "Boulderfist Ogre", "type": "minion",\n"cost": "6"}')
    code, output = run_pytest(root, "-k", chosen)
    assert code == 1
    assert "Set up wrongly" in output
    assert "boulderfist-ogre.json:2:" in output

    shutil.copy(find_module(1).drop.answer_files[0], card)
    assert run_pytest(root, "-k", chosen)[0] == 0


def test_an_earlier_drop_is_not_upset_by_later_cards(make_workspace, cli):
    root = make_workspace(1)
    cli("drop", 1, "--answer", cwd=root, expect=0)
    cli("catch-up", 4, cwd=root, expect=0)
    cli("drop", 4, "--answer", cwd=root, expect=0)
    code, output = run_pytest(root, "-v", "-k", "test_01x or test_04x")
    assert code == 0, output
    assert "test_01x" in output
    assert "test_04x" in output


@pytest.mark.parametrize(
    ("options", "exit_code"),
    [
        (["--engine-stage=2", "--engine-child"], 0),
        (["--engine-stage=1"], 1),
        (["--engine-wrong=02/no-such-engine"], pytest.ExitCode.USAGE_ERROR),
        (["--engine-stage=2", "--engine-reference"], pytest.ExitCode.USAGE_ERROR),
    ],
)
def test_an_author_chooses_the_engine(options, exit_code):
    code, output = run_pytest(ROOT, "course/02-events", *options)
    assert code == exit_code, output
    assert "Traceback" not in output


def test_it_stays_out_of_other_projects(tmp_path):
    write(tmp_path / "scenarios.json", scenario_file(25))
    write(
        tmp_path / "test_other.py",
        """
        import sys

        def test_nothing_was_loaded(request):
            assert "cardwright.workspace.pytest_entry" in sys.modules
            assert "cardwright.engines" not in sys.modules
        """,
    )
    code, output = run_pytest(tmp_path)
    assert code == 0, output
    assert "1 passed" in output
