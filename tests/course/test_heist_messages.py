"""The course's messages can tell any heist, and none of its cards goes untested."""

import re

import pytest

from cardwright.authoring.mentions import cards_named, stage_test_files
from cardwright.course.catalog import handed_out_cards
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of, level_reached
from cardwright.course.registry import find_game
from cardwright.course.schema import whole_schema
from cardwright.course.templates import log_messages
from cardwright.engines.connection import connect
from cardwright.engines.reply_shapes import TEXT
from cardwright.engines.spec import REFERENCE
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.match import Match
from cardwright.play.rules_text import reference_texts

HEIST = find_game("heist")

MODULE = level_reached(HEIST).modules[-1]
CARDS = list(handed_out_cards(level_of(MODULE.number)).values())
MESSAGES = log_messages(level_of(24))
EVENTS = MODULE.contract["events"]
SILENT = {"StepStarted", "Passed", "ChoiceOpened", "ChoiceMade"}
VARIANTS = {"Drawn.hidden", "AttackDeclared.rival", "GameEnded.draw"}
LINE_KEYS = (EVENTS.keys() - SILENT) | VARIANTS


@pytest.fixture(scope="module")
def lines():
    """Both players' stories of some whole games. Decks of five end at once, and level."""
    full = decks_of(HEIST).read(COURSE / "decks" / "24-every-card.json", CARDS)
    five = {"leaders": [], "deck": [HEIST.cards.filler] * 5}
    searching = {"leaders": [], "deck": ["Rifle the Drawers", "Boat Hook"] * 10}
    games = [{**full, "p0": five, "p1": five}, *[full] * 12, {**full, "p0": searching}]
    told = []
    with connect(REFERENCE) as engine:
        library = engine.load_cards(CARDS, whole_schema(HEIST))
        for seed, decks in enumerate(games):
            match = Match.start(
                engine, library, decks_of(HEIST).opening(decks, CARDS, level_reached(HEIST), seed)
            )
            for action in moves(match, [default_bot] * 2, seed):
                match.act(action)
            for player in (0, 1):
                story = engine.call("action_log", match.handle, player, MESSAGES).items()
                told += [
                    {key: line.key(key).checked(TEXT) for key in ("key", "text")} for line in story
                ]
    return told


def test_there_is_a_message_for_each_key_of_the_contract_and_its_slots_are_fields():
    assert MESSAGES.keys() == LINE_KEYS | {"player.you", "player.rival"}
    for key in LINE_KEYS:
        assert set(re.findall(r"\{(\w+)\}", MESSAGES[key])) <= set(EVENTS[key.split(".")[0]]), key


def test_whole_bot_games_use_every_message_and_need_no_other(lines):
    assert {line["key"] for line in lines} == LINE_KEYS


def test_every_line_is_a_sentence_that_suits_either_player(lines):
    texts = {line["text"] for line in lines}
    assert [text for text in texts if not re.fullmatch(r"[A-Z][^{}]*\.", text)] == []
    assert [text for text in texts if re.search(r"None|[Yy]ou was|rival were", text)] == []


def test_every_card_is_named_by_a_test_of_the_module():
    names = {card["name"] for card in CARDS}
    assert set(cards_named(stage_test_files(MODULE), names)) == names


def test_dice_are_raised_and_lowered_in_plain_words():
    def card(amount):
        effects = [{"adjust": {"to": "chosen", "amount": amount}}]
        return {**price, "name": f"By {amount}", "effects": effects}

    [price] = [each for each in CARDS if each["name"] == "Pawnbroker's Price"]
    amounts = [4, *range(-1, -19, -1)]
    *texts, pawned = reference_texts([*map(card, amounts), price])
    assert texts == [
        f"{'Raise' if each > 0 else 'Lower'} a die in your haul by {abs(each)}." for each in amounts
    ]
    assert pawned.endswith("Gain credits equal to what it shows. Turn it down to 1.")
