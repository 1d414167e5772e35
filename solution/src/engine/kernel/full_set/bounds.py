"""Bounds on what one card can make a game cost. No sound card comes near them. [set.bounds]"""

from collections.abc import Sized
from math import comb

from engine.errors import EngineError
from engine.kernel.entities import Entity

LARGEST_NUMBER = 2**31 - 1
_MOST_GIFTS = 500
_MOST_CARDS = 2_000
_MOST_ANSWERS = 100_000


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
