"""The reference pages and schemas, as a learner has them at a given module."""

import json
from typing import Any

from cardwright.course.catalog import catalog
from cardwright.course.layout import COURSE
from cardwright.course.rulebook import module_sections
from cardwright.course.schema import card_schema
from cardwright.course.templates import TEMPLATES_FILE, renders_text


def staged_documents(number: int) -> dict[str, str]:
    """File name -> text, for the files at the top of a workspace's `course/`."""
    documents = {
        "rulebook.md": _staged_page("rulebook.md", number),
        "harness-contract.md": _staged_page("harness-contract.md", number),
        "catalog.md": catalog(number),
        "card.schema.json": json.dumps(_with_snippets(card_schema(number)), indent=2) + "\n",
        "scenario.schema.json": (COURSE / "scenario.schema.json").read_text(encoding="utf-8"),
    }
    if renders_text(number):
        documents[TEMPLATES_FILE.name] = TEMPLATES_FILE.read_text(encoding="utf-8")
    return documents


def _with_snippets(schema: Any) -> Any:
    """Adds what lets VS Code fill in all of an object's required keys at once."""
    if not isinstance(schema, dict):
        return schema
    schema = {key: _with_snippets(part) for key, part in schema.items()}
    if schema.get("additionalProperties") is False and "required" in schema:
        # A leading ^ leaves the placeholder unquoted, so that any kind of value can go there.
        body = {key: f"^${stop}" for stop, key in enumerate(schema["required"], start=1)}
        schema["defaultSnippets"] = [{"label": ", ".join(body), "body": body}]
    return schema


def _staged_page(name: str, number: int) -> str:
    sections = module_sections((COURSE / name).read_text(encoding="utf-8"))
    return "".join(text for module, text in sections if module <= number).rstrip() + "\n"
