"""Card files of the stack game and the heist, alone and mixed with the tavern's."""

import json

import pytest

from cardwright.course.levels import level_of
from cardwright.documents.cards import read_cards
from cardwright.documents.problems import BadFiles
from cardwright.documents.validation import Scope, validate_files
from cardwright.testing import minion

DRAW = {"draw": {"count": 1}}
DICE = {"zone": "haul"}


def stack(kind="trick", **keys):
    stats = {"attack": 1, "health": 1} if kind == "creature" else {}
    return {"game": "stack", "name": "Probe", "type": kind, "cost": 1, **stats, **keys}


def heist(kind="unit", **keys):
    stats = {"unit": {"cost": 1, "power": 1}, "leader": {}}.get(kind, {"cost": 1})
    return {"game": "heist", "name": "Probe", "type": kind, **stats, **keys}


def hit(to, amount=1):
    return [{"damage": {"to": to, "amount": amount}}]


def when(on, effects, **keys):
    return [{"on": {on: {}}, "effects": effects, **keys}]


def ability(costs, *effects, **keys):
    return {"costs": costs, "effects": list(effects), **keys}


def ready(to):
    return {"ready": {"to": to}}


def earn(amount):
    return {"gainCredits": {"amount": amount}}


def without_game(card):
    return {key: value for key, value in card.items() if key != "game"}


def write(folder, *cards):
    for number, card in enumerate(cards):
        (folder / f"{number}.json").write_text(json.dumps(card, indent=1), encoding="utf-8")


def problems(folder, *cards, module=None):
    write(folder, *cards)
    return validate_files([folder], lambda _: Scope(module)).problems


FIRST, SECOND, SPEND = {"target": 1}, {"target": 2}, {"spend": "self"}
AIMED = {"targets": [{}], "effects": hit(FIRST)}
PLAIN = {"effects": [DRAW]}
WEAK = {"atMost": {"value": {"attackOf": FIRST}, "limit": 1}}

