"""Stage 3: while a side has Taunt, attacks go there."""

from cardwright.testing import Damaged, minion, rule

SHIELDMASTA = "Sen'jin Shieldmasta"


@rule("combat.taunt", "silence.removes")
def test_the_view_shows_the_keywords_that_each_card_has_now(new_game):
    game = new_game(cards=[minion("Bouncer", keywords=["taunt", "charge"])])
    held, quiet, loud = game.give(0, "Bouncer"), *(game.summon(1, "Bouncer") for _ in range(2))
    game.play("Silence", target=quiet)
    assert [game.keywords(each) for each in (held, loud)] == [["charge", "taunt"]] * 2
    assert [game.keywords(each) for each in (quiet, game.give(0, "Fireball"))] == [[], []]


@rule("combat.taunt", "action.legal")
def test_taunt_guards_the_hero_and_the_other_minions_and_any_taunt_will_do(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    left, filler, right = (
        game.summon(1, name) for name in [SHIELDMASTA, "Test Filler", "Unstable Ghoul"]
    )
    assert game.try_attack(yeti, game.hero(1)) == "MustAttackTaunt"
    assert game.try_attack(yeti, filler) == "MustAttackTaunt"
    assert game.try_attack(yeti, game.hero(0)) == "IllegalTarget"
    assert game.legal_targets(yeti) == [left, right]


@rule("combat.taunt", "silence.removes")
def test_only_a_taunt_that_the_enemy_has_on_the_board_now_is_in_the_way(new_game):
    game = new_game()
    dead, silenced = game.summon(0, SHIELDMASTA), game.summon(0, SHIELDMASTA)
    game.give(0, SHIELDMASTA)
    attacker = game.summon(1, SHIELDMASTA)
    game.end_turn()
    game.play("Fireball", target=dead)
    assert game.legal_targets(attacker) == [silenced]
    game.play("Silence", target=silenced)
    assert game.legal_targets(attacker) == [game.hero(0), silenced]


@rule("combat.taunt")
def test_spells_and_battlecries_ignore_taunt(new_game):
    game = new_game()
    guard, yeti = game.summon(1, SHIELDMASTA), game.summon(1, "Chillwind Yeti")
    assert game.keywords(guard) == ["taunt"]
    game.play("Fireball", target=game.hero(1))
    game.play("Elven Archer", target=yeti)
    assert [event.target for event in game.log(Damaged)] == [game.hero(1), yeti]
