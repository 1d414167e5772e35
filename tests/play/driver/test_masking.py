import pytest

from cardwright.course.contract import merge_tables
from cardwright.course.levels import level_of
from cardwright.engines.faults import ContractViolation
from cardwright.engines.transport import fault_from
from cardwright.play.board import board_lines
from cardwright.play.masking import Mask, RememberingMask
from cardwright.testing import Drawn

YETI = "Chillwind Yeti"


def view_changed_by(statement):
    return f"""
        def view(game):
            view = real.view(game)
            me = view["players"][0]
            {statement}
            return view
    """


def test_an_early_test_sees_no_later_key(session):
    game = session(1).new_game()
    yeti = game.summon(0, YETI)
    card = {"id": yeti, "name": YETI, "cost": 4, "attack": 4, "health": 5, "max_health": 5}
    assert game.view() == {"players": [{"hand": [], "board": [card]}, {"hand": [], "board": []}]}


def test_piles_show_only_ids_and_names(session):
    assert list(session(2).new_game().view()["players"][0]["deck"][0]) == ["id", "name"]


def test_an_early_test_sees_no_later_event_or_action(session):
    seen = {}
    for module in (3, 12):
        game = session(module).new_game(p1={"deck": []})
        game.summon(1, YETI)
        game.end_turn()
        kinds = {action["action"] for action in game.legal_actions()}
        seen[module] = kinds | {event.kind for event in game.log()}
    assert seen[12] - seen[3] == {"attack", "Fatigued", "Damaged"}


def test_private_events_and_extra_fields_are_dropped():
    log = [{"event": "_Made"}, {"event": "Drawn", "player": 0, "id": 0, "why": "turn"}]
    assert Mask(level_of(2)).log(log) == [Drawn(player=0, id=0)]
    play = {"action": "play", "player": 0, "card": 1}
    assert Mask(level_of(5)).actions([play | {"target": None, "cost": 2}]) == [play]


def test_an_actions_ability_is_an_extra_key_unless_some_card_has_several(session):
    mask, use = Mask(level_of(14)), {"action": "activate", "player": 0, "card": 1}
    assert mask.actions([use | {"ability": "heal"}], {"activated"}) == [use]
    assert mask.actions([use | {"ability": 0}], {"abilities"}) == [use | {"ability": 0}]
    game = session(14).new_game()
    assert "activated" in game.copy().handle.card_keys


@pytest.mark.parametrize("place", ["player", "card"])
def test_a_remembered_view_still_refuses_an_equal_value_of_another_type(session, place):
    game, mask = session(3).new_game(), RememberingMask(level_of(3))
    game.summon(0, YETI)
    view = game.library.context.engine.view(game.handle)
    for _ in range(2):
        assert mask.view(view) == game.view()
    me = view["players"][0]
    holder, key = (me, "mana") if place == "player" else (me["board"][0], "health")
    holder[key] = float(holder[key])
    with pytest.raises(ContractViolation, match=key):
        mask.view(view)


def test_a_new_table_adds_to_the_old_ones():
    contract = merge_tables(
        [{"events": {"Hit": ["target"]}}, {}, {"events": {"Hit": ["source"]}, "calls": ["save"]}]
    )
    assert (contract.events, contract.calls) == ({"Hit": ("target", "source")}, ("save",))
    assert "hero" in level_of(4).contract.view["player"]
    assert "hero" not in level_of(3).contract.view["player"]


@pytest.mark.parametrize(
    ("module", "change", "said"),
    [
        (2, "del me['hand'][0]['cost']", 'no key "cost" in result["players"][0]["hand"][0]'),
        (1, "me['hand'][0]['id'] = True", 'True as result["players"][0]["hand"][0]["id"]'),
        (1, "me['hand'][0]['cost'] = 4.0", "The contract wants an integer."),
        (3, "me['hand'][0]['attack'] = None", "The contract wants an integer."),
        (2, "me['deck'] = ['Test Filler']", "The contract wants a dict."),
        (1, "view['players'].pop()", "a list of two players"),
        (4, "me['hero'] = None", 'None as result["players"][0]["hero"]'),
        (4, "view['winner'] = False", 'wants 0, 1, "draw" or None'),
        (4, "me['hand'][0]['id'] = me['hero']['id']", "no two things to share one"),
    ],
)
def test_a_malformed_view_says_which_key(altered, module, change, said):
    game = altered(module, view_changed_by(change)).new_game()
    game.give(0, YETI)
    with pytest.raises(ContractViolation) as caught:
        game.name(game.hand(0)[0])
    assert said in caught.value.message


def test_a_key_of_the_tests_own_module_is_due_when_it_is_read(altered):
    game = altered(4, view_changed_by("del view['winner'], me['hero']['armor']")).new_game()
    assert game.cast("Mind Blast").resolve().life_delta(1) == -5
    assert board_lines(game.view())[0] == "turn 1, player 0 to act"
    for read in (lambda: game.winner, lambda: game.view().get("winner"), lambda: game.armor(0)):
        with pytest.raises(ContractViolation, match="`view` gave no key"):
            read()


def test_a_malformed_event_is_named():
    with pytest.raises(ContractViolation, match=r'no key "id" in result\[1\] \(a Drawn event\)'):
        Mask(level_of(2)).log([{"event": "_Made"}, {"event": "Drawn", "player": 0, "card": 3}])


def test_a_spell_has_no_stats(session):
    game = session(4).new_game()
    assert game.stats(game.give(0, "Mind Blast")) == (None, None)


def test_place_must_give_an_id_before_zones_can_be_full(altered):
    game = altered(1, "def place(game, placement): real.place(game, placement)").new_game()
    with pytest.raises(ContractViolation, match="`place` gave None"):
        game.give(0, YETI)


def test_a_misnamed_key_is_not_passed_off_as_the_contracts(altered):
    game = altered(4, view_changed_by("view['victor'] = view.pop('winner')")).new_game()
    with pytest.raises(ContractViolation, match='Your engine gave "victor", which the contract'):
        game.view().get("winner")


def test_an_error_that_says_its_own_code_is_not_made_to_say_it_twice():
    fault = fault_from({"fault": "error", "code": "NoRoom", "message": "NoRoom: full."}, "`place`")
    assert fault.message == "`place` raised the error NoRoom: full."
