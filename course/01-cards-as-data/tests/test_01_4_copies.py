"""Stage 4: each copy of a card has an id and a state of its own."""

from cardwright.testing import rule


@rule("cards.instance")
def test_every_copy_has_its_own_id(new_game):
    game = new_game()
    on_boards = [game.summon(player, "Chillwind Yeti") for player in (0, 0, 1)]
    in_hands = [game.give(player, "Chillwind Yeti") for player in (0, 1, 1)]
    assert len({*on_boards, *in_hands}) == 6


@rule("cards.damage")
def test_damage_lowers_health_but_not_maximum_health(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    assert game.health(yeti) == 3
    assert game.max_health(yeti) == 5


@rule("cards.instance")
def test_a_later_copy_arrives_unhurt(new_game):
    game = new_game()
    hurt = game.summon(1, "Chillwind Yeti", damage=4)
    fresh = game.give(1, "Chillwind Yeti")
    assert (game.health(hurt), game.health(fresh)) == (1, 5)


@rule("cards.instance")
def test_damage_does_not_touch_the_printed_card(load_cards):
    library = load_cards()
    game = library.new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    assert game.health(yeti) == 3
    assert library.cards()["Chillwind Yeti"]["health"] == 5


@rule("cards.instance")
def test_two_games_from_one_library_share_nothing(load_cards):
    library = load_cards()
    first = library.new_game()
    hurt = first.summon(0, "Chillwind Yeti", damage=2)
    second = library.new_game()
    fresh = second.summon(0, "Chillwind Yeti")
    assert (first.board(0), second.board(0)) == ([hurt], [fresh])
    assert (first.health(hurt), second.health(fresh)) == (3, 5)
