"""A Markdown page, as the checks of a lesson need to see it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.token import Token

_WORD = re.compile(r"\S*\w\S*")
_FENCE = re.compile(r"[\s>]*(?:[-*] +|\d+\. +)?(`{3,}|~{3,})\s*([^\s`]*)[^`]*")


@dataclass(frozen=True)
class Fence:
    first: int
    last: int
    language: str
    code: str


@dataclass(frozen=True)
class MarkdownTable:
    header: list[str]
    rows: list[list[str]]


class LessonPage:
    """Lines are numbered from 1."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self._tokens = MarkdownIt("commonmark").enable("table").parse(text)

    def fences(self) -> Iterator[Fence]:
        # Found by line, so that one pressed against a <details> tag cannot hide as HTML.
        opening, first = None, 0
        for number, line in enumerate(self.lines, start=1):
            if not (fence := _FENCE.fullmatch(line)):
                continue
            if opening is None:
                opening, first = fence, number
            elif fence[1].startswith(opening[1]) and not fence[2]:
                code = "\n".join(self.lines[first : number - 1])
                yield Fence(first, number, opening[2].lower(), code)
                opening = None

    def headings(self) -> list[str]:
        """Each as it is written, such as `## Stage 1: Load the cards`."""
        return [
            f"{'#' * int(token.tag[1])} {self._tokens[at + 1].content}"
            for at, token in enumerate(self._tokens)
            if token.type == "heading_open"
        ]

    def anchors(self) -> set[str]:
        """The anchors that GitHub and editors give to the headings."""
        anchors: set[str] = set()
        for heading in self.headings():
            slug = re.sub(r"[^\w -]", "", heading.partition(" ")[2].lower()).replace(" ", "-")
            repeats = (f"{slug}-{n}" if n else slug for n in range(len(anchors) + 1))
            anchors.add(next(anchor for anchor in repeats if anchor not in anchors))
        return anchors

    def links(self) -> Iterator[tuple[int, str]]:
        for line, token in self._inline():
            if token.type in ("link_open", "image"):
                yield line, str(token.attrGet("href") or token.attrGet("src") or "")

    def word_count(self) -> int:
        """Words outside code blocks, comments and tags."""
        inline = [t.content for _, t in self._inline() if t.type in ("text", "code_inline")]
        html = [token.content for token in self._tokens if token.type == "html_block"]
        untagged = re.sub(r"<!--.*?-->|<[^>]*>", " ", " ".join(html), flags=re.DOTALL)
        return len(_WORD.findall(" ".join([*inline, untagged])))

    def tables(self) -> Iterator[MarkdownTable]:
        rows: list[list[str]] = []
        for token in self._tokens:
            if token.type == "tr_open":
                rows.append([])
            elif token.type == "inline" and rows:
                rows[-1].append(token.content)
            elif token.type == "table_close":
                yield MarkdownTable(rows[0], rows[1:])
                rows = []

    def _inline(self) -> Iterator[tuple[int, Token]]:
        for block in self._tokens:
            line = block.map[0] + 1 if block.map else 0
            for token in block.children or ():
                line += token.type in ("softbreak", "hardbreak")
                yield line, token
