"""Linting a card: the names in it, which every game checks alike, and then its game's own lint."""

from collections.abc import Iterator, Mapping
from itertools import islice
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
    workspace_schema,
)
from cardwright.documents.lint.kinds import vocabulary_of
from cardwright.documents.lint.limits import too_costly, too_much_text
from cardwright.documents.lint.reach import dead_words
from cardwright.documents.lint.selections import Reading
from cardwright.documents.lint.sets import bad_set_file, bad_set_question
from cardwright.documents.lint.word_context import Findings, Lint, Names, Place
from cardwright.documents.problems import Problem, ProblemsAt
from cardwright.documents.reading import Document
from cardwright.documents.schema_errors import MOST_ERRORS
from cardwright.support.suggestions import suggest
from cardwright.support.text import one_of, quote


def lint_card(
    document: Document, schema: Schema, names: Names, in_depth: bool = True
) -> Iterator[Problem]:
    """`in_depth` is only for a card that fits its schema. It asks what the card could ever do."""
    card = document.content
    parts = _Parts(card, schema, names)
    found = [*islice(parts.misplaced(), MOST_ERRORS)]
    if in_depth and not found:
        found = [*parts.too_costly()]
    # Nothing says what a learner's own word does, and so what those around it could.
    if in_depth and not (found or parts.own_words):
        found = [*parts.meaningless()] or [*parts.dead()] or [*parts.unmatched()]
    return (document.problem(*each) for each in found[:MOST_ERRORS])


class _Parts:
    """A card, walked once beside its schema for all the checks."""

    def __init__(self, card: Any, schema: Schema, names: Names) -> None:
        self._card, self._schema, self._names = card, schema, names
        self._game, self._module = game_described(schema), schema.get("x-staged-to")
        self._lint = self._game.extension("lint", "LINT", Lint())
        self._found = list(matches(card, schema))
        self.own_words = [match for match in self._found if "x-own" in match.schema]
        self._by_path: dict[JsonPath, dict[str, Any]] = {}
        for match in self._found:
            self._by_path.setdefault(match.path, {})[match.name] = match.value
        self._places: list[tuple[JsonPath, Place]] = []
        nearest: dict[JsonPath, Place | None] = {}
        for match in self._found:
            parent = nearest.get(match.path[:-1]) if match.path else None
            nearest.setdefault(match.path, parent)
            if match.is_word:
                around = _around(match.path, self._by_path, self._lint)
                parent = None if match.name in self._lint.own_texts else parent
                holder = self._by_path.get(match.path[:-1], {}).get("filter", {})
                self._places.append((match.path, Place(card, match.name, around, parent, holder)))
                nearest[match.path] = self._places[-1][1]

    def misplaced(self) -> ProblemsAt:
        """Names that name nothing, and words outside those that give them a meaning."""
        for match in self._found:
            findings = [
                *_bad_card_name(match, self._game, self._lint, self._names),
                *_bad_keyword(self._card, match, self._schema, self._names),
                *_bad_effect_name(match, self._by_path, self._schema),
            ]
            yield from ((match.path, *each) for each in findings)
            yield from bad_set_question(match, self._names.sets)
        for path, place in self._places:
            yield from ((path, *each) for each in self._check(path, place))
        if self._game.is_in_course:
            yield from bad_set_file(self._card, self._names.types)

    def _check(self, path: JsonPath, place: Place) -> Findings:
        """A learner's own word may give a meaning to one that stands within it."""
        around = [each.schema["x-own"]["binds"] for each in self.own_words if _spans(each, path)]
        spelling = place.word.rpartition(".")[2]
        if any(spelling in binds for binds in around):
            return
        for cause, fix in self._lint.check(place, self._module):
            if around and place.value == spelling:
                binds = f'"binds": [{place.spelling}]'
                fix += f" If your word gives it a meaning, add {binds} to that word's file."
            yield cause, fix

    def too_costly(self) -> ProblemsAt:
        if vocabulary := vocabulary_of(self._game, self._module or FULL_SET):
            yield from too_costly(self._found, vocabulary)
        if any(match.value in self._names.definitions for match in self._found if _is_used(match)):
            yield from too_much_text(self._card, self._names.definitions, self._keywords_used_by)

    def _keywords_used_by(self, file: Mapping[str, Any]) -> list[str]:
        found = self._found if file is self._card else matches(file, self._schema)
        return [match.value for match in found if _is_used(match)]

    def meaningless(self) -> ProblemsAt:
        for path, place in self._places:
            yield from ((path, *each) for each in self._lint.check_meaning(place))

    def unmatched(self) -> ProblemsAt:
        for path, place in self._places:
            yield from ((path, *each) for each in self._lint.check_library(place, self._names))

    def dead(self) -> ProblemsAt:
        found = [*self._dead_at(self._module or FULL_SET)]
        later = {path for path, _, _ in self._dead_at(FULL_SET)} if found else set()
        for path, cause, fix in found:
            if not any(path[: len(each)] == each or each[: len(path)] == path for each in later):
                cause = f"{cause} That arrives in the full set, and no module teaches it."
                fix = f"{fix} Or keep the card for the full set."
            yield path, cause, fix

    def _dead_at(self, module: int) -> ProblemsAt:
        if vocabulary := vocabulary_of(self._game, module):
            definitions = {match.path: match.name for match in self._found if "." not in match.name}
            types, is_full_set = self._names.types, module == FULL_SET
            reading = Reading(vocabulary, self._schema, is_full_set, definitions, types)
            yield from dead_words(self._card, reading)


