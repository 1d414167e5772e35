"""Finding the files that are a drop's card, and setting them aside during a restart."""

import json
from pathlib import Path

from cardwright.course.file_kinds import is_card, kind_of
from cardwright.course.layout import OWN_GAMES
from cardwright.course.modules import Module
from cardwright.course.registry import own_game_folders
from cardwright.support.gitignore import kept_files
from cardwright.support.text import name_some
from cardwright.workspace.change import Change
from cardwright.workspace.trees import commit_tree


def named_like_answer(root: Path, module: Module) -> list[str]:
    """The files in `cards/` that share a card's name or a file's name with the drop's answer."""
    answers = module.drop.answer_files
    file_names = {file.name for file in answers}
    card_names = {module.drop.card.casefold(), *map(_card_name, answers)} - {None}
    return [
        path
        for path in _without_own_games(root, kept_files(root, "cards"))
        if Path(path).name in file_names or _card_name(root / path) in card_names
    ]


def added_during_drop(change: Change, module: Module) -> list[str]:
    """The files that came into `cards/` between the drop's base and its end, or now."""
    drop = change.record.drops[module.number]
    commits = [change.find(each) for each in (drop.base, drop.end) if each]
    cards = [set(commit_tree(change.git, each, "cards").entries) for each in commits if each]
    if drop.base is None or None in commits:
        return named_like_answer(change.root, module)
    added = (cards[1] if drop.end else set(change.files("cards"))) - cards[0]
    return _without_own_games(change.root, sorted(added))


def set_aside(change: Change, module: Module) -> None:
    paths = {*named_like_answer(change.root, module), *added_during_drop(change, module)}
    cards = sorted(path for path in paths if (change.root / path).is_file())
    if not cards:
        return
    folder = _aside_folder(module)
    _move(change, {card: f"{folder}/{card.removeprefix('cards/')}" for card in cards})
    change.report.done.append(f"Moved {name_some(cards)} to {folder}/.")


def bring_back(change: Change, module: Module) -> list[str]:
    """Undoes `set_aside`, unless the learner has since written the card again."""
    folder = _aside_folder(module)
    moves = {path: f"cards{path.removeprefix(folder)}" for path in change.files(folder)}
    if not moves:
        return []
    names_in_use = {_card_name(change.root / path) for path in change.files("cards")}
    rewritten = [
        old
        for old, new in moves.items()
        if (change.root / new).exists() or _card_name(change.root / old) in names_in_use - {None}
    ]
    if rewritten:
        change.report.done.append(f"Left {name_some(rewritten)} there: cards/ has a newer one.")
    moves = {old: new for old, new in moves.items() if old not in rewritten}
    if moves:
        _move(change, moves)
        change.report.done.append(f"Brought back {name_some(list(moves.values()))}.")
    return list(moves.values())


def _without_own_games(root: Path, paths: list[str]) -> list[str]:
    """A learner's own game keeps its cards in a folder of its name, and no drop is about them."""
    games = own_game_folders(kept_files(root, OWN_GAMES))
    folders = tuple(f"cards/{Path(each).name}/" for each in games)
    return [path for path in paths if not path.startswith(folders)]


def _move(change: Change, moves: dict[str, str]) -> None:
    contents = {new: (change.root / old).read_bytes() for old, new in moves.items()}
    replaced = [new for new in contents if (change.root / new).exists()]
    saved = change.write({**dict.fromkeys(moves), **contents})
    if replaced:
        change.offer_back(
            f"Replaced an older {name_some(replaced)}. To get it back:", saved, *replaced
        )


def _aside_folder(module: Module) -> str:
    return f"notes/set-aside/drop-{module.label}"


def _card_name(file: Path) -> str | None:
    """A file that is not yet a valid card is no error here: it just has no name."""
    try:
        card = json.loads(file.read_bytes())
        name = str(card["name"]).casefold()
        # A definition and a card may share a name.
        return name if is_card(card) else f"{kind_of(card)} {name}"
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
