"""Writing a game down as it is played."""

from collections.abc import Iterable, Sequence

from cardwright.documents.mentions import named_by
from cardwright.play.captures.capture import Capture, digest_key
from cardwright.play.captures.chain import card_digest
from cardwright.play.match import Match, Opening
from cardwright.play.places import as_command, cards_in_view, places_in
from cardwright.play.views import View
from cardwright.support.json_values import Json

__tracebackhide__ = True


class Recording:
    """Takes a view and reads the log after every action, so it is for one game, not thousands."""

    match: Match
    view: View

    def __init__(self, opening: Opening) -> None:
        self.opening = opening
        self.commands: list[Json] = []
        self.log: list[Json] = []
        self.names: list[str] = []
        self.marks: list[int] = []
        self._names_by_id: dict[int, str] = {}

    def begin(self, match: Match) -> None:
        """Apart from `__init__`, so that a game which cannot even start still has a capture."""
        self.match = match
        self._look()

    def act(self, action: Json) -> None:
        self.commands.append(as_command(action, places_in(self.view)))
        self.match.act(action)
        self._look()

    def copy(self) -> "Recording":
        other = Recording(self.opening)
        other.match, other.view, other.log = self.match.copy(), self.view, self.log
        other.commands, other.names, other.marks = [*self.commands], [*self.names], [*self.marks]
        other._names_by_id = dict(self._names_by_id)
        return other

    def capture(
        self, cards: Iterable[Json], error: str | None = None, added: Sequence[Json] = ()
    ) -> Capture:
        """`added` are those of the cards that a user gave the reference."""
        seen = [self.opening.setup, list(self.opening.placements), self.names]
        used = named_by(seen, cards, whole_pools=True)
        digests = {digest_key(file): card_digest(file) for file in used}
        parts = dict(sorted(digests.items())), self.commands, self.log, self.names, self.marks
        return Capture(self.opening, *parts, error, added=tuple(f for f in added if f in used))

    def _look(self) -> None:
        self.view = self.match.view()
        for card in cards_in_view(self.view):
            self._names_by_id.setdefault(card.id, card.name)
        self.log = list(self.match.events())
        # A token that is made and transformed by one action is never in a view.
        new = self.match.numbering.ids[len(self.names) :]
        self.names += [self._names_by_id.get(id, "a card") for id in new]
        self.marks.append(len(self.log))
