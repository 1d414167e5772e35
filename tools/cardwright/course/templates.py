"""The templates from which every engine makes rules text."""

import json
from functools import cache
from typing import Any

from cardwright.course.layout import COURSE
from cardwright.course.modules import modules_through

TEMPLATES_FILE = COURSE / "text-templates.json"


@cache
def text_templates() -> dict[str, Any]:
    templates: dict[str, Any] = json.loads(TEMPLATES_FILE.read_bytes())
    return templates


def renders_text(module: int) -> bool:
    """Whether an engine owes `render_text` by the end of this module."""
    return any("render_text" in each.contract.get("calls", ()) for each in modules_through(module))
