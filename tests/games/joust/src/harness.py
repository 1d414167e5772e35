"""A whole engine for the joust: the shorter lance is unhorsed, and three glory wins."""

from copy import deepcopy as copy  # noqa: F401 (a call of the contract)
from random import Random

GLORY_TO_WIN = 3
LAST_TURN = 30


def load_cards(cards, schema):
    return {card["name"]: card for card in cards}


def list_cards(library):
    return [{"name": name, "type": card["type"]} for name, card in library.items()]


def new_game(library, setup):
    game = {"library": library, "turn": 1, "current": 0, "winner": None, "players": [], "ids": 0}
    game["log"] = [{"event": "Began", "setup": setup}]
    dice = Random(setup["seed"])
    for seat in setup["players"]:
        deck = [_knight(game, name) for name in seat["deck"]]
        if seat["shuffle"]:
            dice.shuffle(deck)
        hand, deck = deck[: seat["draw"]], deck[seat["draw"] :]
        side = {"glory": seat["glory"], "lists": [], "hand": hand, "deck": deck, "unhorsed": []}
        game["players"].append(side)
    return game


def place(game, placement):
    game["log"].append({"event": "Placed", "placement": placement})
    knight = _knight(game, placement["name"])
    game["players"][placement["player"]][placement["zone"]].append(knight)
    return knight["id"]


def view(game):
    return {"game": "joust", **{key: game[key] for key in ("turn", "current", "winner", "players")}}


def log(game):
    return game["log"]


def rebuild(library, events):
    game = new_game(library, events[0]["setup"])
    for event in events:
        if event["event"] == "Placed":
            place(game, event["placement"])
        elif event["event"] == "Acted":
            act(game, event["action"])
    return game


def legal_actions(game):
    if game["winner"] is not None:
        return []
    me = game["current"]
    own, rival = game["players"][me], game["players"][1 - me]
    plays = [{"action": "play", "card": card["id"]} for card in own["hand"]]
    tilts = [
        {"action": "attack", "attacker": mine["id"], "target": theirs["id"]}
        for mine in own["lists"]
        for theirs in rival["lists"]
    ]
    return [each | {"player": me} for each in (*plays, *tilts, {"action": "end_turn"})]


def why_not(game, action):
    if action in legal_actions(game):
        return None
    code = "NotAllowed" if action["player"] == game["current"] else "NotYourTurn"
    return {"code": code if game["winner"] is None else "GameOver", "message": "No."}


def act(game, action):
    if refusal := why_not(game, action):
        return refusal
    game["log"].append({"event": "Acted", "action": action})
    {"play": _play, "attack": _tilt, "end_turn": _end_turn}[action["action"]](game, action)
    return None


def _play(game, action):
    side = game["players"][action["player"]]
    side["hand"].remove(knight := _find(side["hand"], action["card"]))
    side["lists"].append(knight)
    game["log"].append({"event": "Played", "player": action["player"], "id": knight["id"]})


def _tilt(game, action):
    me, sides = action["player"], game["players"]
    knights = {
        me: _find(sides[me]["lists"], action["attacker"]),
        1 - me: _find(sides[1 - me]["lists"], action["target"]),
    }
    victor = max(knights, key=lambda player: knights[player]["lance"])
    sides[1 - victor]["lists"].remove(fallen := knights[1 - victor])
    sides[1 - victor]["unhorsed"].append(fallen)
    sides[victor]["glory"] += 1
    game["log"].append({"event": "Unhorsed", "id": fallen["id"], "source": knights[victor]["id"]})
    if sides[victor]["glory"] == GLORY_TO_WIN:
        _end(game, victor)


def _end_turn(game, action):
    if game["turn"] == LAST_TURN:
        _end(game, "draw")
        return
    game["turn"] += 1
    game["current"] = 1 - game["current"]
    side = game["players"][game["current"]]
    if side["deck"]:
        side["hand"].append(side["deck"].pop(0))
    game["log"].append({"event": "TurnStarted", "player": game["current"]})


def _end(game, winner):
    game["winner"] = winner
    game["log"].append({"event": "GameEnded", "winner": winner})


def _knight(game, name):
    game["ids"] += 1
    return {"id": game["ids"], "name": name, "lance": game["library"][name]["lance"]}


def _find(zone, id):
    return next(card for card in zone if card["id"] == id)
