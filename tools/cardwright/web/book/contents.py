"""Everything in the book, and the order in which it is offered."""

from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import PurePosixPath

from cardwright.course.layout import COURSE, ROOT
from cardwright.course.modules import all_modules
from cardwright.course.registry import course_games
from cardwright.course.workshops import Workshop
from cardwright.engines.connection import Engine, connect
from cardwright.engines.spec import REFERENCE
from cardwright.web.book.citations import anchor_rules, link_citations
from cardwright.web.book.front import front_page
from cardwright.web.book.gallery import gallery_page
from cardwright.web.book.lessons import drop_page, drop_source, lesson_page, lesson_source
from cardwright.web.book.pages import RULEBOOK, Page, drop_address, lesson_address, workshop_address
from cardwright.web.book.parts import CoursePart, parts, workshops
from cardwright.web.book.renamed import with_former_anchors
from cardwright.web.book.rendering import listing, render
from cardwright.web.book.runs import run_of
from cardwright.web.book.sources import LinkTargets, is_image, read_bytes, read_text
from cardwright.web.book.templating import fill

_REFERENCE = {
    "course/rulebook.md": RULEBOOK,
    "course/harness-contract.md": "contract.html",
    "course/catalog.md": "catalog.html",
}
# The pages of docs/, in order. One that is not listed goes under "More".
_GUIDES = ("learners", "instructors", "authors", "architecture", "figures")
_LOOK_UP = {
    "For learners": (
        *("installing", "workspace", "card-files", "scenarios", "driver", "expansion-check"),
        *("viewer-and-play", "unseen-cards", "book", "simulating", "queries", "other-languages"),
        "protocol",
    ),
    "Make it yours": ("words", "sets", "balance", "games", "library"),
    "For instructors": ("grading", "integrity", "surprise-drops", "gradescope-and-actions"),
    "For authors": ("modules", "extending", "course-games"),
}

# A page, or a title over more of the same.
Entry = Page | tuple[str, list["Entry"]]


@dataclass
class BookContents:
    navigation: list[Entry] = field(default_factory=list)
    pages: list[Page] = field(default_factory=list)
    # Address -> content, for what goes into the site as it is.
    files: dict[str, bytes] = field(default_factory=dict)

    def add(self, page: Page) -> Page:
        html = link_citations(with_former_anchors(page), page.address)
        self.pages.append(replace(page, html=html))
        return page


def gather() -> BookContents:
    manual = _manual()
    reference = dict(_REFERENCE)
    for file in sorted(COURSE.glob("*.md")):
        reference.setdefault(f"course/{file.name}", f"{file.stem}.html")
    sources = LinkTargets(
        {lesson_source(module): lesson_address(module) for module in all_modules()}
        | {drop_source(module): drop_address(module) for module in all_modules()}
        | {each.page_path: workshop_address(each) for each in workshops()}
        | reference
        | {source: _manual_address(source) for shelf in manual.values() for source in shelf}
    )
    book = BookContents()

    def documents(names: list[str]) -> list[Entry]:
        return [book.add(_document(source, sources)) for source in names]

    def lessons() -> list[Entry]:
        with connect(REFERENCE, in_process=True) as engine:
            entries = [_part(part, book, sources, engine) for part in parts()]
        pages: list[Entry] = [book.add(_workshop(each, sources)) for each in workshops()]
        return [*entries, ("Workshops", pages)] if pages else entries

    book.navigation = [
        book.add(front_page()),
        ("Lessons", lessons()),
        ("Reference", documents(list(reference))),
        book.add(gallery_page()),
        ("Manual", [(title, documents(shelf)) for title, shelf in manual.items()]),
    ]
    faces = (file for game in course_games() for file in game.folder.glob("face.css"))
    book.files["book/games.css"] = b"\n".join(file.read_bytes() for file in faces)
    for source in sources.attachments:  # It grows, if one of them links to another.
        if is_image(source):
            book.files[sources.addresses[source]] = read_bytes(source)
        else:
            book.add(_attachment(source, sources))
    return book


def _manual() -> dict[str, list[str]]:
    """Title -> the pages of docs/ that go under it."""
    shelves = {"Guides": [f"docs/{name}.md" for name in _GUIDES]}
    for title, names in _LOOK_UP.items():
        shelves[title] = [f"docs/reference/{name}.md" for name in names]
    found = {file.relative_to(ROOT).as_posix() for file in ROOT.glob("docs/**/*.md")}
    shelves["The teaching kit"] = sorted(s for s in found if s.startswith("docs/teaching/"))
    shelves["More"] = sorted(found.difference(*shelves.values()))
    shelves = {title: [s for s in shelf if s in found] for title, shelf in shelves.items()}
    return {title: shelf for title, shelf in shelves.items() if shelf}


def _manual_address(source: str) -> str:
    name = source.removeprefix("docs/").removesuffix(".md")
    return f"guides/{name.replace('/README', '/index')}.html"


def _part(part: CoursePart, book: BookContents, sources: LinkTargets, engine: Engine) -> Entry:
    modules: list[Entry] = []
    for module in part.modules:
        if run := run_of(module, read_text(lesson_source(module))):
            book.files[run.address] = run.html(engine).encode()
        lesson = book.add(lesson_page(module, part, run, sources))
        modules.append((lesson.title, [lesson, book.add(drop_page(module, sources))]))
    return f"{part.numeral} · {part.title}", modules


def _workshop(workshop: Workshop, sources: LinkTargets) -> Page:
    page = _document(workshop.page_path, sources)
    eyebrow = fill("eyebrow.html", text=f"Workshop · from module {workshop.since:02d} · not graded")
    return replace(page, title=workshop.title, html=f"{eyebrow}{page.html}")


def _document(source: str, sources: LinkTargets) -> Page:
    address = sources.addresses[source]
    html, headings = render(read_text(source), partial(sources.relink, source=source))
    title = headings[0].text if headings else source
    return Page(address, title, anchor_rules(html) if address == RULEBOOK else html, headings)


def _attachment(source: str, sources: LinkTargets) -> Page:
    meta = {"hide": ["navigation"], "search": {"exclude": True}}
    path = PurePosixPath(source)
    if path.suffix == ".md":
        page = _document(source, sources)
        return replace(page, html=f"{fill('eyebrow.html', text=source)}{page.html}", meta=meta)
    html = fill("file.html", path=path, listing=listing(read_text(source), path.suffix[1:]))
    return Page(sources.addresses[source], path.name, html, meta=meta)
