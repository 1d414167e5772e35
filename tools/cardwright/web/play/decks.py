"""A playable deck, picked at random from the cards that work."""

from collections.abc import Sequence
from itertools import islice

from cardwright.course.games import GAMES
from cardwright.play.captures.places import Json
from cardwright.support.errors import CannotVerify
from cardwright.web.play.house import Pool

# Type, least cost, most cost, and how many such cards a deck has two of.
Curve = Sequence[tuple[str, int, int, int]]

COIN = "The Coin"
_NAMES_IN_A_DECK = 15
_FEWEST_NAMES = 3


def pick_deck(pool: Pool, curve: Curve, is_own: bool, hero_class: str = "neutral") -> list[str]:
    types = {kind for kind, *_ in curve}
    cards = [card for card in pool.cards if card["type"] in types and _is_collectible(card)]
    pool.chance.shuffle(cards)
    names: list[str] = []

    def take(count: int, candidates: Sequence[Json]) -> None:
        fresh = (card["name"] for card in candidates if card["name"] not in names)
        names.extend(islice(filter(pool.works, fresh), min(count, _NAMES_IN_A_DECK - len(names))))

    if is_own:
        take(_NAMES_IN_A_DECK // 3, [card for card in cards if card["name"] in pool.favourites])
    allowed = [card for card in cards if card.get("class", "neutral") in (hero_class, "neutral")]
    for kind, least, most, count in curve:
        take(count, [c for c in allowed if c["type"] == kind and least <= c["cost"] <= most])
    take(_NAMES_IN_A_DECK, allowed)
    if len(names) < _FEWEST_NAMES:
        cause = "Too few cards work on your engine to make a deck."
        raise CannotVerify(cause, "`cardwright check` says why. Until then, add --reference.")
    return sorted(names * 2)


def _is_collectible(card: Json) -> bool:
    apart = {COIN, *(game.filler for game in GAMES.values())}
    return not (card.get("token") or card["name"] in apart or card["name"].startswith("Test "))
