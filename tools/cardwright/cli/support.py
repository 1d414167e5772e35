"""`cardwright support`."""

import os
from pathlib import Path

import click

from cardwright.analysis.queries.card_trials import open_trial
from cardwright.analysis.queries.parameters import IdleParameter, idle_parameters
from cardwright.analysis.queries.project import (
    Project,
    set_project,
    whole_game_project,
    with_cards,
    with_named_cards,
)
from cardwright.analysis.queries.support import (
    CardSupport,
    MissingWord,
    card_support,
    first_stages,
    ranked_words,
)
from cardwright.analysis.queries.words import is_own_word
from cardwright.cli.base import Command, game_option, json_option, print_json
from cardwright.cli.projects import (
    aim,
    aiming_options,
    chosen_set,
    game_of_files,
    games_in_reach,
    mention_other_games,
    record_around,
)
from cardwright.course.card_sets import CardSet, full_set
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_set
from cardwright.course.levels import FULL_SET
from cardwright.course.modules import Stage, modules_of
from cardwright.course.registry import default_game
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import suggest
from cardwright.support.text import counted, one_of, printable, quote
from cardwright.workspace.full_set import set_in_hand

_MOST_ROWS = 15


@click.command(cls=Command)
@click.argument("wanted", nargs=-1, metavar="[CARDS]...")
@click.option("--set", "set_name", metavar="SET", help="Try this set, such as naxxramas.")
@click.option("--all", "show_all", is_flag=True, help="Cut no list short.")
@click.option(
    "--parameters/--no-parameters",
    default=None,
    help="Look for values that change no outcome. On if CARDS are given.",
)
@game_option
@aiming_options
@json_option
def support(
    wanted: tuple[str, ...],
    set_name: str | None,
    show_all: bool,
    parameters: bool | None,
    game: GameDefinition | None,
    folder: Path | None,
    reference: bool,
    as_json: bool,
) -> None:
    """Say which words each card needs that the engine lacks, and which to build first.

    CARDS are names, card files or folders of them. With none, it is the Classic set, or the latest
    expansion that `full-set` has handed out, or with --game all the cards of that game.
    """
    if wanted and set_name:
        raise BadInput("CARDS and --set each choose the cards.", "Give only one of them.")
    card_set = chosen_set(set_name, game)
    if game is None and not (wanted or card_set):
        mention_other_games(folder, reference)
    game = card_set.game if card_set else game or _game_meant(wanted, folder, reference)
    if game.default and not (wanted or card_set):
        card_set = _set_meant(folder, reference)
    host = aim(folder, reference, game)
    project = set_project(host, card_set) if card_set else _choose(host, wanted)
    parameters = bool(wanted) if parameters is None else parameters
    with open_trial(project, seeds=1) as trial:
        cards = card_support(trial, sorted(card["name"] for card in project.cards))
        probed = project.cards if parameters else []
        idle = [each for card in probed for each in idle_parameters(trial, card)]
    words, passed = ranked_words(cards, game), sum(card.verdict.passed for card in cards)
    if as_json:
        print_json(
            {
                "format": 1,
                "set": card_set and card_set.name,
                "passed": passed,
                "of": len(cards),
                "cards": [{"name": c.name, **vars(c.verdict), "lacks": c.lacks} for c in cards],
                "words": [vars(word) for word in words],
                "idle_parameters": [vars(each) for each in idle] if parameters else None,
            }
        )
        return
    failing = sorted((card for card in cards if not card.verdict.passed), key=_nearness)
    # Where a game is one module, it is the stage that says when a word is due.
    stages = first_stages(game) if len(modules_of(game)) == 1 else {}
    card_rows = [
        _card_row(card, is_unsure=bool(stages), with_cause=bool(wanted)) for card in failing
    ]
    word_rows = [_word_row(word, stages.get(word.word), game) for word in words]
    _section("Cards that do not pass, the nearest first", card_rows, show_all)
    _section("Unlocks  Needed by  From       Missing word", word_rows, show_all)
    _section("Values that no scenario tells from others", list(map(_idle_row, idle)), show_all)
    click.secho(f"Passing: {passed} of {counted(len(cards), 'card')}.", bold=True)


def _set_meant(folder: Path | None, reference: bool) -> CardSet:
    record = record_around(folder, reference)
    if (found := set_in_hand(record) if record else full_set()).is_expansion:
        hint = f"This is {found.title}. For another set, add --set {full_set().name} or the like."
        click.secho(hint, dim=True, err=True)
    return found


def _paths_and_names(wanted: tuple[str, ...]) -> tuple[list[Path], list[str]]:
    paths = [Path(each) for each in wanted if os.path.exists(each) or each.endswith(".json")]
    return paths, [each for each in wanted if Path(each) not in paths]


def _known_names(project: Project) -> list[str]:
    return [card["name"] for card in (*project.cards, *project.others) if not is_set(card)]


def _game_meant(wanted: tuple[str, ...], folder: Path | None, reference: bool) -> GameDefinition:
    """No two games share a card's name, so one name is enough to tell."""
    paths, names = _paths_and_names(wanted)
    if not names:
        return game_of_files(paths)
    games = games_in_reach(folder, reference)
    homes = (game for game in games if names[0] in _known_names(aim(folder, reference, game)))
    return next(homes, default_game())


def _choose(project: Project, wanted: tuple[str, ...]) -> Project:
    if not wanted:
        return whole_game_project(project)
    (paths, names), known = _paths_and_names(wanted), _known_names(project)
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


def _card_row(card: CardSupport, is_unsure: bool, with_cause: bool) -> str:
    """A game with few cards may have no passing one to vouch for a word that works."""
    if not card.lacks:
        return f"  {card.name}: {card.verdict.cause}"
    words = ", ".join(card.lacks)
    if not is_unsure:
        return f"  {card.name}: lacks {words}"
    if with_cause:
        return f"  {card.name}: {card.verdict.cause}\n    Not yet seen to work: {words}"
    return f"  {card.name}: may lack {words}"


def _word_row(word: MissingWord, stage: Stage | None, game: GameDefinition) -> str:
    layer = "full set" if word.module == FULL_SET else f"module {word.module:02d}"
    if stage:
        layer = "optional" if stage.optional else f"stage {stage.number}"
    layer = "your own" if is_own_word(word.word, game) else layer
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
