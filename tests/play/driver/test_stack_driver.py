import pytest

from cardwright.course.levels import level_of
from cardwright.engines.faults import ContractViolation, Refused
from cardwright.play.board import board_lines
from cardwright.play.driver.session import Session
from cardwright.testing import (
    Cast,
    Damaged,
    Drawn,
    Resolved,
    SetUpWrongly,
    Tapped,
    Targeted,
    WrongResult,
    creature,
    relic,
    ritual,
    trick,
)

CREATURE, PLAYER = {"type": "creature"}, {"type": "player"}
ANY = {"either": [CREATURE, PLAYER]}
DRAW = {"draw": {"count": 1}}


def hit(slot, amount):
    return {"damage": {"to": {"target": slot}, "amount": amount}}


def on_entering(*effects, **keys):
    return [{"on": {"entered": {"self": True}}, "effects": list(effects), **keys}]


def watcher(name, life):
    effects = [{"gainLife": {"amount": life}}]
    return relic(name, triggers=[{"on": {"entered": CREATURE}, "effects": effects}])


MODES = [
    {"targets": [CREATURE], "effects": [hit(1, 1)]},
    {"effects": [DRAW]},
    {"targets": [PLAYER], "effects": [hit(1, "x")]},
]
CARDS = [
    creature("Straw Double"),
    creature("Bear", 2, 2, 4),
    creature("Imp", triggers=on_entering(hit(1, 1), targets=[ANY])),
    creature("Giant", 4, 4, 4, muster=True),
    watcher("Bell", 1),
    watcher("Gong", 2),
    trick("Zap", hit(1, 2), targets=[ANY], cost=1),
    trick("Split", hit(1, 1), hit(2, 3), targets=[CREATURE, PLAYER]),
    trick("Twice", hit(1, 1), hit(2, 2), targets=[ANY, ANY]),
    trick("Nay", {"counter": {"to": {"target": 1}}}, targets=[{"zone": "stack"}]),
    trick("Fork", modes=MODES, choose=2, x=True),
    trick("Peek", {"look": {"count": 3}}, DRAW),
    ritual("Sift", DRAW, DRAW, {"discard": {"player": "you", "count": 1}}),
]


@pytest.fixture
def new_game(reference):
    reference.begin_test()
    return Session(reference, level_of(23), CARDS).new_game


@pytest.fixture
def game(new_game):
    return new_game(p0={"deck": ["Bear", "Imp", "Zap", "Giant"]})


def test_each_slot_takes_the_first_declaration_that_is_legal_for_it(game):
    bear, rival = game.summon(1, "Bear"), game.player(1)
    outcome = game.cast("Split").target(rival, bear).resolve()
    assert (outcome.health_delta(bear), outcome.life_delta(1)) == (-1, -3)
    assert [event.target for event in game.log(Targeted)] == [bear, rival]
    assert outcome.zone_of(outcome.card) == "graveyard"


def test_a_player_fills_several_slots_and_a_card_only_one(game):
    assert game.cast("Twice").target(game.player(1)).resolve().life_delta(1) == -3
    bear = game.summon(1, "Bear")
    assert game.cast("Twice").target(game.player(1), bear).resolve().health_delta(bear) == -2
    with pytest.raises(SetUpWrongly, match="a target for slot 2, and the test declared none"):
        game.cast("Twice").target(bear).resolve()


def test_modes_x_and_payment_are_answered_as_declared(game):
    bear = game.summon(0, "Bear")
    outcome = game.cast("Fork").modes(2, 1).x(3).target(game.player(1)).resolve()
    assert (outcome.life_delta(1), outcome.mana_delta(0)) == (-3, -3)
    assert game.names(outcome.drawn(0)) == ["Bear"]
    outcome = game.cast("Giant").pay_with(bear).resolve()
    assert outcome.mana_delta(0) == -3 and Tapped(id=bear) in outcome.log
    assert game.cast("Giant").resolve().mana_delta(0) == -4


