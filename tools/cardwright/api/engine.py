"""An engine with its cards: where games come from."""

import copy
import json
import os
import secrets
import warnings
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from cardwright.analysis.dealer import Faults, deal
from cardwright.api.errors import engine_faults
from cardwright.api.game import Game
from cardwright.api.running import Running
from cardwright.course.definition import GameDefinition
from cardwright.course.file_kinds import is_card
from cardwright.course.registry import find_game, own_game_names
from cardwright.documents.cards import read_cards
from cardwright.documents.given_cards import game_of_given_cards, given_cards
from cardwright.documents.mentions import named_by
from cardwright.documents.problems import BadFiles
from cardwright.documents.reading import Document, read_json
from cardwright.documents.words.folder import language_of_workspace
from cardwright.play.captures.capture import read_capture
from cardwright.play.captures.recording import Recording
from cardwright.play.captures.replaying import Replay
from cardwright.play.decks import decks_of
from cardwright.play.engine_under_test import (
    Subject,
    reference_subject,
    with_added,
    with_cards_for,
    workspace_subject,
)
from cardwright.play.match import Opening
from cardwright.play.views import SEATS
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.support.text import name_some
from cardwright.workspace.locate import find_workspace
from cardwright.workspace.record_file import read_record

AnyPath = str | os.PathLike[str]
Decks = AnyPath | Mapping[str, Any] | Sequence[Sequence[str]]

_SEEDS = range(2**32)
_IN_MEMORY = Path("decks")


