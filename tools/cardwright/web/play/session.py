"""One game between a person and a bot or two, and all that the person may be told of it."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from cardwright.analysis.dealer import Deal
from cardwright.course.contract import ID_FIELDS
from cardwright.course.definition import GameDefinition
from cardwright.course.rulebook import rules
from cardwright.course.templates import log_messages
from cardwright.engines.connection import connect
from cardwright.engines.faults import Fault, NotStarted, WrongResult
from cardwright.engines.spec import REFERENCE
from cardwright.play.bots.strategies import BOTS, Bot, look_ahead_bot, strategy_of
from cardwright.play.captures.capture import SUFFIX, write_capture
from cardwright.play.captures.recording import Recording
from cardwright.play.declarations import require_declared_refusal
from cardwright.play.endings import why_it_ended
from cardwright.play.engine_under_test import Subject
from cardwright.play.hidden_cards import fog_event, fog_view, playable_from_deck
from cardwright.play.masking import FoggedMask, Mask
from cardwright.play.match import Match
from cardwright.play.refusals import explain_refusal
from cardwright.play.renumbering import with_ids_changed
from cardwright.play.views import named_in, open_choice
from cardwright.support.errors import BadInput
from cardwright.support.files import quoted_path, unused_path
from cardwright.support.json_values import Json
from cardwright.web.play.narration import narrated
from cardwright.web.play.passing import ends_a_wait, is_uneventful, pass_for
from cardwright.web.play.teaching import defined_keywords, guide_to, rules_of
from cardwright.web.viewer.faces import faces_of
from cardwright.web.viewer.plain_table import with_declared_table

YOU = 0

# Each call still has its own limit, which is what catches a hang.
_SECONDS_A_GAME = 3600
_MOST_MOVES_UNASKED = 500
# The refusal that a learner's own game gives for what is no move at all.
_CATCH_ALL = "NotAllowed"


def bots_for(game: GameDefinition) -> dict[str, Bot]:
    """By name. The first is the usual opponent."""
    fair = strategy_of(game).fair_bot
    return ({"fair": fair} if fair else {"look-ahead": look_ahead_bot}) | BOTS


@dataclass(frozen=True)
class _Checkpoint:
    """The game as it was before an action that is not yet complete."""

    completed_by: str
    recording: Recording
    view: Json | None
    legal: list[Json]
    moves: int
    events_read: int


class PlaySession:
    """An engine's fault ends the game and is kept in `crash`. It is never raised."""

    def __init__(self, subject: Subject, deal: Deal, bot: Bot, folder: Path) -> None:
        self.crash: Json | None = None
        self._subject, self._deal, self._folder = subject, deal, folder
        self._game, self._bot = subject.level.game, bot
        self._seed = deal.opening.setup["seed"]
        self._chance = Random(self._seed)
        self._mask, self._fogged = Mask(deal.opening.level), FoggedMask(deal.opening.level)
        # Made as cards are shown, since a game with a random pick may use hundreds.
        self._faces: dict[str, Json] = {}
        self._keywords: dict[str, str] = {}
        # Names the list of moves. While it stays the same, that list only grows.
        self._history = secrets.token_hex(8)
        self._checkpoint: _Checkpoint | None = None
        self._recording = Recording(deal.opening)
        self._is_mulligan = deal.opening.has_mulligan
        # Whether the person has asked to pass until something happens.
        self._is_waiting = False
        # Since the turn began, or since the person last moved.
        self._moves_unasked = 0
        # What the person has been shown: the last view, each move, and the cards in them.
        self._view: Json | None = None
        self._moves: list[Json] = []
        self._names: dict[int, str] = {}
        self._every_name: dict[int, str] = {}
        self._events_read = 0
        self._legal: list[Json] = []
        self._saved: tuple[int, Json] | None = None
        spec = subject.spec
        self._engine = connect(
            replace(spec, limits=replace(spec.limits, test_seconds=_SECONDS_A_GAME))
        )
        with self._guarded():
            self._engine.begin_test()
            library = self._engine.load_cards(deal.cards, subject.schema)
            self._recording.begin(Match.start(self._engine, library, deal.opening))
            self._look(None)

    def close(self) -> None:
        self._engine.close()

    @property
    def moment(self) -> str:
        """Changes whenever the game does, so a page can say which position it is showing."""
        return f"{self._history}-{len(self._moves)}"

    def rules(self) -> list[Json]:
        return rules_of(self._subject.level)

    def state(self) -> Json:
        shown, goes_on = set(self._names.values()), self._goes_on()
        if new := shown - self._faces.keys():
            self._faces |= faces_of(new, self._deal.cards, self._game)
            self._keywords |= defined_keywords(new, self._deal.cards, self._keywords)
        return {
            "game": self._seed,
            "history": self._history,
            "moment": self.moment,
            "you": YOU,
            "view": self._view and with_declared_table(self._view, self._game),
            "actions": [] if goes_on else self._legal,
            "goes_on": goes_on,
            "can_wait": self._can_wait(),
            "can_take_back": self._checkpoint is not None,
            "mulligan": self._is_mulligan,
            "moves": self._moves,
            "names": self._names,
            "faces": {name: face for name, face in self._faces.items() if name in shown},
            "left_out": self._deal.left_out,
            "written": self._deal.written,
            "guide": guide_to(self._subject.level) | {"defined": self._keywords},
            "ending": why_it_ended(self._game, self._view, self._recording.log)
            if self._view
            else [],
            "crash": self.crash,
        }

    def act(self, asked: object, then_wait: bool = False) -> Json | None:
        """Makes the person's move. Gives the reason, if it is refused."""
        action = self._checked(asked)
        if then_wait and not self._can_wait():
            return _citing(None, "Waiting would give up a step in which you decide.")
        refusal = self._refusal(action)
        if refusal is None and not self.crash:
            self._is_waiting, self._moves_unasked = then_wait, 0
            with self._guarded():
                self._keep_checkpoint(action)
                self._take(action)
        return refusal

    def take_back(self) -> Json | None:
        """Returns to before the action that the person has begun, or gives the reason why not."""
        if (kept := self._checkpoint) is None:
            return _citing(None, "It is too late to take that back.")
        self._recording, self._view, self._legal = kept.recording, kept.view, kept.legal
        self._moves, self._events_read = self._moves[: kept.moves], kept.events_read
        self._history, self._checkpoint, self._saved = secrets.token_hex(8), None, None
        return None

    def why_not(self, asked: object) -> Json | None:
        """Of a list of guesses at what a click meant, the refusal that says the most."""
        if isinstance(asked, list) and asked and not self._game.is_in_course:
            refusals = filter(None, (self._why_not(each) for each in asked))
            return min(refusals, key=lambda each: each.get("code") == _CATCH_ALL, default=None)
        return self._why_not(asked)

    def _why_not(self, asked: object) -> Json | None:
        action = self._checked(asked)
        refusal = self._refusal(action)
        is_listed = {key: action[key] for key in action if key != "position"} in self._legal
        if refusal or is_listed or self.crash:
            return refusal
        return _citing("action.legal", "`why_not` allows it, but `legal_actions` leaves it out.")

    def go_on(self) -> None:
        """Moves for the bots, and passes for the person, until there is something to show."""
        with self._guarded():
            while self._goes_on():
                self._moves_unasked += 1
                if self._moves_unasked > _MOST_MOVES_UNASKED:
                    raise WrongResult(f"After {_MOST_MOVES_UNASKED} moves, the turn still goes on.")
                self._take(self._bots_move() if self._is_bots_move() else self._pass_for_you())
                if not self._moves[-1]["uneventful"]:
                    return

    def save(self, error: str | None = None) -> Json:
        """Where the capture is, and the command that replays it."""
        if self._saved is None or error or self._saved[0] != len(self._recording.commands):
            path = unused_path(self._folder, f"play-seed-{self._seed}", SUFFIX)
            write_capture(
                self._recording.capture(self._deal.cards, error, self._subject.added), path
            )
            flag = " --reference" if self._subject.spec == REFERENCE else ""
            command = f"cardwright repro {quoted_path(path)}{flag} --view"
            self._saved = len(self._recording.commands), {"path": str(path), "command": command}
        return self._saved[1]

    def _refusal(self, action: Json) -> Json | None:
        if self.crash:
            return None
        with self._guarded():
            if refusal := self._engine.why_not(self._recording.match.handle, action):
                require_declared_refusal(self._game, refusal.code)
                table = self._recording.view, self._deal.cards
                sentence, rule = explain_refusal(self._game, refusal, action, *table)
                return _citing(rule, sentence) | asdict(refusal)
        return None

    def _keep_checkpoint(self, action: Json) -> None:
        if event := self._game.whole_games.completed_by.get(action["action"]):
            with suppress(NotStarted):
                shown = self._view, self._legal, len(self._moves), self._events_read
                self._checkpoint = _Checkpoint(event, self._recording.copy(), *shown)

    def _can_wait(self) -> bool:
        return bool(self._legal) and pass_for(self._legal, self._recording.view, True) is not None

    def _is_bots_move(self) -> bool:
        return bool(self._legal) and all(each["player"] != YOU for each in self._legal)

    def _goes_on(self) -> bool:
        return self._is_bots_move() or bool(self._pass_for_you())

    def _pass_for_you(self) -> Json:
        """Empty if it is for the person to decide."""
        if not self._legal:
            return {}
        return pass_for(self._legal, self._recording.view, self._is_waiting) or {}

    def _bots_move(self) -> Json:
        # The first answer to a mulligan is the empty one, which keeps the hand.
        if self._is_mulligan:
            return self._legal[0]
        return self._bot(self._recording.match, self._legal, self._chance)

    def _checked(self, asked: object) -> Json:
        """The contract lets an engine do anything with a misshapen action, so it is given none."""
        with suppress(Fault):
            for action in self._mask.actions([asked]):
                if action["player"] == YOU:
                    return action
        raise BadInput("That is not an action of yours.", "Reload the page.")

    def _take(self, action: Json) -> None:
        self._recording.act(action)
        self._look(action)

    def _look(self, action: Json | None) -> None:
        match, whole = self._recording.match, self._recording.view
        view = self._as_you("view_for", self._fogged.view) or whole
        log = self._as_you("log_for", self._fogged.log)
        log = self._mask.log(self._engine.log(match.handle)) if log is None else log
        new, self._events_read = log[self._events_read :], len(log)
        events = [fog_event(event.as_json(), YOU, whole, self._game) for event in new]
        before, self._view = self._view, fog_view(view, YOU, self._game)
        self._every_name |= dict(named_in(whole))
        told: set[int] = set()
        for event in events:
            with_ids_changed(event, told.add)
        self._names |= {id: name for id, name in self._every_name.items() if id in told}
        self._names |= dict(named_in(self._view))
        self._note(action, before and before.get("choice"), self._narrated(events))
        self._legal = match.actions()
        self._names |= playable_from_deck(self._legal, whole, YOU)
        if not self._legal and whole["winner"] is None:
            raise WrongResult("`legal_actions` gave nothing, but the game has no winner.")

    def _note(self, action: Json | None, choice: Json | None, events: list[Json]) -> None:
        """`choice` is the one that the action answered, as the person saw it."""
        shown = action and self._without_secrets(action, choice)
        if choice and self._is_mulligan:
            choice = choice | {"about": "mulligan"}
        move = {"action": shown, "choice": choice, "events": events}
        self._moves.append(move | {"uneventful": is_uneventful(move, self._game)})
        asked = open_choice(self._recording.view)
        self._is_mulligan &= bool(asked)
        if kept := self._checkpoint:
            is_complete = any(event["event"] == kept.completed_by for event in events)
            if is_complete or not asked or asked["player"] != YOU:
                self._checkpoint = None
        self._is_waiting &= not ends_a_wait(events, self._game)
        if any(event["event"] == "TurnStarted" for event in events):
            self._moves_unasked = 0

    def _narrated(self, events: list[Json]) -> list[Json]:
        if messages := log_messages(self._recording.opening.level):
            with suppress(NotStarted):
                lines = self._engine.call("action_log", self._recording.match.handle, YOU, messages)
                return narrated(events, self._recording.log, lines, self._every_name.values())
        return events

    def _as_you(self, call: str, check: Callable[[Any, str], Any]) -> Any:
        """None if the engine does not have the call yet."""
        if call in self._mask.contract.calls:
            with suppress(NotStarted):
                return check(self._engine.call(call, self._recording.match.handle, YOU).value, call)
        return None

    def _without_secrets(self, action: Json, choice: Json | None) -> Json:
        """Even the id of an unseen card would say where in the deck it began."""
        if action["player"] == YOU:
            return action
        if choice and choice.get("about") in self._game.whole_games.private_choices:
            return action | {"cards": None}
        hidden = dict(named_in(self._recording.view)).keys() - dict(named_in(self._view)).keys()

        def seen(id: Any) -> Any:
            if isinstance(id, list):
                return [seen(each) for each in id]
            is_unseen = id in hidden or (id in self._every_name and id not in self._names)
            return None if is_unseen else id

        return {key: seen(value) if key in ID_FIELDS else value for key, value in action.items()}

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Fault as fault:
            self._legal, self._checkpoint = [], None
            self.crash = {
                "status": fault.status,
                "message": fault.message,
                "frames": [asdict(frame) for frame in fault.frames],
                "printed": fault.output or self._engine.output(),
            }
            try:
                self.crash["capture"] = self.save(str(fault))
            except BadInput as error:
                self.crash["unsaved"] = str(error)


def _citing(rule: str | None, sentence: str) -> Json:
    return {
        "sentence": sentence,
        "rule": rule,
        "text": rules()[rule].abridged if rule in rules() else "",
    }
