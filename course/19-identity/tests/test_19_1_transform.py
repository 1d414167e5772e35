"""Stage 1: a transformed minion is a new minion in the old one's slot."""

from cardwright.testing import Played, Transformed, Triggered, minion, rule, spell


@rule("identity.transform")
def test_polymorph_puts_a_new_minion_in_the_same_slot(new_game):
    game = new_game()
    left, yeti, right = (game.summon(1, "Chillwind Yeti", damage=2) for _ in range(3))
    game.play("Blessing of Kings", target=yeti)
    game.play("Polymorph", target=yeti)
    sheep = game.board(1)[1]
    assert game.board(1) == [left, sheep, right]
    assert (game.name(sheep), game.stats(sheep)) == ("Sheep", (1, 1))
    assert game.log(Transformed) == [Transformed(id=yeti, into=sheep)]
    assert game.zone_of(yeti) is None


@rule("identity.transform", "death.deathrattle", "triggers.summon")
def test_a_transformation_is_no_death_and_no_summon_and_needs_no_room(new_game):
    game = new_game()
    hoarder = game.summon(1, "Loot Hoarder")
    for name in ["Knife Juggler", "Cult Master"] * 3:
        game.summon(1, name)
    game.clear_log()
    polymorph = game.play("Polymorph", target=hoarder)
    assert game.log() == [
        Played(player=0, id=polymorph),
        Transformed(id=hoarder, into=game.board(1)[0]),
    ]


@rule("identity.transform", "combat.readiness", "triggers.order")
def test_the_new_minion_has_just_arrived(new_game):
    """It is summoning sick, and last in the order of play."""
    recast = spell("Recast", {"transform": {"to": "chosen", "card": "Test Bell"}}, target={})
    game = new_game(cards=[recast])
    yeti, old_bell = game.summon(0, "Chillwind Yeti"), game.summon(0, "Test Bell")
    game.play("Recast", target=yeti)
    new_bell = game.board(0)[0]
    assert game.can_attack(new_bell, game.hero(1)) == "SummoningSick"
    game.play("Fireball", target=old_bell)
    assert [event.source for event in game.log(Triggered)] == [old_bell, new_bell]


@rule("identity.transform", "death.gone", "death.destroy")
def test_nothing_aimed_at_the_old_minion_reaches_the_new_and_a_hero_is_passed_over(new_game):
    curse = spell(
        "Botched Curse",
        {"destroy": {"to": "chosen"}},
        {"transform": {"to": {"each": {"side": "enemy"}}, "card": "Newt"}},
        {"damage": {"to": "chosen", "amount": 1}},
        {"transform": {"to": "chosen", "card": "Sheep"}},
        target={"type": "minion"},
    )
    game = new_game(cards=[curse, minion("Newt", attack=0, health=2)])
    yeti, _ = game.summon(1, "Chillwind Yeti"), game.summon(1, "Test Filler")
    game.play("Botched Curse", target=yeti)
    assert [game.stats(newt) for newt in game.board(1)] == [(0, 2), (0, 2)]
    assert len(game.log(Transformed)) == 2
