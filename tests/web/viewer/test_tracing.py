"""The reference's two optional calls, and what the viewer makes of an engine without them."""

import json
from dataclasses import replace
from itertools import islice

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.course.registry import default_game
from cardwright.course.schema import card_schema
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.driver.session import Session
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.match import Match
from cardwright.web.viewer.optional_calls import checked_explanations, checked_trace
from cardwright.web.viewer.story import tell
from cardwright.web.viewer.story_builders import scenario_story
from cardwright.web.viewer.timeline import MOST_EVENTS_A_STEP

CARDS = read_course_cards(card_files(20))


@pytest.fixture(scope="module")
def reference():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


def story_of(engine, path):
    module = int(path[:2])
    [file] = COURSE.glob(f"{path[:2]}-*/scenarios/{path[3:]}.json")
    scenario = json.loads(file.read_bytes())["scenarios"][0]
    story = scenario_story(
        engine, read_course_cards(card_files(module)), scenario, level_of(module)
    )
    assert story.verdict is None
    return story


def test_a_trigger_is_caused_by_the_hit_that_it_answers_and_waits_its_turn(reference):
    story = story_of(reference, "06/3-who-goes-first")
    told = [
        (each.event["event"], each.cause, [story.names[w["source"]] for w in each.waiting])
        for each in story.steps[-1].moments
    ]
    assert told == [
        ("Played", None, []),
        ("Damaged", 0, []),
        ("Damaged", 0, ["Acolyte of Pain", "Armorsmith"]),
        ("Triggered", 2, ["Armorsmith"]),
        ("Drawn", 3, ["Armorsmith"]),
        ("Triggered", 1, []),
        ("ArmorGained", 5, []),
    ]


def test_two_answers_to_one_attack_do_not_cause_each_other(reference):
    moments = story_of(reference, "18/2-noble-sacrifice").steps[-1].moments
    assert [each.cause for each in moments if each.event["event"] == "Triggered"] == [None, None]


@pytest.mark.parametrize(("decks", "seed"), [("20-tricks", 1), ("20-tricks", 2), ("12-brawl", 3)])
def test_watching_changes_nothing_and_explains_every_number(reference, decks, seed):
    reference.begin_test()
    library = reference.shared_library(CARDS, card_schema(level_of(20)))
    reader, file = decks_of(default_game()), COURSE / "decks" / f"{decks}.json"
    start = reader.opening(reader.read(file, CARDS), CARDS, level_of(20), seed)
    match = Match.start(reference, library, start)
    watched, printed = reference.copy(match.handle), {card["name"]: card for card in CARDS}
    explained = 0
    for action in moves(match, [default_bot] * 2, seed):
        match.act(action)
        moments = reference.call("trace", watched, action).value
        assert all(each["cause"] is None or each["cause"] < at for at, each in enumerate(moments))
        told = checked_explanations(reference.call("explain", watched).value)
        values = {(each["id"], each["stat"]): each["contributions"][-1]["value"] for each in told}
        for card in (card for side in match.view()["players"] for card in side["board"]):
            for stat, key in (("attack", "attack"), ("health", "max_health")):
                assert values.get((card["id"], stat), printed[card["name"]][stat]) == card[key]
                explained += (card["id"], stat) in values
    assert reference.log(watched) == reference.log(match.handle)
    assert explained > 0


@pytest.mark.parametrize("decks", ["23-parish-and-wisps", "24-every-card"])
def test_watching_a_later_game_changes_nothing_and_explains_every_number(reference, decks):
    module, file = int(decks[:2]), COURSE / "decks" / f"{decks}.json"
    subject = reference_subject(level_of(module).game)
    reference.begin_test()
    library = reference.shared_library(subject.cards, subject.schema)
    reader = decks_of(subject.level.game)
    start = reader.opening(reader.read(file, subject.cards), subject.cards, subject.level, 1)
    match = Match.start(reference, library, start)
    watched, printed = reference.copy(match.handle), {card["name"]: card for card in subject.cards}
    stats = {"attack": "attack", "health": "max_health"} if module == 23 else {"power": "power"}
    explained, causes = 0, set()
    for action in islice(moves(match, [default_bot] * 2, 1), 300):
        match.act(action)
        moments = reference.call("trace", watched, action).value
        caused = [each for each in moments if each["cause"] is not None]
        causes |= {(moments[each["cause"]]["event"], each["event"]) for each in caused}
        told = checked_explanations(reference.call("explain", watched).value)
        values = {(each["id"], each["stat"]): each["contributions"][-1]["value"] for each in told}
        for card in (card for side in match.view()["players"] for card in side["board"]):
            for stat in stats.keys() & printed[card["name"]].keys():
                value = values.get((card["id"], stat), printed[card["name"]][stat])
                assert max(0, value) == card[stats[stat]]
                explained += (card["id"], stat) in values
    assert reference.log(watched) == reference.log(match.handle)
    assert explained > 0
    stack = {("Resolved", "Entered"), ("Resolved", "Boosted"), ("Cast", "TriggerStacked")}
    assert causes >= (stack if module == 23 else {("Triggered", "CreditsGained")})


