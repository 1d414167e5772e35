"""The reference pages and schemas, as a learner has them at a given module."""

import json

from cardwright.course.catalog import catalog
from cardwright.course.layout import COURSE
from cardwright.course.rulebook import module_sections
from cardwright.course.schema import card_schema


def staged_documents(number: int) -> dict[str, str]:
    """File name -> text, for the files at the top of a workspace's `course/`."""
    return {
        "rulebook.md": _staged_page("rulebook.md", number),
        "harness-contract.md": _staged_page("harness-contract.md", number),
        "catalog.md": catalog(number),
        "card.schema.json": json.dumps(card_schema(number), indent=2, ensure_ascii=False) + "\n",
        "scenario.schema.json": (COURSE / "scenario.schema.json").read_text(encoding="utf-8"),
    }


def _staged_page(name: str, number: int) -> str:
    sections = module_sections((COURSE / name).read_text(encoding="utf-8"))
    return "".join(text for module, text in sections if module <= number).rstrip() + "\n"
