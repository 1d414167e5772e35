"""Actions that are well formed, and most likely illegal."""

from collections.abc import Sequence
from random import Random
from typing import Any

from cardwright.course.levels import Level
from cardwright.play.actions import Action
from cardwright.play.views import View, everything_in, player_to_act

# An optional key of an action -> the refusal that arrives with it. Before that it means nothing.
_ARRIVES_WITH = {"target": "TargetNotAllowed", "position": "BadPosition", "modes": "BadMode"}


def near_miss(level: Level, view: View, legal: Sequence[Action], chance: Random) -> Action:
    """A legal action with one key changed, or else any kind of action on any cards."""
    player = player_to_act(view) or 0
    # The finished reference shows a hero before an engine at the level need have one.
    zones = {"player", *level.contract.view["player"], *level.game.shared} - {"deck"}
    things = [each for each in everything_in(view) if each.zone in zones]
    ids = [each.card["id"] for each in things]
    own = [each.card["id"] for each in things if each.player == player] or ids
    on_the_table = [each.card["id"] for each in things if each.zone != "hand"] or ids

    def any_value(key: str) -> Any:
        if key == "position":
            return chance.randint(-1, 8)
        if key in ("modes", "numbers"):
            return chance.choices(range(4), k=chance.randint(0, 2))
        if key == "cards":
            offered = [id for action in legal for id in action.get("cards", ())]
            return chance.choices([*offered, *own[:1]], k=chance.randint(0, 3))
        likely = on_the_table if key == "target" else own
        return chance.choice(likely if chance.random() < 0.85 else ids)

    if not ids:
        return dict(chance.choice(legal))
    if legal and chance.random() < 0.5:
        action = dict(chance.choice(legal))
    else:
        action = {"action": chance.choice(level.contract.actions), "player": player}
    keys = level.game.actions[action["action"]]
    usual = keys.meaningful(card_keys=())
    optional = [key for key in usual if _ARRIVES_WITH[key] in level.contract.refusals]
    action |= {key: any_value(key) for key in keys.required if key not in action}
    if changeable := [*keys.required, *optional]:
        key = chance.choice(changeable)
        action[key] = any_value(key)
        if key in optional and chance.random() < 0.2:
            del action[key]
    return action
