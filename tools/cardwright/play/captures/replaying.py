"""Playing a capture's commands again, and finding the first point at which the game differs."""

from collections.abc import Callable
from dataclasses import dataclass

from cardwright.engines.faults import Fault
from cardwright.play.captures.capture import Capture
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.words import command_in_words, event_in_words
from cardwright.play.differences import first_differing
from cardwright.play.match import Match
from cardwright.play.places import as_action
from cardwright.support.text import printable

__tracebackhide__ = True


@dataclass(frozen=True)
class Divergence:
    # Counted from 1; 0 is the set-up.
    command: int
    # The first differing event, counted from 1 through the whole log.
    event: int
    expected: str
    actual: str
    # What stopped the engine, if that is why it logged nothing.
    fault: Fault | None = None


class Replay:
    def __init__(self, capture: Capture, start: Callable[[], Match]) -> None:
        self.capture = capture
        # The game as this engine plays it.
        self.recording = Recording(capture.opening)
        self._start = start

    @property
    def at(self) -> int:
        """How many commands have been played."""
        return len(self.recording.marks) - 1

    def run(self, until: int | None = None) -> Divergence | None:
        """Plays on to the end, or through command `until`. Stops at the first divergence."""
        last = len(self.capture.commands)
        for number in range(self.at + 1, (last if until is None else until) + 1):
            try:
                divergence = self._play(number) or self._compare(number)
                if divergence is None and number == last and self.capture.error:
                    self.recording.match.actions()  # That may be the call that crashed.
            except Fault as fault:
                divergence = self._stopped(number, "nothing", fault)
            if divergence:
                return divergence
        return None

    def explain(self, divergence: Divergence) -> str:
        number = divergence.command
        during = "set-up"
        if number:
            during = f"command {number}, {command_in_words(self.capture.commands[number - 1])}"
        if divergence.fault and self.capture.error and number == len(self.capture.commands):
            return f"The captured crash is still there. It comes at {during}:\n{divergence.fault}"
        lines = [
            f"The first differing event is number {divergence.event}, during {during}.",
            f"  captured:  {divergence.expected}",
            f"  replayed:  {divergence.actual}",
        ]
        return "\n".join([*lines, str(divergence.fault or "")]).rstrip()

    def events_of(self, number: int) -> tuple[list[str], list[str]]:
        """In words: what the last command played should have logged, and what it did."""
        capture, played = self.capture, self.recording
        marks = [0, *capture.marks, len(capture.log)]
        captured = capture.log[marks[number] : marks[number + 1]]
        return (
            [event_in_words(event, capture.names) for event in captured],
            [event_in_words(event, played.names) for event in played.log[marks[number] :]],
        )

    def _play(self, number: int) -> Divergence | None:
        if number == 0:
            self.recording.begin(self._start())
            return None
        try:
            action = as_action(self.capture.commands[number - 1], self.recording.view)
        except KeyError as place:
            return self._stopped(number, f"nothing: there is no {printable(place.args[0])}")
        self.recording.act(action)
        return None

    def _compare(self, number: int) -> Divergence | None:
        capture = self.capture
        if number == len(capture.marks):  # The command that crashed, and so has no events.
            return None
        first = capture.marks[number - 1] if number else 0
        expected, actual = self.events_of(number)
        if (index := first_differing(expected, actual)) is None:
            return None
        should, was = ([*side, "nothing more"][index] for side in (expected, actual))
        return Divergence(number, first + index + 1, should, was)

    def _stopped(self, number: int, actual: str, fault: Fault | None = None) -> Divergence:
        done, log = len(self.recording.log), self.capture.log
        expected = event_in_words(log[done], self.capture.names) if done < len(log) else "nothing"
        return Divergence(number, done + 1, expected, actual, fault)
