"""Stage 3: an effect asks its question once, and an aura never stops asking."""

from cardwright.testing import ArmorGained, Damaged, minion, rule, spell


def armor_if(condition):
    """An effect that shows its answer in the log: 1 Armor for yes, and 2 for no."""
    yes, no = [{"gainArmor": {"amount": 1}}], [{"gainArmor": {"amount": 2}}]
    return {"if": {"condition": condition, "then": yes, "else": no}}


@rule("values.condition")
def test_kill_command_needs_a_beast_on_its_own_side_of_the_board(new_game):
    game = new_game()
    game.summon(1, "Bloodfen Raptor")
    raptor = game.give(0, "Bloodfen Raptor")
    game.play("Kill Command", target=game.hero(1))
    game.play(raptor)
    game.play("Kill Command", target=game.hero(1))
    assert [event.amount for event in game.log(Damaged)] == [3, 5]


@rule("values.condition", "death.mortal-wound")
def test_mortal_coil_draws_only_for_a_mortal_wound_and_before_the_death(new_game):
    game = new_game()
    raptor = game.summon(1, "Bloodfen Raptor")
    first = game.cast("Mortal Coil").target(raptor).resolve()
    second = game.cast("Mortal Coil").target(raptor).resolve()
    assert [event.kind for event in first.log] == ["Played", "Damaged"]
    assert [event.kind for event in second.log] == ["Played", "Damaged", "Drawn", "Died"]


@rule("values.condition", "death.destroy", "death.gone")
def test_a_destroyed_minion_is_dying_and_a_dead_one_matches_nothing(new_game):
    """The answers are yes before it is destroyed, no afterwards, and no from the graveyard."""
    well = armor_if({"matches": {"who": "chosen", "filter": {"dying": False}}})
    inquest = spell("Inquest", well, {"destroy": {"to": "chosen"}}, well, target={"type": "minion"})
    ghost = minion("Ghost", deathrattle=[armor_if({"matches": {"who": "self", "filter": {}}})])
    game = new_game(cards=[inquest, ghost])
    game.play("Inquest", target=game.summon(0, "Ghost"))
    assert [event.amount for event in game.log(ArmorGained)] == [1, 2, 2]


@rule("values.condition", "values.computed")
def test_only_one_branch_runs_even_if_it_changes_the_answer(new_game):
    """7 Armor is at most 7 Health. The branch makes it 8, which only the next cast sees."""
    armor, health = {"armorOf": "friendlyHero"}, {"healthOf": "friendlyHero"}
    top_up = spell("Top Up", armor_if({"atMost": {"value": armor, "limit": health}}))
    game = new_game(p0={"health": 7, "armor": 7}, cards=[top_up])
    assert game.cast("Top Up").resolve().armor_delta(0) == 1
    assert game.cast("Top Up").resolve().armor_delta(0) == 2


@rule("values.enrage", "aura.after-enchantments")
def test_enrage_applies_once_and_only_while_damaged(new_game):
    game = new_game()
    amani = game.summon(1, "Amani Berserker")
    attacks = [game.attack(amani)]
    for name in ["Mortal Coil", "Mortal Coil", "Humility", "Healing Touch"]:
        game.play(name, target=amani)
        attacks.append(game.attack(amani))
    assert attacks == [2, 5, 5, 4, 1]


@rule("aura.self", "aura.health-loss")
def test_a_health_aura_that_lapses_with_its_condition_only_caps_health(new_game):
    aura = {"to": "self", "health": 3, "while": {"exists": {"side": "friendly", "tribe": "beast"}}}
    game = new_game(cards=[minion("Shepherd", health=2, auras=[aura])])
    raptor, shepherd = game.summon(1, "Bloodfen Raptor"), game.summon(1, "Shepherd", damage=4)
    assert (game.health(shepherd), game.max_health(shepherd)) == (1, 5)
    game.play("Fireball", target=raptor)
    assert game.board(1) == [shepherd]
    assert (game.health(shepherd), game.max_health(shepherd)) == (1, 2)
