"""From a long game in which two engines differ to a short scenario that tells them apart."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardwright.analysis.simulation import positions
from cardwright.analysis.simulation.comparing import Difference, Move
from cardwright.course.games import TAVERN
from cardwright.course.modules import game_at
from cardwright.documents.mentions import named_by, strings_in
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.captures.places import Json, cards_in_view
from cardwright.play.driver.subject import Subject
from cardwright.play.driver.views import View, open_choice
from cardwright.play.scenarios.batch import play_file
from cardwright.play.scenarios.expectations import PLAYER_KEYS
from cardwright.play.scenarios.later_games.table import TRIGGER
from cardwright.play.scenarios.play import trace
from cardwright.play.scenarios.results import Mismatch, Snapshot
from cardwright.play.scenarios.table import PLAYERS

_SECONDS = 30
_SEEDS = 3
_STEPS_BACK = (1, 2, 3, 5, 8, 13, 21, 34, 55, 89)
_STATS = ("attack", "health", "max_health")


@dataclass
class Shrinker:
    subject: Subject
    own: Engine
    reference: Engine

    def shrink(self, difference: Difference) -> Json | None:
        """A scenario file, or None if no position that a scenario can set up shows the fault."""
        deadline, moves = time.monotonic() + _SECONDS, difference.moves
        seats = difference.capture.opening.setup["players"]
        tails = [moves[-back:] for back in _STEPS_BACK if moves]
        if difference.capture.opening.game == TAVERN:
            plays = (_as_play(tail, seats) for tail in tails if not open_choice(tail[0][0]))
        else:
            # Few moments of these games are quiet, so each of the latest is tried.
            starts = [at for at, (view, _) in enumerate(moves) if positions.can_start_at(view)]
            plays = (positions.as_play(moves[at:], seats) for at in reversed(starts))
        found = self._first_telling(plays, deadline)
        while found and (smaller := self._first_telling(_smaller(found[0]), deadline)):
            found = smaller
        return found[1] if found else None

    def _first_telling(self, plays: Iterator[Json], deadline: float) -> tuple[Json, Json] | None:
        for play in plays:
            if time.monotonic() > deadline:
                break
            if file := self._telling_file(play):
                return play, file
        return None

    def _telling_file(self, play: Json) -> Json | None:
        """Expects what the reference does under every seed, and gives it if the learner fails."""
        module, game = self.subject.module, game_at(self.subject.module)
        cards = named_by([play, game.filler], self.subject.cards)
        facts_of = _facts if game == TAVERN else positions.facts
        try:
            runs = [trace(self.reference, cards, play, module, seed) for seed in range(_SEEDS)]
        except (Mismatch, Fault):
            return None
        steps = [
            step | ({"refused": after.refusal} if after.refusal else {})
            for step, after in zip(play["steps"], runs[0][1:], strict=True)
        ]
        first, *others = (facts_of(run[-1], module) for run in runs)
        facts = [fact for fact in first if all(fact in other for other in others)]
        try:
            yours = [
                facts_of(trace(self.own, cards, play, module, s)[-1], module) for s in (0, 1, 2)
            ]
        except (Mismatch, Fault):
            yours = []
        telling = [fact for fact in facts if any(fact not in each for each in yours)]
        why = "The reference engine plays it so."
        scenario: Json = {"name": "differs-from-the-reference", "why": why, "rules": []}
        scenario |= {"setup": play["setup"], "steps": steps, "expect": (telling or facts)[:1]}
        file = {
            "format": 1,
            **({} if game == TAVERN else {"game": game.name}),
            "scenarios": [scenario],
        }
        verdicts = (
            next(play_file(engine, cards, file, module, _SEEDS)).status == wanted
            for engine, wanted in ((self.own, "failed"), (self.reference, "passed"))
        )
        return file if scenario["expect"] and all(verdicts) else None


def _as_play(moves: Sequence[Move], seats: Sequence[Json]) -> Json:
    """A scenario opens on p0's turn, so the players may have to change sides."""
    view = moves[0][0]
    names = PLAYERS[::-1] if view["current"] else PLAYERS
    labels: dict[int, str] = {}
    setup: Json = {}
    for name, side, seat in zip(names, view["players"], seats, strict=True):
        labels[side["hero"]["id"]] = f"{name}:hero"
        setup[name] = {key: side["hero"][key] for key in ("health", "armor")}
        setup[name] |= {"hero": seat["hero"]} if seat["hero"] else {}
        for zone in ("board", "hand", "deck", "secrets"):
            if cards := dict.get(side, zone):
                setup[name][zone] = [_placed(card, labels, zone == "board") for card in cards]
        if weapon := dict.get(side, "weapon"):
            setup[name]["weapon"] = weapon["name"]
    steps = [_step(before, action, labels, names) for before, action in moves]
    return {"setup": dict(sorted(setup.items())), "steps": steps}


