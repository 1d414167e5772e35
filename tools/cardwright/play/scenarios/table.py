"""A scenario's game, and the cards that its references stand for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.play.driver.game import Game
from cardwright.play.mismatch import Mismatch
from cardwright.play.views import SEATS, Located, checked_id, everything_in, locate
from cardwright.support.json_values import Json

_REFERENCE = re.compile(r"p([012]):(.+?)(?:#([0-9]{1,6}))?", re.DOTALL)


class Reference(NamedTuple):
    player: int
    name: str
    ordinal: int | None


def parse_reference(text: str) -> Reference | None:
    """The parts of `p0:NAME#2`, or None for a label."""
    if not (match := _REFERENCE.fullmatch(text)):
        return None
    player, name, ordinal = match.groups()
    return Reference(int(player), name, None if ordinal is None else int(ordinal))


def cards_in(side: Json, zone: str) -> list[Json]:
    """The cards that a scenario gives for one zone, each in its long form."""
    given = side.get(zone) or ()
    cards = [given] if isinstance(given, str | dict) else given
    return [{"card": card} if isinstance(card, str) else card for card in cards]


def _owner(found: Located, game: GameDefinition) -> int | None:
    """None for a card in a shared zone that does not say whose it is."""
    card = dict(found.card)
    owner: int | None = card.get("player") if found.zone in game.shared else found.player
    return card.get("owner", owner)


@dataclass
class Table:
    game: Game
    level: Level
    labels: dict[str, int] = field(default_factory=dict)
    # Each player's first set-up card of each name.
    firsts: dict[tuple[int, str], int] = field(default_factory=dict)
    remembered: set[int] = field(default_factory=set)
    # The action that the last step became.
    sent: Json | None = None

    @property
    def has_log(self) -> bool:
        return "log" in self.level.contract.calls

    def view(self) -> Json:
        """The view now. It is cached until the game may have changed, so change none of it."""
        return self.game.recent_view()

    def side(self, seat: str) -> Json:
        sides: list[Json] = self.view()["players"]
        if SEATS.index(seat) >= len(sides):
            raise Mismatch(f'there is no {seat}: the set-up has no "{seat}".', authoring=True)
        return sides[SEATS.index(seat)]

    def log(self) -> list[Json]:
        """The public events since set-up."""
        return [event.as_json() for event in self.game.log()] if self.has_log else []

    def remember(self, player: int, card: Json, id: int | None) -> None:
        """Lets references find a card of the set-up."""
        if id is None:
            raise Mismatch(f"the engine found no room for {SEATS[player]}'s {card['card']}.")
        self.remembered.add(id)
        self.firsts.setdefault((player, card["card"]), id)
        if (label := card.get("as")) is not None:
            if label in self.labels:
                raise Mismatch(f'two cards have the label "{label}".', authoring=True)
            self.labels[label] = id

    def remember_deck(self, player: int, cards: list[Json]) -> None:
        deck = self.side(SEATS[player])["deck"]
        if not self.level.game.is_in_course:
            dealt = cards[: max(0, len(cards) - len(deck))]
            deck = [*self._dealt_from_deck(player, dealt), *deck]
        expected, actual = [card["card"] for card in cards], [card["name"] for card in deck]
        if actual != expected:
            raise Mismatch(f"{SEATS[player]}'s deck is not the one asked for.", expected, actual)
        for card, in_deck in zip(cards, deck, strict=True):
            self.remember(player, card, in_deck["id"])

    def _dealt_from_deck(self, player: int, cards: list[Json]) -> Iterator[Json]:
        """Where these went, in a game whose own `new_game` deals from the top of a deck."""
        game = self.level.game
        free = [
            each
            for each in everything_in(self.view())
            if each.zone != "deck"
            and (each.player == player or each.zone in game.shared)
            and each.card["id"] not in self.remembered
        ]
        for card in cards:
            if found := next((each for each in free if each.name == card["card"]), None):
                free.remove(found)
                yield found.card

    def resolve(self, text: str) -> int:
        """The id that a reference means at this moment."""
        if text in self.labels:
            return self.labels[text]
        if text in SEATS and "id" in self.level.contract.view["player"]:
            return checked_id(self.side(text)["id"])
        if (reference := parse_reference(text)) is None:
            known = ", ".join(self.labels) or "none"
            raise Mismatch(
                f'"{text}" is neither a label (set-up gave {known}) nor of the form "p0:NAME".',
                authoring=True,
            )
        player, name, ordinal = reference
        if ordinal is not None:
            placed = self.level.game.scenarios.placed or ("deck",)
            return self._among(text, reference, ["board" if "board" in placed else placed[0]])
        if (player, name) in self.firsts:
            return self.firsts[player, name]
        return self._search(text, reference)

    def find(self, text: str) -> Located:
        if (found := locate(self.view(), self.resolve(text))) is None:
            raise Mismatch(f'"{text}" is in no zone of the view.')
        return found

    def _search(self, text: str, reference: Reference) -> int:
        """For a name that set-up did not give. What has an `owner` goes by that, wherever it is."""
        (player, name, _), game = reference, self.level.game
        self.side(SEATS[player])
        found = [
            each
            for each in everything_in(self.view())
            if each.name == name and _owner(each, game) in (player, None)
        ]
        if not found:
            raise Mismatch(f'"{text}" means nothing: {SEATS[player]} has no {name} anywhere.')
        # Cards in play first, then those that are held, and then the rest.
        order = sorted(game.zones, key=lambda z: (bool(game.zones[z].only), z == "hand"))
        order = [*(zone for zone in order if game.zones[zone].part == "card"), *game.shared, *order]
        return checked_id(min(found, key=lambda each: order.index(each.zone)).card["id"])

    def _among(self, text: str, reference: Reference, zones: list[str]) -> int:
        side = self.side(SEATS[reference.player])
        rows = (self.view()[z] if z in self.level.game.shared else side[z] for z in zones)
        held = (row if isinstance(row, list) else [row] for row in rows)
        cards = (card for zone in held for card in zone if card)
        found: list[int] = [card["id"] for card in cards if card["name"] == reference.name]
        index = 0 if reference.ordinal is None else reference.ordinal - 1
        if not 0 <= index < len(found):
            where = f"{SEATS[reference.player]}'s {' or '.join(zones)}"
            raise Mismatch(f'"{text}" means no card: there are {len(found)} in {where}.')
        return found[index]
