"""What can be wrong with well-formed JSON that is meant as a card, alone or beside others."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from cardwright.course.catalog import handed_out_cards
from cardwright.course.schema import Match, card_schema, matches
from cardwright.files.problems import Problem, quote, shown_path, suggest
from cardwright.files.reading import Document
from cardwright.files.shapes import shape_problems


def card_problems(
    documents: Sequence[Document], module: int | None, nearby_names: Collection[str] = ()
) -> list[Problem]:
    """`nearby_names` are cards that these may name, besides each other and the course's."""
    course = {card["name"]: file for file, card in handed_out_cards(module).items()}
    names = {*course, *nearby_names, *filter(None, map(card_name, documents))}
    problems = list(_duplicate_names(documents, course))
    for document in documents:
        problems += _not_one_card(document) or _word_problems(document, module, names)
    return problems


def card_name(document: Document) -> str | None:
    name = document.value.get("name") if isinstance(document.value, dict) else None
    return name if isinstance(name, str) else None


def _not_one_card(document: Document) -> list[Problem]:
    content = document.content
    if isinstance(content, dict) and "scenarios" in content:
        cause, fix = "This is a scenario file, not a card.", "Move it to tests/."
    elif isinstance(content, list) or (isinstance(content, dict) and list(content) == ["cards"]):
        cause = "The file holds a list, and a card file holds one card."
        fix = "Give each card, tokens too, a file of its own with only the card's { } in it."
    else:
        return []
    return [document.problem((), cause, fix)]


def _word_problems(document: Document, module: int | None, names: set[str]) -> list[Problem]:
    schema = card_schema(module)
    problems = shape_problems(document, schema, noun="card", whole_course=card_schema(None))
    problems += _invisible_differences(document)
    for match in matches(document.content, schema):
        named = match.value if match.schema.get("x-card-name") else None
        if named and isinstance(named, str) and named not in names:
            fix = suggest(named, names, "Give that card a file of its own, or check its spelling.")
            problems.append(document.problem(match.path, f"No card is named {quote(named)}.", fix))
        if (key := match.schema.get("x-needs")) and not _has_nearby(document.content, match, key):
            word = match.path[-1] if isinstance(match.value, dict) else match.value
            cause = f"{quote(word)} means nothing without {quote(key)}."
            fix = f"Add {quote(key)}, or use another word. {match.schema.get('description', '')}"
            problems.append(document.problem(match.path, cause, fix.rstrip()))
    return problems


def _has_nearby(card: Any, match: Match, key: str) -> bool:
    """Whether the key encloses the match, or is one of the card's own."""
    return key in match.path or key in card


def _invisible_differences(document: Document) -> Iterator[Problem]:
    name = card_name(document) or ""
    plain = "".join(filter(str.isprintable, " ".join(name.split())))
    if name != plain:
        cause = f"The name {quote(name)} has a stray space or an invisible character."
        yield document.problem(("name",), cause, f"Write {quote(plain)}." if plain else "Name it.")


def _duplicate_names(documents: Sequence[Document], course: dict[str, Path]) -> Iterator[Problem]:
    holders: dict[str, list[Document]] = {}
    for document in documents:
        name = card_name(document)
        if name in course and not _is_copy_of(course[name], document.path):
            yield document.problem(
                ("name",),
                f"The name {quote(name)} is taken by course/cards/{course[name].name}.",
                "Rename your card. The course's cards are always loaded, so you need no copy.",
            )
        elif name:
            holders.setdefault(name, []).append(document)
    for name, sharing in holders.items():
        for document in sharing if len(sharing) > 1 else ():
            other = sharing[1] if document is sharing[0] else sharing[0]
            place = f"{shown_path(other.path)}:{other.line_of(('name',))}"
            cause = f"The name {quote(name)} is also used by {place}."
            yield document.problem(("name",), cause, "Rename one card, or delete one file.")


def _is_copy_of(course_file: Path, path: Path) -> bool:
    return path.resolve().parts[-3:] == ("course", "cards", course_file.name)
