"""The copies of `src/` in which engines are built and run."""

import os
import re
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardwright.engines.sources import ONLY_SRC
from cardwright.engines.spec import EngineSpec
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.trees import FileData, read_file, work_files, write_files
from cardwright.support.versioned import read_versioned, write_versioned

_MANIFEST_FORMAT = 1
_NOT_FOUND = re.compile(r"FileNotFoundError|No such file|ENOENT|cannot find", re.IGNORECASE)
_QUOTED = re.compile(r"'([^'\n\0]+)'|\"([^\"\n\0]+)\"")
_NO_MODULE = re.compile(r"No module named '([\w.]+)'|cannot import name '(\w+)'")


class RunFolder:
    """Where one life of an engine runs: a fresh copy of its `src/`, deleted on `close`.

    An engine whose spec lists no `sources` is one of the course's own, and runs where it lies.
    """

    def __init__(self, spec: EngineSpec) -> None:
        self._spec = spec
        self._temporary: TemporaryDirectory[str] | None = None
        # The files that `src` stands for, which a debugger or a report shows.
        self.original = self.src = spec.src.resolve()
        if spec.sources is None:
            return
        self._temporary = TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True)
        self.src = Path(self._temporary.name).resolve() / "src"
        try:
            if spec.is_built:
                _copy_whole(spec.built_src, self.src)
            else:
                _copy_sources(spec.sources.files, spec.src.parent, self.src.parent)
            link_node_modules(spec, self.src.parent)
        except BaseException:
            self.close()
            raise

    @property
    def is_copy(self) -> bool:
        return self._temporary is not None

    @property
    def writable(self) -> Path:
        return self.src.parent if self.is_copy else self.src

    def close(self) -> None:
        if self._temporary is not None:
            self._temporary.cleanup()

    def with_real_paths(self, text: str) -> str:
        return with_real_paths(text, self.src.parent, self._spec) if self.is_copy else text

    def explained(self, reply: dict[str, Any]) -> dict[str, Any]:
        """A fault with the learner's own paths, and with its cause if the copy lacks a file."""
        if not self.is_copy:
            return reply
        if isinstance(message := reply.get("message"), str):
            cause = self._absent_file(message) or self._absent_module(message)
            reply["message"] = self.with_real_paths(message) + (f".\n{cause}" if cause else "")
        for frame in reply.get("frames", ()):
            frame["file"] = self.with_real_paths(str(frame.get("file", "")))
        return reply

    def _absent_file(self, message: str) -> str:
        if not _NOT_FOUND.search(message):
            return ""
        folder = self.src if self._spec.command else self.src.parent
        for quoted in _QUOTED.findall(message):
            place = Path(os.path.normpath(folder / "".join(quoted)))
            if self.src.parent in place.parents:
                return absence_of(place.relative_to(self.src.parent).as_posix(), self._spec)
        return ""

    def _absent_module(self, message: str) -> str:
        if not (match := _NO_MODULE.search(message)):
            return ""
        name = (match[1] or match[2]).replace(".", "/")
        for path in workspace_modules(self._spec):
            # `from engine import x` can only have meant a file in src/.
            is_meant = match[1] or path.startswith("src/")
            if is_meant and name != "src" and f"/{name}/" in f"/{path.removesuffix('.py')}/":
                return absence_of(path, self._spec)
        return ""


def workspace_modules(spec: EngineSpec) -> list[str]:
    """The learner's Python files, in the engine or not, with those in `src/` first."""
    try:
        paths = [path for path in work_files(spec.shown_root) if path.endswith(".py")]
    except OSError:
        return []
    return sorted(paths, key=lambda path: not path.startswith("src/"))


def absence_of(path: str, spec: EngineSpec) -> str:
    """Why the engine's copy lacks a path of the workspace, if copying is the reason."""
    assert spec.sources is not None
    if any(f"{path}/".startswith(f"{link}/") for link in spec.sources.outward_links):
        return f"{ONLY_SRC}, and a link to {path} leads out of it. Replace the link with a copy"
    if not f"{path}/".startswith("src/"):
        return f"{ONLY_SRC}, here as in grading, so {path} is out of its reach. Keep it in src/"
    if any(f"{path}/".startswith(f"{each.rstrip('/')}/") for each in spec.sources.ignored):
        return (
            f"git ignores {path}, so it is no part of the engine. "
            f"`git check-ignore -v {path}` shows the rule to remove"
        )
    return ""


def with_real_paths(text: str, copy: Path, spec: EngineSpec) -> str:
    """`copy` is a folder that holds a copy of `src/`."""
    for spell in (str, lambda path: str(path).replace("\\", "\\\\")):  # Windows paths, in a repr.
        text = text.replace(spell(copy), spell(spec.shown_root))
    return text


def _copy_sources(paths: Iterable[str], source: Path, target: Path) -> None:
    """Keeps times and executable bits. A link stays a link, to the same place within the copy."""
    (target / "src").mkdir(parents=True, exist_ok=True)
    for path in paths:
        file = source / path
        if (data := read_file(source, path)) is None:
            continue  # Deleted since it was listed, as an editor's temporary file is.
        if data.kind == "link":
            place = os.path.relpath(os.path.realpath(file), file.parent.resolve())
            data = FileData(os.fsencode(place), "link")
        try:
            write_files(target, {path: data})
        except BadInput as error:
            raise CannotVerify(error.cause, "Check that the temporary folder has room.") from None
        if data.kind != "link" and (stamp := _stamp(file)):
            os.utime(target / path, ns=(stamp[1], stamp[1]))


def update_built_src(spec: EngineSpec) -> None:
    """Brings the copy in which the build runs up to date, and keeps what earlier builds made."""
    assert spec.sources is not None
    source, target = spec.src.parent, spec.built_src.parent
    manifest = target.with_suffix(".json")
    copied = (read_versioned(manifest, _MANIFEST_FORMAT) or {}).get("files")
    is_current = isinstance(copied, list) and set(copied) <= set(spec.sources.files)
    if not is_current or spec.built_src.is_symlink():
        # What was built from a file that has gone must go too, as it would for the grader.
        shutil.rmtree(target, ignore_errors=True)
    stale = [path for path in spec.sources.files if _stamp(source / path) != _stamp(target / path)]
    # A build is the learner's code, and may have left a link where this process is about to write.
    folders = {(target / path).parent for path in stale}
    if any(Path(os.path.realpath(folder)) != folder for folder in folders) or any(
        (target / path).is_dir() and not (target / path).is_symlink() for path in stale
    ):
        shutil.rmtree(target, ignore_errors=True)
        stale = list(spec.sources.files)
    _copy_sources(stale, source, target)
    link_node_modules(spec, target)
    write_versioned(manifest, _MANIFEST_FORMAT, {"files": spec.sources.files})


def link_node_modules(spec: EngineSpec, copy: Path) -> None:
    """An ES module finds packages only in the folders above it, and not through NODE_PATH."""
    for folder in spec.node_modules:
        link = copy / folder.relative_to(spec.shown_root)
        if folder.is_dir() and not os.path.lexists(link) and os.name != "nt":
            link.symlink_to(folder)


def _copy_whole(source: Path, target: Path) -> None:
    if source.is_symlink():  # It could lead this process to what the engine may not see.
        raise CannotVerify("The build step replaced src/ with a link.")
    try:
        shutil.copytree(source, target, symlinks=True)
    except OSError as error:
        raise CannotVerify(f"The built engine cannot be copied, to run it: {error}.") from None


def _stamp(file: Path) -> tuple[int, int, int] | None:
    try:
        status = file.lstat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns, status.st_mode & stat.S_IXUSR
