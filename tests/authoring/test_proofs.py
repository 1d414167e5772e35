import json
from dataclasses import replace

import pytest

from cardwright.authoring import drop as drop_checks
from cardwright.authoring.drop import (
    check_combination_is_new,
    check_drop_test,
    check_no_test_needs_it,
    check_not_given_away,
    check_words_are_tested,
)
from cardwright.authoring.module_engines import Bench
from cardwright.authoring.stage import check_nothing_later, check_passes, check_previous_fails
from cardwright.authoring.twin import check_twins, check_variations
from cardwright.authoring.wrong import check_rejections, check_wrong_engines
from cardwright.checking.failure import Failure, Status
from cardwright.checking.results import TestResult
from cardwright.course.catalog import handed_out_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import find_module
from cardwright.course.stages.derive import stage_sources
from cardwright.workspace.expansion.twin_cards import make_twin


def with_harness(sources, code):
    return {**sources, "harness.py": sources["harness.py"] + code}


def test_a_stage_that_holds_something_later(finds):
    assert list(check_nothing_later(3, stage_sources(3))) == []
    problems = list(check_nothing_later(3, with_harness(stage_sources(4), "a = 1  # module 04\n")))
    finds(problems, "still has a marker, at harness.py:")
    finds(problems, "which belongs to module 04")
    finds(problems, "mentions Fatigued")


def test_a_stage_that_fails_its_own_tests_and_earlier_ones(tmp_path, finds):
    bench = Bench(find_module(2), tmp_path)
    bench.sources = with_harness(bench.sources, "del view\n")
    problems = list(check_passes(bench))
    finds(problems, "Stage 02 fails its own tests:\ntest_02_")
    finds(problems, "Stage 02 fails tests of earlier modules:\ntest_01_")


def test_a_previous_stage_that_already_passes(bench, finds):
    assert list(check_previous_fails(bench)) == []
    bench.previous_results = bench.results
    assert len(list(check_previous_fails(bench))) == len(bench.module.stages)
    finds(check_drop_test(bench), "already passes on stage 03")


def test_a_drop_whose_answer_is_wrong(module, tmp_path, finds):
    bench = Bench(module, tmp_path)
    bench.answer = [{**card, "effects": card["effects"][:1]} for card in bench.answer]
    finds(check_drop_test(bench), "fails on stage 04 with its answer")


def test_a_drop_test_that_needs_no_card(bench, finds, monkeypatch):
    assert list(check_drop_test(bench)) == []
    passing = [result for result in bench.results if result.stage is None]
    monkeypatch.setattr(drop_checks, "run_tests", lambda *_, **__: passing)
    finds(check_drop_test(bench), "passes without the card")


def test_a_drop_with_a_word_that_no_test_has_tried(bench, tmp_path, finds):
    test = tmp_path / "test_x.py"
    test.write_text('"""Not Raise Shields."""\ncast("Arcane Intellect")\n', encoding="utf-8")
    cards = list(handed_out_cards(level_of(4)).values())
    problems = list(check_words_are_tested(bench.answer, cards, [test]))
    finds(problems, "Shield Block uses the word effect.gainArmor")
    assert not any("effect.draw" in problem for problem in problems)


def test_a_drop_that_repeats_a_handed_out_card(bench, finds):
    cards = list(handed_out_cards(level_of(4)).values())
    assert list(check_combination_is_new("Shield Block", bench.answer, cards)) == []
    cards.append({**bench.answer[0], "name": "Shield Wall", "cost": 9})
    finds(check_combination_is_new("Shield Block", bench.answer, cards), "Shield Wall")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("test_x.py", 'game.cast("Shield Block")'),
        ("1-x.json", '{"scenarios": [{"steps": [{"card": "p0:Shield Block"}]}]}'),
    ],
)
def test_another_test_that_needs_the_drop(bench, tmp_path, finds, name, text):
    (tmp_path / name).write_text(text, encoding="utf-8")
    finds(check_no_test_needs_it(bench.answer, [tmp_path / name]), "names Shield Block")


def test_a_handed_out_file_that_holds_the_answer(bench, tmp_path, finds):
    ogre = Bench(find_module(1), tmp_path).answer
    lesson, test = tmp_path / "README.md", tmp_path / "test_x.py"
    lesson.write_text(json.dumps(ogre[0], indent=2, sort_keys=True), encoding="utf-8")
    effects = ", ".join(map(json.dumps, bench.answer[0]["effects"]))
    test.write_text(f'spell("Other", {effects})', encoding="utf-8")
    finds(check_not_given_away(ogre, [lesson]), "holds the answer for Boulderfist Ogre")
    finds(check_not_given_away(bench.answer, [test]), "holds the answer for Shield Block")
    assert list(check_not_given_away(bench.answer, [lesson])) == []


def test_a_stage_that_cannot_play_the_twin(bench, finds):
    bench.engine = bench.previous_engine
    finds(check_twins(bench), "plays the twin unlike the full reference")


def test_a_twin_whose_numbers_never_matter_or_make_no_card(bench, finds):
    unplayed = replace(make_twin(bench.module, "seed"), plays=[{"setup": {}, "steps": []}])
    problems = list(check_variations(bench, {"Shield Block": {"/cost": [-1, 5]}}, [unplayed]))
    finds(problems, "varying /cost of Shield Block changes nothing")
    finds(problems, "not a valid card with /cost at -1")


def keep_one_wrong_engine(module, find, replacement):
    for file in module.folder.glob("wrong/*.toml"):
        file.unlink()
    patch = f'[[patch]]\nfile = "harness.py"\nfind = "{find}"\nreplace = "{replacement}"\n'
    (module.folder / "wrong/odd.toml").write_text(f'title = "T"\nhint = "H"\n{patch}', "utf-8")


def test_a_wrong_engine_that_no_test_catches(bench, finds):
    keep_one_wrong_engine(bench.module, "def view(", "def  view(")
    problems = list(check_wrong_engines(bench))
    finds(problems, "has 1 engines, and needs 3")
    finds(problems, "odd.toml passes every test")
    finds(problems, "signatures.json:", "is stale")


def test_a_wrong_engine_that_does_not_even_import(bench, finds):
    keep_one_wrong_engine(bench.module, "def view(", "def def view(")
    bench.write = True
    finds(check_wrong_engines(bench), "odd.toml is broken rather than wrong")
    written = json.loads((bench.module.folder / "wrong/signatures.json").read_bytes())
    assert list(written["engines"]) == ["odd"]


def test_wrong_engines_must_be_told_apart(finds):
    def run(*answers):
        failures = [
            Failure(each, "")
            if isinstance(each, Status)
            else Failure(Status.WRONG, "", digest=each)
            for each in answers
        ]
        return [
            TestResult(f"t{stage}", 4, stage, failure.status, failure=failure)
            for stage, failure in enumerate(failures, start=1)
        ]

    module = find_module(4)
    assert list(check_rejections(module, {"a": run("1"), "b": run("2")})) == []
    finds(check_rejections(module, {"a": run("1"), "b": run("1")}), "fails exactly as b")
    finds(check_rejections(module, {"a": run(Status.CRASHED, "1")}), "diagnosed as nothing")
    optional = replace(module, stages=tuple(replace(s, optional=True) for s in module.stages))
    finds(check_rejections(optional, {"a": run("1")}), "only by an optional stage")
