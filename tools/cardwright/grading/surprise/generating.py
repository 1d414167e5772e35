"""A whole surprise drop from a seed: cards are composed, and kept if plays show all they do."""

from dataclasses import replace
from pathlib import Path
from random import Random

from cardwright.engines.faults import Fault
from cardwright.errors import CannotVerify
from cardwright.expansion.twin import follow
from cardwright.grading.surprise.composing import Composer
from cardwright.grading.surprise.drop import SurpriseDrop
from cardwright.grading.surprise.improvising import moves, position
from cardwright.grading.surprise.proof import References
from cardwright.scenarios.play import trace
from cardwright.scenarios.results import Json, Mismatch, Snapshot

_ATTEMPTS_FOR_A_CARD = 2000
# A longer chain is no fairer a test, and nobody could follow it in a report.
_MOST_EVENTS = 120


def generate(
    folder: Path, module: int, seed: str, engines: References, cards: int = 4, plays: int = 3
) -> SurpriseDrop:
    """`plays` is for each card. All cards but every fourth use words that the module added."""
    random = Random(f"surprise {module} {seed}")
    composer = Composer(module, random)
    drop = SurpriseDrop(folder, module, [], [], random.getrandbits(32))
    for index in range(cards):
        for attempt in range(_ATTEMPTS_FOR_A_CARD):
            # A module whose words allow few cards still gets its drop.
            card = composer.compose(topical=index % 4 < 3 and attempt < _ATTEMPTS_FOR_A_CARD // 4)
            trial = replace(drop, cards=[card] if card else [], plays=[])
            if card and (found := _plays_for(trial, plays, composer, engines, random)):
                drop = replace(drop, cards=[*drop.cards, card], plays=[*drop.plays, *found])
                break
        else:
            raise CannotVerify(
                f"The words of module {module:02d} gave only {index} good cards for this seed.",
                "Ask for fewer with --cards, or try another seed.",
            )
    return drop


def _plays_for(
    trial: SurpriseDrop, count: int, composer: Composer, engines: References, random: Random
) -> list[Json]:
    """None at all, if the rules leave the card unsettled or some part of it never matters."""
    [card], module, seed = trial.cards, trial.module, trial.seed
    trial = replace(trial, plays=[{"setup": position(card, module, random)} for _ in range(count)])
    library, traces = trial.library(), []
    try:
        for play in trial.plays:
            play["steps"] = moves(engines.stage, library, play["setup"], module, seed, random)
            traces.append(trace(engines.stage, library, play, module, seed))
            if not play["steps"]:
                del play["steps"]
            if len(traces[-1][-1].log) > _MOST_EVENTS:
                return []
        for weaker in composer.weakened(card):
            if _plays_alike(replace(trial, cards=[weaker]), traces, engines):
                return []
        for play, expected in zip(trial.plays, traces, strict=True):
            follow(engines.finished, library, play, module, seed, expected)
    except (Mismatch, Fault):
        return []
    return trial.plays


def _plays_alike(drop: SurpriseDrop, traces: list[list[Snapshot]], engines: References) -> bool:
    library = drop.library()
    try:
        for play, expected in zip(drop.plays, traces, strict=True):
            follow(engines.stage, library, play, drop.module, drop.seed, expected)
    except Mismatch:
        return False
    return True
