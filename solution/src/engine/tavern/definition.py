"""The tavern game, as the harness sees it."""

from engine.kernel.definition import GameDefinition
from engine.tavern import cards, rules, setup, view, visibility

DEFINITION = GameDefinition(
    read_cards=cards.read_cards,
    printed_card=view.printed_card,
    new_game=setup.new_game,
    place=setup.place,
    view=view.view,
    rules=rules.TAVERN,  # module 02
    view_for=visibility.view_for,  # module 18
    log_for=visibility.log_for,  # module 18
)
