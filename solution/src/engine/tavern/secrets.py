"""Secrets: ordinary triggers and interceptors, in a zone that the opponent cannot see."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from engine.kernel.abilities import Ability
from engine.kernel.arrivals import mark_arrival
from engine.kernel.cards import Card
from engine.kernel.commands import Refusal
from engine.kernel.decks import GRAVEYARD
from engine.kernel.entities import Entity
from engine.kernel.events import Event, PrivateEvent
from engine.kernel.filters import Filter
from engine.kernel.frames import Frame
from engine.kernel.game import Game
from engine.kernel.interceptors import Interceptor
from engine.kernel.language import Condition, Context, Effects, Reader, Selector, run_effects
from engine.kernel.ruleset import Reaction, Ruleset
from engine.kernel.selectors import ThatMuch
from engine.kernel.serialization import EventWithRecords
from engine.kernel.state import BOARD, State
from engine.kernel.triggers import Trigger
from engine.kernel.variables import Variable
from engine.tavern.death import is_dying
from engine.tavern.play_area import in_play, is_character
from engine.tavern.zones import SECRETS, is_full, successor

_ANY_FIRED = Variable(False)


@dataclass
class SecretPlaced(PrivateEvent):
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, SECRETS)
        mark_arrival(state, self.id)
        state.set_counter(self.id, "sprung", 0)


@dataclass
class Revealed(Event):
    player: int
    id: int

    def apply(self, state: State) -> None:
        state.move(self.id, GRAVEYARD)  # [secret.once]


@dataclass
class Countered(Event):
    id: int

    def apply(self, state: State) -> None:
        state.set_counter(self.id, "countered", 1)
        if state.entities[self.id].zone != GRAVEYARD:
            state.move(self.id, GRAVEYARD)


@dataclass
class Redirected(Event):
    """An attacker or a spell gets a new target. Both carry theirs, so one event turns either."""

    id: int
    target: int

    def apply(self, state: State) -> None:
        state.update(self.id, targets=(self.target,))  # [secret.redirect]


@dataclass
class MinionPlayed(PrivateEvent):
    id: int


def is_secret(game: Game, id: int) -> bool:
    return "secret" in game.state.entities[id].card.stats


def secret_refusal(game: Game, id: int, player: int) -> Refusal | None:
    cards = game.state.entities
    waiting = [cards[other].card.name for other in game.state.zones[player, SECRETS]]
    if cards[id].card.name in waiting:  # [secret.once]
        return Refusal("DuplicateSecret", "You already have that Secret.")
    if is_full(game, player, SECRETS):  # [secret.limit]
        return Refusal("TooManySecrets", "There is no room for another Secret.")
    return None


def unless_countered(game: Game, spell: int, phase: Frame) -> None:
    if not game.state.entities[spell].counter("countered"):  # [secret.cancel]
        function, arguments = phase
        function(game, *arguments)


def announce_minion(game: Game, id: int) -> None:
    id = successor(game, id)  # module 19
    if game.state.entities[id].zone == BOARD:  # [secret.after-play]
        game.announce(MinionPlayed(id))


@dataclass(frozen=True)
class OpponentsTurn:
    def holds(self, game: Game, context: Context) -> bool:
        return game.state.current != context.player  # [secret.opponent-turn]


@dataclass(frozen=True)
class SubjectRemains:
    """Holds if no earlier trigger has dealt with the attacker or card. [secret.needs-effect]"""

    def holds(self, game: Game, context: Context) -> bool:
        assert context.subject is not None
        subject = game.state.entities[context.subject]
        if subject.card.type == "spell":
            return not subject.counter("countered")
        return in_play(game, subject.id) and not is_dying(game, subject.id)


@dataclass(frozen=True)
class Once:
    """Holds until the Secret has fired.

    One step may hold many hits, and the Secret is not revealed until after it. [secret.once]
    """

    def holds(self, game: Game, context: Context) -> bool:
        return not game.state.entities[context.source].counter("sprung")


@dataclass
class SecretFired(EventWithRecords):
    """A Secret has intercepted, and has these effects to run when the step ends."""

    effects: Effects
    context: Context

    def apply(self, state: State) -> None:
        state.set_counter(self.context.source, "sprung", 1)
        _ANY_FIRED.set(state, True)


@dataclass(frozen=True)
class FireSecret:
    effects: Effects

    def apply(self, game: Game, context: Context) -> None:
        game.emit(SecretFired(self.effects, context))


def run_fired_secrets(game: Game, events: Sequence[Event]) -> None:
    """Push the effects of the Secrets that intercepted during this step.

    These are pushed after the step's triggers, and so run before them. [secret.cancel]
    """
    for event in reversed(events):
        if type(event) is SecretFired:
            run_effects(game, event.effects, event.context)


@dataclass(frozen=True)
class Reveal:
    def apply(self, game: Game, context: Context) -> None:
        if game.state.entities[context.source].zone == SECRETS:
            game.emit(Revealed(context.player, context.source))


@dataclass(frozen=True)
class CounterSpell:
    def apply(self, game: Game, context: Context) -> None:
        if context.subject is not None:
            subject = game.state.entities[context.subject]
            if subject.card.type == "spell" and not subject.counter("countered"):
                game.emit(Countered(subject.id))


@dataclass(frozen=True)
class Redirect:
    to: Selector

    def apply(self, game: Game, context: Context) -> None:
        targets = [id for id in self.to.select(game, context) if is_character(game, id)]
        if targets and context.subject is not None and _is_aimed(game, context.subject):
            game.emit(Redirected(context.subject, targets[0]))


def _is_aimed(game: Game, id: int) -> bool:
    """Whether a card has a target, and is a spell or is still in play."""
    card = game.state.entities[id]
    return bool(card.targets) and (card.card.type == "spell" or in_play(game, id))


@dataclass(frozen=True)
class AimedAt:
    filter: Filter

    def passes(self, game: Game, context: Context, entity: Entity) -> bool:
        return any(self.filter.matches(game, context, id) for id in entity.targets)


def _in_secret(ability: Ability) -> Ability:
    if not isinstance(ability, Trigger | Interceptor):
        return ability
    if ability.zone != BOARD:  # full set
        return ability  # It works from a hand, a deck or a graveyard, as on any card.
    conditions: tuple[Condition, ...] = (OpponentsTurn(), Once(), *ability.conditions)
    if isinstance(ability, Trigger) and ability.pattern.name in ("attacks", "played", "afterPlay"):
        conditions += (SubjectRemains(),)
    effects: Effects = (Reveal(), *ability.effects)
    if isinstance(ability, Interceptor):
        ability, effects = replace(ability, at_once=(FireSecret(effects),)), ()
    return replace(ability, zone=SECRETS, conditions=conditions, effects=effects)


def _as_secret(read: Reader, _: bool) -> list[Callable[[Card], Card]]:
    def reshape(card: Card) -> Card:
        abilities = tuple(map(_in_secret, card.abilities))
        return replace(card, stats={**card.stats, "secret": 1}, abilities=abilities)

    return [reshape]


RULES = Ruleset(
    events=(SecretPlaced, Revealed, Countered, Redirected, MinionPlayed, SecretFired),
    words={
        "card.secret": _as_secret,
        "effect.counter": lambda read, _: CounterSpell(),
        "effect.redirect": lambda read, it: Redirect(read.selector(it["to"])),
        "filter.aimedAt": lambda read, it: AimedAt(read.filter(it)),
        "value.thatMuch": lambda read, _: ThatMuch(),
    },
    after_step=(Reaction(run_fired_secrets, waits_for=_ANY_FIRED),),
)
