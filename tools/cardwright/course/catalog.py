"""The catalog of card words, written from the schema and the cards that are handed out."""

import json
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from cardwright.course.card_sets import CardSet, sets_of
from cardwright.course.definition import GameDefinition
from cardwright.course.layout import COURSE
from cardwright.course.levels import Level, level_reached, module_name
from cardwright.course.schema import (
    Schema,
    SchemaMatch,
    card_parts,
    card_schema,
    whole_schema,
)
from cardwright.course.vocabulary import Word, groups

_PREAMBLE = """\
# {title}

Every word that a card may use {scope}, with an example of each. A card file holds one card, and
`cardwright validate` checks it. [The rulebook](rulebook.md) says exactly what happens when a word
takes effect.
"""
_WIDTH = 90
_TYPES = {"string": "text", "boolean": "`true` or `false`", "object": "an object"}

# For each word, the cards that use it and where each first does.
_Uses = dict[str, dict[Path, SchemaMatch]]


def handed_out_cards(level: Level) -> dict[Path, dict[str, Any]]:
    """Those of optional stages too, in the order in which a learner meets them."""
    return {
        file: _read_card(file)
        for module in level.modules
        for stage in module.stages
        for file in stage.card_files
    }


def whole_catalog(game: GameDefinition) -> str:
    """The page as the repository keeps it, where the sets' cards are in another folder."""
    sets = sets_of(game) if game.default else ()
    page = catalog(level_reached(game), sets)
    for file, link in _set_links(sets).items():
        page = page.replace(f"({link})", f"(../{file.relative_to(COURSE.parent).as_posix()})")
    return page


def catalog(level: Level, sets: Sequence[CardSet] = ()) -> str:
    """Its examples are the cards that the modules hand out, and those of these sets."""
    links = {file: file.relative_to(COURSE).as_posix() for file in handed_out_cards(level)}
    links |= _set_links(sets)
    uses: _Uses = {}
    for file in links:
        for match in _words_on(file):
            uses.setdefault(match.name, {}).setdefault(file, match)
    listed = {
        name: group
        for name, group in groups(card_schema(level)).items()
        if "description" in group.schema
    }
    contents = [
        f"| [{name}](#{name.lower()}) | {', '.join(f'`{word.spelling}`' for word in group.parts)} |"
        for name, group in listed.items()
        if group.parts
    ]
    blocks = [
        _preamble(level).rstrip(),
        "\n".join(["| group | words |", "| --- | --- |", *contents]),
    ]
    for name, group in listed.items():
        blocks += [f"## {name.capitalize()}", group.schema["description"]]
        if "$ref" in (plainest := group.schema.get("else", {})):
            blocks[-1] += f" At its simplest it is {_takes(plainest, level)}."
        for word in group.parts:
            blocks += _entry(word, uses, links, level)
    return _with_links_to_groups("\n\n".join(blocks) + "\n")


def _set_links(sets: Sequence[CardSet]) -> dict[Path, str]:
    return {file: f"{each.name}/cards/{file.name}" for each in sets for file in each.card_files}


def _preamble(level: Level) -> str:
    game = level.game
    if game.default:
        return _PREAMBLE.format(title="The catalog", scope=f"through {level.name}")
    return _PREAMBLE.format(title=f"The catalog of {game.title}", scope=f"in {game.title}")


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
def _words_on(file: Path) -> list[SchemaMatch]:
    return [match for match in card_parts(_read_card(file)) if match.is_word]


def _entry(word: Word, uses: _Uses, links: dict[Path, str], level: Level) -> Iterator[str]:
    yield f"### `{word.spelling}`"
    takes = f" Takes {_takes(word.schema, level)}." if word.is_key and not word.parts else ""
    needed = " Every card has it." if word.required and word.name.startswith("card.") else ""
    yield f"{_meaning(word, level)}{takes}{needed}"
    if word.parts:
        yield "\n".join(_parts_table(word, level))
    if "x-means" in word.schema:
        yield "It is short for this, where `$` stands for what it is given:"
        yield f"```json\n{_layout(word.schema['x-means'], 0, 0)}\n```"
    since = module_name(word.module).capitalize()
    users = uses.get(word.name, {})
    if not users:
        yield f"*{since}.*"
        return
    file, match = next(iter(users.items()))
    card = _read_card(file)
    yield f"*{since}. As on [{card['name']}]({links[file]}):*"
    yield f"```json\n{_example(card, match)}\n```"


def _meaning(word: Word, level: Level, *, is_latecomer: bool = False) -> str:
    """A latecomer arrived in a later module than the word that it is part of."""
    text: str = word.schema["description"]
    live = word.schema.get("x-live", 0)
    if live > level.module:
        return f"{text} **Accept it for now:** it does nothing until module {live:02d}."
    return f"{text} From {module_name(max(live, word.module))}." if is_latecomer else text


def _parts_table(word: Word, level: Level) -> Iterator[str]:
    has_keys = word.parts[0].is_key
    yield "| key | takes | meaning |" if has_keys else "| value | meaning |"
    yield "| --- | --- | --- |" if has_keys else "| --- | --- |"
    for part in word.parts:
        meaning = _meaning(part, level, is_latecomer=part.module > word.module).replace("|", "\\|")
        if has_keys:
            optional = "" if part.required else " (optional)"
            yield f"| `{part.spelling}`{optional} | {_takes(part.schema, level)} | {meaning} |"
        else:
            yield f'| `"{part.spelling}"` | {meaning} |'


def _takes(schema: Schema, level: Level) -> str:
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/$defs/")
        definition = whole_schema(level.game)["$defs"][name]
        if "description" not in definition:
            return _takes(definition, level)
        return f"{'an' if name[0] in 'aeiou' else 'a'} [{name}](#{name.lower()})"
    choices = [each["const"] for each in (schema, *schema.get("anyOf", ())) if "const" in each]
    if choices := [f"`{json.dumps(each)}`" for each in (*schema.get("enum", ()), *choices)]:
        return " or ".join(filter(None, (", ".join(choices[:-1]), choices[-1])))
    if schema.get("x-card-name"):
        return "a card's name"
    if schema["type"] == "array":
        return f"a list, each entry {_takes(schema['items'], level)}"
    if schema["type"] == "integer":
        return "a whole number" + (f", {schema['minimum']} or more" if "minimum" in schema else "")
    return _TYPES[schema["type"]]


def _example(card: dict[str, Any], match: SchemaMatch) -> str:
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
