"""Writes the contents as a folder of Markdown with its config, and has Zensical build the site."""

import json
import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from cardwright.web.book.contents import BookContents, Entry
from cardwright.web.book.pages import BrokenBook, Page

_CONFIG = Path(__file__).with_name("zensical.toml")
_STATIC = Path(__file__).with_name("static")
# These need to know where the site will be hosted, or serve other generators.
_UNUSED = shutil.ignore_patterns("404.html", "sitemap.xml*", "objects.inv")


def write_site(contents: BookContents, folder: Path) -> None:
    with TemporaryDirectory(prefix="cardwright-book-") as scratch:
        project = Path(scratch)
        _write_project(contents, project)
        build = subprocess.run(
            [sys.executable, "-m", "zensical", "build"],
            cwd=project,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if build.returncode:
            raise BrokenBook(
                f"Zensical could not build the book:\n{build.stdout}{build.stderr}".strip(),
                "Install cardwright again with its `book` extra, for a version that it knows.",
            )
        shutil.copytree(project / "site", folder, ignore=_UNUSED, dirs_exist_ok=True)


def _write_project(contents: BookContents, project: Path) -> None:
    # With `=` for a colon, JSON is TOML.
    navigation = json.dumps(
        [_navigation(entry) for entry in contents.navigation],
        separators=(", ", " = "),
        ensure_ascii=False,
    )
    config = _CONFIG.read_text(encoding="utf-8")
    config = config.replace("[project]\n", f"[project]\nnav = {navigation}\n")
    (project / _CONFIG.name).write_text(config, encoding="utf-8")
    docs = shutil.copytree(_STATIC, project / "docs")
    pages = {_file_name(page): _markdown(page).encode() for page in contents.pages}
    for name, content in (contents.files | pages).items():
        (docs / name).parent.mkdir(parents=True, exist_ok=True)
        (docs / name).write_bytes(content)


def _markdown(page: Page) -> str:
    """Front matter, the headings in Markdown, and the HTML between them."""
    body = page.html
    if not page.headings:
        # In Zensical 0.0.67, "Skip to content" leads to the first heading that is in Markdown.
        body = f"# {_title(page.title)} {{#top .unseen}}\n\n{body}"
    for heading in page.headings:
        if heading.is_listed:
            line = f"{'#' * heading.level} {heading.markdown} {{#{heading.anchor}}}"
            body = body.replace(heading.html, f"\n\n{line}\n\n")
    front_matter = json.dumps({"title": _title(page.title), **page.meta}, ensure_ascii=False)
    return f"---\n{front_matter}\n---\n\n{body}\n"


def _file_name(page: Page) -> str:
    return f"{page.address.removesuffix('.html')}.md"


def _navigation(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Page):
        return {_title(entry.title): _file_name(entry)}
    title, entries = entry
    return {_title(title): [_navigation(each) for each in entries]}


def _title(text: str) -> str:
    """The theme takes a title as HTML."""
    return escape(text, quote=False)
