"""References in the stack game and the heist, which also reach players, triggers and dice."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from cardwright.course.games import STACK, CardGame
from cardwright.documents.mentions import strings_in
from cardwright.engines.faults import ContractError, SetUpWrongly, WrongResult
from cardwright.play.driver.views import checked_id, everything_in
from cardwright.play.scenarios.results import Json, Mismatch
from cardwright.play.scenarios.table import SEATS, Table, parse_reference

TRIGGER = "trigger:"

_DIE = re.compile(r"d\d+")
# How the driver's messages name a declaration, such as `.target(...)`.
_DECLARATION = re.compile(r"`\.(\w+)\((.*?)\)`")
_ZONES_OF_CARDS = (
    *("board", "leaders", "gear", "hand", "face_down"),
    *("deck", "graveyard", "exile", "gone", "stack"),
)


class LaterTable(Table):
    def resolve(self, text: str) -> int:
        if text in self.labels:
            return self.labels[text]
        if text in SEATS:
            return checked_id(self.side(text)["id"])
        if text.startswith(TRIGGER):
            return self._newest_trigger(text)
        if (reference := parse_reference(text)) is None:
            return super().resolve(text)
        player, name, ordinal = reference
        self.side(SEATS[player])
        if ordinal is not None or (player, name) in self.firsts:
            return super().resolve(text)
        # A die goes by its owner, wherever it has been taken.
        found = [
            each
            for each in everything_in(self.view())
            if each.name == name and dict(each.card).get("owner", each.player) == player
        ]
        if not found:
            raise Mismatch(f'"{text}" means nothing: {SEATS[player]} has no {name} anywhere.')
        order = {zone: at for at, zone in enumerate(_ZONES_OF_CARDS)}
        return checked_id(min(found, key=lambda each: order.get(each.zone, len(order))).card["id"])

    def _newest_trigger(self, text: str) -> int:
        source = self.resolve(text.removeprefix(TRIGGER))
        stacked = [event for event in self.log() if event["event"] == "TriggerStacked"]
        waiting = [each.card for each in everything_in(self.view()) if each.zone == "waiting"]
        ids = [each["id"] for each in (*stacked, *waiting) if each["source"] == source]
        if not ids:
            raise Mismatch(f'"{text}" means nothing: that card has not triggered.')
        return checked_id(ids[-1])


@contextmanager
def as_mismatch() -> Iterator[None]:
    """What the driver finds wrong, said of a scenario and its keys."""
    try:
        yield
    except (SetUpWrongly, WrongResult, ContractError) as fault:
        authoring = fault.status == "set-up-wrongly"
        if isinstance(fault, ContractError) and not authoring:
            raise
        message = _DECLARATION.sub(_as_key, fault.message).replace("he test", "he scenario")
        raise Mismatch(message, authoring=authoring) from None


def cards_named(scenario: Json, game: CardGame) -> Iterator[str]:
    """The name of each card that a scenario of this game mentions."""
    setup = scenario.get("setup", {})
    steps = scenario.get("steps", ())
    sides = [setup.get(seat, {}) for seat in SEATS if seat in setup or seat != SEATS[-1]]
    later = [each for step in steps for each in step.get("that", ())]
    for holder in (*sides, *later, *scenario.get("expect", ())):
        for card in (card for zone in _ZONES_OF_CARDS for card in holder.get(zone, ())):
            yield card if isinstance(card, str) else card["card"]
    if game == STACK and any("deck" not in side for side in sides):
        yield game.filler
    for text in strings_in([steps, scenario.get("expect")]):
        reference = parse_reference(text.removeprefix(TRIGGER))
        if reference and not _DIE.fullmatch(reference.name):
            yield reference.name


def _as_key(declaration: re.Match[str]) -> str:
    call, given = declaration.groups()
    key = "targets" if call == "target" else call
    return f'"{key}"' if given == "..." else f'{given} in "{key}"'
