"""A lesson is fresh, has the shape of every lesson, and links only to what its reader has."""

import posixpath
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from cardwright.authoring.contents import content_of
from cardwright.authoring.files import keep_fresh, read_text, shown
from cardwright.authoring.layout import check_count, upper_limit
from cardwright.authoring.module_engines import Bench
from cardwright.course.lesson_directives import (
    Directive,
    check_hand_written_code,
    current_content,
    find_directives,
    with_contents,
)
from cardwright.course.lesson_page import LessonPage
from cardwright.course.modules import Module
from cardwright.course.stages.exercise import starting_files
from cardwright.support.errors import CardwrightError
from cardwright.workspace.handout import course_files, template_files

_DIAGRAMS = 2
_GOALS = "## What you will learn"
_OUTCOMES = range(2, 6)
# The directives after which a reader has a test to run.
_RUNNABLE = ("checkpoint", "tests")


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
            return current_content(page, directive)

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
    prose = "\n".join(by_hand.lines)
    if not 0 < prose.count("<details") == prose.count("</details>") == prose.count("<summary"):
        yield f"{name} needs folded answers, each a <details> with a <summary>, and closed."
    if not any(directive.kind == "size" for directive in directives):
        yield f"{name} does not say how big the module is. Add a `size` directive."
    yield from _check_goals(name, by_hand)
    yield from _check_reading(module, page, directives)


def readings(page: LessonPage, directives: list[Directive]) -> list[tuple[Directive, int]]:
    """Each place where there is a test to run, with the words of prose since the last one."""
    generated = {line for each in directives for line in range(each.first, each.last + 1)}
    found, start = [], 1
    for stop in (each for each in directives if each.kind in _RUNNABLE):
        lines = (page.lines[n - 1] for n in range(start, stop.first) if n not in generated)
        found.append((stop, LessonPage("\n".join(lines)).word_count()))
        start = stop.last
    return found


def _check_goals(name: str, page: LessonPage) -> Iterator[str]:
    before_stages = "\n".join(page.lines).partition("\n## Stage ")[0]
    section = before_stages.partition(f"\n{_GOALS}\n")[2].partition("\n## ")[0]
    if section.count("\n- ") not in _OUTCOMES:
        yield (
            f"{name} needs `{_GOALS}` before its stages, with a list of {_OUTCOMES[0]} to "
            f"{_OUTCOMES[-1]} things that the reader will be able to do."
        )
    if not any(t.header[0] == "pattern" and t.rows for t in LessonPage(section).tables()):
        yield f"{name} names no patterns. Under `{_GOALS}`, add a table: | pattern | where |."


def _check_reading(module: Module, page: LessonPage, directives: list[Directive]) -> Iterator[str]:
    name, most = shown(module.lesson), upper_limit(module, "reading")
    listed = {each.arguments for each in directives if each.kind == "tests"}
    for stage in module.stages:
        if (str(stage.number),) not in listed:
            yield f"{name} does not list the tests of stage {stage.number}. Add `tests`."
    for stop, words in readings(page, directives):
        if words > most:
            yield (
                f"{name}:{stop.first}: a reader gets here after {words:,} words with no test to "
                f"run, and the limit is {most:,}. Move some below, or add a `checkpoint` sooner."
            )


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
