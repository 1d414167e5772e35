from engine.kernel.cards import Json
from engine.kernel.game import Game


def _write(game: Game, name: str, command: Command) -> list[Json]:  # until module 05
    return [{"action": name, **{key: x for key, x in vars(command).items() if x is not None}}]
