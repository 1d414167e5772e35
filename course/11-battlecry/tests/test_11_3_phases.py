"""Stage 3: a play is three phases, with a check after each."""

from cardwright.testing import Damaged, Died, Drawn, Summoned, Triggered, minion, rule

USHER = minion(
    "Usher",
    triggers=[{"on": {word: {}}, "effects": []} for word in ("afterCast", "summoned", "played")],
)


def greeter(effect):
    """A minion that answers every card that its opponent plays."""
    return minion("Greeter", triggers=[{"on": {"played": {"side": "enemy"}}, "effects": [effect]}])


def triggers(game):
    return [event.trigger for event in game.log(Triggered)]


@rule("triggers.play", "triggers.scope")
def test_a_play_trigger_hears_cards_from_the_hand_but_not_tokens_or_its_own_minion(new_game):
    game = new_game()
    rival, wyrm = game.summon(1, "Questing Adventurer"), game.summon(0, "Mana Wyrm")
    adventurer = game.play("Questing Adventurer")
    game.play("Murloc Tidehunter")
    game.play("Call the Watch")
    assert [game.stats(each) for each in (adventurer, wyrm, rival)] == [(4, 4), (2, 3), (2, 2)]


@rule("battlecry.sequence")
def test_a_minion_is_its_slot_then_play_triggers_then_battlecry_then_summon_triggers(new_game):
    game = new_game(cards=[USHER])
    usher = game.summon(1, "Usher")
    game.clear_log()
    engineer = game.play("Novice Engineer")
    assert game.log(Summoned, Triggered, Drawn) == [
        Summoned(player=0, id=engineer, position=0),
        Triggered(source=usher, trigger="played"),
        Triggered(source=engineer, trigger="battlecry"),
        Drawn(player=0, id=game.hand(0)[0]),
        Triggered(source=usher, trigger="summoned"),
    ]


@rule("triggers.spell-timing", "triggers.scope")
def test_a_spell_is_play_triggers_then_its_text_then_after_cast_triggers(new_game):
    game = new_game(cards=[USHER])
    game.summon(0, "Wild Pyromancer")
    usher = game.summon(0, "Usher")
    game.end_turn()
    game.play("Mind Blast")
    assert game.log(Triggered, Damaged) == [
        Triggered(source=usher, trigger="played"),
        Damaged(target=game.hero(0), amount=5),
        Triggered(source=usher, trigger="afterCast"),
    ]


@rule("triggers.spell-timing")
def test_a_pyromancer_that_the_spell_kills_is_gone_before_it_can_answer(new_game):
    game = new_game()
    doomed, survivor = game.summon(0, "Wild Pyromancer"), game.summon(0, "Wild Pyromancer")
    game.play("Fireball", target=doomed)
    assert game.log(Died, Triggered) == [
        Died(id=doomed),
        Triggered(source=survivor, trigger="afterCast"),
    ]


@rule("battlecry.sequence", "death.deferred")
def test_a_battlecrys_victim_dies_before_the_summon_triggers(new_game):
    game = new_game(cards=[USHER])
    game.summon(0, "Usher")
    game.play("Elven Archer", target=game.summon(1, "Loot Hoarder"))
    assert triggers(game) == ["played", "battlecry", "deathrattle", "summoned"]


@rule("battlecry.interrupted")
def test_a_minion_that_dies_in_one_phase_loses_the_later_ones(new_game):
    trap = greeter({"damage": {"to": {"each": {"type": "minion", "side": "enemy"}}, "amount": 1}})
    martyr = minion("Martyr", health=2, battlecry=[{"destroy": {"to": "self"}}])
    watcher = minion("Watcher", triggers=[{"on": {"summoned": {}}, "effects": []}])
    game = new_game(cards=[trap, martyr, watcher])
    game.summon(1, "Greeter")
    game.summon(1, "Watcher")
    engineer = game.play("Novice Engineer")
    assert (game.graveyard(0), triggers(game)) == ([engineer], ["played"])
    game.clear_log()
    game.play("Martyr")
    assert (game.board(0), triggers(game)) == ([], ["played", "battlecry"])


@rule("battlecry.interrupted", "silence.removes")
def test_a_minion_silenced_in_the_first_phase_loses_only_its_battlecry(new_game):
    game = new_game(cards=[USHER, greeter({"silence": {"to": {"each": {"side": "enemy"}}}})])
    game.summon(1, "Greeter")
    game.summon(1, "Usher")
    game.play("Novice Engineer")
    assert triggers(game) == ["played", "played", "summoned"]


@rule("battlecry.interrupted", "triggers.spell-timing", "death.gone")
def test_text_whose_target_has_gone_still_runs(new_game):
    text = [{"damage": {"to": "chosen", "amount": 1}}, {"draw": {"count": 1}}]
    sniper = minion("Sniper", target={}, battlecry=text)
    game = new_game(cards=[sniper, greeter({"destroy": {"to": "self"}})])
    for name in ["Sniper", "Fireball"]:
        game.play(name, target=game.summon(1, "Greeter"))
    assert triggers(game) == ["played", "battlecry", "played"]
    assert (game.log(Damaged), len(game.hand(0))) == ([], 1)


@rule("battlecry.sequence", "death.hero")
def test_a_game_that_ends_in_one_phase_never_reaches_the_next(new_game):
    game = new_game(p1={"health": 1})
    game.summon(0, "Knife Juggler")
    game.play("Elven Archer", target=game.hero(1))
    assert (game.winner, triggers(game)) == (0, ["battlecry"])
