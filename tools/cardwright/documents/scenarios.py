"""Scenario files, and the twin files that share their set-up and steps."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import level_reached
from cardwright.course.modules import modules_of
from cardwright.course.own_words import own_words, word_folder
from cardwright.course.rulebook import rules
from cardwright.course.schema import JsonPath, SchemaMatch, matches, scenario_schema
from cardwright.documents.card_checks import card_problems
from cardwright.documents.cards import is_for_another_game
from cardwright.documents.game_scenario_schema import scenario_schema_of
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, forgotten_game, read_past_slips
from cardwright.documents.schema_errors import schema_errors
from cardwright.documents.schema_messages import shape_problems
from cardwright.support.files import shown_path
from cardwright.support.suggestions import nearest, suggest
from cardwright.support.text import quote


def read_scenario_file(path: Path) -> dict[str, Any]:
    document = read_past_slips(path)
    return _content_or_raise(document, scenario_problems(document))


def read_twin_file(path: Path) -> dict[str, Any]:
    document = read_past_slips(path)
    return _content_or_raise(document, twin_problems(document))


def scenario_problems(document: Document) -> list[Problem]:
    content = document.content
    if isinstance(content, list) or (
        isinstance(content, dict) and "expect" in content and "scenarios" not in content
    ):
        fix = 'Wrap what is there, so that the file reads {"scenarios": [ {...}, {...} ]}.'
        return [document.problem((), 'The file has no "scenarios".', fix)]
    try:
        game = document.game
    except BadFiles as error:
        return error.problems
    schema = scenario_schema_of(game)
    found = list(matches(content, schema))
    problems = shape_problems(document, schema, noun="scenario file")

    def fits(other: GameDefinition) -> bool:
        return not any(schema_errors(content | other.marker, scenario_schema_of(other), None))

    if problems and (forgotten := forgotten_game(document, fits)):
        return forgotten
    return [
        *problems,
        *_repeated_names(document, found),
        *([] if problems else _bad_own_cards(document)),
        *_bad_references(document, found, game),
        *_outside_the_contract(document, found, game),
    ]


def twin_problems(document: Document) -> list[Problem]:
    try:
        game = document.game
    except BadFiles as error:
        return error.problems
    twin = game.scenarios.twin or "twin"
    found = list(matches(document.content, scenario_schema(), twin))
    return [
        *shape_problems(document, scenario_schema(), noun="twin file", definition=twin),
        *_bad_references(document, found, game),
        *_outside_the_contract(document, found, game),
    ]


def unknown_rules(document: Document) -> Iterator[Problem]:
    """Warnings: a scenario plays whatever rules it cites. A learner's own game has no rulebook."""
    with suppress(BadFiles):
        if not document.game.is_in_course:
            return
    for each in _marked(matches(document.content, scenario_schema()), "x-rule", str):
        if each.value not in rules():
            fix = suggest(each.value, rules(), "Take an id from course/rulebook.md.")
            yield document.problem(each.path, f"The rulebook has no rule {quote(each.value)}.", fix)


def _content_or_raise(document: Document, problems: list[Problem]) -> dict[str, Any]:
    if document.slips or problems:
        raise BadFiles([*document.slips, *problems])
    content: dict[str, Any] = document.content
    return content


def _marked(found: Iterable[SchemaMatch], mark: str, kind: type) -> list[SchemaMatch]:
    return [each for each in found if each.schema.get(mark) and isinstance(each.value, kind)]


def _bad_own_cards(document: Document) -> Iterator[Problem]:
    for index, scenario in enumerate(document.content["scenarios"]):
        where = ("scenarios", index)
        known = [each.number for each in modules_of(document.game)]
        if "module" in scenario and scenario["module"] not in known:
            cause = f"{document.game.title.capitalize()} has no module {scenario['module']}."
            yield document.problem((*where, "module"), cause, "Correct it, or delete it.")
        elif "module" in scenario and "cards" not in scenario:
            cause = '"module" needs "cards" beside it, since later cards do not fit its schema.'
            yield document.problem((*where, "module"), cause, 'Add "cards", or delete "module".')
        elif cards := [
            document.part((*where, "cards", at)) for at in range(len(scenario.get("cards", ())))
        ]:
            game = document.game
            strays = [card for card in cards if is_for_another_game(card, game)]
            for card in strays:
                fix = f"Write a card of {game.title}, marked as this file is."
                yield card.problem((), "This card is for another game.", fix)
            if not strays:
                yield from card_problems(
                    cards,
                    scenario.get("module"),
                    may_replace=True,
                    are_fixtures=True,
                    with_own_words=True,
                )


