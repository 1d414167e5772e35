"""Reading the result of the optional call `explain`."""

from cardwright.engines.reply_shapes import ID, INTEGER, TEXT, Part, Shape
from cardwright.support.json_values import Json

__tracebackhide__ = True

_ENTRY = {"id": ID, "stat": TEXT, "printed": INTEGER}
_CONTRIBUTION = {"source": ID, "kind": TEXT, "operation": TEXT, "amount": INTEGER, "value": INTEGER}


def read_explanations(result: Part) -> list[Json]:
    """Each entry with the contract's keys alone. Raises ContractViolation if one is misshapen."""
    return [
        _keys(entry, _ENTRY)
        | {"contributions": [_keys(e, _CONTRIBUTION) for e in entry.key("contributions").items()]}
        for entry in result.items()
    ]


def _keys(record: Part, shapes: dict[str, Shape]) -> Json:
    return {key: record.key(key).checked(shape) for key, shape in shapes.items()}
