"""`cardwright support`."""

import os
from pathlib import Path

import click

from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.projects import aim, aiming_options, counted
from cardwright.course.modules import FULL_SET
from cardwright.engines.faults import printable
from cardwright.errors import BadInput
from cardwright.files.problems import one_of, quote, suggest
from cardwright.queries.parameters import IdleParameter, idle_parameters
from cardwright.queries.project import Project, classic_project, with_cards, with_named_cards
from cardwright.queries.support import CardSupport, MissingWord, card_support, ranked_words
from cardwright.queries.trial import open_trial

_MOST_ROWS = 15


@click.command(cls=Command)
@click.argument("wanted", nargs=-1, metavar="[CARDS]...")
@click.option("--all", "show_all", is_flag=True, help="Cut no list short.")
@click.option(
    "--parameters/--no-parameters",
    default=None,
    help="Look for values that change no outcome. On if CARDS are given.",
)
@aiming_options
@json_option
def support(
    wanted: tuple[str, ...],
    show_all: bool,
    parameters: bool | None,
    folder: Path | None,
    reference: bool,
    as_json: bool,
) -> None:
    """Say which words each card needs that the engine lacks, and which to build first.

    CARDS are names, card files or folders of them. With none, it is the whole Classic set.
    """
    project = _choose(aim(folder, reference), wanted)
    parameters = bool(wanted) if parameters is None else parameters
    with open_trial(project, seeds=1) as trial:
        cards = card_support(trial, sorted(card["name"] for card in project.cards))
        probed = project.cards if parameters else []
        idle = [each for card in probed for each in idle_parameters(trial, card)]
    words, passed = ranked_words(cards), sum(card.verdict.passed for card in cards)
    if as_json:
        print_json(
            {
                "format": 1,
                "passed": passed,
                "of": len(cards),
                "cards": [{"name": c.name, **vars(c.verdict), "lacks": c.lacks} for c in cards],
                "words": [vars(word) for word in words],
                "idle_parameters": [vars(each) for each in idle] if parameters else None,
            }
        )
        return
    failing = sorted((card for card in cards if not card.verdict.passed), key=_nearness)
    _section("Cards that do not pass, the nearest first", _card_rows(failing), show_all)
    _section("Unlocks  Needed by  From       Missing word", list(map(_word_row, words)), show_all)
    _section("Values that no scenario tells from others", list(map(_idle_row, idle)), show_all)
    click.secho(f"Passing: {passed} of {counted(len(cards), 'card')}.", bold=True)


def _choose(project: Project, wanted: tuple[str, ...]) -> Project:
    if not wanted:
        return classic_project(project)
    paths = [Path(each) for each in wanted if os.path.exists(each) or each.endswith(".json")]
    names = [each for each in wanted if Path(each) not in paths]
    known = [card["name"] for card in (*project.cards, *project.others)]
    for name in names:
        if name not in known:
            fix = suggest(name, known, "Give a path, or a card's whole name in quotes.")
            raise BadInput(f"There is no card, file or folder called {quote(name)}.", fix)
    project = with_cards(project, paths)
    project = with_named_cards(project, [*names, *(card["name"] for card in project.cards)])
    if not project.cards:
        raise BadInput(f"There are no cards in {one_of(wanted)}.", "Give a card's name or file.")
    return project


def _nearness(card: CardSupport) -> tuple[int, int]:
    return card.verdict.module or 0, len(card.lacks)


def _card_rows(cards: list[CardSupport]) -> list[str]:
    return [
        f"  {card.name}: "
        + (f"lacks {', '.join(card.lacks)}" if card.lacks else card.verdict.cause)
        for card in cards
    ]


def _word_row(word: MissingWord) -> str:
    layer = "full set" if word.module == FULL_SET else f"module {word.module:02d}"
    return f"{word.unlocks:>7}  {word.needed_by:>9}  {layer:<9}  {word.word}"


def _idle_row(idle: IdleParameter) -> str:
    return f"  {idle.card}: {idle.path} is {quote(idle.value)}, and passes as {one_of(idle.tried)}"


def _section(title: str, rows: list[str], show_all: bool) -> None:
    if not rows:
        return
    shown = rows if show_all else rows[:_MOST_ROWS]
    click.secho(title, bold=True)
    click.echo(printable("\n".join(shown)))
    if len(shown) < len(rows):
        click.secho(f"  and {len(rows) - len(shown)} more, which --all shows", dim=True)
    click.echo()
