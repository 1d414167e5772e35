"""Telling the saved page of a failure by its title, to take it away once that is mended."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

# The title comes before the style and the data.
_HEAD_BYTES = 4096


def failure_title(subject: str) -> str:
    return f"Failed: {subject}"


def remove_failure_pages(folder: Path, mended: Iterable[str]) -> list[Path]:
    """Of these tests, scenarios or captures. Gives the pages that it removed."""
    titles = {f"<title>{escape(failure_title(subject))}</title>" for subject in mended}
    stale = [page for page in sorted(folder.glob("*.html")) if not titles.isdisjoint(_head(page))]
    for page in stale:
        page.unlink(missing_ok=True)
    return stale


def _head(page: Path) -> list[str]:
    with page.open("rb") as file:
        return file.read(_HEAD_BYTES).decode("utf-8", "replace").splitlines()
