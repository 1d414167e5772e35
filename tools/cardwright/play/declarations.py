"""Holding a learner's own game to its game.toml, which is its contract and may itself be wrong."""

from collections.abc import Collection, Iterable

from cardwright.course.definition import GameDefinition
from cardwright.course.schema import JsonPath, whole_schema
from cardwright.engines.faults import ContractViolation
from cardwright.support.suggestions import nearest
from cardwright.support.text import quote

__tracebackhide__ = True

_POINTER = "\nThe contract here is "
_REFUSALS = ("contract", "refusals")


def optional_card_keys(game: GameDefinition) -> set[str]:
    """A card may lack a key that its file may lack, or whose shape allows null."""
    schema = whole_schema(game)
    nullable = {key for key, shape in game.shapes.items() if shape[-1:] == "?"}
    return {key for key in schema["properties"] if key not in schema["required"]} | nullable


def innocent_card_keys(game: GameDefinition, missing: str) -> set[str]:
    """The keys of a card's file, which its view may well repeat, less any spelt like `missing`."""
    keys = set(whole_schema(game)["properties"])
    return keys - {nearest(missing, keys - {missing})}


def pointed_at(
    game: GameDefinition, fault: ContractViolation, declaration: JsonPath, key: str
) -> ContractViolation:
    """The violation, with the line of the definition that the engine disagrees with."""
    if game.is_in_course or not declaration or _POINTER in fault.message:
        return fault
    fix = "Change the engine, or that line."
    if "gave no key" in fault.message:
        if declaration == ("contract", "view", "card"):
            fix += (
                '\nIf only some cards have it, give it a shape with a "?" under [shapes], '
                f'such as {key} = "integer?" or {key} = "boolean?".'
            )
    elif key in game.shapes:
        declaration = "shapes", key
    elif key in game.zones | game.shared:
        declaration = "zones" if key in game.zones else "shared", key
    elif key != "game":
        fix = f'Change the engine, or say under [shapes] what it holds, such as {key} = "text".'
    return ContractViolation(f"{fault.message}{_POINTER}{game.place(declaration)}. {fix}")


def require_declared_refusal(game: GameDefinition, code: str) -> None:
    if game.has_own_harness:
        known = game.contract.refusals
        require_declared(game, _REFUSALS, [code], known, "The engine refused with the code")


def require_declared(
    game: GameDefinition, path: JsonPath, given: Iterable[str], known: Collection[str], what: str
) -> None:
    """What the definition leaves out is never shown, so it must be marked as private."""
    for name in given:
        if name not in known and not name.startswith("_"):
            if meant := nearest(name, known):
                fix = f"Did you mean {quote(meant)}? Spell the two alike."
            elif path[0] == "actions" or path == _REFUSALS:
                fix = "Add it there."
            else:
                fix = "Add it there, or start its name with an underscore to keep it private."
            cause = f"{what} {quote(name)}, which is not declared."
            raise ContractViolation(f"{cause}{_POINTER}{game.place(path)}. {fix}")
