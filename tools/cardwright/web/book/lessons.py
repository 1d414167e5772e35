"""A module's two pages: its lesson and its drop's brief, with what only the book can add."""

import re
from functools import partial

from markupsafe import Markup

from cardwright.course.modules import Module
from cardwright.web.book.cards import all_cards, course_card
from cardwright.web.book.faces import face
from cardwright.web.book.hints import drop_fold, stage_fold
from cardwright.web.book.pages import GALLERY, Page, drop_address, lesson_address, relative
from cardwright.web.book.parts import CoursePart
from cardwright.web.book.rendering import render
from cardwright.web.book.runs import Run
from cardwright.web.book.sources import LinkTargets, read_text
from cardwright.web.book.templating import fill

_SECTION = re.compile(r"(?=<h2 id=)")
_GENERATED = re.compile(r"<!-- (card|size|tests) (.*?)-->(.*?)<!-- end -->", re.DOTALL)
_TEST_NAME = re.compile(r"<code>test_\w+")
_RUN = "<!-- the run goes here -->"
_LISTING = re.compile(r'<div class="highlight.*?</div>', re.DOTALL)
_STATS_TABLE = re.compile(
    r"<table>\s*<thead>\s*<tr>\s*<th>[^<]*</th>\s*<th></th>.*?</table>", re.DOTALL
)


def lesson_source(module: Module) -> str:
    return f"course/{module.folder.name}/README.md"


def drop_source(module: Module) -> str:
    return f"course/{module.folder.name}/expansion/README.md"


def lesson_page(module: Module, part: CoursePart, run: Run | None, sources: LinkTargets) -> Page:
    source, address = lesson_source(module), lesson_address(module)
    text = read_text(source)
    if run:
        lines = text.split("\n")
        text = "\n".join([*lines[: run.line], "", f"{run.indent}{_RUN}", "", *lines[run.line :]])
    html, headings = render(text, partial(sources.relink, source=source))
    html = _GENERATED.sub(partial(_dress, module=module), html)
    if run:
        html = html.replace(_RUN, fill("run.html", run=run, href=relative(run.address, address)))
    html = "".join(section + _ending(section, module) for section in _SECTION.split(html))
    eyebrow = fill("eyebrow.html", text=f"Part {part.numeral} · {part.title}")
    return Page(address, f"{module.label} {module.title}", f"{eyebrow}{html}", headings)


def drop_page(module: Module, sources: LinkTargets) -> Page:
    source = drop_source(module)
    html, headings = render(read_text(source), partial(sources.relink, source=source))
    cards = (all_cards()[file] for file in module.drop.answer_files)
    faces = [face(card) for card in cards if card.data["name"] == module.drop.card]

    def beside_its_face(table: re.Match[str]) -> str:
        return fill("specimen.html", faces=faces, href=None, beside=Markup(table[0]))

    html = _STATS_TABLE.sub(beside_its_face, html, count=1)
    eyebrow = fill("eyebrow.html", text=f"Module {module.label} · {module.title}")
    title = f"Drop {module.label}: {module.drop.card}"
    return Page(drop_address(module), title, f"{eyebrow}{html}{drop_fold(module)}", headings)


def _dress(block: re.Match[str], module: Module) -> str:
    """What a directive generated. A card's file gets the card's face beside it."""
    kind, arguments, content = block.groups()
    if kind == "tests":
        # A long name then breaks between its words.
        content = _TEST_NAME.sub(lambda name: name[0].replace("_", "_<wbr>"), content)
    if kind != "card":
        return f'<div class="{kind}" data-search-exclude>{content}</div>'
    cards = [course_card(stem, module.game) for stem in arguments.split()]
    return "".join(
        fill(
            "specimen.html",
            faces=[face(card)],
            href=f"{relative(GALLERY, lesson_address(module))}#{card.anchor}",
            beside=Markup(listing),
        )
        for card, listing in zip(cards, _LISTING.findall(content), strict=True)
    )


def _ending(section: str, module: Module) -> str:
    """A stage ends with its hints, and the section on the drop with the way to its brief."""
    if stage := re.match(r'<h2 id="stage-(\d+)-', section):
        return str(stage_fold(module, module.stages[int(stage[1]) - 1]))
    if re.match(r'<h2 id="[^"]*expansion-drop', section):
        return str(fill("to-drop.html", card=module.drop.card))
    return ""
