"""A drop's twin is fair to a correct engine, and would catch one that knew the card."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from jsonpointer import resolve_pointer, set_pointer
from jsonschema import Draft202012Validator

from cardwright.authoring.files import shown
from cardwright.authoring.module_engines import Bench
from cardwright.course.card_sets import read_course_cards
from cardwright.course.levels import level_of
from cardwright.course.schema import card_schema
from cardwright.documents.scenarios import read_twin_file
from cardwright.engines.connection import Engine, connect
from cardwright.play.scenarios.play import trace
from cardwright.support.errors import CannotVerify
from cardwright.support.json_values import Json
from cardwright.workspace.expansion.twin import check_twin
from cardwright.workspace.expansion.twin_cards import Twin, make_twin

SEEDS = ("first", "second", "third")


def check_twins(bench: Bench) -> Iterator[str]:
    module = bench.module
    file = module.drop.folder / "twin.json"
    recipe = read_twin_file(file)
    try:
        twins = [make_twin(module, seed) for seed in SEEDS]
        results = [check_twin(module.number, bench.engine, seed) for seed in SEEDS]
    except CannotVerify as error:
        yield error.cause  # A learner cannot be judged by a faulty recipe, but its author can.
        return
    if failed := next((result for result in results if not result.passed), None):
        yield f"Stage {module.label} plays the twin unlike the full reference: {failed.message}"
        return
    for problem in check_variations(bench, recipe["vary"], twins):
        yield f"{shown(file)}: {problem}"


def check_variations(bench: Bench, vary: Json, twins: Sequence[Twin]) -> Iterator[str]:
    """Put each printed number back in turn, as an engine that knew the card would."""
    level = level_of(bench.module.number)
    validator = Draft202012Validator(card_schema(level))
    library = read_course_cards(level.card_files)

    def play(engine: Engine, twin: Twin, cards: list[Json]) -> object:
        engine.begin_test()
        return [trace(engine, [*library, *cards], p, level, twin.game_seed) for p in twin.plays]

    with connect(bench.engine) as engine:
        honest = [(twin, play(engine, twin, twin.cards)) for twin in twins]
        for index, original in enumerate(bench.answer):
            for pointer, bounds in vary.get(original["name"], {}).items():
                for bound in bounds:
                    if not validator.is_valid(_with([original], 0, pointer, bound)[0]):
                        yield f"{original['name']} is not a valid card with {pointer} at {bound}."
                printed = resolve_pointer(original, pointer)
                if all(
                    play(engine, twin, _with(twin.cards, index, pointer, printed)) == expected
                    for twin, expected in honest
                ):
                    yield (
                        f"varying {pointer} of {original['name']} changes nothing in any play. "
                        "Add a play in which that number matters."
                    )


def _with(cards: list[Json], index: int, pointer: str, number: int) -> list[Json]:
    changed = deepcopy(cards)
    set_pointer(changed[index], pointer, number)
    return changed
