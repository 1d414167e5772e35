"""Phases, and the check between them at which a game is won."""

from engine.kernel.frames import Frame, frame
from engine.kernel.game import Game
from engine.kernel.turns import GameEnded
from engine.tavern.death import is_dying, remove_the_dead
from engine.tavern.weapons import remove_broken_weapons


def run_phases(game: Game, *phases: Frame) -> None:
    """Push phases, each with a check waiting underneath it.

    A phase is a step and all that it pushes. [death.deferred]
    """
    then_check = frame(check)
    game.push(*[each for phase in phases for each in (phase, then_check)])


def check(game: Game) -> None:
    if not game.needs_check:  # module 07
        return
    game.needs_check = False  # module 07
    if remove_the_dead(game):  # module 07
        game.push(frame(check))  # [death.chain]
    if remove_broken_weapons(game):  # module 14
        game.push(frame(check))
    standing = [player for player in game.state.players if not _has_fallen(game, player)]
    if len(standing) == 1:  # [death.hero]
        game.emit(GameEnded(winner=standing[0]))
    if not standing:  # module 07
        game.emit(GameEnded(winner="draw"))  # [death.draw]


def _has_fallen(game: Game, id: int) -> bool:
    return is_dying(game, id)
