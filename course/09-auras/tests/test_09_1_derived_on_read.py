"""Stage 1: an aura changes Attack for exactly as long as it is there."""

from cardwright.testing import Played, StatsChanged, Summoned, minion, rule, spell


@rule("aura.continuous")
def test_raid_leader_helps_its_other_minions_and_logs_nothing(new_game):
    game = new_game()
    ours, theirs = game.summon(0, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    game.clear_log()
    leader = game.play("Raid Leader")
    assert [game.stats(each) for each in (ours, leader, theirs)] == [(5, 5), (2, 2), (4, 5)]
    assert game.log() == [Played(player=0, id=leader), Summoned(player=0, id=leader, position=1)]


@rule("aura.continuous")
def test_an_aura_reaches_minions_that_arrive_later_by_any_means(new_game):
    """It is player 1's aura, whoever's turn it is."""
    game = new_game()
    game.summon(1, "Raid Leader")
    game.summon(1, "Test Filler")
    stranger = game.play("Test Filler")
    game.end_turn()
    game.play("Chillwind Yeti")
    game.play("Call the Watch")
    assert [game.attack(each) for each in game.board(1)] == [2, 2, 5, 2, 2]
    assert game.attack(stranger) == 1


@rule("aura.continuous")
def test_auras_add_up_and_each_ends_with_its_own_source(new_game):
    game = new_game()
    raptor = game.summon(0, "Bloodfen Raptor")
    first, _ = game.summon(0, "Raid Leader"), game.summon(0, "Raid Leader")
    game.summon(0, "Timber Wolf")
    assert [game.attack(each) for each in game.board(0)] == [6, 3, 3, 3]
    game.play("Fireball", target=first)
    assert [game.attack(each) for each in game.board(0)] == [5, 2, 2]
    assert game.health(raptor) == 2


@rule("aura.zone")
def test_an_ordinary_aura_does_nothing_from_a_deck_or_a_hand(new_game):
    game = new_game(p0={"deck": ["Raid Leader"]})
    yeti, leader = game.summon(0, "Chillwind Yeti"), game.give(0, "Raid Leader")
    assert game.attack(yeti) == 4
    game.play(leader)
    assert game.attack(yeti) == 5


@rule("aura.continuous", "targeting.filter")
def test_an_aura_follows_its_filter_as_minions_change(new_game):
    wounded = {"each": {"type": "minion", "damaged": True}}
    game = new_game(cards=[minion("Agitator", auras=[{"to": wounded, "attack": 3}])])
    game.summon(0, "Agitator")
    yeti = game.summon(1, "Chillwind Yeti")
    assert game.attack(yeti) == 4
    game.play("Backstab", target=yeti)
    assert game.attack(yeti) == 7
    game.play("Healing Touch", target=yeti)
    assert game.attack(yeti) == 4


@rule("aura.after-enchantments", "enchant.announced")
def test_setting_attack_does_not_touch_an_aura(new_game):
    """Humility makes the Yeti's own Attack 1, and Raid Leader adds to that."""
    game = new_game()
    game.summon(0, "Raid Leader")
    yeti = game.summon(0, "Chillwind Yeti")
    game.play("Humility", target=yeti)
    assert game.attack(yeti) == 2
    assert game.log(StatsChanged) == [StatsChanged(id=yeti, attack=2, health=5)]


@rule("aura.after-enchantments")
def test_doubling_attack_does_not_double_an_aura(new_game):
    game = new_game()
    yeti, leader = game.summon(0, "Chillwind Yeti"), game.summon(0, "Raid Leader")
    game.play("Blessed Champion", target=yeti)
    assert game.attack(yeti) == 9
    game.play("Fireball", target=leader)
    assert game.attack(yeti) == 8


@rule("aura.silence")
def test_silencing_the_receiver_takes_its_enchantments_and_leaves_the_aura(new_game):
    game = new_game()
    yeti, _ = game.summon(0, "Chillwind Yeti"), game.summon(0, "Raid Leader")
    game.play("Blessing of Might", target=yeti)
    assert game.attack(yeti) == 8
    game.play("Silence", target=yeti)
    assert game.attack(yeti) == 5


@rule("aura.silence", "cards.instance")
def test_silencing_a_source_ends_its_aura_and_no_other(new_game):
    game = new_game()
    game.summon(0, "Chillwind Yeti")
    first, _ = game.summon(0, "Raid Leader"), game.summon(0, "Raid Leader")
    outcome = game.cast("Silence").target(first).resolve()
    assert [game.attack(each) for each in game.board(0)] == [5, 3, 2]
    assert [event.kind for event in outcome.log] == ["Played", "Silenced"]


@rule("aura.continuous", "death.mortal-wound")
def test_a_mortally_wounded_source_gives_its_aura_until_the_check(new_game):
    last_words = spell(
        "Last Words",
        {"damage": {"to": "chosen", "amount": 2}},
        {"gainAttack": {"to": {"adjacent": "chosen"}, "amount": 2}},
        target={"type": "minion"},
    )
    game = new_game(cards=[last_words])
    yeti, leader = game.summon(0, "Chillwind Yeti"), game.summon(0, "Raid Leader")
    game.play("Last Words", target=leader)
    assert game.log(StatsChanged) == [StatsChanged(id=yeti, attack=7, health=5)]
    assert game.attack(yeti) == 6
