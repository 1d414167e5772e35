"""Deck files, and the opening of a real game between their decks."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from cardwright.course.games import GAMES, HEIST, STACK, TAVERN, CardGame
from cardwright.course.modules import game_at
from cardwright.course.schema import card_schema
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, read_json
from cardwright.documents.shapes import shape_problems
from cardwright.documents.unsaid_game import blaming_the_game
from cardwright.play.captures.match import LAST_MODULE, Opening
from cardwright.play.captures.places import Json
from cardwright.play.driver.heist.setups import MOST_LEADERS, SIZES
from cardwright.play.scenarios.setup import hero_of
from cardwright.play.scenarios.table import PLAYERS, SEATS
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote

_FIRST_HAND = 5
_COIN = "The Coin"
_HEROES_SINCE, _COIN_SINCE, _MULLIGAN_SINCE = 14, 15, 17


def game_of_decks(path: Path) -> CardGame:
    document = read_json(path)
    name = (
        document.value.get("game", TAVERN.name) if isinstance(document.value, dict) else TAVERN.name
    )
    if not isinstance(name, str) or name not in GAMES:
        fix = suggest(str(name), GAMES, f"Use {one_of(list(GAMES))}.")
        raise BadFiles([document.problem(("game",), f"There is no game {quote(name)}.", fix)])
    return GAMES[name]


def read_decks(path: Path, cards: Sequence[Json], game: CardGame = TAVERN) -> Json:
    document = read_json(path)
    if (found := game_of_decks(path)) != game:
        cause = f"These are decks of {found.title}."
        raise BadFiles([document.problem(("game",), cause, f"Give decks of {game.title}.")])
    problems = shape_problems(document, _schema(game), noun="deck file")
    if problems := problems or list(_unknown_cards(document, cards)):
        raise BadFiles(blaming_the_game(document, problems))
    decks: Json = document.content
    return decks


def seats_in(decks: Json) -> list[str]:
    return [seat for seat in SEATS if seat in decks]


def opening(decks: Json, cards: Sequence[Json], module: int, seed: int) -> Opening:
    if (game := game_at(module)) == TAVERN:
        return _tavern_opening(decks, cards, module, seed)
    seats = [
        {"deck": decks[seat]["deck"], "shuffle": True, "draw": _FIRST_HAND}
        | _SEATED[game](decks[seat], seat == "p0")
        for seat in seats_in(decks)
    ]
    return Opening(module, {"seed": seed, "rolls": [], "players": seats})


def _stack_seat(given: Json, is_first: bool) -> Json:
    return {"mana": 1 if is_first else 0, "life": 20}


def _heist_seat(given: Json, is_first: bool) -> Json:
    dice = {"supply": list(SIZES), "haul": []}
    return {"credits": 3 if is_first else 0, "face_down": given["leaders"], **dice}


# A game opens after the first player's income, so they are given that much to begin with.
_SEATED = {STACK: _stack_seat, HEIST: _heist_seat}


def _tavern_opening(decks: Json, cards: Sequence[Json], module: int, seed: int) -> Opening:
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


def _schema(game: CardGame) -> Json:
    classes = [
        name for name in card_schema(None)["properties"]["class"]["enum"] if name != "neutral"
    ]
    names = {"type": "array", "items": {"type": "string"}}
    deck = names | {"minItems": 4 if game == TAVERN else _FIRST_HAND, "maxItems": 100}
    leaders = names | {"maxItems": MOST_LEADERS, "uniqueItems": True}
    keys: dict[CardGame, Json] = {TAVERN: {"class": {"enum": classes}}, HEIST: {"leaders": leaders}}
    seat = {
        "type": "object",
        "properties": keys.get(game, {}) | {"deck": deck},
        "required": ["leaders", "deck"] if game == HEIST else ["deck"],
        "additionalProperties": False,
    }
    return {
        "type": "object",
        "properties": {"game": {}, **dict.fromkeys(SEATS if game == STACK else PLAYERS, seat)},
        "required": list(PLAYERS),
        "additionalProperties": False,
    }


def _unknown_cards(document: Document, cards: Sequence[Json]) -> Iterator[Problem]:
    apart = ("hero", "power", "keyword", "leader")
    in_decks = {card["name"] for card in cards if card["type"] not in apart}
    leaders = {card["name"] for card in cards if card["type"] == "leader"}
    lists = {"deck": (in_decks, "to put in a deck"), "leaders": (leaders, "that is a leader")}
    for seat in seats_in(document.value):
        for key, (known, purpose) in lists.items():
            for at, name in enumerate(document.value[seat].get(key, ())):
                if name not in known:
                    fix = suggest(name, known, "`cardwright cards` lists the cards that you have.")
                    fix = 'It is a leader: list it in "leaders".' if name in leaders else fix
                    cause = f"There is no card {quote(name)} {purpose}."
                    yield document.problem((seat, key, at), cause, fix)
