"""The Classic set is whole, does what its scenarios say, and has a scenario for every ability."""

import csv
import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from cardwright.analysis.queries.support import full_set_score
from cardwright.authoring.cards import check_no_card_is_named
from cardwright.course.card_sets import full_set_names, read_course_cards
from cardwright.course.layout import SETS, SOLUTION
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.registry import default_game
from cardwright.course.schema import card_schema, matches
from cardwright.documents.validation import Scope, validate_files
from cardwright.games.tavern.scenario_setup import hero_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.scenarios.table import parse_reference
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import strings_in

pytestmark = pytest.mark.proof

CLASSIC = SETS / "classic"
SEEDS = range(3)
LIBRARY = reference_subject(default_game()).cards
BY_NAME = {card["name"]: card for card in LIBRARY}
HEROES = [card for card in LIBRARY if card["type"] == "hero" and not card.get("token")]
FILES = read_course_cards([CLASSIC / "scenarios"])
with (CLASSIC / "set.csv").open(encoding="utf-8", newline="") as table:
    ROWS = list(csv.DictReader(table))
# A scenario must hold for every seed, so what a random card may do is listed apart.
GAMBLES = json.loads(Path(__file__).with_name("random_outcomes.json").read_text(encoding="utf-8"))
SEEDS_SEARCHED = range(100)


@cache
def named_by(name):
    """The cards and keywords that this card's text names."""
    found = matches(BY_NAME[name], card_schema(level_of(FULL_SET)))
    names = (m.value for m in found if m.schema.keys() & {"x-card-name", "x-keyword-name"})
    return {each for each in names if each in BY_NAME}


def with_all_they_name(names):
    found = list(dict.fromkeys(names))
    for name in found:
        found += sorted(named_by(name) - {*found})
    return found


THE_SET = with_all_they_name(
    [
        *(row["name"] for row in ROWS if row["name"] in BY_NAME),
        *(h["name"] for h in HEROES),
        "The Coin",
    ]
)


def cards_for(file):
    """A small library loads fast, and every removal needs a library of its own."""
    texts = [parse_reference(text) or text for text in strings_in(file)]
    names = [getattr(text, "name", text) for text in texts]
    setups = [scenario.get("setup", {}) for scenario in file["scenarios"]]
    heroes = [hero_of(setup.get(player, {}), HEROES) for setup in setups for player in PLAYERS]
    wanted = [name for name in (default_game().cards.filler, *heroes, *names) if name in BY_NAME]
    return [BY_NAME[name] for name in with_all_they_name(wanted)]


def branches_in(value):
    """How many ways there are to go, added up over every random choice of effects or amounts."""
    if isinstance(value, list):
        return sum(map(branches_in, value))
    if isinstance(value, dict):
        here = len(value.get("options", value.get("amounts", ())))
        return here + branches_in(list(value.values()))
    return 0


def files_about(name):
    """Its own scenarios, and then those of the cards that make it."""
    files = [file for file in FILES if file.get("card") in BY_NAME]
    own = [file for file in files if file["card"] == name]
    is_made = all(row["name"] != name for row in ROWS)
    makers = [f for f in files if is_made and name in with_all_they_name([f["card"]])[1:]]
    return own + makers


def is_noticed(engine, changed):
    """Only a failed expectation or step counts. A card that does not load raises instead."""
    for file in files_about(changed["name"]):
        cards = [changed if card["name"] == changed["name"] else card for card in cards_for(file)]
        for scenario in file["scenarios"]:
            if (
                play_scenario(engine, cards, scenario, level_of(FULL_SET), replay=False).status
                == "failed"
            ):
                return True
    return False


def test_every_listed_card_is_there_once_as_listed():
    assert len({row["name"] for row in ROWS}) == len(ROWS) == 382
    assert [name for name, n in Counter(card["name"] for card in LIBRARY).items() if n > 1] == []
    keys = [key for key in ROWS[0] if key != "rarity"]
    cards = [{"class": "neutral", **BY_NAME.get(row["name"], {})} for row in ROWS]
    printed = [{key: str(card.get(key, "")) for key in keys} for card in cards]
    assert [row["name"] for row in ROWS if {key: row[key] for key in keys} not in printed] == []
    assert [card["name"] for card in cards if card.get("token")] == []


