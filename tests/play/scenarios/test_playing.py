"""The scenario format, key by key. Each check is shown to pass when right and fail when wrong."""

import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.engines.faults import NotStarted
from cardwright.play.scenarios.play import trace

YETI, RAPTOR, FILLER = "Chillwind Yeti", "Bloodfen Raptor", "Test Filler"
GOING_ON = {"winner": None}
END_TURN = {"op": "end_turn"}


def cast(card, **keys):
    return {"op": "play", "card": card, **keys}


POSITION = {
    "p0": {
        "health": 20,
        "armor": 3,
        "mana": 7,
        "class": "rogue",
        "board": [{"card": YETI, "as": "Y", "damage": 2}, "Sen'jin Shieldmasta"],
        "hand": [RAPTOR, "Mind Blast"],
        "deck": [{"card": "Wisp", "as": "top"}, YETI],
    },
    "steps": [cast("p0:Mind Blast")],
}


@pytest.mark.parametrize(
    ("subject_of", "key", "right", "wrong"),
    [
        ({"card": "Y"}, "zone", "board", "hand"),
        ({"card": "top"}, "zone", "deck", "hand"),
        ({"card": "p0:Mind Blast"}, "zone", "graveyard", "hand"),
        ({"card": "Y"}, "controller", "p0", "p1"),
        ({"card": "Y"}, "attack", 4, 5),
        ({"card": "Y"}, "health", 3, 5),
        ({"card": "Y"}, "max_health", 5, 3),
        ({"card": f"p0:{RAPTOR}"}, "cost", 2, 3),
        ({"card": "p0:Sen'jin Shieldmasta"}, "has", ["taunt"], ["taunt", "charge"]),
        ({"card": "p0:Sen'jin Shieldmasta"}, "lacks", ["charge"], ["charge", "taunt"]),
        ({"card": "p0:hero"}, "max_health", 30, 20),
        ({"card": "p1:hero"}, "health", 25, 30),
        ({"card": "p1:hero"}, "attack", 0, 1),
        ({"player": "p0"}, "health", 20, 30),
        ({"player": "p0"}, "armor", 3, 0),
        ({"player": "p0"}, "attack", 0, 1),
        ({"player": "p0"}, "mana", 5, 7),
        ({"player": "p0"}, "crystals", 7, 5),
        ({"player": "p0"}, "board", [YETI, "Sen'jin Shieldmasta"], ["Sen'jin Shieldmasta", YETI]),
        ({"player": "p0"}, "hand", [RAPTOR], []),
        ({"player": "p0"}, "hand_size", 1, 2),
        ({"player": "p0"}, "deck_size", 2, 10),
        ({"player": "p1"}, "deck_size", 10, 0),
        ({}, "winner", None, "p0"),
    ],
)
def test_each_expectation(play, subject_of, key, right, wrong):
    assert play(subject_of | {key: right}, **POSITION).status == "passed"
    assert play(subject_of | {key: wrong}, **POSITION).status == "failed"


def test_a_failure_gives_the_step_both_values_and_the_board(play):
    check = {"op": "expect", "that": [{"player": "p1", "health": 30}]}
    result = play(GOING_ON, p0={"hand": ["Mind Blast"]}, steps=[cast("p0:Mind Blast"), check])
    failure = result.failure
    assert (failure.step, failure.expected, failure.actual) == ("step 2 (expect)", 30, 25)
    assert failure.board["players"][1]["hero"]["health"] == 25
    assert result.message == "step 2 (expect): p1's health should be 30, but is 25."


def test_steps_belong_to_the_player_whose_turn_it_is(play):
    result = play(
        {"winner": "p1"},
        {"player": "p1", "crystals": 2, "hand": [FILLER]},
        p0={"health": 5},
        p1={"mana": 1, "hand": ["Mind Blast"]},
        steps=[END_TURN, cast("p1:Mind Blast"), END_TURN | {"refused": "GameOver"}],
    )
    assert result.message == ""


def test_a_name_means_the_first_set_up_card_and_follows_it(play):
    result = play(
        {"card": f"p1:{YETI}", "zone": "graveyard"},
        {"card": f"p1:{YETI}#1", "health": 4},
        {"card": f"p1:{YETI}#2", "health": 3},
        p0={"hand": ["Fireball"]},
        p1={"board": [{"card": YETI, "damage": n} for n in range(3)], "hand": [YETI]},
        steps=[cast("p0:Fireball", target=f"p1:{YETI}")],
    )
    assert result.message == ""


