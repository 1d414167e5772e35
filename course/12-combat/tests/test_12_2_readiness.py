"""Stage 2: once a turn, with some Attack, and not on the turn of arrival without Charge."""

from cardwright.testing import minion, rule


@rule("combat.readiness")
def test_each_minion_attacks_once_in_each_of_its_players_turns(new_game):
    game = new_game()
    sides = [[game.summon(player, "Test Filler") for _ in range(2)] for player in (0, 1)]
    for player in (0, 1, 0, 1):
        enemy = game.hero(1 - player)
        for filler in sides[player]:
            game.order_attack(filler, enemy)
            assert game.try_attack(filler, enemy) == "AlreadyAttacked"
        game.end_turn()


@rule("combat.readiness")
def test_a_played_minion_and_its_token_wait_for_their_next_turn(new_game):
    game = new_game()
    for player in (0, 1):
        game.play("Murloc Tidehunter")
        codes = [game.can_attack(each, game.hero(1 - player)) for each in game.board(player)]
        assert codes == ["SummoningSick", "SummoningSick"]
        game.end_turn()
    assert [game.can_attack(each, game.hero(1)) for each in game.board(0)] == [None, None]


@rule("combat.readiness")
def test_a_token_made_on_the_enemys_turn_is_ready_on_its_own(new_game):
    game = new_game()
    game.play("Fireball", target=game.summon(1, "Harvest Golem"))
    game.end_turn()
    game.order_attack(game.board(1)[0], game.hero(0))
    assert game.health(game.hero(0)) == 28


@rule("combat.readiness", "silence.removes")
def test_charge_allows_one_attack_at_once_for_as_long_as_the_minion_has_it(new_game):
    game = new_game()
    rider = game.give(0, "Wolfrider")
    assert game.keywords(rider) == ["charge"]
    game.order_attack(game.play(rider), game.hero(1))
    assert game.can_attack(rider, game.hero(1)) == "AlreadyAttacked"
    game.play("Silence", target=rider)
    assert (game.keywords(rider), game.can_attack(rider, game.hero(1))) == ([], "SummoningSick")


@rule("combat.readiness", "action.refused")
def test_it_takes_some_attack_to_attack_and_that_is_asked_first(new_game):
    game = new_game(cards=[minion("Fence", attack=0)])
    ready, new = game.summon(0, "Fence"), game.play("Fence")
    for attacker in (game.hero(0), ready, new):
        assert game.can_attack(attacker, game.hero(0)) == "NoAttack"
    game.summon(0, "Raid Leader")
    assert game.can_attack(new, game.hero(0)) == "SummoningSick"
    game.order_attack(ready, game.hero(1))
    assert game.can_attack(ready, game.hero(0)) == "AlreadyAttacked"


@rule("action.legal", "combat.readiness", "combat.target")
def test_legal_actions_pair_each_ready_minion_with_each_enemy(new_game):
    game = new_game()
    spent, ready, enemy = (game.summon(player, "Chillwind Yeti") for player in (0, 0, 1))
    game.order_attack(spent, game.hero(1))
    game.play("Test Filler")
    assert game.legal_actions() == [
        game.attack_action(ready, game.hero(1)),
        game.attack_action(ready, enemy),
        game.end_turn_action(),
    ]