def _placed(card: Json, labels: dict[int, str], on_board: bool) -> Json:
    label = labels[card["id"]] = f"card{len(labels)}"
    damage = card["max_health"] - card["health"] if on_board else 0
    return {"card": card["name"], "as": label} | ({"damage": damage} if damage else {})


def _step(view: View, action: Json, labels: dict[int, str], names: Sequence[str]) -> Json:
    cards = {card.id: card for card in reversed(list(cards_in_view(view)))}
    if action["action"] == "choose":
        return {"op": "choose", "cards": [cards[id].name for id in action["cards"]]}
    step = {"op": action["action"]} | ({"modes": action["modes"]} if "modes" in action else {})
    for key in ("card", "attacker", "target"):
        if card := cards.get(action.get(key, "")):
            if ".power " in card.place:
                step["op"] = "power"
            else:
                step[key] = labels.get(card.id, f"{names[int(card.place[1])]}:{card.name}")
    return step


def _smaller(play: Json) -> Iterator[Json]:
    """Each way to leave something out, the largest first."""
    setup, steps = play["setup"], play["steps"]
    hosts = [card["host"] for side in setup.values() for card in side.get("gear", ())]
    used = {text.removeprefix(TRIGGER) for text in strings_in([steps, hosts])}

    def is_used(card: object) -> bool:
        return isinstance(card, dict) and card.get("as") in used

    for name, side in setup.items():
        for key, value in side.items():
            rest = {other: each for other, each in side.items() if other != key}
            cards = value if isinstance(value, list) else []
            needed = [card for card in cards if is_used(card)]
            if not needed or needed != value:
                yield play | {"setup": setup | {name: rest | ({key: needed} if needed else {})}}
    for at in reversed(range(len(steps))):
        yield play | {"steps": steps[:at] + steps[at + 1 :]}
    for name, side in setup.items():
        for key, cards in side.items():
            for card in cards if isinstance(cards, list) else ():
                if not is_used(card):
                    fewer = [each for each in cards if each is not card]
                    yield play | {"setup": setup | {name: side | {key: fewer}}}


def _facts(snapshot: Snapshot, module: int) -> list[Json]:
    """All that a scenario can expect of this moment, the plainest first."""
    facts: list[Json] = []
    for name, side in zip(PLAYERS, snapshot.view["players"], strict=True):
        keys = {key: row for key, row in PLAYER_KEYS.items() if row.since <= module}
        facts += [{"player": name, key: row.read(side)} for key, row in keys.items()]
        for at, card in enumerate(side["board"], start=1):
            ordinal = sum(each["name"] == card["name"] for each in side["board"][:at])
            facts += [{"card": f"{name}:{card['name']}#{ordinal}", k: card[k]} for k in _STATS]
    said = ("event", "amount", "trigger", "keyword", "position", "attack", "health")
    return [*facts, {"log": [{k: event[k] for k in said if k in event} for event in snapshot.log]}]
