from engine.kernel.cards import Json
from engine.kernel.game import Game


def _write(game: Game, stem: Json, command: Command) -> list[Json]:  # until module 05
    return [stem | {key: x for key, x in vars(command).items() if x is not None}]
