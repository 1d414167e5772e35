"""What a test has declared, and how each declaration comes to answer a choice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cardwright.engines.faults import Fault, SetUpWrongly, WrongResult
from cardwright.games.stack.moves import StackMoves
from cardwright.play.board import question
from cardwright.play.views import checked_id, open_choice
from cardwright.support.json_values import JsonLike

__tracebackhide__ = True

# Cards, each by its id or its name.
Cards = tuple[int | str, ...]


@dataclass(frozen=True)
class Intents:
    modes: tuple[int, ...] | None = None
    x: int | None = None
    targets: tuple[int, ...] = ()
    payers: tuple[int, ...] | None = None
    order: Cards = ()
    bottom: Cards | None = None
    top: Cards = ()
    # One for each discard or pick that is to open, in order.
    answers: tuple[Cards, ...] = ()
    # Nothing is answered by default, and nothing that is missing is an error.
    stops: bool = False


class Answerer:
    """Spends one cast's declarations. With none, it gives just the defaults."""

    def __init__(self, game: StackMoves, intents: Intents | None = None) -> None:
        intents = intents or Intents()
        self._game, self._intents = game, intents
        self._modes, self._payers, self._bottom = intents.modes, intents.payers, intents.bottom
        self._x = None if intents.x is None else (intents.x,)
        self._targets, self._answers = list(intents.targets), list(intents.answers)
        self._order, self._top = list(intents.order), list(intents.top)
        # The players who have filled a slot, and so may fill another.
        self._aimed_at: list[int] = []
        self._slots_filled = 0
        self._spell: int | None = None
        self._file: JsonLike = {}

    def finish_casting(self, spell: int, file: JsonLike) -> None:
        self._spell, self._file = spell, file
        while (choice := self._choice()) and self._is_for_casting(choice):
            if not self.answer():
                if self._intents.stops:
                    return
                raise self._undeclared(choice)
            if self._slots_filled > self._slots() + len(self._intents.targets):
                raise self._undeclared(choice)  # A player could fill slots for ever.
        # A player whom the spell took is not left over for its triggers.
        self._spell, self._aimed_at = None, []
        if self._modes is not None or self._x or self._payers:
            self.require_all_used()

    def answer(self) -> bool:
        """Answers the open choice, if there is one and something to answer it with."""
        if (choice := self._choice()) is None:
            return False
        game, defaults = self._game, not self._intents.stops
        match choice["about"]:
            case "modes" if self._modes is not None:
                game.announce(*self._modes)
                self._modes = None
            case "x" if self._x is not None:
                game.announce(*self._x)
                self._x = None
            case "target" if (target := self._take_target()) is not None:
                game.choose(target)
            case "payment" if self._payers is not None or (defaults and choice["min"] == 0):
                game.choose(*self._payers or ())
                self._payers = None
            case "order" if (first := self._take_first(self._order, choice)) is not None:
                game.choose(first)
            case "top" if (first := self._take_first(self._top, choice)) is not None:
                game.choose(first)
            case "bottom" if self._bottom is not None or defaults or self._top:
                action = game.choose_action(*self._bottom or ())
                self._bottom = None
                self._spend_last(self._top, choice, action["cards"])
                game.must(action)
            case "discard" | "pick" if self._answers:
                game.choose(*self._answers.pop(0))
            case _:
                return False
        return True

    def require_all_used(self) -> None:
        for call, left, card_could_use_it in self._unused():
            labels: Mapping[Any, str] = {} if call in ("modes", "x") else self._game.labels
            said = ", ".join(labels.get(each, repr(each)) for each in left)
            message = f"The test declares `.{call}({said})`, which was never used."
            if not card_could_use_it:
                raise SetUpWrongly(f"{message} {self._file['name']} does not ask for that.")
            if choice := self._choice():
                message += f"\nThe game stopped here: {question(choice, self._game.labels)}."
            raise WrongResult(message)

    def _unused(self) -> Iterator[tuple[str, Sequence[int | str], bool]]:
        file = self._file
        if self._modes is not None:
            yield "modes", self._modes, not file or "modes" in file
        if self._x is not None:
            yield "x", self._x, not file or "x" in file
        if self._payers:
            yield "pay_with", self._payers, not file or "muster" in file
        lists: dict[str, Sequence[int | str]]
        lists = {"target": self._targets, "ordering": self._order, "top": self._top}
        yield from ((call, left, True) for call, left in lists.items() if left)
        if self._bottom is not None:
            yield "bottom", self._bottom, True
        yield from (("choosing", answer, True) for answer in self._answers)

    def _choice(self) -> dict[str, Any] | None:
        return open_choice(self._game.recent_view())

    def _is_for_casting(self, choice: JsonLike) -> bool:
        about = choice["about"]
        return about in ("modes", "x", "payment") or (
            about == "target" and choice["source"] == self._spell
        )

    def _take_target(self) -> int | None:
        legal = self._game.options
        target = next((each for each in (*self._targets, *self._aimed_at) if each in legal), None)
        if target is None:
            return None
        if target in self._targets:
            self._targets.remove(target)
            if self._game.zone_of(target) == "player":
                self._aimed_at.append(target)
        self._slots_filled += 1
        return target

    def _take_first(self, declared: list[int | str], choice: JsonLike) -> int | None:
        """The first that is declared and on offer, or by default the first on offer."""
        options = choice["options"]
        first = self._spend(declared, options)
        if first is None and options and not self._intents.stops:
            first = options[0]["id"]
        if first is not None:
            self._spend_last(declared, choice, [first])
        return first

    def _spend_last(self, declared: list[int | str], choice: JsonLike, picked: list[int]) -> None:
        """Nobody is asked about the last one left, but a test may list it all the same."""
        if len(left := [each for each in choice["options"] if each["id"] not in picked]) == 1:
            self._spend(declared, left)

    def _spend(self, declared: list[int | str], options: Sequence[JsonLike]) -> int | None:
        for wanted in declared:
            for option in options:
                if wanted in (option["id"], option["name"], self._source_of(option["id"])):
                    declared.remove(wanted)
                    found: int = option["id"]
                    return found
        return None

    def _source_of(self, option: int) -> Any:
        game = self._game
        return game.item(option)["source"] if game.zone_of(option) == "waiting" else None

    def _slots(self) -> int:
        modes = self._file.get("modes", ())
        chosen = [mode for at, mode in enumerate(modes) if at in (self._intents.modes or ())]
        return sum(len(text.get("targets", ())) for text in (self._file, *chosen))

    def _undeclared(self, choice: JsonLike) -> Fault:
        """The card's own text says whether the engine was right to ask."""
        about, file, labels = choice["about"], self._file, self._game.labels
        spell, asked = (
            labels.get(checked_id(self._spell), "The spell"),
            question(dict(choice), labels),
        )
        needs, call, is_due = {
            "modes": ("its modes", "modes", "modes" in file and self._intents.modes is None),
            "x": ("its X", "x", "x" in file and self._intents.x is None),
            "payment": ("creatures to help pay", "pay_with", "muster" in file),
            "target": (
                f"a target for slot {self._slots_filled + 1}",
                "target",
                self._slots_filled < self._slots(),
            ),
        }[about]
        if not is_due:
            return WrongResult(f"The game asks for {needs}, which {spell} does not need: {asked}.")
        if about == "target" and (unfit := [*self._targets, *self._aimed_at]):
            names = ", ".join(labels.get(each, f"#{each}") for each in unfit)
            return WrongResult(
                f"{spell} needs {needs}, and none that the test has left is on offer ({names}).\n"
                f"The game says: {asked}."
            )
        # How much mana falls short is the engine's own sum, so the test may be right.
        blame = WrongResult if about == "payment" else SetUpWrongly
        return blame(
            f"{spell} needs {needs}, and the test declared none. Add `.{call}(...)`.\n"
            f"The game says: {asked}."
        )
