"""The parts of a view, and of a player's log, that games with turn steps have in common."""

from collections.abc import Container

from engine.kernel.cards import Json
from engine.kernel.commands import to_act
from engine.kernel.decks import Drawn
from engine.kernel.game import Game
from engine.kernel.open_choice import Choice
from engine.kernel.steps import STEP
from engine.kernel.visibility import public_log


def label(game: Game, id: int) -> Json:
    return {"id": id, "name": game.state.entities[id].card.name}


def labels(game: Game, player: int, *zones: str) -> Json:
    return {zone: [label(game, id) for id in game.state.zones[player, zone]] for zone in zones}


def progress(game: Game) -> Json:
    """How far the game has got, and who is to move it on."""
    state = game.state
    acting = to_act(game) if state.winner is None else None
    turn = {"turn": state.turn, "current": state.current, "step": STEP.get(state)}
    return {**turn, "to_act": acting, "winner": state.winner}


def choice_view(choice: Choice) -> Json:
    """All of a choice but what it offers."""
    asked = {"player": choice.player, "about": choice.about, "source": choice.source}
    return {**asked, "min": choice.least, "max": choice.most}


def log_with_draws_hidden(game: Game, viewer: int, shown: Container[str]) -> list[Json]:
    return public_log(game, viewer, shown, is_face_down=lambda event: isinstance(event, Drawn))