def test_each_class_has_one_hero():
    classes = {row["class"] for row in ROWS} - {"neutral"}
    assert sorted(hero["class"] for hero in HEROES) == sorted(classes)


def test_every_other_card_is_a_token_that_some_card_makes():
    listed = {row["name"] for row in ROWS}
    others = [card for card in read_course_cards([CLASSIC / "cards"]) if card["name"] not in listed]
    assert [c["name"] for c in others if not c.get("token") or c["name"] not in THE_SET] == []


def test_every_file_is_valid_and_cites_real_rules():
    result = validate_files([CLASSIC], lambda file: Scope())
    assert [each.describe() for each in (*result.problems, *result.warnings)] == []


def test_every_scenario_passes(engine):
    scored = full_set_names()
    assert len(scored) == 382
    assert full_set_score(engine) == (382, 382)
    failures = {}
    for file in FILES:
        cards = cards_for(file)
        for scenario in file["scenarios"]:
            # The score has played and replayed its cards' scenarios on the first seed.
            for seed in SEEDS[1:] if file.get("card") in scored else SEEDS:
                result = play_scenario(
                    engine, cards, scenario, level_of(FULL_SET), seed, replay=seed == 0
                )
                if result.status != "passed":
                    failures[file.get("card"), result.name] = f"seed {seed}, {result.message}"
    assert failures == {}


def test_a_scenario_fails_when_any_ability_is_removed(engine, removals):
    cards = [BY_NAME[name] for name in THE_SET if BY_NAME[name]["type"] != "keyword"]
    changes = [
        each for card in cards for each in removals(card).items() if "options" not in each[0]
    ]
    assert len(changes) > len(ROWS)
    unnoticed = [
        f"{card['name']}: {'/'.join(map(str, path))}"
        for path, card in changes
        if not is_noticed(engine, card)
    ]
    assert unnoticed == []


def test_every_random_branch_has_a_listed_outcome():
    branches = {name: n for name in THE_SET if (n := branches_in(BY_NAME[name]))}
    assert branches == {gamble["card"]: len(gamble["outcomes"]) for gamble in GAMBLES}


@pytest.mark.parametrize("gamble", GAMBLES, ids=lambda gamble: gamble["card"])
def test_each_random_outcome_happens_and_one_is_lost_with_any_branch(engine, removals, gamble):
    card, play = BY_NAME[gamble["card"]], {key: gamble[key] for key in ("setup", "steps")}
    scenarios = [{"name": "outcome", **play, "expect": each} for each in gamble["outcomes"]]
    library = cards_for({"scenarios": scenarios})

    def status(version, scenario, seed):
        cards = [version if each is card else each for each in library]
        return play_scenario(engine, cards, scenario, level_of(FULL_SET), seed, replay=False).status

    witnesses = []
    for scenario in scenarios:
        seed = next((n for n in SEEDS_SEARCHED if status(card, scenario, n) == "passed"), None)
        assert seed is not None, f"No seed gives {scenario['expect']}."
        witnesses.append((scenario, seed))
    for path, changed in removals(card).items():
        if "options" in path:
            assert any(status(changed, *witness) == "failed" for witness in witnesses), path


def test_the_effects_inside_a_random_choice_are_parts(removals):
    paths = [path for path in removals(BY_NAME["Animal Companion"]) if "options" in path]
    assert paths == [("effects", 0, "atRandom", "options", n, 0) for n in range(3)]


def test_a_change_that_removes_nothing_is_not_noticed(engine):
    fireball = BY_NAME["Fireball"]
    effects = [*fireball["effects"], {"gainArmor": {"amount": 0}}]
    assert not is_noticed(engine, fireball | {"effects": effects})


def test_no_engine_file_names_a_card():
    sources = {str(f): f.read_text(encoding="utf-8") for f in SOLUTION.rglob("*.py")}
    assert list(check_no_card_is_named(sources, [BY_NAME[name] for name in THE_SET])) == []
    assert list(check_no_card_is_named({"x.py": "class LordJaraxxus: ..."}, LIBRARY))
