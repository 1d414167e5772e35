"""Stage 4: a game is won at a check, and then it is over."""

from cardwright.testing import ArmorGained, Damaged, Fatigued, GameEnded, rule, spell


@rule("death.hero")
def test_a_hero_survives_at_1_health_and_loses_at_0(new_game):
    close, closer = new_game(p1={"health": 6}), new_game(p1={"health": 5})
    close.play("Mind Blast")
    closer.play("Mind Blast")
    assert (close.winner, closer.winner) == (None, 0)


@rule("death.hero", "effects.damage")
def test_the_last_hit_is_logged_in_full_and_then_the_game_ends(new_game):
    game = new_game(p0={"health": 2})
    game.end_turn()
    outcome = game.cast("Mind Blast").resolve()
    assert game.health(game.hero(0)) == -3
    assert outcome.log[1:] == [Damaged(target=game.hero(0), amount=5), GameEnded(winner=1)]


@rule("death.deferred", "death.hero")
def test_a_spell_that_kills_its_own_caster_finishes_first(new_game):
    """Armor gained afterwards is not Health, and saves nobody."""
    too_late = spell(
        "Too Late",
        {"damage": {"to": "friendlyHero", "amount": 4}},
        {"gainArmor": {"amount": 9}},
    )
    game = new_game(p0={"health": 4}, cards=[too_late])
    outcome = game.cast("Too Late").resolve()
    assert outcome.log[1:] == [
        Damaged(target=game.hero(0), amount=4),
        ArmorGained(target=game.hero(0), amount=9),
        GameEnded(winner=1),
    ]


@rule("death.deferred", "hero.fatigue")
def test_the_draw_at_the_start_of_a_turn_can_lose_the_game(new_game):
    game = new_game(p1={"deck": [], "health": 1})
    game.end_turn()
    assert game.winner == 0
    assert game.log()[-3:] == [
        Fatigued(player=1, amount=1),
        Damaged(target=game.hero(1), amount=1),
        GameEnded(winner=0),
    ]


@rule("death.hero", "action.refused", "action.legal")
def test_nothing_is_legal_once_the_game_is_over(new_game):
    game = new_game(p1={"health": 5})
    spare = game.give(0, "Warm Meal")
    game.play("Mind Blast")
    assert game.legal_actions() == []
    assert game.can_play(spare) == "GameOver"
    assert game.try_end_turn() == "GameOver"
    assert game.try_end_turn(player=1) == "GameOver"
    assert game.act({"action": "flip_the_table", "player": 1}) == "UnknownAction"


@rule("events.only", "events.copy", "hero.fatigue")
def test_heroes_and_fatigue_survive_a_rebuild_and_a_copy(new_game):
    """The view does not show how far fatigue has got, but the next draw does."""
    game = new_game(p0={"deck": [], "health": 9}, p1={"health": 20, "armor": 7})
    for name in ["Arcane Intellect", "Warm Meal", "Raise Shields", "Call the Watch"]:
        game.play(name)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        each.end_turn()
        each.end_turn()
        assert (each.armor(0), each.health(each.hero(0))) == (1, 12)
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()


@rule("events.only", "events.copy", "death.hero")
def test_a_won_game_stays_won_in_a_rebuild_and_a_copy(new_game):
    game = new_game(p1={"health": 5})
    earlier = game.copy()
    game.play("Mind Blast")
    assert (game.rebuild().winner, game.copy().winner, earlier.winner) == (0, 0, None)
    assert game.rebuild().try_end_turn() == "GameOver"


@rule("events.no-rerun", "events.only")
def test_a_rebuild_keeps_what_a_spell_did_even_if_the_card_has_changed(new_game):
    """Tithe dealt 3 and gave 2 Armor. In the library of the rebuild, it would win the game."""

    def tithe(damage, armor):
        hit = {"damage": {"to": "enemyHero", "amount": damage}}
        return spell("Tithe", hit, {"gainArmor": {"amount": armor}})

    with_new_text = new_game(cards=[tithe(damage=30, armor=7)])
    game = new_game(cards=[tithe(damage=3, armor=2)])
    game.play("Tithe")
    game.end_turn()
    rebuilt = with_new_text.rebuild(game.full_log())
    assert (rebuilt.health(rebuilt.hero(1)), rebuilt.armor(0), rebuilt.winner) == (27, 2, None)
    assert (rebuilt.view(), rebuilt.log()) == (game.view(), game.log())
