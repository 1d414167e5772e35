import pytest

from cardwright.course.levels import level_of
from cardwright.engines.faults import ContractViolation, NotStarted, SetUpWrongly, WrongResult
from cardwright.play.board import board_lines
from cardwright.play.snapshots import Observer
from cardwright.testing import Drawn, Played, keyword, minion, spell, weapon

YETI, RAPTOR = "Chillwind Yeti", "Bloodfen Raptor"
MAGE = {"hero": "Jaina Proudmoore"}
THREE = {"deck": [YETI, RAPTOR, YETI]}


def test_powers_and_weapons(session):
    game = session(14).new_game(MAGE, cards=[weapon("Fork", attack=2, durability=3)])
    fork, enemy = game.equip(0, "Fork"), game.hero(1)
    assert (game.weapon(0), game.weapon(1), game.power(1)) == (fork, None, None)
    assert (game.zone_of(fork), game.zone_of(game.power(0))) == ("weapon", "power")
    assert game.can_use_power() == "TargetRequired"
    assert game.legal_targets(game.power(0)) == [game.hero(0), enemy]
    game.use_power(enemy)
    assert game.try_use_power(enemy) == "AlreadyUsed"
    game.order_attack(game.hero(0), enemy)
    assert (game.health(enemy), game.durability(fork), game.attack(game.hero(0))) == (27, 2, 2)
    assert game.moves[0].startswith("player 0 uses Fireblast #")
    assert f"  weapon    Fork #{fork} 2/2" in board_lines(game.view())


def test_a_hero_is_listed_without_a_cost(session):
    assert session(14).load_cards().cards()["Rexxar"]["cost"] is None


@pytest.mark.parametrize(
    "misuse",
    [
        lambda each: each.new_game(MAGE),
        lambda each: each.new_game(mulligan=True),
        lambda each: each.new_game().equip(0, YETI),
        lambda each: each.new_game().play(YETI, modes=[0]),
        lambda each: each.new_game().view_for(0),
        lambda each: each.new_game().overload(0),
    ],
)
def test_an_older_test_may_use_none_of_it(session, misuse):
    with pytest.raises(SetUpWrongly):
        misuse(session(12))


def test_modes(session):
    game = session(17).new_game()
    yeti, wrath = game.summon(1, YETI), game.give(0, "Wrath")
    assert game.can_play(wrath, yeti) == "BadMode"
    assert game.play_action(wrath, yeti, modes=[1]) in game.legal_actions()
    assert game.legal_targets(wrath, modes=[0]) == [yeti]
    assert game.cast(wrath).modes(0).target(yeti).resolve().health_delta(yeti) == -3


def test_a_cast_declares_its_answers(session):
    game = session(17).new_game(THREE)
    assert game.cast("Tracking").choosing(RAPTOR).resolve().waiting_for is None
    assert game.names(game.hand(0)) == [RAPTOR]
    with pytest.raises(WrongResult, match="an answer for a choice, but none is open"):
        game.cast("Tracking").choosing().resolve()
    with pytest.raises(WrongResult, match=f"choose among {YETI}, {RAPTOR}, {YETI}"):
        session(17).new_game(THREE).cast("Tracking").resolve()


def test_a_cast_may_stop_at_a_choice(session):
    game = session(17).new_game(THREE)
    assert game.cast("Tracking").until_choice().resolve().waiting_for == game.choice
    assert game.options == game.deck(0)
    assert game.choose_action(YETI, YETI)["cards"] == game.deck(0)[::2]
    assert game.legal_actions() == [game.choose_action(card) for card in game.options]
    assert board_lines(game.view())[1].startswith(f"player 0 must pick 1 of {YETI}")
    with pytest.raises(WrongResult, match=f"picks another {RAPTOR}"):
        game.choose(RAPTOR, RAPTOR)


