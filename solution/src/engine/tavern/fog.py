"""What one player may know. The engine knows everything, and forgets on the way out."""

from engine.kernel.cards import Json
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.tavern.moves import AddedToHand
from engine.tavern.play import Played
from engine.tavern.secrets import is_secret
from engine.tavern.seen import view
from engine.tavern.zones import Drawn

# Only these fields of an event are ever shown, so a new one is hidden until someone decides.
_SHOWN = {"event", "player", "id", "target", "source", "into"}
_SHOWN |= {"amount", "position", "turn", "winner", "trigger", "attack", "health", "keyword", "name"}


def view_for(game: Game, viewer: int) -> Json:
    """A hidden card is `None`. Even its id would say where in the deck list it began."""
    seen = view(game)
    for player, side in enumerate(seen["players"]):  # [hidden.view]
        for zone in ("deck",) if player == viewer else ("deck", "hand", "secrets"):
            side[zone] = [None] * len(side[zone])
    if (choice := seen["choice"]) and choice["player"] != viewer:
        choice["options"] = [None] * len(choice["options"])
    return seen


def log_for(game: Game, viewer: int) -> list[Json]:
    return [_as_seen(game, event, viewer) for event in game.log if event.public]  # [hidden.log]


def _as_seen(game: Game, event: Event, viewer: int) -> Json:
    seen = {key: value for key, value in event.to_json().items() if key in _SHOWN}
    face_down = isinstance(event, Drawn | AddedToHand) or (
        isinstance(event, Played) and is_secret(game, event.id)
    )
    return {**seen, "id": None} if face_down and seen["player"] != viewer else seen
