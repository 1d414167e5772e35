"""Stage 5, optional: `explain` says where each number comes from."""

from cardwright.testing import rule


def step(source, operation, amount, value):
    return {"source": source, "operation": operation, "amount": amount, "value": value}


@rule("enchant.lasting")
def test_each_buff_is_explained_by_the_card_that_gave_it(new_game):
    """Kings gives 4 Attack and 4 Health, and Might 3 Attack. The other Yeti gets nothing."""
    game = new_game()
    yeti, other = game.summon(0, "Chillwind Yeti"), game.summon(0, "Chillwind Yeti")
    kings = game.play("Blessing of Kings", target=yeti)
    might = game.play("Blessing of Might", target=yeti)
    steps = [step(kings, "add", 4, 8), step(might, "add", 3, 11)]
    assert game.explain(yeti, "attack") == {"printed": 4, "contributions": steps}
    assert game.explain(other, "attack") is None


@rule("enchant.order")
def test_the_working_is_in_the_order_applied_with_the_value_after_each_step(new_game):
    """Set to 1, then 3 more, then doubled. The enemy's minions are explained like your own."""
    game = new_game()
    yeti = game.summon(1, "Chillwind Yeti")
    humility = game.play("Humility", target=yeti)
    might = game.play("Blessing of Might", target=yeti)
    double = game.play("Blessed Champion", target=yeti)
    steps = [step(humility, "set", 1, 1), step(might, "add", 3, 4), step(double, "multiply", 2, 8)]
    assert game.explain(yeti, "attack") == {"printed": 4, "contributions": steps}


@rule("enchant.health", "silence.removes")
def test_health_is_explained_as_the_maximum_and_silence_leaves_nothing_to_explain(new_game):
    """Damage is no contribution: a Yeti with 2 damage still goes from 5 to 9."""
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    kings = game.play("Blessing of Kings", target=yeti)
    steps = [step(kings, "add", 4, 9)]
    assert game.explain(yeti, "health") == {"printed": 5, "contributions": steps}
    game.play("Silence", target=yeti)
    assert (game.explain(yeti, "attack"), game.explain(yeti, "health")) == (None, None)


@rule("enchant.lasting", "events.only", "events.copy")
def test_a_minion_can_be_its_own_source_and_a_rebuild_or_a_copy_knows_it(new_game):
    """The viewer asks rebuilt games, so the source must be in the log. Asking logs nothing."""
    game = new_game()
    berserker = game.summon(0, "Frothing Berserker")
    game.play("Whirlwind")
    log = game.full_log()
    working = {"printed": 2, "contributions": [step(berserker, "add", 1, 3)]}
    assert game.explain(berserker, "attack") == working
    assert game.full_log() == log
    assert game.copy().explain(berserker, "attack") == working
    assert game.rebuild().explain(berserker, "attack") == working
