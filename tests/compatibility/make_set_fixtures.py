"""Records what `test_classic_is_as_released.py` compares with. Run it with release 0.1.0's Python:

python tests/compatibility/make_set_fixtures.py CHECKOUT_OF_THE_RELEASE
"""

import json
import lzma
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

CORRECTED = ["Cenarius", "Onyxia", "Redemption", "Shadowform"]
DECK = [*CORRECTED, "Innervate", "Innervate", "Innervate", "Onyxia", "Wisp", "Wisp"]


def run(*arguments):
    command = [sys.executable, "-m", "cardwright", *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True).stdout


def capture():
    with TemporaryDirectory() as folder:
        side = {"class": "druid", "deck": DECK}
        (decks := Path(folder, "decks.json")).write_text(json.dumps({"p0": side, "p1": side}))
        run("simulate", decks, "--reference", "--games", 1, "--capture", folder)
        return next(Path(folder).glob("*.capture.json")).read_text()


def main(checkout):
    sys.path.insert(0, str(Path(checkout, "solution/src")))
    harness, released = import_module("harness"), import_module("cardwright.driver.subject")
    deal = import_module("cardwright.playing.dealer").deal
    games = import_module("cardwright.course.games")
    subjects = {
        game.name: released.reference_subject(game)
        for game in (games.TAVERN, games.STACK, games.HEIST)
    }
    library = harness.load_cards(subjects["tavern"].cards, {"x-game": "tavern"})
    seat = {"deck": CORRECTED, "shuffle": False, "draw": 4, "mana": 10, "health": 30, "armor": 0}
    setup = {"seed": 0, "rolls": [], "mulligan": False}
    game = harness.new_game(library, setup | {"players": [seat | {"hero": None, "bonus": []}] * 2})
    recorded = {
        "deals": {
            name: [deal(subject, seed, None, None).opening.setup for seed in range(12)]
            for name, subject in subjects.items()
        },
        "census": json.loads(run("census", "--reference", "--classic", "--json", "battlecry")),
        "capture": capture(),
        "save": harness.save(game),
    }
    file = Path(__file__).with_name("sets-of-0.1.0.json.xz")
    file.write_bytes(lzma.compress(json.dumps(recorded).encode()))


if __name__ == "__main__":
    main(sys.argv[1])
