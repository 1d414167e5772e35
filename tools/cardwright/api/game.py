"""A game in progress, on any engine."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cardwright.api.actions import Action, LegalActions
from cardwright.api.errors import EngineFaultError, engine_faults
from cardwright.api.running import Running
from cardwright.engines.connection import Refusal, refusal_in
from cardwright.engines.reply_shapes import Part
from cardwright.play.board import board_lines
from cardwright.play.captures.capture import write_capture
from cardwright.play.captures.recording import Recording
from cardwright.play.endings import why_it_ended
from cardwright.play.engine_under_test import Subject
from cardwright.play.events import Event
from cardwright.play.hidden_cards import fog_view
from cardwright.play.masking import Mask
from cardwright.play.views import View, labels_in, player_to_act
from cardwright.support.errors import BadInput
from cardwright.support.json_values import Json


@dataclass(frozen=True)
class Outcome:
    # A player's number, or None for a draw.
    winner: int | None
    # Empty if the game's definition has no `[[endings]]` that fit.
    reason: str

    def __str__(self) -> str:
        result = "A draw." if self.winner is None else f"Player {self.winner} won."
        return f"{result} {self.reason}".rstrip()


class Game:
    """One game, from `Engine.new_game` or `Engine.load_game`. It prints as the whole table."""

    def __init__(self, running: Running, subject: Subject, recording: Recording) -> None:
        """`subject` has just the cards that the game's library was loaded with."""
        self._running, self._subject, self._recording = running, subject, recording
        self._level = recording.opening.level
        # It goes on growing, since the log names cards that have left the table.
        self._labels: dict[int, str] = {}
        self._mask = Mask(self._level, self._labels)
        self._legal: LegalActions | None = None
        self._fault: str | None = None
        running.keep(recording.match)
        self._look()

    @property
    def seed(self) -> int:
        """With the same engine, cards and decks, `new_game(seed=...)` begins this game again."""
        return int(self._recording.opening.setup["seed"])

    @property
    def turn(self) -> int:
        return int(self._view["turn"])

    @property
    def to_act(self) -> int | None:
        """The player whose move it is, which need not be their turn. None once the game is over."""
        return player_to_act(self._view)

    @property
    def legal_actions(self) -> LegalActions:
        if self._legal is None:
            with self._asking():
                match = self._recording.match
                legal = [self._mask.action(Part(a, "legal_actions")) for a in match.actions()]
            self._legal = LegalActions(legal, self._view, self._level)
        return self._legal

    @property
    def outcome(self) -> Outcome | None:
        """None while the game goes on."""
        if (winner := self._view["winner"]) is None:
            return None
        sentences = why_it_ended(self._level.game, self.view(), self._recording.log)
        said = ("".join(map(_in_words, pieces)) for pieces in sentences)
        reason = " ".join(sentence[:1].upper() + sentence[1:] for sentence in said)
        return Outcome(None if winner == "draw" else winner, reason)

    @property
    def log(self) -> list[Event]:
        """The public events so far. Each has a `kind`, and the contract's fields."""
        with self._asking():
            match = self._recording.match
            return self._mask.log(match.engine.log(match.handle))

    def view(self, player: int | None = None) -> dict[str, Any]:
        """The contract's view. Given a player, it has None for each card that they may not see."""
        if player not in (None, *(seats := range(len(self._view["players"])))):
            raise BadInput(f"There is no player {player!r}.", f"Give 0 to {seats[-1]}.")
        view: Json = json.loads(json.dumps(self._view))
        return view if player is None else fog_view(view, player, self._level.game)

    def act(self, action: str | Mapping[str, Any]) -> Action:
        """Takes an action, given as an `Action`, as text or as the contract's dict, and returns it.

        After a MalformedActionError, IllegalActionError or AmbiguousActionError, nothing changed.
        """
        found = self.legal_actions.find(action, self._why_not)
        with self._asking():
            self._legal = None
            self._recording.act(dict(found))
            self._look()
        return found

    def copy(self) -> "Game":
        """A game that goes on as this one would, dice and all, and has no effect on it."""
        with self._asking():
            other = Game(self._running, self._subject, self._recording.copy())
        other._labels |= self._labels
        return other

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a capture, for `Engine.load_game` or `cardwright repro`, even after a fault."""
        capture = self._recording.capture(self._subject.cards, self._fault, self._subject.added)
        write_capture(capture, Path(path))

    def __copy__(self) -> "Game":
        return self.copy()

    def __deepcopy__(self, _seen: object) -> "Game":
        return self.copy()

    def __str__(self) -> str:
        return "\n".join(board_lines(self._view))

    def __repr__(self) -> str:
        state = "over" if self.to_act is None else f"player {self.to_act} to act"
        return f"<Game of {self._level.game.name}, seed {self.seed}: turn {self.turn}, {state}>"

    def _look(self) -> None:
        self._view: View = self._mask.view(self._recording.view)
        self._labels |= labels_in(self._view)

    def _why_not(self, action: Json) -> Refusal | None:
        with self._asking():
            match = self._recording.match
            return refusal_in(match.engine.call("why_not", match.handle, action))

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """A fault may leave a game half changed, so nothing more is asked about that game."""
        if self._fault is not None:
            raise EngineFaultError(f"This game cannot go on. {self._fault}")
        self._running.require_holding(self._recording.match)
        try:
            with engine_faults():
                yield
        except EngineFaultError as error:
            self._fault = error.cause
            raise


def _in_words(piece: str | Json) -> str:
    if isinstance(piece, str):
        return piece
    return f"player {piece['owner']}'s" if "owner" in piece else f"player {piece['player']}"
