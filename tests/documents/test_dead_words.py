"""Cards that fit the schema and could not do what they say, each beside its sound neighbour.

tests/reference/words holds the lint to the engine. These are about its messages, its modules and
the things that one word in one place cannot show.
"""

import json
from pathlib import Path

import pytest

from cardwright.course.levels import FULL_SET
from cardwright.documents.card_checks import card_problems
from cardwright.documents.reading import Document
from cardwright.testing import keyword, minion, program, spell, trick, weapon

DRAW = {"draw": {"count": 1}}
HAND, DECK, SECRETS = ({"each": {"zone": zone}} for zone in ("hand", "deck", "secrets"))
MINIONS, COIN = {"each": {"type": "minion"}}, {"between": [0, 1]}
HOLDING = minion("Held")
HUES = {
    "name": "Hues",
    "type": "set",
    "declares": {"hue": ["red"]},
    "cards": {"Held": {"hue": "red"}},
}


def problems(card, module=FULL_SET, others=(HOLDING, HUES), **options):
    [own, *nearby] = [Document(Path(f"{x['name']}.json"), x, {(): 1}) for x in (card, *others)]
    return [f"{x.cause} {x.fix}" for x in card_problems([own], module, nearby, **options)]


def does(*effects, **keys):
    return spell("A", *effects, **keys)


def hears(on, *effects, make=minion, **keys):
    return make("A", triggers=[{"on": on, "effects": list(effects) or [DRAW], **keys}])


def secret(name, **keys):
    return spell(name, secret=True, **keys)


def radiates(to=MINIONS, **keys):
    return minion("A", auras=[{"to": to, **keys}])


def stops(**keys):
    return minion("A", interceptors=[{"on": "effect", "do": "prevent"} | keys])


def hit(to="enemyHero", amount=1, **keys):
    return {"damage": {"to": to, "amount": amount, **keys}}


def buff(to):
    return {"gainAttack": {"to": to, "amount": 1}}


def cheapen(cards):
    return {"lowerCost": {"cards": cards, "amount": 1}}


def loop(of, *effects):
    return {"forEach": {"of": of, "effects": list(effects)}}


def again(count, *effects):
    return {"repeat": {"count": count, "effects": list(effects)}}


def named(name, *effects):
    return {"remember": {"value": 1, "as": name, "effects": list(effects)}}


def grant(to=MINIONS, **text):
    return does({"grant": {"to": to, **text}})


def searching(depth):
    return {"is": {"each": searching(depth - 1)}} if depth > 1 else {}


def counting(tests):
    return does(hit(amount={"count": tests}))


def choosing(most):
    return does({"choose": {"from": {"topOfDeck": 30}, "max": most, "effects": [DRAW]}})


def picks(word, **tests):
    return does({word: {"card": {"random": tests}}})


def move(**keys):
    return does({"move": {"cards": HAND, **keys}})


