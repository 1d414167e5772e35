"""Earlier versions of functions that a later module replaces rather than adds to."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.course.stages.markers import UNTIL, marked_lines
from cardwright.course.stages.source import Definition, Source, last_line, named_statements
from cardwright.support.errors import BadInput


@dataclass(frozen=True)
class Version:
    name: str
    until: int
    lines: tuple[str, ...]


def with_earlier_versions(final: Source, earlier: Source, stage: int) -> str:
    """The final file, with each function put back as it was at `stage`, and their imports."""
    # Checked before splicing, while an error can still give the true file and line.
    unborn = {line for module, lines in marked_lines(final) if module > stage for line in lines}
    marked_lines(earlier)
    chosen: dict[str, Version] = {}
    for version in sorted(_versions(earlier), key=lambda version: version.until):
        if version.name not in final.symbols:
            raise BadInput(
                f"{earlier.name}: `{version.name}` is not in {final.name}.",
                "An earlier version needs the name of the function that replaces it.",
            )
        # A function that has yet to arrive keeps its marker, and so is dropped in any version.
        if stage < version.until and final.symbols[version.name].lineno not in unborn:
            chosen.setdefault(version.name, version)

    lines = list(final.lines)
    for name in sorted(chosen, key=lambda name: final.symbols[name].lineno, reverse=True):
        span = final.span(final.symbols[name])
        lines[span.start - 1 : span.stop - 1] = chosen[name].lines
    if chosen:
        at = _end_of_imports(final)
        lines[at:at] = _import_lines(earlier)
    return "".join(f"{line}\n" for line in lines)


def _imports(source: Source) -> list[ast.stmt]:
    return [each for each in source.tree.body if isinstance(each, ast.Import | ast.ImportFrom)]


def _import_lines(source: Source) -> list[str]:
    return [source.line(number) for each in _imports(source) for number in source.span(each)]


def _end_of_imports(source: Source) -> int:
    """The last line of the file's imports, or else of its docstring. 0 if it has neither."""
    docstring = source.tree.body[:1] if ast.get_docstring(source.tree) else []
    return max(map(last_line, [*docstring, *_imports(source)]), default=0)


def _versions(earlier: Source) -> Iterator[Version]:
    covered: set[int] = set()
    for name, statement in named_statements(earlier.tree.body):
        if statement.lineno in covered:
            continue
        if isinstance(statement, Definition):
            header_end = earlier.header_end(statement.lineno, statement.body)
        else:
            header_end = last_line(statement)
        header = range(statement.lineno, header_end + 1)
        markers = [m for line in header if (m := UNTIL.search(earlier.comments.get(line, "")))]
        if markers:
            span = earlier.span(statement)
            covered.update(span)
            lines = tuple(UNTIL.sub("", earlier.line(number)) for number in span)
            yield Version(name, int(markers[0][1]), lines)
        elif not isinstance(statement, ast.ClassDef):
            raise BadInput(
                f"{earlier.name}:{statement.lineno}: `{name}` does not say when it is replaced.",
                "Put `# until module NN` on its `def` line.",
            )
