"""The statistics, on made-up games in which each card's true effect is known."""

from random import Random

import pytest

from cardwright.analysis.balance.design import Design
from cardwright.analysis.balance.estimating import estimate
from cardwright.analysis.balance.playing import results_of
from cardwright.analysis.balance.regression import Observation, Regression, t_quantile
from cardwright.analysis.balance.report import Report
from cardwright.analysis.simulation.running import Played
from cardwright.course.registry import default_game

TOLERANCE = 0.08
FIRST_PLAYERS_EDGE = 0.1


def minion(name):
    return {"name": name, "type": "minion", "cost": 1, "attack": 1, "health": 1}


def run(effects, games, seed=0, others=3, draws=0.0):
    """Both games of a deal mostly share their luck, as real ones do."""
    background = [minion(f"Other {n}") for n in range(others)]
    design = Design(default_game(), list(map(minion, effects)), background, seed)
    chance, played = Random(seed), []
    for number in range(1, games // 2 + 1):
        deal, luck = design.deal(number), chance.random()
        first, second = (sum(map(effects.get, deal.cards_of(side))) for side in (0, 1))
        for game, lead in ((2 * number - 1, first - second), (2 * number, second - first)):
            roll = luck if chance.random() < 0.7 else chance.random()
            winner = 0 if roll < 0.5 + FIRST_PLAYERS_EDGE + lead else 1
            played.append(Played(game, 0, 0, "", "draw" if chance.random() < draws else winner))
    results = results_of(design, played)
    return Report(design, results, estimate(design, results, TOLERANCE), "greedy", True, {}, [])


def fair(count):
    return {f"Fair {n}": 0.0 for n in range(count)}


@pytest.mark.parametrize(("cards", "runs"), [(2, 200), (10, 40)])
def test_identical_cards_show_no_effect_nineteen_times_in_twenty(cards, runs):
    reports = [run(fair(cards), 300, seed) for seed in range(runs)]
    held = [card.low <= 0 <= card.high for each in reports for card in each.estimate.cards]
    assert 0.92 <= sum(held) / len(held) <= 0.985
    assert sum(each.verdict == "outliers" for each in reports) <= 0.03 * runs


@pytest.mark.parametrize("others", [0, 3])
def test_a_monster_is_found_and_makes_no_other_card_look_weak(others):
    report = run({"Monster": 0.3, **fair(3)}, 4000, others=others)
    monster, *rest = report.estimate.cards
    assert (monster.name, monster.verdict) == ("Monster", "strong")
    assert monster.effect == pytest.approx(0.3, abs=0.03)
    assert [card.effect for card in rest] == pytest.approx([0, 0, 0], abs=0.025)
    assert (report.estimate.whole_set is None) == (others == 0)


def test_a_set_that_is_strong_throughout_has_no_outlier_and_says_how_strong():
    report = run(dict.fromkeys("ABCD", 0.12), 3000)
    assert report.verdict == "no-outlier"
    assert report.estimate.whole_set.effect == pytest.approx(0.12, abs=0.02)


def test_a_lone_card_is_measured_against_ordinary_cards():
    (card,) = run({"Dud": -0.15}, 2000).estimate.cards
    assert card.low <= -0.15 <= card.high < -TOLERANCE


def test_a_real_effect_within_the_tolerance_is_no_outlier():
    report = run({"Good": 0.05, **fair(5)}, 6000)
    assert report.estimate.cards[0].low > 0
    assert report.verdict == "no-outlier"


@pytest.mark.parametrize("games", [2, 20, 100, 200])
def test_a_short_run_is_never_balanced_and_its_advice_is_enough(games):
    report = run(fair(10), games)
    assert report.verdict == "too-few-games"
    assert all(-1 <= card.low <= card.effect <= card.high <= 1 for card in report.estimate.cards)
    assert games < (needed := report.estimate.games_needed) < 1500
    assert run(fair(10), needed).verdict == "no-outlier"


def test_games_that_are_all_drawn_prove_nothing():
    assert run({"Monster": 0.3, **fair(3)}, 400, draws=1).verdict == "too-many-draws"


def test_the_regression_recovers_exact_effects():
    rows = [{"a": 1, "b": -1}, {"a": 1}, {"b": 1, "c": 1}, {"c": -1, "a": 1}]
    true = {"a": 0.2, "b": -0.1, "c": 0.05}
    observations = [Observation(row, sum(true[n] * x for n, x in row.items())) for row in rows]
    fit = Regression("abc", observations)
    assert {name: fit.coefficient(name) for name in true} == pytest.approx(true, abs=1e-4)


@pytest.mark.parametrize(("chance", "freedom", "table"), [(0.975, 8, 2.306), (0.9995, 20, 3.850)])
def test_quantiles_match_the_tables(chance, freedom, table):
    assert t_quantile(chance, freedom) == pytest.approx(table, abs=0.005)
