"""Stage 2: enchantments apply in the order they were given."""

import pytest

from cardwright.testing import StatsChanged, rule, spell


@rule("enchant.order")
@pytest.mark.parametrize(
    ("spells", "attack"),
    [
        pytest.param(["Blessing of Might", "Humility"], 1, id="add-then-set"),
        pytest.param(["Humility", "Blessing of Might"], 4, id="set-then-add"),
        pytest.param(["Blessing of Might", "Blessed Champion"], 14, id="add-then-double"),
        pytest.param(["Blessed Champion", "Blessing of Might"], 11, id="double-then-add"),
    ],
)
def test_each_enchantment_works_on_the_result_of_those_before(new_game, spells, attack):
    """The Yeti starts at 4 Attack. Might adds 3, Humility sets 1, and Champion doubles."""
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    for name in spells:
        game.play(name, target=yeti)
    assert game.stats(yeti) == (attack, 5)


@rule("enchant.order", "enchant.announced")
def test_setting_and_multiplying_are_announced_even_when_nothing_seems_to_change(new_game):
    """All four come from one card, and still apply in order. None touches the damage."""
    arithmetic = spell(
        "Arithmetic",
        {"setAttack": {"to": "chosen", "amount": 4}},
        {"multiplyAttack": {"to": "chosen", "amount": 3}},
        {"setAttack": {"to": "chosen", "amount": 0}},
        {"multiplyAttack": {"to": "chosen", "amount": 0}},
        target={"type": "minion"},
    )
    game = new_game(cards=[arithmetic])
    yeti = game.summon(1, "Chillwind Yeti", damage=1)
    outcome = game.cast("Arithmetic").target(yeti).resolve()
    assert outcome.log[1:] == [StatsChanged(id=yeti, attack=n, health=4) for n in (4, 12, 0, 0)]
