"""`cardwright cards`: what an engine makes of the card files."""

from dataclasses import replace
from textwrap import fill
from typing import Any

import click

from cardwright.cli.base import Command, game_option, json_option, print_json
from cardwright.cli.engine_choice import chosen_subject
from cardwright.cli.projects import mention_other_games
from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.course.registry import default_game
from cardwright.engines.connection import connect
from cardwright.engines.faults import Fault
from cardwright.play.driver.session import Library, Session
from cardwright.play.engine_under_test import Subject
from cardwright.play.rules_text import reference_texts, texts_from
from cardwright.support.errors import CardwrightError, ExitCode
from cardwright.support.text import printable

_WIDTH = 100
_NARROWEST_TYPE = len("weapon")


class EngineFailed(CardwrightError):
    exit_code = ExitCode.FAILED


@click.command(cls=Command)
@click.option("--reference", is_flag=True, help="Ask the reference engine, with every card.")
@game_option
@json_option
def cards(reference: bool, game: GameDefinition | None, as_json: bool) -> None:
    """List the cards that an engine loads, with their rules text.

    Your engine is given the cards handed out so far, and those in your cards folder. The text is
    the reference's until your engine can render it, in module 20.
    """
    if game is None:
        mention_other_games(None, reference)
    game = game or default_game()
    subject, listings = _with_all_it_can_load(chosen_subject(game, reference))
    if as_json:
        print_json({"format": 1, "cards": listings})
        return
    wide = max([_NARROWEST_TYPE, *(len(card["type"]) for card in listings)])
    heading = f"Cost  {'Type':<{wide}}  Stats  "
    indent = " " * (len(heading) + 2)
    click.secho(f"{heading}Name", bold=True)
    for card in listings:
        cost = "" if card["cost"] is None else card["cost"]
        stats = _stats(card, game)
        click.echo(printable(f"{cost:>4}  {card['type']:<{wide}}  {stats:>5}  {card['name']}"))
        if card["text"]:
            text = printable(card["text"])
            click.secho(
                fill(text, _WIDTH, initial_indent=indent, subsequent_indent=indent), dim=True
            )
    given = sum(card["type"] != "keyword" for card in subject.cards)
    click.echo(f"\nThe engine lists {len(listings)} of the {given} cards it was given.")


def _stats(card: dict[str, Any], game: GameDefinition) -> str:
    listed = {key for stats in game.cards.stats.values() for key in stats.values()}
    numbers = [card[key] for key in ("attack", "health") if key in listed]
    if all(number is None for number in numbers):
        return ""
    return "/".join("-" if number is None else str(number) for number in numbers)


def _with_all_it_can_load(subject: Subject) -> tuple[Subject, list[dict[str, Any]]]:
    optional = read_course_cards(subject.level.optional_card_files)
    if extra := [card for card in optional if card not in subject.cards]:
        fuller = replace(subject, cards=[*subject.cards, *extra])
        try:
            return fuller, _listings(fuller)
        except EngineFailed:
            click.echo(_left_out(subject.level), err=True)
    return subject, _listings(subject)


def _left_out(level: Level) -> str:
    return "\n".join(
        f"Leaving out {', '.join(card['name'] for card in read_course_cards(stage.card_files))}: "
        f"they belong to module {module.label}'s optional stage {stage.number}, and did not load."
        for module in level.modules
        for stage in module.stages
        if stage.optional and stage.card_files
    )


def _listings(subject: Subject) -> list[dict[str, Any]]:
    with connect(subject.spec) as engine:
        try:
            library = Session(engine, subject.level, subject.cards).load_cards()
            found = library.cards()
        except Fault as fault:
            raise EngineFailed(
                str(fault), "`cardwright check` shows what the engine needs next."
            ) from None
        texts = _texts(library, [card for card in subject.cards if card["type"] != "keyword"])
    listings = [card | {"text": texts.get(name, "")} for name, card in found.items()]
    return sorted(listings, key=lambda card: (card["cost"] is None, card["cost"], card["name"]))


def _texts(library: Library, files: list[dict[str, Any]]) -> dict[str, str]:
    try:
        texts = texts_from(library, files)
    except Fault as fault:
        click.echo(printable(f"Showing the reference's text, as yours failed: {fault}"), err=True)
        texts = reference_texts(files)
    return {file["name"]: text for file, text in zip(files, texts, strict=True)}
