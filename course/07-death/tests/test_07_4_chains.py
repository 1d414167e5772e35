"""Stage 4: checks go on until nothing more dies, or the game has ended."""

from cardwright.testing import Destroyed, Died, GameEnded, Healed, minion, rule, spell


@rule("death.chain", "death.mortal-wound")
def test_the_next_check_waits_for_the_whole_queue(new_game):
    """The Ghoul takes the Yeti to 0, but the Nurse's Deathrattle is in the same queue."""
    mend = {"heal": {"to": {"each": {"type": "minion"}}, "amount": 2}}
    game = new_game(cards=[minion("Nurse", deathrattle=[mend])])
    ghoul, nurse = game.summon(1, "Unstable Ghoul"), game.summon(1, "Nurse")
    yeti = game.summon(0, "Chillwind Yeti", damage=4)
    game.play("Flamestrike")
    assert game.log(Died, Healed) == [Died(id=ghoul), Died(id=nurse), Healed(target=yeti, amount=2)]


@rule("death.draw", "death.hero")
def test_two_heroes_dead_at_one_check_is_a_draw(new_game):
    """It does not matter who is further below 0."""
    game = new_game(p0={"health": 3}, p1={"health": 1})
    game.play("Hellfire")
    assert (game.winner, game.log(GameEnded)) == ("draw", [GameEnded(winner="draw")])
    assert (game.legal_actions(), game.try_end_turn()) == ([], "GameOver")


@rule("death.chain", "death.draw")
def test_deathrattles_in_one_queue_can_draw_the_game(new_game):
    game = new_game(p0={"health": 2}, p1={"health": 2})
    game.summon(0, "Leper Gnome")
    game.summon(1, "Leper Gnome")
    game.play("Whirlwind")
    assert game.winner == "draw"


@rule("death.hero", "death.deathrattle")
def test_the_check_that_ends_the_game_removes_the_dead_but_runs_no_deathrattle(new_game):
    """Hellfire leaves player 0 at 2 Health, and the Gnome never gets to deal its 2."""
    game = new_game(p0={"health": 5}, p1={"health": 3})
    gnome = game.summon(1, "Leper Gnome")
    game.play("Hellfire")
    assert game.log()[-2:] == [Died(id=gnome), GameEnded(winner=0)]


@rule("death.destroy", "death.hero")
def test_a_destroyed_hero_loses_whatever_its_health(new_game):
    game = new_game(cards=[spell("Last Orders", {"destroy": {"to": "friendlyHero"}})])
    outcome = game.cast("Last Orders").resolve()
    assert outcome.log[1:] == [Destroyed(target=game.hero(0)), GameEnded(winner=1)]


@rule("events.only", "events.copy", "death.chain", "death.draw")
def test_deaths_and_deathrattles_survive_a_rebuild_and_a_copy(new_game):
    game = new_game(p0={"health": 3}, p1={"health": 3})
    golem = game.summon(1, "Harvest Golem")
    for name in ["Unstable Ghoul", "Loot Hoarder"]:
        game.summon(1, name, position=0)
    game.play("Assassinate", target=golem)
    rebuilt, copy = game.rebuild(), game.copy()
    for each in (game, rebuilt, copy):
        each.play("Whirlwind")
        assert (each.names(each.board(1)), len(each.hand(1))) == (["Unstable Ghoul"], 1)
        each.play("Hellfire")
        assert each.rebuild().winner == "draw"
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
