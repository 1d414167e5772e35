"""Hidden information: takes from a view or a log what one player may not know."""

from collections.abc import Callable, Container, Iterable

from engine.kernel.cards import Json
from engine.kernel.decks import DECK
from engine.kernel.events import Event
from engine.kernel.game import Game


def redacted_view(view: Json, viewer: int, private_zones: Iterable[str]) -> Json:
    """The view, with `None` for each card that this player may not see.

    Even a hidden card's id would say where in the deck list it began.
    """
    for player, side in enumerate(view["players"]):  # [hidden.view]
        for zone in (DECK,) if player == viewer else (DECK, *private_zones):
            side[zone] = [None] * len(side[zone])
    if (choice := view["choice"]) and choice["player"] != viewer:
        choice["options"] = [None] * len(choice["options"])
    return view


def public_log(
    game: Game, viewer: int, shown: Container[str], is_face_down: Callable[[Event], bool]
) -> list[Json]:
    """The public events, as this player may know them.

    Only the fields in `shown` get out, so a new one is hidden until someone decides.
    """

    def redacted(event: Event) -> Json:
        visible = {key: x for key, x in event.to_json().items() if key == "event" or key in shown}
        return (
            {**visible, "id": None}
            if is_face_down(event) and visible["player"] != viewer
            else visible
        )

    return [redacted(event) for event in game.log if event.public]  # [hidden.log]
