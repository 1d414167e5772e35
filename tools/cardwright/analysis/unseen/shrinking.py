"""From a case in which an engine differs to the smallest that still shows it."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import permutations
from typing import Any

from cardwright.analysis.unseen.batches import trial_of
from cardwright.analysis.unseen.cases import Case, ReferenceGame, Unsettled
from cardwright.analysis.unseen.causes import Evidence, Features, features_of
from cardwright.analysis.unseen.smaller_cards import smaller_cards
from cardwright.analysis.unseen.supply import cards_behind
from cardwright.analysis.unseen.trying import try_batch
from cardwright.analysis.unseen.validity import problems_in
from cardwright.course.card_sets import keys_beyond_the_frame
from cardwright.engines.connection import Engine
from cardwright.engines.faults import EngineTimeout
from cardwright.play.renaming import renamed
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import REMOVED, replaced_at, strings_in

# Counted in cases tried, so that one engine and one seed always give the same result.
USUAL_EFFORT, _EFFORT_OF_A_HANG = 1500, 50
_FULL_BOARD = 7
_LONGEST_TURN = 12
_SEAT = re.compile(r'(?<=[":])p([01])(?=[":])')
_KEPT_KEYS = ("card", "as", "host")


class Shrinker:
    def __init__(self, engine: Engine, effort: int, evidence: Evidence | None) -> None:
        self._engine, self._effort, self._evidence = engine, effort, evidence

    def shrink(self, case: Case, status: str, symptom: str) -> Case:
        """The smaller case fails in the same way, so that one crash does not turn into another."""
        before, wanted = None, (status, symptom)
        while case != before:
            before = case
            for smaller in _WAYS_TO_SHRINK:
                # Candidates that failed once are passed over until the next round.
                done = 0
                while found := self._first_failing(case, list(smaller(case))[done:], wanted):
                    case, done = found[0], done + found[1]
        return case

    def _first_failing(
        self, case: Case, candidates: Sequence[Case], wanted: tuple[str, str]
    ) -> tuple[Case, int] | None:
        for at, candidate in enumerate(candidates):
            if self._effort <= 0:
                break
            if self._brings_in_a_suspect(case, candidate):
                continue
            self._effort -= 1
            if (game := _as_far_as_it_goes(candidate)) is None or not (trial := trial_of(game)):
                continue
            [result] = try_batch(self._engine, [trial])
            self._effort -= _EFFORT_OF_A_HANG * (result.status == EngineTimeout.status)
            changed = [card for card in trial.case.cards if card not in case.cards]
            if (result.status, result.symptom) == wanted and not problems_in(changed, trial.case):
                return trial.case, at
        return None

    def _brings_in_a_suspect(self, case: Case, candidate: Case) -> bool:
        """A plainer word that has a bug of its own would turn this case into one of that bug's."""
        if self._evidence is None or candidate.cards is case.cards:
            return False
        gained = features_of(candidate) - features_of(case)
        return any(self._evidence.blames(Features([each])) for each in gained if " " not in each)


def _as_far_as_it_goes(case: Case) -> ReferenceGame | None:
    """Without the moves that no longer mean anything. Only the last may be one that is refused."""
    by_name = {card["name"]: card for card in case.cards}
    needed = cards_behind(case.setup, by_name)
    case = replace(case, cards=[card for card in case.cards if card in needed])
    with suppress(Unsettled):
        game = ReferenceGame(case)
        for move in case.moves:
            try:
                action = game.action_for(move)
            except Unsettled:
                continue
            if move is case.moves[-1] or game.allows(action):
                game.take(action)
        game.require_settled()
        return game
    return None


