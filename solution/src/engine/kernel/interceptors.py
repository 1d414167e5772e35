"""Interceptors: abilities that change what is about to happen, before it is a fact."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple, Protocol

from engine.kernel.abilities import Ability
from engine.kernel.contributions import OPERATIONS
from engine.kernel.filters import Filter
from engine.kernel.full_set.bounds import LARGEST_NUMBER, exert
from engine.kernel.game import Game
from engine.kernel.language import Condition, Context, Effects, Value, run_effects


class Proposal(NamedTuple):
    """Something that has not happened yet. It is never logged, so nothing can trigger on it."""

    kind: str
    source: int
    target: int | None
    amount: int


class Change(Protocol):
    @property
    def rank(self) -> int:
        """When it applies: lowest rank first, so that order of play cannot alter a total."""

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        """What happens instead. `None` means that nothing does."""


@dataclass(frozen=True)
class Replace:
    kind: str
    rank: ClassVar[int] = 0

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        return proposal._replace(kind=self.kind)


@dataclass(frozen=True)
class Adjust:
    operation: str
    amount: int

    @property
    def rank(self) -> int:
        return 1 if self.operation == "multiply" else 2

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        adjusted = OPERATIONS[self.operation](proposal.amount, self.amount)
        adjusted = min(adjusted, LARGEST_NUMBER)  # full set
        return proposal._replace(amount=max(0, adjusted))  # [intercept.adjust]


@dataclass(frozen=True)
class Prevent:
    rank: ClassVar[int] = 3

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        return None


@dataclass(frozen=True)
class Cap:  # full set
    """Lowers an amount to a value. Unlike the other changes, it reads the interceptor's context."""

    limit: Value
    rank: ClassVar[int] = 3

    def lower(self, game: Game, context: Context, proposal: Proposal) -> Proposal:
        limit = self.limit.evaluate(game, context)  # [set.cap]
        return proposal._replace(amount=min(proposal.amount, limit))

    def apply_to(self, game: Game, proposal: Proposal) -> Proposal | None:
        return proposal


@dataclass(frozen=True)
class Interceptor(Ability):
    """An ability that changes proposals. Its key is the kind of proposal that it looks at."""

    sources: Filter
    targets: Filter
    change: Change
    conditions: tuple[Condition, ...] = ()  # module 18
    effects: Effects = ()  # module 18
    # What cannot wait for the end of the step, as `effects` do.
    at_once: Effects = ()  # module 18

    def applies(self, game: Game, context: Context, proposal: Proposal) -> bool:
        if not all(each.holds(game, context) for each in self.conditions):  # module 18
            return False
        if proposal.target is not None and not self.targets.matches(game, context, proposal.target):
            return False
        return self.sources.matches(game, context, proposal.source)


def intercept(game: Game, proposal: Proposal) -> Proposal | None:
    """Pass a proposal by each interceptor once, and give what is left of it. [intercept.order]"""
    if not (interceptors := game.state.active_abilities[proposal.kind]):
        return proposal
    exert(game, 4 * len(interceptors))  # full set
    in_order = sorted(
        interceptors,
        key=lambda entry: (entry[1].change.rank, game.state.entities[entry[0]].order_of_play),
    )
    for holder, interceptor in in_order:
        context = Context.of(game, holder)
        context = context._replace(subject=proposal.target, amount=proposal.amount)  # module 18
        if proposal.amount > 0 and interceptor.applies(game, context, proposal):
            for effect in interceptor.at_once:  # module 18
                effect.apply(game, context)
            run_effects(game, interceptor.effects, context)  # module 18
            if isinstance(interceptor.change, Cap):  # full set
                proposal = interceptor.change.lower(game, context, proposal)
            changed: Proposal | None = interceptor.change.apply_to(game, proposal)
            if changed is None or changed.kind != proposal.kind:
                return changed
            proposal = changed
    return proposal
