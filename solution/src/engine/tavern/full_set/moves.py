"""Moving any card from any zone to any other, on either side."""

from dataclasses import dataclass

from engine.kernel.decks import DECK, GRAVEYARD
from engine.kernel.dice import roll
from engine.kernel.entities import Entity
from engine.kernel.events import Event, Moved, PrivateEvent
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context, Effects, Selector, run_effects
from engine.kernel.ruleset import Ruleset
from engine.kernel.seats import opponent
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.kernel.zone_changes import Renewed, ReturnedToHand
from engine.tavern.death import destroy
from engine.tavern.effects import summon_by_effect
from engine.tavern.full_set.new_cards import HELD
from engine.tavern.identity import ControlChanged, change_sides
from engine.tavern.play_area import WEAPON, in_play
from engine.tavern.secrets import SecretPlaced, is_secret, secret_refusal
from engine.tavern.targeting import keep_target
from engine.tavern.weapons import equip
from engine.tavern.zone_changes import AddedToHand, add_to_hand
from engine.tavern.zones import SECRETS, finish_summon, is_full, summon

# Not zones, but places to which a card may be sent: whichever zone it works from, and none at all.
PLAY, GONE = "play", "gone"
_WORKING = (BOARD, WEAPON, SECRETS)


@dataclass
class Lifted(PrivateEvent):
    """A card is taken up, to be put down on this player's side within the same step."""

    id: int
    player: int

    def apply(self, state: State) -> None:
        state.move(self.id, NOWHERE)
        state.update(self.id, player=self.player)


@dataclass
class Sent(Event):
    """A card goes to a deck, to a graveyard without dying, or out of the game."""

    player: int
    id: int
    zone: str
    # How many cards lie above it in a deck.
    depth: int | None = None

    def apply(self, state: State) -> None:
        state.move(self.id, NOWHERE if self.zone == GONE else self.zone, self.depth)


@dataclass
class Repositioned(PrivateEvent):
    id: int
    position: int

    def apply(self, state: State) -> None:
        state.move(self.id, state.entities[self.id].zone, self.position)


def send_to_deck(game: Game, id: int, at: str) -> None:
    """For a card that is in no zone. [set.into-deck]"""
    player = game.state.entities[id].player
    size = len(game.state.zones[player, DECK])
    depth = roll(game, size + 1) if at == "random" else 0 if at == "top" else size
    game.emit(Sent(player, id, DECK, depth))


def _can_move(card: Entity) -> bool:
    return card.card.type in HELD and card.zone != NOWHERE


def _lift(game: Game, card: Entity, player: int, to: str) -> None:
    """Take a card up, and leave behind what it is not to keep. [set.move-state]"""
    game.emit(Lifted(card.id, player))
    if to != PLAY or card.zone == GRAVEYARD:
        game.emit(Renewed(card.id))


@dataclass(frozen=True)
class Move:
    cards: Selector
    # None for the kind of place that each is in now.
    to: str | None
    # Whether to your side or to your opponent's. None for each card's own.
    friendly: bool | None = None
    at: str = "random"
    then: Effects = ()

    def apply(self, game: Game, context: Context) -> None:
        ids = dict.fromkeys(self.cards.select(game, context))
        game.push(*[frame(_move_one, self, id, context) for id in ids])  # [set.move]


def _move_one(game: Game, move: Move, id: int, context: Context) -> None:
    card = game.state.entities[id]
    sides = {None: card.player, True: context.player, False: opponent(context.player)}
    player, now = sides[move.friendly], PLAY if card.zone in _WORKING else card.zone
    to = move.to or now
    if not _can_move(card) or (to == now != DECK and player == card.player):
        return
    if to == PLAY:
        has_arrived = _into_play(game, card, player, context)
    elif to == HAND:
        has_arrived = _into_hand(game, card, player)
    else:
        _lift(game, card, player, to)
        if to == DECK:
            send_to_deck(game, id, move.at)
        else:
            game.emit(Sent(player, id, to))
        has_arrived = True
    if to != PLAY:
        keep_target(game, card)
    if has_arrived:
        run_effects(game, move.then, context._replace(it=id))


