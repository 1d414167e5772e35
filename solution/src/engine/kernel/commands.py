"""Commands: what a player asks for, checked in full before anything is done."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, fields
from typing import ClassVar, NamedTuple

from engine.kernel.cards import Json
from engine.kernel.frames import resolve
from engine.kernel.game import Game


class Refusal(NamedTuple):
    code: str
    message: str


@dataclass(frozen=True)
class Command(ABC):
    """One kind of action. Its fields are the keys of the action's JSON."""

    player: int
    answers_a_choice: ClassVar[bool] = False  # module 17

    @classmethod
    @abstractmethod
    def candidates(cls, game: Game, player: int) -> Iterator[Command]:
        """Every such command that might be legal. `refusal` has the last word."""

    def refusal(self, game: Game) -> Refusal | None:
        """Why not, if not. This reads the game and never writes to it."""
        return None

    @abstractmethod
    def perform(self, game: Game) -> None:
        """Do it. By now nothing can go wrong, so there is never anything to undo."""


def why_not(game: Game, action: Json) -> Refusal | None:
    if action["action"] not in game.rules.commands:
        return Refusal("UnknownAction", f"This game has no action {action['action']!r}.")
    return _refusal(game, _read(game, action))


def act(game: Game, action: Json) -> Refusal | None:
    if refusal := why_not(game, action):  # [action.refused]
        return refusal
    _read(game, action).perform(game)
    resolve(game)  # module 04
    return None


def legal_actions(game: Game) -> list[Json]:
    """Ask the same judge that `act` asks, so the two cannot disagree. [action.legal]"""
    return [
        {"action": name, **{key: x for key, x in vars(command).items() if x is not None}}
        for name, kind in game.rules.commands.items()
        for command in kind.candidates(game, _to_act(game))
        if _refusal(game, command) is None
    ]


def _read(game: Game, action: Json) -> Command:
    kind = game.rules.commands[action["action"]]
    return kind(**{key.name: action[key.name] for key in fields(kind) if key.name in action})


def _refusal(game: Game, command: Command) -> Refusal | None:
    if game.state.winner is not None:  # module 04
        return Refusal("GameOver", "The game has ended.")  # [death.hero]
    if game.state.choice and not command.answers_a_choice:  # module 17
        return Refusal("ChoicePending", "A choice is waiting for its answer.")  # [choice.pending]
    if command.player != _to_act(game):  # [turn.own]
        return Refusal("NotYourTurn", f"It is for player {_to_act(game)} to act.")
    return command.refusal(game)


def _to_act(game: Game) -> int:
    if game.state.choice:  # module 17
        return game.state.choice.player
    return game.state.current
