"""What `--view` does, for every command that has it."""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from cardwright.support.errors import BadInput
from cardwright.support.files import shown_path, write_text
from cardwright.web.viewer.failure_pages import remove_failure_pages
from cardwright.workspace.locate import find_workspace

if TYPE_CHECKING:
    from cardwright.web.viewer.story import Story

Function = TypeVar("Function", bound=Callable[..., Any])


def view_option(help: str) -> Callable[[Function], Function]:
    return click.option("--view", is_flag=True, help=help)


def show_story(story: "Story", name: str, as_json: bool = False, launch: bool = True) -> None:
    """Writes the page over the last one of that name, says where, and opens it."""
    from cardwright.web.viewer.page import viewer_page

    write_text(path := _page_named(name), viewer_page(story))
    click.echo(f"\nTo step through it, open {shown_path(path)}", err=as_json)
    if launch:
        open_in_browser(path.as_uri())


def remove_page(name: str) -> None:
    _page_named(name).unlink(missing_ok=True)


def remove_pages_of(mended: Iterable[str], as_json: bool = False) -> None:
    """A page that still showed a failure which has been mended would mislead."""
    for page in remove_failure_pages(views_folder(), mended):
        click.echo(f"\nRemoved {shown_path(page)}: what it showed now passes.", err=as_json)


def open_in_browser(address: str) -> None:
    """Only for a person at a terminal, and without waiting for the browser to close."""
    if sys.stdout.isatty():
        click.launch(address)


def _page_named(name: str) -> Path:
    return views_folder() / f"{re.sub(r'[^A-Za-z0-9]+', '-', name).strip('-')[:80] or 'game'}.html"


def views_folder() -> Path:
    try:
        return find_workspace().local_state / "views"
    except BadInput:
        from platformdirs import user_cache_path

        return user_cache_path("cardwright", appauthor=False) / "views"
