"""What every game does first: begin, and create cards."""

from engine.kernel.cards import Json, Library
from engine.kernel.dice import DiceSet
from engine.kernel.events import CounterSet, Created, Moved, Noted
from engine.kernel.full_set.bounds import require_few_cards
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import State


def start_game(rules: Ruleset, library: Library, settings: Json) -> Game:
    """A game that has its dice, and nothing else yet."""
    game = Game(State(library), rules)
    game.emit(DiceSet(settings["seed"], tuple(settings["rolls"])))
    return game


def create(game: Game, name: str, player: int) -> int:
    """Make a new copy of a card, in no zone, and give its id."""
    require_few_cards(name, game.state.entities)  # full set
    id = game.state.next_id
    game.emit(Created(name, player))
    return id


RULES = Ruleset(
    events=(
        Created,
        Moved,
        CounterSet,
        Noted,  # module 07
    )
)
