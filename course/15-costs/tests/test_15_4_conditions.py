"""Stage 4: when a card or ability may be used, and from where."""

from cardwright.testing import minion, rule, spell

ARMOR = {"gainArmor": {"amount": 1}}


@rule("cost.condition", "action.legal")
def test_deadly_poison_requires_a_weapon_of_your_own(new_game):
    game = new_game()
    poison = game.give(0, "Deadly Poison")
    game.equip(1, "Fiery War Axe")
    assert game.try_play(poison) == "ConditionNotMet"
    assert game.legal_actions() == [game.end_turn_action()]
    axe = game.equip(0, "Fiery War Axe")
    game.play(poison)
    assert game.attack(axe) == 5


@rule("cost.condition", "hero.power")
def test_a_hero_power_that_could_do_nothing_is_refused(new_game):
    for hero in ("Uther Lightbringer", "Thrall"):
        game = new_game(p0={"hero": hero})
        for _ in range(6):
            game.summon(0, "Test Filler")
        assert game.can_use_power() is None
        game.summon(0, "Test Filler")
        assert game.can_use_power() == "ConditionNotMet"

    game = new_game(p1={"hero": "Thrall"})
    game.end_turn()
    for totem in ("Healing", "Searing", "Stoneclaw", "Wrath of Air"):
        game.summon(0, f"{totem} Totem")
        assert game.can_use_power() is None
        game.summon(1, f"{totem} Totem")
    assert game.can_use_power() == "ConditionNotMet"


@rule("cost.condition", "action.refused")
def test_a_requirement_is_asked_once_after_mana_and_before_targets(new_game):
    """Both need a card in your hand. The spell is that card, until it is paid for."""
    terms = {"cost": 1, "target": {}, "requires": {"exists": {"zone": "hand", "side": "friendly"}}}
    cards = [
        spell("Bluff", ARMOR, **terms),
        minion("Sharp", activated={**terms, "effects": [ARMOR]}),
    ]
    game = new_game(p0={"mana": 2}, cards=cards)
    sharp, other = game.summon(0, "Sharp"), game.summon(0, "Sharp")
    assert game.can_activate(sharp) == "ConditionNotMet"
    bluff = game.give(0, "Bluff")
    assert game.can_activate(sharp) == "TargetRequired"
    game.activate(sharp, target=sharp)
    game.play(bluff, target=sharp)
    assert game.armor(0) == 2
    assert game.can_activate(other) == "NotEnoughMana"


@rule("cost.zones", "action.legal", "cost.modifier")
def test_lingering_ember_is_played_again_from_its_own_players_graveyard(new_game):
    """The Apprentice's discount names the hand, so only the first casting gets it."""
    game = new_game()
    game.summon(0, "Sorcerer's Apprentice")
    ember, coin = game.play("Lingering Ember", target=game.hero(1)), game.play("The Coin")
    assert game.can_play(coin) == "NotInHand"
    assert game.play_action(ember, target=game.hero(1)) in game.legal_actions()
    game.play(ember, target=game.hero(1))
    assert (game.graveyard(0), game.mana(0)) == ([coin, ember], 10 - 2 + 1 - 3)
    game.play(ember, target=game.hero(0))
    assert [game.health(game.hero(player)) for player in (0, 1)] == [29, 28]
    game.end_turn()
    assert game.can_play(ember, target=game.hero(0)) == "NotInHand"