def _spans(own_word: SchemaMatch, path: JsonPath) -> bool:
    """Whether a part of the card is within the word. All of a trigger is within its pattern."""
    home = own_word.path
    if own_word.name.startswith("pattern."):
        home = home[:-1] if home[-1] == "on" else home[:-2]
    return path[: len(home)] == home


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
    later = workspace_schema(game_described(schema))["$defs"]["effect"]["properties"]
    number = by_path[match.path[:-1]]["interceptor"].get("number")
    if word not in effects and word in later:
        module = later[word]["x-module"]
        when = "the full set" if module == FULL_SET else f"module {module:02d}"
        yield f"The effect {quote(word)} arrives in {when}.", f"Keep the card until {when}."
    elif word not in effects:
        fix = suggest(word, effects, 'Write the word of an effect, such as "draw".')
        yield f"No effect is named {quote(word)}.", fix
    elif isinstance(number, str) and number not in (keys := effects[word].get("properties", ())):
        allowed = schema["$defs"]["interceptor"]["properties"]["number"]["enum"]
        numbers = [key for key in keys if key in allowed]
        fix = f'Make "number" {one_of(numbers)}.' if numbers else 'It has none: use "prevent".'
        yield f"The effect {quote(word)} has no number {quote(number)}.", fix


def _bad_keyword(card: Any, match: SchemaMatch, schema: Schema, names: Names) -> Findings:
    if not match.schema.get("x-keyword-name"):
        return
    word, known = match.value, [*built_in_keywords(schema), *names.definitions]
    if word not in known:
        fix = f'Define it in a file of its own, with "type": "keyword" and "name": {quote(word)}.'
        fix = _word_meant(word, match, schema) or suggest(word, known, fix)
        yield f"No keyword is named {quote(word)}.", fix
    defines = is_keyword(card) and _is_used(match) and word in known
    if defines and card.get("name") in _keywords_behind(word, schema, names):
        cause = f"{quote(word)} here defines {quote(card['name'])} in terms of itself."
        yield cause, "Write out what the keyword does instead."


def _word_meant(word: str, match: SchemaMatch, schema: Schema) -> str | None:
    """The fix for a word that players call a keyword, and that the schema has somewhere else."""
    tests = schema["$defs"]["filter"]["properties"]
    for key in ("hasTrigger", "printedWith"):
        if not _is_used(match) and word in tests.get(key, {}).get("enum", ()):
            return f"Write {quote(key)}: {quote(word)}."
    for owner, part in (("a card", schema), ("an aura", schema["$defs"]["aura"])):
        if word in part["properties"] and _is_used(match):
            return f"It is a key of {owner}: write it there."
        if word in part["properties"]:
            return (
                f"It is a key of {owner}, and no filter asks about it. List the cards that have it "
                'in a set file, and ask with "set".'
            )
    return None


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
