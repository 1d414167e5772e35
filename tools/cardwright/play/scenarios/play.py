"""Playing one scenario. An engine that crashes, hangs or is not started raises its own fault."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from cardwright.course.card_sets import read_course_cards
from cardwright.course.definition import GameDefinition
from cardwright.course.levels import Level
from cardwright.course.modules import modules_of
from cardwright.documents.mentions import needed_beside
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import EngineCrash
from cardwright.engines.spec import REFERENCE
from cardwright.play.driver.session import Session
from cardwright.play.masking import Mask
from cardwright.play.mismatch import REPLAY, Mismatch, require_same_log, require_same_view
from cardwright.play.scenarios.comparing import require_like_the_reference
from cardwright.play.scenarios.dialect import cards_lacking, dialect_of, sides_in
from cardwright.play.scenarios.expectations import check_all
from cardwright.play.scenarios.results import ScenarioResult, require
from cardwright.play.scenarios.steps import describe_step, is_action, take
from cardwright.play.scenarios.table import Table, cards_in
from cardwright.play.snapshots import Observer, Snapshot
from cardwright.play.views import SEATS, everything_in
from cardwright.support.json_values import Json


def play_scenario(
    engine: Engine,
    cards: Sequence[Json],
    scenario: Json,
    level: Level,
    seed: int = 0,
    *,
    replay: bool = True,
) -> ScenarioResult:
    """Play it with what the level has. With `replay`, the game must also rebuild from its log."""
    name, dialect = scenario["name"], dialect_of(level.game)
    cards, seed = _cards_for(scenario, cards, level), int(scenario.get("seed", seed))
    if missing := cards_lacking(scenario, cards, level.game):
        return ScenarioResult(name, "unknown-card", missing=missing)
    checks = dialect.checks()
    try:
        level = _level_for(scenario, level)
        table = start_play(engine, cards, scenario, level, seed)
        for number, step in enumerate(scenario.get("steps", ()), start=1):
            with _during(describe_step(number, step), table):
                if is_action(step):
                    take(table, step, dialect.attempt)
                else:
                    check_all(table, step["that"], checks)
        with _during("at the end", table):
            check_all(table, scenario["expect"], checks)
        if replay and table.has_log:
            with _during(REPLAY, table):
                _replay(table)
        if "compare" in scenario:
            _compare(engine, cards, scenario, level, seed)
    except Mismatch as mismatch:
        return ScenarioResult(name, "failed", mismatch)
    return ScenarioResult(name, "passed")


def trace(
    engine: Engine, cards: Sequence[Json], play: Json, level: Level, seed: int = 0
) -> list[Snapshot]:
    """The game after set-up and after each action. Any two correct engines give equal traces.

    Expectations are passed over, and refusals recorded. A step that cannot even be tried, as when
    its reference means no card, raises Mismatch.
    """
    return list(snapshots(engine, cards, play, level, seed))


def snapshots(
    engine: Engine,
    cards: Sequence[Json],
    play: Json,
    level: Level,
    seed: int,
    observer: Observer | None = None,
) -> Iterator[Snapshot]:
    """`trace`, a step at a time. Give an `observer` to learn what became of the engine's ids."""
    table = start_play(engine, cards, play, level, seed)
    game = table.game.handle
    observer = observer or Observer(level, card_keys=game.card_keys)

    def log() -> list[Any]:
        return engine.log(game) if table.has_log else []

    observer.pass_over(log())
    yield observer.snapshot("set-up", None, engine.view(game), log())
    for number, step in enumerate(play.get("steps", ()), start=1):
        if is_action(step):
            with _during(title := describe_step(number, step), table):
                refusal = dialect_of(level.game).attempt(table, step)
            yield observer.snapshot(title, refusal, engine.view(game), log())


def start_play(engine: Engine, cards: Sequence[Json], play: Json, level: Level, seed: int) -> Table:
    setup = play.get("setup", {})
    engine.begin_test()
    with _during("set-up", None):
        table = dialect_of(level.game).set_up(Session(engine, level, cards), setup, seed)
    with _during("set-up", table):
        _require_living_minions(table, setup)
    return table


def _cards_for(scenario: Json, library: Sequence[Json], level: Level) -> Sequence[Json]:
    """Its own, if it has any. The library then adds only what is named, and a deck's filler."""
    if (own := scenario.get("cards")) is None:
        return library
    game, wanted = level.game, [*cards_lacking(scenario, own, level.game)]
    if not all("deck" in side for side in sides_in(scenario.get("setup", {}))):
        wanted += filter(None, [game.cards.filler])
        if all(card["name"] != game.cards.filler for card in library):
            library = [*library, *_filler_of(game)]
    return [*own, *needed_beside(own, library, wanted)]


def _filler_of(game: GameDefinition) -> list[Json]:
    handed_out = read_course_cards(Level(game, game.first_module).card_files)
    return [card for card in handed_out if card["name"] == game.cards.filler]


def _level_for(scenario: Json, level: Level) -> Level:
    if "module" not in scenario:
        return level
    require("what this scenario tries", module := int(scenario["module"]), level)
    return level.at(max(module, level.game.first_module))


def _compare(
    engine: Engine, cards: Sequence[Json], scenario: Json, level: Level, seed: int
) -> None:
    _require_calls(scenario["compare"], level)
    with connect(REFERENCE) as reference:
        trace(reference, cards, scenario, level, seed)
        try:
            require_like_the_reference(engine, reference, level, scenario["compare"])
        except Mismatch:
            # The viewer shows the engine's last game, and knows nothing of moves sent in batches.
            trace(engine, cards, scenario, level, seed)
            raise


def _require_calls(calls: Sequence[str], level: Level) -> None:
    if not level.game.is_in_course:
        raise Mismatch('"compare" needs a game that the reference plays.', authoring=True)
    for call in (call for call in calls if call not in level.contract.calls):
        levels = (Level(level.game, module.number) for module in modules_of(level.game))
        since = next((each.module for each in levels if call in each.contract.calls), None)
        require(f'"{call}" in "compare"', since, level)


def _replay(table: Table) -> None:
    view, rebuilt = table.view(), table.game.rebuild()
    try:
        rebuilt_view = rebuilt.view()
    except EngineCrash as crash:  # The same call has just worked, so the log lacks something.
        raise Mismatch(f"the game rebuilt from its log cannot be viewed.\n{crash}") from None
    require_same_view(view, rebuilt_view, "the game rebuilt from its log differs")
    original_log, rebuilt_log = (
        Mask(table.level).events(game.full_log()) for game in (table.game, rebuilt)
    )
    require_same_log(original_log, rebuilt_log, view, "the rebuilt game's log differs")


def _require_living_minions(table: Table, setup: Json) -> None:
    """Damage counts after auras apply, so it can only be judged once every minion is placed."""
    sides = (setup.get(player, {}) for player in SEATS)
    if not any(card.get("damage") for side in sides for card in cards_in(side, "board")):
        return
    for found in everything_in(table.view()):
        if found.zone == "board" and (health := found.card["health"]) is not None and health <= 0:
            name = f"{SEATS[found.player]}:{found.name}"
            raise Mismatch(f'{name} has no Health left after its "damage".', authoring=True)


@contextmanager
def _during(step: str, table: Table | None) -> Iterator[None]:
    try:
        yield
    except Mismatch as mismatch:
        mismatch.step = step
        mismatch.board = table.view() if table else None
        raise
