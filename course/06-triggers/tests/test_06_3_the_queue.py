"""Stage 3: the answers to one step wait for it, and then go in order of play."""

from cardwright.testing import ArmorGained, Damaged, Triggered, minion, rule

HURT = {"damaged": {"type": "minion"}}


def sources(game):
    return [event.source for event in game.log(Triggered)]


@rule("triggers.after-step", "triggers.damage")
def test_an_area_effect_lands_on_everyone_before_anyone_answers(new_game):
    game = new_game()
    bell, yeti = game.summon(0, "Test Bell"), game.summon(1, "Chillwind Yeti")
    assert game.cast("Whirlwind").resolve().log[1:] == [
        Damaged(target=bell, amount=1),
        Damaged(target=yeti, amount=1),
        Triggered(source=bell, trigger="damaged"),
        Triggered(source=bell, trigger="damaged"),
    ]


@rule("triggers.order")
def test_the_oldest_minion_answers_first_wherever_it_stands(new_game):
    game = new_game()
    first = game.summon(1, "Test Bell")
    second = game.summon(0, "Test Bell")
    third = game.summon(1, "Test Bell", position=0)
    fourth = game.summon(0, "Test Bell", position=0)
    game.play("Backstab", target=third)
    assert sources(game) == [first, second, third, fourth]


@rule("triggers.order")
def test_order_of_play_counts_from_the_board_and_not_from_the_hand(new_game):
    game = new_game()
    held_longest = game.give(0, "Test Bell")
    placed = game.summon(0, "Test Bell")
    played = game.play("Test Bell")
    game.play(held_longest)
    game.play("Backstab", target=placed)
    assert sources(game) == [placed, played, held_longest]


@rule("triggers.order")
def test_a_card_gives_all_its_answers_by_event_and_then_in_printed_order(new_game):
    """The Clerk gains 1 for a hit on an enemy, and 2 and then 3 for a hit on any minion."""
    patterns = {1: {"damaged": {"side": "enemy"}}, 2: HURT, 3: HURT}
    triggers = [{"on": on, "effects": [{"gainArmor": {"amount": n}}]} for n, on in patterns.items()]
    game = new_game(cards=[minion("Clerk", health=9, triggers=triggers)])
    clerk, bell = game.summon(0, "Clerk"), game.summon(1, "Test Bell")
    game.play("Whirlwind")
    assert [event.amount for event in game.log(ArmorGained)] == [2, 3, 1, 2, 3]
    assert sources(game) == [clerk] * 5 + [bell] * 2


@rule("triggers.after-step", "targeting.filter")
def test_patterns_are_tested_once_when_the_step_has_finished(new_game):
    """The Nurse heals the Yeti before the Mourner's turn comes, but the Mourner has heard."""
    mend = {"heal": {"to": {"each": {}}, "amount": 9}}
    nurse = minion("Nurse", triggers=[{"on": HURT, "effects": [mend]}])
    mourner = minion("Mourner", triggers=[{"on": {"damaged": {"damaged": True}}, "effects": []}])
    game = new_game(cards=[nurse, mourner])
    nurse, mourner = game.summon(0, "Nurse"), game.summon(0, "Mourner")
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("Backstab", target=yeti)
    assert (sources(game), game.health(yeti)) == ([nurse, mourner], 5)


@rule("triggers.after-step", "triggers.in-play", "triggers.order")
def test_a_newcomer_misses_the_event_that_brought_it_and_is_last_for_the_next(new_game):
    cast_a_bell = {"on": "selfDamaged", "effects": [{"summon": {"card": "Test Bell"}}]}
    game = new_game(cards=[minion("Founder", health=9, triggers=[cast_a_bell])])
    founder, old_bell = game.summon(0, "Founder"), game.summon(0, "Test Bell")
    game.play("Backstab", target=founder)
    assert sources(game) == [founder, old_bell]
    game.clear_log()
    game.play("Backstab", target=old_bell)
    assert sources(game) == [old_bell, game.board(0)[1]]
