"""Stage 6, optional: a minion with several activated abilities."""

from cardwright.testing import Activated, Damaged, rule

CELLARMAN = "Odd-Job Cellarman"


def activations(game, card):
    """The ability and the target of each legal way to use this card."""
    uses = [each for each in game.legal_actions() if each["action"] == "activate"]
    return [(each.get("ability"), each.get("target")) for each in uses if each["card"] == card]


@rule("activate.several", "activate.sequence", "action.legal")
def test_each_ability_has_its_own_price_target_and_effects(new_game):
    game = new_game(p0={"mana": 4})
    first, second = game.summon(0, CELLARMAN), game.summon(0, CELLARMAN)
    assert activations(game, first) == [(0, first), (0, second), (1, None)]
    assert game.can_activate(first, ability=0) == "TargetRequired"
    assert game.can_activate(first, second, ability=1) == "TargetNotAllowed"
    game.activate(first, ability=1)
    game.activate(first, second, ability=0)
    assert (game.mana(0), game.armor(0)) == (1, 3)
    assert game.log(Activated, Damaged) == [
        *[Activated(player=0, id=first)] * 2,
        Damaged(target=second, amount=1),
    ]
    assert game.can_activate(second, ability=1) == "NotEnoughMana"
    assert activations(game, second) == [(0, first), (0, second)]


@rule("activate.several", "events.only", "events.copy")
def test_each_is_used_once_a_turn_and_a_rebuild_or_a_copy_knows_which(new_game):
    game = new_game()
    man = game.summon(0, CELLARMAN)
    game.activate(man, ability=1)
    for each in (game.rebuild(), game.copy(), game):
        assert each.try_activate(man, ability=1) == "AlreadyUsed"
        each.activate(man, man, ability=0)
        assert each.try_activate(man, man, ability=0) == "AlreadyUsed"
        assert activations(each, man) == []
    game.end_turn()
    game.end_turn()
    assert activations(game, man) == [(0, man), (1, None)]


@rule("activate.several", "activate.own", "silence.removes", "action.refused")
def test_the_index_must_name_an_ability_and_silence_removes_them_all(new_game):
    game = new_game(p0={"hero": "Garrosh Hellscream"})
    man, cook = game.summon(0, CELLARMAN), game.summon(0, "Tavern Cook")
    theirs = game.summon(1, CELLARMAN)
    assert [game.try_activate(man, ability=n) for n in (None, 2, -1)] == ["NoAbility"] * 3
    assert game.try_activate(cook, man, ability=0) == "NoAbility"
    assert game.try_activate(game.power(0), ability=0) == "NoAbility"
    assert game.try_activate(theirs, ability=1) == "NoAbility"
    assert activations(game, game.power(0)) == [(None, None)]
    game.play("Silence", target=man)
    assert game.try_activate(man, cook, ability=0) == "NoAbility"
    assert game.try_activate(man, ability=1) == "NoAbility"
    assert activations(game, man) == []