BOUNCE, RECRUIT = {"returnToHand": {"to": "chosen"}}, {"putIntoPlay": {"cards": "it"}}
MAY, IN_HAND = (
    {"may": {"effects": [DRAW]}},
    {"on": {"played": {}}, "effects": [DRAW], "zone": "hand"},
)
IS_BEAST = {"matches": {"who": "it", "filter": {"tribe": "beast"}}}
RECALL = hit(amount={"recall": "x"})
CHIEF = {"name": "A", "type": "hero", "health": 30, "power": "Fireblast"}
DOUBLES = [{"on": "damageDealt", "do": {"multiply": 2}}]
FAULTS = [
    (
        does(cheapen("chosen"), BOUNCE, target={}),
        '{"each": {"zone": "hand"}}',
        does(BOUNCE, cheapen("chosen"), target={}),
    ),
    (does(loop(HAND, buff("it"), RECRUIT)), 'Use "move"', does(loop(HAND, RECRUIT, buff("it")))),
    (
        does(cheapen("chosen"), target={}),
        '"lowerCost" does nothing',
        does(again(2, cheapen("chosen"), BOUNCE), target={}),
    ),
    (
        does(hit("enemyWeapon")),
        'Use "loseDurability"',
        does({"loseDurability": {"to": "enemyWeapon"}}),
    ),
    (does({"destroy": {"to": SECRETS}}), 'Use "discard"', does({"discard": {"cards": SECRETS}})),
    (
        minion("A", deathrattle=[buff("self")]),
        'has that "zone"',
        hears({"died": {}}, buff("self"), zone="graveyard"),
    ),
    (
        counting({"type": "spell"}),
        'a "zone" of "hand"',
        counting({"type": "spell", "zone": "hand"}),
    ),
    (
        counting({"self": True, "other": True}),
        'Nothing can pass this "self"',
        counting({"other": True}),
    ),
    (
        counting({"either": [{"type": "hero"}, {"zone": "hand"}]}),
        "only at the top",
        counting({"either": [{"type": "hero"}, {}]}),
    ),
    (
        counting({"type": "hero", "except": {"type": "hero"}}),
        'this "except"',
        counting({"except": {"type": "hero"}}),
    ),
    (
        does(hit("chosen"), target={"from": MINIONS}),
        'use "is"',
        does(hit("chosen"), target={"is": MINIONS}),
    ),
    (hears("selfDamaged", make=weapon), "and this is a weapon", hears("selfDamaged")),
    (
        hears({"drawn": {"self": True}}),
        "only about another card",
        hears({"drawn": {"self": True}}, zone="hand"),
    ),
    (
        hears({"attacks": {"side": "friendly"}}, make=secret),
        "opponent's turn",
        hears({"attacks": {}}, make=secret),
    ),
    (
        hears({"played": {"type": "minion"}}, {"counter": {}}),
        '"subject" to be',
        hears({"played": {}}, {"counter": {}}),
    ),
    (
        hears({"turnEnded": {}}, hit("defender")),
        "none can be under way",
        hears({"attacks": {}}, hit("defender")),
    ),
    (
        does({"becomeCopy": {"of": MINIONS}}),
        '"self" to be a minion',
        minion("A", battlecry=[{"becomeCopy": {"of": MINIONS}}]),
    ),
    (
        hears({"attacks": {}}, make=secret) | {"auras": [{"to": MINIONS, "attack": 1}]},
        "never works on a Secret",
        radiates(attack=1),
    ),
    (
        radiates("self", cost={"less": 1}),
        '"zone": "hand"',
        radiates("self", cost={"less": 1}, zone="hand"),
    ),
    (grant(triggers=[IN_HAND]), "works only in a hand", grant(DECK, triggers=[IN_HAND])),
    (
        grant("friendlyHero", deathrattle=[DRAW]),
        "does nothing with a hero",
        grant(deathrattle=[DRAW]),
    ),
    (
        grant(deathrattle=[DRAW], lasts={"uses": 1}),
        "grants neither",
        grant(deathrattle=[DRAW], lasts={"turns": 1}),
    ),
    (move(to="graveyard", at="top"), 'make "to" "deck"', move(to="deck", at="top")),
    (move(to="hand"), "is there already", move(to="hand", side="enemy")),
    (
        does({"takeControl": {"of": SECRETS, "thisTurn": True}}),
        '"thisTurn" does nothing',
        does({"takeControl": {"of": SECRETS}}),
    ),
    (
        does({"become": {"to": "friendlyHero", "card": "Held"}}),
        "is a minion",
        does({"become": {"to": MINIONS, "card": "Held"}}),
    ),
    (
        does({"transform": {"to": MINIONS, "card": "A"}}),
        "is a spell",
        does({"transform": {"to": HAND, "card": "A"}}),
    ),
    (
        does({"summon": {"card": {"random": {"type": "spell"}}}}),
        "only about a minion",
        does({"addToHand": {"card": {"random": {"type": "spell"}}}}),
    ),
    (does(named("y", RECALL)), 'No "remember" around', does(named("x", named("y", RECALL)))),
    (does(hit(amount="thatMuch")), "means something only", does(hit(then=[hit("it", "thatMuch")]))),
    (
        hears({"played": {}}, hit("chosen")),
        "Nothing is chosen",
        hears({"played": {}}, hit("chosen"), target={}),
    ),
    (stops(effect="drew"), 'Did you mean "draw"', stops(effect="draw")),
    (
        stops(effect="draw", number="amount"),
        'Make "number" "count"',
        stops(effect="draw", number="count"),
    ),
    (stops(on="damageTaken", effect="draw"), 'make "on" "effect"', stops(on="damageTaken")),
    (stops(on="weaponWear", do={"reduce": 1}), "only be prevented", stops(on="weaponWear")),
    (counting({"set": "Hue"}), 'Did you mean "Hues"', counting({"set": "Hues"})),
    (
        counting({"property": {"hue": "reed"}}),
        'Did you mean "red"',
        counting({"property": {"hue": "red"}}),
    ),
    (HUES | {"name": "B", "cards": {"Helld": {}}}, 'Did you mean "Held"', HUES | {"name": "B"}),
    (
        HUES | {"name": "B", "declares": {}},
        'does not declare the property "hue"',
        HUES | {"name": "B"},
    ),
    (
        does({"gainKeyword": {"to": "friendlyHero", "keyword": "taunt"}}),
        '"taunt" does nothing with a hero',
        does({"gainKeyword": {"to": "friendlyHero", "keyword": "immune"}}),
    ),
    (
        radiates("friendlyHero", keywords=["charge"]),
        '"charge" does nothing with a hero',
        radiates({"each": {}}, keywords=["charge"]),
    ),
    (
        minion("A", deathrattle=[hit("attacker")]),
        "over before its victims die",
        hears({"strikes": {}}, {"setOff": {"to": "self", "trigger": "deathrattle"}})
        | {"deathrattle": [hit("attacker")]},
    ),
    (hears({"died": {}}, hit("defender")), "is over", hears({"damaged": {}}, hit("defender"))),
    (grant(deathrattle=[hit("attacker")]), "is over", grant("enemyWeapon", deathrattle=[DRAW])),
    (
        CHIEF | {"triggers": [IN_HAND]},
        "never works on a hero",
        CHIEF | {"triggers": [{"on": {"played": {}}, "effects": [DRAW]}]},
    ),
    # Filters that nothing can pass.
    (
        counting({"health": {"atLeast": 5, "atMost": 2}}),
        "No Health is both at least 5 and at most 2",
        counting({"health": {"atLeast": 2, "atMost": 2}}),
    ),
    (
        counting({"attackAtLeast": 3, "attackAtMost": 2}),
        "No Attack is both",
        counting({"attackAtLeast": 3, "attack": {"atMost": 2, "withoutAuras": True}}),
    ),
    (
        counting({"attack": {"is": 3}, "attackAtMost": 2}),
        "No Attack is both",
        counting({"attack": {"is": 2}, "attackAtMost": 2}),
    ),
    (
        counting({"tribe": "beast", "except": {"tribe": "beast"}}),
        'and the "tribe" beside it',
        counting({"tribe": "beast", "except": {"tribe": "beast", "damaged": True}}),
    ),
    (
        counting({"named": "Held", "tribe": "beast"}),
        '"Held" never passes the "tribe"',
        counting({"named": "Held", "attack": {"is": 77}, "property": {"hue": "red"}}),
    ),
    (does(hit(amount={"between": [2, 1]})), "higher number first", does(hit(amount=COIN))),
    (
        picks("summon", tribe="dragon", cost={"is": 77}),
        "No minion of any collectible set",
        picks("summon", tribe="dragon", cost={"is": {"handSize": "enemy"}}),
    ),
    (picks("replacePower"), "No power of any collectible set", picks("equip")),
    (picks("equip", set="Hues"), 'No weapon of the set "Hues"', picks("summon", set="Hues")),
    (
        picks("summon", set="Hues", **{"except": {"property": {"hue": "red"}}}),
        "none would be picked",
        picks("summon", set="Hues", **{"except": {"has": "taunt"}}),
    ),
    # The fix names the word that was meant.
    (hears({"died": {"self": True}}), 'write "deathrattle"', hears({"died": {}})),
    (hears({"played": {"self": True}}), 'write "battlecry"', hears({"played": {}})),
    (
        hears({"discarded": {"self": True}}, zone="hand"),
        'Give the trigger "zone": "graveyard"',
        hears({"discarded": {"self": True}}, zone="graveyard"),
    ),
    (
        hears({"afterPlay": {"type": "spell"}}),
        'Use "afterCast"',
        hears({"afterCast": {"type": "spell"}}),
    ),
    (
        hears({"played": {"type": "power"}}),
        'Use "afterUse"',
        hears({"afterUse": {"type": "power"}}),
    ),
    (hears("inspire"), '{"afterUse": {"type": "power"', hears({"afterUse": {}})),
    (hears("died"), 'Did you mean {"died": ...}', hears({"died": {}})),
    (hears("whenever"), "Or write an object", hears({"died": {}})),
    (
        counting({"thisTurn": "died"}),
        'Write "from": {"thisTurn"',
        counting({"from": {"thisTurn": "died"}}),
    ),
    (
        counting({"has": "deathrattle"}),
        'Write "hasTrigger": "deathrattle"',
        counting({"hasTrigger": "deathrattle"}),
    ),
    (counting({"has": "spellDamage"}), "in a set file", counting({"set": "Hues"})),
    (minion("A", keywords=["overload"]), "a key of a card", minion("A", overload=1)),
    (minion("A", rarity="rare"), '"type": "set"', HUES | {"name": "B"}),
    (
        weapon("A", keywords=["windfury"]),
        "Lend them to its hero",
        weapon("A", auras=[{"to": "friendlyHero", "keywords": ["windfury"]}]),
    ),
    (
        does(hit(), interceptors=DOUBLES),
        'can "grant" that text',
        grant("friendlyHero", interceptors=DOUBLES, lasts={"until": "endOfTurn"}),
    ),
    # What has no meaning.
    (
        radiates({"each": {"aimedAt": {}}}, attack=1),
        "asked at other times",
        radiates({"each": {"aimedAt": {}, "attacking": True}}, attack=1),
    ),
    (counting({"aimedAt": {}}), "asked at other times", hears({"attacks": {"aimedAt": {}}})),
    (radiates(attack=COIN), "would roll the dice", does(hit(amount=COIN))),
    (
        hears({"died": {"is": {"random": {}}}}),
        "A pattern is only read",
        hears({"died": {}}, **{"if": {"equal": [COIN, 1]}}),
    ),
    (
        does(DRAW, requires={"equal": [COIN, 1]}),
        '"requires" is only read',
        does(DRAW, requires="combo"),
    ),
    (does({"atOnce": {"effects": [MAY]}}), "all one step", does(MAY)),
    (
        does(DRAW, costs=[{"effect": {"resolveDeaths": {}}}]),
        "A cost is all",
        does(DRAW, costs=[{"effect": DRAW}]),
    ),
    (
        radiates({"each": {"attack": {"atMost": 2}}}, attackIs=3),
        "reads Attack",
        radiates({"each": {"attack": {"atMost": 2}}}, health=1),
    ),
    (
        radiates({"each": {"has": "taunt"}}, keywords=["taunt"]),
        "which it lends",
        radiates({"each": {"has": "taunt"}}, keywords=["charge"]),
    ),
    # What is too large.
    (does(*[DRAW] * 700), "the limit is 2,000", does(*[DRAW] * 100)),
    (does(hit(amount=2**31)), "2,147,483,647", does(hit(amount=2**31 - 1))),
    (does({"draw": {"count": 10**8}}), "at 20,000", does({"draw": {"count": 100}})),
    (does(again(200, again(200, DRAW))), "40,000 steps", does(again(20, again(20, DRAW)))),
    (
        trick("A", {"summon": {"card": "Straw Ox", "count": 2000}}),
        "2,000 new cards",
        trick("A", DRAW),
    ),
    (program("A", {"draw": {"count": 10**8}}), "at 20,000", program("A", DRAW)),
    (counting(searching(4)), "nested 3 deep", counting(searching(3))),
    (choosing(15), "limit of 100,000", choosing(3)),
]
OX = {"game": "stack", "name": "Straw Ox", "type": "creature", "cost": 1, "attack": 1, "health": 1}


