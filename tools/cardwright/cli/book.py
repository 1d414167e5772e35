"""`cardwright book`: the course as a site."""

import contextlib
import sys
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

import click

from cardwright.cli.base import Command
from cardwright.course.installation import extra_install_command
from cardwright.support.errors import BadInput


@click.command(cls=Command)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Build the site in this folder, and do not serve it.",
)
@click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="Serve on this port.")
def book(out: Path | None, port: int | None) -> None:
    """Read the course in your browser, with search, diagrams, hints and a gallery of cards.

    It needs no network. A site built with --out works on any static host, and from a disk.
    """
    if out is not None and port is not None:
        raise BadInput("--out builds the book without serving it.", "Leave out --port or --out.")
    if not find_spec("zensical"):
        raise BadInput(
            "The book needs Zensical, the site generator, which is not installed.",
            f"To add it, run:\n  {extra_install_command('book')}",
        )
    if out is None:
        _serve(port)
    else:
        _build(out)
        click.echo(f"Built the book. Open {out / 'index.html'}, or put the folder on any host.")


def _build(folder: Path) -> None:
    from cardwright.web.book.building import build_book

    click.echo("Building the book ...", err=True)
    build_book(folder)


def _serve(port: int | None) -> None:
    from cardwright.web.book.serving import HOST, book_server

    with (
        TemporaryDirectory(prefix="cardwright-book-") as folder,
        book_server(Path(folder), port) as server,
    ):
        _build(Path(folder))
        address = f"http://{HOST}:{server.server_port}/"
        click.echo(f"The book is at {address}\nPress Ctrl+C to stop.")
        if sys.stdout.isatty():
            # A browser that runs in the terminal would wait here for a page not yet served.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()
        with contextlib.suppress(KeyboardInterrupt):
            server.serve_forever()
