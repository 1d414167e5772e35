"""Where a link in the Markdown leads in the book.

A lesson's links are written for a workspace, and a guide's for the repository. Both kinds of path
are called a source here.
"""

import posixpath
from dataclasses import dataclass, field
from functools import cache
from urllib.parse import quote, unquote, urlsplit

from cardwright.course.layout import COURSE, ROOT
from cardwright.course.modules import all_modules
from cardwright.course.stages.exercise import starting_files
from cardwright.web.book.cards import all_cards
from cardwright.web.book.pages import FRONT, GALLERY, BrokenBook, relative
from cardwright.workspace.handout import template_files

# A workspace has some pages of the manual in its course/.
_ALIASES = {
    f"course/{page.name}": f"docs/reference/{page.name}"
    for page in ROOT.glob("docs/reference/*.md")
    if not (COURSE / page.name).exists()
}
# An installed copy has neither, so a link to one keeps its words and leads nowhere.
_ONLY_IN_A_CLONE = ("tests/", "tools/")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp")


@dataclass
class LinkTargets:
    # The sources that have pages of their own, and the address of each.
    addresses: dict[str, str]
    # Other files that something links to, and that the book must therefore carry.
    attachments: list[str] = field(default_factory=list)

    def relink(self, link: str, source: str) -> str | None:
        """A link in `source`, as it must be written on that source's page."""
        url = urlsplit(link)
        if url.scheme or url.netloc or not url.path:
            return link
        target = posixpath.normpath(posixpath.join(posixpath.dirname(source), unquote(url.path)))
        target = _ALIASES.get(target, target)
        here = self.addresses[source]
        if card := all_cards().get(ROOT / target):
            return f"{relative(GALLERY, here)}#{card.anchor}"
        if target == "README.md":
            return relative(FRONT, here)
        if target not in self.addresses:
            if target.startswith(_ONLY_IN_A_CLONE) and target not in _workspace():
                return None
            if target.startswith("../") or not _exists(target):
                fix = "Correct the link. It must lead to a file of the course or of a workspace."
                raise BrokenBook(f"{source} links to {link}, and there is no file {target}.", fix)
            self.addresses[target] = f"files/{target}" + ("" if is_image(target) else ".html")
            self.attachments.append(target)
        fragment = f"#{url.fragment}" if url.fragment else ""
        return quote(relative(self.addresses[target], here)) + fragment


def is_image(source: str) -> bool:
    return source.lower().endswith(_IMAGES)


def read_bytes(source: str) -> bytes:
    if not _exists(source):
        raise BrokenBook(f"{source} is missing.", "Every module needs a lesson and a drop's brief.")
    return _workspace()[source] if source in _workspace() else (ROOT / source).read_bytes()


def read_text(source: str) -> str:
    return read_bytes(source).decode().replace("\r\n", "\n")


def _exists(source: str) -> bool:
    return source in _workspace() or (ROOT / source).is_file()


@cache
def _workspace() -> dict[str, bytes]:
    """The files that a workspace has and the repository keeps under other names."""
    files = template_files()
    for module in all_modules():
        files |= {path: text.encode() for path, text in starting_files(module).items()}
    return files
