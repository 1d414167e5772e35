"""Stage 4: `it` and `remembered` each belong to the effects inside one form."""

from cardwright.testing import ArmorGained, Damaged, minion, rule, spell

ENEMY_MINIONS = {"each": {"type": "minion", "side": "enemy"}}
FRIENDLY_MINIONS = {"each": {"type": "minion", "side": "friendly"}}
HIT_IT = {"damage": {"to": "it", "amount": 1}}
GAIN_REMEMBERED = {"gainArmor": {"amount": "remembered"}}


def for_each(selector, *effects):
    return {"forEach": {"of": selector, "effects": list(effects)}}


def remember(value, *effects):
    return {"remember": {"value": value, "effects": list(effects)}}


@rule("values.for-each", "values.condition")
def test_cull_the_meek_asks_about_each_minion_in_table_order(new_game):
    game = new_game()
    game.summon(0, "Test Filler")
    crocolisk, yeti = game.summon(1, "River Crocolisk"), game.summon(1, "Chillwind Yeti")
    raptor = game.summon(1, "Bloodfen Raptor", position=0)
    game.play("Cull the Meek")
    assert game.log(Damaged) == [
        Damaged(target=raptor, amount=1),
        Damaged(target=crocolisk, amount=3),
        Damaged(target=yeti, amount=1),
    ]


@rule("values.for-each")
def test_for_each_selects_once_and_passes_over_newcomers(new_game):
    recruit = {"summon": {"card": "Watch Recruit"}}
    game = new_game(cards=[spell("Buddy Up", for_each(FRIENDLY_MINIONS, recruit, HIT_IT))])
    assert len(game.cast("Buddy Up").resolve().log) == 1
    game.summon(0, "Chillwind Yeti")
    game.summon(0, "Chillwind Yeti")
    outcome = game.cast("Buddy Up").resolve()
    assert [event.kind for event in outcome.log[1:]] == ["Summoned", "Damaged"] * 2
    assert [game.health(each) for each in game.board(0)] == [4, 4, 2, 2]


@rule("values.remembered", "enchant.health")
def test_turnabout_swaps_attack_with_current_health(new_game):
    game = new_game()
    yeti = game.summon(1, "Chillwind Yeti", damage=3)
    game.play("Turnabout", target=yeti)
    assert (game.stats(yeti), game.max_health(yeti)) == ((2, 4), 4)


@rule("values.remembered", "values.for-each")
def test_an_inner_form_hides_an_outer_binding_only_until_it_ends(new_game):
    """The inner `forEach` can still see the remembered 5, and the inner `remember` sees `it`."""
    inner_loop = for_each("enemyHero", {"damage": {"to": "it", "amount": "remembered"}})
    inner_memory = remember({"attackOf": "it"}, GAIN_REMEMBERED, HIT_IT)
    text = remember(5, for_each(ENEMY_MINIONS, inner_loop, inner_memory, GAIN_REMEMBERED))
    game = new_game(cards=[spell("Nesting Doll", text)])
    yeti = game.summon(1, "Chillwind Yeti")
    assert game.cast("Nesting Doll").resolve().log[1:] == [
        Damaged(target=game.hero(1), amount=5),
        ArmorGained(target=game.hero(0), amount=4),
        Damaged(target=yeti, amount=1),
        ArmorGained(target=game.hero(0), amount=5),
    ]


@rule("values.remembered", "triggers.nested")
def test_a_trigger_that_interrupts_has_bindings_of_its_own(new_game):
    """The Heckler binds both words between the spell's two hits, and the spell never notices."""
    heckle = remember(7, for_each("friendlyHero", GAIN_REMEMBERED))
    heckler = minion("Heckler", health=9, triggers=[{"on": "selfDamaged", "effects": [heckle]}])
    hit = {"damage": {"to": "it", "amount": "remembered"}}
    game = new_game(
        cards=[heckler, spell("Speech", remember(2, for_each("chosen", hit, hit)), target={})]
    )
    target = game.summon(1, "Heckler")
    game.play("Speech", target=target)
    assert game.log(Damaged) == [Damaged(target=target, amount=2)] * 2
    assert game.armor(1) == 14