def test_the_one_asked_is_the_one_who_acts(session):
    game = session(17).new_game({"draw": 1}, {"draw": 1, "bonus": ["The Coin"]}, mulligan=True)
    game.choose()
    assert (game.current, game.to_act, game.can_choose(player=0)) == (0, 1, "NotYourTurn")
    game.choose()
    assert game.names(game.hand(1))[-1] == "The Coin"


def test_modes_can_be_written_before_the_view_has_a_choice(altered):
    source = "def view(game): return {k: v for k, v in real.view(game).items() if k != 'choice'}"
    game = altered(17, source).new_game()
    assert len(game.cast("Nourish").modes(1).resolve().drawn(0)) == 3


def two_games(session):
    games = []
    for held, secret in (YETI, "Explosive Trap"), (RAPTOR, "Ice Barrier"):
        game = session.new_game(p1={"deck": [held, YETI], "draw": 1})
        games.append(game)
        game.hide(1, secret)
        game.play(YETI)
    return games


def test_what_a_player_may_know(session):
    game, other = two_games(session(18))
    assert game.view_for(0)["players"][1]["secrets"] == [None]
    assert game.log_for(0, Drawn, Played) == [Drawn(player=1, id=None), *game.log(Played)]
    assert game.difference_for(0, other) is None
    assert "in one game" in game.difference_for(1, other)


def test_games_with_different_ids_look_alike(session):
    each = session(18)
    game, other = each.new_game(), each.new_game()
    game.give(1, YETI)
    game.summon(0, YETI)
    other.summon(0, YETI)
    other.give(1, RAPTOR)
    assert game.board(0) != other.board(0)
    assert game.difference_for(0, other) is None


def test_an_extra_key_that_leaks_is_a_difference(altered):
    source = """
        def view_for(game, player):
            names = [card["name"] for card in real.view(game)["players"][1]["hand"]]
            return real.view_for(game, player) | {"debug": names}
    """
    game, other = two_games(altered(18, source))
    assert game.difference_for(0, other) == (
        f"`view_for` result[\"debug\"][0] is '{YETI}' in one game and '{RAPTOR}' in the other"
    )


def test_a_private_event_is_a_leak(altered):
    game = altered(18, "def log_for(game, player): return real.log(game)").new_game()
    with pytest.raises(ContractViolation, match="gave the private event"):
        game.log_for(0)


def test_a_missing_call_comes_with_its_signature(altered):
    with pytest.raises(NotStarted, match=r"def view_for\(game: Game, player: int\) -> Json:"):
        altered(18, "del view_for").new_game().view_for(0)


def test_new_fields_hold_ids(session):
    game = session(19).new_game()
    yeti = game.summon(0, YETI)
    shoe = game.play("Lucky Horseshoe", yeti)
    assert (game.attachments(0), game.host(shoe)) == ([shoe], yeti)
    seat = Observer(level_of(19)).view(game.view())["players"][0]
    assert seat["attachments"][0]["host"] == seat["board"][0]["id"]
    game.play("Polymorph", yeti)
    assert game.zone_of(yeti) is None
    assert game.log("Transformed")[0].into.name == "Sheep"


def test_builders_make_valid_cards(session):
    draw = {"effects": [{"draw": {"count": 1}}]}
    cards = [
        keyword("wary", keywords=["taunt"]),
        minion("Lookout", keywords=["wary"]),
        spell("Either", modes=[draw, draw]),
    ]
    game = session(20).new_game(cards=cards)
    assert game.keywords(game.summon(0, "Lookout")) == ["taunt", "wary"]
    assert game.can_play("Either", modes=[1]) is None


def test_a_spell_can_compute_its_own_cost(session):
    cheaper = {"to": "self", "zone": "hand", "cost": {"less": 1}}
    bargain = spell("Bargain", {"draw": {"count": 1}}, cost=3, auras=[cheaper])
    game = session(15).new_game(cards=[bargain])
    assert game.cost(game.give(0, "Bargain")) == 2
