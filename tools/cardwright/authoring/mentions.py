"""Which cards the tests and scenarios name."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from cardwright.authoring.files import read_text, shown
from cardwright.course.modules import Module
from cardwright.course.stages.source import Source
from cardwright.documents.reading import read_json
from cardwright.play.renaming import parts_of_reference

_COMMENTARY = ("why", "rules")


def stage_test_files(module: Module) -> list[Path]:
    return [file for stage in module.stages for file in (*stage.test_files, *stage.scenario_files)]


def names_card(file: Path, name: str) -> bool:
    """Whether a test or scenario file uses the card. To mention it in a remark is not to use it."""
    return bool(cards_named([file], [name]))


def cards_named(files: Iterable[Path], names: Iterable[str]) -> set[str]:
    """Those of the cards that any of the files uses."""
    strings = {text for file in files for text in _strings(file, read_text(file))}
    return {parts_of_reference(text)[1] for text in strings} & set(names)


@cache
def _strings(file: Path, text: str) -> frozenset[str]:
    if file.suffix == ".py":
        nodes = ast.walk(Source(text, shown(file)).tree)
        return frozenset(
            n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)
        )
    document = read_json(file).value
    return frozenset(_json_strings(document.get("scenarios") if isinstance(document, dict) else ()))


def _json_strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _json_strings(item)
    elif isinstance(value, dict):
        yield from _json_strings([item for key, item in value.items() if key not in _COMMENTARY])
