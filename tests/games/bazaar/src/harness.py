"""The bazaar. Each turn offers a ware, and whoever buys one that spoils must dump another."""

import random
from copy import deepcopy

TURNS = 12
SHOWN = ("turn", "current", "winner", "players", "market", "cellar", "choice")


def load_cards(cards, schema):
    return {card["name"]: card for card in cards}


def list_cards(library):
    return [{"name": card["name"], "type": card["type"]} for card in library.values()]


def new_game(library, setup):
    game = {"library": library, "made": 0, "log": [{"event": "_Began", "setup": setup}]}
    game |= {"turn": 1, "current": 0, "winner": None, "choice": None}
    game |= {"players": [], "market": [], "cellar": []}
    chance = random.Random(setup["seed"])
    for seat in setup["players"]:
        deck = [_make(game, name) for name in seat["deck"]]
        if seat["shuffle"]:
            deck.sort(key=lambda _: chance.random())
        game["players"].append({"stall": [], "deck": deck, "coins": seat["coins"]})
    _offer(game)
    return game


def place(game, placement):
    game["log"].append({"event": "_Placed", "placement": placement})
    card, zone = _make(game, placement["name"]), placement["zone"]
    holder = game if zone == "market" else game["players"][placement["player"]]
    holder[zone].append(card)
    return card["id"]


def view(game):
    return deepcopy({"game": "bazaar"} | {key: game[key] for key in SHOWN})


def log(game):
    return deepcopy(game["log"])


def copy(game):
    return deepcopy(game)


def rebuild(library, events):
    game = new_game(library, events[0]["setup"])
    for event in events:
        if event["event"] == "_Placed":
            place(game, event["placement"])
        elif event["event"] == "_Acted":
            act(game, event["action"])
    return game


def legal_actions(game):
    if game["winner"] is not None:
        return []
    if game["choice"]:
        moves = [{"action": "choose", "cards": [card["id"]]} for card in game["market"]]
    else:
        coins = game["players"][game["current"]]["coins"]
        moves = [{"action": "buy", "card": c["id"]} for c in game["market"] if c["worth"] <= coins]
        moves += [{"action": "rest"}, *({"action": "haggle", "amount": n} for n in (1, 2))]
    return [move | {"player": game["current"]} for move in moves]


def why_not(game, action):
    if action in legal_actions(game):
        return None
    return {"code": "TooPoor" if action["action"] == "buy" else "NotAllowed", "message": "No."}


def act(game, action):
    if refusal := why_not(game, action):
        return refusal
    game["log"].append({"event": "_Acted", "action": action})
    side = game["players"][game["current"]]
    if action["action"] == "haggle":
        side["coins"] += action["amount"]
        _tell(game, "Haggled", amount=action["amount"])
    elif action["action"] == "choose":
        game["cellar"].append(_take(game, action["cards"][0]))
        game["choice"] = None
        _tell(game, "Dumped", cards=action["cards"], is_last=not game["market"])
    elif action["action"] == "buy":
        side["stall"].append(card := _take(game, action["card"]))
        side["coins"] -= card["worth"]
        _tell(game, "Bought", id=card["id"])
        if game["library"][card["name"]].get("spoils") and game["market"]:
            options = game["market"][:]
            game["choice"] = {"player": game["current"], "min": 1, "max": 1, "options": options}
            return None
    _end_turn(game)
    return None


def _end_turn(game):
    game["turn"] += 1
    game["current"] = (game["current"] + 1) % len(game["players"])
    if game["turn"] <= TURNS:
        _offer(game)
        return
    scores = [sum(card["worth"] for card in side["stall"]) for side in game["players"]]
    game["winner"] = scores.index(max(scores)) if scores.count(max(scores)) == 1 else "draw"
    game["log"].append({"event": "GameEnded", "winner": game["winner"]})


def _offer(game):
    if deck := game["players"][game["current"]]["deck"]:
        game["market"].append(card := deck.pop(0))
        _tell(game, "Offered", id=card["id"])


def _take(game, id):
    return game["market"].pop([card["id"] for card in game["market"]].index(id))


def _make(game, name):
    game["made"] += 1
    return {"id": game["made"], "name": name, "worth": game["library"][name]["worth"]}


def _tell(game, kind, **fields):
    game["log"].append({"event": kind, "player": game["current"], **fields})