@pytest.mark.parametrize(("wrong", "said", "sound"), FAULTS, ids=[each[1] for each in FAULTS])
def test_a_fault_is_named_once_and_its_sound_neighbour_passes(wrong, said, sound):
    [problem] = problems(wrong, others=(HOLDING, HUES, OX))
    assert said in problem
    assert problems(sound) == []


@pytest.mark.parametrize(
    "card",
    [
        does(buff(HAND)),
        does({"transform": {"to": HAND, "card": "Held"}}),
        does(loop(HAND, {"if": {"condition": IS_BEAST, "then": [DRAW]}})),
        does({"takeControl": {"of": SECRETS}}),
        does({"putIntoPlay": {"cards": {"each": {"zone": "deck", "type": "weapon"}}}}),
        does({"returnToHand": {"to": "enemyWeapon"}}),
        does(cheapen(DECK)),
        hears({"died": {"type": "weapon"}}),
        hears({"died": {"has": "taunt"}}),
        counting({"zone": "hand", "has": "taunt"}),
    ],
    ids=lambda card: json.dumps(card)[40:],
)
def test_what_only_the_full_set_does_is_refused_in_a_module(card):
    [problem] = problems(card, 22, [HOLDING])
    assert "arrives in the full set" in problem
    assert 'has that "zone"' not in problem
    assert problems(card) == []


