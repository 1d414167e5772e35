"""Stage 7, optional: a wrong card is corrected where the mistake was made, and stays correct."""

import pytest

from cardwright.testing import rule

PUNCH, FILE, YETI = "Flaming Punch", "tests/flaming-punch.json", "Chillwind Yeti"


@rule("fix.source", "fix.pin")
def test_the_cards_file_is_corrected_and_a_scenario_fails_on_the_old_one(exercise):
    """All is played on the reference engine, where no special case of yours can help the card."""
    game = exercise.new_game("reference", exercise.library("yours"))
    friend, enemy = game.summon(0, YETI), game.summon(1, YETI)
    game.play(PUNCH)
    assert (game.health(friend), game.health(enemy)) == (5, 3)

    corrected = exercise.json("cards/flaming-punch.json")

    def yours(card):
        return corrected if card["name"] == PUNCH else card

    if not any(
        exercise.play(each, "reference", yours).status == "passed"
        and exercise.play(each, "reference").status == "failed"
        for each in exercise.scenarios(FILE)
    ):
        pytest.fail(f"No scenario in practice/{FILE} passes on your card and fails on the old one.")


@rule("fix.pin")
def test_the_corrected_cards_text_is_pinned(exercise):
    pinned = exercise.answer(FILE, "text_sha")
    assert pinned == exercise.text_sha(PUNCH), "The pin is not that of the card's text as it reads."


@rule("fix.source")
def test_a_generated_number_is_corrected_at_its_source(exercise):
    card = exercise.json("next-set/cards/cellar-troll.json")
    source = exercise.answer("next-set/numbers.json", "Cellar Troll", "health")
    if source != 7 and card.get("health") == 7:
        pytest.fail("The card is right, until apply_numbers.py next runs and undoes your edit.")
    if source != 7:
        pytest.fail("Cellar Troll's Health is not the printed one.")
    if card.get("health") != 7:
        pytest.fail("numbers.json is right, and the card is not yet. Run apply_numbers.py.")
