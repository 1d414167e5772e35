"""Rules text for the commands: from a learner's engine once it renders, else the reference's."""

import contextlib
import hashlib
import re
from collections.abc import Sequence

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_keyword, is_set
from cardwright.course.registry import game_of
from cardwright.course.schema import built_in_keywords, card_parts, whole_schema
from cardwright.course.templates import renders_text, text_templates
from cardwright.engines.connection import Engine, Handle, connect
from cardwright.engines.faults import ContractError, NotStarted
from cardwright.engines.spec import REFERENCE
from cardwright.play.driver.session import Library
from cardwright.play.own_game_text import own_game_text
from cardwright.support.json_values import JsonLike
from cardwright.support.text import counted

_SHA_DIGITS = 16
# A definition reads as it would on a minion.
_BLANK_MINION = {"type": "minion", "cost": 0, "attack": 0, "health": 1}


def text_sha(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_SHA_DIGITS]


def with_shown_names(text: str, cards: Sequence[JsonLike]) -> str:
    """The text for a player, who knows some of these cards by their `shownAs`.

    Those that would then read alike keep their own names, as the two forms of a Choose One must.
    """
    shown = {card["name"]: card["shownAs"] for card in cards if "shownAs" in card}
    if not (own := [name for name in shown if name in text]):
        return text
    # Longer names first, so that a name within another's is not taken for a mention.
    names = sorted({*own, *(card["name"] for card in cards if card["name"] in text)}, key=len)
    pattern = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, reversed(names)))})(?=s?(?!\w))")
    mentioned = {name: shown.get(name, name) for name in pattern.findall(text)}
    labels = list(mentioned.values())
    alone = {name: label for name, label in mentioned.items() if labels.count(label) == 1}
    return pattern.sub(lambda found: alone.get(found[0], found[0]), text)


def texts_from(library: Library, cards: Sequence[JsonLike]) -> list[str]:
    """The text of each of these cards, which are in the library."""
    if renders_text(library.context.level):
        with contextlib.suppress(NotStarted):
            return [library.text(card["name"]) for card in cards]
    return reference_texts(cards)


def reference_texts(files: Sequence[JsonLike]) -> list[str]:
    """The text of each file. Each must be valid, but they need not agree."""
    texts = {at: _set_text(file) for at, file in enumerate(files) if is_set(file)}
    rest = {at: file for at, file in enumerate(files) if at not in texts}
    for game in dict.fromkeys(map(game_of, rest.values())):
        own = {at: file for at, file in rest.items() if game_of(file) == game}
        texts |= zip(own, _texts_of(game, list(own.values())), strict=True)
    return [texts[at] for at in range(len(files))]


def unchecked_schema(game: GameDefinition) -> JsonLike:
    """For the reference: a schema that checks nothing, and only says which game is meant."""
    return {"x-game": game.name}


def _set_text(file: JsonLike) -> str:
    """A set is not printed on anything, so no engine has a text for it."""
    size = counted(len(file["cards"]), "card")
    return f"A {'collectible ' * file.get('collectible', False)}set of {size}."


def _texts_of(game: GameDefinition, files: Sequence[JsonLike]) -> list[str]:
    if not game.is_in_course:
        return list(map(own_game_text, files))
    # Text never holds a card's own name, nor what a keyword means. So the files are numbered
    # and the keywords left blank, and any files at all can be loaded together.
    cards = [
        {**file, **(_BLANK_MINION if is_keyword(file) else {}), "name": str(number)}
        for number, file in enumerate(files)
    ]
    parts = (part for file in files for part in card_parts(file))
    named = {part.value for part in parts if part.schema.get("x-keyword-name")}
    defined = sorted(named - set(built_in_keywords(whole_schema(game))))
    blanks = [{"name": word, "type": "keyword"} for word in defined]
    with connect(REFERENCE) as engine:
        library = engine.load_cards([*cards, *blanks], unchecked_schema(game))
        return [_text_or_gap(engine, library, card["name"], game) for card in cards]


def _text_or_gap(engine: Engine, library: Handle, name: str, game: GameDefinition) -> str:
    """One word that lacks a template should not cost every other card its text."""
    try:
        return engine.render_text(library, name, text_templates(game))
    except ContractError as error:
        if error.code != "NoTemplate":
            raise
        return f"({error.message})"
