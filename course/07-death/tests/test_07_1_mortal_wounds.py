"""Stage 1: a minion is doomed at one moment, and dies at the next check."""

from cardwright.testing import Damaged, Destroyed, Died, minion, rule, spell

EVERY_MINION = {"each": {"type": "minion"}}


@rule("death.mortal-wound")
def test_a_minion_survives_at_1_health_and_dies_at_0(new_game):
    game = new_game()
    sound = game.summon(1, "Chillwind Yeti")
    bruised = game.summon(1, "Chillwind Yeti", damage=1)
    game.play("Flamestrike")
    assert (game.board(1), game.graveyard(1)) == ([sound], [bruised])
    assert game.log(Died) == [Died(id=bruised)]


@rule("death.destroy")
def test_destroying_is_not_damage(new_game):
    """The Acolyte would draw a card if it were damaged."""
    game = new_game()
    acolyte = game.summon(1, "Acolyte of Pain")
    outcome = game.cast("Assassinate").target(acolyte).resolve()
    assert outcome.log[1:] == [Destroyed(target=acolyte), Died(id=acolyte)]


@rule("death.destroy", "death.simultaneous", "targeting.order")
def test_minions_are_marked_in_table_order_and_die_in_order_of_play(new_game):
    game = new_game()
    oldest = game.summon(1, "Chillwind Yeti")
    youngest = game.give(0, "Test Filler")
    middle = game.summon(0, "River Crocolisk")
    game.play(youngest, position=0)
    game.play("Twisting Nether")
    assert [event.target for event in game.log(Destroyed)] == [youngest, middle, oldest]
    assert [event.id for event in game.log(Died)] == [oldest, middle, youngest]


@rule("death.mortal-wound", "death.deferred")
def test_a_mortally_wounded_minion_keeps_its_place_and_its_triggers(new_game):
    """Explosive Shot deals 5 to the Acolyte, and only then looks for its neighbours."""
    game = new_game()
    left, acolyte, right = (
        game.summon(1, name) for name in ["Chillwind Yeti", "Acolyte of Pain", "Chillwind Yeti"]
    )
    outcome = game.cast("Explosive Shot").target(acolyte).resolve()
    assert (game.health(left), game.health(right), len(outcome.drawn(1))) == (3, 3, 1)
    assert outcome.log[-1] == Died(id=acolyte)


@rule("death.mortal-wound", "death.deferred")
def test_healing_before_the_check_saves_a_minion_if_it_is_enough(new_game):
    """The Crocolisk goes to -1 and back to 1. The Raptor goes to -2 and back to 0."""
    surgery = spell(
        "Rough Surgery",
        {"damage": {"to": EVERY_MINION, "amount": 4}},
        {"heal": {"to": EVERY_MINION, "amount": 2}},
    )
    game = new_game(cards=[surgery])
    crocolisk, raptor = game.summon(0, "River Crocolisk"), game.summon(0, "Bloodfen Raptor")
    game.play("Rough Surgery")
    assert (game.board(0), game.log(Died)) == ([crocolisk], [Died(id=raptor)])


@rule("death.destroy")
def test_a_mark_is_made_once_and_healing_does_not_lift_it(new_game):
    second_thoughts = spell(
        "Second Thoughts",
        {"destroy": {"to": EVERY_MINION}},
        {"destroy": {"to": EVERY_MINION}},
        {"heal": {"to": EVERY_MINION, "amount": 9}},
    )
    game = new_game(cards=[second_thoughts])
    yeti = game.summon(0, "Chillwind Yeti", damage=2)
    outcome = game.cast("Second Thoughts").resolve()
    assert [event.kind for event in outcome.log] == ["Played", "Destroyed", "Healed", "Died"]
    assert game.zone_of(yeti) == "graveyard"


@rule("death.no-overkill", "targeting.split")
def test_missiles_pass_over_the_mortally_wounded(new_game):
    """Each roll of 0 takes the first candidate: the hero, then the Filler, then the Yeti."""
    game = new_game(p1={"health": 1}, rolls=[0, 0, 0])
    filler, yeti = game.summon(1, "Test Filler"), game.summon(1, "Chillwind Yeti")
    game.play("Arcane Missiles")
    assert [event.target for event in game.log(Damaged)] == [game.hero(1), filler, yeti]


@rule("death.no-overkill", "death.destroy")
def test_a_random_pick_passes_over_the_destroyed(new_game):
    one_of_them = {"destroy": {"to": {"random": {"type": "minion"}}}}
    game = new_game(rolls=[0, 0], cards=[spell("Short Straws", one_of_them, one_of_them)])
    yetis = [game.summon(1, "Chillwind Yeti") for _ in range(3)]
    game.play("Short Straws")
    assert game.board(1) == yetis[2:]


@rule("death.deferred", "death.mortal-wound")
def test_minions_also_die_after_a_minion_is_played_and_after_a_turns_draw(new_game):
    """The Juggler's knife kills the Filler. Then fatigue makes the Mourner hurt itself."""
    grieve = {"damage": {"to": "self", "amount": 1}}
    mourner = minion(
        "Mourner", triggers=[{"on": {"damaged": {"type": "hero"}}, "effects": [grieve]}]
    )
    game = new_game(p1={"deck": []}, rolls=[1], cards=[mourner])
    game.summon(0, "Knife Juggler")
    filler = game.summon(1, "Test Filler")
    played = game.play("Mourner")
    assert game.log(Died) == [Died(id=filler)]
    game.end_turn()
    assert game.log(Died) == [Died(id=filler), Died(id=played)]
