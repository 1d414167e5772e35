"""Phases, and the check between them at which a game is won."""

from engine.kernel.frames import Frame, frame
from engine.kernel.game import Game
from engine.kernel.turns import GameEnded
from engine.tavern.death import is_dying, remove_the_dead
from engine.tavern.players import hero
from engine.tavern.weapons import remove_broken_weapons


def run_phases(game: Game, *phases: Frame) -> None:
    """Push phases, each with a check waiting underneath it.

    A phase is a step and all that it pushes. [death.deferred]
    """
    then_check = frame(check)
    game.push(*[each for phase in phases for each in (phase, then_check)])


def check(game: Game) -> None:
    if "checked" in game.memo:  # module 11
        return  # Most phases change nothing, and then the last check still stands.
    game.memo["checked"] = True  # module 11
    if remove_the_dead(game):  # module 07
        game.push(frame(check))  # [death.chain]
    remove_broken_weapons(game)  # module 14
    standing = [player for player in game.state.players if not _has_fallen(game, hero(player))]
    if len(standing) == 1:  # [death.hero]
        game.emit(GameEnded(winner=standing[0]))
    if not standing:  # module 07
        game.emit(GameEnded(winner="draw"))  # [death.draw]


def _has_fallen(game: Game, id: int) -> bool:
    return is_dying(game, id)
