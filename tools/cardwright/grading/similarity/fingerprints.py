"""Fingerprints of code, which renaming, reformatting and reordering leave as they are.

Code becomes a run of tokens with no names, text or comments in it. Each stretch of a few lines
is hashed, and a fixed share of the hashes is kept, so that equal stretches give equal fingerprints.
"""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

from cardwright.support.trees import work_files

# In tokens. Shorter stretches turn up in any two engines, because both follow one contract.
_STRETCH = 20
_KEEP_ONE_IN = 4
_LARGEST_FILE = 300_000
_MOST_BYTES = 2_000_000
_CODE = re.compile(r".*\.(py|[cm]?[jt]s|rs|go|java|kt|scala|cs|c|cc|cpp|h|hpp|swift|rb|zig)")

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNREAD_FIELDS = frozenset({"ctx", "annotation", "returns", "type_params"})
_TOKEN = re.compile(
    r"(?P<skipped>//.*|#.*|/\*[\s\S]*?(?:\*/|\Z)|[\s;,(){}]+)"
    r"""|(?P<text>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`)|(?P<word>\w+)|."""
)
_KEYWORDS = re.compile(
    "if|else|for|while|return|class|struct|def|fn|func|function|new|throw|raise|try|catch"
    "|switch|match|case|break|continue|in|of|this|null|true|false"
)


def engine_fingerprints(src: Path) -> set[int]:
    found: set[int] = set()
    bytes_left = _MOST_BYTES
    for file in (src / path for path in work_files(src) if _CODE.fullmatch(path)):
        if not file.is_symlink() and (size := file.stat().st_size) <= min(
            bytes_left, _LARGEST_FILE
        ):
            bytes_left -= size
            found |= fingerprints_of(file.read_bytes().decode("utf-8-sig", "replace"), file.name)
    return found


def fingerprints_of(code: str, name: str = "engine.py") -> set[int]:
    hashes = (
        crc32(" ".join(run[start : start + _STRETCH]).encode())
        for run in _runs(code, name)
        for start in range(len(run) - _STRETCH + 1)
    )
    return {each for each in hashes if each % _KEEP_ONE_IN == 0}


def _runs(code: str, name: str) -> list[list[str]]:
    if name.endswith(".py"):
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                return list(_python_runs(ast.parse(code)))
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            pass
    return [list(_plain_tokens(code))]


def _python_runs(tree: ast.Module) -> Iterator[list[str]]:
    """One for each definition and each top-level statement, so their order does not count."""
    units: list[ast.AST] = list(tree.body)
    while units:
        run, pending = [], [units.pop()]
        while pending:
            node = pending.pop()
            run.append(_python_token(node))
            for child in reversed(list(_children(node))):
                (units if isinstance(child, _DEFINITIONS) else pending).append(child)
        yield run


def _python_token(node: ast.AST) -> str:
    if isinstance(node, ast.Constant):
        return type(node.value).__name__
    return "Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__


def _children(node: ast.AST) -> Iterator[ast.AST]:
    for field, value in ast.iter_fields(node):
        if field not in _UNREAD_FIELDS:
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and not _is_commentary(child):
                    yield child


def _is_commentary(node: ast.AST) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.alias | ast.Pass)


def _plain_tokens(code: str) -> Iterator[str]:
    """For any other language. Punctuation that formatters add and remove is left out."""
    for match in _TOKEN.finditer(code):
        if match["word"]:
            yield match[0] if _KEYWORDS.fullmatch(match[0]) else "name"
        elif not match["skipped"]:
            yield "text" if match["text"] else match[0]
