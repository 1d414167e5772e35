"""`cardwright simulate`."""

import json
from contextlib import closing
from math import sqrt
from pathlib import Path
from typing import Any

import click

from cardwright.analysis.simulation.comparing import Comparer
from cardwright.analysis.simulation.running import Plan, for_whole_games
from cardwright.analysis.simulation.shrinking import Shrinker
from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.bot_games import (
    JOBS,
    captures_folder,
    play_with_progress,
    show_failures,
    stopping_at_a_fault,
)
from cardwright.cli.engine_choice import chosen_subject, require_whole_games
from cardwright.documents.reading import read_json
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.bots.strategies import BOTS
from cardwright.play.captures.capture import SUFFIX, write_capture
from cardwright.play.captures.chain import head_of
from cardwright.play.decks import decks_of, seats_in
from cardwright.play.engine_under_test import (
    in_the_courses_words,
    require_known_to_the_reference,
    with_cards_for,
)
from cardwright.support.errors import BadInput, ExitCode
from cardwright.support.files import quoted_path, shown_path, unused_path, write_text
from cardwright.support.text import counted, printable

_Z_95 = 1.96


@click.command(cls=Command)
@click.argument("decks", type=Path)
@click.option("--games", type=click.IntRange(1), default=100, show_default=True, metavar="N")
@click.option("--seed", type=int, default=0, show_default=True, metavar="S")
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@cards_option
@click.option("--p0", type=click.Choice(list(BOTS)), default="default", help="Player 0's bot.")
@click.option("--p1", type=click.Choice(list(BOTS)), default="default", help="Player 1's bot.")
@click.option("--p2", type=click.Choice(list(BOTS)), help="A third player's bot.")
@click.option("--jobs", type=JOBS, default=1, help="Processes to play in.")
@click.option("--capture", "folder", type=Path, metavar="DIR", help="Save every game in DIR.")
@click.option("--against-reference", is_flag=True, help="Find where your engine differs.")
@json_option
def simulate(
    decks: Path,
    games: int,
    seed: int,
    reference: bool,
    card_paths: tuple[Path, ...],
    p0: str,
    p1: str,
    p2: str | None,
    jobs: int,
    folder: Path | None,
    against_reference: bool,
    as_json: bool,
) -> None:
    """Have bots play seeded games between decks, on your engine.

    DECKS is a deck file, such as those in course/decks, and says which game is played. Both bots
    are cardwright's own, and neither is your `suggest_action`. A game that crashes is saved in
    notes/captures, and the exit code is then 1.
    """
    if reference and against_reference:
        raise BadInput("The reference cannot differ from itself.", "Leave out --reference.")
    document = read_json(decks)
    game = document.game
    if against_reference:
        require_known_to_the_reference(game)
    subject = with_cards_for(chosen_subject(game, reference, card_paths=card_paths), document.value)
    require_whole_games(subject.level)
    dealt = decks_of(game).read(decks, subject.cards)
    if p2 and "p2" not in dealt:
        raise BadInput(f"{shown_path(decks)} seats no third player.", "Leave out --p2.")
    bots = (p0, p1, p2 or "default")[: len(seats_in(dealt))]
    subject = in_the_courses_words(subject, dealt) if against_reference else subject
    plan = Plan(subject, dealt, seed, bots, folder is not None)
    folder = folder or captures_folder(subject)
    with stopping_at_a_fault(as_json):
        if against_reference:
            _compare(plan, games, folder, as_json)
            return
        played, failures = play_with_progress(plan, games, jobs, folder)
    winners = [game.winner for game in played if game.winner is not None]
    report = {
        "format": 1,
        "games": len(played),
        "actions": sum(game.actions for game in played),
        "errors": len(failures),
        "cpu_seconds": round(sum(game.cpu_seconds for game in played), 4),
        "head": head_of(game.head for game in played),
        "wins": [_wins(winners.count(player), len(winners)) for player in range(len(bots))],
        "draws": winners.count("draw"),
        "failures": failures,
    }
    if as_json:
        print_json(report)
    else:
        _show(report, plan, games, sum(game.hung for game in played))
        if plan.capture_all:
            click.echo(f"Each game is saved in {shown_path(folder)}, for `cardwright repro`.")
    if failures:
        raise click.exceptions.Exit(ExitCode.FAILED)


def _compare(plan: Plan, games: int, folder: Path, as_json: bool) -> None:
    report: dict[str, Any] = {"format": 1, "games": games, "difference": None}
    lines = [f"Your engine and the reference agree on every move of {counted(games, 'game')}."]
    spec = for_whole_games(plan.subject.spec)
    with connect(spec) as own, closing(Comparer(plan := plan.loadable_on(own), own)) as comparer:
        for number in range(1, games + 1):
            if difference := comparer.disagreement(number):
                stem = f"seed-{plan.seed}-game-{number}"
                write_capture(difference.capture, capture := unused_path(folder, stem, SUFFIX))
                report |= {"games": number, "difference": difference.message}
                report |= {"capture": str(capture), "scenario": None}
                lines = [f"Game {number} differs from the reference's.", difference.message]
                lines.append("What was captured is the reference's; what was replayed is yours.")
                command = f"cardwright repro {quoted_path(capture)}"
                if difference.unlogged_at is not None:
                    lines.append("The events so far agree, so a replay will report no difference.")
                    command += f" --at {difference.unlogged_at} --view"
                lines += ["", f"To see the game:  {command}"]
                with connect(REFERENCE, in_process=True) as reference:
                    file = Shrinker(plan.subject, own, reference).shrink(difference)
                if file:
                    path = unused_path(plan.subject.spec.src.parent / "tests", stem, ".json")
                    write_text(path, json.dumps(file, indent=2, ensure_ascii=False) + "\n")
                    report["scenario"] = str(path)
                    lines.append(f"To see it shrunk:  cardwright scenario {quoted_path(path)}")
                else:
                    lines.append("No scenario was found that shows it.")
                break
    if as_json:
        print_json(report)
    else:
        click.echo(printable("\n".join(lines)))
    if report["difference"]:
        raise click.exceptions.Exit(ExitCode.FAILED)


def _wins(wins: int, games: int) -> dict[str, Any]:
    """With Wilson's 95% interval, which stays honest near 0 and 1."""
    total = games + _Z_95**2
    middle = (wins + _Z_95**2 / 2) / total
    reach = _Z_95 * sqrt(wins * (games - wins) / max(games, 1) + _Z_95**2 / 4) / total
    interval = [round(max(0, middle - reach), 4), round(min(1, middle + reach), 4)]
    return {"games": wins, "rate": round(wins / max(games, 1), 4), "interval": interval}


def _show(report: dict[str, Any], plan: Plan, asked: int, hangs: int) -> None:
    click.echo(
        f"games {report['games']:,}, actions {report['actions']:,}, draws {report['draws']}, "
        f"errors {report['errors']}, CPU {report['cpu_seconds']:.2f} s"
    )
    for player, (bot, wins) in enumerate(zip(plan.bots, report["wins"], strict=True)):
        low, high = wins["interval"]
        click.echo(
            f"player {player} ({bot} bot) won {wins['games']:,}: {wins['rate']:.1%} "
            f"(95% interval {low:.1%} to {high:.1%})"
        )
    click.echo(f"head {report['head']} (one hash over every game's log)")
    show_failures(report["failures"])
    if report["games"] < asked:
        click.echo(f"\nStopped early, because the engine hung in {hangs} games.")
