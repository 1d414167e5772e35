"""Stage 1: a minion's text runs when it is played, and only then."""

from cardwright.testing import Drawn, Played, Summoned, Triggered, minion, rule, spell


@rule("battlecry.from-hand", "battlecry.sequence")
def test_novice_engineer_takes_its_slot_and_then_draws(new_game):
    game = new_game()
    top = game.deck(0)[0]
    engineer = game.play("Novice Engineer")
    assert game.log() == [
        Played(player=0, id=engineer),
        Summoned(player=0, id=engineer, position=0),
        Triggered(source=engineer, trigger="battlecry"),
        Drawn(player=0, id=top),
    ]


@rule("battlecry.from-hand", "triggers.scope")
def test_each_copy_cries_once_for_its_own_player(new_game):
    game = new_game()
    first, second = game.play("Novice Engineer"), game.play("Novice Engineer")
    game.end_turn()
    third = game.play("Novice Engineer")
    assert [event.source for event in game.log(Triggered)] == [first, second, third]
    assert [event.player for event in game.log(Drawn)] == [0, 0, 1, 1]


@rule("battlecry.sequence", "triggers.token", "effects.board-limit")
def test_a_battlecrys_token_stands_to_its_right_if_there_is_room(new_game):
    game = new_game()
    for _ in range(4):
        game.summon(0, "Test Filler")
    game.play("Murloc Tidehunter", position=0)
    game.play("Murloc Tidehunter")
    row = ["Murloc Tidehunter", "Murloc Scout", *["Test Filler"] * 4, "Murloc Tidehunter"]
    assert game.names(game.board(0)) == row


@rule("battlecry.sequence", "play.leaves-hand", "aura.continuous")
def test_a_battlecry_finds_its_minion_on_the_board_and_out_of_the_hand(new_game):
    boaster = minion(
        "Boaster",
        attack=4,
        battlecry=[
            {"damage": {"to": "enemyHero", "amount": {"attackOf": "self"}}},
            {"gainArmor": {"amount": {"handSize": "friendly"}}},
        ],
    )
    game = new_game(p0={"draw": 2}, cards=[boaster])
    game.summon(0, "Raid Leader")
    outcome = game.cast("Boaster").resolve()
    assert (outcome.life_delta(1), outcome.armor_delta(0)) == (-5, 2)


@rule("battlecry.from-hand", "setup.quiet")
def test_a_minion_that_is_summoned_or_placed_has_no_battlecry(new_game):
    hire = spell("Hire Help", {"summon": {"card": "Novice Engineer"}})
    game = new_game(cards=[hire])
    game.summon(0, "Novice Engineer")
    game.play("Hire Help")
    assert game.names(game.board(0)) == ["Novice Engineer", "Novice Engineer"]
    assert game.log(Triggered, Drawn) == []
