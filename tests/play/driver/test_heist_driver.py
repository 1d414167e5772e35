import pytest

from cardwright.course.levels import level_of
from cardwright.engines.connection import connect
from cardwright.engines.faults import ContractError, ContractViolation
from cardwright.engines.spec import REFERENCE
from cardwright.play.board import board_lines
from cardwright.play.driver.session import Session
from cardwright.testing import (
    SetUpWrongly,
    Stolen,
    WrongResult,
    die,
    fillers,
    gear,
    leader,
    program,
    raises,
    unit,
)

NUDGE = {"adjust": {"to": "chosen", "amount": 2}}
CARDS = [
    unit("Hired Hand"),
    unit("Guard", power=2, keywords=["blocker"]),
    leader("Boss", cost=2, power=3),
    *(leader(name) for name in ("Fixer", "Fence", "Mole")),
    gear("Crowbar"),
    program("Nudge", NUDGE, target={"zone": "haul"}, cost=1),
]


@pytest.fixture
def new_game(reference):
    reference.begin_test()
    return Session(reference, level_of(24), CARDS).new_game


def test_what_a_set_up_does_not_name_is_not_there(new_game):
    game = new_game()
    zones = (game.deck, game.supply, game.haul, game.face_down)
    assert [zone(player) for zone in zones for player in (0, 1)] == [[]] * 8
    with pytest.raises(SetUpWrongly, match="what is in their deck"):
        game.copy().end_turn()
    (game := new_game(p1={"deck": []})).end_turn()
    assert (game.winner, game.to_act, game.try_end_turn()) == ("draw", None, "GameOver")


@pytest.mark.parametrize(
    ("set_up", "words"),
    [
        (lambda g: g.summon(0, "Guard"), "spent=False"),
        (lambda g: g.add_leader(0, "Boss"), "which way up"),
        (lambda g: g.add_leader(0, "Boss", face_up=True), "spent=False"),
        (lambda g: g.place(0, "Guard", "exile"), "one of board"),
        (lambda g: g.library.new_game({"haul": [(6, 4)]}), r"die\(6, 4, owner=0\)"),
        (lambda g: g.library.new_game({"supply": 6}), r"write \[6\]"),
        (lambda g: g.library.new_game({"mana": 6}), "no key 'mana'"),
        (lambda g: g.library.new_game(p2={}), "no third player"),
    ],
)
def test_a_fixture_must_say_what_it_means(new_game, set_up, words):
    with pytest.raises(SetUpWrongly, match=words):
        set_up(new_game())


IMPOSSIBLE = [
    (lambda new: new({"supply": [6]}, {"haul": [die(6, 1, owner=0)]}), "0's d6 is named twice"),
    (lambda new: new({"supply": [7]}), "no d7"),
    (lambda new: new({"haul": [die(4, 5, owner=0)]}), "d4 cannot show 5"),
    (lambda new: new({"face_down": ["Boss", "Fixer", "Fence", "Mole"]}), "4 leaders"),
    (lambda new: new({"face_down": ["Boss"]}).summon(0, "Boss", spent=False), "Boss twice"),
    (lambda new: new({"deck": ["Boss"]}), "cannot be in a deck"),
    (lambda new: new({"face_down": ["Guard"]}), "not for Guard"),
    (lambda new: new().give(0, "Boss"), "not for Boss"),
    (lambda new: new().summon(0, "Fixer", spent=False), "no power"),
    (lambda new: new().equip(0, "Crowbar", host=None), "as its host"),
    (lambda new: (g := new()).equip(0, "Crowbar", host=g.summon(1, "Guard", spent=True)), "host"),
    (lambda new: new().add_leader(0, "Boss", face_up=False, spent=True), "cannot be spent"),
]


@pytest.mark.parametrize(("set_up", "words"), IMPOSSIBLE)
def test_an_impossible_set_up_is_the_tests_fault_unless_it_is_expected(new_game, set_up, words):
    with pytest.raises(ContractError, match=words) as caught:
        set_up(new_game)
    assert caught.value.status == "set-up-wrongly"
    with raises("BadSetup"):
        set_up(new_game)


def test_an_engine_is_wrong_to_accept_the_impossible_or_to_refuse_the_possible(altered):
    source = """
        from engine.errors import EngineError
        def new_game(library, setup):
            setup["players"][0]["supply"] = []
            return real.new_game(library, setup)
        def place(game, placement):
            raise EngineError("BadSetup", "No.")
    """
    library = altered(24, source).load_cards(CARDS)
    with pytest.raises(WrongResult, match=r"accepted.*named twice"), raises("BadSetup"):
        library.new_game({"supply": [6, 6]})
    with pytest.raises(ContractError) as caught:
        library.new_game().give(0, "Guard")
    assert caught.value.status == "wrong"


def test_a_raid_from_set_up_to_the_next_roll(new_game):
    rival = {"deck": fillers(1), "supply": [4], "haul": [die(6, 3, owner=1)]}
    game = new_game(p0={"face_down": ["Boss"]}, p1=rival, rolls=[2])
    [boss], d6 = game.face_down(0), game.die(6, owner=1)
    game.call(boss)
    crowbar = game.play("Crowbar", boss)
    game.deploy(boss)
    assert game.legal_targets(boss) == [game.player(1)]
    game.order_attack(boss, game.player(1))
    lines = board_lines(game.view())
    assert lines[1] == f"{boss!r} is attacking {game.player(1)!r}"
    assert f"  board     {boss!r} power 3 spent" in lines
    assert f"  gear      {crowbar!r} on {boss!r}" in lines
    assert f"  haul      {d6!r} showing 3 (player 1's)" in lines
    assert game.can_end_turn() == "WrongTime"
    game.stop_defending()
    game.choose("d6")
    assert game.log(Stolen) == [Stolen(player=0, id=d6, source=boss)]
    outcome = game.cast("Nudge").target(d6).resolve()
    assert (outcome.reputation_delta(0), outcome.credits_delta(0), game.value(d6)) == (2, -1, 5)
    game.end_turn()
    assert game.asking == "roll"
    game.choose("d4")
    assert game.values(1) == [3] and game.rebuild().view() == game.view()


@pytest.mark.parametrize("in_process", [True, False])
def test_the_action_log_comes_in_process_and_over_json_lines(in_process):
    messages = {"Called": "{player} called {id}", "player.you": "you", "player.rival": "they"}
    with connect(REFERENCE, in_process=in_process) as engine:
        game = Session(engine, level_of(24), CARDS).new_game()
        game.call(game.add_leader(0, "Boss", face_up=False))
        assert game.action_log(0, messages) == [{"key": "Called", "text": "You called Boss"}]
        assert game.story(1, messages) == ["They called Boss"]
        with raises("NoMessage"):
            game.story(0, {})


def test_a_line_of_the_action_log_has_its_shape_checked(altered):
    session = altered(24, "def action_log(*_):\n    return [{'key': 'Called'}]")
    with pytest.raises(ContractViolation, match='`action_log` gave no key "text"'):
        session.load_cards(CARDS).new_game().story(0, {})
