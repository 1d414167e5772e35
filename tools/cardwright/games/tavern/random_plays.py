"""Random positions and moves in the tavern, for a card that nobody has written a test for."""

from random import Random

from cardwright.course.contract import ID_FIELDS
from cardwright.course.levels import Level
from cardwright.games.tavern.scenarios import OPS
from cardwright.play.scenarios.random_plays import RandomPlays
from cardwright.play.scenarios.table import Table
from cardwright.play.views import PLAYERS, open_choice
from cardwright.support.json_values import Json

_BOARD_SIZES = (1, 2, 3, 3, 4, 6)
_DECK_SIZES = (0, 1, 4, 4)
_HAND_SIZES = (3, 3, 3, 8)


class TavernRandomPlays(RandomPlays):
    def setup(self, card: Json, level: Level, known: Json, earlier: Json, random: Random) -> Json:
        """Either side holds the card. The numbers lean to the game's limits."""
        view = level.contract.view
        cast = [each for each in known.values() if each["type"] in ("minion", "spell")]

        def pick(count: int, *types: str) -> list[Json]:
            pool = [each for each in cast if each["type"] in types]
            weights = [1 if each["name"] in earlier else 5 for each in pool]
            return random.choices(pool, weights, k=count)

        def placed(minion: Json) -> Json:
            damage = random.randrange(minion["health"]) if random.random() < 0.4 else 0
            return {"card": minion["name"], **({"damage": damage} if damage else {})}

        setup = {}
        for player in PLAYERS:
            board = pick(random.choice(_BOARD_SIZES), "minion")
            if card["type"] == "minion" and random.random() < 0.6:
                board.insert(random.randint(0, len(board)), card)
            hand = [card, *pick(random.choice(_HAND_SIZES), "spell", "minion")]
            side: Json = {
                "board": [*map(placed, board)],
                "hand": [{"card": c["name"]} for c in hand],
            }
            if "deck" in view["player"]:
                side["deck"] = [
                    c["name"] for c in pick(random.choice(_DECK_SIZES), "minion", "spell")
                ]
            if "mana" in view["player"]:
                side["mana"] = random.choice((6, 9, 10))
            if "hero" in view["player"]:
                side |= {
                    "health": random.choice((6, 19, 27, 29)),
                    "armor": random.choice((0, 0, 3)),
                }
            for zone in ("board", "hand"):
                for index, entry in enumerate(side[zone], start=1):
                    entry["as"] = f"{player}-{zone}-{index}"
            setup[player] = side
        return setup

    def legal_steps(self, table: Table) -> list[Json]:
        view = table.view()
        names = {id: label for label, id in table.labels.items()}
        powers = set()
        for player, side in zip(PLAYERS, view["players"], strict=True):
            names |= {side["hero"]["id"]: f"{player}:hero"} if "hero" in side else {}
            powers |= {side["power"]["id"]} if side.get("power") else set()
        offered = {
            card["id"]: card["name"] for card in (open_choice(view) or {}).get("options", ())
        }
        steps = []
        for action in table.game.legal_actions():
            op = action["action"]
            keys = {
                k: v for k, v in action.items() if k not in ("action", "player") and v is not None
            }
            if keys.get("card") in powers:
                op = "power"
                del keys["card"]
            if "cards" in keys:
                step: Json = {"cards": [offered[card] for card in keys["cards"]]}
            else:
                step = {k: names.get(v) if k in ID_FIELDS else v for k, v in keys.items()}
            if op in OPS and step.keys() <= OPS[op].keys.keys() and None not in step.values():
                steps.append({"op": op, **step})
        return steps


RANDOM_PLAYS = TavernRandomPlays()
