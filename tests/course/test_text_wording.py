"""The tavern's and the heist's text reads as a player would say it, and in one way only."""

from collections import defaultdict
from functools import cache
from itertools import product

import pytest

from cardwright.course.registry import find_game
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.rules_text import reference_texts

MINION = {"type": "minion"}
DRAW = {"draw": {"count": 1}}
BEAST_DIES = {"died": {"tribe": "beast"}}


def spell(*effects, **keys):
    return {"name": "Test", "type": "spell", "cost": 1, "effects": list(effects), **keys}


def minion(**keys):
    return {"name": "Test", "type": "minion", "cost": 1, "attack": 1, "health": 1, **keys}


def unit(**keys):
    return {"name": "Test", "game": "heist", "type": "unit", "cost": 1, "power": 1, **keys}


def whenever(on, *effects):
    return minion(triggers=[{"on": on, "effects": list(effects)}])


def destroy(who):
    return {"destroy": {"to": who}}


def text(card):
    return reference_texts([card])[0]


@pytest.mark.parametrize(
    ("wanted", "english"),
    [
        ({"is": "chosen"}, "it"),
        ({"self": True, "damaged": True}, "this minion (if it is damaged)"),
        ({"is": "enemyHero", "has": "frozen"}, "the enemy hero (if it is Frozen)"),
        (MINION | {"is": {"adjacent": "self"}}, "all minions among adjacent minions"),
        (MINION | {"attackAtLeast": 1, "attackAtMost": 1}, "all minions with exactly 1 Attack"),
        (MINION | {"attackAtLeast": 2, "attackAtMost": 4}, "all minions with 2 to 4 Attack"),
        (
            MINION | {"has": "taunt", "hasTrigger": "deathrattle", "attackAtMost": 2},
            "all minions with a Deathrattle and Taunt and 2 or less Attack",
        ),
        (MINION | {"except": {"has": "taunt"}}, "all minions without Taunt"),
        (MINION | {"except": {"tribe": "demon"}}, "all non-Demon minions"),
        (MINION | {"cost": {"is": 2}, "side": "enemy"}, "all enemy 2-Cost minions"),
        (MINION | {"cost": {"atMost": 3}}, "all minions that cost (3) or less"),
        (MINION | {"printedWith": "modes"}, "all minions with Choose One"),
        (MINION | {"from": {"thisTurn": "summoned"}}, "all minions summoned this turn"),
        (MINION | {"property": {"colour": "red", "mood": "glum"}}, "all red glum minions"),
    ],
)
def test_a_filter_reads_as_one_phrase(wanted, english):
    card = minion(
        target=MINION, battlecry=[{"freeze": {"to": "chosen"}}, destroy({"each": wanted})]
    )
    assert text(card) == f"Battlecry: Freeze a minion. Destroy {english}."


@pytest.mark.parametrize(
    ("condition", "english"),
    [
        ({"not": {"exists": {"side": "friendly", "tribe": "beast"}}}, "you control no Beasts"),
        ({"not": "yourTurn"}, "it is your opponent's turn"),
        ({"exists": {"is": "enemyHero", "damaged": True}}, "the enemy hero, in play, is damaged"),
        (
            {"matches": {"who": "enemyHero", "filter": {"has": "immune"}}},
            "the enemy hero has Immune",
        ),
        ({"exists": {"zone": "hand", "side": "friendly"}}, "there is a card in your hand"),
        ({"exists": MINION | {"cost": {"is": 8}}}, "there is an 8-Cost minion"),
    ],
)
def test_a_condition_reads_as_one_clause(condition, english):
    assert text(spell(DRAW, requires=condition)) == f"Draw a card. Usable only if {english}."


