"""Commands: what a player asks for, checked in full before anything is done."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from engine.kernel.action_shape import shape_fault
from engine.kernel.cards import Json
from engine.kernel.frames import resolve
from engine.kernel.game import Game
from engine.kernel.steps import ACTING


class Refusal(NamedTuple):
    code: str
    message: str


@dataclass
class Command(ABC):
    """One kind of action. Its fields are the keys of the action's JSON."""

    player: int
    answers_a_choice: ClassVar[bool] = False  # module 17

    @classmethod
    def candidates(cls, game: Game, player: int) -> Iterable["Command"]:
        """Every such command that might be legal. The refusals have the last word."""
        return [cls(player)]

    @classmethod
    def legal(cls, game: Game, stem: Json) -> list[Json]:
        """Every legal action of this kind. Each has the keys of `stem`: `action` and `player`.

        A kind with many candidates may put them to its judge without making a command of each.
        """
        return accepted(game, stem, cls.candidates(game, stem["player"]))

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
    return _unknown_action(game, action) or _refusal(game, _read(game, action))


def act(game: Game, action: Json) -> Refusal | None:
    # [action.refused]
    if refusal := _unknown_action(game, action) or _refusal(game, command := _read(game, action)):
        return refusal
    command.perform(game)
    resolve(game)  # module 04
    return None


def legal_actions(game: Game) -> list[Json]:
    """Every action that `act` would accept now.

    It asks the same judges that `act` asks, so the two cannot disagree. [action.legal]
    """
    if game.state.winner is not None:  # module 04
        return []
    game.effort = 0  # full set
    player, actions = to_act(game), []
    is_asking = game.state.choice is not None  # module 17
    for name, kind in game.rules.commands.items():
        if kind.answers_a_choice != is_asking:  # module 17
            continue
        actions += kind.legal(game, {"action": name, "player": player})
    return actions


def accepted(game: Game, stem: Json, candidates: Iterable[Command]) -> list[Json]:
    """The candidates that pass their judge, written as actions."""
    actions = []
    for command in candidates:
        if command.refusal(game) is None:
            actions += _write(game, stem, command)
    return actions


def aimed(action: Json, targets: Sequence[int | None]) -> list[Json]:  # module 05
    """An action once for each of its targets."""
    return [action] if None in targets else [{**action, "target": id} for id in targets]


def _refusal(game: Game, command: Command) -> Refusal | None:
    if game.state.winner is not None:  # module 04
        return Refusal("GameOver", "The game has ended.")
    if game.state.choice and not command.answers_a_choice:  # module 17
        return Refusal("ChoicePending", "A choice is waiting for its answer.")  # [choice.pending]
    if command.player != to_act(game):  # [turn.own]
        return Refusal("NotYourTurn", f"It is for player {to_act(game)} to act.")
    game.effort = 0  # full set
    refusal = command.refusal(game)
    refusal = refusal or command.target_refusal(game)  # module 05
    return refusal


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
    keys: Iterable[Any] = map(action.get, kind.__match_args__)
    return kind(*keys)


def _write(game: Game, stem: Json, command: Command) -> list[Json]:
    """A command as actions, one for each legal target. The rest of it is judged only once."""
    keys = {key: x for key, x in vars(command).items() if x is not None}
    return aimed(stem | keys, command.legal_targets(game))


def to_act(game: Game) -> int:
    """The player whose move it is."""
    if choice := game.state.choice:  # module 17
        return choice.player
    if (acting := ACTING.get(game.state)) is not None:  # module 23
        return acting
    return game.state.current
