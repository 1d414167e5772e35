"""Stage 2: a Battlecry takes a target if it can, and the minion is played even if it cannot."""

from cardwright.testing import Damaged, Drawn, Triggered, minion, rule

POACHER = minion(
    "Poacher",
    tribe="beast",
    target={"tribe": "beast"},
    battlecry=[{"damage": {"to": "chosen", "amount": 1}}, {"draw": {"count": 1}}],
)


@rule("battlecry.target", "values.spell-damage")
def test_elven_archer_shoots_its_target_with_no_help_from_spell_damage(new_game):
    game = new_game()
    game.summon(0, "Kobold Geomancer")
    yeti = game.summon(1, "Chillwind Yeti")
    archer = game.play("Elven Archer", target=yeti)
    assert game.log(Triggered, Damaged) == [
        Triggered(source=archer, trigger="battlecry"),
        Damaged(target=yeti, amount=1),
    ]


@rule("battlecry.target", "action.legal")
def test_a_target_must_be_given_when_there_is_one_even_a_friend(new_game):
    game = new_game()
    yeti, owl = game.summon(0, "Chillwind Yeti"), game.give(0, "Ironbeak Owl")
    assert game.try_play(owl) == "TargetRequired"
    assert game.try_play(owl, target=game.hero(1)) == "IllegalTarget"
    assert game.legal_actions() == [game.play_action(owl, target=yeti), game.end_turn_action()]


@rule("battlecry.target", "action.legal", "targeting.required")
def test_with_no_legal_target_a_minion_can_be_played_and_a_spell_cannot(new_game):
    game = new_game()
    owl, silence = game.give(0, "Ironbeak Owl"), game.give(0, "Silence")
    assert (game.can_play(owl), game.can_play(silence)) == (None, "TargetRequired")
    assert game.try_play(owl, target=game.hero(1)) == "IllegalTarget"
    assert game.legal_actions() == [game.play_action(owl), game.end_turn_action()]


@rule("battlecry.target")
def test_with_no_legal_target_the_whole_battlecry_is_skipped(new_game):
    """The Poacher is a Beast, but cannot be its own target. The next one can aim at it."""
    game = new_game(cards=[POACHER])
    game.summon(1, "Chillwind Yeti")
    first = game.play("Poacher")
    assert (game.board(0), game.log(Triggered, Drawn)) == ([first], [])
    second = game.play("Poacher", target=first)
    assert (game.board(0), len(game.hand(0))) == ([second], 1)


@rule("battlecry.target", "targeting.required")
def test_a_battlecry_cannot_aim_at_its_own_minion_or_aim_unasked(new_game):
    game = new_game()
    archer = game.give(0, "Elven Archer")
    assert game.legal_targets(archer) == [game.hero(0), game.hero(1)]
    assert game.try_play(archer, target=archer) == "IllegalTarget"
    assert game.try_play("Novice Engineer", target=game.hero(1)) == "TargetNotAllowed"
