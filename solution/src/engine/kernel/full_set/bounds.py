"""Bounds on what one card can make a game cost. No sound card comes near them. [set.bounds]"""

from collections.abc import Sized
from math import comb
from typing import Protocol

from engine.errors import EngineError
from engine.kernel.entities import Entity

LARGEST_NUMBER = 2**31 - 1
_MOST_GIFTS = 500
_MOST_CARDS = 2_000
_MOST_ANSWERS = 100_000
# Testing one card is an effort of 1. Steps alone are no measure: one may test millions.
_MOST_EFFORT = 1_000_000
EFFORT_OF_AN_EVENT = 8
# Small work is counted only once an action has passed one of these, or begun a loop.
USUAL_EVENTS, USUAL_SEARCH = 100, 48


class Metered(Protocol):
    effort: int


def exert(game: Metered, effort: int) -> None:
    """Count work whose amount a card's text decides, before it is done."""
    game.effort += effort
    if game.effort > _MOST_EFFORT:
        game.effort = 0
        raise _too_much(f"The action has looked at cards and events over {_MOST_EFFORT:,} times.")


def weight_of(phrase: object) -> int:
    """About how many simple tests a filter of this size is worth."""
    return 1 + len(repr(phrase)) // 80


def require_few_gifts(entity: Entity) -> None:
    if len(entity.enchantments) + len(entity.abilities) > _MOST_GIFTS:
        name = entity.card.name
        raise _too_much(f"{name} has more than {_MOST_GIFTS} enchantments and abilities.")


def require_few_cards(name: str, cards: Sized) -> None:
    if len(cards) > _MOST_CARDS:
        raise _too_much(f"The game holds {_MOST_CARDS:,} cards, and was to make a {name} too.")


def require_few_answers(offered: int, least: int, most: int) -> None:
    if sum(comb(offered, size) for size in range(least, most + 1)) > _MOST_ANSWERS:
        asked = f"A choice of {least} to {most} among {offered} cards"
        raise _too_much(f"{asked} has more than {_MOST_ANSWERS:,} answers.")


def _too_much(message: str) -> EngineError:
    return EngineError("StepLimit", message)
