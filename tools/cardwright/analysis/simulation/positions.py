"""A moment of a stack game or a heist, written as a scenario's set-up, steps and expectations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from cardwright.analysis.simulation.comparing import Move
from cardwright.course.contract import ID_FIELDS
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View, everything_in
from cardwright.play.scenarios.dialects import dialect_at
from cardwright.play.scenarios.later_games.table import TRIGGER
from cardwright.play.scenarios.results import Snapshot
from cardwright.play.scenarios.table import SEATS

# Hosts come before their gear.
_ZONES = ("board", "leaders", "face_down", "gear", "hand", "deck", "graveyard", "exile")
_STATS = ("attack", "health", "max_health", "tapped", "power", "spent")
_SAID_OF_AN_EVENT = ("event", "amount", "trigger", "step", "about", "value")


def can_start_at(view: View) -> bool:
    """A scenario opens in a quiet main step, with nobody out."""
    view = dict(view)
    is_quiet = not (view["choice"] or view.get("stack")) and view["to_act"] == view["current"]
    is_full = not any(dict(side).get("out") for side in view["players"])
    return view["step"] == "main" and is_quiet and is_full


def as_play(moves: Sequence[Move], seats: Sequence[Json]) -> Json:
    """A scenario opens on p0's turn, so the players may have to move round."""
    view, count = moves[0][0], len(seats)
    writer = _Writer([SEATS[(player - view["current"]) % count] for player in range(count)])
    setup = dict(sorted(zip(writer.seats, map(writer.side, view["players"]), strict=True)))
    return {"setup": setup, "steps": [writer.step(*move) for move in moves]}


def facts(snapshot: Snapshot, module: int) -> list[Json]:
    """All that a scenario can expect of this moment, the plainest first."""
    checks, view = dialect_at(module).checks, snapshot.view
    found: list[Json] = []
    for seat, side in zip(SEATS, view["players"], strict=False):
        found += [{"player": seat, key: row.read(side)} for key, row in checks.player_keys.items()]
        found += _about_the_board(seat, side["board"])
    found += [{key: read(view)} for key, read in checks.moment.items()]
    log = [{key: event[key] for key in _SAID_OF_AN_EVENT if key in event} for event in snapshot.log]
    return [*found, {"log": log}]


def _about_the_board(seat: str, board: list[Json]) -> Iterator[Json]:
    for at, card in enumerate(board, start=1):
        ordinal = sum(each["name"] == card["name"] for each in board[:at])
        reference = f"{seat}:{card['name']}#{ordinal}"
        yield from ({"card": reference, k: card[k]} for k in _STATS if card.get(k) is not None)


@dataclass
class _Writer:
    # What the scenario calls each player.
    seats: list[str]
    labels: dict[int, str] = field(default_factory=dict)

    def side(self, masked: Json) -> Json:
        side = dict(masked)
        seat: Json = {key: side[key] for key in ("life", "mana", "credits") if key in side}
        for zone in _ZONES:
            if side.get(zone) or zone == "deck":
                seat[zone] = [self._placed(dict(card), zone) for card in side[zone]]
        if side.get("supply"):
            seat["supply"] = [die["sides"] for die in side["supply"]]
        if side.get("haul"):
            seat["haul"] = [
                {"owner": self.seats[die["owner"]], "sides": die["sides"], "value": die["value"]}
                for die in side["haul"]
            ]
        return seat

    def step(self, view: View, action: Json) -> Json:
        step = {"op": "begin_cast" if action["action"] == "cast" else action["action"]}
        for key, value in action.items():
            if key == "cards":
                step[key] = [self._reference(view, id) for id in value]
            elif key in ID_FIELDS:
                step[key] = self._reference(view, value)
            elif key == "numbers":
                step[key] = value
        return step

    def _placed(self, card: Json, zone: str) -> Json:
        label = self.labels[card["id"]] = f"card{len(self.labels)}"
        placed = {"card": card["name"], "as": label}
        if zone in ("board", "leaders") and "spent" in card:
            placed["spent"] = card["spent"]
        if zone == "gear":
            placed["host"] = self.labels[card["host"]]
        if card.get("tapped"):
            placed["tapped"] = True
        if card.get("health") != card.get("max_health"):
            placed["damage"] = card["max_health"] - card["health"]
        return placed

    def _reference(self, view: View, id: int) -> str:
        if id in self.labels:
            return self.labels[id]
        found = next((each for each in everything_in(view) if each.card["id"] == id), None)
        if found is None:
            return "nothing"
        card = dict(found.card)
        if found.zone == "player":
            return self.seats[found.player]
        if card.get("source") is not None:
            return TRIGGER + self._reference(view, card["source"])
        return f"{self.seats[card.get('owner', found.player)]}:{found.name}"
