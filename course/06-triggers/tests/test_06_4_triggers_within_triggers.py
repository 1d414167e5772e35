"""Stage 4: an answer can be answered, to any depth that has a bottom."""

import pytest

from cardwright.testing import (
    ArmorGained,
    Damaged,
    Healed,
    Triggered,
    minion,
    raises,
    rule,
    spell,
)

HEALED = {"healed": {"type": "minion"}}
HEAL_SELF = {"heal": {"to": "self", "amount": 1}}
ARMOR = {"gainArmor": {"amount": 1}}


def answering(name, pattern, *effects, health=9):
    return minion(name, health=health, triggers=[{"on": pattern, "effects": list(effects)}])


@rule("triggers.nested", "targeting.chosen")
def test_a_trigger_interrupts_a_spell_which_then_goes_on_with_its_own_target(new_game):
    prick = {"damage": {"to": "chosen", "amount": 1}}
    game = new_game(cards=[spell("One-Two", prick, prick, ARMOR, target={})])
    smith, yeti = game.summon(1, "Armorsmith"), game.summon(1, "Chillwind Yeti")
    hit_and_answer = [
        Damaged(target=yeti, amount=1),
        Triggered(source=smith, trigger="damaged"),
        ArmorGained(target=game.hero(1), amount=1),
    ]
    outcome = game.cast("One-Two").target(yeti).resolve()
    assert outcome.log[1:] == [*hit_and_answer * 2, ArmorGained(target=game.hero(0), amount=1)]


@rule("triggers.nested", "targeting.split")
def test_a_missile_can_hit_a_minion_that_the_last_missile_brought_out(new_game):
    captain = answering("Captain", "selfDamaged", {"summon": {"card": "Watch Recruit"}})
    game = new_game(rolls=[1, 2, 0], cards=[captain])
    captain = game.summon(1, "Captain")
    game.play("Arcane Missiles")
    hit = [event.target for event in game.log(Damaged)]
    assert hit == [captain, game.board(1)[1], game.hero(1)]


@rule("triggers.nested")
def test_a_new_queue_goes_before_the_rest_of_the_text_and_of_the_older_queue(new_game):
    troll = answering("Troll", "selfDamaged", HEAL_SELF, ARMOR)
    game = new_game(cards=[troll, answering("Witness", HEALED)])
    troll, bell = game.summon(0, "Troll"), game.summon(0, "Test Bell")
    witness = game.summon(1, "Witness")
    assert game.cast("Backstab").target(troll).resolve().log[2:] == [
        Triggered(source=troll, trigger="damaged"),
        Healed(target=troll, amount=1),
        Triggered(source=witness, trigger="healed"),
        ArmorGained(target=game.hero(0), amount=1),
        Triggered(source=bell, trigger="damaged"),
    ]


@rule("triggers.nested", "triggers.damage", "death.deferred")
def test_each_draw_is_answered_in_turn_and_before_anyone_looks_for_a_loser(new_game):
    """Fatigue takes the hero to 0 twice, and the Medic brings it back twice."""
    mend = {"heal": {"to": "friendlyHero", "amount": 2}}
    medic = answering("Medic", {"damaged": {"type": "hero"}}, mend)
    game = new_game(p0={"health": 1, "deck": []}, cards=[medic])
    game.summon(0, "Medic")
    game.play("Arcane Intellect")
    assert [event.kind for event in game.log(Damaged, Healed)] == ["Damaged", "Healed"] * 2
    assert (game.health(game.hero(0)), game.winner) == (2, None)


@pytest.mark.parametrize("depth", [400, 1000])
@rule("triggers.loop", "triggers.nested")
def test_a_long_chain_that_ends_is_played_out(new_game, depth):
    """Each heal sets off the next, and all the Armor waits until the Hydra is whole."""
    game = new_game(cards=[answering("Hydra", HEALED, HEAL_SELF, ARMOR, health=depth)])
    hydra = game.summon(0, "Hydra", damage=depth - 1)
    yeti = game.summon(0, "Chillwind Yeti", damage=1)
    game.play("Healing Touch", target=yeti)
    assert (game.health(hydra), game.armor(0), len(game.log(Triggered))) == (depth, depth, depth)
    assert game.log()[-1] == ArmorGained(target=game.hero(0), amount=1)


@rule("triggers.loop")
def test_two_cards_that_set_each_other_off_for_ever_end_in_an_error(new_game):
    """The Troll heals each wound and the Gadfly deals it again, so nobody ever runs out."""
    sting = {"damage": {"to": {"adjacent": "self"}, "amount": 1}}
    cards = [answering("Troll", "selfDamaged", HEAL_SELF), answering("Gadfly", HEALED, sting)]
    game = new_game(cards=cards)
    troll = game.summon(0, "Troll")
    game.summon(0, "Gadfly")
    backstab = game.give(0, "Backstab")
    assert game.can_play(backstab, target=troll) is None
    with raises("StepLimit"):
        game.try_play(backstab, target=troll)


@rule("events.only", "events.copy", "triggers.order")
def test_listeners_and_their_order_survive_a_rebuild_and_a_copy(new_game):
    """Each of the three games then plays a Bell of its own, which the others must not hear."""
    game = new_game()
    smith, bell = game.summon(1, "Armorsmith"), game.summon(0, "Test Bell")
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("Backstab", target=smith)
    rebuilt, copy = game.rebuild(), game.copy()
    assert rebuilt.full_log() == game.full_log()
    for each in (copy, game, rebuilt):
        each.clear_log()
        newest = each.play("Test Bell", position=0)
        each.play("Backstab", target=yeti)
        assert [event.source for event in each.log(Triggered)] == [smith, bell, newest]
        assert each.armor(1) == 2
    assert rebuilt.view() == game.view()
    assert copy.view() == game.view()
