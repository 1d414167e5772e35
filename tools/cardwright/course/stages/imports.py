"""A stage's imports: only those that it uses, in the order that the linter wants."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import takewhile

from cardwright.course.stages.markers import is_type_checking
from cardwright.course.stages.source import Definition, Source, last_line
from cardwright.course.stages.usage import names_used

LINE_LENGTH = 100
FIRST_PARTY = ("engine", "harness")


@dataclass(frozen=True)
class Imported:
    module: str
    name: str | None  # None for a plain `import module`
    alias: str | None

    @property
    def binding(self) -> str:
        return self.alias or self.name or self.module.partition(".")[0]


def tidy_imports(source: Source, earlier: Source | None = None) -> str:
    """Prune the file's imports, and add those of its earlier versions that it needs."""
    block = _import_block(source)
    runtime, typing_only = _imports(block)
    extra_runtime, extra_typing = _imports(earlier.tree.body if earlier else [])
    used = names_used(statement for statement in source.tree.body if statement not in block)

    def needed(imports: Iterable[Imported]) -> list[Imported]:
        """Of several that bind one name, the first. Nothing that the file itself defines."""
        found: dict[str, Imported] = {}
        for each in imports:
            always = each.module == "__future__" or (each.alias and each.alias == each.name)
            if (always or each.binding in used) and each.binding not in source.symbols:
                found.setdefault(each.alias or each.name or each.module, each)
        return list(found.values())

    at_runtime = needed([*runtime, *extra_runtime])
    bound = {each.binding for each in at_runtime}
    for_typing = [e for e in needed([*typing_only, *extra_typing]) if e.binding not in bound]
    if for_typing:
        used.add("TYPE_CHECKING")
        at_runtime = needed([*runtime, *extra_runtime])

    lines = _render(at_runtime, "")
    if for_typing:
        guard = next(filter(is_type_checking, block), None)
        comment = range(source.span(guard).start, guard.lineno) if guard else ()
        lines += ["", *map(source.line, comment), "if TYPE_CHECKING:", *_render(for_typing, "    ")]
    return _replace_block(source, block, lines)


def _is_import(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.If) and is_type_checking(statement):
        return not statement.orelse and all(map(_is_import, statement.body))
    return isinstance(statement, ast.Import | ast.ImportFrom)


def _after_docstring(source: Source) -> list[ast.stmt]:
    return source.tree.body[ast.get_docstring(source.tree) is not None :]


def _import_block(source: Source) -> list[ast.stmt]:
    return list(takewhile(_is_import, _after_docstring(source)))


def _imports(statements: list[ast.stmt]) -> tuple[list[Imported], list[Imported]]:
    guarded = [s.body for s in statements if isinstance(s, ast.If) and is_type_checking(s)]
    return list(_flatten(statements)), [each for body in guarded for each in _flatten(body)]


def _flatten(statements: list[ast.stmt]) -> Iterator[Imported]:
    for statement in statements:
        if isinstance(statement, ast.Import):
            yield from (Imported(alias.name, None, alias.asname) for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom):
            module = "." * statement.level + (statement.module or "")
            yield from (Imported(module, alias.name, alias.asname) for alias in statement.names)


def _replace_block(source: Source, block: list[ast.stmt], lines: list[str]) -> str:
    body = _after_docstring(source)
    rest = body[len(block) :]
    if block:
        above, below = source.lines[: block[0].lineno - 1], source.lines[last_line(block[-1]) :]
    else:
        split = source.span(rest[0]).start - 1 if rest else len(source.lines)
        above, below = source.lines[:split], source.lines[split:]
    head = "\n\n".join(filter(None, ["\n".join(above).strip("\n"), "\n".join(lines)]))
    gap = "\n\n\n" if rest and isinstance(rest[0], Definition) else "\n\n"
    text = gap.join(filter(None, [head, "\n".join(below).strip("\n")]))
    return f"{text}\n" if text else ""


def _render(imports: list[Imported], indent: str) -> list[str]:
    sections: dict[int, list[Imported]] = defaultdict(list)
    for each in sorted(imports, key=_order):
        sections[_section(each.module)].append(each)
    lines: list[str] = []
    for _, section in sorted(sections.items()):
        lines += ["", *_render_section(section, indent)]
    return lines[1:]


def _render_section(imports: list[Imported], indent: str) -> Iterator[str]:
    statements: dict[tuple[str, str | None], list[str]] = defaultdict(list)
    for each in imports:
        alias = f" as {each.alias}" if each.alias else ""
        if each.name is None:
            yield f"{indent}import {each.module}{alias}"
        else:
            statements[each.module, each.alias].append(each.name + alias)
    for (module, _), names in statements.items():
        start = f"{indent}from {module} import "
        if len(line := start + ", ".join(names)) <= LINE_LENGTH:
            yield line
        else:
            yield from (f"{start}(", *(f"{indent}    {name}," for name in names), f"{indent})")


def _section(module: str) -> int:
    package = module.partition(".")[0]
    if package == "__future__":
        return 0
    if package in sys.stdlib_module_names:
        return 1
    if package in FIRST_PARTY:
        return 3
    return 2 if package else 4


def _order(each: Imported) -> tuple[object, ...]:
    """As isort: plain imports first; then by module; then CONSTANTS, Classes and the rest."""
    name = each.name or ""
    kind = 0 if len(name) > 1 and name.isupper() else 1 if name[:1].isupper() else 2
    dots = len(each.module) - len(each.module.lstrip("."))
    return bool(name), -dots, _natural(each.module), kind, _natural(name), name


def _natural(name: str) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name.lower())
