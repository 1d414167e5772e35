import json
import shutil

from cardwright.course.stages.derive import write_stage

FREEZE = {"freeze": {"to": "enemyHero"}}


def support(ask, *cards):
    return json.loads(ask("support", *cards, "--json").stdout)


def test_missing_words_are_ranked_by_the_cards_that_they_unlock(folder, ask):
    folder.spell("Chill", FREEZE)
    folder.spell("Frost", FREEZE, {"draw": {"count": 1}})
    folder.spell("Surge", FREEZE, {"gainMana": {"amount": 1}})
    found = support(ask, "another/cards")
    assert {card["name"]: card["lacks"] for card in found["cards"]} == {
        "Chill": ["effect.freeze"],
        "Frost": ["effect.freeze"],
        "Surge": ["effect.freeze", "effect.gainMana"],
        "Zap": [],
    }
    assert [(each["word"], each["unlocks"], each["needed_by"]) for each in found["words"]] == [
        ("effect.freeze", 2, 3),
        ("effect.gainMana", 0, 1),
    ]


def test_an_engine_ahead_of_its_module_gets_the_credit(folder, ask):
    assert "character.chosen" in support(ask, "Pyroblast")["cards"][0]["lacks"]
    shutil.rmtree(folder.root / "src")
    write_stage(5, folder.root / "src")
    assert support(ask, "Pyroblast")["passed"] == 1


def test_an_engine_behind_its_module_does_not(folder, ask):
    shutil.rmtree(folder.root / "src")
    write_stage(3, folder.root / "src")
    assert "effect.damage" in support(ask, "Zap")["cards"][0]["lacks"]


def test_a_parameter_that_no_scenario_notices_is_reported(folder, ask):
    hit = {"damage": {"to": "enemyHero", "amount": 2}}
    folder.spell("Zap", hit, {"gainArmor": {"amount": 3}})
    assert support(ask, "Zap")["idle_parameters"] == [
        {"card": "Zap", "path": "effects[1].gainArmor.amount", "value": 3, "tried": [4, 2]}
    ]


def test_a_misspelt_card_gets_the_nearest_name(ask):
    assert 'Did you mean "Fireball"?' in ask("support", "firebal", expect=2).output
