"""One part of a card in words, such as its target: "a friendly minion"."""

from collections.abc import Sequence
from typing import Any

from cardwright.course.file_kinds import is_card
from cardwright.course.own_words import own_words
from cardwright.course.registry import game_of
from cardwright.course.templates import text_templates
from cardwright.documents.mentions import named_by
from cardwright.play.rules_text import rendered, with_shown_names
from cardwright.support.json_values import Json

# The keys and indexes that lead into a card file, as ("modes", 1, "target") does.
KeyPath = Sequence[str | int]


def card_named(name: str, files: Sequence[Json]) -> Json:
    """Empty if there is none."""
    return next((file for file in files if is_card(file) and file["name"] == name), {})


def text_of_part(card: Json, path: KeyPath, template: str, files: Sequence[Json]) -> str | None:
    """What is at `path`, as that part of the game's templates words it. None if nothing is."""
    if not card:
        return None
    pattern: Any = "$part"
    for step in reversed(path):
        if isinstance(step, str):
            pattern = {step: pattern, "...": "$_"}
        else:
            pattern = [*["$_"] * step, pattern, "...", "$_"]
    game = game_of(card)
    templates = text_templates(game, own_words(game))
    only = [{"match": pattern, "text": f"{{part:{template}}}"}, {"match": "$_", "text": ""}]
    try:
        text = rendered(card, {**templates, "parts": templates["parts"] | {"text": only}})
    except Exception:  # A word of the card's author's own may have no template.
        return None
    return with_shown_names(text, named_by(card["name"], files)) or None
