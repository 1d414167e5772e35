"""Taking a step of a stack game or a heist. Each gives the refusal's code, if it was refused."""

from typing import Any, cast

from cardwright.course.contract import ID_FIELDS
from cardwright.engines.faults import Refused
from cardwright.play.driver.stack.game import StackGame
from cardwright.play.scenarios.later_games.table import as_mismatch
from cardwright.play.scenarios.results import Json
from cardwright.play.scenarios.table import Table


@as_mismatch()
def attempt_action(table: Table, step: Json) -> str | None:
    """A step that is one action of the contract, and has its name and its keys."""
    game = table.game
    keys = {key: _value(table, key, step[key]) for key in step if key not in ("op", "refused")}
    player = game.current if game.to_act is None else game.to_act
    return game.act({"action": step["op"], "player": player, **keys})


@as_mismatch()
def attempt_stack_step(table: Table, step: Json) -> str | None:
    game = cast(StackGame, table.game)
    try:
        match step["op"]:
            case "cast":
                _cast(table, game, step)
            case "resolve":
                game.resolve_top()
            case "resolve_all":
                game.resolve_all()
            case "advance":
                game.advance_to(step["to"])
            case "end_turn":
                game.next_turn()
            case op:
                return attempt_action(table, step | {"op": "cast" if op == "begin_cast" else op})
    except Refused as refusal:
        return refusal.code
    return None


def _cast(table: Table, game: StackGame, step: Json) -> None:
    spell = game.cast(table.resolve(step["card"]))
    spell = spell.target(*map(table.resolve, step.get("targets", ())))
    if "modes" in step:
        spell = spell.modes(*step["modes"])
    if "x" in step:
        spell = spell.x(step["x"])
    if "pay_with" in step:
        spell = spell.pay_with(*map(table.resolve, step["pay_with"]))
    spell.put_on_stack()


def _value(table: Table, key: str, value: Any) -> Any:
    if key not in ID_FIELDS:
        return value
    return list(map(table.resolve, value)) if isinstance(value, list) else table.resolve(value)
