"""The reference pages and schemas, as a learner has them at a given module."""

import json
from collections.abc import Sequence
from typing import Any

from cardwright.course.card_sets import CardSet
from cardwright.course.catalog import catalog
from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE
from cardwright.course.levels import FULL_SET, Level, games_through, level_reached
from cardwright.course.registry import default_game
from cardwright.course.rulebook import module_sections
from cardwright.course.schema import WORD_SCHEMA, Schema, card_schema
from cardwright.course.templates import renders_text

ANY_CARD_SCHEMA = "any-card.schema.json"


def staged_documents(number: int, sets: Sequence[CardSet] = ()) -> dict[str, str]:
    """File name -> text, for the files at the top of a workspace's `course/`.

    `sets` are those that have been handed out. Any brings all the words of the full set.
    """
    full_set = bool(sets)
    documents = {
        "rulebook.md": _staged_page("rulebook.md", number, full_set),
        "harness-contract.md": _staged_page("harness-contract.md", number, full_set),
        "scenario.schema.json": _read("scenario.schema.json"),
        WORD_SCHEMA: _read(WORD_SCHEMA),
    }
    levels = [
        level_reached(game, FULL_SET if full_set and game.default else number)
        for game in games_through(number)
    ]
    documents |= card_schema_files(levels)
    if len(levels) == 1:
        del documents[ANY_CARD_SCHEMA]
    for level in levels:
        cards = level.game.cards
        if cards.catalog:
            documents[cards.catalog] = catalog(level, sets if level.game.default else ())
        for name in filter(
            None, (cards.templates if renders_text(level) else None, cards.messages)
        ):
            documents[name] = _read(name)
    return documents


def card_schema_files(levels: Sequence[Level]) -> dict[str, str]:
    """File name -> text, for editors: each game's schema, and last the one that chooses."""
    files = {each.game.cards.schema: _with_snippets(card_schema(each)) for each in levels}
    files[ANY_CARD_SCHEMA] = _any_card([level.game for level in levels])
    return {name: _as_text(schema) for name, schema in files.items()}


def _any_card(games: Sequence[GameDefinition]) -> Schema:
    """For editors. A card's folder does not say which game it is for, so its `game` key must."""
    schema: Schema = {"$ref": default_game().cards.schema}
    for game in games:
        if not game.default:
            says_so = {"properties": {"game": {"const": game.name}}, "required": ["game"]}
            schema = {"if": says_so, "then": {"$ref": game.cards.schema}, "else": schema}
    return {"title": "A card of any game", **schema}


def _as_text(schema: Schema) -> str:
    return json.dumps(schema, indent=2) + "\n"


def _read(name: str) -> str:
    return (COURSE / name).read_text(encoding="utf-8")


def _with_snippets(schema: Any) -> Any:
    """Adds what lets VS Code fill in all of an object's required keys at once."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: _with_snippets(part) for key, part in schema.items()}
    if schema.get("additionalProperties") is False and "required" in schema:
        # A leading ^ leaves the placeholder unquoted, so that any kind of value can go there.
        body = {key: f"^${stop}" for stop, key in enumerate(schema["required"], start=1)}
        schema["defaultSnippets"] = [{"label": ", ".join(body), "body": body}]
    return schema


def _staged_page(name: str, number: int, full_set: bool) -> str:
    sections = module_sections(_read(name))
    kept = (text for layer, text in sections if layer <= number or (full_set and layer == FULL_SET))
    return "".join(kept).rstrip() + "\n"
