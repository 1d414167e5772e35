"""Rules text in `cards`, `validate` and `text_sha`, as a learner meets it."""

import json
import subprocess
import sys

from cardwright.play.rules_text import text_sha
from cardwright.testing import keyword, minion, spell

SIP = spell("Sip", {"draw": {"count": 2}})


def write(path, value):
    path.write_text(json.dumps(value), encoding="utf-8")


def test_validate_shows_the_valid_cards_and_then_the_problems(cli, tmp_path):
    write(tmp_path / "sip.json", SIP)
    write(tmp_path / "ox.json", minion("Ox"))
    write(tmp_path / "bad.json", minion("Bad", cost="1", keywords=["taunt"]))
    write(tmp_path / "stout.json", keyword("stout", keywords=["taunt"]))
    shown = cli("validate", ".", cwd=tmp_path, expect=2).output
    assert shown.startswith("Sip: Draw 2 cards.\nstout: Taunt.\n\nbad.json")
    assert "Ox: (no text)" in cli("validate", "ox.json", cwd=tmp_path, expect=0).output
    [card] = json.loads(cli("validate", "sip.json", "--json", cwd=tmp_path).stdout)["cards"]
    assert card["text_sha"] == text_sha("Draw 2 cards.")


def test_cards_takes_text_from_the_engine_once_it_renders(cli, make_workspace):
    root = make_workspace(20)
    assert (root / "course" / "text-templates.json").is_file()
    harness = root / "src" / "harness.py"
    written = harness.read_text(encoding="utf-8")

    def shown_with(body):
        harness.write_text(f"{written}\ndef render_text(*_):\n    {body}\n", encoding="utf-8")
        return cli("cards", cwd=root, expect=0)

    assert "All mine." in shown_with("return 'All mine.'").stdout
    assert "Draw 2 cards." in shown_with("raise NotImplementedError").stdout
    crashed = shown_with("return 1 // 0")
    assert "Draw 2 cards." in crashed.stdout
    assert "ZeroDivisionError" in crashed.stderr


def test_an_early_workspace_pins_the_references_text_under_pytest(cli, make_workspace):
    root = make_workspace(4)
    assert not (root / "course" / "text-templates.json").exists()
    write(root / "cards" / "sip.json", SIP)
    assert "Draw 2 cards." in cli("cards", cwd=root, expect=0).stdout
    scenario = {
        "name": "held",
        "why": "It can be held.",
        "rules": ["effects.heal-cap"],
        "setup": {"p0": {"hand": ["Sip"]}},
        "steps": [],
        "expect": [{"card": "p0:Sip", "zone": "hand"}],
    }
    pinned = {"card": "Sip", "text_sha": text_sha("Draw 2 cards."), "scenarios": [scenario]}
    write(root / "tests" / "sip.json", pinned)
    command = [sys.executable, "-m", "pytest", "tests"]
    assert subprocess.run(command, cwd=root, capture_output=True, check=False).returncode == 0

    write(root / "cards" / "sip.json", spell("Sip", {"draw": {"count": 3}}))
    run = subprocess.run(command, cwd=root, capture_output=True, check=False)
    assert run.returncode == 1
    assert b"Draw 3 cards." in run.stdout