@pytest.mark.parametrize(
    ("card", "english"),
    [
        (
            spell({"freeze": {"to": "chosen"}}, DRAW, destroy("chosen"), target=MINION),
            "Freeze a minion. Draw a card. Destroy the target.",
        ),
        (
            whenever({"attacks": {"aimedAt": {"self": True}}}, destroy("subject")),
            "Whenever this minion is attacked, destroy the attacking character.",
        ),
        (
            whenever(
                {"summoned": MINION},
                {"damage": {"to": {"random": MINION}, "amount": {"attackOf": "subject"}}},
            ),
            "Whenever a minion is summoned, "
            "deal damage to a random minion equal to the summoned minion's Attack.",
        ),
        (
            whenever({"summoned": MINION}, {"setAttack": {"to": "subject", "amount": 1}}),
            "Whenever a minion is summoned, set its Attack to 1.",
        ),
        (
            whenever({"played": {"side": "friendly"}}, {"gainArmor": {"amount": "thatMuch"}}),
            "Whenever you play a card, gain Armor equal to the mana paid.",
        ),
        (
            minion(battlecry=[DRAW], auras=[{"to": {"adjacent": "self"}, "attack": 1}]),
            "Adjacent minions have +1 Attack. Battlecry: Draw a card.",
        ),
        (
            spell({"returnToHand": {"to": {"several": {"count": 2, "among": MINION}}}}),
            "Return 2 random minions to their owners' hands.",
        ),
        (
            unit(
                triggers=[{"on": {"attacks": {"self": True, "equipped": True}}, "effects": [DRAW]}]
            ),
            "Whenever this unit (if it is an equipped unit) attacks, draw a card.",
        ),
    ],
)
def test_a_word_that_points_back_points_at_the_right_thing(card, english):
    assert text(card) == english


def test_two_gifts_are_not_said_as_one_if_they_may_reach_different_minions():
    def gifts(to):
        return text(
            spell(*({word: {"to": to, "amount": 2}} for word in ("gainAttack", "gainHealth")))
        )

    assert gifts({"each": MINION}) == "Give all minions +2/+2."
    assert "+2/+2" not in gifts({"random": MINION})
    assert "+2/+2" not in gifts({"several": {"count": 2, "among": MINION}})
    assert "+2/+2" not in gifts({"each": MINION | {"attackAtMost": 1}})


def effect_lists(leaves, holders, forks):
    """Every way to nest these leaves, in this order, at most two deep."""

    @cache
    def lists(start, end, depth):
        found = [[each] for each in singles(start, end, depth)]
        for cut in range(start + 1, end):
            pairs = product(singles(start, cut, depth), lists(cut, end, depth))
            found += [[first, *rest] for first, rest in pairs]
        return found

    def singles(start, end, depth):
        found = [leaves[start]] if end - start == 1 else []
        if depth:
            found += [hold(each) for hold in holders for each in lists(start, end, depth - 1)]
            for cut in range(start + 1, end):
                pairs = product(lists(start, cut, depth - 1), lists(cut, end, depth - 1))
                found += [fork(*pair) for pair in pairs for fork in forks]
        return found

    return lists(0, len(leaves), 2)


def trees(leaves, joins):
    if len(leaves) == 1:
        return leaves
    cuts = range(1, len(leaves))
    pairs = (
        p for at in cuts for p in product(trees(leaves[:at], joins), trees(leaves[at:], joins))
    )
    return [join(*pair) for pair in pairs for join in joins]


def read_alike(cards):
    by_text = defaultdict(list)
    for card, english in zip(cards, reference_texts(cards), strict=True):
        by_text[english].append(card)
    return {english: alike for english, alike in by_text.items() if len(alike) > 1}


@pytest.mark.parametrize(
    "holder",
    [
        lambda effects: {"may": {"effects": effects}},
        lambda effects: {"forEach": {"of": {"each": MINION}, "effects": effects}},
        lambda effects: {"draw": {"count": 1, "then": effects}},
        lambda effects: {"remember": {"value": "crystals", "effects": effects}},
        lambda effects: {"atOnce": {"effects": effects}},
        lambda effects: {"asOpponent": {"effects": effects}},
        lambda effects: {"choose": {"from": {"topOfDeck": 2}, "effects": effects}},
        lambda effects: {"ifYouDo": {"try": DRAW, "then": effects}},
    ],
)
def test_effects_that_nest_differently_read_differently(holder):
    lists = effect_lists(
        [{"gainArmor": {"amount": amount}} for amount in (1, 2)],
        [holder, lambda effects: {"if": {"condition": "yourTurn", "then": effects}}],
        [
            lambda one, other: {"if": {"condition": "yourTurn", "then": one, "else": other}},
            lambda one, other: {"atRandom": {"options": [one, other]}},
        ],
    )
    cards = [card for each in lists for card in (spell(*each), whenever(BEAST_DIES, *each))]
    cards += [minion(triggers=[{"on": BEAST_DIES, "if": "yourTurn", "effects": e}]) for e in lists]
    assert read_alike(cards) == {}