@pytest.mark.parametrize(
    ("declare", "fault", "words"),
    [
        (lambda g: g.cast("Fork").x(1), SetUpWrongly, r"its modes.*Add `.modes"),
        (lambda g: g.cast("Fork").modes(1, 2), SetUpWrongly, r"its X.*Add `.x"),
        (lambda g: g.cast("Fork").modes(1, 2).x(0), SetUpWrongly, "a target for slot 1"),
        (lambda g: g.cast("Fork").modes(1, 2).x(11), Refused, r"announces \[11\]"),
        (lambda g: g.cast("Bear").x(0), SetUpWrongly, r"`.x\(0\)`, which was never used"),
        (lambda g: g.cast("Bear").modes(0), SetUpWrongly, "Bear does not ask for that"),
        (lambda g: g.cast("Bear").pay_with(g.summon(0, "Imp")), SetUpWrongly, "pay_with.Imp #"),
        (lambda g: g.cast("Bear").target(g.player(1)), WrongResult, "target.player 1 #.*never"),
        (lambda g: g.cast("Bear").choosing(), WrongResult, "choosing.*never used"),
        (lambda g: g.cast("Bear").ordering("Bell"), WrongResult, "ordering.*never used"),
        (lambda g: g.cast("Bear").bottom(), WrongResult, "bottom.*never used"),
        (lambda g: g.cast("Zap").target(g.summon(0, "Bell")), WrongResult, r"offer \(Bell #"),
        (lambda g: g.cast("Zap").target(1), SetUpWrongly, r"game.player\(1\)"),
        (lambda g: g.cast("Fork").x(1).x(2), SetUpWrongly, "twice"),
    ],
)
def test_a_missing_or_unused_intent_says_so(game, declare, fault, words):
    with pytest.raises(fault, match=words):
        declare(game).resolve()


def test_a_payment_that_mana_cannot_make_must_be_declared(new_game):
    game = new_game(p0={"mana": 3})
    game.summon(0, "Bear")
    with pytest.raises(WrongResult, match=r"Add `\.pay_with"):
        game.cast("Giant").resolve()


def test_resolving_leaves_what_was_beneath_on_the_stack(game):
    lower = game.cast("Zap").target(game.player(1)).put_on_stack()
    upper = game.cast("Zap").target(game.player(1)).put_on_stack()
    assert game.to_act == 0
    outcome = game.cast("Nay", player=1).target(upper).resolve()
    assert outcome.log[-1].kind == "Countered" and Cast(player=1, id=outcome.card) in outcome.log
    assert game.stack == [lower] and game.life(1) == 20
    assert game.resolve_top().life_delta(1) == -2


def test_passing_to_a_player_never_resolves_anything_unnoticed(game):
    game.cast("Bear").put_on_stack()
    game.pass_to(1)
    with pytest.raises(WrongResult, match="moved on"):
        game.pass_to(0)


def test_a_target_left_over_fills_a_trigger_and_without_one_the_cast_stops(game):
    assert game.cast("Imp").target(game.player(1)).resolve().life_delta(1) == -1
    assert game.cast("Imp").resolve().waiting_for["about"] == "target"
    game.choose(game.player(0))
    assert game.resolve_all().life_delta(0) == -1


@pytest.mark.parametrize(("order", "gains"), [((), [2, 1]), (("Gong", "Bell"), [1, 2])])
def test_triggers_are_stacked_as_offered_unless_an_order_is_declared(game, order, gains):
    game.summon(0, "Bell"), game.summon(0, "Gong")
    game.cast("Bear").ordering(*order).resolve()
    assert [event.amount for event in game.log("LifeGained")] == gains


def test_an_order_may_name_a_trigger_by_its_source_and_until_choice_shows_the_prompt(game):
    _, second = game.summon(0, "Bell"), game.summon(0, "Bell")
    other = game.copy()
    game.cast("Bear").ordering(second).resolve()
    assert game.log("TriggerStacked")[0].source == second
    assert other.cast("Bear").until_choice().resolve().waiting_for["about"] == "order"


def test_a_look_moves_nothing_unless_told_to(game):
    other = game.copy()
    assert game.names(game.cast("Peek").resolve().drawn(0)) == ["Bear"]
    other.cast("Peek").bottom("Bear").top("Zap", "Imp").resolve()
    assert other.names(other.hand(0) + other.deck(0)) == ["Zap", "Imp", "Giant", "Bear"]


