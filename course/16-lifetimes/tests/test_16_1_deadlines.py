"""Stage 1: what is given until a turn, or while something holds, goes by itself."""

from itertools import permutations

from cardwright.testing import Damaged, StatsChanged, minion, rule, spell

THIS_TURN = {"until": "endOfTurn"}


def gift(word, to="chosen", **keys):
    return {word: {"to": to, **keys}}


@rule("enchant.temporary")
def test_attack_for_this_turn_goes_quietly_from_minions_and_heroes(new_game):
    game = new_game(p0={"hero": "Malfurion Stormrage"})
    mine, theirs = game.hero(0), game.summon(1, "Chillwind Yeti")
    game.play("Abusive Sergeant", target=theirs)
    game.play("Heroic Strike")
    game.use_power()
    assert (game.attack(mine), game.attack(theirs)) == (5, 6)
    game.clear_log()
    game.end_turn()
    assert (game.attack(mine), game.attack(theirs), game.armor(0)) == (0, 4, 1)
    assert game.log(StatsChanged) == []


@rule("enchant.temporary", "lifetime.turn")
def test_brace_lasts_through_the_enemys_turn_and_its_end_only_caps_health(new_game):
    game = new_game()
    grazed, battered = game.summon(0, "Chillwind Yeti"), game.summon(0, "Chillwind Yeti")
    game.play("Brace", target=grazed)
    game.play("Brace", target=battered)
    game.end_turn()
    game.play("Whirlwind")
    game.play("Fireball", target=battered)
    assert [game.health(grazed), game.health(battered)] == [7, 1]
    game.end_turn()
    assert [game.health(grazed), game.health(battered), game.max_health(battered)] == [5, 1, 5]


@rule("lifetime.turn")
def test_a_deadline_is_counted_from_the_givers_side_whoever_has_the_turn(new_game):
    """When hurt, a Candle gains 1 for this turn, 10 until yours, and 100 until the enemy's ends."""
    terms = {1: "endOfTurn", 10: "yourNextTurn", 100: "endOfEnemyTurn"}
    gifts = [gift("gainAttack", "self", amount=n, lasts={"until": x}) for n, x in terms.items()]
    candle = minion(
        "Candle", attack=0, health=9, triggers=[{"on": "selfDamaged", "effects": gifts}]
    )
    for player in (0, 1):
        game = new_game(cards=[candle])
        if player == 1:
            game.end_turn()
        mine, theirs = game.summon(player, "Candle"), game.summon(1 - player, "Candle")
        game.play("Whirlwind")
        for expected in [(111, 111), (110, 0), (0, 0)]:
            assert (game.attack(mine), game.attack(theirs)) == expected
            game.end_turn()


@rule("lifetime.turn", "triggers.turn")
def test_end_of_turn_triggers_see_what_is_ending_and_start_of_turn_triggers_do_not(new_game):
    """At each edge of each turn, the Gauge deals damage equal to its Attack."""
    report = [{"damage": {"to": "enemyHero", "amount": {"attackOf": "self"}}}]
    triggers = [{"on": {edge: {}}, "effects": report} for edge in ("turnEnded", "turnStarted")]
    terms = {1: "endOfTurn", 2: "endOfEnemyTurn", 4: "yourNextTurn"}
    gifts = [gift("gainAttack", "self", amount=n, lasts={"until": x}) for n, x in terms.items()]
    game = new_game(cards=[minion("Gauge", triggers=triggers, battlecry=gifts)])
    game.play("Gauge")
    game.end_turn()
    game.end_turn()
    assert [event.amount for event in game.log(Damaged)] == [8, 7, 7, 1]


@rule("lifetime.while")
def test_hold_the_line_ends_with_the_first_wound_and_does_not_come_back(new_game):
    """Sting heals the wound that it makes, but a step has ended in between."""
    sting = spell("Sting", gift("damage", amount=1), gift("heal", amount=1), target={})
    game = new_game(cards=[sting])
    stung, spared = game.summon(0, "Chillwind Yeti"), game.summon(0, "Chillwind Yeti")
    hurt = game.summon(1, "Chillwind Yeti", damage=1)
    for yeti in (stung, spared, hurt):
        game.play("Hold the Line", target=yeti)
    game.end_turn()
    assert [game.attack(yeti) for yeti in (stung, spared, hurt)] == [7, 7, 4]
    game.play("Sting", target=stung)
    assert [game.stats(stung), game.stats(spared)] == [(4, 5), (7, 5)]


@rule("lifetime.own", "keyword.gained")
def test_one_of_two_equal_gifts_ends_and_the_other_stays(new_game):
    """All come from one card, and it does not matter that the card has died."""
    gifts = [
        gift("gainAttack", amount=2, lasts=THIS_TURN),
        gift("gainAttack", amount=2),
        gift("gainKeyword", keyword="taunt"),
        gift("gainKeyword", keyword="taunt", lasts=THIS_TURN),
        gift("gainKeyword", keyword="charge", lasts=THIS_TURN),
    ]
    game = new_game(cards=[minion("Patron", target={}, battlecry=gifts)])
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Fireball", target=game.play("Patron", target=yeti))
    assert (game.attack(yeti), game.keywords(yeti)) == (8, ["charge", "taunt"])
    game.end_turn()
    assert (game.attack(yeti), game.keywords(yeti)) == (6, ["taunt"])


@rule("lifetime.own", "enchant.temporary", "enchant.order", "aura.continuous")
def test_whatever_ends_the_minion_is_as_if_it_had_never_been_given(new_game):
    """Three gifts, in every order. One Yeti loses one, and later an aura. Its twin had neither."""
    gifts = {"gainAttack": 2, "multiplyAttack": 3, "setAttack": 5}
    cards = [
        spell(f"{word}{suffix}", gift(word, amount=amount, **keys), target={})
        for word, amount in gifts.items()
        for suffix, keys in (("", {}), (" this turn", {"lasts": THIS_TURN}))
    ]
    for order in permutations(gifts):
        for brief in order:
            game = new_game(cards=cards)
            lost_it, never_had_it = (
                game.summon(0, "Chillwind Yeti"),
                game.summon(1, "Chillwind Yeti"),
            )
            leader = game.summon(0, "Raid Leader")
            for word in order:
                game.play(f"{word} this turn" if word == brief else word, target=lost_it)
                if word != brief:
                    game.play(word, target=never_had_it)
            game.end_turn()
            case = f"The gifts were {order}, and {brief} ended."
            assert game.attack(lost_it) == game.attack(never_had_it) + 1, case
            game.play("Fireball", target=leader)
            assert game.attack(lost_it) == game.attack(never_had_it), case
