"""Rules text for the commands: from a learner's engine once it renders, else the reference's."""

import contextlib
import hashlib
import re
from collections.abc import Sequence

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_keyword, is_set
from cardwright.course.own_words import own_words
from cardwright.course.registry import default_game, game_of
from cardwright.course.templates import renders_text, text_templates
from cardwright.engines.direct_reference import shared_reference
from cardwright.engines.faults import NotStarted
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
    templates = text_templates(game, own_words(game))
    cards = [{**file, **(_BLANK_MINION if is_keyword(file) else {})} for file in files]
    return [_text_or_gap(card, templates) for card in cards]


def _text_or_gap(card: JsonLike, templates: JsonLike) -> str:
    """One word that lacks a template should not cost every other card its text."""
    try:
        return rendered(card, templates)
    except Exception as error:
        if getattr(error, "code", None) != "NoTemplate":
            raise
        return f"({error})"


def rendered(card: JsonLike, templates: JsonLike) -> str:
    """A card's text, as the reference says it, even if it has words that the reference lacks.

    Text needs nothing but the file. So the file is carried by a blank minion, and never compiled.
    """
    reference, parts = shared_reference(), templates["parts"]
    carrier = {"name": "carrier", **_BLANK_MINION, "carried": dict(card)}
    unwrap = {"match": {"carried": "$card", "...": "$_"}, "text": "{card:card}"}
    library = reference.load_cards([carrier], unchecked_schema(default_game()))
    templates = {**templates, "parts": parts | {"card": [unwrap, *parts["card"]]}}
    return str(reference.render_text(library, carrier["name"], templates))
