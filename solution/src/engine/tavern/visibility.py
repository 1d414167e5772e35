"""Which of the tavern's zones and events are secret."""

from engine.kernel.cards import Json
from engine.kernel.decks import DECK, Drawn
from engine.kernel.events import Event
from engine.kernel.game import Game
from engine.kernel.state import HAND
from engine.kernel.visibility import public_log, redacted_view
from engine.tavern.full_set.moves import Sent
from engine.tavern.play import Played
from engine.tavern.secrets import is_secret
from engine.tavern.view import view
from engine.tavern.zone_changes import AddedToHand
from engine.tavern.zones import SECRETS

_SHOWN = {"player", "id", "target", "source", "into"}
_SHOWN |= {"amount", "position", "turn", "winner", "trigger", "attack", "health", "keyword", "name"}
_SHOWN |= {"zone"}  # full set


def view_for(game: Game, viewer: int) -> Json:
    return redacted_view(view(game), viewer, private_zones=(HAND, SECRETS))


def log_for(game: Game, viewer: int) -> list[Json]:
    def is_face_down(event: Event) -> bool:
        if isinstance(event, Played):
            return is_secret(game, event.id)
        if isinstance(event, Sent):  # full set
            return event.zone == DECK
        return isinstance(event, Drawn | AddedToHand)

    return public_log(game, viewer, _SHOWN, is_face_down)
