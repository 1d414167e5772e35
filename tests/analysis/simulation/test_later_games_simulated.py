"""`simulate` and `repro` for the stack game and the heist."""

import json
import shutil
from dataclasses import replace

import pytest

from cardwright.analysis.simulation.comparing import Comparer
from cardwright.analysis.simulation.running import Plan, play_games
from cardwright.analysis.simulation.shrinking import Shrinker
from cardwright.course.card_sets import read_course_cards
from cardwright.course.contract import ID_FIELDS
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of
from cardwright.course.registry import find_game
from cardwright.documents.mentions import named_by
from cardwright.documents.scenarios import read_scenario_file
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE, EngineSpec
from cardwright.play.captures.capture import read_capture
from cardwright.play.driver.session import Session
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.scenarios.batch import play_file
from cardwright.testing import Playback, creature, leader, trick, unit

STACK = find_game("stack")
HEIST = find_game("heist")

ANY = {"either": [{"type": "creature"}, {"type": "player"}]}
HIT = {"damage": {"to": {"target": 1}, "amount": 1}}
ON_ENTERING = {"on": {"entered": {"self": True}}, "targets": [ANY], "effects": [HIT]}
CARDS = {
    STACK: [
        creature("Imp", 1, 4, 3, triggers=[ON_ENTERING], keywords=["swift"]),
        trick("Zap", {"damage": {"to": {"target": 1}, "amount": "x"}}, targets=[ANY], x=True),
    ],
    HEIST: [unit("Thug", 1, 2, keywords=["blocker", "eager"]), leader("Boss", cost=1, power=3)],
}
SEATS = {
    STACK: {seat: {"deck": ["Imp", "Zap"] * 3} for seat in ("p0", "p1", "p2")},
    HEIST: {seat: {"leaders": ["Boss"], "deck": ["Thug"] * 7} for seat in ("p0", "p1")},
}
# A correct engine with ids of its own, which lists its actions backwards.
OTHER_IDS = """
def _swap(value, key=""):
    if isinstance(value, dict):
        return {k: _swap(each, k) for k, each in value.items()}
    if isinstance(value, list):
        return [_swap(each, key) for each in value]
    return 999 - value if key in ID_FIELDS and type(value) is int else value
def view(game): return _swap(real.view(game))
def log(game): return _swap(real.log(game))
def legal_actions(game): return _swap(real.legal_actions(game))[::-1]
def act(game, action): return real.act(game, _swap(action))
"""
# In each, a creature or a unit is shown with a number that is 1 too high once it is used.
WRONG = """
def view(game):
    shown = real.view(game)
    for card in (card for side in shown["players"] for card in side["board"]):
        if card.get("tapped") or card.get("spent"):
            card["attack" if "attack" in card else "power"] += 1
    return shown
"""
each_game = pytest.mark.parametrize("game", [STACK, HEIST], ids=lambda game: game.name)


def plan_for(game, folder=None, source=None):
    subject = replace(reference_subject(game), cards=CARDS[game])
    if source:
        src = shutil.copytree(REFERENCE.src, folder / "src")
        (src / "harness.py").rename(src / "real.py")
        head = f"import real\nfrom real import *\nID_FIELDS = {set(ID_FIELDS)}"
        (src / "harness.py").write_text(head + source)
        subject = replace(subject, spec=EngineSpec(src))
    return Plan(subject, SEATS[game], 1, ("default",) * len(SEATS[game]))


def deck_file(folder, game):
    seat = {"deck": [game.cards.filler] * 7} | ({"leaders": []} if game == HEIST else {})
    decks = {"game": game.name, **dict.fromkeys(SEATS[game], seat)}
    (file := folder / "decks.json").write_text(json.dumps(decks))
    return file


@each_game
def test_two_correct_engines_play_the_same_games(tmp_path, game):
    plans = plan_for(game), plan_for(game, tmp_path, OTHER_IDS)
    ours, theirs = ([(g.head, g.winner, g.capture) for g in play_games(p, 1)] for p in plans)
    assert ours == theirs and all(capture is None for *_, capture in ours)
    with connect(plans[1].subject.spec) as own:
        assert Comparer(plans[1], own).disagreement(1) is None


