"""`cardwright validate`."""

from contextlib import AbstractContextManager, nullcontext
from functools import cache
from pathlib import Path

import click

from cardwright.cli.base import Command, json_option, print_json
from cardwright.cli.deck_files import check_decks
from cardwright.documents.problems import Problem, describe_all
from cardwright.documents.validation import Scope, Validation, validate_files
from cardwright.documents.words.folder import language_of_workspace
from cardwright.play.rules_text import reference_texts, text_sha, with_shown_names
from cardwright.support.errors import BadInput, ExitCode
from cardwright.support.text import counted, printable
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record_file import read_record


@click.command(cls=Command)
@click.argument("paths", nargs=-1, required=True, metavar="PATH...", type=Path)
@json_option
def validate(paths: tuple[Path, ...], as_json: bool) -> None:
    """Check card, scenario, deck and word files, or folders of them, and show what each card says.

    The folder of a game of your own, in src/games/, has its definition checked.

    In a workspace, a card may use the words of the modules that you have started. Anywhere else
    it may use every word in the course.
    """
    scope_of_folder = cache(_scope_of_folder)
    with _language_around(paths[0]):
        result = validate_files(list(paths), lambda file: scope_of_folder(file.absolute().parent))
        check_decks(result)
        cards = _with_texts(result)
    if as_json:
        print_json(
            {
                "format": 1,
                "checked": len(result.files),
                "cards": cards,
                "problems": [_as_json(problem) for problem in result.problems],
                "warnings": [_as_json(warning) for warning in result.warnings],
            }
        )
    else:
        _show_texts(cards)
        if result.problems:
            click.echo(describe_all(result.problems))
        for warning in result.warnings:
            click.echo(warning.describe("warning: "))
        click.echo(_summary(result))
    if result.problems:
        raise click.exceptions.Exit(ExitCode.BAD_INPUT)


def _language_around(path: Path) -> AbstractContextManager[None]:
    """The files may be in another workspace than the current folder is."""
    try:
        return language_of_workspace(find_workspace(path).root)
    except BadInput:
        return nullcontext()


def _with_texts(result: Validation) -> list[dict[str, str]]:
    files = [card.value for card in result.valid_cards]
    texts = reference_texts(files)
    return [
        {
            "path": str(card.path),
            "name": card.value["name"],
            "text": with_shown_names(text, files),
            "text_sha": text_sha(text),
        }
        for card, text in zip(result.valid_cards, texts, strict=True)
    ]


def _show_texts(cards: list[dict[str, str]]) -> None:
    """A line a card, and before any problem, so that the problems stay on the screen."""
    shown = [card for card in cards if card["text"] or len(cards) == 1]
    for card in shown:
        name = click.style(printable(card["name"]), bold=True)
        click.echo(f"{name}: {printable(card['text']) or '(no text)'}")
    if shown:
        click.echo()


def _scope_of_folder(folder: Path) -> Scope:
    for start in (folder, None):
        try:
            workspace = find_workspace(start)
        except BadInput:
            continue
        # A draft kept elsewhere is not loaded with the learner's cards, so cannot clash with them.
        is_loaded = folder.resolve().is_relative_to(workspace.cards)
        module = read_record(workspace.root).vocabulary
        return Scope(module, workspace.cards if is_loaded else None)
    return Scope()


def _as_json(problem: Problem) -> dict[str, object]:
    return {**vars(problem), "path": str(problem.path)}


def _summary(result: Validation) -> str:
    kinds = [counted(number, f"{kind} file") for kind, number in sorted(result.kinds.items())]
    all_read = result.kinds.total() == len(result.files)
    checked = " and ".join(kinds) if all_read else counted(len(result.files), "file")
    if len(names := {level.name for level in result.levels}) == 1:
        checked += f" against {min(names)}"
    found = counted(len(result.problems), "problem") if result.problems else "no problems"
    if result.problems and len(result.files) > 1:
        found += f" in {counted(len({problem.path for problem in result.problems}), 'file')}"
    if result.warnings:
        found += f", {counted(len(result.warnings), 'warning')}"
    return f"Checked {checked}: {found}."
