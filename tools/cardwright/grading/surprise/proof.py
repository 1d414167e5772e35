"""What a surprise drop should do, as the reference says, and whether an engine does the same."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from cardwright.course.file_kinds import is_card
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import Fault
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.grading.result import PlayOutcome
from cardwright.grading.surprise.drop import FILE, SurpriseDrop
from cardwright.play.board import board_lines
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.dialect import cards_lacking
from cardwright.play.scenarios.play import play_scenario, snapshots, trace
from cardwright.play.snapshots import Snapshot, require_lock_step
from cardwright.play.views import labels_in
from cardwright.play.words import describe_event
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class ProvedDrop:
    drop: SurpriseDrop
    # For each play, the game after set-up and after every action.
    expected: list[list[Snapshot]]


@dataclass(frozen=True)
class References:
    """A student who has worked ahead must do as well as one who has not, so both must agree."""

    stage: Engine
    finished: Engine


@contextmanager
def references(module: int) -> Iterator[References]:
    with TemporaryDirectory(prefix="cardwright-", ignore_cleanup_errors=True) as scratch:
        write_stage(module, src := Path(scratch, "src"))
        with connect(REFERENCE) as finished, connect(EngineSpec(src)) as stage:
            yield References(stage, finished)


def prove(drop: SurpriseDrop, engines: References) -> ProvedDrop:
    cards, expected = drop.library(), []
    for number, play in enumerate(drop.plays, start=1):
        where = f"{drop.folder / FILE}: play {number}"
        try:
            # As a scenario, it is also held to its own `expect` steps and refusals.
            scenario = {"name": where, "expect": [], **play}
            result = play_scenario(engines.stage, cards, scenario, drop.level, drop.seed)
            if result.failure:
                raise result.failure
            expected.append(trace(engines.stage, cards, play, drop.level, drop.seed))
        except (Mismatch, Fault) as problem:
            fix = "Change the play or the card."
            raise BadInput(f"{where} fails on the reference. {problem}", fix) from None
        try:
            later = snapshots(engines.finished, cards, play, drop.level, drop.seed)
            require_lock_step(expected[-1], later)
        except (Mismatch, Fault) as problem:
            raise BadInput(
                f"{where} comes out differently once later modules are built. {problem}",
                "A student who has worked ahead would fail it. Change the play or the card.",
            ) from None
    _require_every_card_seen(drop, expected)
    return ProvedDrop(drop, expected)


def play_on(engine: Engine, proved: ProvedDrop) -> Iterator[PlayOutcome]:
    drop, cards = proved.drop, proved.drop.library()
    for play, expected in zip(drop.plays, proved.expected, strict=True):
        try:
            require_lock_step(expected, snapshots(engine, cards, play, drop.level, drop.seed))
        except Mismatch as mismatch:
            yield PlayOutcome("wrong", detail=str(mismatch))
        except Fault as fault:
            yield PlayOutcome(fault.status, detail=fault.message)
        else:
            yield PlayOutcome("passed")


def transcript(proved: ProvedDrop) -> Iterator[str]:
    """For the instructor to check that the cards do what was meant."""
    yield "What the reference does with this drop. Grading works it out afresh."
    for number, steps in enumerate(proved.expected, start=1):
        yield f"\nPlay {number}"
        yield from (f"    {line}" for line in board_lines(steps[0].view))
        for before, after in pairwise(steps):
            yield f"  {after.step}" + (f": refused, {after.refusal}" if after.refusal else "")
            names = labels_in(after.view)
            yield from (f"    {describe_event(e, names)}" for e in after.log[len(before.log) :])
        if len(steps) > 1:
            yield "  at the end"
            yield from (f"    {line}" for line in board_lines(steps[-1].view))


def _require_every_card_seen(drop: SurpriseDrop, expected: list[list[Snapshot]]) -> None:
    seen = {name for play in drop.plays for name in cards_lacking(play, [], drop.level.game)}
    seen.update(name for each in expected for name in _names_in(each[-1].view))
    if unseen := [
        card["name"] for card in drop.cards if card["name"] not in seen and is_card(card)
    ]:
        raise BadInput(
            f"{drop.folder / FILE}: no play has {unseen[0]} in it, so nothing tests that card.",
            "Put it in a play's set-up, or delete its file.",
        )


def _names_in(view: Json) -> Iterator[str]:
    for player in view["players"]:
        for zone in (zone for zone in player.values() if isinstance(zone, list)):
            yield from (card["name"] for card in zone if isinstance(card, dict) and "name" in card)
