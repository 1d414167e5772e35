"""MkDocs and its Material theme turn the contents into a site, with navigation and search."""

from html import escape
from pathlib import Path
from typing import Any

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page as ThemedPage
from mkdocs.structure.toc import AnchorLink, TableOfContents

from cardwright.course.registry import course_games
from cardwright.web.book.contents import BookContents, Entry
from cardwright.web.book.pages import Heading, Page

_SETTINGS = Path(__file__).with_name("mkdocs.yml")
_DEEPEST_HEADING_LISTED = 3
# The theme's source maps, and its stemmers for languages other than English.
_UNUSED = ("*.map", "lunr/*", "lunr/min/*")


def write_site(contents: BookContents, folder: Path) -> None:
    navigation = [_navigation(entry) for entry in contents.navigation]
    config = load_config(str(_SETTINGS), site_dir=str(folder), nav=navigation)
    # Both need to know where the site will be hosted.
    config.theme.static_templates -= {"404.html", "sitemap.xml"}
    config.plugins["cardwright"] = _Book(contents)
    config.plugins.on_startup(command="build", dirty=False)
    try:
        build(config)
    finally:
        config.plugins.on_shutdown()


class _Book(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Gives MkDocs an empty file for each page, and then the page's finished HTML."""

    def __init__(self, contents: BookContents) -> None:
        self._files = contents.files
        self._pages = {_file_name(page): page for page in contents.pages}

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        for file in [file for file in files if any(map(Path(file.src_uri).match, _UNUSED))]:
            files.remove(file)
        for name, page in self._pages.items():
            file = File.generated(config, name, content="")
            file.dest_uri = page.address
            files.append(file)
        for address, content in self._files.items():
            files.append(File.generated(config, address, content=content))
        faces = (file for game in course_games() for file in game.folder.glob("face.css"))
        styles = "\n".join(file.read_text(encoding="utf-8") for file in faces)
        files.append(File.generated(config, "book/games.css", content=styles))
        return files

    def on_page_content(
        self, html: str, /, *, page: ThemedPage, config: MkDocsConfig, files: Files
    ) -> str:
        own = self._pages[page.file.src_uri]
        page.title = escape(own.title, quote=False)
        page.meta.update(own.meta)
        page.toc = _table_of_contents(own.headings)
        return own.html


def _file_name(page: Page) -> str:
    return f"{page.address.removesuffix('.html')}.md"


def _navigation(entry: Entry) -> dict[str, Any]:
    if isinstance(entry, Page):
        return {escape(entry.title, quote=False): _file_name(entry)}
    title, entries = entry
    return {escape(title, quote=False): [_navigation(each) for each in entries]}


def _table_of_contents(headings: tuple[Heading, ...]) -> TableOfContents:
    top: list[AnchorLink] = []
    above: list[AnchorLink] = []
    for heading in headings:
        if heading.level <= _DEEPEST_HEADING_LISTED:
            link = AnchorLink(escape(heading.text), heading.anchor, heading.level)
            above = [each for each in above if each.level < heading.level]
            (above[-1].children if above else top).append(link)
            above.append(link)
    return TableOfContents(top)
