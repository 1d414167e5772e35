"""One command's change to a workspace. Nothing is overwritten until a commit holds it."""

import hashlib
import shutil
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager, suppress

from cardwright.course.modules import all_modules
from cardwright.course.registry import own_game_folders
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.git import GitReader
from cardwright.support.gitignore import ignored_code_warning, kept_files
from cardwright.support.trees import FileData, read_file
from cardwright.workspace.audit import CORRECTION, audited_record
from cardwright.workspace.commit_history import fingerprint
from cardwright.workspace.git_index import stage_work, submodules
from cardwright.workspace.layout import RECORD_NAME, Workspace
from cardwright.workspace.record import Record, record_bytes
from cardwright.workspace.record_file import read_record
from cardwright.workspace.recorded_commits import current_commit, lost_commit
from cardwright.workspace.report import Advice, Report
from cardwright.workspace.transaction import Transaction, transaction
from cardwright.workspace.trees import changed_paths, commit_tree, is_ignore_file


@contextmanager
def changing(workspace: Workspace) -> Iterator["Change"]:
    """Gives a Change, which takes effect only if the block finishes."""
    with transaction(workspace.root) as begun:
        written, last = read_record(workspace.root), all_modules()[-1].number
        if max([written.current_module, *written.drops]) > last:
            raise BadInput(
                f"This workspace has gone past module {last:02d}, where the installed course ends.",
                "Upgrade cardwright.",
            )
        record, discrepancies = audited_record(workspace.root)
        change = Change(begun, record)
        if discrepancies:
            change.commit_record(CORRECTION)
            change.report.done += [*discrepancies, f"{RECORD_NAME} has been put right."]
        yield change
        change.write_record()


