"""Reading a learner's own game, with a file, line, cause and fix for each mistake in it."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from msgspec.structs import replace

from cardwright.course.definition import FILE, MESSAGES_FILE, GameDefinition, definition_from
from cardwright.course.layout import OWN_GAMES
from cardwright.course.registry import course_games
from cardwright.documents.own_game.card_schema import schema_problems
from cardwright.documents.own_game.consistency import inconsistencies, message_inconsistencies
from cardwright.documents.own_game.toml_shapes import definition_misfits, message_misfits
from cardwright.documents.problems import BadFiles, Problem
from cardwright.documents.reading import Document, read_json
from cardwright.documents.toml_reading import read_toml_document
from cardwright.support.suggestions import suggest
from cardwright.support.text import quote


def read_own_game(folder: Path) -> GameDefinition:
    """Raises BadFiles. The files are read again only if one has changed."""
    files = (file for file in sorted(folder.glob("*.*")) if file.suffix in (".toml", ".json"))
    stats = ((file.name, file.stat()) for file in files if file.exists())
    return _read(folder, repr([(name, each.st_size, each.st_mtime_ns) for name, each in stats]))


def definition_problems(folder: Path) -> list[Problem]:
    try:
        read_own_game(folder)
    except BadFiles as error:
        return error.problems
    return []


def own_games_among(paths: Iterable[Path]) -> list[Path]:
    """The folder of each game that is at one of these paths, around it, or in a workspace there."""
    found = []
    for path in (path.resolve() for path in paths if path.exists()):
        within = (f"{start}*/{FILE}" for start in ("", "games/", f"{OWN_GAMES}/"))
        files = [path.parent / FILE] if path.is_file() else [path / FILE]
        files += [file for pattern in within if path.is_dir() for file in path.glob(pattern)]
        found += [f.parent for f in files if f.is_file() and f.parent.parent.match(OWN_GAMES)]
    return sorted(set(found))


@lru_cache(maxsize=16)
def _read(folder: Path, stamp: str) -> GameDefinition:
    """A misshapen file is not also checked against the others."""
    document = read_toml_document(folder / FILE)
    messages = Document(folder / MESSAGES_FILE, {}, {(): 1})
    if messages.path.exists():
        messages = read_toml_document(messages.path)
    _refuse(*_name_problems(document), *definition_misfits(document), *message_misfits(messages))

    game = definition_from(document.value | {"refusals": messages.value}, folder)
    schema = _named_files(game, document)[0]
    _refuse(*schema_problems(schema, game.name))
    _refuse(
        *inconsistencies(document, game, schema.value), *message_inconsistencies(messages, game)
    )
    return replace(game, stamp=stamp, lines=dict(document.lines))


def _refuse(*problems: Problem) -> None:
    if problems:
        raise BadFiles(problems)


def _name_problems(document: Document) -> list[Problem]:
    if (name := document.path.parent.name) not in (game.name for game in course_games()):
        return []
    cause = f"The course has a game called {quote(name)}."
    return [document.problem((), cause, "Rename the folder.")]


def _named_files(game: GameDefinition, document: Document) -> list[Document]:
    """The JSON files that `[cards]` names, with the schema first."""
    present = [file.name for file in game.folder.glob("*.json")]
    files = []
    for key in ("schema", "templates", "messages"):
        if (name := getattr(game.cards, key)) is None:
            continue
        if name not in present:
            fix = suggest(name, present, "Write that file, or correct its name under [cards].")
            _refuse(document.problem(("cards", key), f"There is no {quote(name)} beside it.", fix))
        files.append(file := read_json(game.folder / name))
        if not isinstance(file.value, dict):
            _refuse(
                file.problem((), "The file must hold an object.", "Write one, between { and }.")
            )
    return files
