"""`cardwright cards`: what an engine makes of the card files."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from cardwright.analysis.queries.card_trials import first_line
from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command, game_option, json_option, print_json
from cardwright.cli.engine_choice import chosen_subject
from cardwright.cli.projects import mention_other_games, own_game_meant
from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.documents.given_cards import game_of_given_cards
from cardwright.documents.mentions import needed_beside, with_optional_cards
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import EngineTimeout, Fault
from cardwright.engines.reply_shapes import is_integer
from cardwright.engines.spec import REFERENCE
from cardwright.play.driver.session import Library, Session
from cardwright.play.engine_under_test import Subject
from cardwright.play.loadable import load_fault, unloadable_files, without
from cardwright.play.rules_text import reference_texts, texts_from, with_shown_names
from cardwright.support.errors import CardwrightError, ExitCode
from cardwright.support.text import printable

_WIDTH = 100
_NARROWEST_TYPE = len("weapon")


class EngineFailed(CardwrightError):
    exit_code = ExitCode.FAILED


@click.command(cls=Command)
@click.option("--reference", is_flag=True, help="Ask the reference engine, with every card.")
@cards_option
@game_option
@json_option
def cards(
    reference: bool, card_paths: tuple[Path, ...], game: GameDefinition | None, as_json: bool
) -> None:
    """List the cards that an engine loads, with their rules text.

    Your engine is given the cards handed out so far, and those in your cards folder. The text is
    the reference's until your engine can render it, in module 20.
    """
    game = game or (None if reference else own_game_meant())
    if game is None:
        mention_other_games(None, reference)
    game = game or game_of_given_cards(card_paths)
    subject, listings = _with_all_it_can_load(
        chosen_subject(game, reference, card_paths=card_paths)
    )
    if as_json:
        print_json({"format": 1, "cards": listings})
        return
    if game.is_in_course:
        _show_listings(listings, game)
    else:
        _show_own_listings(listings, subject)
    given = sum(map(is_card, subject.cards))
    click.echo(f"\nThe engine lists {len(listings)} of the {given} cards it was given.")


def _show_listings(listings: list[dict[str, Any]], game: GameDefinition) -> None:
    wide = max([_NARROWEST_TYPE, *(len(card["type"]) for card in listings)])
    heading = f"Cost  {'Type':<{wide}}  Stats  "
    click.secho(f"{heading}Name", bold=True)
    for card in listings:
        cost = "" if card["cost"] is None else card["cost"]
        stats = _stats(card, game)
        click.echo(printable(f"{cost:>4}  {card['type']:<{wide}}  {stats:>5}  {card['name']}"))
        _show_text(card["text"], len(heading) + 2)


def _show_own_listings(listings: list[dict[str, Any]], subject: Subject) -> None:
    """A learner's own game has a column for each key of its `frame`, read from the files."""
    files = {file["name"]: file for file in subject.cards}
    cards = [card | files.get(card["name"], {}) | {"text": card["text"]} for card in listings]
    keys = dict.fromkeys(("name", "type", "cost", *subject.level.game.cards.frame))
    columns = []
    for key in keys:
        values = [card.get(key) for card in cards]
        if key == "name" or any(value is not None for value in values):
            cells = [key.replace("_", " ").capitalize(), *map(_cell, values)]
            align = str.rjust if any(map(is_integer, values)) else str.ljust
            wide = max(map(len, cells))
            columns.append([align(cell, wide) for cell in cells])
    heading, *rows = ("  ".join(row).rstrip() for row in zip(*columns, strict=True))
    click.secho(printable(heading), bold=True)
    for row, card in zip(rows, cards, strict=True):
        click.echo(row)
        _show_text(card["text"], 4)


def _cell(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_cell, value))
    return "" if value is None else printable(str(value))


def _show_text(text: str, margin: int) -> None:
    if text:
        indent = " " * margin
        lines = fill(printable(text), _WIDTH, initial_indent=indent, subsequent_indent=indent)
        click.secho(lines, dim=True)


def _stats(card: dict[str, Any], game: GameDefinition) -> str:
    listed = {key for stats in game.cards.stats.values() for key in stats.values()}
    numbers = [card[key] for key in ("attack", "health") if key in listed]
    if all(number is None for number in numbers):
        return ""
    return "/".join("-" if number is None else str(number) for number in numbers)


def _with_all_it_can_load(subject: Subject) -> tuple[Subject, list[dict[str, Any]]]:
    with connect(subject.spec) as engine:
        if subject.spec != REFERENCE:
            subject = _without_unloadable(engine, _with_optional_stages(engine, subject))
        return subject, _listings(engine, subject)


def _with_optional_stages(engine: Engine, subject: Subject) -> Subject:
    """Each stage is tried alone, as a learner may have built any of them."""
    cards = with_optional_cards(subject.cards, subject.level)
    for module in subject.level.modules:
        for stage in (stage for stage in module.stages if stage.optional and stage.card_files):
            files = read_course_cards(stage.card_files)
            if not _loads(engine, subject, files + needed_beside(files, cards)):
                names = ", ".join(card["name"] for card in filter(is_card, files))
                place = f"module {module.label}'s optional stage {stage.number}"
                click.echo(
                    f"Leaving out {names}: they belong to {place}, and did not load.", err=True
                )
            else:
                cards += [file for file in files if file not in cards]
    return replace(subject, cards=cards)


def _loads(engine: Engine, subject: Subject, files: list[dict[str, Any]]) -> bool:
    with suppress(EngineTimeout):
        return not load_fault(engine, subject.level, files)
    return False


def _without_unloadable(engine: Engine, subject: Subject) -> Subject:
    unloadable = unloadable_files(engine, subject.level, subject.cards)
    for each in unloadable:
        note = f"Leaving out {each.file['name']}, as your engine cannot load it: "
        click.echo(printable(note + first_line(each.fault.message)), err=True)
    return replace(subject, cards=without([each.file for each in unloadable], subject.cards))


def _listings(engine: Engine, subject: Subject) -> list[dict[str, Any]]:
    try:
        engine.begin_test()
        library = Session(engine, subject.level, subject.cards).load_cards()
        found = library.cards()
    except Fault as fault:
        fix = "`cardwright check` shows what the engine needs next."
        raise EngineFailed(str(fault), fix) from None
    texts = _texts(library, list(filter(is_card, subject.cards)))
    listings = [card | {"text": texts.get(name, "")} for name, card in found.items()]
    return sorted(listings, key=lambda card: (card["cost"] is None, card["cost"], card["name"]))


def _texts(library: Library, files: list[dict[str, Any]]) -> dict[str, str]:
    try:
        texts = texts_from(library, files)
    except Fault as fault:
        click.echo(printable(f"Showing the reference's text, as yours failed: {fault}"), err=True)
        texts = reference_texts(files)
    return {
        file["name"]: with_shown_names(text, files) for file, text in zip(files, texts, strict=True)
    }
