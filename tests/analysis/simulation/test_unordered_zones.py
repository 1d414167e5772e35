"""A deck's order during a `look` is each engine's own affair, and is compared once it is over."""

import shutil
from dataclasses import replace

import pytest

from cardwright.analysis.simulation.comparing import Comparer
from cardwright.analysis.simulation.pinning import repinned
from cardwright.analysis.simulation.running import Plan
from cardwright.course.registry import find_game
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.replaying import Replay
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.match import Match
from cardwright.play.places import as_command, cards_in_view
from cardwright.play.scenarios.play import trace
from cardwright.play.scenarios.positions import position_writer
from cardwright.testing import creature, trick

STACK = find_game("stack")
CARDS = [trick("Peek", {"look": {"count": 4}}), creature("Imp"), creature("Elf")]
SEATS = {seat: {"deck": ["Peek", "Imp", "Peek", "Elf"] * 3} for seat in ("p0", "p1")}
PLAN = Plan(replace(reference_subject(STACK), cards=CARDS), SEATS, 1, ("default", "default"))

# The reference moves each card as it is picked. This moves them all after the last pick.
MOVES_LAST = """
def _bury_the_picks(game, player, looked_at):
    kept = [id for id in game.state.zones[player, DECK][:looked_at] if id not in picked(game)]
    _ask_or_move(game, player, (), tuple(kept), picked(game))

def _ask_or_move(game, player, top, unplaced, bottom):
    if len(unplaced) > 1:
        choice = Choice(player, unplaced, 1, 1, "top", resolving(game))
        return ask(game, choice, then=frame(_note_the_pick, player, top, unplaced, bottom))
    for position, id in enumerate(top + unplaced):
        game.emit(Rearranged(id, position))
    for id in bottom:
        game.emit(Rearranged(id, None))

def _note_the_pick(game, player, top, unplaced, bottom):
    rest = tuple(id for id in unplaced if id not in picked(game))
    _ask_or_move(game, player, top + picked(game), rest, bottom)
"""
ENDS_IN_THE_WRONG_ORDER = MOVES_LAST.replace("top + unplaced", "unplaced + top")


def patched(folder, source):
    src = shutil.copytree(REFERENCE.src, folder / "src")
    with (src / "engine/stack/prompts.py").open("a", encoding="utf-8") as file:
        file.write(source)
    return EngineSpec(src)


def starter(engine):
    library = engine.load_cards(CARDS, PLAN.subject.schema)
    return lambda: Match.start(engine, library, PLAN.opening(1))


@pytest.fixture(scope="module")
def moves_last(tmp_path_factory):
    with connect(patched(tmp_path_factory.mktemp("engine"), MOVES_LAST)) as engine:
        yield engine


@pytest.fixture(scope="module")
def reference():
    with connect(REFERENCE, in_process=True) as engine:
        yield engine


@pytest.fixture(scope="module")
def captures(reference):
    """One game, as it is captured now, and as version 0.1.0 did: by each card's first place."""
    recording, first_places = Recording(PLAN.opening(1)), []
    recording.begin(match := starter(reference)())
    for action in moves(match, [default_bot] * 2, 1):
        cards = reversed(list(cards_in_view(recording.view)))
        first_places.append(as_command(action, {card.id: card.place for card in cards}))
        recording.act(action)
    capture = recording.capture(CARDS)
    assert capture.commands != first_places
    return capture, replace(capture, commands=first_places)


def test_an_engine_that_moves_the_cards_after_the_last_pick_agrees(moves_last):
    assert Comparer(PLAN, moves_last).disagreement(1) is None


def test_the_order_after_the_last_pick_is_still_compared(tmp_path):
    with connect(patched(tmp_path, ENDS_IN_THE_WRONG_ORDER)) as own:
        assert "deck" in Comparer(PLAN, own).disagreement(1).message


def test_the_references_capture_replays_on_that_engine(moves_last, captures):
    assert Replay(captures[0], starter(moves_last)).run() is None


def test_a_capture_that_names_the_picks_by_their_place_in_the_deck_still_serves(
    reference, captures
):
    new, old = captures
    assert Replay(old, starter(reference)).run() is None
    assert repinned(old, starter(reference), CARDS, "a test").commands == new.commands


def test_a_scenario_that_stops_in_a_look_is_alike_and_pins_only_the_other_deck(
    reference, moves_last
):
    side = {"hand": ["Peek"], "deck": ["Imp", "Elf", "Peek", "Elf"]}
    steps = [{"op": "cast", "card": "p0:Peek"}, {"op": "pass"}, {"op": "pass"}]
    steps.append({"op": "choose", "cards": ["p0:Imp"]})
    play, level = {"setup": {"p0": side, "p1": side}, "steps": steps}, PLAN.subject.level
    ours, theirs = (trace(engine, CARDS, play, level) for engine in (reference, moves_last))
    assert ours == theirs and ours[-1].view["choice"]["about"] == "top"
    facts = position_writer(STACK).facts(ours[-1], level)
    assert [fact["player"] for fact in facts if "deck" in fact] == ["p1"]