def test_heist_effects_that_nest_differently_read_differently():
    condition = {"exists": {"spent": True}}
    lists = effect_lists(
        [{"gainCredits": {"amount": amount}} for amount in (1, 2)],
        [
            lambda effects: {"may": {"effects": effects}},
            lambda effects: {"forEach": {"of": {"each": {}}, "effects": effects}},
            lambda effects: {"if": {"condition": condition, "then": effects}},
        ],
        [lambda one, other: {"if": {"condition": condition, "then": one, "else": other}}],
    )
    assert read_alike([unit(triggers=[{"on": "selfDefeated", "effects": e}]) for e in lists]) == {}


def test_values_conditions_and_filters_that_nest_differently_read_differently():
    def pairs(*words):
        return [lambda one, other, word=word: {word: [one, other]} for word in words]

    values = trees([1, 2, 3, "crystals"], pairs("plus", "minus", "times", "between", "oneOf"))
    conditions = trees(
        ["combo", "yourTurn", "roomOnBoard"],
        [*pairs("all", "any"), lambda one, other: {"not": {"all": [one, other]}}],
    )
    filters = trees(
        [{"tribe": tribe} for tribe in ("beast", "demon", "pirate")],
        [
            *pairs("either"),
            lambda one, other: {"is": {"each": one}, "except": other},
            lambda one, other: {"aimedAt": one, "except": other},
        ],
    )
    cards = [spell({"gainArmor": {"amount": value}}) for value in values]
    cards += [spell(DRAW, requires=condition) for condition in conditions]
    cards += [spell(destroy({"each": each})) for each in filters]
    assert read_alike(cards) == {}


IDIOMS = {
    "Bouncing Blade": "Deal 1 damage to a random minion that is not Immune, and repeat until a "
    "minion is dying (80 times at most). Usable only if there is a minion.",
    "Clockwork Gnome": "Deathrattle: Add a random Spare Part to your hand.",
    "Feugen": "Deathrattle: If Stalagg has died this game, summon Thaddius.",
    "Imp-losion": "Deal 2-4 damage to a minion and summon an Imp for each point dealt.",
    "Kel'Thuzad": "At the end of each turn, summon a fresh copy of each friendly minion that died "
    "this turn.",
    "Lightbomb": "Deal damage to each minion equal to its Attack.",
    "Ogre Brute": "Whenever this minion attacks, on a coin toss, turn the attack on a different "
    "enemy at random.",
    "Piloted Shredder": "Deathrattle: Summon a random 2-Cost minion.",
    "Poison Seeds": "Destroy all minions and resolve their deaths, then each player summons a "
    "Treant for each minion that they had.",
}


def test_the_expansions_read_like_real_cards():
    cards = [c for c in reference_subject(find_game("tavern")).cards if c["name"] in IDIOMS]
    assert dict(zip((c["name"] for c in cards), reference_texts(cards), strict=True)) == IDIOMS


def test_uses_empty_hands_and_hero_powers_are_said_as_a_player_would():
    def discount(lasts, **tests):
        aura = {"to": {"each": {"side": "friendly", **tests}}, "cost": {"less": 2}}
        return {"grant": {"to": "friendlyHero", "auras": [aura], "lasts": lasts}}

    is_empty = {"atMost": {"value": {"handSize": "friendly"}, "limit": 0}}
    power = {"each": {"zone": "power", "side": "friendly"}}
    said = {
        "The next Dragon you play costs (2) less.": discount(
            {"uses": 1}, zone="hand", tribe="dragon"
        ),
        "The next time you use your Hero Power, it costs (2) less.": discount(
            {"uses": 1}, zone="power"
        ),
        "Your Hero Power costs (2) less until that has applied twice.": discount(
            {"uses": 2}, zone="power"
        ),
        "If your hand is empty, draw a card.": {"if": {"condition": is_empty, "then": [DRAW]}},
        "Reset the ability and the trigger limits of your Hero Power.": {
            "reactivate": {"to": power}
        },
    }
    assert reference_texts([spell(effect) for effect in said.values()]) == list(said)
