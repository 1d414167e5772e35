"""The card schema read as a dictionary: groups of words, and each word's parameters."""

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.course.definition import GameDefinition
from cardwright.course.schema import Schema, game_described


@dataclass(frozen=True)
class Word:
    # As `words_in` gives it: "effect.damage".
    name: str
    game: GameDefinition
    module: int
    schema: Schema
    # A key of an object, as opposed to a value that stands alone.
    is_key: bool
    required: bool
    # Its parameters, or the values that it chooses among.
    parts: tuple["Word", ...]

    @property
    def spelling(self) -> str:
        return self.name.rpartition(".")[2]


def groups(root: Schema) -> dict[str, Word]:
    """The card itself and each definition, as a word whose parts are the group's words."""
    game = game_described(root)
    return {
        name: _word(name, schema, game, game.first_module, is_key=False)
        for name, schema in {"card": root, **root["$defs"]}.items()
    }


def _word(
    name: str,
    schema: Schema,
    game: GameDefinition,
    module: int,
    is_key: bool,
    required: bool = False,
) -> Word:
    module = max(module, schema.get("x-module", 0))
    return Word(
        name, game, module, schema, is_key, required, tuple(_parts(name, schema, game, module))
    )


def _parts(name: str, schema: Schema, game: GameDefinition, module: int) -> Iterator[Word]:
    for key, part in schema.get("properties", {}).items():
        # The course's schemas repeat a key, with no description, to constrain it further.
        if isinstance(part, dict) and ("description" in part or not game.is_in_course):
            required = key in schema.get("required", ())
            yield _word(f"{name}.{key}", part, game, module, True, required)
    for part in schema.get("anyOf", ()):
        if "const" in part:
            yield _word(f"{name}.{part['const']}", part, game, module, False)
    for branch in ("else", "then"):
        if branch in schema:
            yield from _parts(name, schema[branch], game, module)
