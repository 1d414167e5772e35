import json

from cardwright.authoring import lint, verify
from cardwright.authoring.lint import RUFF_RULES, lint_stages
from cardwright.course.layout import ROOT
from cardwright.course.modules import all_modules
from cardwright.course.stages.imports import LINE_LENGTH
from cardwright.support.errors import BadInput
from cardwright.support.toml import read_toml


def test_each_stage_is_linted_against_its_own_engine():
    harness = "from engine import LIMIT\n\nNAME: str = LIMIT\n"
    sound = {"engine/__init__.py": 'LIMIT = "seven"\n', "harness.py": harness}
    spoiled = {"engine/__init__.py": "import os\n\nLIMIT = 7\n", "harness.py": harness}
    (first, ruff), (second, mypy) = lint_stages({1: sound, 2: spoiled})
    assert (first, second) == (2, 2)
    assert ruff.startswith("ruff, at stage 02: engine")
    assert mypy.startswith("mypy, at stage 02: harness.py:3: error: Incompatible types")


def test_stages_are_held_to_the_rules_of_the_project():
    settings = read_toml(ROOT / "pyproject.toml")["tool"]["ruff"]
    assert (settings["lint"]["select"], settings["line-length"]) == (RUFF_RULES, LINE_LENGTH)


def test_without_the_linters_there_is_no_pass(cli, monkeypatch):
    monkeypatch.setattr(lint, "find_spec", lambda name: None)
    result = cli("verify-course", 1, "--only", "lint", expect=3)
    assert "cannot verify: The stages were not linted, for want of ruff and mypy" in result.output


def test_one_check_that_cannot_read_its_file_does_not_stop_the_rest(cli, monkeypatch):
    def unreadable(module):
        yield "Found first."
        raise BadInput("Then unreadable.")

    monkeypatch.setattr(verify, "check_layout", unreadable)
    output = cli("verify-course", 1, "--only=layout", "--only=contract", expect=1).output
    assert "01-cards-as-data: layout\n  - Found first.\n  - Then unreadable.\n" in output
    assert "01-cards-as-data  FAIL    ok" in output


def test_every_module_is_reported_from_parallel_jobs(cli):
    result = cli("verify-course", "--only=contract", "--jobs=2", "--json", expect=0)
    checks = json.loads(result.stdout)["checks"]
    assert [check["subject"] for check in checks] == [m.folder.name for m in all_modules()]
    assert {check["status"] for check in checks} == {"passed"}


def test_an_unknown_module_is_bad_usage(cli):
    assert "There is no module '99'" in cli("verify-course", 99, expect=2).output
