"""A game's definition: all that the harness needs in order to play it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.kernel.cards import Card, Json, Library
from engine.kernel.game import Game
from engine.kernel.ruleset import Ruleset


class GameDefinition(NamedTuple):
    read_cards: Callable[[list[Json]], Iterable[Card]]
    printed_card: Callable[[Card], Json]
    new_game: Callable[[Library, Json], Game]
    place: Callable[[Game, Json], int | None]
    view: Callable[[Game], Json]
    rules: Ruleset  # module 02
    view_for: Callable[[Game, int], Json]  # module 18
    log_for: Callable[[Game, int], list[Json]]  # module 18
