"""Stage 1: a hero brings a Hero Power, and a player can use it."""

from cardwright.testing import Activated, ArmorGained, Damaged, Died, Drawn, Healed, Summoned, rule

MAGE = {"hero": "Jaina Proudmoore"}


@rule("hero.power", "activate.sequence")
def test_a_hero_brings_a_power_that_is_paid_for_and_stays(new_game):
    game = new_game(p1={"hero": "Rexxar"})
    assert game.power(0) is None
    game.end_turn()
    power = game.power(1)
    assert (game.name(power), game.cost(power)) == ("Steady Shot", 2)
    game.clear_log()
    game.use_power()
    assert game.log() == [Activated(player=1, id=power), Damaged(target=game.hero(0), amount=2)]
    assert (game.mana(0), game.mana(1), game.power(1)) == (10, 8, power)


@rule("hero.power", "activate.sequence", "effects.in-order")
def test_powers_are_made_of_the_effects_that_you_have(new_game):
    def use(hero, aim=False):
        game = new_game(p0={"hero": hero, "health": 20})
        game.summon(0, "Test Filler")
        game.clear_log()
        game.use_power(game.hero(0) if aim else None)
        return game, game.log()[1:]

    game, log = use("Anduin Wrynn", aim=True)
    assert log == [Healed(target=game.hero(0), amount=2)]
    game, log = use("Garrosh Hellscream")
    assert log == [ArmorGained(target=game.hero(0), amount=2)]
    game, log = use("Gul'dan")
    assert log == [Drawn(player=0, id=game.hand(0)[0]), Damaged(target=game.hero(0), amount=2)]
    game, _ = use("Uther Lightbringer")
    assert game.names(game.board(0)) == ["Test Filler", "Silver Hand Recruit"]
    assert [event.id for event in game.log(Summoned)] == game.board(0)[1:]


@rule("hero.power", "activate.own", "action.refused")
def test_a_power_is_its_own_players_to_use_once_a_turn(new_game):
    game = new_game(p0={"hero": "Rexxar", "mana": 2}, p1={"hero": "Rexxar", "mana": 0})
    for other in (game.power(1), game.hero(0), game.summon(0, "Test Filler"), 987654):
        assert game.try_activate(other) == "NoAbility"
    assert game.try_use_power(player=1) == "NotYourTurn"
    assert game.try_use_power(game.hero(1)) == "TargetNotAllowed"
    game.use_power()
    assert game.try_use_power() == "AlreadyUsed"
    game.end_turn()
    assert game.try_use_power(game.hero(0)) == "NotEnoughMana"
    game.end_turn()
    assert game.try_use_power() is None


@rule("activate.sequence", "action.legal", "hero.immune")
def test_a_power_is_aimed_and_listed_as_a_spell_is(new_game):
    game = new_game(p0=MAGE, p1=MAGE)
    idol = game.summon(1, "Bulwark Idol", damage=2)
    assert game.can_use_power() == "TargetRequired"
    assert game.can_use_power(game.hero(1)) == "IllegalTarget"
    assert game.can_use_power(game.power(0)) == "IllegalTarget"
    assert game.legal_actions() == [
        game.use_power_action(game.hero(0)),
        game.use_power_action(idol),
        game.end_turn_action(),
    ]
    game.use_power(idol)
    assert game.log(Damaged, Died) == [Damaged(target=idol, amount=1), Died(id=idol)]
    assert game.legal_actions() == [game.end_turn_action()]


@rule("hero.power", "values.spell-damage", "triggers.play")
def test_a_power_is_not_a_spell_and_is_not_played(new_game):
    game = new_game(p0=MAGE)
    for name in ("Kobold Geomancer", "Mana Wyrm", "Questing Adventurer", "Wild Pyromancer"):
        game.summon(0, name)
    game.summon(1, "Glass Ward")
    game.clear_log()
    game.use_power(game.hero(1))
    assert game.log() == [
        Activated(player=0, id=game.power(0)),
        Damaged(target=game.hero(1), amount=1),
    ]


@rule("activate.sequence", "values.doubling", "values.heal-to-damage")
def test_a_power_is_the_source_of_its_effects(new_game):
    game = new_game(p0={"hero": "Anduin Wrynn", "health": 20}, p1={"hero": "Anduin Wrynn"})
    game.summon(0, "Prophet Velen")
    game.summon(1, "Prophet Velen")
    game.summon(1, "Auchenai Soulpriest")
    game.use_power(game.hero(0))
    game.end_turn()
    game.use_power(game.hero(0))
    assert game.log(Healed, Damaged) == [
        Healed(target=game.hero(0), amount=4),
        Damaged(target=game.hero(0), amount=4),
    ]
