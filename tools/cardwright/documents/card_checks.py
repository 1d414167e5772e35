"""What can be wrong with well-formed JSON that is meant as a card, alone or beside others."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any, get_args

from cardwright.course.card_sets import read_course_cards, set_card_files
from cardwright.course.catalog import handed_out_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import Kind, is_card, is_keyword, is_set, kind_of
from cardwright.course.layout import COURSE
from cardwright.course.levels import FULL_SET, games_through, level_reached
from cardwright.course.own_words import word_folder
from cardwright.course.registry import cards_of, default_game
from cardwright.course.schema import (
    Schema,
    built_in_keywords,
    card_schema,
    card_types,
    own_words_in,
    workspace_schema,
)
from cardwright.documents.lint.cards import lint_card
from cardwright.documents.lint.limits import too_large
from cardwright.documents.lint.word_context import Names
from cardwright.documents.own_game.files import own_game_of
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document
from cardwright.documents.schema_errors import MOST_ERRORS
from cardwright.documents.schema_messages import shape_problems
from cardwright.support.files import shown_path
from cardwright.support.json_values import objects_in, strings_in
from cardwright.support.text import INVISIBLE, quote


def card_problems(
    documents: Sequence[Document],
    reached: int | None,
    nearby: Sequence[Document] = (),
    may_replace: bool = False,
    are_fixtures: bool = False,
    with_own_words: bool = False,
) -> list[Problem]:
    """Each card is held to its own game, as that stands once a module has been `reached`.

    With None, to every word of the course. `nearby` are cards that these may name, besides each
    other and the course's. With `may_replace`, one of them may have the name of a course card.
    Cards that `are_fixtures` of a test may be there to show that a word does nothing.
    Only `with_own_words` may they use the words that the workspace defines.
    """
    last = FULL_SET if reached is None else reached
    levels = [level_reached(game, last) for game in games_through(last)]
    course = {file: card for level in levels for file, card in handed_out_cards(level).items()}
    of_sets = read_course_cards(set_card_files(default_game())) if last == FULL_SET else []
    own = [each.value for each in (*nearby, *documents) if _name_of(each)]
    cards = [*of_sets, *course.values(), *own]
    problems: list[Problem] = []
    by_own_game: dict[str | None, list[Document]] = {}
    for each in documents:
        by_own_game.setdefault(own_game_of(each.path, each.value), []).append(each)
    for kind in get_args(Kind):
        taken = {card["name"]: file for file, card in course.items() if kind_of(card) == kind}
        # A learner's own game is free to reuse the names of any other's cards.
        for own_game, its in by_own_game.items():
            alike = [each for each in its if kind_of(each.value) == kind]
            problems += _duplicate_names(alike, {} if may_replace or own_game else taken, kind)
    names = cache(lambda game: names_among(game, cards))
    for document in documents:
        if problem := _not_one_card(document) or _game_problem(document, last):
            problems.append(problem)
            continue
        if not are_fixtures and (excess := [*islice(too_large(document.content), MOST_ERRORS)]):
            problems += [document.problem(*each) for each in excess]
            continue
        game = document.game
        if not with_own_words and (own := [*_own_words_refused(document)]):
            problems += own
            continue
        whole = workspace_schema(game)
        schema = (
            whole if reached is None else card_schema(level_reached(game, reached).with_own_words())
        )
        misshapen = [*shape_problems(document, schema, noun="card", whole_course=whole)]
        misshapen = misshapen and ([*_broken_words(document)] or misshapen)
        problems += [
            *misshapen,
            *lint_card(document, schema, names(game), in_depth=not (misshapen or are_fixtures)),
            *_invisible_differences(document),
            *_redefinition(document, schema),
        ]
    return problems


def _game_problem(document: Document, reached: int) -> Problem | None:
    """Why the card cannot be checked as its game's. Any other complaint would only mislead."""
    try:
        game = document.game
    except BadFiles as error:
        return error.problems[0]
    card = document.value if isinstance(document.value, dict) else {}
    if "game" not in card and (home := own_game_of(document.path)):
        cause = f'The card is in the folder of the game {quote(home)}, and has no "game".'
        return document.problem((), cause, f'Add "game": {quote(home)}, or move the file.')
    if reached < game.first_module and "game" in card:
        cause = (
            f"{game.title.capitalize()} arrives in module {game.first_module}, "
            f"and this card is checked against module {reached:02d}."
        )
        fix = f"Keep the card out of cards/ until module {game.first_module}."
        return document.problem(("game",), cause, fix)
    if game.default and "game" in card:
        return document.problem(("game",), f'A card of {game.title} has no "game".', "Delete it.")
    others = [each for each in games_through(reached) if card.get("type") in card_types(each)]
    if others and game.is_in_course and game not in others:
        cause = f"{game.title.capitalize()} has no {card['type']}s."
        verb, name = "Write" if "game" in card else "Add", quote(others[0].name)
        fix = 'Delete "game".' if others[0].default else f'{verb} "game": {name}.'
        return document.problem(("type",), cause, fix)
    return None


