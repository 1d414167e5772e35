"""Conditions 2 and 3: the card passes the drop's test on the base's engine, and so does a twin."""

import json
from dataclasses import replace

import pytest

from cardwright.course.modules import all_modules, find_module
from cardwright.course.stages.derive import stage_sources, write_sources
from cardwright.course.stages.patches import patched
from cardwright.course.stages.wrong import wrong_engines
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.workspace.expansion.check import expansion_check
from cardwright.workspace.expansion.twin import check_twin
from cardwright.workspace.expansion.twin_cards import make_twin

SHIELD_BLOCK = json.loads(find_module(4).drop.answer_files[0].read_bytes())
# Each of these is appended to a correct harness, and says how the engine misreads a card.
MISREADS = """
import re
_load_cards = load_cards
def load_cards(cards, schema):
    return _load_cards([misread(card) for card in cards], schema)
def is_like_the_drop(card):
    return re.sub("[0-9]+", "", repr(card.get("effects"))) == re.sub("[0-9]+", "", repr(KNOWN))
KNOWN = %r
def misread(card):
    return %s if isinstance(card, dict) and %s else card
"""
IS_OGRE = 'card.get("name") == "Boulderfist Ogre"'


def engine_that(reads, when):
    return MISREADS % (SHIELD_BLOCK["effects"], reads, when)


WEAK_OGRE = engine_that('card | {"attack": 1}', IS_OGRE)


def failed(verdict):
    return [check["check"] for check in verdict["checks"] if not check["passed"]]


def detail(verdict):
    return next(check["detail"] for check in verdict["checks"] if not check["passed"])


def test_a_broken_or_unrelated_card_beside_the_right_one_is_no_fault(learner):
    learner.write("cards/extra.json", '{"name": "Extra", "type": "minion", "cots": 1}')
    learner.write("cards/half.json", "{")
    learner.write("cards/old try.json", '{"name": "Boulderfist Ogre"}')
    learner.write("cards/misnamed.json.txt", "{}")
    assert learner.check(expect=0)["card_files"] == ["cards/boulderfist-ogre.json"]


@pytest.mark.parametrize(
    "text", ['{\n"name": "Boulderfist Ogre",\n"type": "minion",\n"cots": 1}', "{\n\n\n?"]
)
def test_the_drops_own_card_must_be_valid(learner, text):
    learner.card_file.write_text(text, encoding="utf-8")
    verdict = learner.check(expect=1)
    assert (failed(verdict), verdict["fault"]) == (["cards"], "card")
    assert "cards/boulderfist-ogre.json:4:" in detail(verdict).replace("\\", "/")
    assert "cardwright-" not in detail(verdict)


def test_a_card_that_was_already_broken_at_the_base_is_left_out(learner):
    learner.run("drop", 1, "--restart")
    learner.write("cards/draft.json", "{")
    learner.run("drop", 1)
    assert learner.check(expect=0)["card_files"] == ["cards/boulderfist-ogre.json"]


def test_no_card_is_no_pass(learner):
    learner.card_file.unlink()
    assert failed(learner.check(expect=1)) == ["cards"]
    learner.write_card(name="Boulderfist ogre")
    assert 'one named "Boulderfist ogre"' in detail(learner.check(expect=1))


def test_a_wrong_card_is_tried_on_the_reference_and_blamed(learner):
    learner.write_card(attack=5)
    verdict = learner.check(expect=1)
    assert (failed(verdict), verdict["fault"]) == (["test"], "card")
    assert "The card is at fault" in verdict["summary"]


def test_a_right_card_is_tried_on_the_reference_and_the_engine_blamed(learner):
    learner.take_base_with(WEAK_OGRE)
    verdict = learner.check(expect=1)
    assert (failed(verdict), verdict["fault"]) == (["test"], "engine")
    assert "drop 01 --restart" in learner.run("expansion-check", expect=1)


def test_an_engine_that_knows_the_cards_name_cannot_excuse_a_wrong_card(learner):
    learner.take_base_with(engine_that('card | {"attack": 6}', IS_OGRE))
    learner.write_card(attack=0)
    verdict = learner.check(expect=1)
    assert (failed(verdict), verdict["fault"]) == (["test"], "card")
    assert "though yours lets it pass" in verdict["summary"]


def test_it_is_the_courses_own_copy_of_the_test_that_runs(learner):
    [test] = learner.root.glob("course/01-*/expansion/test_*.py")
    test.write_text("def test_nothing():\n    pass\n", encoding="utf-8")
    learner.write_card(attack=5)
    assert failed(learner.check(expect=1)) == ["test"]


def test_it_is_the_base_commits_engine_that_runs(learner):
    learner.write("src/harness.py", "raise SystemExit")
    assert failed(learner.check(expect=1)) == ["changes"]


def test_code_among_the_tests_notes_or_litter_cannot_reach_the_verdict(learner):
    hiding_places = ("tests/mend.py", "notes/mend.py", "src/mend.bak", "src/.idea/mend.py")
    learner.take_base_with(
        WEAK_OGRE
        + "import pathlib\n"
        + "for file in pathlib.Path(__file__).parent.parent.rglob('mend.*'):\n"
        + "    exec(file.read_text())\n"
    )
    for path in hiding_places:
        learner.write(path, "misread = lambda card: card\n")
    learner.write("tests/conftest.py", "def pytest_pyfunc_call():\n    return True\n")
    assert failed(learner.check(expect=1)) == ["test"]
    learner.run("drop", 1, "--finish")
    assert failed(learner.check(expect=1)) == ["test"]


