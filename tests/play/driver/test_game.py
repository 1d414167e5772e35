import pytest

from cardwright.engines.faults import ContractError, Refused, SetUpWrongly, WrongResult
from cardwright.play.board import board_lines
from cardwright.play.snapshots import Observer
from cardwright.play.words import describe_event
from cardwright.testing import Damaged, Drawn, Played, Summoned, minion, raises, spell

YETI = "Chillwind Yeti"


def test_set_up_places_cards_and_reading_finds_them(session):
    game = session(1).new_game(cards=[minion("Ox", cost=3, attack=2, health=7)])
    yeti = game.summon(1, YETI, damage=2)
    ox, held = game.summon(1, "Ox", position=0), game.give(0, "Ox")
    assert (game.board(1), game.hand(0)) == ([ox, yeti], [held])
    assert game.names(game.board(1)) == ["Ox", YETI]
    assert (game.stats(yeti), game.max_health(yeti), game.cost(held)) == ((4, 3), 5, 3)
    assert (game.zone_of(held), game.controller(ox), game.zone_of(-99)) == ("hand", 1, None)


def test_an_id_is_an_integer_that_prints_by_name(session):
    yeti = session(1).new_game().summon(0, YETI)
    assert (repr(yeti), yeti.name, str(yeti)) == (f"{YETI} #{int(yeti)}", YETI, str(int(yeti)))


def test_a_library_without_filler_starts_with_empty_decks(session):
    library = session(2).load_cards([minion("Ox")])
    assert library.cards() == {"Ox": minion("Ox")}
    assert library.new_game().deck(0) == []
    assert len(session(2).new_game().deck(0)) == 10


def test_the_log_can_be_cleared_and_filtered(session):
    game = session(3).new_game(p0={"draw": 1})
    assert game.log() == [Drawn(player=0, id=game.hand(0)[0])]
    game.clear_log()
    yeti = game.play(YETI)
    assert game.log() == [Played(player=0, id=yeti), Summoned(player=0, id=yeti, position=0)]
    assert [event.position for event in game.log(Summoned)] == [0]
    assert game.copy().log() == game.rebuild().log() == game.log()


def test_a_game_can_be_rebuilt_from_an_earlier_log(session):
    game = session(3).new_game()
    log, view = game.full_log(), game.view()
    game.end_turn()
    assert game.rebuild(log).view() == view != game.view()


def test_a_needed_move_that_is_refused_fails_loudly(session):
    game = session(3).new_game(p0={"mana": 1})
    yeti = game.give(0, YETI)
    assert game.can_play(yeti) == game.try_play(yeti) == "NotEnoughMana"
    assert game.try_end_turn(player=1) == "NotYourTurn"
    for move in (lambda: game.play(yeti), game.cast(yeti).resolve):
        with pytest.raises(Refused, match=f"player 0 plays {YETI} #.*\nIt said NotEnoughMana"):
            move()


def test_legal_actions_compare_in_any_order_but_count_duplicates(session):
    game = session(3).new_game()
    play, end = game.play_action(YETI), game.end_turn_action()
    assert game.legal_actions() == [play, end]
    assert game.legal_actions() == [end, play]
    assert game.legal_actions() != [end, play, play]
    assert game.legal_actions() != [end]


def test_an_outcome_measures_one_cast_and_stays_put(session):
    game = session(4).new_game(p1={"armor": 2})
    blast = game.cast("Mind Blast").resolve()
    study = game.cast("Arcane Intellect").resolve()
    assert (blast.life_delta(1), blast.armor_delta(1), blast.life_delta(0)) == (-3, -2, 0)
    assert blast.log == [Played(player=0, id=blast.card), Damaged(target=game.hero(1), amount=5)]
    assert (blast.zone_of(blast.card), blast.waiting_for) == ("graveyard", None)
    assert (blast.drawn(0), study.drawn(0), study.drawn(1)) == ([], game.hand(0), [])
    assert len(study.drawn(0)) == 2


def test_targets_and_attacks(session):
    game = session(12).new_game()
    mine, theirs = game.summon(0, YETI), game.summon(1, YETI)
    assert game.legal_targets("Fireball") == [game.hero(0), mine, game.hero(1), theirs]
    assert game.legal_targets(mine) == [game.hero(1), theirs]
    assert game.cast("Backstab").target(theirs).resolve().health_delta(theirs) == -2
    game.order_attack(mine, theirs)
    assert game.can_attack(mine, game.hero(1)) == "AlreadyAttacked"
    with pytest.raises(WrongResult, match="in player 1's graveyard"):
        game.health(theirs)


