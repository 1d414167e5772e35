"""Bot games between random legal decks of the whole set. CI plays a slice; for the whole run:

python tests/reference/classic/test_random_decks.py 10000
"""

import csv
import itertools
import json
import sys
from functools import cache
from multiprocessing import Pool
from random import Random

import pytest

from cardwright.course.layout import SOLUTION
from cardwright.course.registry import default_game
from cardwright.engines.direct_reference import DirectReference
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.match import Match

pytestmark = pytest.mark.proof

with (SOLUTION / "sets" / "classic" / "set.csv").open(encoding="utf-8", newline="") as file:
    SET = list(csv.DictReader(file))
CLASSES = sorted({row["class"] for row in SET} - {"neutral"})
PAIRINGS = list(itertools.product(CLASSES, repeat=2))
LIMITS = {"hand": 10, "board": 7, "secrets": 5}


@cache
def reference():
    subject, engine = reference_subject(default_game()), DirectReference()
    return subject, engine, engine.load_cards(subject.cards, subject.schema)


def legal_deck(hero_class, chance):
    copies = [
        row["name"]
        for row in SET
        if row["class"] in (hero_class, "neutral")
        for _ in range(1 if row["rarity"] == "legendary" else 2)
    ]
    return {"class": hero_class, "deck": chance.sample(copies, 30)}


def check_invariants(view):
    ids = []
    for side in view["players"]:
        held = [card for card in (side["hero"], side["weapon"], side["power"]) if card]
        ids += [card["id"] for card in held]
        ids += [card["id"] for zone in (*LIMITS, "deck", "graveyard") for card in side[zone]]
        assert all(len(side[zone]) <= limit for zone, limit in LIMITS.items())
        assert 0 <= side["mana"] <= 10 and 0 <= side["crystals"] <= 10
        assert side["hero"]["armor"] >= 0
        assert all(card["cost"] >= 0 for card in side["hand"])
        for character in (side["hero"], *side["board"]):
            assert character["attack"] >= 0 and character["health"] <= character["max_health"]
            assert character["health"] > 0 or view["winner"] is not None or view["choice"]
        assert side["weapon"] is None or side["weapon"]["durability"] > 0 or view["choice"]
    assert len(ids) == len(set(ids))


def play(seed):
    """Plays one game, checks it after every action, replays it, and gives the cards played."""
    subject, engine, library = reference()
    chance, classes = Random(seed), PAIRINGS[seed % len(PAIRINGS)]
    decks = {"p0": legal_deck(classes[0], chance), "p1": legal_deck(classes[1], chance)}
    start = decks_of(default_game()).opening(decks, subject.cards, subject.level, seed)
    match, commands, played = Match.start(engine, library, start), [], set()
    view = match.view()
    for action in moves(match, [default_bot] * 2, seed, mulligan=True):
        if action["action"] == "play":
            hand = view["players"][action["player"]]["hand"]
            played |= {card["name"] for card in hand if card["id"] == action["card"]}
        match.act(action)
        commands.append(action)
        check_invariants(view := match.view())
    log = json.loads(json.dumps(engine.log(match.handle)))
    again = Match.start(engine, library, start)
    for action in commands:
        again.act(action)
    assert engine.log(again.handle) == log, f"seed {seed} replays differently"
    assert engine.view(engine.rebuild(library, log)) == view, f"seed {seed} rebuilds differently"
    return played


def test_every_pairing_of_classes_plays_out_and_replays():
    played = set().union(*map(play, range(len(PAIRINGS))))
    assert len(played & {row["name"] for row in SET}) > 0.8 * len(SET)


if __name__ == "__main__":
    games = int(sys.argv[1])
    with Pool() as pool:
        played = set().union(*pool.imap_unordered(play, range(games), chunksize=50))
    unplayed = sorted({row["name"] for row in SET} - played)
    print(f"{games} games with no error; {len(unplayed)} cards never played", *unplayed, sep="\n")
    sys.exit(bool(unplayed))
