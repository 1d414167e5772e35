"""Writing a moment of a game as a scenario. A game's `positions.py` may refine it."""

from collections.abc import Iterator, Sequence
from typing import Any

from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.play.actions import Action
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.scenarios.dialect import dialect_of
from cardwright.play.snapshots import Snapshot
from cardwright.play.views import (
    SEATS,
    Located,
    View,
    everything_in,
    is_pending,
    player_to_act,
    unordered_zones,
)
from cardwright.support.json_values import Json

# An action, after the view in which it was taken.
Move = tuple[View, Action]

_NOT_SAID_OF_AN_EVENT = ("player", "winner", "owner")


class PositionWriter:
    """Writes one scenario. It opens on p0's turn, so the players may have to move round."""

    def __init__(self, game: GameDefinition) -> None:
        self.game = game
        # What the scenario calls each player, and each card of its set-up.
        self.seats: list[str] = []
        self.labels: dict[int, str] = {}

    def can_start_at(self, masked: View) -> bool:
        """A scenario opens in a quiet main step, with nobody out."""
        view = dict(masked)
        is_quiet = not is_pending(masked) and player_to_act(view) == view["current"]
        is_full = not any(dict(side).get("out") for side in view["players"])
        return view.get("step", "main") == "main" and is_quiet and is_full

    def play(self, moves: Sequence[Move], seats: Sequence[Json]) -> Json:
        """The set-up and steps. `seats` are those that the real game began with."""
        view, count = moves[0][0], len(seats)
        self.seats = [SEATS[(player - view["current"]) % count] for player in range(count)]
        sides = map(self._side, map(dict, view["players"]), self.seats, seats)
        setup = dict(sorted(zip(self.seats, sides, strict=True)))
        return {"setup": setup, "steps": [self.step(*move) for move in moves]}

    def facts(self, snapshot: Snapshot, level: Level) -> list[Json]:
        """All that a scenario can expect of this moment, the plainest first."""
        checks, found = dialect_of(self.game).checks(), list[Json]()
        unsettled = [(SEATS[player], zone) for player, zone in unordered_zones(snapshot.view)]
        for seat, side in zip(SEATS, snapshot.view["players"], strict=False):
            keys = {key: row for key, row in checks.player_keys.items() if row.is_fact_at(level)}
            keys = {key: row for key, row in keys.items() if (seat, key) not in unsettled}
            found += [{"player": seat, key: row.read(side)} for key, row in keys.items()]
            found += self._about_the_board(seat, dict(side).get("board", []))
        moment = {key: row for key, row in checks.moment.items() if row.is_fact_at(level)}
        found += [{key: row.read(snapshot.view)} for key, row in moment.items()]
        return [*found, {"log": list(map(_without_references, snapshot.log or ()))}]

    def _about_the_board(self, seat: str, board: list[Json]) -> Iterator[Json]:
        stats = dialect_of(self.game).checks().card_keys.keys() - {"cost", *ID_FIELDS}
        for at, card in enumerate(board, start=1):
            ordinal = sum(each["name"] == card["name"] for each in board[:at])
            reference = f"{seat}:{card['name']}#{ordinal}"
            shown = (key for key, value in card.items() if key in stats and value is not None)
            yield from ({"card": reference, key: card[key]} for key in shown)

    def _side(self, side: Json, name: str, seat: Json) -> Json:
        written = {key: side[key] for key in self.game.seat if isinstance(side.get(key), int)}
        for zone in (*self.game.scenarios.placed, "deck"):
            if side.get(zone) or (zone == "deck" and zone in side):
                written[zone] = [self._placed(dict(card), zone) for card in side[zone]]
        return written

    def _placed(self, card: Json, zone: str) -> Json:
        label = self.labels[card["id"]] = f"card{len(self.labels)}"
        state = {key: card[key] for key in self.game.placement if card.get(key)}
        if zone == "board" and "damage" in self.game.placement and card.get("max_health"):
            state["damage"] = card["max_health"] - card["health"]
        details = with_ids_changed({k: v for k, v in state.items() if v}, self.labels.__getitem__)
        return {"card": card["name"], "as": label, **details}

    def step(self, view: View, action: Action) -> Json:
        keys = {key: value for key, value in action.items() if key not in ("action", "player")}
        return {"op": action["action"]} | with_ids_changed(keys, lambda id: self.name(view, id))

    def name(self, view: View, id: int) -> str:
        """The reference by which a step would know something."""
        if id in self.labels:
            return self.labels[id]
        found = next((each for each in everything_in(view) if each.card["id"] == id), None)
        return "nothing" if found is None else self._reference(view, found)

    def _reference(self, view: View, found: Located) -> str:
        if found.zone == "player":
            return self.seats[found.player]
        card = dict(found.card)
        reference = f"{self.seats[card.get('owner', found.player)]}:{card.get('name', found.zone)}"
        if found.zone != "board":
            return reference
        row = view["players"][found.player]["board"]
        namesakes = [each["id"] for each in row if each["name"] == found.name]
        return f"{reference}#{namesakes.index(card['id']) + 1}"


def position_writer(game: GameDefinition) -> PositionWriter:
    return game.extension("positions", "WRITER", PositionWriter)(game)


def _without_references(event: Json) -> dict[str, Any]:
    unsaid = (*ID_FIELDS, *_NOT_SAID_OF_AN_EVENT)
    return {key: value for key, value in event.items() if key not in unsaid}
