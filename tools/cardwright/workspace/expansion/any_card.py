"""`expansion-check --card`: whether any card, of any game, works on an earlier commit's engine."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.course.definition import GameDefinition
from cardwright.course.layout import OWN_GAMES
from cardwright.course.registry import game_names, own_game_folders
from cardwright.documents.problems import BadFiles
from cardwright.documents.words.folder import language_of_workspace
from cardwright.engines.launch import engine_spec
from cardwright.engines.sandbox import sandbox_if_possible
from cardwright.engines.spec import Limits
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.git import GitReader
from cardwright.support.text import counted, quote
from cardwright.workspace.commit_history import read_timeline
from cardwright.workspace.expansion.card_evidence import Evidence, find_evidence
from cardwright.workspace.expansion.card_trial import try_card
from cardwright.workspace.expansion.changes import offences
from cardwright.workspace.expansion.commit_range import given_commit
from cardwright.workspace.expansion.verdict import DropVerdict, Finding
from cardwright.workspace.layout import RECORD_NAME
from cardwright.workspace.record_file import read_record
from cardwright.workspace.trees import Tree, commit_tree, export_commit, working_tree

# A definition may name its filler, and prose may name anything.
_NOT_CODE = (".md", ".txt", ".toml")


def check_card(root: Path, card: str, since: str | None) -> DropVerdict:
    """`card` is a name or a file. `since` defaults to the last commit that lacks its file."""
    with language_of_workspace(root):
        evidence = find_evidence(root, card)
    path = evidence.card.path.relative_to(root).as_posix()
    verdict = DropVerdict(card=evidence.name, card_files=[path])
    try:
        git = read_timeline(root).git
        verdict.base = given_commit(git, since) if since else _last_commit_without(git, path)
        with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
            _judge(verdict, git, verdict.base, evidence, Path(scratch))
    except CannotVerify as error:
        verdict.obstacle, verdict.remedy = error.cause, error.fix
    verdict.conclude()
    return verdict


def _last_commit_without(git: GitReader, path: str) -> str:
    commits = [entry[0] for entry in reversed(git.log())]
    for commit, found in zip(
        commits, git.object_ids([f"{c}:{path}" for c in commits]), strict=True
    ):
        if not found:
            return commit
    raise CannotVerify(f"Every commit has {path}.", "Name one to compare with: --since COMMIT.")


def _judge(
    verdict: DropVerdict, git: GitReader, base: str, evidence: Evidence, scratch: Path
) -> None:
    before, after = commit_tree(git, base, "src"), working_tree(git, "src")
    if git.object_ids([f"{base}:{verdict.card_files[0]}"])[0]:
        verdict.notes.append("The card's file was already in that commit.")
    export_commit(git.root, base, scratch, "src", RECORD_NAME)
    with language_of_workspace(scratch):
        if (game := evidence.game).name not in game_names():
            summary = (
                f"That commit has no game {quote(game.name)}, so the card came with its engine."
            )
            verdict.findings.append(Finding("changes", False, summary, fault="engine"))
            return
        folder, apart = _extent_of_engine(game, before, after)
        edits = (each for each in offences(before, after) if each.path.startswith(folder))
        verdict.offences = [each for each in edits if not each.path.startswith(apart)]
        verdict.findings.append(_unchanged(len(verdict.offences), folder))
        code = [p for p in before.entries if p.startswith(folder) and not p.startswith(apart)]
        verdict.findings.append(_not_named(evidence.name, before, code))
        try:
            level = read_record(scratch).level(evidence.card.game)
        except BadInput as error:
            said = str(error if isinstance(error, BadFiles) else error.cause)
            cause = f"That commit cannot play the game. {said.replace(f'{scratch}{os.sep}', '')}"
            raise CannotVerify(cause, "Name a later one with --since COMMIT.") from None
        spec = engine_spec(scratch, Limits(sandbox=sandbox_if_possible()), copy_of=git.root)
        try_card(verdict, evidence, level, spec)


def _extent_of_engine(game: GameDefinition, *trees: Tree) -> tuple[str, tuple[str, ...]]:
    """The folder that holds a game's engine, and the folders within it that are other games'."""
    own = f"{OWN_GAMES}/{game.name}/"
    paths = {path for tree in trees for path in tree.entries}
    if not game.is_in_course and all(f"{own}harness.py" in tree.entries for tree in trees):
        return own, ()
    return "src/", tuple(folder for folder in own_game_folders(paths) if folder != own)


def _unchanged(count: int, folder: str) -> Finding:
    if not count:
        return Finding("changes", True, f"The engine in {folder} has not changed.")
    verb = "has" if count == 1 else "have"
    return Finding("changes", False, f"{counted(count, 'file')} in {folder} {verb} changed since.")


def _not_named(name: str, tree: Tree, paths: Sequence[str]) -> Finding:
    quoted = re.compile(rf"""["'`]{re.escape(name)}["'`]""")
    places = [
        f"{path}:{number}: {line.strip()[:100]}"
        for path, data in tree.read([p for p in paths if not p.endswith(_NOT_CODE)]).items()
        for number, line in enumerate(data.content.decode(errors="replace").split("\n"), start=1)
        if quoted.search(line) and not line.lstrip().startswith(("#", "//"))
    ]
    if not places:
        return Finding("name", True, "That commit's engine does not name the card.")
    summary = "That commit's engine names the card, so the card is not just data."
    return Finding("name", False, summary, "\n".join(places[:5]), "engine")
