"""Death: being mortally wounded is one moment, and leaving the board is another."""

from dataclasses import dataclass

from engine.kernel.decks import GRAVEYARD
from engine.kernel.events import Event, Noted
from engine.kernel.filters import Filter, Itself
from engine.kernel.game import Game
from engine.kernel.language import Context, Selector
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, State
from engine.kernel.stats import stat
from engine.kernel.triggers import Pattern
from engine.tavern.play_area import in_play, minions


@dataclass
class Destroyed(Event):
    target: int

    affects_health = True

    def apply(self, state: State) -> None:
        state.set_counter(self.target, "destroyed", 1)


@dataclass
class Died(Event):
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)


def is_dying(game: Game, id: int) -> bool:
    counters = game.state.entities[id].counters
    doomed = counters.get("damage", 0) >= stat(game, id, "health") or "destroyed" in counters
    return doomed and in_play(game, id)  # [death.mortal-wound]


def remove_the_dead(game: Game) -> bool:
    """Send every dying minion to the graveyard, and say whether there were any.

    It finds them all, and then removes them all, in one step. [death.simultaneous]
    """
    dying = _dying_minions(game)
    if not dying:
        return False
    for player in game.state.players:
        game.emit(Noted(_row_name(player), game.state.zones[player, BOARD]))
    for id in sorted(dying, key=lambda id: game.state.entities[id].order_of_play):  # [death.order]
        game.emit(Died(id))
    return True


def _dying_minions(game: Game) -> list[int]:
    found = []
    for id in minions(game):
        counters, printed = game.state.entities[id].counters, game.state.entities[id].card.stats
        maximum = printed["health"]
        # Between steps each maximum has been settled, so no aura need be asked again.
        maximum = counters.get("damaged_from", maximum)  # module 08
        if counters.get("damage", 0) >= maximum or "destroyed" in counters:
            found.append(id)
    return found


def left_a_gap(game: Game, id: int, player: int) -> bool:
    row = game.state.notes.get(_row_name(player), ())
    return id in row and game.state.entities[id].zone == GRAVEYARD


def take_place_of(game: Game, dead: int, token: int) -> int:
    """Where a token goes to stand in a dead minion's place. [death.position]

    An index saved at death would go stale as other gaps close and fill. The row as it stood,
    with each token written into it, does not.
    """
    player = game.state.entities[dead].player
    row, board = game.state.notes[_row_name(player)], game.state.zones[player, BOARD]
    gap = row.index(dead)
    game.emit(Noted(_row_name(player), (*row[:gap], token, *row[gap:])))
    return max((board.index(id) + 1 for id in row[:gap] if id in board), default=0)


def note_beside(game: Game, maker: int, token: int) -> None:
    """Write a living minion's token into the noted row, so that gaps to its right stay there."""
    name = _row_name(game.state.entities[maker].player)
    if maker in (row := game.state.notes.get(name, ())):
        at = row.index(maker) + 1
        game.emit(Noted(name, (*row[:at], token, *row[at:])))


def note_replacement(state: State, old: int, new: int) -> None:  # module 19
    """Write a minion into the noted row in place of the one that turned into it."""
    name = _row_name(state.entities[old].player)
    state.notes[name] = tuple(new if id == old else id for id in state.notes.get(name, ()))


def _row_name(player: int) -> str:
    return f"row of player {player} before the last deaths"


@dataclass(frozen=True)
class Destroy:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        for target in self.to.select(game, context):
            destroy(game, target)


def destroy(game: Game, id: int) -> None:
    if in_play(game, id) and not game.state.entities[id].counter("destroyed"):
        game.emit(Destroyed(id))  # [death.destroy]


# A Deathrattle is an ordinary trigger that works from the graveyard. [death.deathrattle]
_OWN_DEATH = Pattern("deathrattle", Died, "id", Filter((Itself(True),)))

RULES = Ruleset(
    events=(Destroyed, Died),
    words={
        "effect.destroy": lambda read, it: Destroy(read.selector(it["to"])),
        "abilities.deathrattle": lambda read, it: [_OWN_DEATH.trigger(GRAVEYARD, read.effects(it))],
    },
)