def test_an_engine_without_the_calls_is_stepped_by_rebuilding(reference, tmp_path):
    write_stage(6, tmp_path / "src")
    with connect(replace(REFERENCE, src=tmp_path / "src"), in_process=True) as engine:
        plain = story_of(engine, "06/3-who-goes-first").steps[-1].moments
    traced = story_of(reference, "06/3-who-goes-first").steps[-1].moments
    assert [each.view for each in plain] == [each.view for each in traced]
    assert plain[1].view != plain[2].view
    assert {(each.cause, each.waiting, each.explain) for each in plain} == {(None, None, None)}


@pytest.mark.parametrize(
    ("path", "kinds"),
    [("08/2-three-spells", {"enchantment"}), ("09/3-the-champion-falls", {"aura"})],
)
def test_a_caught_up_engine_explains_as_the_reference_does(reference, tmp_path, path, kinds):
    write_stage(int(path[:2]), tmp_path / "src")
    with connect(replace(REFERENCE, src=tmp_path / "src"), in_process=True) as engine:
        told = [step.explain for step in story_of(engine, path).steps]
    assert told == [step.explain for step in story_of(reference, path).steps]
    assert {e["kind"] for step in told for stat in step for e in stat["contributions"]} == kinds


def test_the_story_of_a_copy_begins_with_its_original_and_leaves_out_what_that_did_later(reference):
    reference.begin_test()
    game = Session(reference, level_of(20), CARDS).new_game()
    game.play("Chillwind Yeti")
    copy = game.copy()
    game.play("Wolfrider")
    copy.end_turn()
    story = tell(reference, level_of(20), "", "", reference.history.of(copy.handle.number))
    assert [step.action and step.action["action"] for step in story.steps] == [
        None,
        "play",
        "end_turn",
    ]
    assert "Wolfrider" not in story.names.values()


def test_an_endless_action_is_cut_short(reference):
    hit = {"damage": {"to": "self", "amount": 1}}
    mend = {"heal": {"to": "self", "amount": 1}}
    loop = {"name": "Loop", "type": "minion", "cost": 0, "attack": 0, "health": 9}
    loop["triggers"] = [{"on": "selfDamaged", "effects": [mend, hit]}]
    setup = {"p0": {"board": ["Loop"], "hand": ["Whirlwind"]}}
    scenario = {"name": "", "setup": setup, "steps": [{"op": "play", "card": "p0:Whirlwind"}]}
    story = scenario_story(
        reference, [*read_course_cards(card_files(6)), loop], scenario, level_of(6)
    )
    assert "StepLimit" in story.verdict.summary
    assert len(story.steps[-1].moments) == MOST_EVENTS_A_STEP
    assert story.steps[-1].untold > 1000


@pytest.mark.parametrize("told", [None, 3, [None], [{"event": "Died"}], [{"event": ["Played"]}]])
def test_a_trace_that_tells_another_story_is_dropped(told):
    assert checked_trace(told, ["Played"], {"Played", "Died"}) == []


def test_what_a_later_modules_event_caused_moves_up_and_a_bad_cause_is_dropped():
    causes = [("Played", 2), ("Later", 0), ("Died", 1), ("Died", "0")]
    told = [{"event": kind, "cause": cause} for kind, cause in causes]
    notes = checked_trace(told, ["Played", "Died", "Died"], {"Played", "Died"})
    assert [note["cause"] for note in notes] == [None, 0, None]
