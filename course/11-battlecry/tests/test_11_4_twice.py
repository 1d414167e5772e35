"""Stage 4: auras that put a trigger into the queue twice."""

from cardwright.testing import Drawn, Silenced, Triggered, minion, rule


def sources(game):
    return [event.source for event in game.log(Triggered)]


@rule("battlecry.doubled", "triggers.doubled")
def test_brann_doubles_only_his_own_sides_battlecries_and_two_of_him_still_make_two(new_game):
    game = new_game()
    game.summon(1, "Brann Bronzebeard")
    game.summon(1, "Brann Bronzebeard")
    game.give(0, "Brann Bronzebeard")
    mine = game.play("Novice Engineer")
    game.end_turn()
    theirs = game.play("Novice Engineer")
    assert sources(game) == [mine, theirs, theirs]


@rule("triggers.doubled", "death.order")
def test_baron_doubles_each_friendly_deathrattle_twice_in_a_row(new_game):
    game = new_game()
    game.summon(1, "Baron Rivendare")
    first, mine = game.summon(1, "Leper Gnome"), game.summon(0, "Leper Gnome")
    last = game.summon(1, "Loot Hoarder")
    game.play("Whirlwind")
    assert sources(game) == [first, first, mine, last, last]
    assert (game.health(game.hero(0)), len(game.hand(1))) == (26, 2)


@rule("triggers.doubled")
def test_a_doubler_doubles_only_the_kind_that_it_names(new_game):
    """Drakkari Enchanter must load, though it has nothing to double until module 12."""
    echo = minion("Echo", auras=[{"to": "enemyHero", "twice": "deathrattle"}])
    game = new_game(cards=[echo])
    game.summon(0, "Drakkari Enchanter")
    game.summon(1, "Echo")
    adventurer, gnome = game.summon(0, "Questing Adventurer"), game.summon(0, "Leper Gnome")
    archer = game.play("Elven Archer", target=gnome)
    assert sources(game) == [adventurer, archer, gnome, gnome]


@rule("triggers.doubled", "death.simultaneous")
def test_a_baron_who_dies_in_the_same_check_doubles_nothing(new_game):
    game = new_game()
    game.summon(0, "Baron Rivendare")
    hoarder = game.summon(0, "Loot Hoarder")
    game.play("Twisting Nether")
    assert (sources(game), len(game.log(Drawn))) == ([hoarder], 1)


@rule("triggers.doubled", "battlecry.doubled", "aura.silence")
def test_doubling_is_decided_when_the_queue_is_formed(new_game):
    """The Owl's second Battlecry is already waiting when its first silences Brann."""
    game = new_game()
    brann = game.summon(0, "Brann Bronzebeard")
    owl = game.play("Ironbeak Owl", target=brann)
    engineer = game.play("Novice Engineer")
    assert game.log(Silenced) == [Silenced(id=brann), Silenced(id=brann)]
    assert sources(game) == [owl, owl, engineer]


@rule("events.only", "events.copy", "battlecry.from-hand", "battlecry.doubled")
def test_a_rebuild_and_a_copy_repeat_no_battlecry_and_go_on_doubling(new_game):
    game = new_game()
    game.play("Brann Bronzebeard")
    game.play("Elven Archer", target=game.hero(1))
    game.play("Mind Blast")
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        each.play("Murloc Tidehunter")
        assert (each.health(each.hero(1)), len(each.board(0))) == (23, 5)
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
