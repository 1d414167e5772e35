"""Playing whole files of scenarios, each over several seeds."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from textwrap import wrap

from cardwright.course.levels import Level
from cardwright.engines.connection import Engine
from cardwright.engines.faults import ContractError, Fault
from cardwright.play.driver.session import Session
from cardwright.play.mismatch import Mismatch
from cardwright.play.scenarios.pinning import require_pinned_text
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.scenarios.results import ScenarioResult
from cardwright.support.json_values import Json

_ADVICE_WIDTH = 84


def play_file(
    engine: Engine,
    cards: Sequence[Json],
    file: Json,
    level: Level,
    seeds: int,
    replay: bool = True,
    cause_of: Callable[[Fault], str] = lambda _: "",
) -> Iterator[ScenarioResult]:
    """A result for each scenario, from the first of seeds 0, 1, 2... that it does not pass on.

    `cause_of` may give a sentence to stand before an engine's fault.
    """
    subject = file.get("card")
    lacks_subject = subject is not None and all(card["name"] != subject for card in cards)
    unpinned = None if lacks_subject else _text_mismatch(engine, cards, file, level)
    for scenario in file["scenarios"]:
        if lacks_subject:
            yield ScenarioResult(scenario["name"], "unknown-card", missing=(file["card"],))
            continue
        result = _play_seeds(engine, cards, scenario, level, seeds, replay, cause_of)
        if result.status == "passed" and unpinned:
            result = ScenarioResult(result.name, "failed", unpinned)
        yield result


def _text_mismatch(
    engine: Engine, cards: Sequence[Json], file: Json, level: Level
) -> Mismatch | None:
    if "text_sha" not in file:
        return None
    try:
        engine.begin_test()
        require_pinned_text(Session(engine, level, cards), file)
    except Mismatch as mismatch:
        return mismatch
    except Fault as fault:
        return Mismatch(str(fault))
    return None


def _described(fault: Fault) -> str:
    """Stopping a loop is the engine's job, so where in its code it did that is no news."""
    if isinstance(fault, ContractError) and fault.code == "StepLimit":
        said = fault.message.partition(f"{fault.code}: ")[2]
        return (
            f"the cards loop, or do too much, so the engine stopped with StepLimit. {said}".strip()
        )
    return "\n".join([str(fault), *wrap(fault.advice, _ADVICE_WIDTH)])


def _play_seeds(
    engine: Engine,
    cards: Sequence[Json],
    scenario: Json,
    level: Level,
    seeds: int,
    replay: bool,
    cause_of: Callable[[Fault], str],
) -> ScenarioResult:
    for seed in range(1 if "seed" in scenario else seeds):
        try:
            result = play_scenario(engine, cards, scenario, level, seed, replay=replay)
        except Fault as fault:
            said = "\n".join([*wrap(cause_of(fault), _ADVICE_WIDTH), _described(fault)])
            result = ScenarioResult(scenario["name"], "failed", Mismatch(said))
        if result.status != "passed":
            return replace(result, seed=seed)
    return ScenarioResult(scenario["name"], "passed")
