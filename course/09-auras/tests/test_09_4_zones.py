"""Stage 4: an aura works in the zone that it names, and nowhere else."""

from cardwright.testing import minion, rule

FRIENDS = {"each": {"type": "minion", "side": "friendly"}}


@rule("aura.zone")
def test_reserve_drummer_works_from_the_hand_and_stops_when_played(new_game):
    game = new_game()
    ours, theirs = game.summon(0, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    drummer = game.give(0, "Reserve Drummer")
    assert [game.attack(each) for each in (ours, theirs, drummer)] == [5, 4, 2]
    game.play(drummer)
    assert [game.attack(each) for each in (ours, theirs, drummer)] == [4, 4, 2]


@rule("aura.zone", "effects.draw")
def test_a_hand_aura_starts_when_drawn_and_never_if_burned(new_game):
    game = new_game(p1={"deck": ["Test Filler"] * 9 + ["Reserve Drummer"] * 2, "draw": 9})
    yeti = game.summon(1, "Chillwind Yeti")
    assert game.attack(yeti) == 4
    game.end_turn()
    assert game.attack(yeti) == 5
    game.end_turn()
    game.end_turn()
    assert (game.names(game.graveyard(1)), game.attack(yeti)) == (["Reserve Drummer"], 5)


@rule("aura.zone", "aura.health-loss")
def test_each_aura_on_a_card_has_a_zone_of_its_own(new_game):
    auras = [
        {"zone": "hand", "to": FRIENDS, "health": 2},
        {"zone": "board", "to": FRIENDS, "attack": 3},
    ]
    game = new_game(cards=[minion("Quartermaster", auras=auras)])
    quartermaster = game.give(0, "Quartermaster")
    yeti = game.summon(0, "Chillwind Yeti", damage=6)
    assert (game.stats(yeti), game.max_health(yeti)) == ((4, 1), 7)
    game.play(quartermaster)
    assert game.board(0) == [yeti, quartermaster]
    assert (game.stats(yeti), game.max_health(yeti)) == ((7, 1), 5)
    assert game.stats(quartermaster) == (4, 1)


@rule("aura.health-loss", "aura.zone")
def test_an_aura_swapped_for_its_like_within_one_step_changes_nothing(new_game):
    """Paying for a card and putting it down is one step, so the maximum is never seen to dip."""
    auras = [{"zone": zone, "to": FRIENDS, "health": 2} for zone in ("hand", "board")]
    game = new_game(cards=[minion("Old Faithful", auras=auras)])
    faithful = game.give(0, "Old Faithful")
    yeti = game.summon(0, "Chillwind Yeti", damage=3)
    game.play(faithful)
    assert (game.health(yeti), game.max_health(yeti)) == (4, 7)


@rule("events.only", "events.copy", "aura.health-loss", "aura.zone")
def test_auras_and_their_history_survive_a_rebuild_and_a_copy(new_game):
    """One Champion has gone already, and each game must notice when the other does."""
    game = new_game()
    first, second = game.summon(1, "Stormwind Champion"), game.summon(1, "Stormwind Champion")
    yeti = game.summon(1, "Chillwind Yeti", damage=4)
    game.give(1, "Reserve Drummer")
    game.play("Assassinate", target=first)
    for each in (game, game.rebuild(), game.copy()):
        assert (each.stats(yeti), each.max_health(yeti)) == ((6, 3), 6)
        each.play("Silence", target=second)
        assert (each.stats(yeti), each.max_health(yeti)) == ((5, 3), 5)