def test_what_nothing_does_is_not_promised_for_the_full_set():
    [problem] = problems(does({"silence": {"to": HAND}}), 22, [])
    assert "full set" not in problem


def test_a_fix_does_not_name_a_word_of_a_later_module():
    [problem] = problems(hears("inspire"), 12, [])
    assert "afterUse" not in problem and '"died"' in problem


def test_a_heros_text_waits_for_the_full_set():
    [problem] = problems(CHIEF | {"interceptors": DOUBLES}, 22, [])
    assert "does not belong on a hero" in problem


def test_keywords_may_not_double_and_double():
    names = [f"tier{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"]
    lends = [[{"to": "self", "keywords": [name]}] for name in names]
    tiers = [
        keyword(name, keywords=[below], auras=aura)
        for name, below, aura in zip(names[1:], names, lends, strict=False)
    ]
    tiers.append(keyword(names[0], keywords=["taunt"]))
    [problem] = problems(minion("A", keywords=[names[-1]]), others=tiers)
    assert "With its keywords written out" in problem
    assert problems(minion("A", keywords=[names[3]]), others=tiers) == []


def test_a_fixture_may_show_that_a_word_does_nothing():
    card = does({"silence": {"to": "enemyHero"}})
    assert problems(card) != []
    assert problems(card, are_fixtures=True) == []
