"""What is printed on a card. Its text is the reference's, as an engine has none until module 20."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import identity, is_card
from cardwright.course.registry import game_of
from cardwright.course.templates import text_templates
from cardwright.documents.mentions import named_by
from cardwright.engines.direct_reference import shared_reference
from cardwright.play.own_game_text import own_game_text
from cardwright.play.rules_text import unchecked_schema, with_shown_names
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
                family = named_by(card["name"], named)
                if "abilities" in card:
                    face["abilities"] = _ability_texts(card, family)
                face["text"] = _text(card, family, text_templates(game_of(card)))
                if "modes" in card:
                    face["modes"] = [_mode_text(card, mode, family) for mode in card["modes"]]
    return faces


def _text(card: Json, family: list[Json], templates: Json) -> str:
    cards = [card if identity(each) == identity(card) else each for each in family]
    library = shared_reference().load_cards(cards, unchecked_schema(game_of(card)))
    text: str = shared_reference().render_text(library, card["name"], templates)
    return with_shown_names(text, cards)


def _mode_text(card: Json, mode: Json, family: list[Json]) -> str:
    """As the game's own templates word a list of one mode, fenced off from the rest of the text."""
    templates = text_templates(game_of(card))
    fenced = {"modes": [{"match": "$all", "text": "\n{^all:unfenced}\n"}]}
    parts = templates["parts"] | fenced | {"unfenced": templates["parts"]["modes"]}
    return _text(card | {"modes": [mode]}, family, templates | {"parts": parts}).split("\n")[1]


def _ability_texts(card: Json, family: list[Json]) -> list[str]:
    """Each as it would read if it were all that the card did."""
    bare = {key: card[key] for key in ("name", "type", "cost", "attack", "health")}
    templates = text_templates(game_of(card))
    return [_text(bare | {"activated": each}, family, templates) for each in card["abilities"]]
