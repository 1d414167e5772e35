"""Stage 3: everyone found dead leaves before anyone answers."""

from cardwright.testing import Died, Summoned, Triggered, minion, rule, spell


@rule("death.simultaneous", "triggers.scope")
def test_cult_master_draws_once_for_each_friend_that_dies(new_game):
    game = new_game()
    for player in (0, 0, 1):
        game.summon(player, "Test Filler")
    master = game.summon(0, "Cult Master")
    outcome = game.cast("Whirlwind").resolve()
    assert game.log(Triggered) == [Triggered(source=master, trigger="died")] * 2
    assert (len(game.log(Died)), len(outcome.drawn(0))) == (3, 2)


@rule("death.order", "death.simultaneous")
def test_deathrattles_and_death_triggers_share_one_queue_in_order_of_play(new_game):
    game = new_game()
    hoarder = game.summon(1, "Loot Hoarder")
    master = game.summon(0, "Cult Master")
    gnome = game.summon(0, "Leper Gnome", position=0)
    game.play("Whirlwind")
    assert game.log(Died, Triggered) == [
        Died(id=hoarder),
        Died(id=gnome),
        Triggered(source=hoarder, trigger="deathrattle"),
        Triggered(source=master, trigger="died"),
        Triggered(source=gnome, trigger="deathrattle"),
    ]


@rule("death.simultaneous", "triggers.after-step")
def test_a_token_does_not_see_the_deaths_that_came_before_it(new_game):
    recruiter = minion("Recruiter", deathrattle=[{"summon": {"card": "Cult Master"}}])
    game = new_game(cards=[recruiter])
    game.summon(0, "Recruiter")
    game.summon(0, "Test Filler")
    outcome = game.cast("Whirlwind").resolve()
    assert (game.names(game.board(0)), outcome.drawn(0)) == (["Cult Master"], [])


@rule("death.position", "death.order")
def test_each_token_finds_its_own_gap_whoever_goes_first(new_game):
    """The row is Filler, Egg, Yeti, Golem, Egg, Yeti. The Eggs are younger than the Golem."""
    egg = minion("Egg", deathrattle=[{"summon": {"card": "Bloodfen Raptor"}}])
    game = new_game(cards=[egg])
    for name in ["Test Filler", "Chillwind Yeti", "Harvest Golem", "Chillwind Yeti"]:
        game.summon(1, name)
    game.summon(1, "Egg", position=3)
    game.summon(1, "Egg", position=1)
    game.play("Flamestrike")
    assert game.names(game.board(1)) == [
        "Bloodfen Raptor",
        "Chillwind Yeti",
        "Damaged Golem",
        "Bloodfen Raptor",
        "Chillwind Yeti",
    ]


@rule("death.position", "triggers.token")
def test_a_living_minions_token_stands_between_it_and_a_marker(new_game):
    """The Mourner is older, so its Filler arrives while the Golem's marker is still empty."""
    mourn = {"on": {"died": {}}, "effects": [{"summon": {"card": "Test Filler"}}]}
    game = new_game(cards=[minion("Mourner", triggers=[mourn])])
    game.summon(1, "Mourner")
    game.play("Fireball", target=game.summon(1, "Harvest Golem"))
    assert game.names(game.board(1)) == ["Mourner", "Test Filler", "Damaged Golem"]


def after_a_death(new_game, cards=()):
    """Player 0 had a Filler, a Yeti and a Raptor. The Filler has died, and left no token."""
    game = new_game(cards=cards)
    filler, yeti, raptor = (
        game.summon(0, name) for name in ["Test Filler", "Chillwind Yeti", "Bloodfen Raptor"]
    )
    game.play("Backstab", target=filler)
    game.clear_log()
    return game, yeti, raptor


@rule("death.position", "play.position", "zones.order")
def test_a_position_counts_only_the_living_after_a_death(new_game):
    game, yeti, raptor = after_a_death(new_game)
    assert game.can_play("Test Filler", position=3) == "BadPosition"
    played = game.play("Test Filler", position=1)
    assert game.board(0) == [yeti, played, raptor]
    assert game.log(Summoned) == [Summoned(player=0, id=played, position=1)]

    game, yeti, raptor = after_a_death(new_game)
    placed = game.summon(0, "Test Filler", position=1)
    assert game.board(0) == [yeti, placed, raptor]
    assert game.log(Summoned) == [Summoned(player=0, id=placed, position=1)]


@rule("death.position", "effects.summon", "triggers.token", "effects.board-limit")
def test_an_earlier_death_moves_no_token_and_takes_no_room(new_game):
    """Tokens come from a Deathrattle, a living minion and a spell, and fill all seven places."""
    hatch = {"on": {"died": {}}, "effects": [{"summon": {"card": "Test Filler"}}]}
    game, _, _ = after_a_death(new_game, cards=[minion("Mourner", triggers=[hatch])])
    golem = game.summon(0, "Harvest Golem")
    game.summon(0, "Mourner")
    game.clear_log()
    game.play("Fireball", target=golem)
    game.play("Call the Watch")
    assert game.names(game.board(0)) == [
        *("Chillwind Yeti", "Bloodfen Raptor", "Damaged Golem", "Mourner", "Test Filler"),
        *("Watch Recruit", "Watch Recruit"),
    ]
    assert [event.position for event in game.log(Summoned)] == [2, 4, 5, 6]


@rule("death.position", "death.gone")
def test_minions_become_neighbours_when_the_one_between_them_dies(new_game):
    splash = {"damage": {"to": {"adjacent": "chosen"}, "amount": 1}}
    game = new_game(cards=[spell("Splash", splash, target={"type": "minion"})])
    left, filler, right = (
        game.summon(1, name) for name in ["Chillwind Yeti", "Test Filler", "Chillwind Yeti"]
    )
    game.play("Backstab", target=filler)
    game.play("Splash", target=left)
    assert (game.health(left), game.health(right)) == (5, 4)
