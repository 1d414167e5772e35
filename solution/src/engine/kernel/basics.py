"""The moves that every card game makes: create a card, roll, shuffle."""

from engine.kernel.events import CounterSet, Created, DiceSet, Moved, Noted, Shuffled
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset


def create(game: Game, name: str, player: int) -> int:
    id = game.state.next_id
    game.emit(Created(name, player))
    return id


def roll(game: Game, sides: int) -> int:  # module 05
    number, dice = game.state.dice.roll(sides)
    game.emit(DiceSet(dice.state, dice.scripted))
    return number


def shuffle(game: Game, player: int, zone: str) -> None:
    order, dice = list(game.state.zone(player, zone)), game.state.dice
    for last in range(len(order) - 1, 0, -1):  # [random.shuffle]
        other, dice = dice.roll(last + 1)
        order[last], order[other] = order[other], order[last]
    game.emit(DiceSet(dice.state, dice.scripted))
    game.emit(Shuffled(player, zone, tuple(order)))


RULES = Ruleset(
    events=(
        Created,
        Moved,
        CounterSet,
        DiceSet,
        Shuffled,
        Noted,  # module 07
    )
)
