"""An exercise earns nothing untouched, its captures are real, and a drop's tests can be met."""

from collections.abc import Iterator

from cardwright.analysis.queries.project import folder_project
from cardwright.analysis.queries.ratchet import run_ratchet
from cardwright.authoring.files import keep_fresh, read_text, shown
from cardwright.authoring.module_engines import Bench
from cardwright.checking.run import run_tests
from cardwright.course.layout import PRACTICE
from cardwright.course.levels import level_of
from cardwright.course.modules import card_files
from cardwright.course.schema import card_schema
from cardwright.documents.cards import read_cards
from cardwright.documents.reading import read_json
from cardwright.engines.connection import Engine, connect
from cardwright.engines.faults import Fault
from cardwright.engines.spec import EngineSpec
from cardwright.play.captures.capture import SUFFIX, Capture, write_capture
from cardwright.play.captures.recording import Recording
from cardwright.play.match import Match, Opening
from cardwright.play.places import as_action
from cardwright.support.json_values import Json
from cardwright.workspace.expansion.own_tests import read_own_tests, try_own_tests, wrong_versions


def check_exercise(bench: Bench) -> Iterator[str]:
    module = bench.module
    if module.exercise is None:
        return
    practice = bench.previous_engine.src.parent / PRACTICE
    cards = read_cards([*card_files(module.number), practice / "cards"], level_of(module.number))
    games = module.exercise / "games.json"
    with connect(EngineSpec(practice / "src")) as engine:
        for name, game in read_json(games).content.items():
            try:
                capture = _capture(engine, cards, game)
            except (Fault, KeyError) as problem:
                yield f"{shown(games)}: {name} cannot be played: {problem}"
                continue
            write_capture(capture, draft := bench.scratch / f"{name}{SUFFIX}")
            file = module.exercise / "start" / PRACTICE / "reports" / draft.name
            yield from keep_fresh(file, read_text(draft), bench.write)
    for change in run_ratchet(folder_project(practice, level_of(module.number))).changes:
        yield f"The ratchet that is handed out does not hold: {change.key}: {change.why}"
    for result in bench.previous_results:
        if result.stage is not None and result.passed:
            yield f"{result.id} passes on the exercise as it is handed out."


def check_wrong_versions(bench: Bench) -> Iterator[str]:
    module = bench.module
    scenarios = read_own_tests(module.drop.answer_tests)
    with connect(bench.engine) as engine:
        catch = try_own_tests(module, scenarios, engine)
    if catch.credit < 1 or catch.worthless:
        yield f"{shown(module.drop.answer_tests)} falls short. {catch.summary}\n{catch.detail}"
    card, *others = bench.answer
    for title, version in wrong_versions(module).items():
        cards = [card | version, *others]
        results = run_tests(bench.engine, [], drop=module.number, learner_cards=cards)
        if all(result.status != "wrong" for result in results):
            yield f"The drop's own test has no assertion that rejects a card that {title}."


def _capture(engine: Engine, cards: list[Json], game: Json) -> Capture:
    opening = Opening(level_of(game["module"]), game["setup"], tuple(game["placements"]))
    engine.begin_test()
    library = engine.load_cards(cards, card_schema(opening.level))
    recording = Recording(opening)
    recording.begin(Match.start(engine, library, opening))
    for command in game["commands"]:
        recording.act(as_action(command, recording.view))
    return recording.capture(cards)
