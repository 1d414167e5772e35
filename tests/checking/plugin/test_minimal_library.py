import pytest

from cardwright.checking.plugin.minimal_library import MinimalSession
from cardwright.course.levels import level_of
from cardwright.course.registry import default_game
from cardwright.engines.connection import connect
from cardwright.engines.faults import ContractError
from cardwright.engines.spec import REFERENCE
from cardwright.testing import minion, spell

CARDS = [
    *map(minion, (default_game().cards.filler, "Named", "Made", "Wanted", "Idle")),
    spell("Maker", {"summon": {"card": "Made"}}),
]


@pytest.fixture
def session(tmp_path):
    file = tmp_path / "test_05_1_topic.py"
    file.write_text('game.give(0, "Maker"), game.summon(0, "Named")', encoding="utf-8")
    with connect(REFERENCE, in_process=True) as engine:
        yield MinimalSession(engine, level_of(5), CARDS, file)


def test_invented_cards_get_what_they_and_the_file_name_and_a_plain_game_gets_all(session):
    game = session.new_game(cards=[spell("New", {"summon": {"card": "Wanted"}})])
    assert set(game.library.cards()) == {
        default_game().cards.filler,
        "Named",
        "Maker",
        "Made",
        "New",
        "Wanted",
    }
    assert list(session.new_game().library.cards()) == [card["name"] for card in CARDS]


def test_an_invented_card_still_may_not_take_the_name_of_another(session):
    with pytest.raises(ContractError, match="DuplicateName"):
        session.new_game(cards=[minion("Idle")])