def test_a_name_that_set_up_did_not_give_is_looked_up_at_the_time(play):
    golem = {"card": "p1:Damaged Golem", "zone": "board"}
    position = {"p0": {"hand": ["Fireball"]}, "p1": {"board": ["Harvest Golem"]}}
    kill = cast("p0:Fireball", target="p1:Harvest Golem")
    assert play(golem, steps=[kill], **position).status == "passed"
    assert "means no card" in play(golem, **position).message


def test_position_and_attack(play):
    result = play(
        {"player": "p0", "board": [RAPTOR, YETI]},
        {"player": "p1", "health": 26},
        p0={"board": [YETI], "hand": [RAPTOR]},
        steps=[
            cast(f"p0:{RAPTOR}", position=0),
            {"op": "attack", "attacker": f"p0:{YETI}", "target": "p1:hero"},
        ],
    )
    assert result.message == ""


def test_damage_is_taken_after_auras_even_from_a_minion_placed_later(play):
    hurt = {"card": "Wisp", "damage": 1}
    expectation = {"card": "p0:Wisp", "health": 1}
    assert play(expectation, p0={"board": [hurt, "Stormwind Champion"]}).status == "passed"
    assert "no Health left" in play(GOING_ON, p0={"board": [hurt]}).message


def test_a_set_up_that_does_not_fit_fails(play):
    assert "no room" in play(GOING_ON, p0={"board": [YETI] * 8}).message


def test_a_dead_minion_has_no_health_to_compare(play):
    result = play(
        {"card": "p1:Wisp", "health": 0},
        p0={"hand": ["Fireball"]},
        p1={"board": ["Wisp"]},
        steps=[cast("p0:Fireball", target="p1:Wisp")],
    )
    assert "is in the graveyard" in result.message


@pytest.mark.parametrize(
    ("mana", "refused", "message"),
    [
        (3, True, ""),
        (3, "NotEnoughMana", ""),
        (3, "BoardFull", "refused with BoardFull, not NotEnoughMana."),
        (3, False, "it was refused with NotEnoughMana."),
        (4, True, "should be refused, but was accepted."),
    ],
)
def test_refused(play, mana, refused, message):
    steps = [cast(f"p0:{YETI}", refused=refused)]
    result = play(GOING_ON, p0={"mana": mana, "hand": [YETI]}, steps=steps)
    assert result.status == ("failed" if message else "passed")
    assert result.message.endswith(message)


PLAYED = {"event": "Played", "player": "p0", "id": "p0:Mind Blast"}
HIT = {"event": "Damaged", "target": "p1:hero", "amount": 5}


@pytest.mark.parametrize(
    ("log", "status"),
    [
        ([PLAYED, HIT], "passed"),
        ([{"event": "Played", "player": 0}, HIT], "passed"),
        ([HIT, PLAYED], "failed"),
        ([PLAYED], "failed"),
        ([PLAYED, HIT, HIT], "failed"),
        ([PLAYED, HIT | {"amount": 4}], "failed"),
        ([PLAYED, HIT | {"target": "p0:hero"}], "failed"),
        ([PLAYED, HIT | {"amonut": 5}], "failed"),
    ],
)
def test_the_log_is_exactly_the_public_events_since_set_up(play, log, status):
    assert play({"log": log}, **POSITION).status == status


@pytest.mark.parametrize(
    "parts",
    [
        {"p0": {"board": ["Nobody"]}},
        {"p1": {"deck": [{"card": "Nobody"}]}},
        {"p0": {"weapon": "Nobody"}},
        {"p0": {"secrets": ["Nobody"]}},
        {"steps": [cast("p0:Nobody", refused=True)]},
        {"steps": [{"op": "choose", "cards": ["Nobody"]}]},
        {"steps": [{"op": "expect", "that": [{"player": "p0", "hand": ["Nobody"]}]}]},
        {"steps": [{"op": "expect", "that": [{"card": "p1:Nobody#2", "health": 1}]}]},
        {"steps": [{"op": "expect", "that": [{"log": [HIT | {"target": "p1:Nobody"}]}]}]},
    ],
)
def test_a_card_that_the_library_lacks_is_named_wherever_it_appears(play, parts):
    result = play(GOING_ON, **parts)
    assert (result.status, result.missing) == ("unknown-card", ("Nobody",))


def test_a_hero_power_is_a_card_that_the_library_lacks(play):
    result = play(GOING_ON, p1={"class": "priest"}, steps=[END_TURN, {"op": "power"}], module=4)
    assert (result.status, result.missing) == ("unknown-card", ("the priest's hero power",))


