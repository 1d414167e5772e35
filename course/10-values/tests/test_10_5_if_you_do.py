"""Stage 5: "if you do" goes on only when the attempt really did something."""

from cardwright.testing import minion, rule, spell


def then_draw(attempt):
    return {"ifYouDo": {"try": attempt, "then": [{"draw": {"count": 1}}]}}


def kinds(outcome):
    return [event.kind for event in outcome.log[1:]]


@rule("values.if-you-do", "effects.nothing")
def test_field_dressing_draws_only_if_it_healed(new_game):
    game = new_game(p0={"health": 29})
    assert kinds(game.cast("Field Dressing").target(game.hero(0)).resolve()) == ["Healed", "Drawn"]
    assert kinds(game.cast("Field Dressing").target(game.hero(0)).resolve()) == []


@rule("values.if-you-do", "effects.board-limit")
def test_one_summon_of_two_is_enough_and_none_is_not(new_game):
    muster = spell("Muster", then_draw({"summon": {"card": "Watch Recruit", "count": 2}}))
    game = new_game(cards=[muster])
    for _ in range(6):
        game.summon(0, "Test Filler")
    assert kinds(game.cast("Muster").resolve()) == ["Summoned", "Drawn"]
    assert kinds(game.cast("Muster").resolve()) == []


@rule("values.if-you-do", "death.destroy")
def test_only_the_attempts_own_public_events_count(new_game):
    """The second `destroy` finds its minion marked. The hit of 0 rolls, but hurts nobody."""
    destroy = then_draw({"destroy": {"to": "chosen"}})
    miss = then_draw({"damage": {"to": {"random": {}}, "amount": 0}})
    game = new_game(cards=[spell("Overkill", destroy, destroy, miss, target={"type": "minion"})])
    yeti = game.summon(1, "Chillwind Yeti")
    assert kinds(game.cast("Overkill").target(yeti).resolve()) == ["Destroyed", "Drawn", "Died"]


@rule("values.if-you-do", "triggers.nested")
def test_the_rest_waits_for_triggers_and_runs_even_if_they_undo_the_attempt(new_game):
    mend = {"on": "selfDamaged", "effects": [{"heal": {"to": "self", "amount": 1}}]}
    prod = spell("Prod", then_draw({"damage": {"to": "chosen", "amount": 1}}), target={})
    game = new_game(cards=[prod, minion("Troll", health=3, triggers=[mend])])
    outcome = game.cast("Prod").target(game.summon(1, "Troll")).resolve()
    assert kinds(outcome) == ["Damaged", "Triggered", "Healed", "Drawn"]


@rule("events.only", "events.copy", "values.enrage", "values.spell-damage", "values.if-you-do")
def test_a_rebuild_and_a_copy_compute_the_same_numbers(new_game):
    game = new_game(p0={"armor": 2})
    game.summon(0, "Kobold Geomancer")
    amani, yeti = game.summon(1, "Amani Berserker"), game.summon(1, "Chillwind Yeti")
    game.play("Turnabout", target=yeti)
    game.play("Mortal Coil", target=amani)
    for each in (game, game.rebuild(), game.copy()):
        assert each.stats(amani) == (5, 1)
        assert kinds(each.cast("Field Dressing").target(amani).resolve()) == ["Healed", "Drawn"]
        each.play("Shield Slam", target=yeti)
        assert (each.stats(amani), each.stats(yeti)) == ((2, 3), (5, 1))
