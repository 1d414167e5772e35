"""Stage 5, optional: counts that start afresh, and counters that a card declares."""

from cardwright.testing import CounterAdded, Damaged, Triggered, rule, spell


@rule("lifetime.reactivate", "triggers.limit")
def test_wind_up_gives_one_minion_fresh_counts_and_leaves_its_wounds(new_game):
    game = new_game()
    wound, other = game.summon(0, "Clockwork Barker", damage=1), game.summon(0, "Clockwork Barker")
    for _ in range(3):
        game.play("The Coin")
    game.play("Wind Up", target=wound)
    assert game.health(wound) == 3
    for _ in range(3):
        game.play("The Coin")
    assert [event.source for event in game.log(Triggered)] == [wound, other] * 2 + [wound] * 2

    cook = game.summon(0, "Tavern Cook")
    game.activate(cook, target=wound)
    game.order_attack(cook, game.hero(1))
    game.play("Wind Up", target=cook)
    assert game.can_activate(cook, target=wound) is None
    assert game.can_attack(cook, game.hero(1)) == "AlreadyAttacked"


@rule("lifetime.counters", "events.only", "events.copy")
def test_smoulder_stacks_on_each_minion_through_silence_rebuild_and_copy(new_game):
    game = new_game()
    first, second = game.summon(1, "Chillwind Yeti"), game.summon(1, "Chillwind Yeti")
    game.play("Smoulder", target=first)
    game.play("Silence", target=first)
    for each in (game.rebuild(), game.copy(), game):
        each.play("Smoulder", target=second)
        each.play("Smoulder", target=first)
        assert [each.health(first), each.health(second)] == [2, 4]


@rule("lifetime.counters", "effects.nothing", "death.gone")
def test_a_counter_is_only_a_name_even_if_the_game_uses_it_too(new_game):
    def add(name, amount, to="friendlyHero"):
        return {"addCounters": {"to": to, "name": name, "amount": amount}}

    read = {"countersOn": {"who": "friendlyHero", "name": "mana"}}
    hit = {"damage": {"to": "enemyHero", "amount": read}}
    in_hand = add("mana", 1, to={"each": {"zone": "hand"}})
    forgery = spell("Forgery", add("mana", 2), add("armor", 3), add("mana", 0), in_hand, hit)
    game = new_game(p0={"mana": 4, "draw": 1}, cards=[forgery])
    game.play("Forgery")
    assert game.log(CounterAdded, Damaged) == [
        CounterAdded(id=game.hero(0), name="mana", amount=2),
        CounterAdded(id=game.hero(0), name="armor", amount=3),
        Damaged(target=game.hero(1), amount=2),
    ]
    assert (game.mana(0), game.armor(0)) == (4, 0)
