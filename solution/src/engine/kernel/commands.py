"""Commands: what a player asks for, checked in full before anything is done."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
        """Every such command that might be legal. The refusals have the last word."""

    def refusal(self, game: Game) -> Refusal | None:
        """Why not, if not. This reads the game and never writes to it."""
        return None

    def aim_refusal(self, game: Game) -> Refusal | None:  # module 05
        """The rest of the judgement: all that depends on the target."""
        return None

    def aims(self, game: Game) -> Sequence[int | None]:  # module 05
        """The targets that `aim_refusal` would accept. `None` stands for giving none."""
        return [None]

    @abstractmethod
    def perform(self, game: Game) -> None:
        """Do it. By now nothing can go wrong, so there is never anything to undo."""


def why_not(game: Game, action: Json) -> Refusal | None:
    if action["action"] not in game.rules.commands:
        return Refusal("UnknownAction", f"This game has no action {action['action']!r}.")
    command = _read(game, action)
    return (
        _turn_refusal(game, type(command), command.player)
        or command.refusal(game)
        or command.aim_refusal(game)  # module 05
    )


def act(game: Game, action: Json) -> Refusal | None:
    if refusal := why_not(game, action):  # [action.refused]
        return refusal
    _read(game, action).perform(game)
    resolve(game)  # module 04
    return None


def legal_actions(game: Game) -> list[Json]:
    """Ask the same judges that `act` asks, so the two cannot disagree. [action.legal]"""
    player = _to_act(game)
    return [
        action
        for name, kind in game.rules.commands.items()
        if _turn_refusal(game, kind, player) is None
        for command in kind.candidates(game, player)
        if command.refusal(game) is None
        for action in _write(game, name, command)
    ]


def _read(game: Game, action: Json) -> Command:
    kind = game.rules.commands[action["action"]]
    return kind(**{key: action[key] for key in kind.__match_args__ if key in action})


def _write(game: Game, name: str, command: Command) -> list[Json]:
    """A card is judged once, however many targets it then turns out to have."""
    action = {"action": name, **{key: x for key, x in vars(command).items() if x is not None}}
    return [action if id is None else {**action, "target": id} for id in command.aims(game)]


def _turn_refusal(game: Game, kind: type[Command], player: int) -> Refusal | None:
    if game.state.winner is not None:  # module 04
        return Refusal("GameOver", "The game has ended.")  # [death.hero]
    if game.state.choice and not kind.answers_a_choice:  # module 17
        return Refusal("ChoicePending", "A choice is waiting for its answer.")  # [choice.pending]
    if player != _to_act(game):  # [turn.own]
        return Refusal("NotYourTurn", f"It is for player {_to_act(game)} to act.")
    return None


def _to_act(game: Game) -> int:
    if game.state.choice:  # module 17
        return game.state.choice.player
    return game.state.current
