"""Builds the book, and puts it in a folder without harming anything else there."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.support.errors import BadInput
from cardwright.web.book.contents import gather
from cardwright.web.book.links import broken_links
from cardwright.web.book.pages import BrokenBook
from cardwright.web.book.site import write_site

# Lists the files of a build, which are all that the next one may remove.
MANIFEST = ".cardwright-book"


def build_book(folder: Path) -> None:
    """An earlier build stays as it is until the new one is known to be whole."""
    try:
        earlier = _earlier_build(folder)
        with TemporaryDirectory(prefix="cardwright-book-") as scratch:
            site = Path(scratch)
            write_site(gather(), site)
            if problems := list(broken_links(site)):
                raise BrokenBook("\n".join(problems), "Correct the links in the Markdown.")
            (site / ".nojekyll").touch()  # GitHub Pages then serves the files as they are.
            _publish(site, folder, earlier)
    except OSError as error:
        fix = "Give --out a folder that you can write to."
        raise BadInput(f"{error.filename or folder}: {error.strerror}.", fix) from None


def _earlier_build(folder: Path) -> set[str]:
    if (folder / MANIFEST).is_file():
        return set((folder / MANIFEST).read_text(encoding="utf-8", errors="replace").splitlines())
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise BadInput(
            f"{folder} is not an empty folder or an earlier build of the book.",
            "Nothing was changed. Give --out a new folder.",
        )
    return set()


def _publish(site: Path, folder: Path, earlier: set[str]) -> None:
    built = _files_in(site)
    folder.mkdir(parents=True, exist_ok=True)
    # Listed before they are copied, so that an interrupted build can still be replaced.
    _write_manifest(folder, built | earlier)
    for name in sorted(built):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for name in (earlier - built) & _files_in(folder):
        (folder / name).unlink()
    _write_manifest(folder, built)


def _files_in(folder: Path) -> set[str]:
    return {file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()}


def _write_manifest(folder: Path, names: set[str]) -> None:
    (folder / MANIFEST).write_text("".join(f"{name}\n" for name in sorted(names)), encoding="utf-8")
