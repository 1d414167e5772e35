"""Playing one scenario. An engine that crashes, hangs or is not started raises its own fault."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from cardwright.engines.connection import Engine
from cardwright.play.driver.canonical import Renumbering
from cardwright.play.driver.masking import Mask
from cardwright.play.driver.session import Session
from cardwright.play.scenarios.dialects import dialect_at
from cardwright.play.scenarios.differences import require_same_log, require_same_view
from cardwright.play.scenarios.expectations import check_all
from cardwright.play.scenarios.needs import unknown_among
from cardwright.play.scenarios.results import REPLAY, Json, Mismatch, ScenarioResult, Snapshot
from cardwright.play.scenarios.setup import require_living_minions
from cardwright.play.scenarios.steps import describe_step, is_action, take
from cardwright.play.scenarios.table import LOG_SINCE, Table


def play_scenario(
    engine: Engine,
    cards: Sequence[Json],
    scenario: Json,
    module: int,
    seed: int = 0,
    *,
    replay: bool = True,
) -> ScenarioResult:
    """Play it with what `module` has. With `replay`, the game must also rebuild from its log."""
    name, dialect = scenario["name"], dialect_at(module)
    if missing := unknown_among(dialect.mentions(scenario, cards), cards):
        return ScenarioResult(name, "unknown-card", missing=missing)
    try:
        table = _start(engine, cards, scenario, module, seed)
        for number, step in enumerate(scenario.get("steps", ()), start=1):
            with _during(describe_step(number, step), table):
                if is_action(step):
                    take(table, step, dialect.attempt)
                else:
                    check_all(table, step["that"], dialect.checks)
        with _during("at the end", table):
            check_all(table, scenario["expect"], dialect.checks)
        if replay and module >= LOG_SINCE:
            with _during(REPLAY, table):
                _replay(table)
    except Mismatch as mismatch:
        return ScenarioResult(name, "failed", mismatch)
    return ScenarioResult(name, "passed")


def trace(
    engine: Engine, cards: Sequence[Json], play: Json, module: int, seed: int = 0
) -> list[Snapshot]:
    """The game after set-up and after each action. Any two correct engines give equal traces.

    Expectations are passed over, and refusals recorded. A step that cannot even be tried, as when
    its reference means no card, raises Mismatch.
    """
    return list(snapshots(engine, cards, play, module, seed))


def snapshots(
    engine: Engine,
    cards: Sequence[Json],
    play: Json,
    module: int,
    seed: int,
    numbering: Renumbering | None = None,
) -> Iterator[Snapshot]:
    """`trace`, a step at a time. Give a `numbering` to learn what became of the engine's ids."""
    table, numbering = _start(engine, cards, play, module, seed), numbering or Renumbering()
    yield _snapshot("set-up", None, table, numbering)
    for number, step in enumerate(play.get("steps", ()), start=1):
        if is_action(step):
            with _during(title := describe_step(number, step), table):
                refusal = dialect_at(module).attempt(table, step)
            yield _snapshot(title, refusal, table, numbering)


def _start(engine: Engine, cards: Sequence[Json], play: Json, module: int, seed: int) -> Table:
    setup = play.get("setup", {})
    engine.begin_test()
    with _during("set-up", None):
        table = dialect_at(module).set_up(Session(engine, module, cards), setup, seed)
    with _during("set-up", table):
        require_living_minions(table, setup)
    return table


def _snapshot(step: str, refusal: str | None, table: Table, numbering: Renumbering) -> Snapshot:
    view = numbering.view(table.view())
    return Snapshot(step, refusal, view, [numbering.view(event) for event in table.log()])


def _replay(table: Table) -> None:
    view, rebuilt = table.view(), table.game.rebuild()
    require_same_view(view, rebuilt.view(), "the game rebuilt from its log differs")
    original_log, rebuilt_log = (
        [event.as_json() for event in Mask(table.module).log(game.full_log())]
        for game in (table.game, rebuilt)
    )
    require_same_log(original_log, rebuilt_log, view, "the rebuilt game's log differs")


@contextmanager
def _during(step: str, table: Table | None) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        mismatch.step = step
        mismatch.board = table.view() if table else None
        raise
