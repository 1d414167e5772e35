"""Telling a word that the engine has not been taught yet from a fault in what it has.

A failure reads as "not started" only if its error names something new in this module, and the
engine has no code for that. The error and its line are shown even then.
"""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from cardwright.checking.failure import Failure, Status
from cardwright.checking.plugin.diagnosis import frame_lines
from cardwright.checking.plugin.engine_text import EngineText, any_case, is_quoted, reference_reads
from cardwright.course.file_kinds import is_card
from cardwright.course.levels import Level, level_reached
from cardwright.course.registry import default_game
from cardwright.course.schema import card_schema, matches
from cardwright.course.vocabulary import Word, groups
from cardwright.engines.faults import ContractError, EngineCrash, Fault, Refused
from cardwright.play.driver.session import Session
from cardwright.support.json_values import JsonLike

# These are about a name in the code, and not about a string from a card.
_ABOUT_A_NAME = re.compile(r"(Attribute|Name|UnboundLocal|Type|Reference)Error")


def with_untaught(
    failure: Failure, error: BaseException, session: Session, code: EngineText
) -> Failure:
    """The same failure, told as a lack of teaching if that is what it is."""
    level = session.level
    if failure.at_import or failure.status not in (Status.WRONG, Status.CRASHED):
        return failure
    if not _builds_on_older_code(level):
        return failure
    files = [file for file in session.last_cards if isinstance(file, dict)]
    if isinstance(error, Fault) and (untaught := untaught_failure(error, level, files, code)):
        return untaught
    board = "\n".join(failure.board)
    cards = [card for card in files if not board or f"{card.get('name')} #" in board]
    if failure.advice or not (note := _unread_word(level, cards, code)):
        return failure
    return replace(failure, advice=note)


def untaught_failure(
    fault: Fault, level: Level, files: Sequence[JsonLike], code: EngineText
) -> Failure | None:
    """What the engine has yet to be taught, if that is the cause of the fault."""
    if fault.at_import or not _builds_on_older_code(level):
        return None
    if not (told := _lacking(fault, level, files, code)):
        return None
    thing, advice = told
    return Failure(
        Status.NOT_STARTED,
        f"Your engine has not been taught {thing}",
        frames=frame_lines(fault.frames[-1:]),
        detail=fault.message,
        advice=advice,
    )


def _builds_on_older_code(level: Level) -> bool:
    """In the very first module every word is new, so naming one says nothing."""
    return level.game.is_in_course and not (level.is_first and level.game.default)


def _lacking(
    fault: Fault, level: Level, files: Sequence[JsonLike], code: EngineText
) -> tuple[str, str] | None:
    """What the engine lacks, as the end of a sentence, and what to do about it."""
    new, contract = f"It is new in {level.name}", "course/harness-contract.md"
    if isinstance(fault, Refused) and fault.code == "UnknownAction":
        action = fault.action
        if action in level.contract.actions and action not in level.before.contract.actions:
            return f"the action `{action}` yet. {new}.", f"{contract} gives its keys and refusals."
    if not isinstance(fault, EngineCrash | ContractError):
        return None
    if level.is_first and not code.quotes(level.game.name):
        advice = f'The schema that `load_cards` is given has "x-game": "{level.game.name}".'
        return f"{level.game.title} yet. {new}.", f"{advice} Choose the rules by that."
    for word in _named_words(fault, level):
        name = word.name if word.name in fault.message else word.spelling
        # An older game's word of the same name says nothing of this game's.
        is_namesake = level.is_first and word.spelling in _old_spellings(level)
        if (is_namesake or not code.quotes(name)) and (card := _user_of(word, level, files)):
            advice = (
                f"course/{level.game.cards.catalog} says what it means. Add it where your engine "
                "looked for it and gave up, which is shown above."
            )
            return f"the word `{word.spelling}` yet. {new}, and {card} uses it.", advice
    # A file may define a word. An engine that has begun on those knows this module's errors.
    errors = [each for each in level.contract.errors if each not in level.before.contract.errors]
    for file in files:
        name, kind = str(file.get("name")), file.get("type")
        is_new = not is_card(file) and errors and not any(map(code.quotes, errors))
        if is_new and is_quoted(name, fault.message):
            thing = f'files of type "{kind}" yet. They are new in {level.name}'
            return f"{thing}, and one defines `{name}`.", f"{contract} says how they are loaded."
    return None


def _named_words(fault: Fault, level: Level) -> list[Word]:
    """The module's new words that the error names, in its order."""
    said = fault.message.partition(": ")[2].rstrip(".")
    line = fault.frames[-1].code if fault.frames and _ABOUT_A_NAME.match(said) else ""
    found: list[tuple[int, Word]] = []
    for word in _new_words(level):
        name = any_case(word.spelling)
        # A plain word such as "not" may be any message's English, unless it is set apart.
        alone = rf"""["'`](\w*[._])?{name}["'`]|\b{name}$"""
        pattern = rf"\b{re.escape(word.name)}\b"
        if word.spelling not in _old_spellings(level):
            pattern += f"|{alone}" if word.spelling.islower() else rf"|{name}\b"
        if (match := re.search(pattern, said)) and not re.search(rf"{name}\b", line):
            found.append((match.start(), word))
    return [word for _, word in sorted(found, key=lambda each: each[0])]


def _unread_word(level: Level, cards: Sequence[JsonLike], code: EngineText) -> str:
    """An engine may pass over a word that it does not know, and then go wrong without naming it."""
    for word in _telling_words(level):
        card = not code.reads(word.spelling) and _user_of(word, level, cards)
        if card and reference_reads(word.spelling, level.module):
            return (
                f"{card} uses the word `{word.spelling}`, which is new in {level.name}. "
                "Your engine does not seem to have been taught it yet: "
                f"see course/{level.game.cards.catalog}."
            )
    return ""


def _user_of(word: Word, level: Level, cards: Iterable[JsonLike]) -> str | None:
    for card in cards:
        if json.dumps(word.spelling) in json.dumps(card):  # Walking a card is much slower.
            parts = matches(dict(card), card_schema(level))
            if any(part.is_word and part.name == word.name for part in parts):
                return str(card.get("name"))
    return None


@cache
def _new_words(level: Level) -> list[Word]:
    return [word for word in _words(level) if word.module == level.module]


@cache
def _telling_words(level: Level) -> list[Word]:
    """The new words that any engine must spell out somewhere."""
    return [
        word
        for word in _new_words(level)
        if (word.is_key or word.name.count(".") == 1) and word.spelling not in _old_spellings(level)
    ]


@cache
def _old_spellings(level: Level) -> set[str]:
    earlier = level_reached(default_game(), level.module) if level.is_first else level.before
    return {word.spelling for word in _words(earlier)}


def _words(level: Level) -> Iterator[Word]:
    def within(word: Word) -> Iterator[Word]:
        for part in word.parts:
            yield part
            yield from within(part)

    return (word for group in groups(card_schema(level)).values() for word in within(group))
