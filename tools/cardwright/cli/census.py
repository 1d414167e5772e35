"""`cardwright census`."""

from pathlib import Path

import click

from cardwright.analysis.queries import census as finding
from cardwright.analysis.queries.card_trials import CardVerdict, open_trial
from cardwright.analysis.queries.language import parse_query
from cardwright.analysis.queries.project import (
    Project,
    set_project,
    with_cards,
    workspace_project,
)
from cardwright.cli.base import Command, game_option, json_option, print_json
from cardwright.cli.projects import (
    aim,
    aiming_options,
    chosen_set,
    game_of_files,
    mention_other_games,
)
from cardwright.course.card_sets import full_set
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import default_game
from cardwright.support.errors import BadInput
from cardwright.support.text import counted, printable


@click.command(cls=Command)
@click.argument("words", nargs=-1, metavar="QUERY")
@click.option("--list", "list_named", is_flag=True, help="Show the ready-made queries.")
@click.option("--classic", is_flag=True, help="Count the Classic set.")
@click.option("--set", "set_name", metavar="SET", help="Count this set, such as naxxramas.")
@click.option("--cards", "paths", type=Path, multiple=True, help="Count this file or folder.")
@click.option("--failing", is_flag=True, help="Only cards that fail on the engine.")
@game_option
@aiming_options
@json_option
def census(
    words: tuple[str, ...],
    list_named: bool,
    classic: bool,
    set_name: str | None,
    paths: tuple[Path, ...],
    failing: bool,
    game: GameDefinition | None,
    folder: Path | None,
    reference: bool,
    as_json: bool,
) -> None:
    """List and count the cards that share a shape. A query is made of the catalog's words.

    \b
      cardwright census aura without zone
      cardwright census battlecry with effect.draw
      cardwright census "type=spell and effect.damage with amount>=4"
      cardwright census deathrattle and not taunt
    """
    if list_named:
        _show_named(as_json)
        return
    query = " ".join(words)
    if not query.strip():
        raise BadInput("There is no query.", "Try: cardwright census aura without zone")
    if classic and game and not game.default:
        raise BadInput(
            f"The Classic set belongs to {default_game().title}.", "Leave out --classic."
        )
    if classic and set_name:
        raise BadInput("--classic and --set each choose a set.", "Give only one of them.")
    card_set = full_set() if classic else chosen_set(set_name, game)
    if game is None and not (card_set or paths):
        mention_other_games(folder, reference)
    game = game or (card_set.game if card_set else game_of_files(paths))
    parse_query(query, game)  # A slip in it should not wait for the cards to be read.
    project = aim(folder, reference, game)
    if folder and (folder / "src").is_dir():  # An engine's library has the course's cards too.
        project = workspace_project(project.root, project.level)
    if card_set:
        project = set_project(project, card_set)
    if paths:
        project = with_cards(project, paths)
    hits = finding.census(query, project.cards, game)
    matching = len(hits)
    verdicts = _verdicts(project, hits) if failing else {}
    untested = [name for name, verdict in verdicts.items() if verdict.untested]
    if failing:
        hits = [hit for hit in hits if not verdicts[hit.name].passed and hit.name not in untested]
    if as_json:
        cards = [
            vars(hit) | ({"cause": verdicts[hit.name].cause} if failing else {}) for hit in hits
        ]
        document = {"query": query, "count": len(hits), "of": len(project.cards), "cards": cards}
        tried = {"matching": matching, "untested": untested}
        print_json({"format": 1, **document, **(tried if failing else {})})
        return
    width = max((len(hit.name) for hit in hits), default=0)
    for hit in hits:
        detail = verdicts[hit.name].cause if failing else ", ".join(hit.paths)
        click.echo(printable(f"{hit.name:<{width}}  {detail}".rstrip()))
    if untested:
        click.echo(printable(f"Not tried, for want of a scenario: {', '.join(untested)}."))
    gap = "\n" if hits or untested else ""
    total = f"{matching} of {counted(len(project.cards), 'card')}"
    if failing:
        total = f"{len(hits)} failing, of {matching - len(untested)} tried. The query fits {total}."
    click.secho(gap + total, bold=True)


def _verdicts(project: Project, hits: list[finding.Hit]) -> dict[str, CardVerdict]:
    with open_trial(project) as trial:
        return {hit.name: trial.verdict(hit.name) for hit in hits}


def _show_named(as_json: bool) -> None:
    if as_json:
        named = {
            name: {"query": q, "finds": finds}
            for name, (q, finds) in default_game().queries.items()
        }
        print_json({"format": 1, "queries": named})
        return
    for name, (query, finds) in default_game().queries.items():
        click.echo(f"{click.style(name, bold=True)}: {finds}\n    {query}")
