"""Checks a mixture of files, telling cards, scenarios and decks apart by what is in them."""

from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from cardwright.course.definition import FILE
from cardwright.course.levels import Level, level_reached
from cardwright.course.own_words import OWN_WORDS
from cardwright.course.registry import course_games
from cardwright.documents.card_checks import card_problems
from cardwright.documents.discovery import find_json_files, read_documents
from cardwright.documents.own_game.reading import definition_problems, own_games_among
from cardwright.documents.problems import Problem
from cardwright.documents.reading import Document
from cardwright.documents.scenarios import scenario_problems, twin_problems, unknown_rules
from cardwright.documents.words.folder import is_among_words, is_word_file, words_in_files
from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path
from cardwright.support.suggestions import nearest

# The tools write these themselves, or hand them out.
_NOT_TYPED_BY_HAND = (
    "cardwright.json",
    "ratchet.json",
    *(name for g in course_games() for name in (g.cards.templates, g.cards.messages) if name),
    "*.schema.json",
    "*.capture.json",
    "wrong/signatures.json",
)
_AMONG_DECKS = "decks/*.json"


@dataclass(frozen=True)
class Scope:
    """What a card is checked against."""

    # None for the whole course.
    module: int | None = None
    # A folder whose cards are all loaded together.
    library: Path | None = None


@dataclass
class Validation:
    files: list[Path]
    # How many files turned out to be each of "card", "deck", "game", "scenario" and "twin".
    kinds: Counter[str] = field(default_factory=Counter)
    # Those whose words the cards were held to.
    levels: set[Level] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    # The card files that have no problem.
    valid_cards: list[Document] = field(default_factory=list)
    # Read, but not checked here: what a deck may hold is for `play/decks.py` to say.
    decks: list[Document] = field(default_factory=list)


def validate_files(paths: list[Path], scope_of: Callable[[Path], Scope]) -> Validation:
    games = own_games_among(paths)
    files = [f for f in _typed_files(paths) if not any(map(f.resolve().is_relative_to, games))]
    if not (files or games):
        raise BadInput(
            f"There are no card, scenario or deck files in {', '.join(map(shown_path, paths))}.",
            'Give a file whose name ends in ".json", or a folder that holds some.',
        )
    documents, problems = read_documents(files)
    result = Validation([*files, *(folder / FILE for folder in games)])
    if games:
        result.kinds["game"] = len(games)
        if broken := [problem for folder in games for problem in definition_problems(folder)]:
            result.problems = sorted({*problems, *broken})  # Its cards cannot be checked yet.
            return result
    cards: dict[Scope, list[Document]] = {}
    words: list[Document] = []
    for document in documents:
        kind = _kind_of(document)
        result.kinds[kind] += 1
        if kind == "card":
            cards.setdefault(scope_of(document.path), []).append(document)
        elif kind == "deck":
            result.decks.append(document)
        elif kind == "word":
            words.append(document)
        elif kind == "twin":
            problems += twin_problems(document)
        else:
            problems += scenario_problems(document)
            result.warnings += unknown_rules(document)
    problems += _problems_of_words(words) if words else []
    for scope, group in cards.items():
        problems += _problems_among_neighbours(group, scope)
    result.problems = sorted(set(problems))
    faulty = {problem.path for problem in problems}
    result.valid_cards = [
        card for group in cards.values() for card in group if card.path not in faulty
    ]
    for scope, group in cards.items():
        result.levels |= {level for card in group if (level := _held_to(card, scope.module))}
    return result


def card_documents(paths: Iterable[Path]) -> tuple[list[Document], list[Problem]]:
    """As `read_documents`, for folders that may also hold scenarios, decks and captures."""
    files = (file for file in _typed_files(paths) if not file.match(_AMONG_DECKS))
    documents, problems = read_documents(files)
    cards = [each for each in documents if _kind_of(each) == "card"]
    others = {each.path for each in documents} - {each.path for each in cards}
    return cards, [problem for problem in problems if problem.path not in others]


def _typed_files(paths: Iterable[Path]) -> list[Path]:
    return [file for file in find_json_files(paths) if not any(map(file.match, _NOT_TYPED_BY_HAND))]


def _is_decks(document: Document) -> bool:
    """Also of the likely first tries: one deck alone, a bare list of names, misnamed seats."""
    value = document.value
    if not isinstance(value, dict):
        return isinstance(value, list) and bool(value) and all(type(n) is str for n in value)
    if "type" in value:
        return False
    has_a_deck = any(isinstance(each, dict) and "deck" in each for each in (value, *value.values()))
    return has_a_deck or "p0" in value or "p1" in value or document.path.match(_AMONG_DECKS)


def _held_to(card: Document, reached: int | None) -> Level | None:
    with suppress(BadInput):
        return None if reached is None else level_reached(card.game, reached)
    return None


def _kind_of(document: Document) -> str:
    value = document.value
    first = value[0] if isinstance(value, list) and value else value
    keys = set(first) if isinstance(first, dict) else set()
    if is_word_file(document):
        return "word"
    if keys & {"vary", "plays"}:
        return "twin"
    if keys & {"setup", "steps", "expect"} or nearest("scenarios", keys):
        return "scenario"
    return "deck" if _is_decks(document) else "card"


def _problems_of_words(words: list[Document]) -> list[Problem]:
    """Each is checked beside the others in its folder, and must be where the tools look."""
    given = {word.path.resolve() for word in words}
    folders = {path.parent for path in given if is_among_words(path)}
    others = read_documents(f for f in find_json_files(folders) if f.resolve() not in given)[0]
    problems = words_in_files([*others, *words])[1]
    cause, fix = "This defines a word, but no command will find it.", f"Move it to {OWN_WORDS}/."
    problems += [word.problem((), cause, fix) for word in words if not is_among_words(word.path)]
    return [problem for problem in problems if problem.path.resolve() in given]


def _problems_among_neighbours(cards: list[Document], scope: Scope) -> list[Problem]:
    """Checks these cards only, but knows the others: a card's token is often the next file."""
    given = {card.path.resolve() for card in cards}

    def others(files: Iterable[Path]) -> list[Document]:
        return read_documents(f for f in files if f.is_file() and f.resolve() not in given)[0]

    library = scope.library.resolve() if scope.library and scope.library.is_dir() else None
    in_library = others(find_json_files([library])) if library else []
    folders = {path.parent for path in given if not (library and path.is_relative_to(library))}
    beside = others(file for folder in folders for file in folder.glob("*.[jJ][sS][oO][nN]"))
    problems = card_problems(
        [*cards, *in_library], scope.module, nearby=beside, with_own_words=True
    )
    paths = {card.path for card in cards}
    return [problem for problem in problems if problem.path in paths]
