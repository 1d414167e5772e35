"""Rules text for the commands: from a learner's engine once it renders, else the reference's."""

import contextlib
import hashlib
from collections.abc import Iterator, Sequence
from typing import Any

from cardwright.course.games import TAVERN, CardGame, game_of
from cardwright.course.schema import card_schema
from cardwright.course.templates import renders_text, text_templates
from cardwright.engines.connection import Engine, Handle, Json, connect
from cardwright.engines.faults import ContractError, NotStarted
from cardwright.engines.spec import REFERENCE
from cardwright.play.driver.session import Library

_SHA_DIGITS = 16
_KEYS_THAT_NAME_KEYWORDS = ("keywords", "keyword", "has")
# A definition reads as it would on a minion.
_BLANK_MINION = {"type": "minion", "cost": 0, "attack": 0, "health": 1}


def text_sha(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_SHA_DIGITS]


def texts_from(library: Library, cards: Sequence[Json]) -> list[str]:
    """The text of each of these cards, which are in the library."""
    if renders_text(library.session.module):
        with contextlib.suppress(NotStarted):
            return [library.text(card["name"]) for card in cards]
    return reference_texts(cards)


def reference_texts(files: Sequence[Json]) -> list[str]:
    """The text of each card or keyword definition. Each must be valid, but they need not agree."""
    texts: dict[int, str] = {}
    for game in dict.fromkeys(map(game_of, files)):
        own = {at: file for at, file in enumerate(files) if game_of(file) == game}
        texts |= zip(own, _texts_of(game, list(own.values())), strict=True)
    return [texts[at] for at in range(len(files))]


def _texts_of(game: CardGame, files: Sequence[Json]) -> list[str]:
    # Text never holds a card's own name, nor what a keyword means. So the files are numbered
    # and the keywords left blank, and any files at all can be loaded together.
    cards = [
        {**file, **(_BLANK_MINION if file["type"] == "keyword" else {}), "name": str(number)}
        for number, file in enumerate(files)
    ]
    built_in = {word.get("const") for word in card_schema(None)["$defs"]["keyword"]["anyOf"]}
    defined = sorted(set(_keywords_in(cards)) - built_in) if game == TAVERN else []
    blanks = [{"name": word, "type": "keyword"} for word in defined]
    # A schema that checks nothing, and only says which game is meant.
    schema = {} if game == TAVERN else {"x-game": game.name}
    with connect(REFERENCE) as engine:
        library = engine.load_cards([*cards, *blanks], schema)
        return [_text_or_gap(engine, library, card["name"], game) for card in cards]


def _text_or_gap(engine: Engine, library: Handle, name: str, game: CardGame) -> str:
    """One word that lacks a template should not cost every other card its text."""
    try:
        return engine.render_text(library, name, text_templates(game))
    except ContractError as error:
        if error.code != "NoTemplate":
            raise
        return f"({error.message})"


def _keywords_in(value: Any) -> Iterator[str]:
    if isinstance(value, list):
        for each in value:
            yield from _keywords_in(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            if key in _KEYS_THAT_NAME_KEYWORDS:
                yield from [each] if isinstance(each, str) else each
            else:
                yield from _keywords_in(each)
