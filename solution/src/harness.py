"""The harness contract, as a thin layer over the engine. `__all__` lists its calls."""

from engine.calls.action_log import action_log
from engine.calls.actions import act, legal_actions, why_not
from engine.calls.events import copy, log, rebuild
from engine.calls.full_set.inspection import trace
from engine.calls.full_set.limits import limit
from engine.calls.replays import hash_chain, load, save, suggest_action
from engine.calls.text import render_text
from engine.calls.visibility import log_for, view_for
from engine.games import definition_of, read_library
from engine.kernel.cards import Json, Library, check_files
from engine.kernel.explaining import explain
from engine.kernel.game import Game

__all__ = ["list_cards", "load_cards", "new_game", "place", "view"]
__all__ += ["copy", "log", "rebuild"]  # module 02
__all__ += ["act", "legal_actions", "why_not"]  # module 03
__all__ += ["explain"]  # module 08
__all__ += ["log_for", "view_for"]  # module 18
__all__ += ["render_text"]  # module 20
__all__ += ["hash_chain", "load", "save", "suggest_action"]  # module 21
__all__ += ["action_log"]  # module 24
__all__ += ["limit", "trace"]  # full set


def load_cards(cards: list[Json], schema: Json) -> Library:
    check_files(cards, schema)
    return read_library(cards, schema)


def list_cards(library: Library) -> list[Json]:
    return [definition_of(library).printed_card(card) for card in library]


def new_game(library: Library, settings: Json) -> Game:
    return definition_of(library).new_game(library, settings)


def place(game: Game, placement: Json) -> int | None:
    return definition_of(game.state.library).place(game, placement)


def view(game: Game) -> Json:
    return definition_of(game.state.library).view(game)
