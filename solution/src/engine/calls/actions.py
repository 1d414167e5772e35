"""The calls that take, judge and list actions."""

from engine.kernel import commands
from engine.kernel.cards import Json
from engine.kernel.game import Game


def act(game: Game, action: Json) -> Json | None:
    refusal = commands.act(game, action)
    return refusal._asdict() if refusal else None


def why_not(game: Game, action: Json) -> Json | None:
    refusal = commands.why_not(game, action)
    return refusal._asdict() if refusal else None


def legal_actions(game: Game) -> list[Json]:
    return commands.legal_actions(game)
