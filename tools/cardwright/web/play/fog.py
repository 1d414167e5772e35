"""Hiding cards. It is done whether or not the engine has done it, so no bug can show a hand."""

from collections.abc import Iterable

from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View


def fog_view(view: View, viewer: int, private_zones: Iterable[str]) -> Json:
    """[hidden.view] [stack.hidden] [heist.hidden]"""
    sides = [dict(side) for side in view["players"]]
    for player, side in enumerate(sides):
        for zone in side.keys() & ({"deck"} if player == viewer else {"deck", *private_zones}):
            side[zone] = [None] * len(side[zone])
    seen = {**view, "players": sides}
    if (choice := seen.get("choice")) and choice["player"] != viewer:
        seen["choice"] = {**choice, "options": [None] * len(choice["options"])}
    return seen


def fog_event(event: Json, viewer: int, whole_view: View) -> Json:
    """Given the view from just after the event's action. [hidden.log]"""
    if event.get("player", viewer) == viewer:
        return event
    secrets = [
        card["id"] for card in dict(whole_view["players"][event["player"]]).get("secrets", ())
    ]
    face_down = event["event"] in ("Drawn", "AddedToHand") or event.get("id") in secrets
    return event | {"id": None} if face_down else event