def _fewer_moves(case: Case) -> Iterator[Case]:
    moves, count = list(case.moves), len(case.moves)
    if case.calls:
        yield replace(case, calls=())
    yield from (replace(case, moves=moves[:end]) for end in range(count))
    sizes = sorted({count // 2, count // 3, 6, 5, 4, 3, 2, 1}, reverse=True)
    for size in (size for size in sizes if 0 < size < count):
        for start in range(count - size):
            yield replace(case, moves=moves[:start] + moves[start + size :])
    for at, move in enumerate(moves):
        if "position" in move:
            yield replace(case, moves=replaced_at(moves, (at, "position"), REMOVED))


def _from_the_other_side(case: Case) -> Iterator[Case]:
    """The players change seats, so that the first need not end their turn."""

    def swapped(value: Any) -> Any:
        return json.loads(_SEAT.sub(lambda seat: f"p{1 - int(seat[1])}", json.dumps(value)))

    setup = dict(sorted(swapped(case.setup).items()))
    for start, move in enumerate(case.moves[:_LONGEST_TURN], start=1):
        if move["action"] in ("end_turn", "pass"):
            yield replace(case, setup=setup, moves=swapped(list(case.moves[start:])))


def _emptier_zones(case: Case) -> Iterator[Case]:
    used = {*strings_in(list(case.moves))}
    rows = [(seat, key, row) for seat in PLAYERS for key, row in case.setup[seat].items()]
    subject = case.cards[0]["name"] if case.cards else ""

    def takes_part(card: object) -> bool:
        return isinstance(card, dict) and (card.get("as") in used or card.get("card") == subject)

    bare = case
    for seat, key, row in rows:
        bare = _with(bare, (seat, key), [*filter(takes_part, row)] if type(row) is list else row)
    yield from [bare] if bare != case else ()
    for seat, key, row in rows:
        if isinstance(row, dict | str):
            yield _with(case, (seat, key), REMOVED)
        if isinstance(row, list):
            kept = list(filter(takes_part, row))
            yield from [_with(case, (seat, key), kept)] if len(kept) + 1 < len(row) else ()
    for seat, key, row in rows:
        for at in range(len(row)) if isinstance(row, list) else ():
            yield _with(case, (seat, key, at), REMOVED)
    yield from _already_in_play(case)


def _already_in_play(case: Case) -> Iterator[Case]:
    """A card starts on the board, in place of the move that put it there."""
    has_stats = {card["name"] for card in case.cards if "health" in card}
    for seat in PLAYERS:
        side = case.setup[seat]
        for at, card in enumerate(side.get("hand", ())):
            uses = [n for n, move in enumerate(case.moves) if move.get("card") == card["as"]]
            if uses and card["card"] in has_stats and len(side.get("board", ())) < _FULL_BOARD:
                hand = replaced_at(side["hand"], (at,), REMOVED)
                moved = _with(
                    case, (seat,), side | {"hand": hand, "board": [*side.get("board", ()), card]}
                )
                yield replace(moved, moves=replaced_at(list(case.moves), uses[:1], REMOVED))


def _plainer_setups(case: Case) -> Iterator[Case]:
    for seat in PLAYERS:
        for key, row in case.setup[seat].items():
            if isinstance(row, int):
                yield _with(case, (seat, key), REMOVED)
            for at, card in enumerate(row) if isinstance(row, list) else ():
                states = (
                    card.keys() - {*_KEPT_KEYS} if isinstance(card, dict) and "card" in card else ()
                )
                for state in (state for state in sorted(states) if card[state]):
                    yield _with(case, (seat, key, at, state), type(card[state])())


def _plainer_cards(case: Case) -> Iterator[Case]:
    for at, card in enumerate(case.cards):
        for smaller in smaller_cards(card, case.level):
            yield replace(case, cards=replaced_at(list(case.cards), (at,), smaller))


def _fewer_names(case: Case) -> Iterator[Case]:
    """Two cards without text become two copies of one."""
    blanks = [card for card in case.cards if not keys_beyond_the_frame(card)]
    for one, other in permutations(blanks, 2):
        if one["type"] == other["type"]:
            names = {one["name"]: other["name"]}
            cards = [card for card in case.cards if card is not one]
            parts = {"cards": cards, "setup": case.setup, "moves": list(case.moves)}
            yield replace(case, **renamed(parts, names))


_WAYS_TO_SHRINK = (
    *(_fewer_moves, _emptier_zones, _from_the_other_side),
    *(_plainer_cards, _plainer_setups, _fewer_names),
)


def _with(case: Case, path: tuple[str | int, ...], value: Any) -> Case:
    return replace(case, setup=replaced_at(case.setup, path, value))