def _repeated_names(document: Document, found: list[SchemaMatch]) -> Iterator[Problem]:
    names = [
        each
        for each in found
        if each.is_word and each.path[2:] == ("name",) and isinstance(each.value, str)
    ]
    labels = _marked(found, "x-label", str)
    # A name is unique in its file, and a label under its ("scenarios", N).
    for noun, candidates, scope in (("name", names, 0), ("label", labels, 2)):
        first: dict[object, SchemaMatch] = {}
        for each in candidates:
            earlier = first.setdefault((each.path[:scope], each.value), each)
            if earlier is not each:
                line = document.line_of(earlier.path)
                cause = f"The {noun} {quote(each.value)} is also used on line {line}."
                yield document.problem(each.path, cause, "Rename one of the two.")


def _bad_references(
    document: Document, found: list[SchemaMatch], game: GameDefinition
) -> Iterator[Problem]:
    # Found without the schema, so that one misspelt key in a set-up does not lose its labels.
    labels: dict[JsonPath, list[str]] = {
        each.path: list(_labels_in(each.value)) for each in found if len(each.path) == 2
    }
    # A player can be referred to in a game whose players have ids, and a trigger where those do.
    view = level_reached(game).contract.view
    form = rf"p[0-{game.most_seats - 1}](:\S.*)" + "?" * ("id" in view["player"])
    for each in _marked(found, "x-reference", str):
        known = labels.get(each.path[:2], [])
        card = each.value.removeprefix("trigger:") if "item" in view else each.value
        if card in known or re.fullmatch(form, card):
            continue
        if meant := nearest(each.value, known):
            fix = f"Did you mean the label {quote(meant)}?"
        elif ":" in each.value:
            fix = 'Start it with "p0:" or "p1:", in lower case and with no space after the colon.'
        else:
            fix = f'Say whose it is, as in {quote("p0:" + each.value)}, or label a card with "as".'
        yield document.problem(each.path, f"{quote(each.value)} does not refer to a card.", fix)


def _labels_in(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("as"), str):
            yield value["as"]
        value = list(value.values())
    if isinstance(value, list):
        for part in value:
            yield from _labels_in(part)


def _where_own_events_are(game: GameDefinition) -> str:
    if broken := [*word_folder().broken.values()]:
        return f"If it is your own, mend {shown_path(broken[0])}."
    return 'List one of your own under "events", in its word\'s file.' * bool(own_words(game))


def _outside_the_contract(
    document: Document, found: list[SchemaMatch], game: GameDefinition
) -> Iterator[Problem]:
    contract = level_reached(game).with_own_words().contract
    codes, events = contract.refusals, contract.events
    see_contract = "See course/harness-contract.md."
    for each in _marked(found, "x-refusal", str):
        if each.value not in codes:
            cause = f"{quote(each.value)} is not a refusal code."
            fix = suggest(each.value, codes, f"Write true for any refusal. {see_contract}")
            yield document.problem(each.path, cause, fix)
    for each in _marked(found, "x-event", dict):
        kind = each.value.get("event")
        if not isinstance(kind, str):
            continue
        if kind not in events:
            cause = f"{quote(kind)} is not a public event."
            fix = suggest(kind, events, f"{see_contract} {_where_own_events_are(game)}".strip())
            yield document.problem((*each.path, "event"), cause, fix)
            continue
        for field in each.value.keys() - {"event", *events[kind]}:
            cause = f"The event {kind} has no field {quote(field)}."
            yield document.problem((*each.path, field), cause, suggest(field, events[kind]))
