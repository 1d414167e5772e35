"""Casting a spell by declaring what is meant, and reading what it changed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from cardwright.engines.faults import SetUpWrongly
from cardwright.games.stack.intents import Answerer, Intents
from cardwright.games.stack.moves import StackMoves
from cardwright.games.stack.passing import Passer
from cardwright.play.driver.casting import Outcome
from cardwright.play.views import checked_id, checked_player

__tracebackhide__ = True


class StackOutcome(Outcome):
    @classmethod
    def of(cls, game: StackMoves, card: int | None, moves: Callable[[], None]) -> "StackOutcome":
        before, logged = game.recent_view(), len(game.log())
        moves()
        return cls(game, card, before, game.recent_view(), game.log()[logged:])

    def life_delta(self, player: int) -> int:
        return self._player_delta(player, "life")

    def mana_delta(self, player: int) -> int:
        return self._player_delta(player, "mana")


@dataclass(frozen=True)
class StackCast:
    """Nothing happens until `resolve` or `put_on_stack`."""

    game: StackMoves
    card: int | str
    player: int | None = None
    intents: Intents = field(default_factory=Intents)

    def modes(self, *indices: int) -> "StackCast":
        return self._once("modes", modes=indices)

    def x(self, number: int) -> "StackCast":
        return self._once("x", x=number)

    def target(self, *targets: int) -> "StackCast":
        for target in targets:
            # An id that came from the driver is never a plain int.
            if type(target) is int and target in range(self.game.seats):
                raise SetUpWrongly(
                    f"A target is an id. For a player, give `game.player({target})`."
                )
        return self._with(targets=(*self.intents.targets, *map(checked_id, targets)))

    def pay_with(self, *creatures: int) -> "StackCast":
        return self._with(payers=(*(self.intents.payers or ()), *map(checked_id, creatures)))

    def ordering(self, *triggers: int | str) -> "StackCast":
        """Which go on the stack first, and so resolve last."""
        return self._with(order=(*self.intents.order, *triggers))

    def bottom(self, *cards: int | str) -> "StackCast":
        return self._once("bottom", bottom=cards)

    def top(self, *cards: int | str) -> "StackCast":
        """Highest first."""
        return self._with(top=(*self.intents.top, *cards))

    def choosing(self, *cards: int | str) -> "StackCast":
        """Answers the next discard or pick with these cards, or with none."""
        return self._with(answers=(*self.intents.answers, cards))

    def until_choice(self) -> "StackCast":
        """Stops at the first choice that has no declared answer."""
        return self._with(stops=True)

    def put_on_stack(self) -> int:
        spell = self._in_hand()
        self._play(spell, lambda stack: False)
        return spell

    def resolve(self) -> StackOutcome:
        spell = self._in_hand()
        beneath = set(self.game.stack)
        return StackOutcome.of(
            self.game, spell, lambda: self._play(spell, lambda stack: set(stack) - beneath)
        )

    def _in_hand(self) -> int:
        if self.player is not None:
            Passer(self.game).hand_priority_to(checked_player(self.player, self.game.seats))
        return checked_id(self.game.cast_action(self.card)["card"])

    def _play(self, spell: int, has_more: Callable[[list[int]], object]) -> None:
        game, answerer = self.game, Answerer(self.game, self.intents)
        name = game.name(spell) if game.zone_of(spell) else ""
        game.begin_cast(spell)
        answerer.finish_casting(spell, game.library.file_of(name))
        Passer(game, answerer).resolve(has_more)
        answerer.require_all_used()

    def _once(self, call: str, **declared: Any) -> "StackCast":
        if getattr(self.intents, call) is not None:
            raise SetUpWrongly(f"This cast declares `.{call}(...)` twice. Keep one.")
        return self._with(**declared)

    def _with(self, **declared: Any) -> "StackCast":
        return replace(self, intents=replace(self.intents, **declared))
