"""The catalog of card words, written from the schema and the cards that are handed out."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.modules import all_modules
from cardwright.course.schema import Match, Schema, card_schema, matches
from cardwright.course.vocabulary import Word, groups

_PREAMBLE = """\
# The catalog

Every word that a card may use through module {module:02d}. A card file holds one card, and
`cardwright validate` checks it. [The rulebook](rulebook.md) says exactly what happens when a word
takes effect. This page is generated from [the schema](card.schema.json) and the cards in `cards/`.
"""
_WIDTH = 90
_TYPES = {"string": "text", "boolean": "`true` or `false`", "object": "an object"}

# For each word, the cards that use it and where each first does.
_Uses = dict[str, dict[Path, Match]]


def handed_out_cards(number: int | None) -> dict[Path, dict[str, Any]]:
    """The course's cards through a module, in the order in which a learner meets them."""
    return {
        file: _read_card(file)
        for module in all_modules()
        if number is None or module.number <= number
        for stage in module.stages
        for file in stage.card_files
    }


def catalog(number: int | None = None) -> str:
    number = number or all_modules()[-1].number
    uses: _Uses = {}
    for file in handed_out_cards(number):
        for match in _words_on(file):
            uses.setdefault(match.name, {}).setdefault(file, match)
    listed = {
        name: group
        for name, group in groups(card_schema(number)).items()
        if "description" in group.schema
    }
    contents = [
        f"| [{name}](#{name}) | {', '.join(f'`{word.spelling}`' for word in group.parts)} |"
        for name, group in listed.items()
        if group.parts
    ]
    blocks = [
        _PREAMBLE.format(module=number).rstrip(),
        "\n".join(["| group | words |", "| --- | --- |", *contents]),
    ]
    for name, group in listed.items():
        blocks += [f"## {name.capitalize()}", group.schema["description"]]
        if "$ref" in (plainest := group.schema.get("else", {})):
            blocks[-1] += f" At its simplest it is {_takes(plainest)}."
        for word in group.parts:
            blocks += _entry(word, uses, number)
    return _with_links_to_groups("\n\n".join(blocks) + "\n")


def _with_links_to_groups(page: str) -> str:
    """Where a word is spelt as a later group is, Markdown numbers the group's anchor."""
    for heading in list(re.finditer(r"^## (\w+)$", page, re.MULTILINE)):
        name = heading[1].lower()
        if earlier := heading.string.count(f"\n### `{name}`\n", 0, heading.start()):
            page = page.replace(f"(#{name})", f"(#{name}-{earlier})")
    return page


@cache
def _read_card(file: Path) -> dict[str, Any]:
    card: dict[str, Any] = json.loads(file.read_bytes())
    return card


@cache
def _words_on(file: Path) -> list[Match]:
    return [match for match in matches(_read_card(file), card_schema(None)) if match.is_word]


def _entry(word: Word, uses: _Uses, number: int) -> Iterator[str]:
    yield f"### `{word.spelling}`"
    takes = f" Takes {_takes(word.schema)}." if word.is_key and not word.parts else ""
    needed = " Every card has it." if word.required and word.name.startswith("card.") else ""
    yield f"{_meaning(word, number)}{takes}{needed}"
    if word.parts:
        yield "\n".join(_parts_table(word, number))
    users = uses.get(word.name, {})
    if not users:
        yield f"*Module {word.module:02d}. No course card uses it yet.*"
        return
    file, match = next(iter(users.items()))
    card = _read_card(file)
    link = f"[{card['name']}](cards/{file.name})"
    count = f"{len(users)} course cards, such as" if len(users) > 1 else "one course card,"
    yield f"*Module {word.module:02d}. On {count} {link}:*"
    yield f"```json\n{_example(card, match)}\n```"


def _meaning(word: Word, number: int) -> str:
    text: str = word.schema["description"]
    live = word.schema.get("x-live", 0)
    if live > number:
        text += f" **Accepted before it is live:** it does nothing until module {live:02d}."
    elif live:
        text += f" Accepted from module {word.module:02d}, and live from module {live:02d}."
    return text


def _parts_table(word: Word, number: int) -> Iterator[str]:
    has_keys = word.parts[0].is_key
    yield "| key | takes | meaning |" if has_keys else "| value | meaning |"
    yield "| --- | --- | --- |" if has_keys else "| --- | --- |"
    for part in word.parts:
        meaning = _meaning(part, number).replace("|", "\\|")
        if part.module > word.module:
            meaning += f" From module {part.module:02d}."
        if has_keys:
            optional = "" if part.required else " (optional)"
            yield f"| `{part.spelling}`{optional} | {_takes(part.schema)} | {meaning} |"
        else:
            yield f'| `"{part.spelling}"` | {meaning} |'


def _takes(schema: Schema) -> str:
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        definition = card_schema(None)["$defs"][name]
        if "description" not in definition:
            return _takes(definition)
        return f"{'an' if name[0] in 'aeiou' else 'a'} [{name}](#{name})"
    choices = [each["const"] for each in (schema, *schema.get("anyOf", ())) if "const" in each]
    if choices := [f"`{json.dumps(each)}`" for each in (*schema.get("enum", ()), *choices)]:
        return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
    if schema.get("x-card-name"):
        return "a card's name"
    if schema["type"] == "array":
        return f"a list, each entry {_takes(schema['items'])}"
    if schema["type"] == "integer":
        return "a whole number" + (f", {schema['minimum']} or more" if "minimum" in schema else "")
    return _TYPES[schema["type"]]


def _example(card: dict[str, Any], match: Match) -> str:
    """The part of the card that shows the word: its object, or the card's own key."""
    path = match.path
    while isinstance(path[-1], int):
        path = path[:-1]
    if len(path) == 1:
        lead = f"{json.dumps(path[0])}: "
        return lead + _layout(card[str(path[0])], 0, len(lead))
    # A word that stands alone, such as "enemyHero", is shown with the word that it serves.
    stands_alone = match.name.rpartition(".")[2] != path[-1]
    path = path[: -2 if stands_alone and len(path) > 3 and isinstance(path[-2], str) else -1]
    value: Any = card
    for step in path:
        value = value[step]
    return _layout(value, 0, 0)


def _layout(value: Any, indent: int, column: int) -> str:
    """JSON that stays on one line wherever that fits."""
    flat = json.dumps(value, ensure_ascii=False)
    if column + len(flat) <= _WIDTH or not isinstance(value, dict | list):
        return flat
    pad = " " * (indent + 2)
    if isinstance(value, dict):
        entries = [(f"{pad}{json.dumps(key)}: ", part) for key, part in value.items()]
    else:
        entries = [(pad, part) for part in value]
    body = ",\n".join(lead + _layout(part, indent + 2, len(lead)) for lead, part in entries)
    return f"{flat[0]}\n{body}\n{' ' * indent}{flat[-1]}"
