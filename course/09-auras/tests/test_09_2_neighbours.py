"""Stage 2: an aura on neighbours follows the row."""

from cardwright.testing import rule


def attacks(game, player):
    return [game.attack(each) for each in game.board(player)]


@rule("aura.adjacent")
def test_dire_wolf_alpha_helps_one_minion_on_each_side(new_game):
    game = new_game()
    for _ in range(4):
        game.summon(0, "Test Filler")
        game.summon(1, "Test Filler")
    game.play("Dire Wolf Alpha", position=2)
    assert (attacks(game, 0), attacks(game, 1)) == ([1, 2, 2, 2, 1], [1, 1, 1, 1])


@rule("aura.adjacent", "targeting.adjacent")
def test_wolves_at_the_ends_of_a_row_share_only_the_minion_between_them(new_game):
    game = new_game()
    for name in ["Dire Wolf Alpha", "Chillwind Yeti", "Dire Wolf Alpha"]:
        game.summon(1, name)
    assert attacks(game, 1) == [2, 6, 2]


@rule("aura.adjacent", "death.position")
def test_the_aura_passes_to_a_token_and_then_across_the_gap(new_game):
    """Harvest Golem leaves a 2/1 in its place. When that dies too, the Yeti is next in line."""
    game = new_game()
    for name in ["Dire Wolf Alpha", "Harvest Golem", "Chillwind Yeti"]:
        game.summon(1, name)
    game.play("Fireball", target=game.board(1)[1])
    assert attacks(game, 1) == [2, 3, 4]
    game.play("Fireball", target=game.board(1)[1])
    assert attacks(game, 1) == [2, 5]
