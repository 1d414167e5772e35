"""Stage 4: one effect happens in place of another."""

from cardwright.testing import Damaged, Healed, Prevented, Triggered, rule


@rule("values.heal-to-damage", "triggers.damage", "triggers.heal")
def test_a_heal_becomes_its_full_amount_of_real_damage_even_on_the_unhurt(new_game):
    game = new_game()
    priest, squire = game.summon(0, "Auchenai Soulpriest"), game.summon(0, "Argent Squire")
    cleric, acolyte = (
        game.summon(1, "Northshire Cleric"),
        game.summon(1, "Acolyte of Pain", damage=1),
    )
    game.play("Circle of Healing")
    assert game.log(Damaged, Healed, Prevented, Triggered) == [
        Damaged(target=priest, amount=4),
        Prevented(target=squire),
        Damaged(target=cleric, amount=4),
        Damaged(target=acolyte, amount=4),
        Triggered(source=acolyte, trigger="damaged"),
    ]


@rule("values.heal-to-damage")
def test_it_matters_whose_heal_it_is_and_not_who_is_healed(new_game):
    game = new_game(p1={"health": 10})
    priest = game.summon(1, "Auchenai Soulpriest")
    game.summon(1, "Healing Totem")
    assert game.cast("Healing Touch").target(game.hero(1)).resolve().life_delta(1) == 8
    game.end_turn()
    assert game.cast("Healing Touch").target(game.hero(0)).resolve().life_delta(0) == -8
    game.end_turn()
    assert game.health(priest) == 4, "The Totem's heal is that player's too."


@rule("values.heal-to-damage", "intercept.order", "intercept.adjust")
def test_a_turned_heal_is_replaced_first_and_then_treated_only_as_damage(new_game):
    """(8 + 1) x 2: Spell Damage once, and Velen once, however many Soulpriests there are."""
    game = new_game()
    for name in ("Prophet Velen", "Auchenai Soulpriest", "Auchenai Soulpriest", "Kobold Geomancer"):
        game.summon(0, name)
    assert game.cast("Healing Touch").target(game.hero(1)).resolve().life_delta(1) == -18
    game.summon(1, "Glass Ward")
    game.play("Healing Touch", target=game.hero(1))
    assert game.log(Prevented) == [Prevented(target=game.hero(1))]


@rule("events.only", "events.copy", "keyword.gained")
def test_keywords_gained_and_lost_survive_a_rebuild_and_a_copy(new_game):
    game = new_game()
    squire, priest = game.summon(0, "Argent Squire"), game.summon(0, "Auchenai Soulpriest")
    game.play("Backstab", target=squire)
    game.play("Hand of Protection", target=priest)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert (each.keywords(squire), each.keywords(priest)) == ([], ["divineShield"])
        each.play("Circle of Healing")
        assert (each.board(0), each.health(priest)) == ([priest], 5)
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
