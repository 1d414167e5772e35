"""A card schema read as a grammar: what may be written, and where."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any, Literal

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.course.modules import modules_of
from cardwright.course.schema import JsonPath, Schema, card_schema
from cardwright.support.json_values import Json

Form = Literal["literal", "number", "card name", "keyword name", "text", "slot", "object", "choice"]

ROOT = "card"
# What an object may demand of its keys taken together, beyond `required`.
_KEY_RULES = ("allOf", "anyOf", "if", "then", "else", "dependentRequired")
_KEY_COUNTS = ("minProperties", "maxProperties")


@dataclass(eq=False)
class Term:
    """A definition of the schema, one of its words, or a key or a value of a word."""

    # Such as "effect.damage.amount", or "filter.side.enemy".
    name: str
    # The first module in which it works.
    module: int
    schema: Schema
    parent: "Term | None" = None
    form: Form = "text"
    is_key: bool = False
    required: bool = False
    # For a list of such things, its least length.
    fewest: int | None = None
    # A slot holds one of a definition's words.
    holds: str = ""
    # An object has any of its `keys`. A choice has one of them, or is one of its `options`.
    keys: dict[str, "Term"] = field(default_factory=dict)
    options: list["Term"] = field(default_factory=list)

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def spelling(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def parts(self) -> list["Term"]:
        return [*self.options, *self.keys.values()]

    @cached_property
    def chain(self) -> tuple["Term", ...]:
        """The way to it from its definition, which is left out."""
        return (*self.parent.chain, self) if self.parent else ()

    @cached_property
    def definition(self) -> str:
        return self.name.partition(".")[0]

    def descendants(self) -> Iterator["Term"]:
        for part in self.parts:
            yield part
            yield from part.descendants()


@dataclass(frozen=True)
class Use:
    """A term as it stands on a card."""

    term: Term
    # The nearest slot around it. None for a key of the card itself.
    place: Term | None
    path: JsonPath


class Grammar:
    def __init__(self, level: Level) -> None:
        self._root, game = card_schema(level), level.game
        self.definitions: dict[str, Term] = {}
        self._first_module = game.first_module
        self.card = self._definition(ROOT)
        self.terms = {
            term.name: term for each in self.definitions.values() for term in each.descendants()
        }
        self.slots = [term for term in self.terms.values() if term.form == "slot"]

    def uses(self, card: Json) -> Iterator[Use]:
        """Every term of a valid card, outermost first."""
        return self._uses_within(self.card, card, None, ())

    def _uses_within(
        self, term: Term, value: Any, place: Term | None, path: JsonPath
    ) -> Iterator[Use]:
        if term.form == "slot":
            yield from self._uses_within(self.definitions[term.holds], value, term, path)
        elif isinstance(value, dict):
            for key, part in term.keys.items():
                if key in value:
                    yield Use(part, place, (*path, key))
                    held = [((), value[key])]
                    rows = held if part.fewest is None else _indexed(value[key])
                    for index, each in rows:
                        yield from self._uses_within(part, each, place, (*path, key, *index))
        elif option := next((each for each in term.options if _is_written(each, value)), None):
            yield Use(option, place, path)

    def _definition(self, name: str) -> Term:
        if name not in self.definitions:
            schema = self._root if name == ROOT else self._root["$defs"][name]
            self.definitions[name] = term = Term(name, self._first_module, schema)
            self._read(term, schema)
        return self.definitions[name]

    def _part(self, parent: Term, spelling: str, schema: Schema, is_key: bool) -> Term:
        term = Term(f"{parent.name}.{spelling}", parent.module, schema, parent, is_key=is_key)
        self._read(term, schema)
        return term

    def _read(self, term: Term, schema: Schema) -> None:
        term.module = max(term.module, schema.get("x-module", 0), schema.get("x-live", 0))
        if name := schema.get("$ref", "").removeprefix("#/$defs/"):
            if (target := self._root["$defs"][name]).keys() & {"properties", "anyOf", "if"}:
                term.form, term.holds = "slot", self._definition(name).name
            else:
                self._read(term, target)
        elif schema.get("type") == "array":
            term.fewest = schema.get("minItems", 0)
            self._read(term, schema["items"])
        elif "properties" in schema:
            self._read_keys(term, schema)
        elif "if" in schema:  # An object with one key, or else a bare word.
            self._read_keys(term, schema["then"])
            term.options = self._bare_words(term, schema["else"])
        elif schema.keys() & {"anyOf", "enum"} or schema.get("type") == "boolean":
            term.form, term.options = "choice", self._bare_words(term, schema)
        else:
            term.form, term.schema = _simple_form(schema), {**term.schema, **schema}

    def _read_keys(self, term: Term, schema: Schema) -> None:
        is_one_word = schema.get("maxProperties") == 1 and term.parent is None
        term.form = "choice" if is_one_word else "object"
        for key, part in schema["properties"].items():
            if isinstance(part, dict) and "description" in part:
                term.keys[key] = self._part(term, key, part, is_key=True)
                term.keys[key].required = key in schema.get("required", ())

    def _bare_words(self, term: Term, schema: Schema) -> list[Term]:
        if "$ref" in schema:
            return self._definition(schema["$ref"].removeprefix("#/$defs/")).options
        values = [True, False] if schema.get("type") == "boolean" else schema.get("enum", ())
        branches = [{"const": value} for value in values] or schema.get("anyOf", [schema])
        return [self._part(term, _spelling(each), each, is_key=False) for each in branches]


@cache
def grammar_of(game: GameDefinition) -> Grammar:
    """Of the words that the modules teach."""
    return Grammar(Level(game, modules_of(game)[-1].number))


@cache
def allows_keys(term: Term, keys: frozenset[str]) -> bool:
    """Whether an object may have just these keys, whatever their values."""
    rules = {key: term.schema[key] for key in (*_KEY_RULES, *_KEY_COUNTS) if key in term.schema}
    return not rules or not _errors(rules, dict.fromkeys(keys, True))


@cache
def allows_word(slot: Term, word: Term) -> bool:
    """A slot may rule out some of its definition's words."""
    rules: Schema = {
        key: slot.schema[key] for key in ("not", "propertyNames") if key in slot.schema
    }
    return not (rules and word.is_key and _errors(rules, {word.spelling: True}))


def allows_on_card(card: Json, key: Term) -> bool:
    """Whether a card that begins so may have this key too."""
    assert key.parent is not None
    errors = _errors({"allOf": key.parent.schema["allOf"]}, card | {key.spelling: [{}]})
    return all(each in ("required", "dependentRequired") for each in errors)


def _errors(schema: Schema, value: Json) -> list[Any]:
    from jsonschema import Draft202012Validator  # Slow to import.

    return [error.validator for error in Draft202012Validator(schema).iter_errors(value)]


def _indexed(items: list[Any]) -> list[tuple[tuple[int, ...], Any]]:
    return [((index,), item) for index, item in enumerate(items)]


def _simple_form(schema: Schema) -> Form:
    if "const" in schema:
        return "literal"
    if schema.get("type") == "integer":
        return "number"
    if "x-card-name" in schema:
        return "card name"
    return "keyword name" if "x-keyword-name" in schema else "text"


def _spelling(schema: Schema) -> str:
    if "const" not in schema:
        return "number" if schema.get("type") == "integer" else "defined"
    return str(value).lower() if isinstance(value := schema["const"], bool) else str(value)


def _is_written(option: Term, value: Any) -> bool:
    if option.form == "literal":
        return bool(option.schema["const"] == value)
    return isinstance(value, int) == (option.form == "number")
