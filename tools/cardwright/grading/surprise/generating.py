"""A whole surprise drop from a seed: cards are composed, and kept if plays show all they do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.grading.surprise.composing import Composer
from cardwright.grading.surprise.drop import SurpriseDrop
from cardwright.grading.surprise.proof import References
from cardwright.grading.surprise.random_plays import moves, position
from cardwright.play.scenarios.play import trace
from cardwright.play.scenarios.results import Json, Mismatch, Snapshot
from cardwright.support.errors import CannotVerify
from cardwright.workspace.expansion.twin import follow

# Composing is cheap and mostly fails. Playing is dear and mostly succeeds.
_COMPOSITIONS = 3000
_TRIALS = 15


def generate(
    folder: Path, module: int, seed: str, engines: References, cards: int = 4, plays: int = 3
) -> SurpriseDrop:
    """`plays` is for each card. All cards but every fourth use words that the module added."""
    random = Random(f"surprise {module} {seed}")
    composer = Composer(module, random)
    drop = SurpriseDrop(folder, module, [], [], random.getrandbits(32))
    for index in range(cards):
        for card in _candidates(composer, topical=index % 4 < 3):
            if found := _plays_for(replace(drop, cards=[card]), plays, composer, engines, random):
                drop = replace(drop, cards=[*drop.cards, card], plays=[*drop.plays, *found])
                composer.keep(card)
                break
        else:
            raise CannotVerify(
                f"The words of module {module:02d} gave only {index} good cards for this seed.",
                "Ask for fewer with --cards, or try another seed.",
            )
    return drop


def _candidates(composer: Composer, topical: bool) -> Iterator[Json]:
    """A module whose own words allow few cards still gets its drop."""
    for insist in (topical, False):
        attempts = (composer.compose(insist) for _ in range(_COMPOSITIONS))
        yield from islice(filter(None, attempts), _TRIALS)


def _plays_for(
    trial: SurpriseDrop, count: int, composer: Composer, engines: References, random: Random
) -> list[Json]:
    """None at all, if the rules leave the card unsettled or some part of it never matters."""
    [card], module, seed = trial.cards, trial.module, trial.seed
    trial = replace(trial, plays=[{"setup": position(card, module, random)} for _ in range(count)])
    library, traces = trial.library(), []
    try:
        for play in trial.plays:
            if steps := moves(engines, library, play["setup"], module, seed, random):
                play["steps"] = steps
            traces.append(trace(engines.stage, library, play, module, seed))
        weaker = (replace(trial, cards=[each]) for each in composer.weakened(card))
        if any(_plays_alike(each, traces, engines.stage) for each in weaker):
            return []
        return trial.plays if _plays_alike(trial, traces, engines.finished) else []
    except (Mismatch, Fault):
        return []


def _plays_alike(drop: SurpriseDrop, traces: list[list[Snapshot]], engine: Engine) -> bool:
    library = drop.library()
    try:
        for play, expected in zip(drop.plays, traces, strict=True):
            follow(engine, library, play, drop.module, drop.seed, expected)
    except Mismatch:
        return False
    return True
