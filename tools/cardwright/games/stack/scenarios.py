"""The stack game's scenarios: steps that make several moves, and references to triggers."""

from collections.abc import Iterator, Sequence
from typing import cast

from cardwright.engines.faults import Refused
from cardwright.games.stack.driver import StackGame
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.dialect import Dialect, as_mismatch, sides_in
from cardwright.play.scenarios.table import Table, parse_reference
from cardwright.play.views import checked_id, everything_in
from cardwright.support.json_values import Json, strings_in

TRIGGER = "trigger:"


class StackTable(Table):
    def resolve(self, text: str) -> int:
        if text in self.labels or not text.startswith(TRIGGER):
            return super().resolve(text)
        source = self.resolve(text.removeprefix(TRIGGER))
        stacked = [event for event in self.log() if event["event"] == "TriggerStacked"]
        waiting = [each.card for each in everything_in(self.view()) if each.zone == "waiting"]
        ids = [each["id"] for each in (*stacked, *waiting) if each["source"] == source]
        if not ids:
            raise Mismatch(f'"{text}" means nothing: that card has not triggered.')
        return checked_id(ids[-1])


class StackDialect(Dialect):
    table = StackTable

    def attempt(self, table: Table, step: Json) -> str | None:
        game = cast(StackGame, table.game)
        with as_mismatch():
            try:
                match step["op"]:
                    case "cast":
                        _cast(table, game, step)
                    case "resolve":
                        game.resolve_top()
                    case "resolve_all":
                        game.resolve_all()
                    case "advance":
                        game.advance_to(step["to"])
                    case "end_turn":
                        game.next_turn()
                    case "begin_cast":
                        return super().attempt(table, step | {"op": "cast"})
                    case _:
                        return super().attempt(table, step)
            except Refused as refusal:
                return refusal.code
        return None

    def cards_needed(self, scenario: Json, cards: Sequence[Json]) -> Iterator[str]:
        yield from super().cards_needed(scenario, cards)
        filler = self.game.cards.filler
        if filler and any("deck" not in side for side in sides_in(scenario.get("setup", {}))):
            yield filler
        for text in strings_in([scenario.get("steps"), scenario.get("expect")]):
            if reference := parse_reference(text.removeprefix(TRIGGER)):
                yield reference.name


def _cast(table: Table, game: StackGame, step: Json) -> None:
    spell = game.cast(table.resolve(step["card"]))
    spell = spell.target(*map(table.resolve, step.get("targets", ())))
    if "modes" in step:
        spell = spell.modes(*step["modes"])
    if "x" in step:
        spell = spell.x(step["x"])
    if "pay_with" in step:
        spell = spell.pay_with(*map(table.resolve, step["pay_with"]))
    spell.put_on_stack()


DIALECT = StackDialect
