"""A workshop's page can be followed from top to bottom, and shows what really happens."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.authoring.files import keep_fresh, read_text, shown
from cardwright.authoring.lesson import check_links, workspace_files
from cardwright.authoring.workshop_steps import Reader
from cardwright.course.lesson_directives import (
    Directive,
    check_hand_written_code,
    current_content,
    find_directives,
    with_contents,
)
from cardwright.course.lesson_page import LessonPage
from cardwright.course.modules import find_module
from cardwright.course.workshops import Workshop
from cardwright.support.errors import BadInput
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.creation import create_workspace


def check_workshop(workshop: Workshop, write: bool) -> Iterator[str]:
    with TemporaryDirectory(prefix="cardwright-verify-", ignore_cleanup_errors=True) as scratch:
        workspace = create_workspace(Path(scratch) / "my-engine")
        catch_up(workspace, workshop.since)
        reader = Reader(workshop, workspace.root)
        yield from _follow(reader, write)
    name, text = shown(workshop.page), read_text(workshop.page)
    page = LessonPage(text)
    yield from check_hand_written_code(page, find_directives(page, name), name)
    files = workspace_files(find_module(workshop.since), drop=False)
    yield from check_links(workshop.page_path, text, files)


def _follow(reader: Reader, write: bool) -> Iterator[str]:
    """Stops at the first step that goes wrong, since each builds on those before."""
    file = reader.workshop.page
    page, name = LessonPage(read_text(file)), shown(file)
    directives = find_directives(page, name)
    problems: list[str] = []

    def content(directive: Directive) -> str:
        current = current_content(page, directive)
        try:
            return current if problems else reader.follow(directive, current)
        except BadInput as error:
            problems.append(f"{name}:{directive.first}: {error}")
            return current

    fresh = with_contents(page, directives, content)
    yield from problems
    yield from keep_fresh(file, fresh, write)
    if not any(directive.kind == "shell" for directive in directives):
        yield f"{name} runs no command, so nothing in it is proved. Add a `shell` directive."