def _own_words_refused(document: Document) -> Iterator[Problem]:
    for part in own_words_in(document.content) if isinstance(document.value, dict) else ():
        word = quote(part.name.rpartition(".")[2])
        cause = f"{word} is a word of your own, which only your engine plays."
        fix = "A drop, and the reference, take only the course's words."
        yield document.problem(part.path, cause, fix)


def _broken_words(document: Document) -> Iterator[Problem]:
    """A word whose file has a problem is unknown, and "delete it" would be bad advice."""
    spelt = {*strings_in(document.value), *(k for part in objects_in(document.value) for k in part)}
    for word, file in word_folder().broken.items():
        if word in spelt:
            at = next((path for path in document.lines if path[-1:] == (word,)), ())
            cause = f"{quote(word)} is defined in {shown_path(file)}, which has a problem."
            yield document.problem(at, cause, f"Run `cardwright validate {shown_path(file)}`.")


def names_among(game: GameDefinition, cards: Sequence[dict[str, Any]]) -> Names:
    own = cards_of(game, cards)
    return Names(
        types={card["name"]: card.get("type") for card in own if is_card(card)},
        definitions={card["name"]: card for card in own if is_keyword(card)},
        sets={card["name"]: card for card in own if is_set(card)},
        cards={card["name"]: card for card in own if is_card(card)},
        in_any_game={card["name"] for card in cards if is_card(card)},
    )


def _name_of(document: Document) -> str | None:
    name = document.value.get("name") if isinstance(document.value, dict) else None
    return name if isinstance(name, str) else None


def _redefinition(document: Document, schema: Schema) -> Iterator[Problem]:
    if is_keyword(document.value) and (name := _name_of(document)) in built_in_keywords(schema):
        cause = f"{quote(name)} is a built-in keyword."
        yield document.problem(("name",), cause, "Give yours another name.")


def _not_one_card(document: Document) -> Problem | None:
    content = document.content
    if isinstance(content, dict) and "scenarios" in content:
        cause, fix = "This is a scenario file, not a card.", "Move it to tests/."
    elif isinstance(content, dict) and "p0" in content and "type" not in content:
        cause, fix = "This is a deck file, not a card.", "Move it to decks/."
    elif isinstance(content, list) or (isinstance(content, dict) and list(content) == ["cards"]):
        cause = "The file holds a list, and a card file holds one card."
        fix = "Give each card, tokens too, a file of its own with only the card's { } in it."
    else:
        return None
    return document.problem((), cause, fix)


def _invisible_differences(document: Document) -> Iterator[Problem]:
    name = _name_of(document) or ""
    plain = re.sub(f"[{INVISIBLE}]", "", " ".join(name.split()))
    if name != plain:
        cause = f"The name {quote(name)} has a stray space or an invisible character."
        yield document.problem(("name",), cause, f"Write {quote(plain)}." if plain else "Name it.")


def _duplicate_names(
    documents: Sequence[Document], course: dict[str, Path], noun: str
) -> Iterator[Problem]:
    holders: dict[str, list[Document]] = {}
    for document in documents:
        name = _name_of(document)
        if name in course and not _is_copy_of(course[name], document.path):
            yield document.problem(
                ("name",),
                f"The name {quote(name)} is taken by {_home(course[name]).as_posix()}.",
                f"Rename your {noun}. The course's cards are always loaded, so you need no copy.",
            )
        elif name:
            holders.setdefault(name, []).append(document)
    for name, sharing in holders.items():
        for document in sharing if len(sharing) > 1 else ():
            other = sharing[1] if document is sharing[0] else sharing[0]
            place = f"{shown_path(other.path)}:{other.line_of(('name',))}"
            cause = f"The name {quote(name)} is also used by {place}."
            yield document.problem(("name",), cause, f"Rename one {noun}, or delete one file.")


def _is_copy_of(course_file: Path, path: Path) -> bool:
    home = _home(course_file).parts
    return path.resolve().parts[-len(home) :] == home


def _home(course_file: Path) -> Path:
    return course_file.relative_to(COURSE.parent)
