"""How one game's scenarios are set up and played. A game's `scenarios.py` may refine it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.course.levels import Level
from cardwright.engines.faults import ContractError, SetUpWrongly, WrongResult
from cardwright.play.declarations import require_declared_refusal
from cardwright.play.driver.session import Session
from cardwright.play.mismatch import Mismatch
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.scenarios.expectations import Checks, usual_checks
from cardwright.play.scenarios.own_game_steps import require_references_under_id_keys
from cardwright.play.scenarios.table import Table, cards_in, parse_reference
from cardwright.play.views import PLAYERS, SEATS
from cardwright.support.json_values import Json, strings_in

# How the driver's messages name a declaration, such as `.target(...)`.
_DECLARATION = re.compile(r"`\.(\w+)\((.*?)\)`")


class Dialect:
    """By default a step is one action of the contract, and a set-up follows the definition."""

    table: type[Table] = Table

    def __init__(self, game: GameDefinition) -> None:
        self.game = game

    def checks(self) -> Checks:
        return usual_checks(self.game)

    def set_up(self, session: Session, setup: Json, seed: int) -> Table:
        sides = sides_in(setup)
        seats: Json = dict(zip(SEATS, map(self.seat, sides), strict=False))
        with as_mismatch():
            game = session.new_game(seed=seed, rolls=setup.get("rolls", ()), **seats)
            table = self.table(game, session.level)
            for player, side in enumerate(sides):
                for zone in self.game.scenarios.placed:
                    for card in cards_in(side, zone):
                        given = {key: card[key] for key in self.game.placement if key in card}
                        details = with_ids_changed(given, table.resolve)
                        placed = game.place(player, card["card"], zone, **details)
                        table.remember(player, card, placed)
                if "deck" in side:
                    table.remember_deck(player, cards_in(side, "deck"))
            game.clear_log()
        return table

    def attempt(self, table: Table, step: Json) -> str | None:
        """Takes a step as the player whose move it is. Gives the code, if it was refused."""
        game = table.game
        keys = {key: value for key, value in step.items() if key not in ("op", "refused")}
        if not self.game.is_in_course:
            require_references_under_id_keys(keys, self.game, step["op"])
        with as_mismatch():
            keys = _with_player_numbers(with_ids_changed(keys, table.resolve))
            player = game.current if game.to_act is None else game.to_act
            table.sent = {"action": step["op"], "player": player, **keys}
            if code := game.act(table.sent):
                require_declared_refusal(self.game, code)
            return code

    def cards_needed(self, scenario: Json, cards: Sequence[Json]) -> Iterator[str]:
        """The name of each card that a scenario mentions, given the library's cards."""
        steps = scenario.get("steps", ())
        checked = [each for step in steps for each in step.get("that", ())]
        zones = self.game.zones | self.game.shared
        of_cards = [key for key, zone in zones.items() if zone.part in ("card", "item")]
        for holder in (*sides_in(scenario.get("setup", {})), *checked, *scenario.get("expect", ())):
            yield from (card["card"] for zone in of_cards for card in cards_in(holder, zone))
        for text in strings_in([steps, scenario.get("expect")]):
            if (reference := parse_reference(text)) is not None:
                yield reference.name

    def cards_implied(self, scenario: Json, cards: Sequence[Json], level: Level) -> list[str]:
        """The cards that its set-up would use if the library had them, without naming them."""
        return [self.game.cards.filler] if self.game.cards.filler else []

    def first_module_for(self, scenario: Json) -> int:
        """The module from which the implied cards that it needs are used."""
        return 0

    def scenarios_implied(self, card: Json) -> list[Json]:
        """For a card with no text, what shows the printed numbers that `list_cards` does not."""
        return []

    def seat(self, side: Json) -> Json:
        """What one player's set-up says of their seat in `new_game`."""
        deck = {"deck": [card["card"] for card in cards_in(side, "deck")]} if "deck" in side else {}
        keys = (key for key in self.game.seat if key not in self.game.scenarios.placed)
        return deck | {key: _with_player_numbers(side[key]) for key in keys if key in side}


def dialect_of(game: GameDefinition) -> Dialect:
    return game.extension("scenarios", "DIALECT", Dialect)(game)


def cards_lacking(scenario: Json, cards: Sequence[Json], game: GameDefinition) -> tuple[str, ...]:
    """Each card that it needs and these lack, in the order of first mention."""
    known = {card["name"] for card in cards if is_card(card)}
    known |= {card["shownAs"] for card in cards if "shownAs" in card}
    needed = dialect_of(game).cards_needed(scenario, cards)
    return tuple(dict.fromkeys(name for name in needed if name not in known))


def sides_in(setup: Json) -> list[Json]:
    return [setup.get(seat, {}) for seat in SEATS if seat in setup or seat in PLAYERS]


@contextmanager
def as_mismatch() -> Iterator[None]:
    """Says what the driver finds wrong in terms of a scenario and its keys."""
    try:
        yield
    except (SetUpWrongly, WrongResult, ContractError) as fault:
        authoring = fault.status == "set-up-wrongly"
        if isinstance(fault, ContractError) and not authoring:
            raise
        message = _DECLARATION.sub(_as_key, fault.message).replace("he test", "he scenario")
        raise Mismatch(message, authoring=authoring) from None


def _as_key(declaration: re.Match[str]) -> str:
    call, given = declaration.groups()
    key = "targets" if call == "target" else call
    return f'"{key}"' if given == "..." else f'{given} in "{key}"'


def _with_player_numbers(value: Any) -> Any:
    """A file says "p1" where the contract says 1."""
    if isinstance(value, list):
        return list(map(_with_player_numbers, value))
    if isinstance(value, dict):
        return {key: SEATS.index(each) if each in SEATS else each for key, each in value.items()}
    return value
