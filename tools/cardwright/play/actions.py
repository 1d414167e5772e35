"""Lists of actions, which compare equal in any order."""

import json
from collections.abc import Iterable
from typing import Any

from cardwright.engines.reply_shapes import is_integer

Action = dict[str, Any]


class Actions(list[Action]):
    """Equal to any list of the same actions, because the contract leaves their order open."""

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, list) or not all(isinstance(each, dict) for each in other):
            return False
        return sorted(self, key=_order) == sorted(other, key=_order)

    def __ne__(self, other: object) -> bool:
        return not self == other


def sorted_actions(actions: Iterable[Action]) -> Actions:
    return Actions(sorted(actions, key=_order))


def _order(action: Action) -> list[tuple[str, int, str]]:
    return [
        (key, value, "") if is_integer(value) else (key, 0, json.dumps(value, sort_keys=True))
        for key, value in sorted(action.items(), key=lambda item: (item[0] != "action", item[0]))
    ]
