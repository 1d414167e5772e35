from dataclasses import replace

import pytest

from cardwright.authoring import cards as card_checks
from cardwright.authoring.cards import (
    check_cards,
    check_course_cards,
    check_each_card_has_one_place,
    check_no_card_is_named,
)
from cardwright.authoring.citations import check_comments, check_prose, check_tests_cite
from cardwright.authoring.contract import check_contract
from cardwright.authoring.layout import check_count, check_layout
from cardwright.checking.failure import Status
from cardwright.checking.results import TestResult
from cardwright.course.layout import COURSE
from cardwright.course.modules import find_module
from cardwright.course.rulebook import rules
from cardwright.course.stages.source import Source
from cardwright.documents.problems import BadFiles


def with_first_stage(module, **changes):
    return replace(module, stages=(replace(module.stages[0], **changes), *module.stages[1:]))


def test_a_sound_module_has_no_problems(module):
    assert [*check_layout(module), *check_cards(module), *check_contract(module)] == []


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"hints": ("A nudge.",)}, "needs two different, non-empty `hints`"),
        ({"hints": ("A nudge.", " ")}, "needs two different, non-empty `hints`"),
        ({"reference": ()}, "has no `reference`"),
        ({"reference": ("harness.py::nothing",)}, "There is no `nothing`"),
        ({"test_files": (), "scenario_files": ()}, "has no tests/test_04_1_"),
    ],
)
def test_an_incomplete_stage(module, finds, changes, message):
    finds(check_layout(with_first_stage(module, **changes)), "stage 1", message)


def test_an_incomplete_module(module, finds):
    (module.folder / "tests/test_healing.py").touch()
    (module.drop.folder / "twin.json").unlink()
    module.drop.test_files[0].unlink()
    module = replace(module, stages=module.stages[:2], drop=replace(module.drop, hints=()))
    problems = list(check_layout(module))
    finds(problems, "test_healing.py belongs to no stage")
    finds(problems, "twin.json is missing")
    finds(problems, "has no test_04x_")
    finds(problems, "has 2 stages")
    finds(problems, "the drop needs two")


def test_a_module_may_raise_a_limit_but_not_lower_one(module, finds):
    toml = module.folder / "module.toml"
    toml.write_text("", encoding="utf-8")
    finds(check_count(module, "tests", 31), "has 31 tests, and needs 15-30")
    toml.write_text("[limits]\ntests = 40\n", encoding="utf-8")
    assert list(check_count(module, "tests", 31)) == []
    finds(check_count(module, "tests", 14), "needs 15-40")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"refusals": []}, "refusals lacks GameOver"),
        ({"calls": ["explain"]}, "calls has explain"),
        ({"events": {"Damaged": ["target"]}}, "Damaged has fields ['target']"),
        ({"view": {"hero": ["weapon"]}}, "view.hero has weapon"),
    ],
)
def test_a_contract_that_differs_from_its_page(module, finds, changes, message):
    finds(check_contract(replace(module, contract={**module.contract, **changes})), message)


def test_a_card_handed_out_before_its_words():
    early = with_first_stage(find_module(1), card_files=(COURSE / "cards/mind-blast.json",))
    with pytest.raises(BadFiles, match="module 04"):
        list(check_cards(early))


def test_a_card_in_no_stage_or_in_two(module, finds):
    files = [COURSE / "cards/mind-blast.json", COURSE / "cards/stray.json"]
    problems = list(check_each_card_has_one_place([module, module], files))
    finds(problems, "mind-blast.json is listed by stage 1 of module 04 and by")
    finds(problems, "stray.json is in no stage")


def test_a_stale_catalog(monkeypatch, finds):
    monkeypatch.setattr(card_checks, "whole_catalog", lambda game: "A word has been added.\n")
    finds(check_course_cards(write=False), "catalog.md:1 is stale")


@pytest.mark.parametrize(
    "code", ['name == "Mind Blast"', "def cast_mind_blast(): ...", "class MindBlast: ...", "# Wisp"]
)
def test_an_engine_that_names_a_card(finds, code):
    finds(check_no_card_is_named({"x.py": f"\n{code}\n"}), "x.py:2 names")


def test_an_engine_may_use_ordinary_words():
    assert list(check_no_card_is_named({"x.py": "# A wisp of a mind, Wispy, blasted.\n"})) == []


def test_tests_must_cite_rules_and_rules_be_cited(finds):
    def result(name, *cited):
        return TestResult(name, 3, 1, Status.PASSED, cited)

    own = [rule.id for rule in rules().values() if rule.module == 3]
    assert list(check_tests_cite(find_module(3), [result("a", *own)])) == []
    results = [result("a", *own[1:]), result("b"), result("c", "effects.heal-cap", "no.such")]
    problems = list(check_tests_cite(find_module(3), results))
    finds(problems, f"cites its rule {own[0]}")
    finds(problems, "b cites no rule")
    finds(problems, "c cites effects.heal-cap", "only in module 04")
    finds(problems, "c cites no.such, which is not in the rulebook")


def test_comments_cite_real_rules(finds):
    code = '"""[effects.heal-cup]"""\nids = [card.id]  # [effects.heal-cap]\n'
    (problem,) = check_comments(Source(code, "x.py"), 4)
    assert "line 1, cites effects.heal-cup" in problem
    finds(check_comments(Source(code, "x.py"), 3), "line 2, cites effects.heal-cap")


def test_lessons_cite_real_rules(finds):
    sound = "`effects.heal-cap`, `effects.py`, `game.turn` and [catalog.md](../catalog.md)"
    assert list(check_prose("README.md", sound, 4)) == []
    finds(check_prose("README.md", sound, 3), "README.md:1 cites effects.heal-cap")
    finds(check_prose("README.md", "\n`effects.no-cap`", 4), "README.md:2 cites effects.no-cap")
