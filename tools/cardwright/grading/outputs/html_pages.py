"""What the class page and the students' pages share: their templates, style and escaping."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.grading.outputs.text import number
from cardwright.grading.store import Store
from cardwright.support.text import printable

if TYPE_CHECKING:
    from jinja2 import Template


def write_page(store: Store, name: str, template: str, content: Mapping[str, Any]) -> None:
    with store.writing(name) as file:
        file.writelines(_template(template).generate(content, style=beside("pages.css")))


@cache
def beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


@cache
def _template(name: str) -> "Template":
    from jinja2 import Environment, StrictUndefined  # Workers import this package, and need none.

    environment = Environment(
        autoescape=True,
        trim_blocks=True,
        undefined=StrictUndefined,
        # Escaping deals with markup, and this with control characters. Markup is not plain `str`.
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    environment.filters["number"] = number
    return environment.from_string(beside(name))
