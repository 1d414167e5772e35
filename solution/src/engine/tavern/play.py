"""Playing a card from the hand: whether it may be played, and paying for it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.kernel.cards import Card, Json
from engine.kernel.commands import Command, Refusal, accepted, aimed
from engine.kernel.costs import pay_all
from engine.kernel.events import Event
from engine.kernel.frames import frame
from engine.kernel.game import Game
from engine.kernel.language import Context
from engine.kernel.ruleset import Ruleset
from engine.kernel.state import BOARD, HAND, NOWHERE, State
from engine.kernel.stats import stat
from engine.tavern.characters import is_minion
from engine.tavern.costs import (
    costs_refusal,
    note_play,
    requirement_refusal,
)
from engine.tavern.lifetimes import use_up_discounts
from engine.tavern.modes import in_mode, mode_refusal
from engine.tavern.phases import run_phases
from engine.tavern.play_phases import later_phases, put_in_zone
from engine.tavern.play_zones import PLAYABLE, leave_the_dead_behind, playable_from_any_zone
from engine.tavern.players import NOT_ENOUGH_MANA, hero, mana
from engine.tavern.secrets import secret_refusal
from engine.tavern.targeting import TargetChosen, legal_targets_for, targeting_refusal
from engine.tavern.zones import is_full


@dataclass
class Played(Event):
    player: int
    id: int
    cost: int

    @property
    def amount(self) -> int:  # full set
        return self.cost  # [set.paid]

    def apply(self, state: State) -> None:
        state.add_to_counter(hero(self.player), "mana", -self.cost)  # [cost.pay]
        state.move(self.id, NOWHERE)  # [play.leaves-hand]
        if state.entities[self.id].counter("countered"):  # module 18
            state.set_counter(self.id, "countered", 0)


@dataclass
class Play(Command):
    card: int
    position: int | None = None
    target: int | None = None  # module 05
    modes: Sequence[int] | None = None  # module 17

    @classmethod
    def legal(cls, game: Game, stem: Json) -> list[Json]:
        player, actions = stem["player"], []
        available, has_room = mana(game, player), not is_full(game, player, BOARD)
        for id in _playable_cards(game, player):
            if _card_refusal(game, id, available, has_room) is None:
                actions += _ways_to_play(game, stem, id)
        return actions

    def text(self, game: Game) -> Card:  # module 04
        if self.modes:  # module 17
            return in_mode(game.state.entities[self.card].card, self.modes[0])
        return game.state.entities[self.card].card

    def refusal(self, game: Game) -> Refusal | None:
        if self.card not in _playable_cards(game, self.player):  # [play.from-hand]
            return Refusal("NotInHand", f"Card {self.card} is not in your hand.")
        has_room = not is_full(game, self.player, BOARD)
        return (
            _card_refusal(game, self.card, mana(game, self.player), has_room)
            or self._position_refusal(game)
            or mode_refusal(game.state.entities[self.card].card, self.modes)  # module 17
            or requirement_refusal(game, self.card, self.text(game))  # module 15
        )

    def target_refusal(self, game: Game) -> Refusal | None:  # module 05
        text = self.text(game)
        return (
            targeting_refusal(game, self.card, text, self.target)
            or costs_refusal(game, self.card, text, self.begin)  # module 15
        )

    def legal_targets(self, game: Game) -> Sequence[int | None]:  # module 05
        text = self.text(game)
        targets = legal_targets_for(game, self.card, text)
        if text.costs:  # module 15
            return [id for id in targets if not replace(self, target=id).target_refusal(game)]
        return targets

    def _position_refusal(self, game: Game) -> Refusal | None:
        if self.position is None:
            return None
        if not is_minion(game, self.card):  # module 04
            return None
        right_end = len(game.state.zones[self.player, BOARD])
        if not 0 <= self.position <= right_end:  # [play.position]
            return Refusal("BadPosition", f"The position must be from 0 to {right_end}.")
        return None

    def perform(self, game: Game) -> None:
        game.push(frame(note_play, self.card))  # module 15
        run_phases(game, frame(_first_phase, self), *later_phases(game, self.card, self.text(game)))

    def begin(self, game: Game) -> None:
        """Pay the mana and take the card out of the hand."""
        cost = stat(game, self.card, "cost")
        leave_the_dead_behind(game, self.card)  # module 15
        if game.state.entities[self.card].targets:  # module 15
            game.emit(TargetChosen(self.card, ()))  # It has been played before.
        if self.target is not None:  # module 05
            game.emit(TargetChosen(self.card, (self.target,)))
        use_up_discounts(game, self.card)  # module 16
        game.emit(Played(self.player, self.card, cost))


def _card_refusal(game: Game, id: int, available: int, has_room: bool) -> Refusal | None:
    """The reason why a card cannot be played in any way, if there is one."""
    if stat(game, id, "cost") > available:  # [cost.pay]
        return NOT_ENOUGH_MANA
    if not has_room and game.state.entities[id].card.type == "minion":  # [effects.board-limit]
        return Refusal("BoardFull", "There is no room for another minion.")
    if "secret" in game.state.entities[id].card.stats:  # module 18
        return secret_refusal(game, id, game.state.entities[id].player)
    return None


def _ways_to_play(game: Game, stem: Json, id: int) -> list[Json]:
    action = {"action": "play", "player": stem["player"], "card": id}
    card = game.state.entities[id].card  # module 05
    if card.modes:  # module 17
        return accepted(game, stem, _in_each_mode(stem["player"], id, card))
    if card.requires or card.costs:  # module 15
        return accepted(game, stem, [Play(stem["player"], id)])
    if card.target:  # module 05
        return aimed(action, legal_targets_for(game, id, card))
    return [action]


def _in_each_mode(player: int, id: int, card: Card) -> list[Play]:  # module 17
    return [Play(player, id, modes=[mode]) for mode in range(len(card.modes))]


def _first_phase(game: Game, play: Play) -> None:  # module 04
    play.begin(game)
    if costs := play.text(game).costs:  # module 15
        pay_all(game, Context.of(game, play.card), costs)
    put_in_zone(game, play.card, play.position)


def _playable_cards(game: Game, player: int) -> Sequence[int]:
    """The cards that a player could play, if they could pay."""
    if game.state.active_abilities[PLAYABLE]:  # module 15
        return playable_from_any_zone(game, player)
    return game.state.zones[player, HAND]


RULES = Ruleset(events=(Played,), commands={"play": Play})
