"""Bot games between random legal decks of the sets. CI plays a slice; for a whole run:

python tests/reference/sets/test_random_decks.py 10000 [SET | mixed]

Half of an expansion's deck is that expansion's, and the rest Classic. A mixed deck is of them all.
"""

import csv
import itertools
import json
import sys
from functools import cache, partial
from multiprocessing import Pool
from random import Random

import pytest

from cardwright.course.card_sets import sets_of
from cardwright.course.layout import SETS
from cardwright.course.registry import default_game
from cardwright.engines.direct_reference import DirectReference
from cardwright.play.bots.strategies import default_bot
from cardwright.play.bots.whole_games import moves
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import reference_subject
from cardwright.play.match import Match

pytestmark = pytest.mark.proof


def read_rows(name):
    with (SETS / name / "set.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


ROWS = {each.name: read_rows(each.name) for each in sets_of(default_game())}
ROWS["mixed"] = [row for rows in ROWS.values() for row in rows]
CLASSES = sorted({row["class"] for row in ROWS["classic"]} - {"neutral"})
PAIRINGS = list(itertools.product(CLASSES, repeat=2))
LIMITS = {"hand": 10, "board": 7, "secrets": 5}


@cache
def reference():
    subject, engine = reference_subject(default_game()), DirectReference()
    return subject, engine, engine.load_cards(subject.cards, subject.schema)


def copies_for(hero_class, mode):
    return [
        row["name"]
        for row in ROWS[mode]
        if row["class"] in (hero_class, "neutral")
        for _ in range(1 if row["rarity"] == "legendary" else 2)
    ]


def legal_deck(hero_class, chance, mode):
    parts = {mode: 30} if mode in ("classic", "mixed") else {mode: 15, "classic": 15}
    hands = (chance.sample(copies_for(hero_class, each), size) for each, size in parts.items())
    return {"class": hero_class, "deck": [name for hand in hands for name in hand]}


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


def play(mode, seed):
    """Plays one game, checks it after every action, replays it, and gives the cards played."""
    subject, engine, library = reference()
    chance, classes = Random(seed), PAIRINGS[seed % len(PAIRINGS)]
    decks = {f"p{seat}": legal_deck(each, chance, mode) for seat, each in enumerate(classes)}
    start = decks_of(default_game()).opening(decks, subject.cards, subject.level, seed)
    match, commands, played = Match.start(engine, library, start), [], set()
    view = match.view()
    for action in moves(match, [default_bot] * 2, seed, mulligan=True):
        if action["action"] == "play":
            hand = view["players"][action["player"]]["hand"]
            played |= {card["name"] for card in hand if card["id"] == action["card"]}
        try:
            match.act(action)
            check_invariants(view := match.view())
        except Exception as error:
            raise AssertionError(f"{mode} seed {seed} fails at {action}") from error
        commands.append(action)
    log = json.loads(json.dumps(engine.log(match.handle)))
    again = Match.start(engine, library, start)
    for action in commands:
        again.act(action)
    assert engine.log(again.handle) == log, f"{mode} seed {seed} replays differently"
    assert engine.view(engine.rebuild(library, log)) == view, (
        f"{mode} seed {seed} rebuilds differently"
    )
    return played


def never_played(mode, played):
    return sorted({row["name"] for row in ROWS[mode]}.difference(*played))


# Seeds ten apart give each class both seats in nine games. The share is of cards left unplayed.
@pytest.mark.parametrize(
    "mode, seeds, share",
    [
        ("classic", range(len(PAIRINGS)), 0.2),
        ("naxxramas", range(0, 90, 10), 0.3),
        ("goblins-vs-gnomes", range(0, 270, 10), 0.3),
        ("mixed", range(0, 270, 10), 0.6),
    ],
)
def test_games_of_every_class_play_out_and_replay(mode, seeds, share):
    unplayed = never_played(mode, [play(mode, seed) for seed in seeds])
    assert len(unplayed) < share * len(ROWS[mode]), unplayed


if __name__ == "__main__":
    games, mode = int(sys.argv[1]), [*sys.argv[2:], "classic"][0]
    if mode not in ROWS:
        sys.exit(f"Give one of: {', '.join(ROWS)}.")
    with Pool() as pool:
        played = pool.imap_unordered(partial(play, mode), range(games), chunksize=50)
        unplayed = never_played(mode, played)
    print(f"{games} games with no error; {len(unplayed)} cards never played", *unplayed, sep="\n")
    sys.exit(bool(unplayed))
