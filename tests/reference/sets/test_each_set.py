"""Each set is whole, does what its scenarios say, and has a scenario for every ability."""

import csv
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from cardwright.analysis.queries.support import set_score
from cardwright.authoring.cards import check_no_card_is_named
from cardwright.course.card_sets import read_course_cards, sets_of
from cardwright.course.file_kinds import identity, is_card, is_set
from cardwright.course.layout import SETS, SOLUTION
from cardwright.course.levels import FULL_SET, level_of
from cardwright.course.registry import default_game
from cardwright.course.schema import card_parts
from cardwright.documents import mentions
from cardwright.documents.validation import Scope, validate_files
from cardwright.games.tavern.scenario_setup import hero_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.renaming import parts_of_reference
from cardwright.play.scenarios.play import play_scenario
from cardwright.play.views import PLAYERS
from cardwright.support.json_values import objects_in, strings_in

pytestmark = pytest.mark.proof

SIZES = {"classic": 382, "naxxramas": 30, "goblins-vs-gnomes": 123}
SEEDS = range(3)
LEVEL = level_of(FULL_SET)
LIBRARY = reference_subject(default_game()).cards
BY_NAME = {file["name"]: file for file in LIBRARY if not is_set(file)}
SET_FILES = {file["name"]: file for file in LIBRARY if is_set(file)}
HEROES = [card for card in LIBRARY if card["type"] == "hero" and not card.get("token")]
FILES = {each: read_course_cards(each.scenario_files) for each in sets_of(default_game())}
# A scenario must hold for every seed, so what a random card may do is listed apart.
GAMBLES = read_course_cards(sorted(Path(__file__).parent.glob("random_outcomes*.json")))
GAMBLES = [gamble for listed in GAMBLES for gamble in listed]
SEEDS_SEARCHED = range(400)


@pytest.fixture(params=FILES, ids=lambda each: each.name)
def card_set(request):
    return request.param


@cache
def rows_of(card_set):
    """A list of its cards' stats that owes nothing to their files."""
    with (SETS / card_set.name / "set.csv").open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table))


@cache
def named_by(name):
    """The cards and keywords that this card's text names, one by one or as a set of tokens."""
    names = set()
    for part in card_parts(BY_NAME[name]):
        if part.schema.keys() & {"x-card-name", "x-keyword-name"} and isinstance(part.value, str):
            names.add(part.value)
        elif "x-set-name" in part.schema and not SET_FILES[part.value].get("collectible"):
            names.update(SET_FILES[part.value]["cards"])
    return names & BY_NAME.keys()


def with_all_they_name(names):
    found = list(dict.fromkeys(names))
    for name in found:
        found += sorted(named_by(name) - {*found})
    return found


@cache
def all_of(card_set):
    """The names of its cards, their tokens and their keywords. The first set has the heroes too."""
    given = [] if card_set.is_expansion else [*(hero["name"] for hero in HEROES), "The Coin"]
    return with_all_they_name([*(name for name in card_set.members if name in BY_NAME), *given])


def cards_for(file):
    """A small library loads fast, and every removal needs a library of its own."""
    names = [parts_of_reference(text)[1] for text in strings_in(file)]
    setups = [scenario.get("setup", {}) for scenario in file["scenarios"]]
    heroes = [hero_of(setup.get(player, {}), HEROES) for setup in setups for player in PLAYERS]
    return mentions.named_by([default_game().cards.filler, heroes, names], LIBRARY)


def branches_in(card):
    """How many ways there are to go, added up over every random choice of effects or amounts."""
    parts = objects_in(card)
    listed = (part.get(key, ()) for part in parts for key in ("options", "amounts", "oneOf"))
    ranges = (part["between"] for part in parts if "between" in part)
    return sum(map(len, listed)) + sum(
        high - low + 1 if type(low) is type(high) is int else 2 for low, high in ranges
    )


@cache
def files_about(name):
    """Its own scenarios, and then those of the cards that make it. Each comes with its library."""
    files = [file for each in FILES.values() for file in each if file.get("card") in BY_NAME]
    own = [file for file in files if file["card"] == name]
    is_made = all(name not in each.members for each in FILES)
    makers = [f for f in files if is_made and name in with_all_they_name([f["card"]])[1:]]
    return [(file, cards_for(file)) for file in own + makers]


def is_noticed(engine, changed):
    """Only a failed expectation or step counts. A card that does not load raises instead."""
    for file, library in files_about(changed["name"]):
        cards = [changed if identity(card) == identity(changed) else card for card in library]
        for scenario in file["scenarios"]:
            if play_scenario(engine, cards, scenario, LEVEL, replay=False).status == "failed":
                return True
    return False


def test_the_sets_are_these_and_no_two_files_share_a_name():
    assert [(each.name, len(each.members)) for each in FILES] == list(SIZES.items())
    assert [name for name, n in Counter(file["name"] for file in LIBRARY).items() if n > 1] == []


