"""Stage 2: a defined keyword is gained, lent and lost as one thing."""

from cardwright.testing import KeywordGained, keyword, minion, rule, spell

ON_DAMAGE = [{"on": "selfDamaged", "effects": [{"gainArmor": {"amount": 2}}]}]
BURLY = keyword("burly", auras=[{"to": "self", "attack": 3}], triggers=ON_DAMAGE)
FOR_A_TURN = {"to": "chosen", "keyword": "burly", "lasts": {"until": "endOfTurn"}}
SWIG = spell("Swig", {"gainKeyword": FOR_A_TURN}, target={"type": "minion"})


def attacks_left(game, attacker):
    """Attacks the enemy hero until it is refused."""
    target = game.hero(1 - game.current)
    return [game.try_attack(attacker, target) for _ in range(5)].count(None)


@rule("keyword.granted", "combat.windfury")
def test_windfury_gained_after_one_attack_leaves_one_more(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    game.order_attack(yeti, game.hero(1))
    game.play("Windfury", target=yeti)
    assert game.log(KeywordGained) == [KeywordGained(id=yeti, keyword="windfury")]
    assert attacks_left(game, yeti) == 1


@rule("combat.windfury")
def test_windfury_twice_over_is_still_two_attacks(new_game):
    game = new_game()
    hawk = game.summon(0, "Young Dragonhawk")
    game.play("Windfury", target=hawk)
    assert attacks_left(game, hawk) == 2
    assert game.keywords(hawk) == ["windfury"]


@rule("keyword.granted")
def test_a_gained_keyword_brings_all_its_text_and_takes_it_all_away(new_game):
    game = new_game(cards=[BURLY, SWIG])
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Swig", target=yeti)
    game.play("Whirlwind")
    assert (game.keywords(yeti), game.attack(yeti), game.armor(0)) == (["burly"], 7, 2)
    game.end_turn()
    game.play("Whirlwind")
    assert (game.keywords(yeti), game.attack(yeti), game.armor(0)) == ([], 4, 2)


@rule("keyword.granted", "keyword.gained", "combat.windfury")
def test_raging_worgen_has_a_second_attack_only_while_it_is_damaged(new_game):
    game = new_game()
    worgen = game.summon(0, "Raging Worgen")
    assert attacks_left(game, worgen) == 1
    game.play("Whirlwind")
    assert game.can_attack(worgen, game.hero(1)) is None
    game.play("Healing Touch", target=worgen)
    assert game.can_attack(worgen, game.hero(1)) == "AlreadyAttacked"


@rule("keyword.granted", "combat.windfury")
def test_doomhammer_lends_windfury_to_its_hero_while_it_is_held(new_game):
    game = new_game()
    game.end_turn()
    game.equip(1, "Doomhammer")
    game.order_attack(game.hero(1), game.hero(0))
    rearmed = game.copy()
    rearmed.play("Fiery War Axe")
    assert attacks_left(game, game.hero(1)) == 1
    assert attacks_left(rearmed, rearmed.hero(1)) == 0


@rule("keyword.granted")
def test_an_aura_lends_a_definitions_auras_but_not_its_triggers(new_game):
    coach = minion("Coach", health=5, auras=[{"to": {"adjacent": "self"}, "keywords": ["burly"]}])
    game = new_game(cards=[BURLY, coach])
    game.summon(0, "Coach")
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Whirlwind")
    assert (game.keywords(yeti), game.stats(yeti), game.armor(0)) == (["burly"], (7, 4), 0)
