"""Stage 1: a keyword is a name for some text, and a file says which."""

from cardwright.testing import keyword, minion, raises, rule, spell

ARMOR = {"gainArmor": {"amount": 2}}
SCALY = keyword("scaly", triggers=[{"on": "selfDamaged", "effects": [ARMOR]}])


@rule("keyword.defined")
def test_a_card_has_the_keyword_and_the_text_of_its_definition(new_game):
    game = new_game(cards=[SCALY, minion("Newt", health=5, keywords=["scaly"])])
    newt = game.summon(1, "Newt")
    game.play("Whirlwind")
    assert game.keywords(newt) == ["scaly"]
    assert (game.armor(0), game.armor(1)) == (0, 2)


@rule("keyword.defined", "combat.divine-shield")
def test_poison_destroys_a_minion_that_it_damages_and_nothing_else(new_game):
    game = new_game()
    first, second, third = (game.summon(0, "Emperor Cobra") for _ in range(3))
    yeti, squire = game.summon(1, "Chillwind Yeti"), game.summon(1, "Argent Squire")
    game.order_attack(first, yeti)
    game.order_attack(second, squire)
    game.order_attack(third, game.hero(1))
    assert game.board(1) == [squire]
    assert (game.health(game.hero(1)), game.winner) == (28, None)


@rule("combat.windfury")
def test_windfury_allows_two_attacks_in_each_turn(new_game):
    game = new_game()
    hawk = game.summon(0, "Young Dragonhawk")
    for _ in range(2):
        answers = [game.try_attack(hawk, game.hero(1)) for _ in range(3)]
        assert answers == [None, None, "AlreadyAttacked"]
        game.end_turn()
        game.end_turn()


@rule("keyword.defined", "keyword.known", "silence.removes")
def test_a_definition_may_use_a_later_one_and_silence_takes_it_all(new_game):
    dragonish = keyword("dragonish", keywords=["scaly", "taunt"], deathrattle=[ARMOR])
    game = new_game(cards=[minion("Newt", health=2, keywords=["dragonish"]), dragonish, SCALY])
    game.summon(0, "Newt")
    silenced = game.summon(1, "Newt")
    assert game.keywords(silenced) == ["dragonish", "scaly", "taunt"]
    game.play("Silence", target=silenced)
    assert game.keywords(silenced) == []
    game.play("Whirlwind")
    game.play("Whirlwind")
    assert (game.armor(0), game.armor(1)) == (6, 0)


@rule("keyword.known")
def test_a_keyword_is_not_a_card_and_may_share_a_cards_name(load_cards):
    assert list(load_cards([SCALY, minion("Newt")]).cards()) == ["Newt"]
    assert list(load_cards([SCALY, minion("scaly")]).cards()) == ["scaly"]
    with raises("UnknownCard"):
        load_cards([SCALY]).new_game().summon(0, "scaly")
    with raises("DuplicateName"):
        load_cards([SCALY, keyword("scaly", keywords=["taunt"])])
    with raises("DuplicateName"):
        load_cards([keyword("taunt", keywords=["charge"])])


@rule("keyword.known")
def test_a_keyword_that_is_had_gained_or_lent_must_be_defined(load_cards):
    for card in (
        minion("Newt", keywords=["scaly"]),
        spell("Moult", {"gainKeyword": {"to": "friendlyHero", "keyword": "scaly"}}),
        minion("Keeper", auras=[{"to": {"adjacent": "self"}, "keywords": ["scaly"]}]),
    ):
        assert list(load_cards([card, SCALY]).cards()) == [card["name"]]
        with raises("UnknownKeyword"):
            load_cards([card])


@rule("keyword.known")
def test_a_circle_of_definitions_is_refused_but_a_diamond_is_not(load_cards):
    """Two paths to one keyword are no circle. A circle is an error even if no card uses it."""
    left, right = keyword("left", keywords=["scaly"]), keyword("right", keywords=["scaly"])
    assert (
        load_cards([keyword("both", keywords=["left", "right"]), left, right, SCALY]).cards() == {}
    )
    with raises("UnknownKeyword"):
        load_cards([left, keyword("scaly", keywords=["left"])])
