"""Stage 2: your scenarios, played on the engine as it was handed out and on the reference.

Both use the cards as they were handed out, so these results stand after you have fixed things.
"""

import pytest

from cardwright.testing import rule

FILE = "tests/reproduction.json"


def sound_scenarios(exercise):
    """Those that pass on the reference, which is to say that the rulebook agrees with them."""
    results = [(each, exercise.play(each, on="reference")) for each in exercise.scenarios(FILE)]
    for _, result in results:
        if result.status != "passed":
            pytest.fail(f"{result.name} fails on the reference engine too. {result.message}")
    return [scenario for scenario, _ in results]


def reproductions(exercise):
    sound = sound_scenarios(exercise)
    failing = [each for each in sound if exercise.play(each, on="unfixed").status == "failed"]
    if not failing:
        pytest.fail("No scenario fails on the unfixed engine, so none shows the fault.")
    return failing


def size(scenario):
    sides = scenario.get("setup", {}).values()
    zones = (zone for side in sides for zone in side.values() if isinstance(zone, list))
    return sum(map(len, zones)) + len(scenario.get("steps", []))


@rule("fix.reproduce")
def test_a_scenario_fails_before_the_fix_and_cites_the_broken_rule(exercise):
    cited = {id for scenario in reproductions(exercise) for id in scenario["rules"]}
    if exercise.key["report-2"]["rule"] not in cited:
        pytest.fail('The scenario shows the fault, but its "rules" lack the rule that is broken.')


@rule("fix.reproduce")
def test_the_reproduction_is_small(exercise):
    """At most five cards and steps in all, so that whoever reads it next sees only the cause."""
    smallest = min(map(size, reproductions(exercise)))
    if smallest > 5:
        pytest.fail(f"Your smallest reproduction has {smallest} cards and steps.")


@rule("fix.control")
def test_a_control_shows_the_same_card_working(exercise):
    """It passes before and after the fix, and would fail if the card simply did nothing."""
    name = exercise.key["report-2"]["card"]

    def blanked(card):
        return {k: v for k, v in card.items() if k != "auras" or card["name"] != name}

    failing = reproductions(exercise)
    controls = [each for each in exercise.scenarios(FILE) if each not in failing]
    if not controls:
        pytest.fail("Every scenario fails on the unfixed engine, so there is no control.")
    if all(exercise.play(each, "reference", blanked).status == "passed" for each in controls):
        pytest.fail("Your control would pass even if the reported card had no text at all.")
