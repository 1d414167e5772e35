"""Keeps links to a section working after its heading has changed, by `renamed.toml`."""

from fnmatch import fnmatchcase
from functools import cache
from html import escape
from pathlib import Path

from cardwright.support.toml import read_toml
from cardwright.web.book.pages import Page


def with_former_anchors(page: Page) -> str:
    """The page's HTML, with each former anchor just above the heading that took its place."""
    html = str(page.html)
    present = {heading.anchor for heading in page.headings}
    renamed = {
        old: new
        for pattern, table in _renamed().items()
        if fnmatchcase(page.address, pattern)
        for old, new in table.items()
        if old not in present
    }
    for heading in page.headings:
        former = (old for old, new in renamed.items() if new == heading.anchor)
        anchors = "".join(f'<div id="{escape(old)}"></div>\n' for old in former)
        html = html.replace(heading.html, anchors + heading.html)
    return html


@cache
def _renamed() -> dict[str, dict[str, str]]:
    return read_toml(Path(__file__).with_name("renamed.toml"))