@each_game
def test_a_difference_shrinks_to_a_short_scenario(tmp_path, game):
    two_seats = {seat: SEATS[game][seat] for seat in ("p0", "p1")}
    plan = replace(plan_for(game, tmp_path, WRONG), decks=two_seats)
    subject = replace(
        plan.subject,
        cards=[*CARDS[game], *named_by(game.cards.filler, reference_subject(game).cards)],
    )
    with connect(subject.spec) as own, connect(REFERENCE, in_process=True) as reference:
        difference = Comparer(plan, own).disagreement(1)
        (path := tmp_path / "it.json").write_text(
            json.dumps(Shrinker(subject, own, reference).shrink(difference))
        )
        file = read_scenario_file(path)
        results = [
            next(play_file(e, subject.cards, file, subject.level, 1)) for e in (own, reference)
        ]
    assert [result.status for result in results] == ["failed", "passed"]
    assert len(file["scenarios"][0]["steps"]) <= 4


@each_game
def test_a_capture_says_its_game_and_replays(cli, tmp_path, game):
    words = ["simulate", deck_file(tmp_path, game), "--reference", "--json", "--games", 1]
    report = json.loads(cli(*words, "--capture", tmp_path / "games", expect=0).stdout)
    assert len(report["wins"]) == len(SEATS[game])
    assert report["head"] == json.loads(cli(*words, expect=0).stdout)["head"]
    [file] = (tmp_path / "games").iterdir()
    assert "are as captured" in cli("repro", file, "--reference", expect=0).output
    assert "GameEnded" in cli("repro", file, "--list", expect=0).output
    with connect(REFERENCE, in_process=True) as engine:
        session = Session(
            engine,
            level_of(game.first_module),
            named_by(game.cards.filler, reference_subject(game).cards),
        )
        played = Playback(lambda game, **setup: session.new_game(**setup), file).play()
        assert played.winner == read_capture(file).log[-1]["winner"]
    file.write_text(file.read_text().replace(f'"game": "{game.name}",', ""))
    assert "damaged" in cli("repro", file, "--reference", expect=2).output


@each_game
def test_looking_ahead_wins_with_the_same_deck(cli, tmp_path, game):
    decks = json.loads((COURSE / "decks" / f"{game.first_module}-every-card.json").read_bytes())
    (file := tmp_path / "mirror.json").write_text(json.dumps(decks | {"p1": decks["p0"]}))
    words = ["simulate", file, "--reference", "--json", "--games", 8, "--p1", "look-ahead"]
    assert json.loads(cli(*words, expect=0).stdout)["wins"][1]["interval"][0] > 0.5


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        (STACK, {"game": "stak"}, 'Did you mean "stack"'),
        (STACK, {"p1": {"deck": ["Hired Hand"] * 5}}, 'no card "Hired Hand"'),
        (STACK, {"p1": {"class": "mage", "deck": ["Straw Double"] * 5}}, '"class" is not a key'),
        (STACK, {"p1": {"deck": ["Straw Double"] * 4}}, "at least 5"),
        (HEIST, {"p1": {"deck": ["Hired Hand"] * 5}}, 'has no "leaders"'),
        (HEIST, {"p1": {"leaders": ["Hired Hand"], "deck": ["Hired Hand"] * 5}}, "is a leader"),
        (HEIST, {"p2": {"leaders": [], "deck": ["Hired Hand"] * 5}}, '"p2" is not a key'),
    ],
)
def test_a_bad_deck_file_says_why(cli, tmp_path, game, changes, words):
    (file := deck_file(tmp_path, game)).write_text(
        json.dumps(json.loads(file.read_text()) | changes)
    )
    assert words in cli("simulate", file, "--reference", expect=2).output


@each_game
def test_a_deck_file_that_forgets_its_game_is_told_which(cli, tmp_path, game):
    file = deck_file(tmp_path, game)
    file.write_text(file.read_text().replace(f'"game": "{game.name}", ', ""))
    assert f'Add "game": "{game.name}"' in cli("simulate", file, "--reference", expect=2).output


def test_a_playback_is_given_the_optional_cards_that_its_capture_was_dealt(cli, tmp_path):
    decks = COURSE / "decks/23-three-at-the-ford.json"
    cli("simulate", decks, "--reference", "--games", 1, "--capture", tmp_path, expect=0)
    level = level_of(23)
    with connect(REFERENCE) as engine:
        session = Session(engine, level, read_course_cards(level.card_files))

        def new_game(game, **settings):
            return session.new_game(**settings)

        playback = Playback(new_game, next(tmp_path.glob("*.capture.json")))
        assert playback.capture.cards.keys() - {card["name"] for card in session.cards}
        assert playback.play(until=6).turn >= 1
