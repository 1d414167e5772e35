"""A short tour of the reference engine, made from its own docstrings."""

import ast
import posixpath
from collections.abc import Mapping
from itertools import groupby

from cardwright.course.modules import Module, modules_through

TOUR_PATH = "src/TOUR.md"


def write_tour(module: Module, sources: Mapping[str, str]) -> str:
    brought_by = {
        path: each for each in modules_through(module.number) for path in each.reference_files
    }
    lines = [
        f"# The reference engine after module {module.label}",
        "",
        "This code is yours now: change whatever you like. Start at [harness.py](harness.py), pick",
        "one call, and follow it down. Each file links to the lesson that explains it.",
    ]
    for folder, paths in groupby(sorted(sources, key=posixpath.split), key=posixpath.dirname):
        package = posixpath.join(folder, "__init__.py")
        lines += ["", f"## {posixpath.join('src', folder, '')}"]
        if about := _summary(package, sources.get(package, "")):
            lines += ["", about]
        files = [path for path in paths if path != package]
        if files:
            lines += ["", "| file | what it is for | from module |", "| --- | --- | --- |"]
        # In the order of the course, which is also a good order to read them in.
        for path in sorted(files, key=lambda path: brought_by.get(path, module).number):
            origin = brought_by.get(path, module)
            lines.append(
                f"| [{posixpath.basename(path)}]({path}) | {_summary(path, sources[path])} "
                f"| [{origin.label} {origin.title}](../course/{origin.folder.name}/README.md) |"
            )
    return "\n".join(lines) + "\n"


def _summary(path: str, source: str) -> str:
    docstring = ast.get_docstring(ast.parse(source)) if path.endswith(".py") else None
    first_paragraph = (docstring or "").split("\n\n")[0]
    return " ".join(first_paragraph.split()).replace("|", r"\|")
