"""The costliest valid cards that we could think of are stopped with an error. [set.bounds]"""

import json
from importlib import import_module

import pytest

from cardwright.analysis.unseen.validity import passes_lint
from cardwright.course.levels import FULL_SET, level_of
from cardwright.testing import creature, die, minion, program, spell, trick, unit

HUGE = {"times": [46_000, 46_000]}
ALL, DECK = {"each": {}}, {"each": {"zone": "deck"}}
ARMOR, HIT = {"gainArmor": {"amount": 1}}, {"damage": {"to": ALL, "amount": 1}}
FILL = {"addToDeck": {"card": "T", "count": 1_900, "at": "top"}}
SWARM = {"summon": {"card": "T", "count": 1_900}}
GAMES = {"tavern": (FULL_SET, minion), "stack": (23, creature), "heist": (24, unit)}


def again(*effects, count=HUGE):
    return {"repeat": {"count": count, "effects": list(effects)}}


def nested(effect, of=ALL):
    for _ in range(12):
        effect = {"forEach": {"of": of, "effects": [effect]}}
    return effect


def armor(amount):
    return {"gainArmor": {"amount": amount}}


def cheaper_than(tests):
    return {"zone": "deck", "cost": {"atMost": {"count": tests}}}


def total(stat):
    return {"total": {"stat": stat, "of": DECK}}


def played(harness, card):
    """The game after the card is played, among six others on each side."""
    name = card.get("game", "tavern")
    module, make = GAMES[name]
    cards = [make("T", 1, 1, 30) if name != "heist" else make("T"), card]
    assert passes_lint(card, level_of(module), cards)
    seat = {"deck": ["T"] * 30, "shuffle": False, "draw": 0, "supply": [], "face_down": []}
    seat |= {"mana": 10, "health": 30, "armor": 0, "life": 20, "credits": 9}
    players = [seat | {"haul": [die(6, 1, owner=player)]} for player in (0, 1)]
    library = harness.load_cards(cards, {"x-game": name})
    game = harness.new_game(library, {"seed": 1, "rolls": [], "players": players})
    state = {"position": None, "damage": 0, "tapped": False, "spent": False, "host": None}
    for player in (0, 1) * 6:
        harness.place(game, {"name": "T", "zone": "board", "player": player, **state})
    id = harness.place(game, {"name": "X", "zone": "hand", "player": 0, **state})
    harness.act(game, next(each for each in harness.legal_actions(game) if each.get("card") == id))
    for player in (0, 1) if name == "stack" else ():
        harness.act(game, {"action": "pass", "player": player})
    return game


STEPS, CARDS, EFFORT = "20,000 steps", "2,000 cards", "1,000,000 times"
LASTS = {"while": {"exists": {}}}
CIRCLE = [{"to": DECK, "health": total("attack")}, {"to": DECK, "attack": total("health")}]
COSTLY = {
    "draws": (spell("X", {"draw": {"count": HUGE}}), STEPS),
    "new cards": (spell("X", {"addToHand": {"card": "T", "count": HUGE}}), CARDS),
    "copies": (spell("X", again({"addCopyToHand": {"of": DECK}})), CARDS),
    "loops": (spell("X", again(again(ARMOR))), STEPS),
    "loops at once": (spell("X", {"atOnce": {"effects": [nested(ARMOR)]}}), f"{STEPS}|{EFFORT}"),
    "searches in searches": (
        spell("X", FILL, armor({"count": cheaper_than(cheaper_than({"zone": "deck"}))})),
        EFFORT,
    ),
    "shuffles": (spell("X", FILL, again({"shuffleDeck": {}})), EFFORT),
    "a doubling history": (
        spell("X", HIT, again({"damage": {"to": {"thisTurn": "damaged"}, "amount": 1}})),
        EFFORT,
    ),
    "lifetimes": (
        spell("X", again({"gainAttack": {"to": ALL, "amount": 1, "lasts": LASTS}})),
        EFFORT,
    ),
    "grants": (spell("X", again({"grant": {"to": ALL, "deathrattle": [HIT]}})), EFFORT),
    "a circle of totals": (
        minion("X", auras=CIRCLE, battlecry=[FILL, armor(total("attack"))]),
        "circle",
    ),
    "answers": (
        spell("X", {"choose": {"from": {"each": {"from": DECK}}, "max": 60, "effects": [ARMOR]}}),
        "100,000 answers",
    ),
    "hits on a swarm": (trick("X", SWARM, {"forEach": {"of": ALL, "effects": [HIT]}}), EFFORT),
    "boosts": (program("X", nested({"boost": {"to": ALL, "power": {"powerOf": ALL}}})), "500 ench"),
    "playing itself": (program("X", {"play": {"cards": "self"}}), STEPS),
}


@pytest.mark.parametrize("name", COSTLY)
def test_a_costly_card_is_stopped(harness, name):
    card, said = COSTLY[name]
    with pytest.raises(import_module("engine.errors").EngineError, match=said) as caught:
        played(harness, card)
    assert caught.value.code == "StepLimit"


@pytest.mark.parametrize(
    "card",
    [
        spell("X", ARMOR, again(armor({"armorOf": "friendlyHero"}), count=40)),
        minion(
            "X",
            interceptors=[{"on": "damageDealt", "do": {"multiply": 2_000_000_000}}] * 3,
            battlecry=[HIT],
        ),
    ],
)
def test_no_amount_passes_the_largest_number(harness, card):
    amounts = [event.get("amount", 0) for event in harness.log(played(harness, card))]
    assert max(amounts) == 2**31 - 1


def test_auras_that_lend_in_a_circle_give_nothing(harness):
    pairs = (("taunt", "charge"), ("charge", "taunt"))
    auras = [{"to": {"each": {"has": had}}, "keywords": [lent]} for had, lent in pairs]
    assert "taunt" not in json.dumps(harness.view(played(harness, minion("X", auras=auras))))


def test_another_texts_question_interrupts_what_runs_at_once(harness):
    at_once = {"atOnce": {"effects": [{"setOff": {"to": "self", "trigger": "deathrattle"}}, ARMOR]}}
    card = minion("X", battlecry=[at_once], deathrattle=[{"may": {"effects": [ARMOR]}}])
    game = played(harness, card)
    assert harness.act(game, harness.legal_actions(game)[-1]) is None
    assert harness.view(game)["players"][0]["hero"]["armor"] == 2


def test_a_lifetime_finds_its_holder_in_a_hand(harness):
    lasts = {"while": {"matches": {"who": "it", "filter": {"side": "friendly"}}}}
    gift = {"gainAttack": {"to": {"each": {"zone": "hand"}}, "amount": 2, "lasts": lasts}}
    game = played(harness, spell("X", {"draw": {"count": 1}}, gift))
    assert [card["attack"] for card in harness.view(game)["players"][0]["hand"]] == [3]


def test_a_minion_on_the_board_is_never_transformed_into_a_spell(harness):
    game = played(
        harness, spell("X", HIT, {"transform": {"to": {"thisTurn": "damaged"}, "card": "X"}})
    )
    assert {card["name"] for card in harness.view(game)["players"][0]["board"]} == {"T"}
