"""Stage 3: text that holds back: the first time each turn, and only if."""

from cardwright.testing import Triggered, minion, rule

ARMOR = {"gainArmor": {"amount": 1}}


def sources(game):
    return [event.source for event in game.log(Triggered)]


@rule("cost.limited")
def test_pint_sized_summoner_discounts_the_first_minion_of_each_turn(new_game):
    """She was this turn's first minion herself. A spell is not a minion."""
    game = new_game()
    first, second = game.give(0, "Chillwind Yeti"), game.give(0, "Chillwind Yeti")
    game.play("Pint-Sized Summoner")
    assert game.cost(first) == 4
    game.end_turn()
    game.end_turn()
    game.play("The Coin")
    game.play(first)
    assert (game.mana(0), game.cost(second)) == (7, 4)


@rule("triggers.limit")
def test_each_poet_answers_once_in_each_players_turn(new_game):
    game = new_game()
    poets = [game.summon(player, "Thin-Skinned Poet") for player in (0, 1)]
    for _ in range(2):
        game.clear_log()
        game.play("Whirlwind")
        game.play("Whirlwind")
        assert sources(game) == poets
        game.end_turn()


@rule("triggers.condition", "triggers.limit")
def test_a_condition_is_asked_in_the_queue_and_a_failure_is_not_counted(new_game):
    """The first Poet draws a sixth card, so the second stays quiet and keeps its answer."""
    game = new_game(p0={"draw": 5})
    first, second = game.summon(0, "Thin-Skinned Poet"), game.summon(0, "Thin-Skinned Poet")
    game.play("Whirlwind")
    assert sources(game) == [first]
    game.play(game.hand(0)[0])
    game.play("Whirlwind")
    assert sources(game) == [first, second]


@rule("triggers.limit", "triggers.nested")
def test_a_limit_is_counted_as_the_trigger_begins_and_a_total_is_never_renewed(new_game):
    """The Hiccup's damage sets itself off, twice in all. Its other pattern counts separately."""
    again = {"damage": {"to": "self", "amount": 1}}
    triggers = [
        {"on": "selfDamaged", "limit": {"total": 2}, "effects": [again]},
        {"on": {"turnEnded": {}}, "limit": {"total": 1}, "effects": [ARMOR]},
    ]
    game = new_game(cards=[minion("Hiccup", health=9, triggers=triggers)])
    hiccup = game.summon(0, "Hiccup")
    for health in (6, 5):
        game.play("Whirlwind")
        game.end_turn()
        assert (game.health(hiccup), game.armor(0)) == (health, 1)
