"""Stage 3: one effect reaches many characters, in table order."""

from cardwright.testing import Damaged, Healed, minion, rule, spell

WALL = minion("Wall", health=20)


@rule("effects.area", "targeting.side", "effects.heal-cap")
def test_circle_of_healing_reaches_the_minions_of_both_sides_and_no_hero(new_game):
    game = new_game(p0={"health": 20}, p1={"health": 20}, cards=[WALL])
    mine = game.summon(0, "Wall", damage=9)
    game.summon(1, "Wall")
    theirs = game.summon(1, "Wall", damage=1)
    assert game.cast("Circle of Healing").resolve().log[1:] == [
        Healed(target=mine, amount=4),
        Healed(target=theirs, amount=1),
    ]


@rule("targeting.order", "effects.area")
def test_table_order_is_the_same_whoever_casts_and_whoever_came_first(new_game):
    game = new_game(cards=[spell("Tremor", {"damage": {"to": {"each": {}}, "amount": 1}})])
    right = game.summon(1, "Chillwind Yeti")
    left = game.summon(1, "Chillwind Yeti", position=0)
    opposite = game.summon(0, "Chillwind Yeti")
    game.end_turn()
    game.play("Tremor")
    hit = [event.target for event in game.log(Damaged)]
    assert hit == [game.hero(0), opposite, game.hero(1), left, right]


@rule("effects.area", "targeting.filter", "targeting.side")
def test_each_effect_selects_when_it_begins(new_game):
    """The second effect finds a minion that was not there when the spell was cast."""
    hazing = spell(
        "Hazing",
        {"summon": {"card": "Wall"}},
        {"damage": {"to": {"each": {"side": "friendly", "type": "minion"}}, "amount": 3}},
        {"heal": {"to": {"each": {"damaged": True}}, "amount": 1}},
    )
    game = new_game(cards=[hazing, WALL])
    game.summon(1, "Wall")
    game.play("Hazing")
    assert [game.health(wall) for wall in game.board(0) + game.board(1)] == [18, 20]


@rule("targeting.adjacent", "targeting.order")
def test_explosive_shot_hits_its_target_and_then_one_minion_on_each_side(new_game):
    game = new_game(cards=[WALL])
    _, left, right, _ = [game.summon(1, "Wall") for _ in range(4)]
    middle = game.summon(1, "Wall", position=2)
    assert game.cast("Explosive Shot").target(middle).resolve().log[1:] == [
        Damaged(target=middle, amount=5),
        Damaged(target=left, amount=2),
        Damaged(target=right, amount=2),
    ]


@rule("targeting.adjacent")
def test_the_ends_of_a_row_have_one_neighbour_each(new_game):
    game = new_game(cards=[WALL])
    row = [game.summon(0, "Wall") for _ in range(3)]
    game.summon(1, "Wall")
    game.play("Explosive Shot", target=row[0])
    game.play("Explosive Shot", target=row[2])
    assert [event.target for event in game.log(Damaged)] == [row[0], row[1], row[2], row[1]]


@rule("targeting.adjacent")
def test_a_hero_and_a_lone_minion_have_no_neighbours(new_game):
    splash = spell(
        "Splash",
        {"damage": {"to": {"adjacent": "chosen"}, "amount": 2}},
        {"damage": {"to": "chosen", "amount": 1}},
        target={},
    )
    game = new_game(cards=[splash])
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("Splash", target=game.hero(1))
    game.play("Splash", target=yeti)
    assert [event.target for event in game.log(Damaged)] == [game.hero(1), yeti]
