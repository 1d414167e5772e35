"""Which game a card file is for, and whether that is the game its author meant."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from cardwright.course.games import GAMES, TAVERN, CardGame
from cardwright.course.modules import modules_of
from cardwright.course.schema import whole_schema
from cardwright.documents.misfits import misfits
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote


def game_problem(document: Document, module: int | None) -> Problem | None:
    """Why the card cannot be checked as its game's. Any other complaint would only mislead."""
    name, says_so = document.game, isinstance(document.value, dict) and "game" in document.value
    if not isinstance(name, str) or name not in GAMES:
        named = [each for each in GAMES if each != TAVERN.name]
        fix = f"{suggest(str(name), named)} A card of {TAVERN.title} leaves the key out."
        return document.problem(("game",), f"There is no game called {quote(name)}.", fix)
    game = GAMES[name]
    if module is not None and module < game.first_module:
        return document.problem(
            ("game",),
            f"{game.title.capitalize()} arrives in module {game.first_module}, "
            f"and this card is checked against module {module:02d}.",
            f"Keep the card out of cards/ until module {game.first_module}.",
        )
    if meant := _game_meant(document, game, module):
        said = f'its "game" is {quote(name)}' if says_so else 'it has no "game"'
        key = f'"game": {quote(meant.name)}'
        fix = 'Delete "game".' if meant == TAVERN else f"{'Write' if says_so else 'Add'} {key}."
        cause = f"This looks like a card of {meant.title}, but {said}"
        return document.problem(("game",), f"{cause}, which means {game.title}.", fix)
    if says_so and game == TAVERN:
        return document.problem(("game",), f'A card of {game.title} has no "game".', "Delete it.")
    return None


def is_for_another_game(document: Document, game: CardGame) -> bool:
    """Truly so: a card of this game that forgot to say so is not passed over in silence."""
    said = GAMES.get(document.game) if isinstance(document.game, str) else None
    return said is not None and said != game and _game_meant(document, said, None) != game


def foreign_words(game: CardGame, module: int | None) -> dict[str, CardGame]:
    """Each word that this game lacks and another has, with the first game that has it."""
    return {
        word: other
        for other in reversed(_other_games(game, module))
        for word in _spellings(other) - _spellings(game)
    }


def _other_games(game: CardGame, module: int | None) -> list[CardGame]:
    """While the tavern is still being built, a stray word is a slip and not another game's."""
    if module is not None and module < modules_of(TAVERN)[-1].number:
        return []
    return [other for other in GAMES.values() if other != game]


def _game_meant(document: Document, game: CardGame, module: int | None) -> CardGame | None:
    """The game that has the card's type, if the rest of the card fits that one better too."""
    card = document.content
    kind = card.get("type") if isinstance(card, dict) else None
    for other in _other_games(game, module):
        if kind in _types(other) and _misfit_count(card, other) < _misfit_count(card, game):
            return other
    return None


def _misfit_count(card: dict[str, Any], game: CardGame) -> int:
    card = {key: value for key, value in card.items() if key != "game"}
    card |= {} if game == TAVERN else {"game": game.name}
    return sum(1 for _ in misfits(card, whole_schema(game), None))


@cache
def _types(game: CardGame) -> tuple[str, ...]:
    return tuple(_spelt_in(whole_schema(game)["properties"]["type"]))


@cache
def _spellings(game: CardGame) -> frozenset[str]:
    return frozenset(_spelt_in(whole_schema(game)))


def _spelt_in(schema: Any) -> Iterator[str]:
    if isinstance(schema, dict):
        words = (*schema.get("properties", ()), *schema.get("enum", ()), schema.get("const"))
        yield from (word for word in words if isinstance(word, str))
        for keyword, part in schema.items():
            is_table = keyword in ("properties", "$defs")
            yield from _spelt_in(list(part.values()) if is_table else part)
    elif isinstance(schema, list):
        for part in schema:
            yield from _spelt_in(part)