def test_any_other_prompt_stops_the_cast_and_drawn_is_not_a_change_of_hand_size(game):
    other = game.copy()
    outcome = game.cast("Sift").resolve()
    assert (outcome.waiting_for["about"], len(outcome.drawn(0))) == ("discard", 2)
    with pytest.raises(WrongResult, match=r"stopped to ask.*\(discard, for Sift"):
        game.next_turn()
    outcome = other.cast("Sift").choosing("Imp").resolve()
    assert (outcome.waiting_for, len(outcome.drawn(0)), len(other.hand(0))) == (None, 2, 1)


def test_combat_and_turns_with_three_players(new_game):
    game = new_game(p2={"life": 7})
    bear, giant, wall = game.summon(0, "Bear"), game.summon(0, "Giant"), game.summon(2, "Bear")
    with pytest.raises(SetUpWrongly, match="who is attacked"):
        game.attack_with(bear)
    game.attack_with(bear, giant, target=game.player(2))
    game.block_with({wall: bear})
    assert (game.step, game.blocking(wall)) == ("blocked", bear)
    game.advance_to("end")
    assert Damaged(target=game.player(2), amount=4) in game.log(Damaged)
    with pytest.raises(WrongResult, match="past it"):
        game.advance_to("attack")
    game.next_turn()
    assert (game.current, game.step, game.life(2)) == (1, "main", 3)
    assert game.log_for(2, Drawn) == [Drawn(player=1, id=None)]
    assert game.view_for(2)["players"][1]["hand"] == [None]
    with pytest.raises(SetUpWrongly, match="0, 1 or 2, not 3"):
        game.give(3, "Bear")


def test_copies_saves_and_rebuilds_are_stack_games(game):
    zap = game.cast("Zap").target(game.player(1)).put_on_stack()
    for other in (game.copy(), game.rebuild(), game.load(game.save())):
        assert other.view() == game.view() and other.difference_for(1, game) is None
        assert Resolved(id=zap) in other.resolve_all().log


def test_a_board_shows_the_stack_and_the_question(game):
    bear = game.summon(1, "Bear", tapped=True, damage=1)
    zap = game.cast("Zap").target(bear).put_on_stack()
    nay = game.begin_cast("Nay")
    assert board_lines(game.view())[:5] == [
        "turn 1, player 0's main step, player 0 to act",
        f"player 0 must pick 1 of {zap!r} (target, for {nay!r})",
        "stack, top first",
        f"  {nay!r}, player 0's",
        f"  {zap!r} at {bear!r}, player 0's",
    ]
    assert f"  board     {bear!r} 2/3 (of 4) tapped" in board_lines(game.view())
    with pytest.raises(WrongResult, match=r"cost of Zap #\d+, but it is on the stack"):
        game.cost(zap)


def changed(altered, change):
    source = f"def view(game):\n    v = real.view(game)\n    {change}\n    return v"
    return altered(23, source).load_cards(CARDS).new_game()


def test_a_key_is_due_only_when_it_is_read(altered):
    game = changed(altered, "[v.pop(key) for key in ('game', 'choice', 'winner', 'step')]")
    assert game.cast("Bear").resolve().mana_delta(0) == -2
    assert "stack (empty)" in board_lines(game.view())
    with pytest.raises(ContractViolation, match='no key "step"') as caught:
        game.advance_to("end")
    assert caught.value.status == "not-started"


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("v['step'] = 'Main'", r'result\["step"\]. The contract wants "main" or "attack"'),
        ("v['to_act'] = 3", "a player, 0, 1 or 2, or None"),
        ("v['players'][1]['out'] = 0", "True or False"),
        ("v['stack'] = [{'targets': [None]}]", r'\["stack"\]\[0\]\["targets"\]'),
        ("v['choice'] = {'about': 'mode'}", r'\["choice"\]\["about"\]'),
    ],
)
def test_a_wrong_shape_says_where_it_is(altered, change, words):
    with pytest.raises(ContractViolation, match=words):
        changed(altered, change).view()


def test_an_engine_that_never_resolves_is_told_so(altered):
    source = "def act(g, a):\n    return None if a['action'] == 'pass' else real.act(g, a)"
    game = altered(23, source).load_cards(CARDS).new_game()
    with pytest.raises(WrongResult, match=r"passed in a row, but Bear #\d+ is still on the stack"):
        game.cast("Bear").resolve()
