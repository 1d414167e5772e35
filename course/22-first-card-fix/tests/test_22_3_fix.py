"""Stage 3: the fixes. Here `new_game` plays on the practice engine, with the practice cards."""

import pytest

from cardwright.testing import minion, rule

YETI = "Chillwind Yeti"


@rule("fix.triage", "targeting.side")
def test_the_wrong_card_now_does_what_is_printed_on_it(new_game):
    game = new_game()
    friend, first, second = game.summon(0, YETI), game.summon(1, YETI), game.summon(1, YETI)
    outcome = game.cast("Flaming Punch").resolve()
    assert [game.health(each) for each in (friend, first, second)] == [5, 3, 3]
    assert (outcome.life_delta(0), outcome.life_delta(1), game.mana(0)) == (0, 0, 6)


@rule("aura.zone")
def test_the_reported_card_works_only_once_it_is_played(new_game):
    game = new_game()
    yeti, bearer = game.summon(0, YETI), game.give(0, "Banner Bearer")
    assert game.attack(yeti) == 4
    game.play(bearer)
    assert game.attack(yeti) == 5


@rule("fix.reproduce")
def test_your_own_scenarios_now_pass(exercise):
    scenarios = exercise.scenarios("tests/reproduction.json")
    results = [exercise.play(each, on="yours") for each in scenarios]
    assert [f"{each.name}: {each.message}" for each in results if each.status != "passed"] == []
    if all(exercise.play(each, on="unfixed").status == "passed" for each in scenarios):
        pytest.fail("They passed before the fix as well, so they show nothing about it.")


@rule("fix.class", "aura.zone")
def test_a_sibling_does_nothing_from_the_deck(new_game):
    game = new_game(p0={"deck": ["Stormwind Champion"]})
    yeti = game.summon(0, YETI)
    assert game.stats(yeti) == (4, 5)
    game.summon(0, "Stormwind Champion")
    assert game.stats(yeti) == (5, 6)


@rule("fix.class", "aura.zone")
def test_a_sibling_does_nothing_from_the_graveyard(new_game):
    game = new_game()
    wraith, yeti = game.summon(1, "Mana Wraith"), game.give(0, YETI)
    assert game.cost(yeti) == 5
    game.play("Assassinate", target=wraith)
    assert game.cost(yeti) == 4


@rule("fix.class", "aura.zone")
def test_a_weapons_aura_works_only_while_it_is_equipped(new_game):
    game = new_game()
    hammer = game.give(0, "Doomhammer")
    assert game.keywords(game.hero(0)) == []
    game.play(hammer)
    assert game.keywords(game.hero(0)) == ["windfury"]


@rule("fix.class", "aura.zone")
def test_a_card_that_is_not_yet_printed_is_fixed_too(new_game):
    scribe = minion("Night Scribe", auras=[{"to": "friendlyHero", "spellDamage": 2}])
    game = new_game(cards=[scribe])
    held = game.give(0, "Night Scribe")
    assert game.cast("Mind Blast").resolve().life_delta(1) == -5
    game.play(held)
    assert game.cast("Mind Blast").resolve().life_delta(1) == -7


@rule("fix.class", "aura.zone")
def test_an_aura_that_names_the_hand_still_works_there(new_game):
    game = new_game()
    yeti = game.summon(0, YETI)
    game.give(0, "Raid Leader")
    game.give(0, "Understudy")
    assert game.stats(yeti) == (4, 6)


@rule("fix.triage", "aura.after-enchantments")
def test_the_deliberate_rule_is_left_alone(new_game):
    """The Raid Leader on the board counts after Humility. The one in the hand does not count."""
    game = new_game()
    yeti = game.summon(1, YETI)
    game.summon(1, "Raid Leader")
    game.give(1, "Raid Leader")
    game.play("Humility", target=yeti)
    assert game.attack(yeti) == 2
