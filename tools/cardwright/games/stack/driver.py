"""A stack game as a test plays it, with the calls that make several moves."""

from collections.abc import Mapping

from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.games.stack.casting import StackCast, StackOutcome
from cardwright.games.stack.moves import StackMoves
from cardwright.games.stack.passing import Passer

__tracebackhide__ = True


class StackGame(StackMoves):
    def cast(self, card: int | str, player: int | None = None) -> StackCast:
        return StackCast(self, card, player)

    def pass_to(self, player: int) -> None:
        Passer(self).hand_priority_to(self._checked_player(player))

    def resolve_top(self) -> StackOutcome:
        top = self.top
        return StackOutcome.of(self, top, lambda: Passer(self).resolve({top}.intersection))

    def resolve_all(self) -> StackOutcome:
        bottom = self.stack[0] if self.stack else None
        return StackOutcome.of(self, bottom, lambda: Passer(self).resolve(bool))

    def advance_to(self, step: str) -> None:
        steps = self._definition.shapes["step"]
        if step not in steps:
            raise SetUpWrongly(f"The steps are {', '.join(steps)}, and not {step!r}.")
        turn = self.turn

        def has_come() -> bool:
            if self.turn != turn or steps.index(self.step) > steps.index(step):
                raise WrongResult(
                    f"The test goes on to the {step} step of turn {turn}, "
                    f"but the game is past it, in the {self.step} step of turn {self.turn}."
                )
            return self.step == step

        Passer(self).go_on_to(f"the {step} step", has_come)

    def next_turn(self) -> None:
        turn = self.turn
        Passer(self).go_on_to("the next turn", lambda: self.turn != turn)

    def attack_with(self, *attackers: int, target: int | None = None) -> None:
        if target is None and self.seats > 2:
            raise SetUpWrongly("With three players, say who is attacked: `target=game.player(1)`.")
        self.advance_to("attack")
        for attacker in attackers:
            self.order_attack(attacker, self.player(1 - self.current) if target is None else target)
        self.pass_priority()
        Passer(self).answer_what_it_can()

    def block_with(self, blocks: Mapping[int, int]) -> None:
        """Blocker -> attacker, in the order of declaration."""
        self.advance_to("block")
        undeclared = dict(blocks)
        for _ in range(self.seats):
            if self.step == "block":
                for blocker in [b for b in undeclared if self.controller(b) == self.to_act]:
                    self.block(blocker, undeclared.pop(blocker))
                self.pass_priority()
        if undeclared:
            name = self.labels[next(iter(undeclared))]
            raise WrongResult(f"The test blocks with {name}, but its player was never asked.")
        Passer(self).answer_what_it_can()


DRIVER = StackGame
