"""Where a value does not fit a schema, as `jsonschema` sees it: one error for each mistake."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from cardwright.course.schema import JsonPath, Schema

# Enough for any file typed by hand; explaining every error of a generated one would take minutes.
MOST_ERRORS = 200


def _properties(validator: Any, properties: Schema, instance: Any, schema: Schema) -> Any:
    # The error for a key whose schema is `false` would not say which key it was.
    never: Schema = {"not": {}}
    spelt_out = {key: never if part is False else part for key, part in properties.items()}
    return Draft202012Validator.VALIDATORS["properties"](validator, spelt_out, instance, schema)


_Validator = validators.extend(  # type: ignore[no-untyped-call]
    Draft202012Validator,
    validators={"properties": _properties},
    # JSON Schema counts 2.0 as an integer, but an engine would be handed a float.
    type_checker=Draft202012Validator.TYPE_CHECKER.redefine(
        "integer", lambda _, value: type(value) is int
    ),
)


def schema_errors(value: Any, schema: Schema, definition: str | None) -> Iterator[ValidationError]:
    entry = {"$defs": schema["$defs"], "$ref": f"#/$defs/{definition}"} if definition else schema
    return _root_causes(list(islice(_Validator(entry).iter_errors(value), MOST_ERRORS)))


def _root_causes(errors: list[ValidationError]) -> Iterator[ValidationError]:
    """A value that has the wrong type, or no business there, breaks other keywords too."""
    causes: dict[JsonPath, ValidationError] = {}
    for error in errors:
        if error.validator == "not" and error.validator_value == {}:
            causes[tuple(error.absolute_path)] = error
        elif error.validator == "type":
            causes.setdefault(tuple(error.absolute_path), error)
    for error in errors:
        path = tuple(error.absolute_path)
        around = (causes[path[:end]] for end in range(len(path) + 1) if path[:end] in causes)
        if next(around, error) is error:
            yield error
