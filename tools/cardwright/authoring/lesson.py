"""A lesson is fresh, has the shape of every lesson, and links only to what its reader has."""

import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from cardwright.authoring.contents import content_of
from cardwright.authoring.files import keep_fresh, read_text, shown
from cardwright.authoring.layout import check_count
from cardwright.authoring.module_engines import Bench
from cardwright.course.lesson_directives import (
    Directive,
    check_hand_written_code,
    find_directives,
    with_contents,
)
from cardwright.course.lesson_page import LessonPage
from cardwright.course.modules import Module
from cardwright.course.stages.exercise import starting_files
from cardwright.support.errors import CardwrightError
from cardwright.workspace.handout import course_files, template_files

_DIAGRAMS = 2


def check_lesson(bench: Bench) -> Iterator[str]:
    module = bench.module
    yield from check_generated(bench, module.lesson)
    yield from check_shape(module, read_text(module.lesson))
    folder = f"course/{module.folder.name}"
    workspace = workspace_files(module, drop=False)
    yield from check_links(f"{folder}/README.md", read_text(module.lesson), workspace)
    brief = module.drop.folder / "README.md"
    yield from check_generated(bench, brief)
    workspace = workspace_files(module, drop=True)
    yield from check_links(f"{folder}/expansion/README.md", read_text(brief), workspace)


def check_generated(bench: Bench, file: Path) -> Iterator[str]:
    page, name = LessonPage(read_text(file)), shown(file)
    directives = find_directives(page, name)
    problems = []

    def content(directive: Directive) -> str:
        try:
            return content_of(directive, bench)
        except CardwrightError as error:
            problems.append(f"{name}:{directive.first}: {error}")
            kept = page.lines[directive.first : directive.last - 1]
            return "\n".join(line.removeprefix(directive.indent) for line in kept).strip("\n")

    fresh = with_contents(page, directives, content)
    yield from problems
    yield from keep_fresh(file, fresh, bench.write)
    page = LessonPage(read_text(file))
    yield from check_hand_written_code(page, find_directives(page, name), name)


def check_shape(module: Module, text: str) -> Iterator[str]:
    name, page = shown(module.lesson), LessonPage(text)
    directives = find_directives(page, name)
    by_hand = LessonPage(with_contents(page, directives, lambda _: ""))
    yield from check_count(module, "words", by_hand.word_count())
    if (diagrams := sum(fence.language == "mermaid" for fence in page.fences())) < _DIAGRAMS:
        yield f"{name} has {diagrams} Mermaid diagrams, and needs {_DIAGRAMS}."
    wanted = [f"## Stage {stage.number}: {stage.title}" for stage in module.stages]
    found = [heading for heading in page.headings() if heading.startswith("## Stage ")]
    if found != wanted:
        lines = "".join(f"\n{heading}" for heading in wanted)
        yield f"{name} must have exactly these stage headings, which failures link to:{lines}"
    if not any("Expansion Drop" in heading for heading in page.headings()):
        yield f"{name} has no heading for the Expansion Drop."
    if module.drop.card not in " ".join(text.split()):
        yield f"{name} never names its drop, {module.drop.card}."
    if not 0 < text.count("<details") == text.count("</details>") == text.count("<summary"):
        yield f"{name} needs folded answers, each a <details> with a <summary>, and closed."
    if not any(directive.kind == "size" for directive in directives):
        yield f"{name} does not say how big the module is. Add a `size` directive."


def workspace_files(module: Module, drop: bool) -> dict[str, bytes]:
    """What every learner has on starting the module, or on opening its drop."""
    files = template_files() | course_files(module.number, [module.number] if drop else [])
    return files | {path: text.encode() for path, text in starting_files(module).items()}


def check_links(path: str, text: str, workspace: Mapping[str, bytes]) -> Iterator[str]:
    """`path` is the page's place in the workspace, which is not its place in this repository."""
    for line, link in LessonPage(text).links():
        url = urlsplit(link)
        if url.scheme:
            continue
        relative = posixpath.join(posixpath.dirname(path), unquote(url.path))
        target = posixpath.normpath(relative) if url.path else path
        if not any(f"{file}/".startswith(f"{target}/") for file in workspace):
            yield f"{path}:{line} links to {link}, but its reader's workspace has no {target}."
        elif url.fragment and target.endswith(".md"):
            page = LessonPage(text if target == path else workspace[target].decode())
            if unquote(url.fragment) not in page.anchors():
                yield f"{path}:{line} links to {link}, but {target} has no such heading by then."
