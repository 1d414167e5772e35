"""A whole surprise drop from a seed: cards are composed, and kept if plays show all they do."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.grading.surprise.composing import Composer
from cardwright.grading.surprise.drop import SurpriseDrop, course_cards
from cardwright.grading.surprise.proof import References
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.play import snapshots, start_play, trace
from cardwright.play.scenarios.random_plays import random_plays_of
from cardwright.play.snapshots import Snapshot, require_lock_step
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json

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
    [card], level, seed = trial.cards, trial.level, trial.seed
    maker = random_plays_of(level.game)
    assert maker is not None  # `surprise_module` has refused the other games.
    known, earlier = course_cards(level.module), course_cards(level.before.module)
    setups = [maker.setup(card, level, known, earlier, random) for _ in range(count)]
    trial = replace(trial, plays=[{"setup": setup} for setup in setups])
    library, traces = trial.library(), []
    try:
        for play in trial.plays:
            tables = [
                start_play(engine, library, play, level, seed)
                for engine in (engines.stage, engines.finished)
            ]
            if steps := maker.steps(tables, random):
                play["steps"] = steps
            traces.append(trace(engines.stage, library, play, level, seed))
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
            require_lock_step(expected, snapshots(engine, library, play, drop.level, drop.seed))
    except Mismatch:
        return False
    return True
