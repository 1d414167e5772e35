"""Stage 3: a Health aura moves the maximum, and losing it never kills."""

from cardwright.testing import Died, minion, rule, spell

OTHER_FRIENDS = {"each": {"type": "minion", "side": "friendly", "other": True}}
BANNER = minion("Banner", tribe="totem", auras=[{"to": OTHER_FRIENDS, "health": 2}])
RAISE_BANNER = {"summon": {"card": "Banner"}}


def health_and_maximum(game, id):
    return game.health(id), game.max_health(id)


@rule("aura.health-loss")
def test_gaining_a_health_aura_raises_current_and_maximum_alike(new_game):
    game = new_game()
    hurt = game.summon(0, "Chillwind Yeti", damage=2)
    champion = game.play("Stormwind Champion")
    assert (game.attack(hurt), game.stats(champion)) == (5, (6, 6))
    assert health_and_maximum(game, hurt) == (4, 6)


@rule("aura.health-loss")
def test_losing_a_health_aura_only_caps_current_health(new_game):
    """The Yetis stand at 7, 6, 5 and 1 out of 7, and the maximum falls to 5."""
    game = new_game(cards=[BANNER])
    banner = game.summon(0, "Banner")
    yetis = [game.summon(0, "Chillwind Yeti", damage=damage) for damage in (0, 1, 2, 6)]
    assert [game.health(each) for each in yetis] == [7, 6, 5, 1]
    game.play("Fireball", target=banner)
    assert game.board(0) == yetis
    assert [health_and_maximum(game, each) for each in yetis] == [(5, 5), (5, 5), (5, 5), (1, 5)]


@rule("aura.health-loss", "aura.silence", "targeting.filter")
def test_a_minion_capped_at_its_new_maximum_is_undamaged(new_game):
    game = new_game()
    champion, yeti = game.summon(1, "Stormwind Champion"), game.summon(1, "Chillwind Yeti")
    backstab = game.give(0, "Backstab")
    game.play("Whirlwind")
    assert game.legal_targets(backstab) == []
    game.play("Silence", target=champion)
    assert game.legal_targets(backstab) == [yeti]


@rule("aura.after-enchantments", "enchant.health")
def test_equality_sets_health_underneath_the_aura(new_game):
    game = new_game()
    champion = game.summon(0, "Stormwind Champion")
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    game.play("Equality")
    assert (health_and_maximum(game, yeti), game.health(champion)) == ((2, 2), 1)
    game.play("Whirlwind")
    assert game.log(Died) == [Died(id=champion)]
    assert health_and_maximum(game, yeti) == (1, 1)


@rule("aura.health-loss", "aura.adjacent")
def test_a_placement_can_part_a_minion_from_its_aura(new_game):
    """The view is right as soon as `place` returns, with no action in between."""
    game = new_game(cards=[minion("Nurse", auras=[{"to": {"adjacent": "self"}, "health": 2}])])
    game.summon(0, "Nurse")
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    assert health_and_maximum(game, yeti) == (4, 7)
    game.summon(0, "Test Filler", position=1)
    assert health_and_maximum(game, yeti) == (4, 5)


@rule("aura.health-loss", "death.mortal-wound")
def test_an_aura_that_arrives_before_the_check_saves_a_minion(new_game):
    rescue = spell("Rescue", {"damage": {"to": "chosen", "amount": 6}}, RAISE_BANNER, target={})
    game = new_game(cards=[BANNER, rescue])
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Rescue", target=yeti)
    assert game.zone_of(yeti) == "board"
    assert health_and_maximum(game, yeti) == (1, 7)


@rule("aura.health-loss")
def test_an_aura_that_comes_and_goes_within_one_action_still_counts(new_game):
    """The Yeti goes from 2 of 5 to 4 of 7, and from there to 4 of 5."""
    parade = spell("Parade", RAISE_BANNER, {"destroy": {"to": {"each": {"tribe": "totem"}}}})
    game = new_game(cards=[BANNER, parade])
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    game.play("Parade")
    assert game.board(0) == [yeti]
    assert health_and_maximum(game, yeti) == (4, 5)
