"""Taking a card apart, to see whether its scenarios notice."""

import copy

import pytest

from cardwright.course.registry import find_game, game_of
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE

TAVERN = find_game("tavern")
STACK = find_game("stack")
HEIST = find_game("heist")

# Each item of these lists is an ability, or a part of one, wherever the list stands.
ABILITY_LISTS = ("keywords", "triggers", "auras", "interceptors", "modes")
EFFECT_LISTS = ("effects", "battlecry", "deathrattle", "combo", "then", "else")
ABILITY_KEYS = ("overload", "muster", "echo", "quick")
# A spell needs one of these, unless it has a trigger that works from a hand.
SPELL_TEXTS = ("effects", "modes", "secret", "attachment")
# Stands in for a removed effect, since the schema allows no empty list of them.
NOTHING = {
    TAVERN: {"gainArmor": {"amount": 0}},
    STACK: {"gainLife": {"amount": 0}},
    HEIST: {"gainCredits": {"amount": 0}},
}


@pytest.fixture(scope="module")
def engine():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


@pytest.fixture(scope="session")
def removals():
    """Gives for a card the path to each of its parts -> the card without that part."""
    return lambda card: {path: without(card, path) for path in parts_of(card)}


def kind_of(path):
    """The name of the list at this path. Each option of a random choice is a list of effects."""
    return "effects" if path[-2:-1] == ("options",) else path[-1]


def parts_of(value, path=()):
    """The path to each ability, mode and effect, however deep."""
    if isinstance(value, list):
        for index, item in enumerate(value):
            if kind_of(path) in (*ABILITY_LISTS, *EFFECT_LISTS):
                yield (*path, index)
            yield from parts_of(item, (*path, index))
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in ABILITY_KEYS:
                yield (*path, key)
            else:
                yield from parts_of(item, (*path, key))


def without(card, path):
    """The card with that part taken out, or where the schema needs one, made to do nothing."""
    owner = holder = card = copy.deepcopy(card)
    for step in path[:-1]:
        owner, holder = holder, holder[step]
    kind, last = kind_of(path[:-1]) if len(path) > 1 else None, path[-1]
    if kind in EFFECT_LISTS:
        holder[last] = NOTHING[game_of(card)]
    elif kind == "modes":
        holder[last]["effects"] = [NOTHING[game_of(card)]]
    elif kind in ABILITY_LISTS and len(holder) == 1:
        del owner[kind]
        if owner.get("type") == "spell" and not owner.keys() & SPELL_TEXTS:
            owner["effects"] = [NOTHING[game_of(card)]]
        if owner.keys() - {"until", "while"} == {"to"}:  # It has nothing left to give.
            is_aura = path[-4] == "auras"
            return without(card, path[:-2] if is_aura else path[:-3])
    else:
        del holder[last]
    return card
