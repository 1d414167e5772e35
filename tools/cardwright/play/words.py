"""Actions and events in words, with names in place of bare ids."""

from collections.abc import Mapping
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.engines.reply_shapes import is_integer
from cardwright.play.ids import Labels
from cardwright.support.text import printable


def describe_event(event: Mapping[str, Any], labels: Labels) -> str:
    """`Damaged(target=Chillwind Yeti #3, amount=2)`"""
    fields = (f"{k}={_field(k, value, labels)}" for k, value in event.items() if k != "event")
    return printable(f"{event['event']}({', '.join(fields)})")


def describe_action(action: Mapping[str, Any], labels: Labels) -> str:
    said = {key: _field(key, value, labels) for key, value in action.items() if key != "action"}
    words = [f"player {said.pop('player', '?')}"]
    match action.get("action"):
        case "attack" if "attacker" in said and "target" in said:
            words.append(f"attacks {said.pop('target')} with {said.pop('attacker')}")
        case "activate" if "card" in said:
            words.append(f"uses {said.pop('card')}")
        case "choose" if "cards" in said:
            words.append(f"picks {said.pop('cards')}")
        case str(verb) if "card" in said:
            words.append(f"{verb}s {said.pop('card')}")
        case "block" if "blocker" in said:
            words += ["blocks", *([said.pop("attacker")] if "attacker" in said else ())]
            words.append(f"with {said.pop('blocker')}")
        case "announce" if "numbers" in said:
            words.append(f"announces {said.pop('numbers')}")
        case "pass":
            words.append("passes")
        case "end_turn":
            words.append("ends the turn")
        case other:
            words.append(f"takes the action {other!r}")
    phrases = {"target": "on", "position": "at position"}
    words += [f"{phrases.get(key, f'with {key}')} {value}" for key, value in said.items()]
    return " ".join(words)


def _field(key: str, value: object, labels: Labels) -> str:
    if key in ID_FIELDS and is_integer(value):
        return labels.get(value, f"#{value}")
    if key in ID_FIELDS and isinstance(value, list):
        return " and ".join(_field(key, each, labels) for each in value) or "nothing"
    return value if isinstance(value, str) and value.isidentifier() else repr(value)