class Engine:
    """The reference engine, or the engine of the workspace that holds the folder `workspace`.

    `cards` is a folder or file of more cards, or several. Each takes the place of any namesake.
    """

    def __init__(
        self, workspace: AnyPath | None = None, *, cards: AnyPath | Iterable[AnyPath] = ()
    ) -> None:
        if workspace is not None and not os.path.isdir(workspace):
            fix = 'Give the folder of a workspace. A game is chosen later: `new_game("NAME")`.'
            raise BadInput(f"There is no folder {os.fspath(workspace)}.", fix)
        self._root = None if workspace is None else find_workspace(Path(workspace)).root
        paths = [cards] if isinstance(cards, str | os.PathLike) else cards
        self._card_paths = [Path(each).absolute() for each in paths]
        self._subjects: dict[GameDefinition, Subject] = {}
        self._faults: dict[GameDefinition, Faults] = defaultdict(dict)
        self._running = Running()
        with self._working():
            self._usual_game = game_of_given_cards(self._card_paths)
            if self._card_paths:  # So that a bad file is reported where it was given.
                self._subject(self._usual_game)

    def cards(self, game: str | None = None) -> dict[str, dict[str, Any]]:
        """Each card of a game by its name, as its file has it."""
        with self._working():
            cards = self._subject(self._usual_game if game is None else find_game(game)).cards
        return {card["name"]: copy.deepcopy(card) for card in cards if is_card(card)}

    def new_game(
        self,
        game: str | None = None,
        *,
        decks: Decks | None = None,
        seed: int | None = None,
        mulligan: bool = False,
    ) -> Game:
        """Starts a game: by default that of the decks, or of the added cards, or the first.

        `decks` is a deck file, what one holds, or a list of names for each player. Without it they
        are dealt from the seed, which is itself drawn at random unless it is given. In a game that
        has a mulligan, all keep their opening hands unless `mulligan` is true.
        """
        seed = secrets.randbelow(10**6) if seed is None else seed
        if type(seed) is not int or seed not in _SEEDS:
            raise BadInput(f"{seed!r} is no seed.", f"Give a whole number from 0 to {_SEEDS[-1]}.")
        with self._working():
            named = None if game is None else find_game(game)
            if decks is None:
                subject = self._playable(named or self._usual_game)
                dealt = deal(subject, seed, None, None, faults=self._faults[subject.level.game])
                opening, cards = dealt.opening, dealt.cards
            else:
                subject, opening = self._opening(named, decks, seed)
                dealt_names = [opening.setup, list(opening.placements)]
                cards = named_by(dealt_names, subject.cards, whole_pools=True)
            subject, recording = replace(subject, cards=cards), Recording(opening)
            recording.begin(self._running.start(subject, opening))
            # The first answer to a mulligan is the empty one, which keeps the hand.
            for _ in opening.setup["players"] if opening.has_mulligan and not mulligan else ():
                if dict(recording.view).get("choice"):
                    recording.act(recording.match.actions()[0])
            return Game(self._running, subject, recording)

    def load_game(self, path: AnyPath, *, at: int | None = None) -> Game:
        """Plays a capture again, to its end or through action `at`, and checks every event."""
        with self._working():
            capture = read_capture(Path(path))
            opening, last = capture.opening, len(capture.commands)
            if at is not None and at not in range(last + 1):
                raise BadInput(f"The capture has only {last} actions.", f"Give `at` 0 to {last}.")
            whole = self._playable(opening.level.game, opening.level.module)
            whole = with_added(with_added(whole, capture.added), whole.added)
            whole = with_cards_for(whole, list(capture.cards))
            subject = replace(whole, cards=capture.library_from(whole.cards))
            replay = Replay(capture, lambda: self._running.start(subject, opening))
            changed = capture.changed_cards(whole.cards)
            if divergence := replay.run(at):
                cause = f"{path} does not play as it was saved. {replay.explain(divergence)}"
                since = f"Changed or missing since then: {name_some(changed)}." if changed else ""
                raise CannotVerify(cause, since)
            return Game(self._running, subject, replay.recording)

    def close(self) -> None:
        """Ends the engine's process, if it has one. Its games can still be printed and saved."""
        self._running.close()

    def __enter__(self) -> "Engine":
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Engine: {self._root or 'the reference'}>"

    @contextmanager
    def _working(self) -> Iterator[None]:
        with language_of_workspace(self._root) if self._root else nullcontext(), engine_faults():
            yield

    def _subject(self, game: GameDefinition) -> Subject:
        if game not in self._subjects:
            if self._root is None:
                subject, added = reference_subject(game), given_cards(game, self._card_paths)
            else:
                subject = workspace_subject(self._root, read_record(self._root).level(game))
                added = read_cards(self._card_paths, subject.level)
            self._subjects[game] = with_added(subject, added)
            if subject.left_out.files:
                warnings.warn(subject.left_out.note, stacklevel=1)
        return self._subjects[game]

    def _playable(self, game: GameDefinition, module: int = 0) -> Subject:
        subject = self._subject(game)
        if subject.level.module < (needed := max(module, game.whole_games.since)):
            cause = f"This game needs module {needed}, and {self._root} is in {subject.level.name}."
            own = "".join(f' Your own game is `new_game("{name}")`.' for name in own_game_names())
            raise BadInput(cause, f"Until then, play on the reference: `Engine()`.{own}")
        return subject

    def _opening(
        self, game: GameDefinition | None, decks: Decks, seed: int
    ) -> tuple[Subject, Opening]:
        if isinstance(decks, str | os.PathLike):
            document = read_json(Path(decks))
        else:
            if not isinstance(decks, Mapping):
                if not isinstance(decks, Sequence) or not 2 <= len(decks) <= len(SEATS):
                    fix = "Give a deck file's path, or a list of card names for each player."
                    raise BadInput(f"{decks!r:.60} is not a deck for each player.", fix)
                decks = {seat: {"deck": deck} for seat, deck in zip(SEATS, decks, strict=False)}
            value = (game or self._usual_game).marker | json.loads(json.dumps(dict(decks)))
            document = Document(_IN_MEMORY, value, {(): 1})
        game = game or document.game
        subject = with_cards_for(self._playable(game), document.value)
        try:
            checked = decks_of(game).checked(document, subject.cards)
        except BadFiles as error:
            if document.path is not _IN_MEMORY:
                raise
            raise BadInput(error.problems[0].cause, error.problems[0].fix) from None
        return subject, decks_of(game).opening(checked, subject.cards, subject.level, seed)
