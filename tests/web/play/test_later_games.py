"""What the server tells, and what it decides unasked, in the stack game and the heist."""

import json
from contextlib import closing
from copy import deepcopy
from random import Random

import pytest

from cardwright.analysis.dealer import deal
from cardwright.course.levels import level_of
from cardwright.course.registry import find_game
from cardwright.engines.connection import connect
from cardwright.engines.reply_shapes import Part
from cardwright.engines.spec import REFERENCE
from cardwright.play.engine_under_test import reference_subject, workspace_subject
from cardwright.play.match import Match, Opening
from cardwright.web.play.narration import narrated
from cardwright.web.play.passing import pass_for
from cardwright.web.play.session import PlaySession, bots_for

STACK = find_game("stack")
HEIST = find_game("heist")

PASS, CAST = {"action": "pass", "player": 0}, {"action": "cast", "player": 0, "card": 5}
TELLS_ALL = """
def view_for(game, player): return view(game)

def log_for(game, player, true_log=log_for):
    both = zip(true_log(game, 0), true_log(game, 1))
    return [mine if mine.get("id") is not None else theirs for mine, theirs in both]

def action_log(game, player, messages, true_log=action_log):
    return true_log(game, 1, messages)
"""
# The bot can afford none of these in the first turns.
DECKS = {
    23: {"p0": {"deck": ["Straw Double"] * 9}, "p1": {"deck": ["Grandfather Pike"] * 9}},
    24: {
        "p0": {"leaders": ["Old Sluice"], "deck": ["Hired Hand"] * 9},
        "p1": {"leaders": ["Captain Ebb"], "deck": ["Big Marguerite"] * 9},
    },
}


def test_hidden_cards_stay_hidden_even_if_the_engine_tells(make_workspace, tmp_path):
    root = make_workspace(24)
    with (root / "src/harness.py").open("a", encoding="utf-8") as file:
        file.write(TELLS_ALL)
    for module, game in ((23, "stack"), (24, "heist")):
        (file := tmp_path / "decks.json").write_text(json.dumps(DECKS[module] | {"game": game}))
        subject = workspace_subject(root, level_of(module))
        with closing(
            PlaySession(
                subject,
                deal(subject, 1, None, file),
                bots_for(subject.level.game)["fair"],
                tmp_path,
            )
        ) as sitting:
            states = [deepcopy(sitting.state())]
            while states[-1]["view"]["turn"] < 3:
                idle = [a for a in states[-1]["actions"] if a["action"] in ("pass", "end_turn")]
                sitting.act(idle[0]) if idle else sitting.go_on()
                assert sitting.crash is None
                states.append(deepcopy(sitting.state()))
        assert DECKS[module]["p1"]["deck"][0] not in json.dumps(states)
    uncalled = [each for each in states if each["view"]["players"][1]["face_down"]]
    assert len(uncalled) > 2 and "Captain Ebb" not in json.dumps(uncalled)
    assert states[0]["view"]["players"][0]["face_down"][0]["name"] == "Old Sluice"
    assert "Credits went up by 3" in json.dumps(states[-1]["moves"])


def test_what_the_bot_does_with_the_cards_that_it_looks_at_is_not_told(tmp_path):
    decks = {"p0": {"deck": ["Grandfather Pike"] * 20}, "p1": {"deck": ["Sound the Channel"] * 20}}
    (file := tmp_path / "decks.json").write_text(json.dumps(decks | {"game": "stack"}))
    subject = reference_subject(STACK)
    with closing(
        PlaySession(
            subject, deal(subject, 1, None, file), bots_for(subject.level.game)["default"], tmp_path
        )
    ) as sitting:
        while sitting.state()["goes_on"]:
            sitting.go_on()
        state = sitting.state()
    # Until they had the mana for a Pike, the person could only pass, and was never asked to.
    assert (state["view"]["turn"], state["view"]["step"]) == (9, "main")
    looks = [move for move in state["moves"] if move["choice"]]
    assert {move["action"]["cards"] for move in looks} == {None}
    assert {option for move in looks for option in move["choice"]["options"]} == {None}


@pytest.mark.parametrize(
    ("step", "current", "stack", "passes"),
    [
        ("main", 1, [], True),
        ("end", 0, [], True),
        ("main", 0, [{}], True),
        ("main", 0, [], False),
        ("attack", 0, [], False),
        ("block", 1, [], False),
    ],
)
def test_waiting_never_gives_up_a_main_step_or_a_declaration(step, current, stack, passes):
    view = {"game": "stack", "step": step, "current": current, "stack": stack}
    assert pass_for([CAST, PASS], view, is_waiting=True) == (PASS if passes else None)
    assert pass_for([CAST, PASS], view, is_waiting=False) is None
    assert pass_for([PASS], view, is_waiting=False) == PASS


def test_an_action_log_that_does_not_pair_off_with_the_events_is_not_shown():
    events = [{"event": "Spent", "id": 4}, {"event": "Passed", "player": 0}]
    lines = [{"key": "Spent", "text": "Done."}]
    assert narrated(events, events, Part(lines, "action_log"), [])[0]["line"] == "Done."
    assert narrated(events, events, Part(lines * 2, "action_log"), []) == events


@pytest.mark.parametrize(("bot", "peeks"), [("fair", False), ("look-ahead", True)])
def test_the_usual_heist_bot_moves_alike_whatever_it_would_roll(bot, peeks):
    subject = reference_subject(HEIST)
    seat = {"deck": ["Hired Hand"] * 2, "shuffle": False, "draw": 0, "credits": 0, "face_down": []}
    seats = [seat | {"supply": [4, 6, 8], "haul": []}] * 2
    picks = set()
    with connect(REFERENCE, in_process=True) as engine:
        library = engine.load_cards(subject.cards, subject.schema)
        for seed in range(12):
            setup = {"seed": seed, "rolls": [], "players": seats}
            match = Match.start(engine, library, Opening(level_of(24), setup))
            match.act({"action": "end_turn", "player": 0})
            picks.add(*bots_for(HEIST)[bot](match, match.actions(), Random(0))["cards"])
    assert (len(picks) > 1) == peeks
    assert next(iter(bots_for(HEIST))) == "fair"


def test_the_stack_game_is_dealt_whole_decks_with_no_token_and_no_filler():
    subject = reference_subject(STACK)
    apart = {STACK.cards.filler, *(card["name"] for card in subject.cards if card.get("token"))}
    for seat in deal(subject, 1, None, None).opening.setup["players"]:
        assert len(seat["deck"]) == 30 and apart.isdisjoint(seat["deck"])


def test_a_game_that_is_not_reached_or_an_option_of_another_game_is_refused(cli, make_workspace):
    root = make_workspace()
    for arguments, said in [
        (["--game", "heist"], "module 24"),
        (["--game", "stack", "--class", "mage"], "no classes"),
        (["--bot", "fair"], "no fair bot"),
    ]:
        assert said in cli("play", *arguments, cwd=root, expect=2).output