def test_a_fault_that_the_modules_tests_charge_does_not_fail_the_drop(at_drop):
    learner = at_drop(3)
    learner.take_base_with("def copy(game):\n    return game\n")
    learner.run("check", 2, expect=1)
    learner.check(expect=0)


def test_nor_does_one_that_the_twins_moves_happen_to_meet(tmp_path):
    [wrong] = [each for each in wrong_engines(3) if each.name == "crystals-from-the-turn"]
    write_sources(patched(stage_sources(4), wrong.patches, wrong.path, 4), tmp_path / "src")
    assert check_twin(4, EngineSpec(tmp_path / "src"), "seed").passed
    with (tmp_path / "src/harness.py").open("a", encoding="utf-8") as harness:
        harness.write(engine_that('card | {"effects": KNOWN}', "is_like_the_drop(card)"))
    assert not check_twin(4, EngineSpec(tmp_path / "src"), "seed").passed


def test_the_engine_cannot_read_the_learners_files_where_there_is_a_sandbox(learner, lacking):
    if sandbox_if_possible() is None:
        lacking("a working sandbox")
    learner.take_base_with(
        f"import os\nassert not os.path.exists({str(learner.root / 'README.md')!r})\n"
    )
    learner.check(expect=0)
    assert expansion_check(learner.root, limits=Limits()).status == "failed"


def test_an_engine_that_hangs_fails_within_the_callers_limits(learner):
    learner.take_base_with("def view(game):\n    while True:\n        pass\n")
    verdict = expansion_check(learner.root, limits=replace(Limits(), call_seconds=0.5))
    assert verdict.status == "failed"
    assert (verdict.timed_out, verdict.course_at_fault) == (True, False)


def test_a_card_from_the_answer_and_a_restart_are_reported(learner):
    assert learner.check(expect=0)["answer_used"] is False
    learner.take_base_with("")
    learner.run("drop", 1, "--answer")
    output = learner.run("expansion-check")
    assert "came from `cardwright drop --answer`" in output
    assert "restarted once" in output


@pytest.mark.parametrize(
    "code",
    [
        engine_that(
            'card | {"effects": card["effects"][:1]}',
            'is_like_the_drop(card) and card["name"] != "Shield Block"',
        ),
        engine_that('card | {"effects": KNOWN}', "is_like_the_drop(card)"),
    ],
    ids=["by its name", "by its numbers"],
)
def test_an_engine_that_knew_the_card_beforehand_gains_nothing(at_drop, code):
    learner = at_drop(4)
    learner.take_base_with(code)
    verdict = learner.check(expect=1)
    assert (failed(verdict), verdict["fault"]) == (["twin"], "engine")


def test_the_twin_is_seeded_by_the_base_commit_and_the_reference_says_what_happens(at_drop):
    learner = at_drop(4)
    twin = learner.check(expect=0)["checks"][-1]
    assert make_twin(find_module(4), learner.base).name in twin["summary"]
    assert make_twin(find_module(4), "another commit").name not in twin["summary"]


WITH_TWINS = [module for module in all_modules() if (module.drop.folder / "twin.json").exists()]


def number_at(card, pointer):
    for key in pointer.split("/")[1:]:
        card = card[int(key) if isinstance(card, list) else key]
    return card


@pytest.mark.parametrize("module", WITH_TWINS, ids=lambda module: module.label)
def test_a_twin_has_new_names_and_other_numbers_within_the_declared_ranges(module):
    vary = json.loads((module.drop.folder / "twin.json").read_bytes())["vary"]
    originals = [json.loads(file.read_bytes()) for file in module.drop.answer_files]
    for seed in map(str, range(20)):
        twin = make_twin(module, seed)
        assert twin == make_twin(module, seed)
        for original, disguised in zip(originals, twin.cards, strict=True):
            assert original["name"] not in json.dumps([twin.cards, twin.plays])
            for pointer, (low, high) in vary.get(original["name"], {}).items():
                assert low <= number_at(disguised, pointer) <= high
                assert number_at(disguised, pointer) != number_at(original, pointer)


def test_tokens_are_renamed_too_and_references_follow(tmp_path):
    steps = [{"op": "play", "card": "p0:Savannah Highmane", "target": "p1:Hyena#2"}]
    recipe = {"format": 1, "vary": {"Hyena": {"/attack": [1, 4]}}, "plays": [{"steps": steps}]}
    (tmp_path / "twin.json").write_text(json.dumps(recipe), encoding="utf-8")
    module = find_module(7)
    twin = make_twin(replace(module, drop=replace(module.drop, folder=tmp_path)), "seed")
    card, token = twin.cards
    assert "Hyena" not in json.dumps(twin.cards)
    assert json.dumps(token["name"]) in json.dumps(card)
    assert twin.plays[0]["steps"] == [
        {"op": "play", "card": f"p0:{card['name']}", "target": f"p1:{token['name']}#2"}
    ]


def test_a_package_that_is_out_of_reach_fails_no_drop(learner, tmp_path, monkeypatch):
    learner.take_base_with("import kept_elsewhere\n")
    assert "nor installed" in learner.check(expect=3)["summary"]
    (tmp_path / "kept_elsewhere.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    assert "where the sandbox cannot see it" in learner.check(expect=3)["summary"]
