from engine.kernel.cards import Json, Library
from engine.kernel.game import Game
from engine.kernel.state import State


def new_game(library: Library, settings: Json) -> Game:  # until module 02
    return Game(State(library))


def place(game: Game, placement: Json) -> int | None:  # until module 02
    state = game.state
    id = state.add(state.library[placement["name"]], placement["player"])
    state.move(id, placement["zone"], placement["position"])  # [zones.order]
    state.set_counter(id, "damage", placement["damage"])
    return id
