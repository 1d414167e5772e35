"""A stack game as a test plays it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from cardwright.engines.connection import Json
from cardwright.engines.faults import SetUpWrongly, WrongResult
from cardwright.play.driver.canonical import Action
from cardwright.play.driver.game import Game, asked, tried
from cardwright.play.driver.layouts import STACK_STEPS
from cardwright.play.driver.reading import CombatReader, StepReader
from cardwright.play.driver.stack.casting import StackCast, StackOutcome
from cardwright.play.driver.stack.passing import Passer
from cardwright.play.driver.views import checked_id, checked_player

if TYPE_CHECKING:
    from cardwright.play.driver.session import Library

__tracebackhide__ = True


class StackGame(Game, CombatReader, StepReader):
    SEAT: ClassVar[dict[str, Any]] = {"mana": 10, "life": 20}
    _PLACEMENT: ClassVar[dict[str, Any]] = {"tapped": False, "damage": 0}
    _BLANK_ZONES = ("deck", "graveyard", "exile", "stack", "waiting", "player")

    @classmethod
    def start(
        cls, library: "Library", seats: Sequence[Json], chance: Json, mulligan: bool
    ) -> "StackGame":
        seats = [cls._seated(given, library.default_deck()) for given in seats]
        setup = {**chance, "players": seats}
        with library.naming(name for seat in seats for name in seat["deck"]):
            return cls(library, library.session.engine.new_game(library.handle, setup))

    # Set-up

    def summon(self, player: int, name: str, tapped: bool = False, damage: int = 0) -> int:
        if (tapped or damage) and self._library.file_of(name).get("type", "creature") != "creature":
            raise SetUpWrongly(f"Only a creature is tapped or damaged, and {name} is not one.")
        return checked_id(self._place(player, name, "board", tapped=tapped, damage=damage))

    def bury(self, player: int, name: str) -> int:
        return self.place(player, name, "graveyard")

    def place(self, player: int, name: str, zone: str) -> int:
        if zone not in (zones := ("hand", "board", "graveyard", "exile")):
            raise SetUpWrongly(f"A card is placed in one of {', '.join(zones)}, not {zone!r}.")
        return checked_id(self._place(player, name, zone))

    # Reading

    def life(self, player: int) -> int:
        return int(self._seat(player)["life"])

    def is_out(self, player: int) -> bool:
        return bool(self._seat(player)["out"])

    def exile(self, player: int) -> list[int]:
        return self._ids(player, "exile")

    def waiting(self, player: int) -> list[int]:
        return self._ids(player, "waiting")

    def tapped(self, card: int) -> bool:
        return bool(self._stat(card, "tapped"))

    def attacking(self, card: int) -> Any:
        return self._stat(card, "attacking")

    def blocking(self, card: int) -> Any:
        return self._stat(card, "blocking")

    def item(self, item: int) -> dict[str, Any]:
        """A spell or trigger, on the stack or waiting."""
        found = self._find(item, self.recent_view())
        if found.zone not in ("stack", "waiting"):
            raise self._misplaced(found, "stack item")
        return found.card

    @property
    def seats(self) -> int:
        return len(self.recent_view()["players"])

    @property
    def stack(self) -> list[int]:
        """Bottom first."""
        return [item["id"] for item in self.recent_view()["stack"]]

    @property
    def top(self) -> int:
        if not self.stack:
            raise WrongResult("The test wants the top of the stack, but the stack is empty.")
        return self.stack[-1]

    @property
    def numbers(self) -> list[int]:
        """The numbers that the open choice offers; nothing if none is open."""
        return list(self.choice["numbers"]) if self.choice else []

    # Actions as JSON

    def cast_action(self, card: int | str, player: int | None = None) -> Action:
        return self._card_action("cast", card, None, player)

    def pass_action(self, player: int | None = None) -> Action:
        return self._action("pass", player)

    def block_action(self, blocker: int, attacker: int, player: int | None = None) -> Action:
        ids = {"blocker": checked_id(blocker), "attacker": checked_id(attacker)}
        return self._action("block", player) | ids

    def announce_action(self, *numbers: int, player: int | None = None) -> Action:
        if any(type(number) is not int for number in numbers):
            raise SetUpWrongly(f"Give plain numbers, one by one, and not {numbers!r}.")
        return self._action("announce", player) | {"numbers": list(numbers)}

    # One move

    def begin_cast(self, card: int | str) -> int:
        self.must(action := self.cast_action(card))
        return checked_id(action["card"])

    def pass_priority(self) -> None:
        self.must(self.pass_action())

    def block(self, blocker: int, attacker: int) -> None:
        self.must(self.block_action(blocker, attacker))

    def announce(self, *numbers: int) -> None:
        self.must(self.announce_action(*numbers))

    try_cast, can_cast = tried(cast_action), asked(cast_action)
    try_pass, can_pass = tried(pass_action), asked(pass_action)
    try_block, can_block = tried(block_action), asked(block_action)
    try_announce, can_announce = tried(announce_action), asked(announce_action)

    # Several moves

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
        if step not in STACK_STEPS:
            raise SetUpWrongly(f"The steps are {', '.join(STACK_STEPS)}, and not {step!r}.")
        turn = self.turn

        def has_come() -> bool:
            if self.turn != turn or STACK_STEPS.index(self.step) > STACK_STEPS.index(step):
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

    def _checked_player(self, player: int) -> int:
        # Placing needs no view, so only a doubtful player costs one.
        return checked_player(player, 2 if player in (0, 1) else self.seats)
