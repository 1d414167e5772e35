"""Stage 1: a Secret is a trigger that waits face down and fires once."""

from cardwright.testing import (
    ArmorGained,
    Damaged,
    Died,
    Drawn,
    Played,
    Revealed,
    Triggered,
    rule,
    spell,
)


def secret(name, pattern, *effects):
    return spell(name, secret=True, triggers=[{"on": pattern, "effects": list(effects)}])


@rule("secret.once", "secret.before-attack")
def test_ice_barrier_waits_for_an_attack_on_its_hero_and_fires_once_before_the_blow(new_game):
    game = new_game()
    filler = game.summon(0, "Test Filler")
    yetis = [game.summon(1, "Chillwind Yeti") for _ in range(3)]
    outcome = game.cast("Ice Barrier").resolve()
    barrier, hero = outcome.card, game.hero(0)
    assert outcome.log == [Played(player=0, id=barrier)]
    game.end_turn()
    game.order_attack(yetis[0], filler)
    assert game.secrets(0) == [barrier]
    game.clear_log()
    game.order_attack(yetis[1], hero)
    game.order_attack(yetis[2], hero)
    assert game.log() == [
        Triggered(source=barrier, trigger="attacks"),
        Revealed(player=0, id=barrier),
        ArmorGained(target=hero, amount=8),
        Damaged(target=hero, amount=4),
        Damaged(target=hero, amount=4),
    ]
    assert (game.secrets(0), game.graveyard(0)) == ([], [filler, barrier])


@rule("secret.once", "secret.limit", "action.legal")
def test_a_player_has_one_secret_of_a_name_and_five_in_all(new_game):
    names = [f"Plot {letter}" for letter in "ABCDE"]
    game = new_game(cards=[secret(name, {"healed": {}}, {"draw": {"count": 1}}) for name in names])
    game.hide(1, "Plot A")
    played = [game.play(name) for name in names[:4]]
    assert game.can_play("Plot A") == "DuplicateSecret"
    played.append(game.play("Plot E"))
    assert [game.can_play("Snipe"), game.can_play("Plot A")] == [
        "TooManySecrets",
        "DuplicateSecret",
    ]
    assert (game.hide(0, "Snipe"), game.secrets(0)) == (None, played)
    blast = game.give(0, "Mind Blast")
    assert game.legal_actions() == [game.play_action(blast), game.end_turn_action()]


@rule("secret.opponent-turn", "triggers.damage")
def test_eye_for_an_eye_returns_the_whole_hit_but_only_on_the_opponents_turn(new_game):
    game = new_game(p0={"armor": 8})
    eye = game.hide(0, "Eye for an Eye")
    assert game.cast("Fireball").target(game.hero(0)).resolve().life_delta(1) == 0
    assert game.secrets(0) == [eye]
    game.end_turn()
    outcome = game.cast("Mind Blast").resolve()
    assert (outcome.life_delta(0), outcome.life_delta(1)) == (-3, -5)


@rule("secret.once", "triggers.nested")
def test_a_secret_has_gone_before_its_effects_run_and_cannot_fire_twice(new_game):
    """Whirlwind sets it off twice. It counts the Secrets that are left, which is one."""
    left = {"count": {"zone": "secrets", "side": "friendly"}}
    alarm = secret("Alarm", {"damaged": {"type": "minion"}}, {"gainArmor": {"amount": left}})
    game = new_game(cards=[alarm])
    game.summon(1, "Chillwind Yeti")
    game.summon(1, "Chillwind Yeti")
    alarm, bow = game.hide(1, "Alarm"), game.equip(1, "Eaglehorn Bow")
    game.hide(1, "Snipe")
    game.play("Whirlwind")
    assert game.log(Triggered, Revealed, ArmorGained) == [
        Triggered(source=alarm, trigger="damaged"),
        Revealed(player=1, id=alarm),
        Triggered(source=bow, trigger="revealed"),
        ArmorGained(target=game.hero(1), amount=1),
    ]
    assert game.durability(bow) == 3


@rule("secret.once", "triggers.order", "values.spell-damage")
def test_a_secret_is_a_spell_with_a_place_in_the_order_of_play(new_game):
    game = new_game()
    early = game.summon(0, "Tripwire Keeper")
    trap = game.play("Explosive Trap")
    late = game.summon(0, "Tripwire Keeper")
    game.summon(0, "Kobold Geomancer")
    berserker = game.summon(1, "Gurubashi Berserker")
    game.end_turn()
    game.order_attack(berserker, game.hero(0))
    answers = [event.source for event in game.log(Triggered) if event.trigger == "attacks"]
    assert answers == [early, trap, late]
    assert game.health(game.hero(1)) == 27


@rule("secret.after-play", "battlecry.interrupted")
def test_snipe_waits_for_a_played_minion_and_comes_between_battlecry_and_summon_triggers(new_game):
    """The Engineer draws her card, and is gone before the Juggler can see her."""
    game = new_game()
    snipe, top = game.hide(1, "Snipe"), game.deck(0)[0]
    game.play("Call the Watch")
    game.summon(0, "Knife Juggler")
    outcome = game.cast("Novice Engineer").resolve()
    assert outcome.log[2:] == [
        Triggered(source=outcome.card, trigger="battlecry"),
        Drawn(player=0, id=top),
        Triggered(source=snipe, trigger="afterPlay"),
        Revealed(player=1, id=snipe),
        Damaged(target=outcome.card, amount=4),
        Died(id=outcome.card),
    ]


@rule("secret.needs-effect", "secret.after-play")
def test_a_secret_is_not_spent_on_a_played_minion_that_is_already_dying(new_game):
    pit = secret("Pitfall", {"afterPlay": {"side": "enemy"}}, {"destroy": {"to": "subject"}})
    game = new_game(cards=[pit])
    game.hide(1, "Pitfall")
    snipe = game.hide(1, "Snipe")
    first = game.play("Chillwind Yeti")
    assert (game.zone_of(first), game.secrets(1)) == ("graveyard", [snipe])
    second = game.play("Chillwind Yeti")
    assert (game.health(second), game.secrets(1)) == (1, [])
