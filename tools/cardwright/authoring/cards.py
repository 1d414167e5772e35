"""Every card is valid where it is handed out, and no engine file names one."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from cardwright.authoring.files import keep_fresh, line_at, read_text, shown
from cardwright.course.card_sets import cards_folder, every_card_file, read_course_cards
from cardwright.course.catalog import whole_catalog
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card, is_set
from cardwright.course.layout import COURSE, SOLUTION
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.modules import Module, all_modules, card_files
from cardwright.course.registry import course_games, default_game
from cardwright.course.schema import words_in
from cardwright.documents.cards import read_cards
from cardwright.documents.discovery import read_documents


def check_cards(module: Module, write: bool = False) -> Iterator[str]:
    if missing := [file for file in _cards_of(module) if not file.is_file()]:
        yield from (f"module.toml lists {shown(file)}, which is missing." for file in missing)
        return
    own = [*_cards_of(module), *module.drop.answer_files]
    yield from _check_games(module, own)
    read_cards([*card_files(module.number), *own], level_of(module.number))
    files = [
        file
        for path in module.reference_files
        for file in (SOLUTION / "src" / path, SOLUTION / "earlier" / path)
        if file.is_file()
    ]
    yield from check_no_card_is_named({shown(file): read_text(file) for file in files})
    # The default game's catalog takes in the full set, so it is the whole course's to check.
    if not module.game.default:
        yield from _check_catalog(module.game, write)


def check_no_card_is_named(
    sources: Mapping[str, str], cards: Sequence[Mapping[str, Any]] = ()
) -> Iterator[str]:
    """By default, the cards are those of the modules and their drops."""
    cards = cards or read_course_cards(_course_card_files())
    words = {word.rpartition(".")[2].lower() for card in cards for word in words_in(card)}
    # A rule may be about a card's keyword, as `combat.windfury` is, and citing it names no card.
    # Nor does a code of the contract, though `DuplicateName` begins as a card's name does.
    contract = level_of(FULL_SET).contract
    innocent = "|".join([r"\[[a-z]+\.[a-z-]+\]", *contract.errors, *contract.refusals])
    sources = {path: re.sub(innocent, "", text) for path, text in sources.items()}
    lowered = {path: text.lower() for path, text in sources.items()}
    for name in (card["name"] for card in cards if not is_set(card)):
        pattern = _spellings(name, is_also_a_word=name.lower() in words)
        longest = max(re.findall(r"[^\W_]+", name.lower()), key=len)
        for path, text in sources.items():
            if longest in lowered[path] and (found := pattern.search(text)):
                yield f"{path}:{line_at(text, found.start())} names {name}, but a card is data."


def check_course_cards(write: bool) -> Iterator[str]:
    yield from check_each_card_has_one_place(all_modules(), _course_card_files())
    yield from check_names_are_unique([f for game in course_games() for f in every_card_file(game)])
    yield from _check_catalog(default_game(), write)


def _check_catalog(game: GameDefinition, write: bool) -> Iterator[str]:
    if game.cards.catalog:
        yield from keep_fresh(game.file(game.cards.catalog), whole_catalog(game), write)


def check_names_are_unique(files: Sequence[Path]) -> Iterator[str]:
    """Across games and sets, which are never loaded together and so would not notice."""
    holders: dict[str, Path] = {}
    for file, card in zip(files, read_course_cards(files), strict=True):
        if is_card(card) and holders.setdefault(card["name"], file) != file:
            yield f"{shown(file)} has the name of {shown(holders[card['name']])}. Rename one."


def check_each_card_has_one_place(
    modules: Sequence[Module], files: Iterable[Path]
) -> Iterator[str]:
    places = defaultdict(list)
    for module in modules:
        for stage in module.stages:
            for file in stage.card_files:
                places[file].append(f"stage {stage.number} of module {module.label}")
        for file in module.drop.answer_files:
            places[file].append(f"the drop of module {module.label}")
    for file in sorted(files):
        if not places[file]:
            yield f"{shown(file)} is in no stage's `cards` and no drop's `answer`."
        elif len(places[file]) > 1:
            yield f"{shown(file)} is listed by {' and by '.join(places[file])}. List it once."


def _check_games(module: Module, files: Sequence[Path]) -> Iterator[str]:
    game = module.game
    folder = cards_folder(game)
    for document in read_documents(files)[0]:
        if document.game != game:
            yield f"{shown(document.path)} does not say that it is a card of {game.title}."
        if not document.path.match(f"{folder}/*"):
            yield f"{shown(document.path)} is out of place: {game.title} keeps cards in {folder}/."


def _course_card_files() -> list[Path]:
    """Of every game, with the drops' answers."""
    return sorted([*COURSE.glob("cards/**/*.json"), *SOLUTION.glob("cards/**/*.json")])


def _cards_of(module: Module) -> list[Path]:
    return [file for stage in module.stages for file in stage.card_files]


def _spellings(name: str, is_also_a_word: bool) -> re.Pattern[str]:
    """`Mind Blast` may hide as `mind_blast` or `MindBlast`; `Silence` may be the verb's class."""
    if is_also_a_word:
        return re.compile(f"""["']{re.escape(name)}["']""")
    parts = re.findall(r"[^\W_]+", name)
    joined = r"[\W_]?".join(parts)
    return re.compile(f"(?<![a-zA-Z]){joined}(?![a-z])", re.IGNORECASE if len(parts) > 1 else 0)
