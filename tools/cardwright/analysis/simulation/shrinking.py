"""From a long game in which two engines differ to a short scenario that tells them apart."""

import time
from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.analysis.simulation.comparing import Disagreement
from cardwright.course.contract import ID_FIELDS
from cardwright.documents.mentions import named_by
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.engine_under_test import Subject
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.batch import play_file
from cardwright.play.scenarios.play import trace
from cardwright.play.scenarios.positions import position_writer
from cardwright.support.json_values import Json, strings_in

_SECONDS = 30
_SEEDS = 3
_STEPS_BACK = (*range(1, 13), 21, 34, 55, 89)


@dataclass
class Shrinker:
    subject: Subject
    own: Engine
    reference: Engine

    def shrink(self, difference: Disagreement) -> Json | None:
        """A scenario file, or None if no position that a scenario can set up shows the fault."""
        deadline, moves = time.monotonic() + _SECONDS, difference.moves
        seats = difference.capture.opening.setup["players"]
        game = self.subject.level.game
        starts = [
            at for at, (view, _) in enumerate(moves) if position_writer(game).can_start_at(view)
        ]
        # The latest few, and then ever further back.
        tried = [at for back, at in enumerate(reversed(starts), 1) if back in _STEPS_BACK]
        plays = (
            position_writer(game).play(moves[at:], seats)
            for at in dict.fromkeys([*tried, *starts[:1]])
        )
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
        level, game = self.subject.level, self.subject.level.game
        cards = named_by([play, game.cards.filler], self.subject.cards, whole_pools=True)
        facts_of = position_writer(game).facts
        try:
            runs = [trace(self.reference, cards, play, level, seed) for seed in range(_SEEDS)]
        except (Mismatch, Fault):
            return None
        steps = [
            step | ({"refused": after.refusal} if after.refusal else {})
            for step, after in zip(play["steps"], runs[0][1:], strict=True)
        ]
        first, *others = (facts_of(run[-1], level) for run in runs)
        facts = [fact for fact in first if all(fact in other for other in others)]
        try:
            yours = [facts_of(trace(self.own, cards, play, level, s)[-1], level) for s in (0, 1, 2)]
        except (Mismatch, Fault):
            yours = []
        telling = [fact for fact in facts if any(fact not in each for each in yours)]
        why = "The reference engine plays it so."
        scenario: Json = {"name": "differs-from-the-reference", "why": why, "rules": []}
        scenario |= {"setup": play["setup"], "steps": steps, "expect": (telling or facts)[:1]}
        file = {
            "format": 1,
            **game.marker,
            "scenarios": [scenario],
        }
        verdicts = (
            next(play_file(engine, cards, file, level, _SEEDS)).status == wanted
            for engine, wanted in ((self.own, "failed"), (self.reference, "passed"))
        )
        return file if scenario["expect"] and all(verdicts) else None


def _smaller(play: Json) -> Iterator[Json]:
    """Each way to leave something out, the largest first."""
    setup, steps = play["setup"], play["steps"]
    lists = (cards for side in setup.values() for cards in side.values() if isinstance(cards, list))
    placed = [card for cards in lists for card in cards if isinstance(card, dict)]
    hosts = [card[key] for card in placed for key in ID_FIELDS & card.keys() - {"card"}]
    used = {text.rpartition(":")[2] for text in strings_in([steps, hosts])}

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
