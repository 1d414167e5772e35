"""Playing the same commands on two engines, as far as their first difference."""

from dataclasses import dataclass

from cardwright.analysis.simulation.decks import opening
from cardwright.analysis.simulation.running import Plan
from cardwright.course.schema import card_schema
from cardwright.engines.connection import Engine
from cardwright.play.bots.games import moves
from cardwright.play.bots.players import BOTS
from cardwright.play.captures.capture import Capture
from cardwright.play.captures.match import Match
from cardwright.play.captures.places import Json, as_command, places_in
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.replaying import Replay
from cardwright.play.captures.words import command_in_words
from cardwright.play.driver.canonical import Renumbering
from cardwright.play.driver.views import View
from cardwright.play.scenarios.differences import require_same_view
from cardwright.play.scenarios.results import Mismatch

# An action on the reference, after the view in which it was taken.
Move = tuple[View, Json]


@dataclass(frozen=True)
class Difference:
    message: str
    # The reference's game.
    capture: Capture
    moves: list[Move]


def first_difference(plan: Plan, number: int, own: Engine, reference: Engine) -> Difference | None:
    subject, seed = plan.subject, plan.seed_of(number)
    start = opening(plan.decks, subject.cards, subject.module, seed)

    def begin(engine: Engine) -> Match:
        engine.begin_test()
        library = engine.shared_library(subject.cards, card_schema(subject.module))
        return Match.start(engine, library, start)

    recording, made, offers = Recording(start), [], []
    recording.begin(match := begin(reference))
    for action in moves(match, [BOTS[bot] for bot in plan.bots], seed, start.has_mulligan):
        made.append((recording.view, action))
        offers.append(_offered(recording))
        recording.act(action)
    capture, views = recording.capture(subject.cards), [*(view for view, _ in made), recording.view]
    replay = Replay(capture, lambda: begin(own))
    for at, (view, offer) in enumerate(zip(views, [*offers, set()], strict=True)):
        if divergence := replay.run(at):
            return Difference(replay.explain(divergence), capture, made[:at])
        try:
            expected, actual = (Renumbering().view(each) for each in (view, replay.recording.view))
            require_same_view(expected, actual, f"After command {at}")
        except Mismatch as mismatch:
            return Difference(mismatch.message, capture, made[:at])
        if odd := offer ^ _offered(replay.recording):
            verb = "leaves out" if min(odd) in offer else "wrongly lists"
            message = f"After command {at}, `legal_actions` {verb}: {min(odd)}."
            return Difference(message, capture, [*made[:at], *_move(min(odd), replay)])
    return None


def _offered(recording: Recording) -> set[str]:
    places = places_in(recording.view)
    return {command_in_words(as_command(each, places)) for each in recording.match.actions()}


def _move(words: str, replay: Replay) -> list[Move]:
    """An action that only the learner's engine lists, in that engine's own view and ids."""
    played, places = replay.recording, places_in(replay.recording.view)
    actions = played.match.actions()
    return [(played.view, a) for a in actions if command_in_words(as_command(a, places)) == words]
