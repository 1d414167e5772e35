"""Items: the spells and triggers on the stack.

Both are entities, so one set of rules targets, counters and resolves them. What was decided as
an item went on the stack is kept in its counters and its `targets`.
"""

from engine.kernel.cards import Card
from engine.kernel.decks import GRAVEYARD
from engine.kernel.entities import Entity
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.state import NOWHERE
from engine.stack.table import EXILE, STACK


def the_stack(game: Game) -> list[int]:
    """The items on the stack, bottom first.

    Each player has a zone of that name, and arrival order merges them.
    """
    items = (id for player in game.state.players for id in game.state.zones[player, STACK])
    return sorted(items, key=lambda id: game.state.entities[id].order_of_play)


def is_trigger(item: Entity) -> bool:
    return item.card.type == "trigger"


def mode_counter(index: int) -> str:
    return f"mode {index}"


def chosen_modes(item: Entity) -> list[int]:
    return [index for index in range(len(item.card.modes)) if item.counter(mode_counter(index))]


def texts(item: Entity) -> list[Card]:
    """What it will do: its chosen modes in printed order, or its only text. [stack.modes]"""
    return [item.card.modes[index] for index in chosen_modes(item)] or [item.card]


def context_of(item: Entity) -> Context:
    """The context in which an item's text runs.

    A trigger speaks for the card that it came from, and a spell for itself.
    """
    if not is_trigger(item):
        return Context(item.id, item.player, amount=item.counter("x"))  # [stack.x]
    source, subject, amount = map(item.counter, ("source", "subject", "amount"))
    return Context(source, item.player, subject=subject, amount=amount)


def destination(item: Entity) -> str:
    """Where an item goes once it has resolved, fizzled or been countered."""
    if is_trigger(item):
        return NOWHERE
    return EXILE if item.counter("echoed") else GRAVEYARD  # [stack.echo]
