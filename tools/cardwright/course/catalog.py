"""The catalog of card words, written from the schema and the cards that are handed out."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.classic import classic_card_files, every_card_file
from cardwright.course.layout import COURSE
from cardwright.course.modules import FULL_SET, all_modules
from cardwright.course.schema import Match, Schema, card_schema, matches
from cardwright.course.vocabulary import Word, groups

_PREAMBLE = """\
# The catalog

Every word that a card may use through {layer}. A card file holds one card, and
`cardwright validate` checks it. [The rulebook](rulebook.md) says exactly what happens when a word
takes effect. This page is generated from [the schema](card.schema.json) and the cards in `cards/`.
Its counts take in every card of the course and of the Classic set, handed out or not.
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
    """With no module, the whole page as the course's own repository keeps it."""
    if number is None:
        page = catalog(FULL_SET)
        for file in classic_card_files():
            home = file.relative_to(COURSE.parent).as_posix()
            page = page.replace(f"(classic/cards/{file.name})", f"(../{home})")
        return page
    uses: _Uses = {}
    for file in [*handed_out_cards(number), *(classic_card_files() if number == FULL_SET else ())]:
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
        _PREAMBLE.format(layer=_layer(number)).rstrip(),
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


@cache
def use_counts() -> Counter[str]:
    """For each word, how many cards use it, in the course and the Classic set together."""
    # The card's own `allOf` only forbids things, and is by far the slowest part to walk.
    schema = {**card_schema(None), "allOf": []}
    counts: Counter[str] = Counter()
    for file in every_card_file():
        counts.update({match.name for match in matches(_read_card(file), schema) if match.is_word})
    return counts


def _entry(word: Word, uses: _Uses, number: int) -> Iterator[str]:
    yield f"### `{word.spelling}`"
    takes = f" Takes {_takes(word.schema)}." if word.is_key and not word.parts else ""
    needed = " Every card has it." if word.required and word.name.startswith("card.") else ""
    yield f"{_meaning(word, number)}{takes}{needed}"
    if word.parts:
        yield "\n".join(_parts_table(word, number))
    count = use_counts()[word.name]
    tally = f"{_layer(word.module).capitalize()}. On {count} card{'s' * (count != 1)} in all"
    users = uses.get(word.name, {})
    if not users:
        yield f"*{tally}. No course card uses it yet.*"
        return
    file, match = next(iter(users.items()))
    card = _read_card(file)
    folder = "cards" if file.parent == COURSE / "cards" else "classic/cards"
    yield f"*{tally}, {'such as ' * (count > 1)}[{card['name']}]({folder}/{file.name}):*"
    yield f"```json\n{_example(card, match)}\n```"


def _layer(module: int) -> str:
    return "the full set" if module == FULL_SET else f"module {module:02d}"


def _meaning(word: Word, number: int) -> str:
    text: str = word.schema["description"]
    live = word.schema.get("x-live", 0)
    if live > number:
        text += f" **Accepted before it is live:** it does nothing until module {live:02d}."
    elif live:
        text += f" Accepted from module {word.module:02d}, and live from module {live:02d}."
    if use_counts()[word.name] == 1 and "x-why" in word.schema:
        text += f" *Why a word for one card?* {word.schema['x-why']}"
    return text


def _parts_table(word: Word, number: int) -> Iterator[str]:
    has_keys = word.parts[0].is_key
    yield "| key | takes | meaning | cards |" if has_keys else "| value | meaning | cards |"
    yield "| --- | --- | --- | --: |" if has_keys else "| --- | --- | --: |"
    for part in word.parts:
        meaning = _meaning(part, number).replace("|", "\\|")
        if part.module > word.module:
            meaning += f" From {_layer(part.module)}."
        rest = f"{meaning} | {use_counts()[part.name]} |"
        if has_keys:
            optional = "" if part.required else " (optional)"
            yield f"| `{part.spelling}`{optional} | {_takes(part.schema)} | {rest}"
        else:
            yield f'| `"{part.spelling}"` | {rest}'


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
