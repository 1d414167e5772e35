"""Stage 2: a copy is a new minion with another's history."""

from cardwright.testing import Damaged, Played, Summoned, Triggered, minion, rule, spell

TWIN = spell("Twin", {"summonCopy": {"of": "chosen"}}, target={})


@rule("identity.copy", "cards.instance")
def test_faceless_manipulator_copies_damage_and_buffs_and_then_goes_its_own_way(new_game):
    game = new_game()
    yeti = game.summon(1, "Chillwind Yeti", damage=2)
    game.play("Blessing of Kings", target=yeti)
    faceless = game.play("Faceless Manipulator", target=yeti)
    [copy] = game.board(0)
    assert (game.name(copy), game.stats(copy), game.max_health(copy)) == (
        game.name(yeti),
        (8, 7),
        9,
    )
    assert game.zone_of(faceless) is None
    assert game.can_attack(copy, yeti) == "SummoningSick"
    game.play("Silence", target=copy)
    assert [game.stats(copy), game.stats(yeti)] == [(4, 5), (8, 7)]


@rule("identity.copy", "silence.removes", "combat.divine-shield", "keyword.gained")
def test_a_copy_lacks_what_the_original_has_lost_and_has_what_it_has_gained(new_game):
    game = new_game(cards=[TWIN])
    names = ["Sen'jin Shieldmasta", "Argent Squire", "Chillwind Yeti"]
    silenced, popped, shielded = (game.summon(1, name) for name in names)
    game.play("Silence", target=silenced)
    game.play("Fireball", target=popped)
    game.play("Hand of Protection", target=shielded)
    for original in (silenced, popped, shielded):
        game.play("Twin", target=original)
    assert [game.keywords(copy) for copy in game.board(0)] == [[], [], ["divineShield"]]


@rule("identity.copy", "enchant.temporary", "lifetime.while", "lifetime.own")
def test_a_copy_has_the_same_lifetimes_and_they_end_separately(new_game):
    game = new_game(cards=[TWIN])
    yeti = game.summon(1, "Chillwind Yeti")
    game.play("Hold the Line", target=yeti)
    game.play("Abusive Sergeant", target=yeti)
    game.play("Twin", target=yeti)
    copy = game.board(0)[-1]
    assert [game.attack(yeti), game.attack(copy)] == [9, 9]
    game.play("Elven Archer", target=copy)
    assert [game.attack(yeti), game.attack(copy)] == [9, 6]
    game.end_turn()
    assert [game.attack(yeti), game.attack(copy)] == [7, 4]


@rule("identity.copy", "lifetime.uses", "combat.readiness", "activate.own")
def test_a_copy_has_the_uses_that_were_left_but_its_own_attack_and_ability(new_game):
    draws = [{"on": "selfDamaged", "effects": [{"draw": {"count": 1}}]}]
    gift = {"grant": {"to": "chosen", "triggers": draws, "lasts": {"uses": 2}}}
    ability = {"cost": 0, "effects": [{"gainArmor": {"amount": 1}}]}
    busy = minion("Busybody", health=9, keywords=["charge"], activated=ability)
    game = new_game(cards=[TWIN, busy, spell("Two Lessons", gift, target={})])
    original = game.summon(0, "Busybody")
    game.play("Two Lessons", target=original)
    game.play("Whirlwind")
    game.order_attack(original, game.hero(1))
    game.activate(original)
    game.play("Twin", target=original)
    copy = game.board(0)[1]
    assert [game.can_attack(copy, game.hero(1)), game.can_activate(copy)] == [None, None]
    game.clear_log()
    game.play("Whirlwind")
    game.play("Whirlwind")
    assert [event.source for event in game.log(Triggered)] == [original, copy]


@rule("identity.copy", "aura.health-loss", "death.destroy")
def test_a_copy_takes_neither_an_aura_nor_a_mark_to_die(new_game):
    effects = [{"destroy": {"to": "chosen"}}, {"summonCopy": {"of": "chosen"}}]
    game = new_game(cards=[spell("Understudy", *effects, target={})])
    game.summon(1, "Stormwind Champion")
    yeti = game.summon(1, "Chillwind Yeti", damage=5)
    game.play("Understudy", target=yeti)
    assert game.zone_of(yeti) == "graveyard"
    assert [game.stats(copy) for copy in game.board(0)] == [(4, 1)]


@rule("identity.copy", "effects.board-limit", "triggers.summon")
def test_copies_are_summoned_one_at_a_time_while_there_is_room(new_game):
    parade = spell("Parade", {"summonCopy": {"of": {"each": {"side": "enemy"}}}})
    greeter = minion("Greeter", triggers=[{"on": {"summoned": {}}, "effects": []}])
    game = new_game(cards=[parade, greeter])
    greeter, *_ = (game.summon(0, name) for name in ["Greeter"] + ["Test Filler"] * 4)
    for name in ("Chillwind Yeti", "Novice Engineer", "Wolfrider"):
        game.summon(1, name)
    game.clear_log()
    parade = game.play("Parade")
    yeti, engineer = game.board(0)[5:]
    assert game.names([yeti, engineer]) == ["Chillwind Yeti", "Novice Engineer"]
    assert game.log() == [
        Played(player=0, id=parade),
        Summoned(player=0, id=yeti, position=5),
        Triggered(source=greeter, trigger="summoned"),
        Summoned(player=0, id=engineer, position=6),
        Triggered(source=greeter, trigger="summoned"),
    ]


@rule("identity.transform", "identity.copy", "secret.after-play")
def test_secrets_answer_what_faceless_manipulator_has_become(new_game):
    game = new_game()
    yeti = game.summon(0, "Chillwind Yeti")
    game.hide(1, "Snipe")
    game.hide(1, "Mirror Entity")
    game.play("Faceless Manipulator", target=yeti)
    assert game.log(Damaged) == [Damaged(target=game.board(0)[1], amount=4)]
    assert [(game.name(id), game.stats(id)) for id in game.board(1)] == [("Chillwind Yeti", (4, 1))]
