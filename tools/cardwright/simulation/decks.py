"""Deck files, and the opening of a real game between two decks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cardwright.course.schema import card_schema
from cardwright.files.problems import BadFiles, Problem, quote, suggest
from cardwright.files.reading import Document, read_json
from cardwright.files.shapes import shape_problems
from cardwright.replays.match import LAST_MODULE, Opening
from cardwright.replays.places import Json
from cardwright.scenarios.setup import hero_of
from cardwright.scenarios.table import PLAYERS

_COIN = "The Coin"
_HEROES_SINCE, _COIN_SINCE, _MULLIGAN_SINCE = 14, 15, 17


def read_decks(path: Path, cards: Sequence[Json]) -> Json:
    document = read_json(path)
    problems = shape_problems(document, _schema(), noun="deck file")
    if problems := problems or list(_unknown_cards(document, cards)):
        raise BadFiles(problems)
    decks: Json = document.content
    return decks


def opening(decks: Json, cards: Sequence[Json], module: int, seed: int) -> Opening:
    """As much of a real game as the module has. Without a mulligan, the first draw is dealt."""
    mulligan = module >= _MULLIGAN_SINCE
    seats = [
        {
            "deck": decks[player]["deck"],
            "shuffle": True,
            "draw": 3 if mulligan and player == "p0" else 4,
            "mana": 1 if player == "p0" else 0,
            "health": 30,
            "armor": 0,
            "hero": hero_of(decks[player], cards) if module >= _HEROES_SINCE else None,
            "bonus": [_COIN] if mulligan and player == "p1" else [],
        }
        for player in PLAYERS
    ]
    setup = {"seed": seed, "rolls": [], "mulligan": mulligan, "players": seats}
    coin = {"name": _COIN, "player": 1, "zone": "hand", "position": None, "damage": 0}
    placements = (coin,) if _COIN_SINCE <= module < _MULLIGAN_SINCE else ()
    return Opening(min(module, LAST_MODULE), setup, placements)


def _schema() -> Json:
    classes = card_schema(None)["properties"]["class"]["enum"]
    deck = {"type": "array", "items": {"type": "string"}, "minItems": 4, "maxItems": 100}
    seat = {
        "type": "object",
        "properties": {"class": {"enum": [c for c in classes if c != "neutral"]}, "deck": deck},
        "required": ["deck"],
        "additionalProperties": False,
    }
    return {
        "type": "object",
        "properties": dict.fromkeys(PLAYERS, seat),
        "required": list(PLAYERS),
        "additionalProperties": False,
    }


def _unknown_cards(document: Document, cards: Sequence[Json]) -> Iterator[Problem]:
    known = {card["name"] for card in cards if card["type"] not in ("hero", "power", "keyword")}
    for player in PLAYERS:
        for at, name in enumerate(document.value[player]["deck"]):
            if name not in known:
                fix = suggest(name, known, "`cardwright cards` lists the cards that you have.")
                cause = f"There is no card {quote(name)} to put in a deck."
                yield document.problem((player, "deck", at), cause, fix)
