"""One command's change to a workspace. Nothing is overwritten until a commit holds it."""

import os
import shutil
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from cardwright.course.layout import PRACTICE
from cardwright.course.modules import all_modules
from cardwright.support.errors import BadInput
from cardwright.support.git import Git
from cardwright.support.text import name_some
from cardwright.support.trees import work_files
from cardwright.workspace.locate import RECORD_NAME, Workspace
from cardwright.workspace.record import Record, read_record, write_record
from cardwright.workspace.report import Advice, Report
from cardwright.workspace.staging import require_ready_to_commit, stage_work

# Graders need these in every commit, so no ignore rule keeps them out.
_ALWAYS_COMMITTED = ("src/", "cards/", f"{PRACTICE}/", RECORD_NAME)
# The learner may change these during a drop, so a base commit can do without their ignored files.
_PRIVATE_IF_IGNORED = ("tests/", "notes/")


class Change:
    def __init__(self, workspace: Workspace, record: Record) -> None:
        self.root = workspace.root
        self.git = Git(workspace.root)
        self.record = record
        self.report = Report()
        self._touched: set[str] = set()

    @classmethod
    def begin(cls, workspace: Workspace) -> "Change":
        change = cls(workspace, read_record(workspace.root))
        reached, last = change.record.current_module, all_modules()[-1].number
        if max([reached, *change.record.drops]) > last:
            raise BadInput(
                f"This workspace has gone past module {last:02d}, where the installed course ends.",
                "Upgrade cardwright.",
            )
        require_ready_to_commit(change.git)
        return change

    def save(self, message: str = "Save work in progress") -> str:
        """Commits the learner's work as it stands, and gives the commit that holds it."""
        # A staged version may exist nowhere else, and staging the files would replace it.
        if self.git.has_staged_changes():
            self.git.commit("Save staged work")
        self._stage(whole_engine=False)
        return self.git.commit(message)

    def write(self, files: Mapping[str, bytes | None]) -> str:
        """Saves the work, then writes each file, or deletes it for None. Gives the saved commit."""
        self._require_clear_paths(files)
        self._touched.update(files)
        saved = self.save()
        self._require_saved(files)
        write_files(self.root, files)
        return saved

    def replace_engine(self, sources: Mapping[str, bytes]) -> str:
        """Makes `src/` hold just these files. Gives the commit that holds what was there."""
        saved = self.write({**dict.fromkeys(work_files(self.root, "src")), **sources})
        self._clear_bytecode()
        return saved

    def restore_engine(self, commit: str) -> str:
        """Makes `src/` as it is in `commit`. Gives the commit that holds what was there."""
        saved = self.save()
        if self.engine_differs(commit, saved):
            self._require_saved(work_files(self.root, "src"))
            self.git.run("restore", f"--source={commit}", "--staged", "--worktree", "--", "src")
            self._clear_bytecode()
        return saved

    def restore_exercise(self, commit: str) -> None:
        """Makes the practice folder as it is in `commit`, even if that is to have none."""
        earlier = self.git.read_files(commit, PRACTICE)
        self.write({**dict.fromkeys(work_files(self.root, PRACTICE)), **earlier})

    def engine_differs(self, one: str, other: str) -> bool:
        return bool(self.git.run("diff-tree", "--name-only", one, other, "--", "src"))

    def require_commit(self, commit: str, purpose: str) -> None:
        if self.git.resolve(commit) is None:
            raise BadInput(
                f"Commit {commit[:12]}, which holds {purpose}, is not in this repository.",
                "If this is a shallow clone, run `git fetch --unshallow`. If you rewrote the "
                "history, run the command in a copy that still has the commit.",
            )

    def commit(
        self, message: str, *, whole_engine: bool = False, without: Collection[str] = ()
    ) -> str:
        """Commits the record and the files, but for those in `without`, which stay on disk.

        expansion-check counts ignored files as part of the engine, so a commit that it will
        compare must have the `whole_engine`.
        """
        write_record(self.root, self.record)
        self._stage(whole_engine)
        if without:
            self.git.update_index(without, "--force-remove")
        return self.git.commit(message)

    def commit_record(self, message: str) -> None:
        """Commits the record alone: a commit cannot hold its own hash, so the next one does."""
        write_record(self.root, self.record)
        self.git.update_index([RECORD_NAME], "--add")
        self.git.commit(message, RECORD_NAME)

    def offer_back(self, text: str, commit: str, *paths: str) -> None:
        self.report.ways_back.append(Advice(text, self.git.restore_command(commit, *paths)))

    def _stage(self, whole_engine: bool) -> None:
        ours = self._touched | self.record.handed_out.keys() | {RECORD_NAME}

        def needed(path: str) -> bool:
            if path in ours or path.startswith(_ALWAYS_COMMITTED):
                return True
            return whole_engine and not path.startswith(_PRIVATE_IF_IGNORED)

        if theirs := [path for path in stage_work(self.git, needed) if path not in ours]:
            self.report.done.append(f"Committed {name_some(theirs)}, which git was ignoring.")

    def _require_clear_paths(self, files: Mapping[str, bytes | None]) -> None:
        leaving = {self.root / path for path, content in files.items() if content is None}
        for path in files:
            file = self.root / path
            folders = [self.root / parent for parent in Path(path).parents[:-1]]
            obstacles = [
                folder
                for folder in folders
                if folder not in leaving and (folder.is_symlink() or folder.is_file())
            ]
            if file.is_dir() and not file.is_symlink():
                obstacles.append(file)
            if obstacles:
                raise BadInput(
                    f"{obstacles[-1]} is in the way of {path}.",
                    "Move or rename it, then run the command again.",
                )

    def _require_saved(self, paths: Collection[str]) -> None:
        saved = set(self.git.paths("ls-files"))
        linked = tuple(f"{path}/" for path in paths if (self.root / path).is_symlink())
        for path in paths:
            if (
                path not in saved
                and not path.startswith(linked)
                and os.path.lexists(self.root / path)
            ):
                raise BadInput(
                    f"{self.root / path} would be replaced, and git cannot save it first. "
                    "It may be part of a submodule.",
                    "Move it out of the way, then run the command again.",
                )

    def _clear_bytecode(self) -> None:
        # Python trusts bytecode whose source has the same size and the same second.
        if not (self.root / "src").is_symlink():
            for folder in list((self.root / "src").rglob("__pycache__")):
                shutil.rmtree(folder, ignore_errors=True)
                _remove_empty_folders(folder.parent, self.root)


def write_files(root: Path, files: Mapping[str, bytes | None]) -> None:
    try:
        for path in files:
            # Unlinked even if it is to be written, so that no write goes through a link.
            if not any((root / parent).is_symlink() for parent in Path(path).parents[:-1]):
                with suppress(FileNotFoundError, NotADirectoryError):
                    (root / path).unlink()
        for path, content in files.items():
            if content is not None:
                (root / path).parent.mkdir(parents=True, exist_ok=True)
                (root / path).write_bytes(content)
    except OSError as error:
        raise BadInput(
            f"Cannot write {error.filename or root}: {error.strerror}.",
            "Check that you may write there and that no program has it open, then try again.",
        ) from None
    for path in files:
        _remove_empty_folders((root / path).parent, root)


def _remove_empty_folders(folder: Path, root: Path) -> None:
    """Removes `folder` and its parents while they are empty, sparing the top-level ones."""
    with suppress(OSError):
        while root not in (folder, folder.parent):
            folder.rmdir()
            folder = folder.parent
