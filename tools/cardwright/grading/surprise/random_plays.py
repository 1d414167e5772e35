"""Making up a play for a card: a random position, then moves that the reference allows."""

from dataclasses import replace
from random import Random

from cardwright.course.contract import ID_FIELDS, contract_through
from cardwright.grading.surprise.drop import course_cards
from cardwright.grading.surprise.proof import References
from cardwright.play.driver.canonical import Renumbering
from cardwright.play.driver.session import Session
from cardwright.play.driver.views import open_choice
from cardwright.play.scenarios.results import Json, Snapshot
from cardwright.play.scenarios.setup import require_living_minions, set_up
from cardwright.play.scenarios.steps import OPS, attempt
from cardwright.play.scenarios.table import PLAYERS, Table

_MOST_STEPS = 10
_MOST_TRIES = 25
# A longer chain is no fairer a test, and nobody could follow it in a report.
_MOST_EVENTS = 120
_BOARD_SIZES = (1, 2, 3, 3, 4, 6)
_DECK_SIZES = (0, 1, 4, 4)
_HAND_SIZES = (3, 3, 3, 8)


def position(card: Json, module: int, random: Random) -> Json:
    """Either side holds the card. The rest lean to the module's own, and to the game's limits."""
    known, earlier = course_cards(module), course_cards(module - 1)
    view = contract_through(module).view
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
        side: Json = {"board": [*map(placed, board)], "hand": [{"card": c["name"]} for c in hand]}
        if "deck" in view["player"]:
            side["deck"] = [c["name"] for c in pick(random.choice(_DECK_SIZES), "minion", "spell")]
        if "mana" in view["player"]:
            side["mana"] = random.choice((6, 9, 10))
        if "hero" in view["player"]:
            side |= {"health": random.choice((6, 19, 27, 29)), "armor": random.choice((0, 0, 3))}
        for zone in ("board", "hand"):
            for index, entry in enumerate(side[zone], start=1):
                entry["as"] = f"{player}-{zone}-{index}"
        setup[player] = side
    return setup


def moves(
    engines: References, cards: list[Json], setup: Json, module: int, seed: int, random: Random
) -> list[Json]:
    """Only moves that no later module changes, as one does the killing of a minion before 07."""
    tables = []
    for engine in (engines.stage, engines.finished):
        engine.begin_test()
        tables.append(set_up(Session(engine, module, cards), setup, seed))
        require_living_minions(tables[-1], setup)
    steps: list[Json] = []
    legal = _legal_steps(tables[0]) if contract_through(module).actions else []
    for _ in range(_MOST_TRIES):
        if not legal or len(steps) == _MOST_STEPS:
            break
        step = chosen = _choose(legal, random)
        if "card" in step and random.random() < 0.15:  # Most likely a move to refuse.
            step = step | {"card": random.choice(sorted(tables[0].labels))}
        copies = [replace(table, game=table.game.copy()) for table in tables]
        now, later = (_outcome(copy, step) for copy in copies)
        if now == later and len(now.log) <= _MOST_EVENTS:
            steps.append(step | ({"refused": now.refusal} if now.refusal else {}))
            tables, legal = copies, _legal_steps(copies[0])
        else:
            legal.remove(chosen)
    return steps


def _outcome(table: Table, step: Json) -> Snapshot:
    refusal, numbering = attempt(table, step), Renumbering()
    return Snapshot("", refusal, numbering.view(table.view()), [*map(numbering.view, table.log())])


def _choose(legal: list[Json], random: Random) -> Json:
    """The new card, first in each hand, is played as soon as it can be."""
    if featured := [step for step in legal if step.get("card", "").endswith("-hand-1")]:
        return random.choice(featured)
    # By kind and then by card, or a minion's many positions would crowd out every other move.
    op = random.choice([step["op"] for step in legal if random.random() < 0.3] or ["end_turn"])
    alike = [step for step in legal if step["op"] == op] or legal
    card = random.choice(sorted({step.get("card", "") for step in alike}))
    return random.choice([step for step in alike if step.get("card", "") == card])


def _legal_steps(table: Table) -> list[Json]:
    """Those that a scenario file can hold, with a name for each card."""
    view = table.view()
    names = {id: label for label, id in table.labels.items()}
    powers = set()
    for player, side in zip(PLAYERS, view["players"], strict=True):
        names |= {side["hero"]["id"]: f"{player}:hero"} if "hero" in side else {}
        powers |= {side["power"]["id"]} if side.get("power") else set()
    offered = {card["id"]: card["name"] for card in (open_choice(view) or {}).get("options", ())}
    steps = []
    for action in table.game.legal_actions():
        op = action["action"]
        keys = {k: v for k, v in action.items() if k not in ("action", "player") and v is not None}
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
