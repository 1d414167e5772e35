"""The course's templates can say any card, say all of it, and say it tidily."""

import copy
import json
import random
import re
from functools import cache
from itertools import islice

import pytest
from jsonschema import Draft202012Validator

from cardwright.course.file_kinds import is_set
from cardwright.course.registry import course_games, find_game, game_names
from cardwright.course.schema import whole_schema
from cardwright.course.templates import text_templates
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.rules_text import reference_texts

TAVERN = find_game("tavern")
STACK = find_game("stack")
HEIST = find_game("heist")

pytestmark = [pytest.mark.proof, pytest.mark.parametrize("game", course_games(), ids=game_names())]

IS_VALID = {game: Draft202012Validator(whole_schema(game)).is_valid for game in course_games()}
# What is printed round the text, and not in it.
FRAME = {"$schema", "format", "name", "type", "class", "tribe", "token", "flavor", "shownAs"}
FRAME |= {"game", "cost", "attack", "health", "durability", "power"}
# Parts that pick a word by looking at a value which another part puts into words.
ONLY_LOOK = {"card", "aimed", "targetKind", "article", "articleOfName", "subjectOf"}
ONLY_LOOK |= {"s", "es", "enemy", "much", "plus", "cards", "mana", "equal", "by"}
ONLY_LOOK |= {"joined", "subject", "sign", "typed", "steady", "compound", "comma", "with"}
ONLY_LOOK |= {"topic", "conditionTopic", "role", "leaves", "pronounOf", "amountOf", "numberOf"}
ONLY_LOOK |= {"plural", "pluralFilter", "eachMade", "eachOf", "kindOf", "bearer", "held", "zones"}
ONLY_LOOK |= {"pause", "boundKind", "muchOfThat", "plusOfThat", "manaOfThat", "cardsOfThat"}
# Parts that pass over something which their caller has looked at, or has said.
ONLY_LOOK |= {"whoseZone", "thereIs", "thereIsNo", "responseIf", "imminentEffect"}
# A pattern cannot take apart an object whose keys it does not know.
ONLY_LOOK |= {"properties"}
UNTIDY = re.compile(
    r"  |^ | $| [.,;]|[.,;][.,;]|[{}]|^[(a-z]|\. [a-z]|\b[Aa] [aeioAEIO]|\ban [^aeiouAEIOU18]"
)
SLOT = re.compile(r"\{\^?([\w,]+):?(\w*)\}")
# An effect has dozens of rivals, and few of them fit its keys.
KEYS_TRIED = 3
BODY = {"cost": 1, "attack": 1, "health": 1}
SPELL = {"cost": 1, "effects": [{"draw": {"count": 1}}]}
# The least that a card of each type must have. The first two types are invented most often.
BARE_CARDS = {
    TAVERN: {
        "minion": BODY,
        "spell": SPELL,
        "weapon": {"cost": 1, "attack": 1, "durability": 1},
        "power": SPELL,
        "hero": {"health": 30, "power": "Nap"},
    },
    STACK: {
        "creature": BODY,
        "trick": SPELL,
        "relic": {"cost": 1},
        "ritual": {"cost": 1, "modes": [{"effects": SPELL["effects"]}] * 2},
    },
    HEIST: {"unit": {"cost": 1, "power": 1}, "program": SPELL, "gear": {"cost": 1}, "leader": {}},
}
# The keys that hold most of a card's text.
WORDY = {
    TAVERN: ["effects", "battlecry", "auras", "triggers", "interceptors"],
    STACK: ["effects", "modes", "auras", "triggers"],
    HEIST: ["effects", "auras", "triggers"],
}


@pytest.fixture
def cards(game):
    return cards_in(game)


@cache
def cards_in(game):
    """A set is printed on no card, so the templates say nothing of it."""
    files = reference_subject(game).cards
    return [file for file in files if not is_set(file) and IS_VALID[game](file)]


def invent(schema, defs, dice, depth):
    """A value of about this shape. The validator has the last word."""
    if "$ref" in schema:
        return invent(defs[schema["$ref"].split("/")[-1]], defs, dice, depth)
    if "const" in schema or "enum" in schema:
        return dice.choice(schema.get("enum") or [schema["const"]])
    if "anyOf" in schema and "properties" not in schema:
        return invent(dice.choice(schema["anyOf"]), defs, dice, depth)
    if "type" not in schema:
        branch = "then" if depth > 0 and dice.random() < 0.6 else "else"
        return invent(schema[branch], defs, dice, depth)
    if schema["type"] == "array":
        length = schema.get("minItems", 0) + (depth > 0 and dice.random() < 0.4)
        return [invent(schema["items"], defs, dice, depth - 1) for _ in range(length)]
    if isinstance(values := schema.get("additionalProperties"), dict):
        return {dice.choice(["rarity", "mood"]): invent(values, defs, dice, depth - 1)}
    if schema["type"] == "object":
        known, keys = schema.get("properties", {}), list(schema.get("required", ()))
        optional = [key for key in known if key not in keys]
        dice.shuffle(optional)
        wanted = max(schema.get("minProperties", 0), len(keys) + dice.randint(0, 3) * (depth > 0))
        keys = (keys + optional)[: min(wanted, schema.get("maxProperties", wanted))]
        return {key: invent(known[key], defs, dice, depth - 1) for key in keys}
    if schema["type"] == "integer":
        return schema.get("minimum", 0) + dice.randint(0, 3)
    return dice.random() < 0.5 if schema["type"] == "boolean" else "zeal"


