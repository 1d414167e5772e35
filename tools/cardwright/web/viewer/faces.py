"""What is printed on a card. Its text is the reference's, as an engine has none until module 20."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.course.own_words import own_words
from cardwright.course.templates import text_templates
from cardwright.documents.mentions import named_by
from cardwright.play.own_game_text import own_game_text
from cardwright.play.rules_text import rendered, with_shown_names
from cardwright.support.json_values import Json
from cardwright.web.viewer.plain_table import facts_of


def faces_of(names: Iterable[str], cards: Sequence[Json], game: GameDefinition) -> dict[str, Json]:
    """By name, for these cards and the ones that they name. A card that is invalid has no text."""
    named = [card for card in cards if isinstance(card, dict) and isinstance(card.get("name"), str)]
    faces = {}
    for card in named_by(list(names), named):
        if is_card(card):
            face = {key: card[key] for key in card if isinstance(card[key], str | int)}
            faces[card["name"]] = face
            if not game.is_in_course:
                face |= {"text": own_game_text(card), "stats": facts_of(game, "card")}
                continue
            with suppress(Exception):  # No schema has checked it, so it may raise anything.
                templates = text_templates(game, own_words(game))
                family = named_by(card["name"], named)
                if "abilities" in card:
                    face["abilities"] = _ability_texts(card, family, templates)
                face["text"] = _text(card, family, templates)
                if "modes" in card:
                    modes = (card | {"modes": [mode]} for mode in card["modes"])
                    face["modes"] = [_mode_text(each, family, templates) for each in modes]
    return faces


def _text(card: Json, family: list[Json], templates: Json) -> str:
    return with_shown_names(rendered(card, templates), family)


def _mode_text(card: Json, family: list[Json], templates: Json) -> str:
    """As the game's own templates word a list of one mode, fenced off from the rest of the text."""
    fenced = {"modes": [{"match": "$all", "text": "\n{^all:unfenced}\n"}]}
    parts = templates["parts"] | fenced | {"unfenced": templates["parts"]["modes"]}
    return _text(card, family, templates | {"parts": parts}).split("\n")[1]


def _ability_texts(card: Json, family: list[Json], templates: Json) -> list[str]:
    """Each as it would read if it were all that the card did."""
    bare = {key: card[key] for key in ("name", "type", "cost", "attack", "health")}
    return [_text(bare | {"activated": each}, family, templates) for each in card["abilities"]]
