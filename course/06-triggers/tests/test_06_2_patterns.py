"""Stage 2: a pattern says which events a minion listens for."""

from cardwright.testing import Damaged, Played, Summoned, Triggered, minion, rule


def listener(name, pattern):
    return minion(name, health=9, triggers=[{"on": pattern, "effects": []}])


@rule("triggers.scope", "triggers.damage")
def test_armorsmith_answers_for_its_own_sides_minions_on_either_turn(new_game):
    game = new_game()
    mine, _ = game.summon(0, "Armorsmith"), game.summon(1, "Armorsmith")
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("Mind Blast")
    game.play("Backstab", target=yeti)
    assert (game.armor(0), game.armor(1)) == (0, 1)
    game.play("Backstab", target=mine)
    assert (game.armor(0), game.armor(1)) == (1, 1)


@rule("triggers.in-play")
def test_a_minion_hears_nothing_from_a_deck_a_hand_or_a_graveyard(new_game):
    game = new_game(p0={"deck": ["Armorsmith"] * 12, "draw": 11})
    assert game.names(game.graveyard(0)) == ["Armorsmith"]
    played = game.play(game.hand(0)[0])
    game.play("Backstab", target=played)
    assert game.log(Triggered) == [Triggered(source=played, trigger="damaged")]


@rule("triggers.heal", "triggers.scope")
def test_northshire_cleric_draws_when_any_minion_really_regains_health(new_game):
    game = new_game(p0={"health": 20})
    cleric = game.summon(0, "Northshire Cleric")
    hurt = game.summon(1, "Chillwind Yeti", damage=2)
    assert game.cast("Warm Meal").resolve().drawn(0) == []
    assert game.cast("Healing Touch").target(cleric).resolve().drawn(0) == []
    assert len(game.cast("Healing Touch").target(hurt).resolve().drawn(0)) == 1
    assert game.log(Triggered) == [Triggered(source=cleric, trigger="healed")]


@rule("triggers.damage", "hero.armor", "hero.fatigue")
def test_fatigue_and_a_hit_that_armor_absorbs_are_both_damage(new_game):
    bodyguard = listener("Bodyguard", {"damaged": {"type": "hero"}})
    game = new_game(p1={"armor": 5, "deck": []}, cards=[bodyguard])
    rings = Triggered(source=game.summon(0, "Bodyguard"), trigger="damaged")
    game.play("Mind Blast")
    game.end_turn()
    assert game.log(Damaged, Triggered) == [
        Damaged(target=game.hero(1), amount=5),
        rings,
        Damaged(target=game.hero(1), amount=1),
        rings,
    ]


@rule("triggers.scope", "targeting.filter")
def test_other_leaves_out_the_minion_itself_but_not_its_twin(new_game):
    game = new_game(cards=[listener("Gossip", {"damaged": {"other": True}})])
    struck, twin = game.summon(0, "Gossip"), game.summon(0, "Gossip")
    game.play("Backstab", target=struck)
    assert game.log(Triggered) == [Triggered(source=twin, trigger="damaged")]


@rule("triggers.summon")
def test_knife_juggler_answers_another_jugglers_arrival_but_not_its_own(new_game):
    game = new_game()
    first = game.play("Knife Juggler")
    second = game.play("Knife Juggler")
    assert game.log() == [
        Played(player=0, id=first),
        Summoned(player=0, id=first, position=0),
        Played(player=0, id=second),
        Summoned(player=0, id=second, position=1),
        Triggered(source=first, trigger="summoned"),
        Damaged(target=game.hero(1), amount=1),
    ]


@rule("triggers.summon", "setup.quiet", "effects.board-limit", "targeting.filter")
def test_a_summon_is_answered_only_if_it_happens_in_play_and_passes_the_filter(new_game):
    """The Crocolisks are only placed, the Filler is no Beast, and the Recruits do not fit."""
    birder = listener("Birder", {"summoned": {"tribe": "beast"}})
    game = new_game(cards=[birder, listener("Doorman", {"summoned": {}})])
    birder = game.summon(1, "Birder")
    for _ in range(5):
        game.summon(0, "River Crocolisk")
    game.play("Test Filler")
    game.play("Bloodfen Raptor")
    game.summon(1, "Doorman")
    game.play("Call the Watch")
    assert game.log(Triggered) == [Triggered(source=birder, trigger="summoned")]