# Each is a card that is wrong in one way, what must be said of it, and its nearest sound neighbour.
FAULTS = [
    (stack(effects=hit(FIRST)), 'card has no "targets"', stack(**AIMED)),
    (
        stack(targets=[{}], effects=hit(SECOND)),
        "no slot 2",
        stack(targets=[{}, {}], effects=hit(SECOND)),
    ),
    (
        stack(modes=[AIMED, {"targets": [{}], "effects": hit(SECOND)}]),
        "Each mode numbers its own",
        stack(modes=[AIMED, AIMED]),
    ),
    (
        stack("relic", triggers=when("cast", hit(FIRST))),
        'trigger has no "targets"',
        stack("relic", triggers=when("cast", hit(FIRST), targets=[{}])),
    ),
    (
        stack("relic", triggers=when("cast", [DRAW], targets=[{}], **{"if": WEAK})),
        "before it has any target",
        stack("relic", triggers=when("cast", [DRAW], **{"if": {"exists": {}}})),
    ),
    (
        stack("relic", auras=[{"to": FIRST, "attack": 1}]),
        "An aura has no targets",
        stack("creature", auras=[{"to": "self", "attack": 1}]),
    ),
    (stack(effects=hit("you", "x")), "has no X", stack(x=True, effects=hit("you", "x"))),
    (stack(x=True, **PLAIN), "no effect uses it", stack(**PLAIN)),
    (
        stack(effects=[{"forEach": {"of": "it", "effects": [DRAW]}}]),
        '"it" means something only in',
        stack(effects=[{"forEach": {"of": "you", "effects": hit("it")}}]),
    ),
    (
        stack(effects=hit("subject")),
        '"subject" means something only in a trigger',
        stack("relic", triggers=when("entered", hit("subject"))),
    ),
    (
        stack("relic", triggers=when("entered", hit("you", "amount"))),
        'means nothing when the trigger is on "entered"',
        stack("relic", triggers=when("lifeGained", hit("you", "amount"))),
    ),
    (stack(modes=[PLAIN, AIMED], choose=3), "has only 2", stack(modes=[PLAIN, AIMED], choose=2)),
    (stack(choose=1, **PLAIN), 'needs "modes" beside it', stack(**PLAIN)),
    (stack(modes=[PLAIN, AIMED], **PLAIN), 'cannot stand beside "modes"', stack(**PLAIN)),
    (
        stack(effects=[{"summon": {"card": "Probe"}}]),
        "is a trick, so it cannot be summoned",
        stack("creature", triggers=when("cast", [{"summon": {"card": "Probe"}}])),
    ),
    (stack(effects=[{"summon": {"card": "Prob"}}]), 'Did you mean "Probe"', stack(**PLAIN)),
    (stack(effects=[{"summon": {"card": "Test Filler"}}]), "another game", stack(**PLAIN)),
    (
        stack("relic", auras=[{"to": {"each": {"attackAtMost": 1}}, "attack": 1}]),
        "the stat it changes",
        stack("relic", auras=[{"to": {"each": {"attackAtMost": 1}}, "health": 1}]),
    ),
    (
        stack("creature", auras=[{"to": "self", "attack": {"attackOf": "self"}}]),
        "the stat it changes",
        stack("creature", auras=[{"to": "self", "health": {"attackOf": "self"}}]),
    ),
    (
        stack("relic", auras=[{"to": {"each": {"keyword": "swift"}}, "keywords": ["warded"]}]),
        "the stat it changes",
        stack("relic", auras=[{"to": {"each": {"keyword": "swift"}}, "attack": 1}]),
    ),
    (
        stack(targets=[{}], effects=[{"counter": {"to": FIRST}}]),
        'a filter whose "zone" is "stack"',
        stack(targets=[{"zone": "stack"}], effects=[{"counter": {"to": FIRST}}]),
    ),
    (
        stack(targets=[{"type": "ritual"}], effects=[{"exile": {"to": FIRST}}]),
        'Give the filter a "zone" of "stack"',
        stack("relic", triggers=[{"on": {"cast": {"type": "ritual"}}, **PLAIN}]),
    ),
    (
        heist("program", effects=[ready("chosen")]),
        'card has no "target"',
        heist("program", target={}, effects=[ready("chosen")]),
    ),
    (
        heist(activated=ability([{"credits": 1}], ready("chosen"))),
        'ability has no "target"',
        heist(activated=ability([{"credits": 1}], ready("chosen"), target={})),
    ),
    (
        heist(triggers=when("played", [ready("chosen")])),
        '"chosen" means something only in',
        heist(triggers=when("played", [ready("subject")])),
    ),
    (
        heist("program", effects=[ready("it")]),
        '"it" means something only in',
        heist("program", effects=[{"choose": {"from": {"each": {}}, "effects": [ready("it")]}}]),
    ),
    (
        heist(auras=[{"to": "host", "power": 1}]),
        "only on gear",
        heist("gear", auras=[{"to": "host", "power": 1}]),
    ),
    (
        heist("gear", activated=ability([SPEND], DRAW)),
        "Gear is never spent",
        heist("gear", activated=ability([{"spend": "host"}], DRAW)),
    ),
    (
        heist("leader", keywords=["eager"]),
        "never gets there",
        heist("leader", keywords=["eager"], cost=1, power=1),
    ),
    (
        heist(auras=[{"to": {"each": {"powerAtMost": 2}}, "power": 1}]),
        "the stat it changes",
        heist(auras=[{"to": {"each": {"powerAtMost": 2}}, "keywords": ["eager"]}]),
    ),
    (
        heist("program", target={}, effects=[{"reroll": {"to": "chosen"}}]),
        'a filter whose "zone" is "haul"',
        heist("program", target=DICE, effects=[{"reroll": {"to": "chosen"}}]),
    ),
    (
        heist(activated=ability([SPEND], DRAW, ready("self"))),
        "for ever",
        heist(activated=ability([SPEND, {"credits": 1}], DRAW, ready("self"))),
    ),
    (
        heist(activated=ability([{"credits": 2}], {"may": {"effects": [earn(2)]}})),
        "for ever",
        heist(activated=ability([{"credits": 2}], earn(1))),
    ),
    (
        heist(activated=ability([SPEND], earn(1), ready({"each": {"side": "friendly"}}))),
        "for ever",
        heist(activated=ability([SPEND], earn(1), ready({"each": {"other": True}}))),
    ),
    (
        heist(activated=ability([SPEND], ready("chosen"), target={})),
        "for ever",
        heist(activated=ability([SPEND], ready("chosen"), target={"spent": True})),
    ),
    (
        heist("leader", activated=ability([SPEND], ready({"each": {"zone": "leaders"}}))),
        "for ever",
        heist("leader", activated=ability([SPEND], ready({"each": {}}))),
    ),
    (without_game(stack(**AIMED)), 'Add "game": "stack"', stack(**AIMED)),
    (without_game(heist()), 'Add "game": "heist"', heist()),
    (heist(game="stack"), 'Write "game": "heist"', heist()),
    (minion("Probe") | {"game": "heist"}, 'Delete "game"', minion("Probe")),
    (minion("Probe") | {"game": "tavern"}, 'has no "game"', minion("Probe")),
    (stack(game="Stak", **PLAIN), 'Did you mean "stack"', stack(**PLAIN)),
    (stack(game=["stack"], **PLAIN), "There is no game", stack(**PLAIN)),
    (stack(effects=[earn(1)]), '"gainCredits" is not a key', heist("program", effects=[earn(1)])),
    (stack(effects=hit("enemyHero")), 'cannot be "enemyHero"', stack(effects=hit("you"))),
    (heist(keywords=["soaring"]), 'cannot be "soaring"', heist(keywords=["eager"])),
    (stack(effects=[{"obliterate": {}}]), "course/stack-catalog.md", stack(**PLAIN)),
]


