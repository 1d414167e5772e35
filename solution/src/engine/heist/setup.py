"""Set-up, which refuses any table that could not arise in play. [heist.setup]"""

from engine.errors import EngineError
from engine.heist.gear import GearPlaced
from engine.heist.prizes import SIZES, DieMade
from engine.heist.rules import HEIST
from engine.heist.table import FACE_DOWN, GEAR, LEADERS, crew
from engine.kernel.cards import Card, Json, Library
from engine.kernel.decks import DECK, GRAVEYARD, deal, draw_if_any
from engine.kernel.events import CounterSet
from engine.kernel.game import Game
from engine.kernel.primitives import create, start_game
from engine.kernel.seats import seat_players
from engine.kernel.state import BOARD, HAND
from engine.kernel.zone_changes import Relocated

_MOST_LEADERS = 3
_HIDDEN = {"zone": FACE_DOWN, "spent": False, "host": None}
_ZONES = {
    "leader": (FACE_DOWN, LEADERS, BOARD),
    "unit": (DECK, HAND, GRAVEYARD, BOARD),
    "gear": (DECK, HAND, GRAVEYARD, GEAR),
    "program": (DECK, HAND, GRAVEYARD),
}


def new_game(library: Library, settings: Json) -> Game:
    game = start_game(HEIST, library, settings)
    seat_players(game, settings)
    deal(game, settings, draw_if_any)
    dice: list[DieMade] = []
    for player, seat in enumerate(settings["players"]):
        for name in seat["deck"]:
            _check_zone(library[name], DECK)
        for name in seat["face_down"]:
            place(game, {"name": name, "player": player, **_HIDDEN})
        game.emit(CounterSet(player, "credits", seat["credits"]))
        dice += [DieMade(player, player, sides, None) for sides in seat["supply"]]
        dice += [DieMade(player, die["owner"], die["sides"], die["value"]) for die in seat["haul"]]
    _check_dice(dice)
    for die in dice:
        game.emit(die)
    return game


def place(game: Game, placement: Json) -> int:
    """Put a new copy of a card in a zone.

    Every check comes before the first event, so a refusal leaves the game as it was.
    """
    card, player = game.state.library[placement["name"]], placement["player"]
    zone, host = placement["zone"], placement["host"]
    _check_zone(card, zone)
    _require(not placement["spent"] or zone in (BOARD, LEADERS), f"Nothing is spent in {zone}.")
    hosts = crew(game, player) if zone == GEAR else (None,)
    _require(host in hosts, "Gear in play, and nothing else, has one of its crew as a host.")
    if card.type == "leader":
        _check_room_for_leader(game, card, player)
    id = create(game, card.name, player)
    game.emit(Relocated(id, zone) if host is None else GearPlaced(id, host))
    game.emit(CounterSet(id, "spent", int(placement["spent"])))
    return id


def _check_zone(card: Card, zone: str) -> None:
    fits = zone in _ZONES[card.type] and (zone != BOARD or "power" in card.stats)
    _require(fits, f"{card.name} cannot be in the zone {zone}.")


def _check_room_for_leader(game: Game, new: Card, player: int) -> None:
    own = (each.card for each in game.state.entities.values() if each.player == player)
    leaders = [card.name for card in own if card.type == "leader"]
    _require(new.name not in leaders, f"Player {player} has {new.name} already.")
    _require(len(leaders) < _MOST_LEADERS, f"Player {player} has {_MOST_LEADERS} leaders already.")


def _check_dice(dice: list[DieMade]) -> None:
    named = [(die.owner, die.sides) for die in dice]
    for die in dice:
        name = f"Player {die.owner}'s d{die.sides}"
        _require(die.sides in SIZES, f"{name} does not exist.")
        _require(named.count((die.owner, die.sides)) == 1, f"{name} is named twice.")
        _require(die.value is None or 1 <= die.value <= die.sides, f"{name} has no {die.value}.")


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise EngineError("BadSetup", otherwise)
