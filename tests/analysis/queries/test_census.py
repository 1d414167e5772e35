import json

import pytest

from cardwright.analysis.queries.census import Hit, census
from cardwright.analysis.queries.project import reference_project
from cardwright.course.registry import default_game
from cardwright.support.errors import BadInput

MINION = {"type": "minion", "cost": 2, "attack": 1, "health": 1}
HIT_ALL = {"damage": {"to": {"each": {"side": "enemy"}}, "amount": 4}}
IN_HAND = {"to": "self", "zone": "hand", "cost": {"less": 1}}
CARDS = [
    {**MINION, "name": "Both", "auras": [IN_HAND, {"to": "self", "attack": 1}]},
    {**MINION, "name": "Held", "auras": [IN_HAND], "keywords": ["taunt"], "cost": 9},
    # The zone here is the filter's, and not the aura's.
    {**MINION, "name": "Deep", "auras": [{"to": {"each": {"zone": "hand"}}, "cost": {"more": 1}}]},
    {**MINION, "name": "Big Bomb", "deathrattle": [HIT_ALL], "battlecry": [{"draw": {"count": 1}}]},
]


@pytest.mark.parametrize(
    ("query", "names"),
    [
        ("aura without zone", ["Both", "Deep"]),
        ("auras without zone", ["Both", "Deep"]),
        ("zoneless-auras", ["Both", "Deep"]),
        ("aura with zone = hand", ["Both", "Held"]),
        ("aura with zone with attack", []),
        ("aura with filter.zone", ["Deep"]),
        ("aura and not aura.zone", ["Deep"]),
        ("not aura", ["Big Bomb"]),
        ("cost>2", ["Held"]),
        ("cost<=2 and taunt or deathrattle", ["Big Bomb"]),
        ("keywords=taunt", ["Held"]),
        ('name="Big Bomb"', ["Big Bomb"]),
        ("deathrattle with effect.damage", ["Big Bomb"]),
        ("battlecry with effect.damage", []),
        ("effect.damage with amount>=4", ["Big Bomb"]),
        ("effect.damage with to>=4", []),
        ("selector.each with side=enemy", ["Big Bomb"]),
    ],
)
def test_a_query_finds_just_its_cards(query, names):
    assert [hit.name for hit in census(query, CARDS, default_game())] == names


def test_a_hit_says_where():
    assert census("aura without zone", CARDS[:1], default_game()) == [Hit("Both", ("auras[1]",))]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("aura without zoen", 'Did you mean "zone"?'),
        ("effect.damgae", 'Did you mean "effect.damage"?'),
        ("zoneless-aura", 'Did you mean "zoneless-auras"?'),
        ("aura withot zone", 'Did you mean "without"?'),
        ("tribe=murlock", 'Did you mean "murloc"?'),
        ("amount", '"effect.damage.amount"'),
        ("aura with", "lacks a word at its end"),
        ("cost>", "lacks a value"),
        ("cost=many", "not a whole number"),
        ("temporary and taunt", "write it out: lasts"),
    ],
)
def test_a_slip_is_an_error_and_not_a_count_of_nothing(query, said):
    with pytest.raises(BadInput) as error:
        census(query, CARDS, default_game())
    assert said in str(error.value)


def test_every_named_query_finds_some_real_cards():
    cards = reference_project(default_game()).cards[:150]
    counts = {name: len(census(name, cards, default_game())) for name in default_game().queries}
    assert counts and [name for name in counts if not 0 < counts[name] < len(cards)] == []


def test_failing_counts_only_what_the_engine_gets_wrong(folder, ask):
    folder.spell("Dud", {"damage": {"to": "enemyHero", "amount": 1}})
    folder.scenario("Dud", health=20)
    folder.spell("Untried", {"damage": {"to": "enemyHero", "amount": 1}})
    own = ("census", "effect.damage", "--cards", "another/cards")
    assert ask(*own).output.endswith("\n3 of 3 cards\n")
    summary = "\n1 failing, of 2 tried. The query fits 3 of 3 cards.\n"
    assert ask(*own, "--failing").output.endswith(summary)
    found = json.loads(ask(*own, "--failing", "--json").stdout)
    assert (found["count"], found["matching"]) == (1, 3)
    assert ([card["name"] for card in found["cards"]], found["untested"]) == (["Dud"], ["Untried"])


def test_a_folders_card_replaces_the_courses(folder, ask):
    folder.spell("Warm Meal", {"gainArmor": {"amount": 1}})
    assert "Warm Meal" in ask("census", "gainArmor").output
    assert "Warm Meal" not in ask("census", "effect.heal").output


def test_another_engines_census_counts_the_courses_cards_in_its_library_too(folder, ask):
    def found(*options):
        output = ask("census", "effect.damage", "--json", *options).stdout
        return {card["name"] for card in json.loads(output)["cards"]}

    assert {"Zap", "Mind Blast"} <= found()
    assert found("--cards", "another/cards") == {"Zap"}
    folder.scenario("Mind Blast", health=1)
    assert found("--failing") == {"Mind Blast"}