def invented_cards(game):
    dice, schema, bare = random.Random(20), whole_schema(game), BARE_CARDS[game]
    keys = sorted(set(schema["properties"]) - {"name", "type"})
    first, second, *_ = bare
    while True:
        kind = dice.choice([first, first, second, second, *bare])
        card = {"name": "Invented", "type": kind, **bare[kind]}
        card |= {} if game == TAVERN else {"game": game.name}
        for key in [*dice.sample(WORDY[game], 2), *dice.sample(keys, 4)]:
            value = invent(schema["properties"][key], schema["$defs"], dice, dice.randint(3, 7))
            card = card | {key: value} if IS_VALID[game](card | {key: value}) else card
        yield card


def nodes(value, path=()):
    yield path, value
    if isinstance(value, dict | list):
        for step, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from nodes(each, (*path, step))


def choices(schema):
    """Each list of words in the schema that can stand in for one another."""
    for _, node in nodes(schema):
        if isinstance(node, dict) and ("enum" in node or "anyOf" in node):
            yield node.get("enum") or [each["const"] for each in node["anyOf"] if "const" in each]
        if isinstance(node, dict) and "properties" in node and node.get("maxProperties") == 1:
            yield list(node["properties"])


def mutants(card, siblings):
    """The card with one number, word or key of its text changed, or one part taken out."""
    dice = random.Random(card["name"])
    for path, value in nodes(card):
        if not path or path[0] in FRAME:
            continue
        if isinstance(value, int):
            others = [not value] if isinstance(value, bool) else [value + 1, value - 1]
        else:
            others = siblings.get(value, ["Zeal"]) if isinstance(value, str) else []
        step = path[-1]
        changes = [(step, other) for other in others] + [(None, None)]
        keys = siblings.get(step, [])
        changes += [(key, value) for key in dice.sample(keys, min(len(keys), KEYS_TRIED))]
        for key, new in changes:
            mutant = holder = copy.deepcopy(card)
            for each in path[:-1]:
                holder = holder[each]
            if key != step:
                del holder[step]
            if key is not None:
                holder[key] = new
            if mutant != card:
                yield mutant


def test_any_valid_card_renders_tidily(game):
    groups = whole_schema(game)["$defs"].values()
    unseen = {word for group in groups for word in group.get("properties", ())}
    invented = []
    for card in islice(invented_cards(game), 3000):
        invented.append(card)
        unseen -= {step for path, _ in nodes(card) for step in path}
        if len(invented) >= (300 if game == TAVERN else 100) and not unseen:
            break
    assert unseen == set(), "The generator never reached these words."
    assert [text for text in reference_texts(invented) if UNTIDY.search(text)] == []


def test_every_card_reads_tidily(cards):
    assert [text for text in reference_texts(cards) if UNTIDY.search(text)] == []


def test_changing_any_number_or_word_of_any_card_changes_its_text(game, cards):
    siblings, is_valid = {}, IS_VALID[game]
    for words in choices(whole_schema(game)):
        for word in words:
            siblings[word] = sorted({*siblings.get(word, ()), *words} - {word})
    before = dict(zip(map(id, cards), reference_texts(cards), strict=True))
    pairs = [(card, each) for card in cards for each in mutants(card, siblings) if is_valid(each)]
    after = reference_texts([mutant for _, mutant in pairs])
    assert len(pairs) > len(cards)
    same = [m for (card, m), text in zip(pairs, after, strict=True) if text == before[id(card)]]
    assert same == []


def slots_of(rule):
    """The names, and the part if it has one, of each slot in a rule."""
    texts = " ".join([rule["text"], *rule.get("let", {}).values()])
    return [(names.split(","), part) for names, part in SLOT.findall(texts)]


def holes_of(rule):
    return set(re.findall(r'"[$#](\w+)"(?!:)', json.dumps(rule["match"])))


def test_every_rule_uses_its_holes_and_every_part_is_used(game):
    called, parts = {"card"}, text_templates(game)["parts"]
    for part, rules in parts.items():
        for rule in rules:
            called |= {name for _, name in slots_of(rule) if name}
            used = {name for names, _ in slots_of(rule) for name in names}
            assert holes_of(rule) - used <= ({"_"} if part in ONLY_LOOK else set()), (part, rule)
    assert called == set(parts)


def test_no_rule_says_a_hole_twice_that_can_nest(game):
    """That would double the work, and the text, at each level of a deep card."""
    parts = text_templates(game)["parts"]
    calls = {
        part: {name for r in rules for _, name in slots_of(r)} for part, rules in parts.items()
    }
    nesting = {"effects", "noun"}
    assert nesting <= set(parts)
    while callers := {part for part in parts if calls[part] & nesting} - nesting:
        nesting |= callers
    for part, rules in parts.items():
        for rule in rules:
            said = [name for names, by in slots_of(rule) if by in nesting for name in set(names)]
            twice = {hole for hole in holes_of(rule) if said.count(hole) > 1}
            assert twice == set(), (part, rule)
