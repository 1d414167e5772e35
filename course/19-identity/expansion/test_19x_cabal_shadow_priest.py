"""The Expansion Drop: Cabal Shadow Priest."""

from cardwright.testing import ControlChanged, rule


@rule("identity.control", "battlecry.target", "targeting.filter")
def test_19x_cabal_shadow_priest(new_game):
    """A 6-mana 4/5 whose Battlecry takes an enemy minion with 2 or less Attack, for good."""
    game = new_game()
    friend = game.summon(0, "Test Filler")
    small, crocolisk = game.summon(1, "Test Filler"), game.summon(1, "River Crocolisk")
    game.summon(1, "Bloodfen Raptor")
    priest = game.give(0, "Cabal Shadow Priest")
    assert game.legal_targets(priest) == [small, crocolisk]
    game.play(priest, target=crocolisk)
    assert (game.mana(0), game.stats(priest), game.keywords(priest)) == (4, (4, 5), [])
    game.end_turn()
    assert game.board(0) == [friend, priest, crocolisk]
    assert game.log(ControlChanged) == [ControlChanged(player=0, id=crocolisk)]


@rule("identity.control", "battlecry.from-hand")
def test_19x_cabal_shadow_priest_steals_by_battlecry_even_with_no_room(new_game):
    game = new_game()
    for _ in range(6):
        game.summon(0, "Test Filler")
    crocolisk = game.summon(1, "River Crocolisk")
    outcome = game.cast("Cabal Shadow Priest").target(crocolisk).resolve()
    assert [event.trigger for event in outcome.log if event.kind == "Triggered"] == ["battlecry"]
    assert game.graveyard(1) == [crocolisk]