@pytest.mark.parametrize(
    ("module", "expectation", "parts", "word"),
    [
        (4, GOING_ON, {"steps": [{"op": "choose", "cards": [YETI], "refused": True}]}, "choose"),
        (
            4,
            GOING_ON,
            {"steps": [cast(f"p0:{FILLER}", modes=[0], refused=True)]},
            "modes",
        ),
        (
            4,
            GOING_ON,
            {"steps": [cast(f"p0:{FILLER}", target="p1:hero", refused=True)]},
            "target",
        ),
        (4, GOING_ON, {"p0": {"weapon": YETI}}, "weapon"),
        (4, GOING_ON, {"p0": {"secrets": [YETI]}}, "secrets"),
        (4, {"player": "p0", "weapon": None}, {}, "weapon"),
        (4, {"player": "p0", "secrets": []}, {}, "secrets"),
        (4, {"card": "p0:hero", "durability": 0}, {}, "durability"),
        (4, {"card": "p0:hero", "lacks": ["frozen"]}, {}, "frozen"),
        (4, {"card": "p0:hero", "lacks": ["taunt"]}, {}, "module 12"),
        (3, {"card": "p0:hero", "health": 30}, {}, "module 04"),
        (2, {"log": []}, {"steps": [END_TURN]}, "module 03"),
        (1, {"log": []}, {}, "module 02"),
    ],
)
def test_what_the_module_lacks_never_passes_silently(play, module, expectation, parts, word):
    result = play(expectation, module=module, **parts)
    assert (result.status, result.failure.authoring) == ("failed", True)
    assert word in result.message


def test_module_01_needs_no_log_no_actions_and_no_heroes(play, stage_with):
    with stage_with(1) as engine:
        result = play(
            {"card": f"p0:{YETI}", "health": 3},
            p0={"board": [{"card": YETI, "damage": 2}]},
            module=1,
            engine=engine,
        )
    assert result.message == ""


REFUSES_BUT_ACTS = "_act = act\ndef act(game, a):\n    _act(game, a)\n    return NO\n"
REFUSES_BUT_LOGS = (
    "_log, extra = log, []\ndef log(game):\n    return [*_log(game), *extra]\n"
    "def act(game, a):\n    extra.append({'event': 'TurnEnded', 'player': 0})\n    return NO\n"
)


@pytest.mark.parametrize(("code", "what"), [(REFUSES_BUT_ACTS, "game"), (REFUSES_BUT_LOGS, "log")])
def test_a_refused_step_must_leave_the_view_and_the_log_alone(play, stage_with, code, what):
    with stage_with(4, code + "NO = {'code': 'NotYourTurn', 'message': ''}\n") as engine:
        steps = [END_TURN | {"refused": True}]
        result = play(GOING_ON, steps=steps, module=4, engine=engine)
    assert f"a refused step changed the {what}" in result.message


def test_every_scenario_is_replayed_from_its_log(play, stage_with):
    forgetful = (
        "_rebuild = rebuild\ndef rebuild(library, events):\n"
        "    return _rebuild(library, events[:-1])\n"
    )
    with stage_with(4, forgetful) as engine:
        result = play(GOING_ON, steps=[END_TURN], module=4, engine=engine)
    assert (result.status, result.failure.step) == ("failed", "the replay")


def test_an_engines_own_fault_is_raised_for_the_caller_to_report(play, stage_with):
    unwritten = "def act(game, action):\n    raise NotImplementedError\n"
    with stage_with(4, unwritten) as engine, pytest.raises(NotStarted):
        play(GOING_ON, steps=[END_TURN], module=4, engine=engine)


OTHER_IDS = """
def flipped(value, key=""):
    if isinstance(value, dict):
        return {name: flipped(each, name) for name, each in reversed(value.items())}
    if isinstance(value, (list, tuple)):
        return [flipped(each) for each in value]
    return 900 - value if key in ("id", "target", "card") else value
_view, _log, _act, _place = view, log, act, place
view = lambda game: flipped(_view(game))
log = lambda game: flipped(_log(game))
act = lambda game, action: _act(game, flipped(action))
place = lambda game, placement: 900 - _place(game, placement)
"""


def test_two_correct_engines_give_equal_traces_whatever_their_ids(reference, stage_with):
    moves = {
        "setup": {"p0": {"hand": ["Call the Watch", YETI]}},
        "steps": [cast("p0:Call the Watch"), END_TURN, cast(f"p0:{YETI}")],
    }
    cards = read_course_cards(card_files(4))
    expected = trace(reference, cards, moves, level_of(4))
    assert [snapshot.refusal for snapshot in expected] == [None, None, None, "NotInHand"]
    with stage_with(4, OTHER_IDS) as engine:
        assert trace(engine, cards, moves, level_of(4)) == expected
