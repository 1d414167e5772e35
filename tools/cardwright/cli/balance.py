"""`cardwright balance`."""

import os
from pathlib import Path
from textwrap import fill

import click

from cardwright.analysis.balance.design import MOST_CARDS, Design, why_not_measured
from cardwright.analysis.balance.estimating import TOLERANCE_A_COPY, CardEffect, estimate
from cardwright.analysis.balance.playing import Experiment, results_of
from cardwright.analysis.balance.report import Report, Verdict, points
from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command, game_option, json_option, print_json
from cardwright.cli.bot_games import (
    JOBS,
    captures_folder,
    play_with_progress,
    show_failures,
    stopping_at_a_fault,
)
from cardwright.cli.measured_cards import Library, library_with
from cardwright.cli.viewing import open_in_browser, view_option, views_folder
from cardwright.course.definition import GameDefinition
from cardwright.play.bots.strategies import BOTS
from cardwright.support.errors import BadInput, ExitCode
from cardwright.support.files import shown_path, write_text
from cardwright.support.text import one_line, printable
from cardwright.web.balance.page import MARKS, balance_page

_MOST_ERRORS = 10
_MOST_JOBS_BY_DEFAULT, _GAMES_WORTH_A_JOB = 8, 150
_WIDTH, _WIDEST_NAME = 88, 32
_UNDER_CHECK: dict[Verdict, ExitCode] = {"no-outlier": ExitCode.DONE, "outliers": ExitCode.FAILED}


@click.command(cls=Command)
@click.argument("folder", metavar="DIR", type=Path)
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@cards_option
@game_option
@click.option(
    "--games",
    type=click.IntRange(1, 1_000_000),
    metavar="N",
    help="Rounded up to an even number. By default, more for more cards.",
)
@click.option("--seed", type=int, default=0, show_default=True, metavar="S")
@click.option("--bot", type=click.Choice(list(BOTS)), default="greedy", show_default=True)
@click.option(
    "--copies",
    type=click.IntRange(1),
    metavar="N",
    help="How many of a card go in a deck. By default, 4 in a deck of 30.",
)
@click.option(
    "--tolerance",
    type=click.FloatRange(0.001, 0.5),
    metavar="T",
    help="The largest effect that is not an outlier. By default, 0.02 for each copy.",
)
@click.option(
    "--jobs", type=JOBS, metavar="N", help="Processes to play in. By default, one a core, up to 8."
)
@click.option("--out", type=Path, metavar="PAGE", help="Where to write the page.")
@view_option("Open the page in your browser.")
@click.option("--check", is_flag=True, help="Exit with 1 for an outlier, and 3 if it cannot tell.")
@json_option
def balance(
    folder: Path,
    reference: bool,
    card_paths: tuple[Path, ...],
    game: GameDefinition | None,
    games: int | None,
    seed: int,
    bot: str,
    copies: int | None,
    tolerance: float | None,
    jobs: int | None,
    out: Path | None,
    view: bool,
    check: bool,
    as_json: bool,
) -> None:
    """Measure what each card under DIR does to the win rate, on your engine.

    Bots play random decks that differ only in these cards, and play each deal again with the seats
    swapped. A card's effect is measured against the average card of the set, and a card that is
    clearly beyond the tolerance is an outlier. A game that crashes is saved in notes/captures, and
    the exit code is then 1.
    """
    if out and (os.path.isdir(out) or out.suffix.lower() not in (".html", ".htm")):
        fix = "Give a name that ends in .html. For the figures as JSON, use --json."
        raise BadInput(f"--out names the page to write, and {shown_path(out)} is not one.", fix)
    library = library_with(folder, game, reference, card_paths)
    design, not_measured = _design(library, folder, seed, copies)
    games = design.usual_games if games is None else games + games % 2
    worthwhile = games // _GAMES_WORTH_A_JOB + 1
    jobs = jobs or min(os.cpu_count() or 1, _MOST_JOBS_BY_DEFAULT, worthwhile)
    plan, captures = Experiment.of(design, library.subject, bot), captures_folder(library.subject)
    with stopping_at_a_fault(as_json):
        played, failures = play_with_progress(plan, games, jobs, captures, _MOST_ERRORS)
    results = results_of(design, played)
    found = estimate(design, results, tolerance or round(TOLERANCE_A_COPY * design.copies, 4))
    report = Report(design, results, found, bot, reference, not_measured, failures)
    page = out or views_folder() / "balance.html"
    try:
        write_text(page, balance_page(report, shown_path(folder)))
    except BadInput:
        if not as_json:
            _show(report, games - len(played))  # The games took too long to lose.
        raise
    if as_json:
        print_json(report.as_json() | {"page": str(page)})
    else:
        _show(report, games - len(played))
        click.echo(f"\nFor the plot, open {shown_path(page)}")
    if view:
        open_in_browser(page.absolute().as_uri())
    if failures:
        raise click.exceptions.Exit(ExitCode.FAILED)
    if check:
        raise click.exceptions.Exit(_UNDER_CHECK.get(report.verdict, ExitCode.CANNOT_VERIFY))