@pytest.mark.parametrize(("wrong", "said", "sound"), FAULTS, ids=[each[1] for each in FAULTS])
def test_a_fault_is_named_once_and_its_sound_neighbour_passes(tmp_path, wrong, said, sound):
    [problem] = problems(tmp_path, wrong)
    assert said in f"{problem.cause} {problem.fix}"
    assert problems(tmp_path, sound) == []


def test_a_fault_is_given_its_line(tmp_path):
    [problem] = problems(tmp_path, stack(targets=[{}], effects=hit(SECOND)))
    assert '"target": 2' in problem.path.read_text("utf-8").split("\n")[problem.line - 1]


def test_no_value_in_any_place_makes_the_checks_crash(tmp_path):
    def damaged(value):
        yield from (None, [], {}, "x", 0, [[1]])
        if isinstance(value, dict):
            yield from ({**value, k: each} for k in value for each in damaged(value[k]))
        elif isinstance(value, list):
            yield from ([each, *value[1:]] for each in damaged(value[0]))

    counter = {
        "targets": [{"spell": True, "zone": "stack"}],
        "effects": [{"counter": {"to": FIRST}}],
    }
    endless = ability([SPEND, {"credits": 1}], earn(1), ready("chosen"), target={"self": True})
    cards = [*damaged(stack(modes=[counter, PLAIN], choose=1)), *damaged(heist(activated=endless))]
    assert len({problem.path for problem in problems(tmp_path, *cards)}) == len(cards)


def test_a_mixed_folder_gives_each_game_its_own_cards(tmp_path):
    write(tmp_path, minion("One"), stack(name="Two", **PLAIN), heist(name="Three"))
    names = [[card["name"] for card in read_cards([tmp_path], level_of(n))] for n in (22, 23, 24)]
    assert names == [["One"], ["Two"], ["Three"]]


def test_a_card_that_forgot_its_game_is_not_passed_over(tmp_path):
    write(tmp_path, without_game(stack(**PLAIN)))
    with pytest.raises(BadFiles, match='Add "game": "stack"'):
        read_cards([tmp_path], level_of(23))


def test_names_are_unique_across_games(tmp_path):
    assert len(problems(tmp_path, stack(**PLAIN), heist())) == 2
    [problem] = problems(tmp_path, stack(**PLAIN), heist(name="Straw Double"))
    assert "taken by course/cards/stack/straw-double.json" in problem.cause


def test_a_game_that_has_not_arrived(tmp_path):
    [problem] = problems(tmp_path, heist(), module=23)
    assert "arrives in module 24" in problem.cause


def test_a_beginner_is_not_told_of_other_games(tmp_path):
    [problem] = problems(tmp_path, minion("Probe") | {"type": "creature"}, module=4)
    assert "stack" not in problem.describe()
    assert '"minion"' in problem.fix
