"""Writing a case as a scenario."""

from collections import Counter
from contextlib import suppress

from cardwright.analysis.unseen.cases import Case, ReferenceGame
from cardwright.analysis.unseen.differences import UnseenDifference
from cardwright.engines.connection import Engine
from cardwright.engines.faults import Fault
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.scenarios.play import play_scenario, trace
from cardwright.play.scenarios.positions import position_writer
from cardwright.support.json_values import Json, strings_in


def as_play(case: Case) -> Json:
    """Its set-up and steps. A card goes by its name, unless its player has two of that name."""
    steps = ReferenceGame.of(case).steps()
    entries = [(seat, each) for seat, side in case.setup.items() for each in _cards_of(side)]
    copies = Counter((seat, each["card"]) for seat, each in entries)
    names = {
        each["as"]: f"{seat}:{each['card']}"
        for seat, each in entries
        if copies[seat, each["card"]] == 1
    }
    used = {*strings_in(steps), *(each.get("host") for _, each in entries)}
    used |= {text.rpartition(":")[2] for text in used if text}

    def renamed(text: str) -> str:
        before, colon, label = text.rpartition(":")
        return before + colon + names[label] if label in names else text

    def written(value: object) -> object:
        if isinstance(value, list):
            return list(map(written, value))
        if not (isinstance(value, dict) and "card" in value):
            return value
        has_label = value["as"] in used and value["as"] not in names
        keys = (key for key in value if (has_label if key == "as" else _says_anything(value[key])))
        entry = {key: renamed(value[key]) if key == "host" else value[key] for key in keys}
        return entry if len(entry) > 1 else value["card"]

    setup = {
        seat: {key: written(value) for key, value in side.items() if value != [] or key == "deck"}
        for seat, side in case.setup.items()
    }
    return {"setup": setup, "steps": [with_ids_changed(step, renamed) for step in steps]}


def scenario_file(
    name: str, why: str, difference: UnseenDifference, own: Engine, reference: Engine
) -> Json:
    """It expects one plain thing that the engine gets wrong, if a scenario can say any."""
    case, level = difference.case, difference.case.level
    scenario: Json = {"name": name, "why": why, "rules": difference.rules}
    scenario |= {
        "module": level.module,
        "seed": case.seed,
        "cards": list(case.cards),
        **as_play(case),
    }
    last = trace(reference, case.cards, scenario, level, case.seed)[-1]
    facts = position_writer(level.game).facts(last, level)
    telling = (fact for fact in facts if _fails(own, scenario | {"expect": [fact]}, case))
    if fact := None if case.calls else next(telling, None):
        scenario["expect"] = [fact]
    else:
        scenario |= {"expect": facts[:1], "compare": ["legal_actions", *case.calls][-1:]}
    return {"format": 1, **level.game.marker, "scenarios": [scenario]}


def _fails(engine: Engine, scenario: Json, case: Case) -> bool:
    with suppress(Fault):
        return play_scenario(engine, (), scenario, case.level, replay=False).status != "passed"
    return True


def _cards_of(side: Json) -> list[Json]:
    rows = (row if isinstance(row, list) else [row] for row in side.values())
    return [each for row in rows for each in row if isinstance(each, dict) and "card" in each]


def _says_anything(state: object) -> bool:
    """No damage goes without saying. A flag is kept either way, since some games demand it."""
    return isinstance(state, bool) or bool(state)
