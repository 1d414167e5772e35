"""Commands: what a player asks for, checked in full before anything is done."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from engine.kernel.action_shape import shape_fault
from engine.kernel.cards import Json
from engine.kernel.frames import resolve
from engine.kernel.game import Game
from engine.kernel.steps import ACTING


class Refusal(NamedTuple):
    code: str
    message: str


# Made once, since listing the legal actions meets it for every kind of command.
_CHOICE_PENDING = Refusal("ChoicePending", "A choice is waiting for its answer.")  # module 17


@dataclass
class Command(ABC):
    """One kind of action. Its fields are the keys of the action's JSON."""

    player: int
    answers_a_choice: ClassVar[bool] = False  # module 17

    @classmethod
    @abstractmethod
    def candidates(cls, game: Game, player: int) -> Iterator["Command"]:
        """Every such command that might be legal. The refusals have the last word."""

    def refusal(self, game: Game) -> Refusal | None:
        """The reason to refuse it, if there is one. This reads the game and never writes to it."""
        return None

    def target_refusal(self, game: Game) -> Refusal | None:  # module 05
        """The reason to refuse its target, if there is one. It is asked after `refusal`."""
        return None

    def legal_targets(self, game: Game) -> Sequence[int | None]:  # module 05
        """The targets that `target_refusal` would accept. `None` stands for giving none."""
        return [None]

    @abstractmethod
    def perform(self, game: Game) -> None:
        """Carry it out. By now nothing can go wrong, so there is never anything to undo."""


def check_target(  # module 05
    target: int | None, targets: Sequence[int | None], takes_one: bool
) -> Refusal | None:
    if target in targets:  # [targeting.required]
        return None
    if target is None:
        return Refusal("TargetRequired", "It needs a target.")
    if not takes_one:
        return Refusal("TargetNotAllowed", "It takes no target.")
    return Refusal("IllegalTarget", f"It cannot be aimed at {target}.")


def why_not(game: Game, action: Json) -> Refusal | None:
    """The first reason to refuse an action, if there is one."""
    if unknown := _unknown_action(game, action):
        return unknown
    command = _read(game, action)
    return (
        _turn_refusal(game, type(command), command.player, to_act(game))
        or command.refusal(game)
        or command.target_refusal(game)  # module 05
    )


def act(game: Game, action: Json) -> Refusal | None:
    if refusal := why_not(game, action):  # [action.refused]
        return refusal
    _read(game, action).perform(game)
    resolve(game)  # module 04
    return None


def legal_actions(game: Game) -> list[Json]:
    """Every action that `act` would accept now.

    It asks the same judges that `act` asks, so the two cannot disagree. [action.legal]
    """
    player, actions = to_act(game), []
    for name, kind in game.rules.commands.items():
        if _turn_refusal(game, kind, player, acting=player) is None:
            for command in kind.candidates(game, player):
                if command.refusal(game) is None:
                    actions += _write(game, name, command)
    return actions


def _unknown_action(game: Game, action: Json) -> Refusal | None:
    """Refuse what cannot be read as one of this game's commands."""
    name = action.get("action") if isinstance(action, dict) else None
    if not isinstance(name, str) or name not in game.rules.commands:
        return Refusal("UnknownAction", f"This game has no action {name!r}.")
    if fault := shape_fault(game.rules.commands[name], action):
        return Refusal("UnknownAction", f"This is no {name!r} action. {fault}")
    return None


def _read(game: Game, action: Json) -> Command:
    kind = game.rules.commands[action["action"]]
    return kind(**{key: action[key] for key in kind.__match_args__ if key in action})


def _write(game: Game, name: str, command: Command) -> list[Json]:
    """A command as actions, one for each legal target. The rest of it is judged only once."""
    action = {"action": name}
    for key in command.__match_args__:
        if (x := getattr(command, key)) is not None:
            action[key] = x
    targets = command.legal_targets(game)
    return [action] if None in targets else [{**action, "target": id} for id in targets]


def _turn_refusal(game: Game, kind: type[Command], player: int, acting: int) -> Refusal | None:
    if game.state.winner is not None:  # module 04
        return Refusal("GameOver", "The game has ended.")
    if game.state.choice and not kind.answers_a_choice:  # module 17
        return _CHOICE_PENDING  # [choice.pending]
    if player != acting:  # [turn.own]
        return Refusal("NotYourTurn", f"It is for player {acting} to act.")
    return None


def to_act(game: Game) -> int:
    """The player whose move it is."""
    if choice := game.state.choice:  # module 17
        return choice.player
    if (acting := ACTING.get(game.state)) is not None:  # module 23
        return acting
    return game.state.current
