"""The Expansion Drop: Keeper of the Grove."""

from cardwright.testing import Damaged, Played, Silenced, Summoned, rule


@rule("choice.one-mode", "choice.not-battlecry")
def test_17x_keeper_of_the_grove(new_game):
    """A 4-mana 2/4. Mode 0 deals 2 damage to any character, and mode 1 silences any minion."""
    game = new_game()
    brann, guard = game.summon(0, "Brann Bronzebeard"), game.summon(1, "Sen'jin Shieldmasta")
    first, second = (game.give(0, "Keeper of the Grove") for _ in range(2))
    assert game.legal_targets(first, modes=[0]) == [game.hero(0), brann, game.hero(1), guard]
    assert game.legal_targets(first, modes=[1]) == [brann, guard]
    assert game.can_play(first, target=guard, modes=[2]) == "BadMode"

    assert game.cast(first).modes(0).target(guard).resolve().log == [
        Played(player=0, id=first),
        Summoned(player=0, id=first, position=1),
        Damaged(target=guard, amount=2),
    ]
    assert game.cast(second).modes(1).target(guard).resolve().log[2:] == [Silenced(id=guard)]
    assert (game.cost(first), game.stats(first), game.keywords(first)) == (4, (2, 4), [])
