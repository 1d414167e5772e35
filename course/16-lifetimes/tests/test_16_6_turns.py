"""Stage 6, optional: a lifetime of so many turns."""

from cardwright.testing import minion, rule, spell


def lend(to, **lasts):
    return {"gainAttack": {"to": to, "amount": 3, "lasts": lasts}}


def attack_on_each_turn(game, card, turns=5):
    seen = []
    for _ in range(turns):
        seen.append(game.attack(card))
        game.end_turn()
    return seen


@rule("lifetime.turns", "lifetime.own", "events.only", "events.copy")
def test_each_stew_lasts_three_turns_of_either_players_counting_its_first(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Three-Day Stew", target=yeti)
    game.end_turn()
    game.play("Three-Day Stew", target=yeti)
    for each in (game.rebuild(), game.copy(), game):
        assert attack_on_each_turn(each, yeti) == [10, 10, 7, 4, 4]


@rule("lifetime.turns", "lifetime.first")
def test_with_another_deadline_the_sooner_one_ends_it(new_game):
    short = spell("Short", lend("chosen", turns=1, until="yourNextTurn"), target={})
    long = spell("Long", lend("chosen", turns=4, until="yourNextTurn"), target={})
    for name, attacks in (("Short", [7, 4, 4]), ("Long", [7, 7, 4])):
        game = new_game(cards=[short, long])
        yeti = game.summon(0, "Chillwind Yeti")
        game.play(name, target=yeti)
        assert attack_on_each_turn(game, yeti, turns=3) == attacks


@rule("lifetime.turns", "enchant.granted", "triggers.turn")
def test_any_gift_can_count_turns_and_the_last_turns_triggers_still_see_it(new_game):
    """The gifts are made on the opponent's turn, which is then the first of the two."""
    armor = {"on": {"turnEnded": {}}, "effects": [{"gainArmor": {"amount": 1}}]}
    gifts = [
        {"grant": {"to": "self", "triggers": [armor], "lasts": {"turns": 2}}},
        {"gainKeyword": {"to": "self", "keyword": "taunt", "lasts": {"turns": 2}}},
    ]
    touchy = minion("Touchy", health=5, triggers=[{"on": "selfDamaged", "effects": gifts}])
    game = new_game(cards=[touchy])
    touchy = game.summon(1, "Touchy")
    game.play("Whirlwind")
    seen = []
    for _ in range(3):
        game.end_turn()
        seen.append((game.armor(1), game.keywords(touchy)))
    assert seen == [(1, ["taunt"]), (2, []), (2, [])]
