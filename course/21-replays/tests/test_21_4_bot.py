"""Stage 4: the engine suggests a move."""

import pytest

from cardwright.testing import play_against_default_bot, rule

DECK = ["Leper Gnome", "Bloodfen Raptor", "Wolfrider", "Chillwind Yeti", "Fireball"] * 3


def suggestion_in_words(game):
    action = game.suggest_action()
    table = [game.hero(0), *game.board(0), *game.hand(0), game.hero(1), *game.board(1)]
    cards = [action[key] for key in ("card", "attacker", "target") if key in action]
    return action["action"], [table.index(card) for card in cards]


@rule("bot.legal")
def test_thinking_changes_nothing(new_game):
    game = new_game()
    game.give(0, "Arcane Missiles")
    before = game.view(), game.full_log()
    assert game.why_not(game.suggest_action()) is None
    assert (game.view(), game.full_log()) == before


@rule("bot.legal")
def test_the_bot_answers_for_whoever_is_asked(new_game):
    game = new_game(p0={"draw": 3}, p1={"draw": 4}, mulligan=True)
    game.choose()
    assert game.why_not(game.suggest_action()) is None


@rule("bot.lethal")
@pytest.mark.parametrize("player", [0, 1])
def test_the_bot_wins_when_one_move_will_do_it(new_game, player):
    game = new_game(p0={"health": 6}, p1={"health": 6})
    if player == 1:
        game.end_turn()
    game.summon(1 - player, "Stormwind Champion")
    game.give(player, "Chillwind Yeti")
    game.give(player, "Fireball")
    game.must(game.suggest_action())
    assert game.winner == player


@rule("bot.fair")
def test_the_bot_cannot_tell_one_secret_from_another(new_game):
    def against(secret):
        game = new_game(p1={"health": 3})
        game.summon(0, "Wolfrider")
        game.give(0, "Mind Blast")
        game.hide(1, secret)
        return suggestion_in_words(game)

    assert against("Counterspell") == against("Explosive Trap")


@rule("bot.fair")
def test_the_bot_cannot_see_the_next_roll(new_game):
    def with_roll(roll):
        game = new_game(p1={"health": 1}, rolls=[roll] * 3)
        game.summon(1, "Gurubashi Berserker")
        game.give(0, "Arcane Missiles")
        game.give(0, "Chillwind Yeti")
        return suggestion_in_words(game)

    assert with_roll(0) == with_roll(1)


@rule("bot.strong")
def test_the_bot_beats_the_default_bot(new_game):
    seat = {"deck": DECK, "shuffle": True, "draw": 3, "mana": 3, "health": 15}
    lost = [
        seed
        for seed in range(12)
        if play_against_default_bot(new_game(seat, seat, seed), seed % 2, seed) != seed % 2
    ]
    assert len(lost) <= 2, f"It may lose two of the twelve, and lost with the seeds {lost}."
