"""Hiding cards. It is done whether or not the engine has done it, so no bug can show a hand."""

from cardwright.course.definition import GameDefinition
from cardwright.play.views import View
from cardwright.support.json_values import Json


def fog_view(view: View, viewer: int, game: GameDefinition) -> Json:
    """[hidden.view]"""
    sides = [dict(side) for side in view["players"]]
    for player, side in enumerate(sides):
        hidden = ("nobody",) if player == viewer else ("nobody", "owner")
        for key, zone in game.zones.items():
            if key in side and zone.seen_by in hidden:
                side[key] = [None] * len(side[key]) if zone.holds == "many" else None
    seen = {**view, "game": game.name, "players": sides}
    if (choice := seen.get("choice")) and choice["player"] != viewer:
        seen["choice"] = {**choice, "options": [None] * len(choice["options"])}
    return seen


def fog_event(event: Json, viewer: int, whole_view: View, game: GameDefinition) -> Json:
    """Given the view from just after the event's action. [hidden.log]"""
    if event.get("player", viewer) == viewer:
        return event
    side = dict(whole_view["players"][event["player"]])
    private = (key for key, zone in game.zones.items() if zone.seen_by == "owner" and zone.only)
    face_down = [card["id"] for zone in private for card in side.get(zone, ())]
    is_hidden = event["event"] in ("Drawn", "AddedToHand") or event.get("id") in face_down
    return event | {"id": None} if is_hidden else event
