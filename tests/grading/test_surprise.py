"""`surprise`, and `grade --drops`."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from cardwright.course.levels import level_of
from cardwright.course.schema import card_schema, matches
from cardwright.course.stages.derive import write_stage
from cardwright.course.stages.wrong import write_wrong_engine, wrong_engines
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec
from cardwright.grading.exports.private_drops import private_drop_files
from cardwright.grading.sample_class import add_to_harness
from cardwright.grading.surprise.drop import course_cards, read_drop, write_drop
from cardwright.grading.surprise.generating import generate
from cardwright.grading.surprise.proof import References, play_on, prove, references, transcript
from cardwright.support.errors import BadInput
from cardwright.support.json_values import replaced_at

from .test_whole_class import contents

BOLT = {
    "name": "Private Bolt",
    "type": "spell",
    "cost": 1,
    "effects": [{"damage": {"to": "enemyHero", "amount": 3}}],
}
CAST = [
    {"op": "play", "card": "p0:Private Bolt"},
    {"op": "expect", "that": [{"player": "p1", "health": 27}]},
]
PLAY = {"setup": {"p0": {"hand": ["Private Bolt"]}}, "steps": CAST}
# Right for every card of the course, and for no other.
KNOWS_THE_COURSES_CARDS = """
_load_cards = load_cards

def load_cards(cards, schema):
    def only_first(card):
        return {{**card, "effects": card["effects"][:1]}} if "effects" in card else card
    return _load_cards([c if c["name"] in {names!r} else only_first(c) for c in cards], schema)
