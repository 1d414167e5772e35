"""Linting a card: the names in it, which every game checks alike, and then its game's own lint."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_keyword
from cardwright.course.levels import FULL_SET
from cardwright.course.schema import (
    JsonPath,
    Schema,
    SchemaMatch,
    built_in_keywords,
    card_types,
    game_described,
    matches,
    whole_schema,
)
from cardwright.documents.lint.sets import SetFiles, bad_set_file, bad_set_question
from cardwright.documents.lint.word_context import Findings, Lint, Place
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote


@dataclass(frozen=True)
class Names:
    """What a card may name. Cards and keywords do not share names."""

    # A card's name -> its type.
    types: Mapping[str, Any]
    # A defined keyword -> its file.
    definitions: Mapping[str, Mapping[str, Any]]
    # The names of other games' cards too, which it may not use.
    in_any_game: Collection[str]
    # A set's name -> its file.
    sets: SetFiles


def lint_card(document: Document, schema: Schema, names: Names) -> Iterator[Problem]:
    card, game = document.content, game_described(schema)
    lint, found = game.extension("lint", "LINT", Lint()), list(matches(card, schema))
    by_path: dict[JsonPath, dict[str, Any]] = {}
    for match in found:
        by_path.setdefault(match.path, {})[match.name] = match.value
    for match in found:
        findings = [
            *_bad_card_name(match, game, lint, names),
            *_bad_keyword(card, match, schema, names),
            *_bad_effect_name(match, by_path, schema),
        ]
        if match.is_word:
            place = Place(card, match.name, _around(match.path, by_path, lint))
            findings += lint.check(place, schema.get("x-staged-to"))
        yield from (document.problem(match.path, cause, fix) for cause, fix in findings)
        yield from (document.problem(*each) for each in bad_set_question(match, names.sets))
    if game.is_in_course:
        yield from (document.problem(*each) for each in bad_set_file(card, names.types))


def _around(
    path: JsonPath, by_path: Mapping[JsonPath, dict[str, Any]], lint: Lint
) -> dict[str, Any]:
    around: dict[str, Any] = {}
    for end in range(1, len(path) + 1):
        here = by_path.get(path[:end], {})
        around = dict(here) if any(name in here for name in lint.own_texts) else around | here
    return around


def _bad_card_name(match: SchemaMatch, game: GameDefinition, lint: Lint, names: Names) -> Findings:
    name = match.value
    if not (match.schema.get("x-card-name") and isinstance(name, str)):
        return
    if name not in names.types and name in names.in_any_game:
        yield f"{quote(name)} belongs to another game.", f"Name a card of {game.title}."
    elif name not in names.types:
        fix = suggest(name, names.types, "Give that card a file of its own, or check its spelling.")
        yield f"No card is named {quote(name)}.", fix
    elif match.name in lint.named_types:
        wanted, use = lint.named_types[match.name]
        if (found := names.types[name]) not in wanted and found in card_types(game):
            yield (
                f"{quote(name)} is a {found}, so it cannot be {use}.",
                f"Name a {' or a '.join(wanted)}.",
            )


def _bad_effect_name(
    match: SchemaMatch, by_path: Mapping[JsonPath, dict[str, Any]], schema: Schema
) -> Findings:
    word = match.value
    if not (match.schema.get("x-effect-name") and isinstance(word, str)):
        return
    effects = schema["$defs"]["effect"]["properties"]
    later = whole_schema(game_described(schema))["$defs"]["effect"]["properties"]
    number = by_path[match.path[:-1]]["interceptor"].get("number")
    if word not in effects and word in later:
        module = later[word]["x-module"]
        when = "the full set" if module == FULL_SET else f"module {module:02d}"
        yield f"The effect {quote(word)} arrives in {when}.", f"Keep the card until {when}."
    elif word not in effects:
        fix = suggest(word, effects, 'Write the word of an effect, such as "draw".')
        yield f"No effect is named {quote(word)}.", fix
    elif isinstance(number, str) and number not in effects[word]["properties"]:
        allowed = schema["$defs"]["interceptor"]["properties"]["number"]["enum"]
        numbers = [key for key in effects[word]["properties"] if key in allowed]
        fix = f'Make "number" {one_of(numbers)}.' if numbers else 'It has none: use "prevent".'
        yield f"The effect {quote(word)} has no number {quote(number)}.", fix


def _bad_keyword(card: Any, match: SchemaMatch, schema: Schema, names: Names) -> Findings:
    if not match.schema.get("x-keyword-name"):
        return
    word, known = match.value, [*built_in_keywords(schema), *names.definitions]
    if word not in known:
        fix = f'Define it in a file of its own, with "type": "keyword" and "name": {quote(word)}.'
        yield f"No keyword is named {quote(word)}.", suggest(word, known, fix)
    defines = is_keyword(card) and _is_used(match) and word in known
    if defines and card.get("name") in _keywords_behind(word, schema, names):
        cause = f"{quote(word)} here defines {quote(card['name'])} in terms of itself."
        yield cause, "Write out what the keyword does instead."


def _is_used(match: SchemaMatch) -> bool:
    """Asking whether a card has a keyword does not need the keyword's text."""
    return bool(match.schema.get("x-keyword-name")) and match.path[-1] != "has"


def _keywords_behind(word: str, schema: Schema, names: Names) -> list[str]:
    """The keyword, those that its definition uses, and so on."""
    found = [word]
    for each in found:
        uses = (m.value for m in matches(names.definitions.get(each, {}), schema) if _is_used(m))
        found += {*uses} - {*found}
    return found
