"""Each card of the stack game and the heist has scenarios that would notice if it broke."""

import pytest

from cardwright.analysis.queries.card_trials import Trial
from cardwright.analysis.queries.parameters import idle_parameters
from cardwright.analysis.queries.project import reference_project, whole_game_project
from cardwright.course.card_sets import (
    card_scenario_files,
    keys_beyond_the_frame,
    read_course_cards,
)
from cardwright.course.modules import modules_of
from cardwright.course.registry import default_game, find_game, game_of
from cardwright.documents.validation import Scope, validate_files
from cardwright.play.driver.session import Session

pytestmark = pytest.mark.proof

TAVERN = find_game("tavern")
STACK = find_game("stack")
HEIST = find_game("heist")


@pytest.fixture(scope="module", params=[STACK, HEIST], ids=lambda game: game.name)
def trial(request, engine):
    return Trial(engine, whole_game_project(reference_project(request.param)), seeds=1)


def scenarios_of(trial, card):
    return [(file, each) for file in trial.files_about(card["name"]) for each in file["scenarios"]]


def test_there_is_a_valid_file_for_each_card_with_text_and_no_other(trial):
    game, files = trial.project.game, trial.project.scenario_files.values()
    with_text = [card["name"] for card in trial.project.cards if keys_beyond_the_frame(card)]
    assert sorted(file["card"] for file in files) == sorted(with_text)
    assert set(map(game_of, files)) == {game}
    result = validate_files(card_scenario_files(game), lambda file: Scope())
    assert [each.describe() for each in (*result.problems, *result.warnings)] == []


def test_none_is_taken_for_the_classic_sets():
    assert set(map(game_of, reference_project(default_game()).scenario_files.values())) == {TAVERN}


def test_every_scenario_passes(trial):
    results = {
        (card["name"], scenario["name"]): trial.play(file, scenario)
        for card in trial.project.cards
        for file, scenario in scenarios_of(trial, card)
    }
    assert {key: each.message for key, each in results.items() if each.status != "passed"} == {}


def test_a_scenario_fails_when_any_ability_is_removed(trial, removals):
    unnoticed = []
    for card in trial.project.cards:
        scenarios = scenarios_of(trial, card)
        tokens = [each for each in trial.family(card["name"]) if each is not card]
        assert bool(removals(card)) == bool(scenarios)
        for path, changed in removals(card).items():
            # A card that no longer loads would fail them all, and prove nothing.
            Session(trial.engine, trial.project.level, [changed, *tokens]).load_cards()
            if all(trial.play(*each, changed).status != "failed" for each in scenarios):
                unnoticed.append((card["name"], path))
    assert unnoticed == []


def test_a_scenario_fails_when_any_number_or_side_is_changed(trial):
    assert [each for card in trial.project.cards for each in idle_parameters(trial, card)] == []


def test_no_scenario_needs_an_optional_stage_but_its_own_cards(trial):
    [module] = modules_of(trial.project.game)
    optional = {
        card["name"]: stage.number
        for stage in module.stages
        if stage.optional
        for card in read_course_cards(stage.card_files)
    }
    for card in trial.project.cards:
        own = optional.get(card["name"])
        for file, scenario in scenarios_of(trial, card):
            needed = {optional.get(each["name"]) for each in trial.cast_of(file, scenario)}
            assert needed <= {None, own}, card["name"]
            assert own or "p2" not in scenario["setup"], card["name"]
