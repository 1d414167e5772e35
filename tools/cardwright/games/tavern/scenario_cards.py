"""The cards that a tavern scenario names, wherever it names them."""

from collections.abc import Iterator, Sequence

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.games.tavern.scenario_setup import DEFAULT_CLASS, HERO, deck_of, hero_of
from cardwright.play.scenarios.table import cards_in, parse_reference
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import Json

_SETUP_ZONES = ("board", "hand", "deck", "weapon", "secrets")
_NAMING_KEYS = ("board", "hand", "secrets", "attachments", "weapon")


def cards_named(scenario: Json, cards: Sequence[Json], game: GameDefinition) -> Iterator[str]:
    sides = [scenario.get("setup", {}).get(player, {}) for player in PLAYERS]
    for given in sides:
        side = given | {"deck": deck_of(given, game)}
        yield from (card["card"] for zone in _SETUP_ZONES for card in cards_in(side, zone))
        yield from [side["hero"]] if "hero" in side else ()
    labels = {c.get("as") for side in sides for zone in _SETUP_ZONES for c in cards_in(side, zone)}
    expectations, turns_ended = list(scenario.get("expect", ())), 0
    for step in scenario.get("steps", ()):
        yield from _referred_to(step)
        for pick in (pick for pick in step.get("cards", ()) if pick not in labels):
            yield from _referred_to({"card": pick}) if parse_reference(pick) else [pick]
        expectations += step.get("that", ())
        if step["op"] == "end_turn" and not step.get("refused"):
            turns_ended += 1
        elif step["op"] == "power" and not hero_of(side := sides[turns_ended % 2], cards):
            yield f"the {side.get('class', DEFAULT_CLASS)}'s hero power"
    for expectation in expectations:
        yield from _referred_to(expectation)
        for key in _NAMING_KEYS:
            yield from (card["card"] for card in cards_in(expectation, key))
        for event in expectation.get("log", ()):
            yield from _referred_to(event)


def _referred_to(table: Json) -> Iterator[str]:
    for key, value in table.items():
        reference = parse_reference(str(value)) if key in ID_FIELDS else None
        if reference and reference.name != HERO:
            yield reference.name
