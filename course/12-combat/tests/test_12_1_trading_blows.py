"""Stage 1: an attack is two hits in one step."""

from cardwright.testing import Damaged, Died, GameEnded, StatsChanged, minion, rule


@rule("combat.simultaneous", "combat.target")
def test_two_minions_hit_each_other_for_no_mana(new_game):
    game = new_game(p0={"mana": 1})
    crocolisk, yeti = game.summon(0, "River Crocolisk"), game.summon(1, "Chillwind Yeti")
    game.summon(0, "Kobold Geomancer")
    game.clear_log()
    game.order_attack(crocolisk, yeti)
    assert game.log() == [
        Damaged(target=yeti, amount=2),
        Damaged(target=crocolisk, amount=4),
        Died(id=crocolisk),
    ]
    assert (game.health(yeti), game.mana(0)) == (3, 1)


@rule("combat.simultaneous", "effects.nothing", "hero.armor", "death.hero")
def test_a_defender_with_no_attack_deals_nothing_back(new_game):
    game = new_game(p0={"health": 3, "armor": 1}, cards=[minion("Fence", attack=0, health=9)])
    fence, hero = game.summon(0, "Fence"), game.hero(0)
    filler, yeti = game.summon(1, "Test Filler"), game.summon(1, "Chillwind Yeti")
    game.end_turn()
    game.clear_log()
    game.order_attack(filler, fence)
    game.order_attack(yeti, hero)
    assert game.log() == [
        Damaged(target=fence, amount=1),
        Damaged(target=hero, amount=4),
        GameEnded(winner=1),
    ]
    assert (game.health(hero), game.try_attack(yeti, hero)) == (0, "GameOver")


@rule("combat.target", "turn.own", "action.refused")
def test_an_attack_is_by_your_character_in_play_on_an_enemy_in_play(new_game):
    game = new_game()
    mine, friend, theirs = (game.summon(player, "Chillwind Yeti") for player in (0, 0, 1))
    held, hidden = game.give(0, "Chillwind Yeti"), game.give(1, "Chillwind Yeti")
    nothing = max(mine, friend, theirs, held, hidden) + 1000
    before = game.view(), game.full_log()
    assert game.try_attack(theirs, mine, player=1) == "NotYourTurn"
    for attacker in (theirs, held, game.hero(1), nothing):
        assert game.try_attack(attacker, friend) == "NotYourAttacker"
    for target in (mine, friend, game.hero(0), hidden, nothing):
        assert game.try_attack(mine, target) == "IllegalTarget"
    assert (game.view(), game.full_log()) == before


@rule("combat.simultaneous", "death.simultaneous")
def test_a_lethal_hit_does_not_stop_the_blow_coming_back(new_game):
    game = new_game()
    raptor, leader = game.summon(0, "Bloodfen Raptor"), game.summon(1, "Raid Leader")
    game.order_attack(raptor, leader)
    assert game.log(Died) == [Died(id=raptor), Died(id=leader)]


@rule("combat.simultaneous", "values.enrage", "aura.continuous")
def test_both_attacks_are_read_with_their_auras_before_either_hit(new_game):
    """The hit enrages Amani Berserker, but the blow that it strikes back was already decided."""
    game = new_game()
    filler, amani = game.summon(0, "Test Filler"), game.summon(1, "Amani Berserker")
    game.summon(0, "Raid Leader")
    game.summon(1, "Raid Leader")
    game.order_attack(filler, amani)
    assert game.log(Damaged) == [Damaged(target=amani, amount=2), Damaged(target=filler, amount=3)]
    assert game.attack(amani) == 6


@rule("combat.simultaneous", "triggers.after-step", "death.mortal-wound")
def test_both_hits_land_then_triggers_answer_and_then_deaths_are_checked(new_game):
    game = new_game()
    yeti, berserker = game.summon(0, "Chillwind Yeti"), game.summon(1, "Frothing Berserker")
    game.order_attack(yeti, berserker)
    assert game.log(Damaged, StatsChanged, Died) == [
        Damaged(target=berserker, amount=4),
        Damaged(target=yeti, amount=2),
        StatsChanged(id=berserker, attack=3, health=0),
        StatsChanged(id=berserker, attack=4, health=0),
        Died(id=berserker),
    ]
