"""The generated parts of a lesson: `<!-- card mind-blast -->`, its content, `<!-- end -->`."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from cardwright.course.lesson_page import LessonPage
from cardwright.support.errors import BadInput

END = "<!-- end -->"
SKETCH = "<!-- sketch -->"
_COMMENT = re.compile(r"(\s*)<!--\s*(\S+)(.*?)-->\s*")
_ONE_LINERS = ("sketch", "run")
_MUST_BE_REAL = ("json", "jsonc", "json5", "py", "pycon", "python", "python3")


@dataclass(frozen=True)
class Directive:
    kind: str
    arguments: tuple[str, ...]
    options: dict[str, str]
    first: int
    last: int
    indent: str
    # All that follows the kind, as it is written.
    text: str = ""


def find_directives(page: LessonPage, name: str) -> list[Directive]:
    comments = [each for each in _comments(page) if each[1][2] not in _ONE_LINERS]
    directives = []
    while comments:
        first, opening = comments.pop(0)
        if opening[2] == "end":
            raise BadInput(f"{name}:{first}: this {END} closes nothing.", "Remove it.")
        if not comments or comments[0][1][2] != "end":
            raise BadInput(
                f"{name}:{first}: `{opening[0].strip()}` is never closed.",
                f"Put {END} on a line of its own below it.",
            )
        words = opening[3].split()
        arguments = tuple(word for word in words if "=" not in word)
        options = dict(word.split("=", 1) for word in words if "=" in word)
        last, _ = comments.pop(0)
        indent, kind, text = opening.groups()
        directives.append(Directive(kind, arguments, options, first, last, indent, text))
    return directives


def find_run(page: LessonPage) -> Directive | None:
    """`<!-- run SCENARIO -->` tells the book which run to embed, and where. It has no content."""
    for number, comment in _comments(page):
        if comment[2] == "run":
            return Directive("run", tuple(comment[3].split()), {}, number, number, comment[1])
    return None


def _comments(page: LessonPage) -> list[tuple[int, re.Match[str]]]:
    fenced = {n for fence in page.fences() for n in range(fence.first, fence.last + 1)}
    return [
        (number, comment)
        for number, line in enumerate(page.lines, start=1)
        if number not in fenced and (comment := _COMMENT.fullmatch(line))
    ]


def current_content(page: LessonPage, directive: Directive) -> str:
    lines = page.lines[directive.first : directive.last - 1]
    return "\n".join(line.removeprefix(directive.indent) for line in lines).strip("\n")


def with_contents(
    page: LessonPage, directives: list[Directive], content: Callable[[Directive], str]
) -> str:
    """The page, with what lies inside each directive replaced."""
    lines: list[str] = []
    copied = 0
    for directive in directives:
        lines += page.lines[copied : directive.first]
        if text := content(directive):
            lines += [line and directive.indent + line for line in ["", *text.split("\n"), ""]]
        copied = directive.last - 1
    return "\n".join([*lines, *page.lines[copied:]])


def check_hand_written_code(
    page: LessonPage, directives: list[Directive], name: str
) -> Iterator[str]:
    for fence in page.fences():
        above = next((line for line in reversed(page.lines[: fence.first - 1]) if line.strip()), "")
        is_generated = any(each.first < fence.first < each.last for each in directives)
        if fence.language in _MUST_BE_REAL and not is_generated and not above.endswith(SKETCH):
            yield (
                f"{name}:{fence.first}: nothing keeps this {fence.language} block true. Generate "
                f"it with a directive, or put {SKETCH} above it if it is not meant to be real."
            )