def test_every_listed_card_is_there_once_as_listed(card_set):
    rows, listed = rows_of(card_set), SET_FILES[card_set.title]["cards"]
    assert sorted(row["name"] for row in rows) == sorted(card_set.members)
    assert SET_FILES[card_set.title]["collectible"]
    cards = [{"class": "neutral", **BY_NAME.get(name, {}), **listed[name]} for name in listed]
    printed = [{key: str(card.get(key, "")) for key in rows[0]} for card in cards]
    assert [row["name"] for row in rows if row not in printed] == []
    assert [card["name"] for card in cards if card.get("token")] == []


def test_each_class_has_one_hero():
    classes = {row["class"] for each in FILES for row in rows_of(each)} - {"neutral"}
    assert sorted(hero["class"] for hero in HEROES) == sorted(classes)


def test_every_other_card_is_a_token_that_some_card_makes(card_set):
    files = read_course_cards([SETS / card_set.name / "cards"])
    others = [file for file in files if not is_set(file) and file["name"] not in card_set.members]
    assert [each["name"] for each in others if each["name"] not in all_of(card_set)] == []
    assert [each["name"] for each in others if is_card(each) and not each.get("token")] == []


def test_it_needs_no_later_set(card_set):
    """A learner who is handed it has only those before it."""
    later = [each for each in FILES if list(FILES).index(each) > list(FILES).index(card_set)]
    theirs = {file["name"] for each in later for file in read_course_cards(each.card_files)}
    played = {card["name"] for file in FILES[card_set] for card in cards_for(file) if is_card(card)}
    assert theirs & {*all_of(card_set), *played} == set()


def test_every_file_is_valid_and_cites_real_rules(card_set):
    result = validate_files([SETS / card_set.name], lambda file: Scope())
    assert [each.describe() for each in (*result.problems, *result.warnings)] == []


def test_every_scenario_passes(engine, card_set):
    assert set_score(engine, card_set) == (SIZES[card_set.name],) * 2
    failures = {}
    for file in FILES[card_set]:
        cards = cards_for(file)
        for scenario in file["scenarios"]:
            # The score has played and replayed its cards' scenarios on the first seed.
            for seed in SEEDS[1:] if file.get("card") in card_set.members else SEEDS:
                result = play_scenario(engine, cards, scenario, LEVEL, seed, replay=seed == 0)
                if result.status != "passed":
                    failures[file.get("card"), result.name] = f"seed {seed}, {result.message}"
    assert failures == {}


def test_every_scenario_passes_with_the_whole_library(engine, card_set):
    """There a random pick has hundreds of cards to give."""
    results = {
        (file.get("card"), scenario["name"]): play_scenario(
            engine, LIBRARY, scenario, LEVEL, replay=False
        )
        for file in FILES[card_set]
        for scenario in file["scenarios"]
    }
    assert len(results) >= len(FILES[card_set]) > 0
    assert {key: each.message for key, each in results.items() if each.status != "passed"} == {}


def test_a_scenario_fails_when_any_ability_is_removed(engine, removals, card_set):
    cards = filter(is_card, map(BY_NAME.get, all_of(card_set)))
    changes = [
        each for card in cards for each in removals(card).items() if "options" not in each[0]
    ]
    assert len(changes) > len(card_set.members)
    unnoticed = [
        f"{card['name']}: {'/'.join(map(str, path))}"
        for path, card in changes
        if not is_noticed(engine, card)
    ]
    assert unnoticed == []


def test_every_random_branch_has_a_listed_outcome(card_set):
    """Of a pick from the library, two outcomes show that it is not always the same card."""
    listed = Counter(gamble["card"] for gamble in GAMBLES for _ in gamble["outcomes"])
    cards = [BY_NAME[name] for name in all_of(card_set)]
    pickers = [card["name"] for card in cards if mentions.picks_from_the_library(card)]
    branches = {card["name"]: n for card in cards if (n := branches_in(card))}
    assert [name for name in pickers if listed[name] < 2] == []
    assert {name: listed[name] for name in branches} == branches


@pytest.mark.parametrize("gamble", GAMBLES, ids=lambda gamble: gamble["card"])
def test_each_random_outcome_happens_and_one_is_lost_with_any_branch(engine, removals, gamble):
    card, play = BY_NAME[gamble["card"]], {key: gamble[key] for key in ("setup", "steps")}
    scenarios = [{"name": "outcome", **play, "expect": each} for each in gamble["outcomes"]]
    library = cards_for({"scenarios": scenarios})

    def status(version, scenario, seed):
        cards = [version if each is card else each for each in library]
        return play_scenario(engine, cards, scenario, LEVEL, seed, replay=False).status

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
    files = (f for folder in ("src", "earlier") for f in (SOLUTION / folder).rglob("*.py"))
    sources = {str(f): f.read_text(encoding="utf-8") for f in files}
    cards = [BY_NAME[name] for each in FILES for name in all_of(each)]
    assert list(check_no_card_is_named(sources, cards)) == []


def test_a_card_that_code_names_is_found():
    assert list(
        check_no_card_is_named({"x.py": "class LordJaraxxus: ..."}, [BY_NAME["Lord Jaraxxus"]])
    )
