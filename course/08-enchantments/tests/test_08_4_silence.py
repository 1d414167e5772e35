"""Stage 4: silence takes away a minion's text and its enchantments."""

from cardwright.testing import Died, Silenced, StatsChanged, Triggered, minion, rule, spell

HUSH_EVERYONE = {"silence": {"to": {"each": {}}}}


@rule("silence.removes", "enchant.announced")
def test_silence_logs_every_minion_and_then_those_that_lost_an_enchantment(new_game):
    """It passes over the heroes. Humility changed no number on the Filler, but it was there."""
    game = new_game(cards=[spell("Hush", HUSH_EVERYONE)])
    yeti, plain = game.summon(0, "Chillwind Yeti"), game.summon(0, "River Crocolisk")
    filler = game.summon(1, "Test Filler")
    game.play("Blessing of Kings", target=yeti)
    game.play("Humility", target=filler)
    assert game.cast("Hush").resolve().log[1:] == [
        Silenced(id=yeti),
        Silenced(id=plain),
        Silenced(id=filler),
        StatsChanged(id=yeti, attack=4, health=5),
        StatsChanged(id=filler, attack=1, health=1),
    ]


@rule("silence.removes", "cards.instance")
def test_silence_removes_the_triggers_and_deathrattle_of_that_copy_alone(new_game):
    game = new_game()
    acolyte, gnome, other_gnome = (
        game.summon(1, name) for name in ["Acolyte of Pain", "Leper Gnome", "Leper Gnome"]
    )
    game.play("Silence", target=acolyte)
    game.play("Silence", target=gnome)
    game.play("Whirlwind")
    assert game.log(Triggered) == [Triggered(source=other_gnome, trigger="deathrattle")]


@rule("silence.removes")
def test_a_silenced_minion_keeps_its_tribe_and_can_be_enchanted_and_silenced_again(new_game):
    game = new_game()
    raptor = game.summon(1, "Bloodfen Raptor")
    attacks = []
    for name in ["Silence", "Blessing of Might", "Silence"]:
        game.play(name, target=raptor)
        attacks.append(game.attack(raptor))
    assert attacks == [3, 6, 3]
    assert game.can_play("Hunting Spear", target=raptor) is None


@rule("silence.health")
def test_a_lower_maximum_only_caps_health(new_game):
    """One Yeti is at 7 of 9 and must drop to 5. The other is at 3 of 9 and stays there."""
    game = new_game(cards=[spell("Hush", HUSH_EVERYONE)])
    high, low = game.summon(0, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    game.play("Blessing of Kings", target=high)
    game.play("Blessing of Kings", target=low)
    game.play("Backstab", target=high)
    game.end_turn()
    game.play("Fireball", target=low)
    assert game.cast("Hush").resolve().log[3:] == [
        StatsChanged(id=high, attack=4, health=5),
        StatsChanged(id=low, attack=4, health=3),
    ]
    assert game.legal_targets(game.give(1, "Backstab")) == [high]


@rule("silence.health")
def test_the_cap_does_not_care_whether_the_damage_came_before_the_buff(new_game):
    """The Yeti goes from 2 of 5 to 6 of 9, and then to 5 of 5. Later damage counts as usual."""
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    game.play("Blessing of Kings", target=yeti)
    game.play("Silence", target=yeti)
    assert game.health(yeti) == 5
    game.play("Whirlwind")
    assert game.health(yeti) == 4


@rule("silence.health")
def test_a_higher_maximum_raises_health_by_as_much(new_game):
    """The Yeti goes from 2 of 3 to 4 of 5. The 4 damage that it began with is not remembered."""
    shrink = spell("Shrink", {"setHealth": {"to": {"each": {"type": "minion"}}, "amount": 3}})
    game = new_game(cards=[shrink])
    yeti = game.summon(0, "Chillwind Yeti", damage=4)
    game.play("Shrink")
    game.play("Whirlwind")
    game.play("Silence", target=yeti)
    assert (game.health(yeti), game.max_health(yeti)) == (4, 5)


@rule("silence.removes", "silence.health", "death.destroy")
def test_silence_lifts_neither_a_mark_nor_a_mortal_wound(new_game):
    no_last_words = spell(
        "No Last Words",
        {"destroy": {"to": {"each": {"type": "minion", "side": "enemy"}}}},
        {"damage": {"to": {"each": {"type": "minion", "side": "friendly"}}, "amount": 5}},
        HUSH_EVERYONE,
    )
    game = new_game(cards=[no_last_words])
    filler, hoarder = game.summon(0, "Test Filler"), game.summon(1, "Loot Hoarder")
    game.play("Blessing of Kings", target=filler)
    game.play("No Last Words")
    assert game.log(Died, Triggered) == [Died(id=filler), Died(id=hoarder)]


@rule("silence.queued")
def test_silence_cancels_a_waiting_trigger_but_not_one_that_has_begun(new_game):
    """The Librarian silences itself and the Acolyte, whose answer is next in the queue."""
    shush = {"on": "selfDamaged", "effects": [HUSH_EVERYONE, {"gainArmor": {"amount": 2}}]}
    game = new_game(cards=[minion("Librarian", health=3, triggers=[shush])])
    librarian = game.summon(0, "Librarian")
    game.summon(1, "Acolyte of Pain")
    game.play("Whirlwind")
    assert game.log(Triggered) == [Triggered(source=librarian, trigger="damaged")]
    assert (game.armor(0), game.hand(1)) == (2, [])


@rule("silence.removes", "death.gone")
def test_a_minion_that_has_died_cannot_be_silenced(new_game):
    last_words = [{"silence": {"to": "self"}}, HUSH_EVERYONE]
    game = new_game(cards=[minion("Mime", deathrattle=last_words)])
    _, gnome, yeti = (game.summon(1, name) for name in ["Mime", "Leper Gnome", "Chillwind Yeti"])
    game.play("Whirlwind")
    assert game.log(Silenced) == [Silenced(id=yeti)]
    assert game.log(Triggered)[1:] == [Triggered(source=gnome, trigger="deathrattle")]


@rule("events.only", "events.copy", "enchant.order", "silence.health")
def test_enchantments_and_silence_survive_a_rebuild_and_a_copy(new_game):
    """The view shows the totals, but only the enchantments themselves can be taken off again."""
    game = new_game()
    yeti, acolyte = game.summon(0, "Chillwind Yeti"), game.summon(0, "Acolyte of Pain")
    game.play("Silence", target=acolyte)
    for name in ["Humility", "Blessing of Kings", "Backstab"]:
        game.play(name, target=yeti)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        assert each.stats(yeti) == (5, 7)
        each.play("Silence", target=yeti)
        each.play("Whirlwind")
        assert (each.stats(yeti), each.hand(0)) == ((4, 4), [])
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