def digest(content: bytes) -> str:
    """What the record keeps of a file that was handed out."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


class Change:
    def __init__(self, begun: Transaction, record: Record) -> None:
        self.root = begun.git.root
        self.git = begun.git
        self.record = record
        self.report = Report()
        self._transaction = begun
        self._written: set[str] = set()
        # The record as last committed. It reaches the disk only when all else is done.
        self._record_file: bytes | None = None

    def files(self, under: str) -> list[str]:
        """The learner's files in a folder, as `kept_files` will give them after this change."""
        return kept_files(self.root, under, tracked=self.git.paths("ls-files"))

    def find(self, recorded: str) -> str | None:
        """A recorded commit. Unlike a grader, a command can use one that a squash left behind."""
        with suppress(CannotVerify):
            return current_commit(self.root, self.record, recorded)
        return self.git.resolve(recorded)

    def require(self, recorded: str) -> str:
        if (commit := self.find(recorded)) is None:
            error = lost_commit(GitReader(self.root), self.record, recorded)
            raise BadInput(error.cause, error.fix)
        return commit

    def save(self, message: str = "Save work in progress") -> str:
        """Commits the learner's work as it stands, and gives the commit that holds it."""
        # A staged version may exist nowhere else, and staging the files would replace it.
        self._transaction.commit("Save staged work")
        self._stage()
        return self._transaction.commit(message)

    def write(self, files: Mapping[str, bytes | FileData | None], *, ours: bool = True) -> str:
        """Saves the work, then writes each file, or deletes it for None. Gives the saved commit.

        Files that are `ours` will be committed whatever the ignore rules say.
        """
        saved = self.save()
        wanted = {
            path: FileData(data) if isinstance(data, bytes) else data
            for path, data in files.items()
        }
        self._require_saved(wanted)
        if any(path.startswith("src/") for path in wanted):
            self._clear_bytecode()
        self._transaction.journal.write(wanted)
        self._written.update(wanted if ours else ())
        return saved

    def replace(self, files: Mapping[str, bytes | FileData], *folders: str) -> str:
        """Makes the folders hold just these files, what is ignored, and the learner's own games.

        Gives the saved commit.
        """
        if inner := submodules(self.git, *folders):
            raise BadInput(
                f"{self.root / inner[0]} would be replaced, and git cannot save it first: it is a "
                "submodule.",
                "Move it out of the way, then run the command again.",
            )
        present = [path for folder in folders for path in self.files(folder)]
        wanted: dict[str, bytes | FileData | None] = {**dict.fromkeys(present), **files}
        # Without its rule, an ignored file would be committed by the next command.
        for path in filter(is_ignore_file, present):
            del wanted[path]
        games = own_game_folders(present)
        return self.write({path: wanted[path] for path in wanted if not path.startswith(games)})

    def restore(self, commit: str, *folders: str) -> str:
        """Makes the folders as they are in `commit`. Gives the commit that holds what was there."""
        tree = commit_tree(self.git, commit, *folders)
        return self.replace(tree.read(self.not_ignored(tree.entries)), *folders)

    def not_ignored(self, paths: Collection[str]) -> list[str]:
        """Those of the paths at which no ignored file lies."""
        kept = set(self.files(""))
        return [path for path in paths if path in kept or not read_file(self.root, path, 0)]

    def engine_differs(self, one: str, other: str) -> bool:
        before, after = (commit_tree(self.git, commit, "src") for commit in (one, other))
        return bool(changed_paths(before, after, "src"))

    def commit(self, message: str, *, without: Collection[str] = ()) -> str:
        """Commits the record and the files, but for those in `without`, which stay on disk."""
        self._record_file = record_bytes(self.record)
        self._stage()
        if without:
            self.git.update_index(without, "--force-remove")
        return self._transaction.commit(message)

    def commit_record(self, message: str) -> None:
        """Commits the record alone: a commit cannot hold its own hash, so the next one does."""
        self._transaction.commit("Save staged work")
        self._record_file = record_bytes(self.record)
        self._stage_record()
        self._transaction.commit(message)

    def fingerprinted(self, commit: str, *folders: str) -> str:
        """Notes the content by which a commit can be found after a squash. Gives the commit."""
        known = self.record.fingerprints
        self.record.fingerprints = {}
        in_use = self.record.commits
        self.record.fingerprints = {each: known[each] for each in known if each in in_use}
        self.record.fingerprints[commit] = fingerprint(self.git, commit, folders)
        return commit

    def write_record(self) -> None:
        if self._record_file is not None:
            self._transaction.journal.write({RECORD_NAME: FileData(self._record_file)})

    def mention_ignored_code(self) -> None:
        if (warning := ignored_code_warning(self.root)) and warning not in self.report.done:
            self.report.done.append(warning)

    def offer_back(self, text: str, commit: str, *paths: str) -> None:
        self.report.ways_back.append(Advice(text, self.git.restore_command(commit, *paths)))

    def _stage(self) -> None:
        stage_work(self.git, {*self._written, RECORD_NAME})
        self._stage_record()

    def _stage_record(self) -> None:
        if self._record_file is not None:
            blob = self.git.run("hash-object", "-w", "--stdin", stdin=self._record_file)
            self.git.run("update-index", "--add", "--cacheinfo", f"100644,{blob},{RECORD_NAME}")

    def _require_saved(self, files: Mapping[str, FileData | None]) -> None:
        saved = set(self.git.paths("ls-files"))
        for path, data in files.items():
            found = None if path in saved else read_file(self.root, path)
            if found not in (None, data) and not self._is_as_handed_out(path, found):
                raise BadInput(
                    f"{self.root / path} is in the way. git ignores it, so it cannot be saved "
                    "before it is replaced.",
                    "Move or rename it, then run the command again.",
                )

    def _is_as_handed_out(self, path: str, found: FileData | None) -> bool:
        return found is not None and digest(found.content) == self.record.handed_out.get(path)

    def _clear_bytecode(self) -> None:
        # Python trusts bytecode whose source has the same size and the same second.
        src = self.root / "src"
        for folder in () if src.is_symlink() else list(src.rglob("__pycache__")):
            shutil.rmtree(folder, ignore_errors=True)