"""


def write(folder, cards=(BOLT,), **keys):
    (folder / "cards").mkdir(parents=True, exist_ok=True)
    for index, card in enumerate(cards):
        (folder / "cards" / f"{index}.json").write_text(json.dumps(card), encoding="utf-8")
    document = {"module": 4, "plays": [PLAY], **keys}
    (folder / "surprise.json").write_text(json.dumps(document), encoding="utf-8")
    return folder


@pytest.fixture(scope="module")
def engines():
    with references(4) as both:
        yield both


@pytest.fixture(scope="module")
def generated(cli, tmp_path_factory):
    folder = tmp_path_factory.mktemp("generated") / "drop"
    cli("surprise", "generate", folder, "--module", "04", "--seed", "term", expect=0)
    return folder


def passes(src, proved):
    with connect(EngineSpec(src)) as engine:
        return all(play.passed for play in play_on(engine, proved))


def test_a_seed_gives_the_same_files_in_any_process_and_another_seed_others(generated, tmp_path):
    for name, seed, cards in (("same", "term", 4), ("other", "next term", 1)):
        options = ["--module=4", f"--seed={seed}", f"--cards={cards}"]
        command = [sys.executable, "-m", "cardwright", "surprise", "generate", name, *options]
        environment = os.environ | {"PYTHONHASHSEED": "7"}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    assert contents(tmp_path / "same") == contents(generated)
    assert read_drop(tmp_path / "other").cards[0] not in read_drop(generated).cards


def test_a_generated_drop_catches_wrong_engines(generated, engines, tmp_path):
    proved = prove(read_drop(generated), engines)
    write_stage(4, src := tmp_path / "src")
    assert passes(src, proved)
    with (src / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write(KNOWS_THE_COURSES_CARDS.format(names=list(course_cards(4))))
    assert not passes(src, proved)

    # No play can show what a rebuild does with a card that has changed.
    caught, known = 0, [each for each in wrong_engines(4) if "rebuild" not in each.name]
    for wrong in known:
        write_wrong_engine(wrong, src)
        caught += not passes(src, proved)
    assert caught > len(known) / 2


def test_no_play_kills_a_minion_before_the_module_that_settles_it(tmp_path):
    with references(5) as both:
        proved = prove(generate(tmp_path, 5, "1", both, cards=2), both)
    views = [snapshot.view for play in proved.expected for snapshot in play]
    minions = [card for view in views for side in view["players"] for card in side["board"]]
    assert min(card["health"] for card in minions) > 0


def test_a_later_module_gets_cards_in_its_own_words(cli, tmp_path):
    cli("surprise", "generate", "--module=9", "--seed=1", "--cards=2", cwd=tmp_path, expect=0)
    drop = read_drop(tmp_path / "surprises" / "09")
    for card in drop.cards:
        assert max(match.module for match in matches(card, card_schema(level_of(9)))) == 9
        assert card["name"] not in course_cards(9)


@pytest.mark.parametrize("module", [1, 17, 21, 23, 24])
def test_every_game_gets_a_drop_of_just_the_cards_asked_for(module, tmp_path):
    with references(module) as both:
        write_drop(generate(tmp_path, module, "1", both, cards=1, plays=2))
        proved = prove(drop := read_drop(tmp_path), both)
        assert [play.passed for play in play_on(both.finished, proved)] == [True, True]
    [card] = drop.cards
    assert card["name"] not in course_cards(module)
    assert card["name"] in "\n".join(transcript(proved))


def test_each_effect_of_a_generated_card_changes_some_play(generated, engines):
    proved = prove(drop := read_drop(generated), engines)
    texts = [(at, card) for at, card in enumerate(drop.cards) if "effects" in card]
    assert (len(drop.cards), len(drop.plays)) == (4, 12)
    assert texts
    for at, card in texts:
        for index in range(len(card["effects"])):
            cards = replaced_at(drop.cards, (at, "effects", index), {"draw": {"count": 0}})
            weaker = replace(proved, drop=replace(drop, cards=cards))
            assert not all(play.passed for play in play_on(engines.stage, weaker))


@pytest.mark.parametrize("has_folder", [False, True])
def test_a_drop_of_course_cards_alone_is_a_hidden_test(cli, tmp_path, has_folder):
    yeti = {"card": "Chillwind Yeti", "damage": 2}
    write(folder := tmp_path / "hidden", [], module=1, plays=[{"setup": {"p0": {"board": [yeti]}}}])
    if not has_folder:
        (folder / "cards").rmdir()
    assert "1 play of the course's cards" in cli("surprise", "prove", folder, expect=0).output
    with references(1) as both:
        proved = prove(read_drop(folder), both)
    [wrong] = [each for each in wrong_engines(1) if each.name == "one-health-number"]
    write_wrong_engine(wrong, src := tmp_path / "src")
    assert not passes(src, proved)
    policy = SimpleNamespace(surprises=[proved])
    assert list(private_drop_files(policy)) == ["drops/hidden/surprise.json"]


def test_new_scaffolds_and_then_proves_the_instructors_edits(cli, tmp_path):
    cli("surprise", "new", "exam", "--module", 4, cwd=tmp_path, expect=0)
    shutil.rmtree(tmp_path / "exam" / "cards")
    write(tmp_path / "exam")
    assert "1 play of Private Bolt" in cli("surprise", "new", tmp_path / "exam", expect=0).output
    assert "amount=3" in (tmp_path / "exam" / "expected.txt").read_text(encoding="utf-8")

    write(tmp_path / "exam", [{**BOLT, "effects": BOLT["effects"] * 2}])
    said = cli("surprise", "prove", tmp_path, expect=2).output
    assert "play 1 fails on the reference" in said
    assert "24" in said
    before = contents(tmp_path)
    assert "not empty" in cli("surprise", "generate", tmp_path, "--module=4", expect=2).output
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"format": 2}, "Upgrade cardwright"),
        ({"point": 3}, 'Did you mean "points"'),
        ({"module": 99}, "no module 99"),
        ({"module": "four"}, "module"),
        ({"module": 3}, "module 04"),
        ({"plays": []}, "plays"),
        ({"cards": []}, "Private Bolt. is not in cards/"),
        ({"cards": [{**BOLT, "name": "Private Bolts"}]}, 'Did you mean "Private Bolts"'),
        ({"cards": [BOLT, {**BOLT, "name": "Spare"}]}, "no play has Spare"),
        ({"plays": [{**PLAY, "steps": CAST * 2}]}, "refused"),
    ],
)
def test_a_faulty_drop_is_explained(engines, tmp_path, changes, said):
    with pytest.raises(BadInput, match=said):
        prove(read_drop(write(tmp_path, **changes)), engines)


def test_a_play_on_which_the_stage_and_the_finished_reference_differ_is_refused(engines, tmp_path):
    write_stage(4, src := tmp_path / "src")
    with (src / "harness.py").open("a", encoding="utf-8") as harness:
        harness.write(KNOWS_THE_COURSES_CARDS.format(names=[]))
    card = {**BOLT, "effects": [*BOLT["effects"], {"gainArmor": {"amount": 1}}]}
    with connect(EngineSpec(src)) as later, pytest.raises(BadInput, match="later modules"):
        prove(read_drop(write(tmp_path / "drop", [card])), References(engines.stage, later))


def test_each_drop_has_a_column_and_a_regrade_plays_only_what_changed(enrol, grade, tmp_path):
    def minion(folder, name, plays=1, **keys):
        card = {"name": name, "type": "minion", "cost": 1, "attack": 2, "health": 3}
        setups = [{"setup": {"p0": {"board": [each]}}} for each in [name, "Chillwind Yeti"]]
        write(tmp_path / "drops" / folder, [card], module=1, plays=setups[:plays], **keys)

    def run():
        log.write_text("", encoding="utf-8")
        row = grade(options=["--drops", "drops", "--no-sandbox"])["work"]
        return row, set(log.read_text(encoding="utf-8").splitlines())

    log = tmp_path / "placed"
    watching = f"""
_place = place
def place(game, placement):
    with open({str(log)!r}, "a") as log:
        print(placement["name"], file=log)
    return _place(game, placement | {{"damage": 1}} if len(placement["name"]) == 3 else placement)
"""
    add_to_harness(enrol("work"), watching)
    minion("first", "Plain")
    write(tmp_path / "drops" / "too-late")
    row, _ = run()
    assert (row["surprise_first"], row["score"], row["max_score"]) == ("2", "10", "12")
    assert "Passed over the drop too-late" in grade.output

    minion("first", "Plain", points=5)
    minion("second", "Odd", plays=2)
    row, placed = run()
    assert (row["surprise_first"], row["surprise_second"], row["score"]) == ("5", "1", "14")
    assert placed == {"Odd", "Chillwind Yeti"}
    report = (tmp_path / "out" / "feedback" / "work.txt").read_text(encoding="utf-8")
    assert "wrong: play 1" in report
    assert "Odd" not in report
    detail = (tmp_path / "out" / "grades.json").read_text(encoding="utf-8")
    assert "Odd's health should be 3, but is 2" in detail

    assert run() == (row, set())
    assert "(1 unchanged since the last run)" in grade.output
