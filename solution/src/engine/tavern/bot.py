"""A bot that looks one move ahead, in a game from which it has first taken what it may not know."""

from dataclasses import dataclass

from engine.kernel import commands
from engine.kernel.cards import Card, Json
from engine.kernel.decks import DECK
from engine.kernel.dice import DiceSet
from engine.kernel.events import PrivateEvent
from engine.kernel.game import Game
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, HAND, State
from engine.tavern.players import hero
from engine.tavern.table import attack, health
from engine.tavern.zones import SECRETS

_UNKNOWN = Card(name="(unknown)", type="spell", stats={"cost": 0})
_WIN = 10_000


@dataclass
class Forgotten(PrivateEvent):
    """These cards become blanks. It happens only in a game that the bot is imagining."""

    ids: tuple[int, ...]

    def apply(self, state: State) -> None:
        state.library = state.library.plus(_UNKNOWN)
        for id in self.ids:
            state.update(id, card=_UNKNOWN, abilities=(), enchantments=(), counters={})


def suggest_action(game: Game) -> Json | None:
    actions = commands.legal_actions(game)  # [bot.legal]
    if not actions:
        return None
    known = _as_known_to(game, actions[0]["player"])
    # On a tie it ends the turn, or it could repeat a free and useless action for ever.
    return max(actions, key=lambda each: (_score(known, each), each["action"] == "end_turn"))


def _as_known_to(game: Game, player: int) -> Game:
    """A copy of the game without what this player may not know.

    A plain copy would tell the bot what it will draw, roll and set off. [bot.fair]
    """
    known, them, zones = game.copy(), opponent(player), game.state.zones
    hidden = (*zones[player, DECK], *zones[them, DECK], *zones[them, HAND], *zones[them, SECRETS])
    offered = choice.options if (choice := game.state.choice) else ()
    known.emit(Forgotten(tuple(id for id in hidden if id not in offered)))
    known.emit(DiceSet(0, ()))
    return known


def _score(known: Game, action: Json) -> int:
    after, player = known.copy(), action["player"]
    if action["action"] != "end_turn":
        commands.act(after, action)
    if after.state.winner is not None:  # [bot.lethal]
        return _WIN if after.state.winner == player else -_WIN
    return _strength(after, player) - _strength(after, opponent(player))  # [bot.strong]


def _strength(game: Game, player: int) -> int:
    board = sum(attack(game, id) + health(game, id) for id in game.state.zones[player, BOARD])
    life = health(game, hero(player)) + game.state.entities[hero(player)].counter("armor")
    return 3 * board + 2 * life + len(game.state.zones[player, HAND])
