"""Stage 4: the dice choose, and every engine's dice choose alike."""

from cardwright.testing import Damaged, rule, spell


def three_enemy_yetis(game):
    return [game.summon(1, "Chillwind Yeti") for _ in range(3)]


def victims(game, card):
    """Cast the card, and say who was hit, in order."""
    game.clear_log()
    game.play(card)
    return [event.target for event in game.log(Damaged)]


@rule("effects.random", "targeting.order", "random.scripted")
def test_a_roll_counts_along_the_eligible_candidates_in_table_order(new_game):
    game = new_game(rolls=[0, 2, 4])
    game.summon(0, "Chillwind Yeti")
    middle, right = game.summon(1, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    left = game.summon(1, "Chillwind Yeti", position=0)
    assert [victims(game, "Stray Arrow") for _ in range(3)] == [[left], [right], [middle]]


@rule("effects.random")
def test_a_pick_among_none_uses_no_roll_and_a_pick_among_one_uses_one(new_game):
    game = new_game(rolls=[0, 1, 0])
    assert victims(game, "Stray Arrow") == []
    first = game.summon(1, "Chillwind Yeti")
    assert victims(game, "Stray Arrow") == [first]
    second = game.summon(1, "Chillwind Yeti")
    assert victims(game, "Stray Arrow") == [second]


@rule("targeting.split")
def test_each_missile_is_a_hit_of_1_with_a_roll_of_its_own(new_game):
    game = new_game(rolls=[1, 0, 1])
    yeti = game.summon(1, "Chillwind Yeti")
    assert game.cast("Arcane Missiles").resolve().log[1:] == [
        Damaged(target=yeti, amount=1),
        Damaged(target=game.hero(1), amount=1),
        Damaged(target=yeti, amount=1),
    ]


@rule("targeting.split", "targeting.filter", "effects.random")
def test_each_hit_picks_among_those_who_are_eligible_by_then(new_game):
    """Every hit leaves one candidate fewer, and the last two hits find nobody."""
    among = {"type": "minion", "damaged": False}
    fair_shares = spell("Fair Shares", {"splitDamage": {"among": among, "amount": 5}})
    game = new_game(rolls=[1, 1, 1], cards=[fair_shares])
    left, middle, right = three_enemy_yetis(game)
    assert victims(game, "Fair Shares") == [middle, right, left]


@rule("random.seeded", "random.shuffle", "targeting.split")
def test_picks_go_on_from_where_the_shuffle_left_the_generator(new_game):
    """From seed 1, roll(4) gives 3, 0, 0, 3, 0. Shuffling three cards uses the first two rolls."""
    game = new_game(p0={"deck": ["Test Filler"] * 3, "shuffle": True}, seed=1)
    _, _, right = three_enemy_yetis(game)
    assert victims(game, "Arcane Missiles") == [game.hero(1), right, game.hero(1)]


@rule("action.refused", "action.legal", "effects.random")
def test_neither_a_question_nor_a_refusal_uses_a_roll(new_game):
    game = new_game(rolls=[2], seed=1)
    _, middle, right = three_enemy_yetis(game)
    missiles = game.give(0, "Arcane Missiles")
    assert game.can_play(missiles) is None
    assert game.legal_actions() == [game.play_action(missiles), game.end_turn_action()]
    assert game.try_play(missiles, target=right) == "TargetNotAllowed"
    assert victims(game, missiles) == [middle, right, game.hero(1)]


@rule("events.only", "events.copy", "random.scripted", "random.seeded")
def test_the_dice_survive_a_rebuild_and_a_copy(new_game):
    """The first fork has a scripted roll still to use, and the second a generator under way."""
    game = new_game(rolls=[1, 2, 1, 2], seed=1)
    left, middle, right = three_enemy_yetis(game)
    hero = game.hero(1)
    game.play("Fireball", target=hero)
    assert victims(game, "Arcane Missiles") == [left, middle, left]
    for expected in ([middle, right, hero], [hero, right, hero]):
        rebuilt, copy = game.rebuild(), game.copy()
        for each in (copy, game, rebuilt):
            assert victims(each, "Arcane Missiles") == expected
        assert rebuilt.view() == game.view()
        assert copy.view() == game.view()