def _into_hand(game: Game, card: Entity, player: int) -> bool:
    was_in_play = in_play(game, card.id)
    if was_in_play and is_full(game, player, HAND):  # [set.no-room]
        destroy(game, card.id)
        return False
    _lift(game, card, player, HAND)
    if was_in_play:
        game.emit(ReturnedToHand(player, card.id))
    else:
        add_to_hand(game, card.id)
    return game.state.entities[card.id].zone == HAND


def _into_play(game: Game, card: Entity, player: int, context: Context) -> bool:
    if card.zone == BOARD:
        return change_sides(game, card.id, player)
    if not _has_room(game, card, player):  # [set.no-room]
        if card.zone == SECRETS:
            game.emit(Sent(card.player, card.id, GRAVEYARD))
        return False
    _lift(game, card, player, PLAY)
    if card.card.type == "minion":
        summon_by_effect(game, card.id, context._replace(player=player))
    elif card.card.type == "weapon":
        equip(game, card.id)
    else:  # One that was waiting already keeps its place in the order of play.
        game.emit(Moved(card.id, SECRETS) if card.zone == SECRETS else SecretPlaced(card.id))
    return True


def _has_room(game: Game, card: Entity, player: int) -> bool:
    if card.card.type == "spell":
        return is_secret(game, card.id) and secret_refusal(game, card.id, player) is None
    return card.card.type == "weapon" or not is_full(game, player, BOARD)


@dataclass(frozen=True)
class Swap:
    one: Selector
    other: Selector

    def apply(self, game: Game, context: Context) -> None:
        """Both move in one step, so a full hand and a full board are no obstacle. [set.swap]"""
        ids = [*self.one.select(game, context)[:1], *self.other.select(game, context)[:1]]
        if len(set(ids)) < 2:
            return
        one, other = (game.state.entities[id] for id in ids)
        if not (_fits(one, other.zone) and _fits(other, one.zone)):
            return
        # Each card, the one whose place it takes, and that place. The board's is filled last.
        moves = [
            (card, old, game.state.zones[old.player, old.zone].index(old.id))
            for card, old in ((one, other), (other, one))
        ]
        moves.sort(key=lambda move: (move[1].zone == BOARD, move[2]))
        if one.zone == other.zone == BOARD:
            _swap_on_the_board(game, moves)
            return
        for card, old, _ in moves:
            _lift(game, card, old.player, PLAY if old.zone == BOARD else old.zone)
        for card, old, position in moves:
            _put_down(game, card, old, position)


def _fits(card: Entity, zone: str) -> bool:
    is_fit = card.card.type == "minion" if zone == BOARD else zone in (HAND, DECK, GRAVEYARD)
    return is_fit and _can_move(card)


def _swap_on_the_board(game: Game, moves: list[tuple[Entity, Entity, int]]) -> None:
    for card, old, _ in moves:
        if card.player != old.player:
            game.emit(ControlChanged(old.player, card.id))
    for card, _, position in moves:
        game.emit(Repositioned(card.id, position))


def _put_down(game: Game, card: Entity, old: Entity, position: int) -> None:
    if old.zone == BOARD:
        summon(game, card.id, position)
        finish_summon(game, card.id)
        return
    if old.zone == HAND:
        game.emit((ReturnedToHand if card.zone == BOARD else AddedToHand)(old.player, card.id))
    else:
        game.emit(Sent(old.player, card.id, old.zone, position))
    keep_target(game, card)


_SIDES = {None: None, "friendly": True, "enemy": False}

RULES = Ruleset(
    events=(Lifted, Sent, Repositioned),
    words={
        "effect.move": lambda read, it: Move(
            read.selector(it["cards"]),
            it["to"],
            _SIDES[it.get("side")],
            it.get("at", "random"),
            read.effects(it.get("then", ())),
        ),
        "effect.swap": lambda read, it: Swap(read.selector(it["one"]), read.selector(it["other"])),
    },
)