def test_raises_wants_that_very_code(session):
    game = session(1).new_game()
    with raises("UnknownCard"):
        game.give(0, "Nobody")
    with pytest.raises(WrongResult, match="raised UnknownCard"), raises("InvalidCard"):
        game.give(0, "Nobody")
    with pytest.raises(WrongResult, match="raised nothing"), raises("UnknownCard"):
        game.give(0, YETI)


def test_an_unknown_card_is_the_tests_fault_only_if_it_is_unknown(session, altered):
    with pytest.raises(ContractError) as caught:
        session(2).new_game(p0={"deck": ["Nobody"]})
    assert caught.value.status == "set-up-wrongly"
    forgetful = altered(1, "def place(game, p): return real.place(game, p | {'name': '?'})")
    with pytest.raises(ContractError) as caught:
        forgetful.new_game().give(0, YETI)
    assert caught.value.status == "wrong"


@pytest.mark.parametrize(
    ("module", "misuse"),
    [
        (1, lambda s: s.new_game().log()),
        (1, lambda s: s.new_game().deck(0)),
        (2, lambda s: s.new_game().end_turn()),
        (3, lambda s: s.new_game().winner),
        (3, lambda s: s.new_game().log(Damaged)),
        (4, lambda s: s.new_game().order_attack(1, 2)),
        (4, lambda s: s.new_game(p0={"helth": 3})),
        (4, lambda s: s.new_game(p0={"deck": YETI})),
        (4, lambda s: s.new_game(seed=-1)),
        (4, lambda s: s.new_game(cards=spell("Alone"))),
        (4, lambda s: s.new_game().summon(2, YETI)),
        (4, lambda s: s.new_game().health(YETI)),
        (4, lambda s: s.new_game().act("end_turn")),
        (4, lambda s: Damaged(target=1)),
        (5, lambda s: s.new_game().cast("Fireball").target(1).target(2)),
    ],
)
def test_misuse_is_set_up_wrongly(session, module, misuse):
    with pytest.raises(SetUpWrongly):
        misuse(session(module))


def test_the_scene_is_the_board_before_the_last_action(session):
    seen = session(4)
    game = seen.new_game(p1={"armor": 1, "deck": []})
    yeti = game.summon(1, YETI, damage=1)
    outcome = game.cast("Mind Blast").resolve()
    scene, hero = seen.scene(), game.hero(1)
    assert scene.action == f"player 0 plays Mind Blast #{outcome.card}"
    assert board_lines(scene.board)[-4:] == [
        f"player 1: hero #{hero} has 30 Health, 1 Armor, 10/10 mana",
        f"  board     {YETI} #{yeti} 4/4 (of 5)",
        "  hand      (empty)",
        "  deck      (empty)",
    ]
    assert describe_event(Damaged(target=int(yeti), amount=2).as_json(), scene.labels) == (
        f"Damaged(target={YETI} #{yeti}, amount=2)"
    )


def test_a_kept_view_never_hides_a_question_that_changes_the_game(altered):
    game = altered(3, "why_not = real.act").new_game()
    assert game.turn == 1
    game.why_not(game.end_turn_action())
    assert game.turn == 2


def test_a_kept_view_never_hides_a_copy_that_shares_state(altered):
    game = altered(3, "def copy(game): return game").new_game()
    twin = game.copy()
    assert game.turn == 1
    twin.end_turn()
    assert game.turn == 2


def test_engines_with_different_ids_agree_once_renumbered(session, altered):
    negated = """
        def flip(value, key=None):
            if isinstance(value, dict):
                return {key: flip(each, key) for key, each in reversed(value.items())}
            if isinstance(value, list):
                return [flip(each) for each in value]
            return -value if key in ("id", "card", "target") and value is not None else value
        def view(game): return flip(real.view(game))
        def log(game): return flip(real.log(game))
        def place(game, placement): return -real.place(game, placement)
        def act(game, action): return real.act(game, flip(action))
    """
    raw, renumbered = [], []
    for each in session(4), altered(4, negated):
        game = each.new_game(p0={"draw": 2})
        game.play("Mind Blast")
        raw.append(game.view())
        renumbered.append(Observer(each.level).snapshot("", None, game.view(), game.full_log()))
    assert raw[0] != raw[1]
    assert renumbered[0] == renumbered[1]
