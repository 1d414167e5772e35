import pytest

from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.documents.mentions import with_optional_cards
from cardwright.play.scenarios.play import play_scenario, trace

YETI, RAPTOR, AXE = "Chillwind Yeti", "Bloodfen Raptor", "Fiery War Axe"


def cast(name, **keys):
    return {"op": "play", "card": f"p0:{name}", **keys}


def pick(*cards, **keys):
    return {"op": "choose", "cards": list(cards), **keys}


GAME = {
    "p0": {
        "class": "warrior",
        "weapon": AXE,
        "board": ["Argent Squire", "Tavern Cook"],
        "hand": ["Tracking", "Wrath", "Lightning Bolt"],
        "deck": [YETI, RAPTOR, YETI],
    },
    "p1": {"board": [YETI], "secrets": ["Ice Barrier", "Snipe"]},
    "steps": [
        {"op": "power"},
        {"op": "activate", "card": "p0:Tavern Cook", "refused": "TargetRequired"},
        pick(YETI, refused="NoChoice"),
        cast("Tracking"),
        {"op": "end_turn", "refused": "ChoicePending"},
        pick("Wrath", refused="BadChoice"),
        pick(RAPTOR),
        cast("Wrath", modes=[0], target=f"p1:{YETI}"),
        cast("Lightning Bolt", target="p1:hero"),
        {"op": "attack", "attacker": "p0:hero", "target": "p1:hero"},
    ],
}


@pytest.mark.parametrize(
    ("subject_", "key", "right", "wrong"),
    [
        ({"player": "p0"}, "armor", 2, 0),
        ({"player": "p0"}, "attack", 3, 0),
        ({"player": "p0"}, "weapon", AXE, None),
        ({"player": "p1"}, "weapon", None, AXE),
        ({"player": "p0"}, "overload", 1, 0),
        ({"player": "p0"}, "hand", [RAPTOR], [YETI]),
        ({"player": "p1"}, "secrets", ["Snipe"], []),
        ({"card": f"p0:{AXE}"}, "durability", 1, 2),
        ({"card": "p1:Snipe"}, "zone", "secrets", None),
        ({"card": f"p1:{YETI}"}, "health", 2, 4),
        ({"card": "p0:Argent Squire"}, "has", ["divine_shield"], ["frozen"]),
        ({"card": "p0:Argent Squire"}, "lacks", ["windfury"], ["divine_shield"]),
    ],
)
def test_each_key_can_pass_and_can_fail(play, subject_, key, right, wrong):
    assert play(subject_ | {key: right}, **GAME).message == ""
    assert play(subject_ | {key: wrong}, **GAME).failure.step == "at the end"


def test_a_reference_follows_a_change_of_control_but_not_a_transformation(play):
    result = play(
        {"card": f"p1:{YETI}", "controller": "p0"},
        {"card": f"p1:{RAPTOR}", "zone": None},
        p0={"hand": ["Mind Control", "Polymorph"]},
        p1={"board": [YETI, RAPTOR]},
        steps=[
            cast("Mind Control", target=f"p1:{YETI}"),
            *[{"op": "end_turn"}] * 2,
            cast("Polymorph", target=f"p1:{RAPTOR}"),
        ],
    )
    assert result.message == ""


def test_a_library_without_heroes_plays_whatever_needs_no_power(reference):
    cards = read_course_cards(card_files(13))
    scenario = {"name": "a", "setup": {"p0": {"class": "druid"}}, "expect": [{"winner": None}]}
    assert play_scenario(reference, cards, scenario, level_of(14)).status == "passed"
    powered = scenario | {"steps": [{"op": "power"}]}
    assert play_scenario(reference, cards, powered, level_of(14)).missing == (
        "the druid's hero power",
    )


def test_a_stage_and_the_whole_reference_give_one_trace(reference, stage_with):
    cards = read_course_cards(card_files(18))
    game = {"setup": {"p0": GAME["p0"], "p1": GAME["p1"]}, "steps": GAME["steps"]}
    with stage_with(18) as engine:
        assert trace(engine, cards, game, level_of(18)) == trace(
            reference, cards, game, level_of(18)
        )


def test_an_optional_stages_card_is_loaded_only_when_named():
    assert with_optional_cards([], level_of(16), {"hand": [YETI]}) == []
    assert [card["name"] for card in with_optional_cards([], level_of(16), ["Smoulder"])] == [
        "Smoulder"
    ]
    assert with_optional_cards([], level_of(15), ["Smoulder"]) == []