def _design(
    library: Library, folder: Path, seed: int, copies: int | None
) -> tuple[Design, dict[str, str]]:
    game = library.subject.level.game
    kinds = [(file, why_not_measured(file, game)) for file in library.files]
    measured = [file for file, kind in kinds if kind is None]
    if not measured:
        cause = f"None of the files in {shown_path(folder)} is a card that goes in a deck."
        raise BadInput(cause, "A token is measured with the card that makes it. Give that too.")
    if len(measured) > MOST_CARDS:
        cause = f"{shown_path(folder)} has {len(measured):,} cards, and the most is {MOST_CARDS:,}."
        raise BadInput(cause, "Split them into folders, and measure each.")
    design = Design(game, measured, library.others, seed, copies)
    if len(measured) == 1 and not design.has_own_background:
        raise BadInput("There is no other card to compare this one with.", "Write a second.")
    if design.copies > (most := max(1, design.deck_size // 2)):
        cause = f"{design.copies} copies are more than half of a deck of {design.deck_size}."
        raise BadInput(cause, f"Give --copies at most {most}.")
    return design, {file["name"]: kind for file, kind in kinds if kind}


def _show(report: Report, unplayed: int) -> None:
    def say(text: str) -> None:
        click.echo(fill(printable(text), _WIDTH, break_on_hyphens=False))

    say(report.summary)
    if report.results.games:
        say(report.meaning)
        _show_table(report)
    click.secho(f"\n{report.headline}", bold=True)
    for sentence in report.findings:
        say(sentence)
    show_failures(report.failures)
    if unplayed:
        click.echo(f"\nThe errors stopped the run, with {unplayed:,} games to go.")
    if not report.failures:
        click.echo()
        for sentence in report.notes:
            say(sentence)


def _show_table(report: Report) -> None:
    cards, costs = report.estimate.cards, report.costs
    width = min(_WIDEST_NAME, max(len("Card"), *(len(one_line(card.name)) for card in cards)))

    def line(name: str, cost: str, effect: str, interval: str, played: str, turn: str) -> str:
        cost = f"{cost:>6}" if costs else ""
        return f"{name:<{width}}{cost}{effect:>8}{interval:>17}{played:>8}{turn:>6}"

    def row(card: CardEffect) -> str:
        cost = f"{costs[card.name]:g}" if card.name in costs else ""
        figures = points(card.effect), f"{points(card.low)} to {points(card.high):>5}"
        played = "-" if card.played is None else f"{card.played:.0%}"
        turn = "-" if card.turn is None else str(card.turn)
        shown = figures if card.is_known else ("?", "?")
        return f"{line(one_line(card.name), cost, *shown, played, turn)}  {MARKS[card.verdict]}"

    click.echo()
    click.secho(line("Card", "Cost", "Effect", "95% interval", "Played", "Turn"), bold=True)
    for card in cards:
        colour = {"strong": "red", "weak": "blue"}.get(card.verdict)
        click.secho(row(card).rstrip(), fg=colour)
