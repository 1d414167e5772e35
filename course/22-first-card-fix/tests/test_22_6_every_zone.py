"""Stage 6, optional: the census covers every card of the library, in every zone."""

import pytest

from cardwright.testing import rule, spell

ZONES = ["hand", "deck", "graveyard"]
DISCARD = spell("Clear Out", {"discard": {"cards": {"each": {"zone": "hand", "side": "friendly"}}}})
WITNESS, SPELL = "Bloodfen Raptor", "Mind Blast"


def table_with(exercise, cards, name, zone):
    """What the players can see of some witnesses, while player 0 has that card in that zone."""
    game = exercise.new_game("yours", cards, p0={"deck": [name] if zone == "deck" else []})
    if zone != "deck":
        game.give(0, name)
    if zone == "graveyard":
        game.play("Clear Out")
    minions = [game.summon(player, WITNESS) for player in (0, 1)]
    held = [game.give(player, each) for player in (0, 1) for each in (WITNESS, SPELL)]
    return (
        [(game.stats(each), game.keywords(each)) for each in minions],
        [game.cost(each) for each in held],
        game.keywords(game.hero(0)),
        game.cast(SPELL).resolve().life_delta(1),
    )


def ends_in(exercise, scenario, name, zone):
    checks = ({"card": f"{player}:{name}", "zone": zone} for player in ("p0", "p1"))
    plays = (exercise.play(scenario | {"expect": [check]}, on="reference") for check in checks)
    return any(result.status == "passed" for result in plays)


@rule("fix.every-zone")
def test_the_whole_library_is_counted(exercise):
    given = exercise.answer("census.json", "library")
    if given != len(exercise.census(exercise.key["query"])):
        pytest.fail(f"{given!r} is not how many cards of the whole library have the shape.")


@rule("fix.every-zone", "aura.zone")
@pytest.mark.parametrize("zone", ZONES)
def test_no_card_with_the_shape_works_from(exercise, zone):
    """With any of them in that zone, the table is as it is with a card that has no text."""
    exercise.answer("census.json", "library")  # The sweep waits until the stage is begun.
    names = exercise.census(exercise.key["query"])
    cards = [*exercise.library("unfixed"), DISCARD]
    plain = table_with(exercise, cards, "Chillwind Yeti", zone)
    if working := [name for name in names if table_with(exercise, cards, name, zone) != plain]:
        pytest.fail(f"{len(working)} of {len(names)} work from the {zone}: {', '.join(working)}.")


@rule("fix.every-zone")
@pytest.mark.parametrize("zone", ZONES)
def test_your_scenarios_try_one_of_the_courses_cards_in(exercise, zone):
    names = set(exercise.census(exercise.key["query"])) - set(exercise.key["shape"])
    files = [file for file in exercise.scenario_files().values() if file.get("card") in names]
    if not any(
        ends_in(exercise, scenario, file["card"], zone)
        and exercise.play(scenario, on="unfixed").status == "failed"
        and exercise.play(scenario, on="reference").status == "passed"
        for file in files
        for scenario in file["scenarios"]
    ):
        pytest.fail(
            f"No scenario shows the fault on one of the course's cards in the {zone}. It needs a "
            f'file in practice/tests whose "card" is that card. The card must end in the {zone}, '
            "and the scenario must fail before the fix and pass after it."
        )
