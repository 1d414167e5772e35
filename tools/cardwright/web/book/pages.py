"""What the book is made of, before Zensical puts a theme around it."""

import posixpath
from dataclasses import dataclass, field
from typing import Any

from cardwright.course.modules import Module
from cardwright.course.workshops import Workshop
from cardwright.support.errors import CardwrightError, ExitCode

FRONT = "index.html"
GALLERY = "cards.html"
RULEBOOK = "rulebook.html"


class BrokenBook(CardwrightError):
    """A fault in the course's own pages."""

    exit_code = ExitCode.FAILED


@dataclass(frozen=True)
class Heading:
    level: int
    anchor: str
    text: str
    # What follows the `#` marks in its source, and the whole element as it stands in the page.
    markdown: str
    html: str
    # False inside a fold, a list or a quotation, where the table of contents should not lead.
    is_listed: bool


@dataclass(frozen=True)
class Page:
    # A path from the top of the site, such as "06-triggers/drop.html".
    address: str
    title: str
    html: str
    headings: tuple[Heading, ...] = ()
    # The theme's settings for one page.
    meta: dict[str, Any] = field(default_factory=dict)


def lesson_address(module: Module) -> str:
    return f"{module.folder.name}/index.html"


def drop_address(module: Module) -> str:
    return f"{module.folder.name}/drop.html"


def workshop_address(workshop: Workshop) -> str:
    return f"workshops/{workshop.name}.html"


def relative(address: str, seen_from: str) -> str:
    """Every link is relative, so that the site works under any path and from a disk."""
    return posixpath.relpath(f"/{address}", posixpath.dirname(f"/{seen_from}"))
