"""Hiding cards. It is done whether or not the engine has done it, so no bug can show a hand."""

from collections.abc import Iterable, Mapping

from cardwright.course.definition import GameDefinition, Zone
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.views import View, named_in
from cardwright.support.json_values import Json


def fog_view(view: View, viewer: int, game: GameDefinition) -> Json:
    """The view with None for each card that the viewer may not see. [hidden.view]"""
    sides = [dict(side) for side in view["players"]]
    for player, side in enumerate(sides):
        hidden = ("nobody",) if player == viewer else ("nobody", "owner")
        _hide(side, game.zones, hidden)
    seen = {**view, "game": game.name, "players": sides}
    _hide(seen, game.shared, ("nobody", "owner"))
    if (choice := seen.get("choice")) and choice["player"] != viewer:
        seen["choice"] = {**choice, "options": [None] * len(choice["options"])}
    return seen


def _hide(holder: Json, zones: Mapping[str, Zone], seen_by: tuple[str, ...]) -> None:
    for key, zone in zones.items():
        if key in holder and zone.seen_by in seen_by:
            holder[key] = [None] * len(holder[key]) if zone.holds == "many" else None


def fog_event(event: Json, viewer: int, whole_view: View, game: GameDefinition) -> Json:
    """The event without the ids of unseen cards, given the view after its action. [hidden.log]"""
    if not game.is_in_course:
        # Nothing says which of its events reveal a card, so none does.
        seen = dict(named_in(fog_view(whole_view, viewer, game)))
        hidden = dict(named_in(whole_view)).keys() - seen.keys()
        return with_ids_changed(event, lambda id: None if id in hidden else id)
    if event.get("player", viewer) == viewer:
        return event
    side = dict(whole_view["players"][event["player"]])
    private = (key for key, zone in game.zones.items() if zone.seen_by == "owner" and zone.only)
    face_down = [card["id"] for zone in private for card in side.get(zone, ())]
    is_unseen = event["event"] in ("Drawn", "AddedToHand") or event.get("zone") == "deck"
    is_hidden = is_unseen or event.get("id") in face_down
    return event | {"id": None} if is_hidden else event


def playable_from_deck(legal: Iterable[Json], whole_view: View, viewer: int) -> dict[int, str]:
    """The names, by id, of the cards that the viewer may play from their deck. [cost.any-zone]"""
    offered = {action.get("card") for action in legal if action["player"] == viewer}
    deck = dict(whole_view["players"][viewer]).get("deck", ())
    return {card["id"]: card["name"] for card in deck if card["id"] in offered}
