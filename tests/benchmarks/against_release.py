"""How many times as fast as release 0.1.0's does the reference play the benchmark decks?

    python tests/benchmarks/against_release.py [--rounds N]

Both engines are loaded into this process, and take turns at the same seeded games: set-up, listing
the legal actions and taking one at random, with the log on. They must end every game alike. Exits
with 1 if the ratio is under its limit. It needs this repository's history.
"""

import argparse
import gc
import importlib
import sys
import time
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from loop import checked_out_release

from cardwright.course.layout import SOLUTION
from cardwright.course.registry import default_game
from cardwright.documents.mentions import named_by
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import reference_subject

GAMES, LEAST = 60, 1.5


class LoadedEngine:
    def __init__(self, src, cards):
        sys.path.insert(0, str(src))
        self.harness = importlib.import_module("harness")
        self.library = self.harness.load_cards(cards, {})
        sys.path.pop(0)
        for name in [name for name in sys.modules if name.split(".")[0] in ("harness", "engine")]:
            del sys.modules[name]

    def play(self, setup):
        game, chance = self.harness.new_game(self.library, setup), Random(setup["seed"])
        while actions := self.harness.legal_actions(game):
            self.harness.act(game, actions[int(chance.random() * len(actions))])
        return game

    def cpu_seconds(self, setup):
        began = time.process_time()
        self.play(setup)
        return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=7)
    subject, decks = reference_subject(default_game()), decks_of(default_game())
    file = decks.read(Path(__file__).with_name("decks.json"), subject.cards)
    setups = [decks.opening(file, subject.cards, subject.level, n).setup for n in range(GAMES)]
    cards = named_by(setups, subject.cards)
    with TemporaryDirectory() as scratch:
        old = LoadedEngine(checked_out_release(Path(scratch)) / "solution" / "src", cards)
    new = LoadedEngine(SOLUTION / "src", cards)
    for setup in setups:
        assert old.harness.view(old.play(setup)) == new.harness.view(new.play(setup))
    gc.freeze()
    rounds = []
    for _ in range(parser.parse_args().rounds):
        pairs = [(old.cpu_seconds(setup), new.cpu_seconds(setup)) for setup in setups]
        rounds.append([sum(column) for column in zip(*pairs, strict=True)])
    ratios = sorted(before / now for before, now in rounds)
    before, now = (1000 * median(column) / GAMES for column in zip(*rounds, strict=True))
    print(f"{now:.2f} ms a game, against {before:.2f}: {median(ratios):.2f} times as fast", end=" ")
    print(f"({ratios[0]:.2f} to {ratios[-1]:.2f} by round; at least {LEAST})")
    return 0 if median(ratios) >= LEAST else 1


if __name__ == "__main__":
    sys.exit(main())
