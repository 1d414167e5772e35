"""`cardwright scenario`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import indent

import click

from cardwright.cli.added_cards import cards_option
from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.engine_choice import chosen_subject
from cardwright.cli.viewing import remove_pages_of, show_story, view_option
from cardwright.course.definition import GameDefinition
from cardwright.course.registry import game_of
from cardwright.documents.mentions import with_optional_cards
from cardwright.documents.reading import Document
from cardwright.documents.scenarios import unknown_rules
from cardwright.engines.connection import connect
from cardwright.engines.faults import Fault
from cardwright.play.board import board_lines
from cardwright.play.engine_under_test import Subject, unloadable_on
from cardwright.play.loadable import without
from cardwright.play.scenarios.batch import play_file
from cardwright.play.scenarios.collecting import collect
from cardwright.play.scenarios.results import ScenarioResult
from cardwright.play.words import describe_event
from cardwright.support.errors import BadInput, ExitCode
from cardwright.support.files import shown_path
from cardwright.support.json_values import Json
from cardwright.support.suggestions import suggest
from cardwright.support.text import counted, printable, quote

_COLOURS = {"passed": "green", "failed": "red", "unknown-card": "yellow"}
_DETAIL_INDENT = " " * 16


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=Path)
@click.option("--reference", is_flag=True, help="Use the full reference engine and its cards.")
@cards_option
@click.option(
    "--seeds",
    type=click.IntRange(1, 2**32),
    default=3,
    show_default=True,
    metavar="N",
    help="Play each scenario with seeds 0 to N-1.",
)
@click.option(
    "--in",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Use that folder's src/ and cards/, as in `--in practice`.",
)
@click.option("--name", metavar="NAME", help="Play only the scenario of that name.")
@view_option("Step through the first that fails, or else the first, in the browser.")
@json_option
def scenario(
    paths: tuple[Path, ...],
    reference: bool,
    card_paths: tuple[Path, ...],
    seeds: int,
    folder: Path | None,
    name: str | None,
    view: bool,
    as_json: bool,
) -> None:
    """Play scenario files, or folders of them, on your engine with your cards.

    Exits with 0 only if every scenario passed.
    """
    documents = collect(paths)
    files = _chosen(documents, name)
    subjects = {
        game: chosen_subject(game, reference, folder, card_paths)
        for game in dict.fromkeys(game_of(file) for _, file in files)
    }
    for game, subject in subjects.items():
        subject.left_out.require_none_for([file for _, file in files if game_of(file) == game])
    played: list[tuple[Path, ScenarioResult]] = []
    with connect(next(iter(subjects.values())).spec) as engine:
        unloadable = {game: unloadable_on(engine, each) for game, each in subjects.items()}
        for document, file in files:
            subject = subjects[game_of(file)]
            for warning in unknown_rules(document):
                click.echo(warning.describe("warning: "), err=True)
            if not as_json:
                click.echo(shown_path(document.path))
            cards = _cards_for(subject, unloadable[game_of(file)], file)
            cause_of = partial(_untaught, subject, cards)
            for result in play_file(engine, cards, file, subject.level, seeds, cause_of=cause_of):
                played.append((document.path, result))
                if not as_json:
                    _show(result)
    counts = Counter(result.status for _, result in played)
    if as_json:
        print_json({"format": 1, "results": [_as_json(*each) for each in played]})
    else:
        tally = ", ".join(f"{count} {status}" for status, count in sorted(counts.items()))
        is_varied = any("seed" not in each for _, file in files for each in file["scenarios"])
        click.echo(f"\n{tally}" + f" ({counted(seeds, 'seed')} each)" * is_varied)
    if not reference:
        failing = {result.name for _, result in played if result.status != "passed"}
        remove_pages_of({result.name for _, result in played} - failing, as_json)
    if view and played:
        _view(subjects, [file for _, file in files], [result for _, result in played], as_json)
    if counts.keys() != {"passed"}:
        raise click.exceptions.Exit(ExitCode.FAILED)


def _cards_for(subject: Subject, unloadable: list[Json], file: Json) -> list[Json]:
    return without(unloadable, with_optional_cards(subject.cards, subject.level, file), file)


def _untaught(subject: Subject, cards: Sequence[Json], fault: Fault) -> str:
    from cardwright.checking.plugin.engine_text import EngineText
    from cardwright.checking.plugin.untaught import untaught_failure  # It imports pytest.

    failure = untaught_failure(fault, subject.level, cards, EngineText(subject.spec))
    return failure.summary if failure else ""


def _chosen(documents: list[Document], name: str | None) -> list[tuple[Document, Json]]:
    if name is None:
        return [(document, document.content) for document in documents]
    every = [(document, each) for document in documents for each in document.content["scenarios"]]
    if name not in (names := [each["name"] for _, each in every]):
        fix = suggest(name, names, "Leave out --name to see them all.")
        raise BadInput(f"There is no scenario {quote(name)} there.", fix)
    named = [(document, each) for document, each in every if each["name"] == name]
    return [(document, document.content | {"scenarios": [each]}) for document, each in named]


def _view(
    subjects: dict[GameDefinition, Subject],
    files: list[Json],
    results: list[ScenarioResult],
    as_json: bool,
) -> None:
    from cardwright.web.viewer.story_builders import scenario_story

    scenarios = [(file, each) for file in files for each in file["scenarios"]]
    at = next((at for at, result in enumerate(results) if result.status != "passed"), 0)
    (file, chosen), result = scenarios[at], results[at]
    subject = subjects[game_of(file)]
    with connect(subject.spec) as engine:
        cards = _cards_for(subject, unloadable_on(engine, subject), file)
        story = scenario_story(engine, cards, chosen, subject.level, result.seed, result.failure)
    show_story(story, result.name, as_json)


def _show(result: ScenarioResult) -> None:
    status = click.style(f"{result.status:<12}", fg=_COLOURS[result.status])
    click.echo(f"  {status}  {printable(result.name)}")
    lines = [result.message] if result.message else []
    if (failure := result.failure) and failure.is_log:
        for title, events in (("expected", failure.expected), ("actual", failure.actual)):
            said = (describe_event(event, failure.labels) for event in events)
            lines += [f"{title}:", *(f"  {n}. {event}" for n, event in enumerate(said, start=1))]
    elif failure and failure.board and not failure.authoring:
        lines += board_lines(failure.board)
    if lines:
        click.echo(indent(printable("\n".join(lines)), _DETAIL_INDENT))


def _as_json(file: Path, result: ScenarioResult) -> dict[str, str]:
    return {
        "name": result.name,
        "status": result.status,
        "message": result.message,
        "file": str(file),
    }
