"""Stage 4: in the queue that answers an attack, the defender goes to the front."""

from cardwright.testing import Triggered, minion, rule


def sources(game):
    return [event.source for event in game.log(Triggered)]


@rule("combat.defender-first")
def test_the_defender_answers_before_an_older_attacker(new_game):
    game = new_game()
    attacker, defender = game.summon(1, "Acolyte of Pain"), game.summon(0, "Acolyte of Pain")
    game.end_turn()
    game.order_attack(attacker, defender)
    assert sources(game) == [defender, attacker]


@rule("combat.defender-first")
def test_a_defender_that_is_neither_oldest_nor_youngest_answers_first(new_game):
    game = new_game()
    bell = game.summon(0, "Test Bell")
    defender = game.summon(1, "Acolyte of Pain")
    attacker = game.summon(0, "Acolyte of Pain")
    game.order_attack(attacker, defender)
    assert [event.source for event in game.log(Triggered)] == [defender, bell, bell, attacker]


@rule("combat.defender-first", "triggers.order")
def test_all_the_defenders_answers_go_first_and_the_rest_keep_order_of_play(new_game):
    """A Bell rings for both hits. The attacker and the defender's friends get no favours."""
    game = new_game()
    first, attacker, third, defender = (game.summon(side, "Test Bell") for side in (0, 0, 1, 1))
    game.order_attack(attacker, defender)
    assert sources(game) == [defender, defender, first, first, attacker, attacker, third, third]


@rule("combat.defender-first", "triggers.nested")
def test_a_nested_queue_and_a_later_spell_use_order_of_play_alone(new_game):
    sting = {"on": "selfDamaged", "effects": [{"damage": {"to": "enemyHero", "amount": 1}}]}
    gasp = {"on": {"damaged": {"type": "hero"}}, "effects": []}
    game = new_game(cards=[minion("Wasp", health=9, triggers=[sting, gasp])])
    attacker, defender = game.summon(0, "Wasp"), game.summon(1, "Wasp")
    gasps = [attacker, defender]
    game.order_attack(attacker, defender)
    assert sources(game) == [defender, *gasps, attacker, *gasps]
    game.clear_log()
    game.play("Whirlwind")
    assert sources(game) == [attacker, *gasps, defender, *gasps]


@rule("combat.defender-first", "death.order")
def test_deathrattles_after_an_attack_use_order_of_play_alone(new_game):
    game = new_game()
    attacker, defender = game.summon(0, "Loot Hoarder"), game.summon(1, "Loot Hoarder")
    game.order_attack(attacker, defender)
    assert sources(game) == [attacker, defender]
