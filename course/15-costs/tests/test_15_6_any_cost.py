"""Stage 6, optional: any effect or condition as a cost, and any zone to play from."""

from cardwright.testing import (
    ArmorGained,
    Damaged,
    Died,
    Drawn,
    HealthPaid,
    Played,
    StatsChanged,
    Summoned,
    Triggered,
    minion,
    rule,
    spell,
    weapon,
)

GHOST = "Ghost of Table Nine"
ARMOR = {"gainArmor": {"amount": 1}}
FRIENDS = {"each": {"type": "minion", "side": "friendly"}}


def playable(game):
    return sorted({each["card"] for each in game.legal_actions() if each["action"] == "play"})


@rule("cost.effect", "cost.requirement", "cost.rehearsal", "action.legal")
def test_initiation_night_may_be_aimed_only_at_a_minion_that_would_survive_it(new_game):
    """A 1/1 with Divine Shield survives. The hit is prevented, and still counts as paid."""
    game = new_game()
    raptor, yeti, squire = (
        game.summon(0, name) for name in ("Bloodfen Raptor", "Chillwind Yeti", "Argent Squire")
    )
    night = game.give(0, "Initiation Night")
    before = game.view(), game.log()
    assert game.legal_targets(night) == [yeti, squire]
    assert game.try_play(night, target=raptor) == "CannotPay"
    assert (game.view(), game.log()) == before
    game.play(night, target=yeti)
    game.play("Initiation Night", target=squire)
    assert [game.stats(yeti), game.stats(squire)] == [(8, 3), (5, 1)]
    assert game.rebuild().view() == game.view()


@rule("cost.requirement", "cost.list", "cost.effect")
def test_a_condition_is_asked_at_its_place_in_the_list_on_a_card_or_an_ability(new_game):
    draw = {"effect": {"draw": {"count": 2}}}
    few = {"requires": {"atMost": {"value": {"handSize": "friendly"}, "limit": 1}}}
    porter = minion("Porter", activated={"cost": 0, "costs": [few], "effects": [draw["effect"]]})
    asks_first = spell("Ask First", ARMOR, costs=[few, draw])
    game = new_game(cards=[asks_first, spell("Ask Last", ARMOR, costs=[draw, few]), porter])
    porter, last = game.summon(0, "Porter"), game.give(0, "Ask Last")
    assert game.try_play(last) == "CannotPay"
    assert game.can_activate(porter) is None
    game.play("Ask First")
    assert (len(game.hand(0)), len(game.deck(0))) == (3, 8)
    assert game.try_activate(porter) == "CannotPay"


@rule("cost.effect", "cost.list", "death.deferred")
def test_an_effect_runs_to_its_end_and_its_triggers_and_deaths_wait_for_the_last_cost(new_game):
    """Two draws would be two steps in a card's text. As a cost they are part of the payment."""
    costs = [
        {"effect": {"damage": {"to": "chosen", "amount": 4}}},
        {"effect": {"draw": {"count": 2}}},
        {"health": {"count": {"type": "minion"}}},
    ]
    raise_all = {"gainAttack": {"to": FRIENDS, "amount": 1}}
    game = new_game(cards=[spell("Toll", raise_all, costs=costs, target={"type": "minion"})])
    smith, yeti = game.summon(0, "Armorsmith"), game.summon(0, "Chillwind Yeti")
    first, second = game.deck(0)[:2]
    toll = game.play("Toll", target=smith)
    assert game.log(Played, Damaged, Drawn, HealthPaid, Triggered, Died, StatsChanged) == [
        Played(player=0, id=toll),
        Damaged(target=smith, amount=4),
        Drawn(player=0, id=first),
        Drawn(player=0, id=second),
        HealthPaid(player=0, amount=2),
        Triggered(source=smith, trigger="damaged"),
        Died(id=smith),
        StatsChanged(id=yeti, attack=5, health=5),
    ]


@rule("cost.effect", "effects.board-limit")
def test_a_minion_arrives_after_its_costs_and_is_refused_if_they_would_fill_the_board(new_game):
    """A spell needs no room, so a summon that does nothing still pays for it."""
    costs = [{"effect": {"summon": {"card": "Murloc Scout"}}}]
    game = new_game(cards=[minion("Plus One", costs=costs), spell("Invite", ARMOR, costs=costs)])
    for _ in range(4):
        game.summon(0, "Chillwind Yeti")
    game.play("Plus One")
    arrivals = game.names([event.id for event in game.log(Summoned)])
    assert arrivals[-2:] == ["Murloc Scout", "Plus One"]
    assert game.try_play("Plus One") == "CannotPay"
    game.play("Invite")
    game.play("Invite")
    assert (len(game.board(0)), len(game.log(ArmorGained))) == (7, 2)


@rule("cost.any-zone", "action.legal")
def test_a_card_is_playable_from_exactly_the_zones_that_it_lists_and_by_its_own_player(new_game):
    deck = ["Test Filler", "Under the Floorboards", GHOST, "Chillwind Yeti"]
    game = new_game(p0={"deck": deck}, p1={"deck": deck})
    filler, hoard, ghost, yeti = game.deck(0)
    in_hand = game.give(0, "Under the Floorboards")
    assert playable(game) == [hoard]
    for card in (in_hand, ghost, game.deck(1)[1]):
        assert game.try_play(card) == "NotInHand"
    game.play(hoard)
    assert (game.deck(0), game.graveyard(0)) == ([filler, ghost, yeti], [hoard])
    assert (game.mana(0), game.armor(0), playable(game)) == (8, 3, [])
    assert game.rebuild().view() == game.view()


@rule("cost.any-zone", "events.only", "events.copy")
def test_the_ghost_comes_back_as_printed_unless_it_was_silenced(new_game):
    game = new_game()
    ghost, quiet = game.summon(0, GHOST, damage=1), game.summon(0, GHOST)
    game.play("Blessing of Might", target=ghost)
    game.play("Silence", target=quiet)
    game.play("Hellfire")
    for each in (game.rebuild(), game.copy(), game):
        assert playable(each) == [ghost]
        assert each.try_play(quiet) == "NotInHand"
        each.play(ghost)
        assert (each.board(0), each.stats(ghost), each.mana(0)) == ([ghost], (2, 2), 2)
        assert each.can_attack(ghost, each.hero(1)) == "SummoningSick"


@rule("cost.any-zone", "hero.weapon")
def test_a_weapon_that_is_played_from_the_graveyard_is_as_printed_too(new_game):
    game = new_game(cards=[weapon("Old Poker", attack=2, playableFrom=["graveyard"])])
    poker = game.equip(0, "Old Poker")
    game.play("Deadly Poison")
    game.order_attack(game.hero(0), game.hero(1))
    game.play(poker)
    assert (game.weapon(0), game.attack(poker), game.durability(poker)) == (poker, 2, 1)
