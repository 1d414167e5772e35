"""Rules that a scenario cannot show: rebuilds, copies, legal actions and the order of set-up."""

from cardwright.testing import Died, rule


@rule("events.only")
def test_rebuild_forgets_order_of_play(new_game):
    """A rebuilt game still knows which minion is the older."""
    game = new_game()
    older = game.summon(1, "Wolfrider")
    younger = game.summon(0, "Wolfrider")
    rebuilt = game.rebuild()
    rebuilt.play("Whirlwind")
    assert rebuilt.log(Died) == [Died(id=older), Died(id=younger)]


@rule("events.copy")
def test_copy_shares_stat_cache(new_game):
    """An aura that arrives in a copy does not show in the original."""
    game = new_game()
    game.summon(0, "Raid Leader")
    yeti = game.summon(0, "Chillwind Yeti")
    other = game.copy()
    other.summon(0, "Raid Leader")
    assert other.attack(yeti) == 6
    assert game.attack(yeti) == 5


@rule("action.legal")
def test_no_plays_listed_without_mana(new_game):
    """A card that costs 0 is listed when the player has no mana."""
    game = new_game(p0={"mana": 0})
    circle = game.give(0, "Circle of Healing")
    assert game.legal_actions() == [game.play_action(circle), game.end_turn_action()]


@rule("aura.health-loss")
def test_hand_placement_leaves_maximums_stale(new_game):
    """Losing a Health aura that was placed in a hand only caps current Health."""
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    cook = game.give(0, "Plant Camp Cook")
    assert (game.health(yeti), game.max_health(yeti)) == (5, 7)
    game.play(cook)
    assert (game.health(yeti), game.max_health(yeti)) == (5, 5)
