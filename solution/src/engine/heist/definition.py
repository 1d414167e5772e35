"""The heist game, as the harness sees it."""

from engine.heist import cards, rules, setup, view
from engine.kernel.definition import GameDefinition

DEFINITION = GameDefinition(
    rules=rules.HEIST,
    read_cards=cards.read_cards,
    printed_card=view.printed_card,
    new_game=setup.new_game,
    place=setup.place,
    view=view.view,
    view_for=view.view_for,
    log_for=view.log_for,
)
