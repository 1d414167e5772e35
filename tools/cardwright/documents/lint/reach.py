"""Finding the words of a card that can never do anything, by the kinds of card that they meet.

It reads a card in the order in which its text runs, and keeps what each bound word may stand for.
An effect that moves cards widens that for the effects after it. What other cards might do
meanwhile is left out of account, so a card is refused only for what it says itself.
"""

from dataclasses import replace
from typing import Any

from cardwright.course.schema import JsonPath
from cardwright.documents.lint.kinds import SELF, Kinds, Move, Route, Selection, Word
from cardwright.documents.lint.reach_messages import spelt
from cardwright.documents.lint.selections import (
    AIM,
    SELECTORS,
    Dead,
    Node,
    Reading,
    Scope,
    Selecting,
)
from cardwright.documents.problems import ProblemsAt
from cardwright.support.json_values import objects_in
from cardwright.support.text import one_of, quote

# The keys that say what their word is aimed at.
_AIMS = ("to", "of", "cards", "who", "one", "from")
# These keys are read before the others of their object, which may depend on them.
_FIRST = ("on", "target", "targets", *_AIMS, "card", "costs", "battlecry", "if", "condition")
_LAST = ("effects", "then", "else", "rest", "combo", "modes")
_RANKS = {key: at - len(_FIRST) for at, key in enumerate(_FIRST)} | {
    key: at + 1 for at, key in enumerate(_LAST)
}


def dead_words(card: dict[str, Any], reading: Reading) -> ProblemsAt:
    """Each with its cause and its fix. The card must fit its schema."""
    kinds = reading.vocabulary.kinds
    for frame in reading.vocabulary.table.frames:
        if frame.card.items() <= card.items() and all(key in card for key in frame.has):
            own = kinds(frame.can_be) & kinds(f"*/*/friendly/{SELF}")
            bound = {name: Selection(kinds(text)) for name, text in frame.binds.items()}
            walk = _Walk(reading)
            walk.visit(Node((), "card", card), Scope(own, bound, frame.calm))
            yield from walk.found.values()
            return


class _Walk(Selecting):
    def __init__(self, reading: Reading) -> None:
        super().__init__(reading)
        self.found: dict[JsonPath, tuple[JsonPath, str, str]] = {}
        self._is_rehearsing = False

    def visit(self, node: Node, scope: Scope) -> None:
        try:
            self._read(node, scope, {})
        except Dead as dead:
            if not self._is_rehearsing:
                self.found[dead.args[0]] = dead.args

    def _read(self, node: Node, scope: Scope, beside: dict[str, Any]) -> Scope:
        """Checks one key, which has these keys `beside` it. Gives the scope of those after it."""
        word, made = self.word(node.name), len(self.moves)
        is_an_item = bool(node.path) and isinstance(node.path[-1], int)
        own = Word() if is_an_item else word
        self._check_partners(node, own, scope, beside)
        if own.loops and not self._is_rehearsing:
            self._rehearse(node, scope, beside)
        inner = self._entering(node, own, scope)
        after = self._read_value(node, inner, beside)
        if own.works_in and not own.follows:
            del self.moves[made:]
        if own.moves and self.reading.definitions.get(node.path) not in SELECTORS:
            self._note_move(own.moves, self.kinds(own.moves.of), beside)
        # Only what a key has bound outlasts it.
        new = {name: each for name, each in after.bound.items() if each != inner.bound.get(name)}
        calm = after.calm if inner.calm != after.calm else scope.calm
        return replace(scope, bound={**scope.bound, **new}, calm=calm)

    def _rehearse(self, node: Node, scope: Scope, beside: dict[str, Any]) -> None:
        """Notes the moves of a loop's body, which its next round will find made."""
        self._is_rehearsing = True
        try:
            self._read(node, scope, beside)
        finally:
            self._is_rehearsing = False

    def _read_value(self, node: Node, scope: Scope, beside: dict[str, Any]) -> Scope:
        definition, word = self.reading.definitions.get(node.path), self.word(node.name)
        if word.makes:
            return scope.binding(AIM, self._made(node, scope))
        if definition in SELECTORS:
            return self._read_selector(node, scope, beside)
        if definition == "filter":
            return self._read_filter(node, scope, beside)
        if definition == "pattern":
            return self._read_pattern(node, scope)
        if isinstance(node.value, dict):
            self._read_object(node, scope)
        elif isinstance(node.value, list):
            for number, item in enumerate(self.parts(node), start=1):
                if word.binds:
                    scope = scope.binding(f"{word.binds} {number}", self.search(item, scope))
                else:
                    self.visit(item, scope)
        elif option := self.option(node):
            self._check_partners(node._replace(name=option), self.word(option), scope, beside)
        return scope

    def _read_object(self, node: Node, scope: Scope) -> None:
        parts = sorted(self.parts(node), key=lambda each: _RANKS.get(str(each.path[-1]), 0))
        word = self.word(self.reading.definitions.get(node.path, ""))
        made = len(self.moves)
        if word.works_in:  # One of its keys may name another zone.
            options = (self.word(self.option(each)) for each in parts)
            scope = self._own_text(node, next((o for o in options if o.works_in), word), scope)
        if self.word(node.name).aims_at_self and "to" not in node.value:
            own, found = self.word(node.name), self.now(SELF, scope)
            me = node._replace(value=SELF)
            scope = scope.binding(
                AIM, self.reached(me, own, found, self.by_aim(own.reaches, scope))
            )
        for part in parts:
            scope = self._read(part, scope, node.value)
        if word.works_in:
            del self.moves[made:]

    def _entering(self, node: Node, word: Word, scope: Scope) -> Scope:
        """The scope inside a key."""
        if word.grants:
            keeps, holders = self.vocabulary.table.keeps, scope.bound[AIM].kinds
            moved = (self.vocabulary.moved([k], keeps.get(k.zone, ""), "any") for k in holders)
            scope = Scope(frozenset(kind._replace(who=SELF) for each in moved for kind in each))
        if word.works_in:
            scope = self._own_text(node, word, scope)
        elif word.calm is not None:
            scope = replace(scope, calm=word.calm)
        if word.self_moves:
            own = self.now(SELF, scope)
            gone = own.kinds & self.kinds(word.self_moves.of)
            kinds = own.kinds - gone | self.vocabulary.moved(gone, word.self_moves.to)
            scope = scope.binding(SELF, own._replace(kinds=kinds))
        if word.turns_sides:
            either = {
                name: self.now(name, scope)._replace(
                    kinds=self.vocabulary.moved(self.now(name, scope).kinds, side="any")
                )
                for name in scope.bound
            }
            scope = replace(scope, bound=either)
        if word.it:
            it = scope.bound[AIM] if word.it == AIM else Selection(self.kinds(word.it), "bound")
            route: Route = self.passed_on(it)
            stopper = self.vocabulary.table.stopper
            if route and any(stopper in each for each in objects_in(node.value)):
                route = "stopper"
            scope = scope.binding("it", Selection(it.kinds, route, len(self.moves)))
        return scope

    def _own_text(self, node: Node, word: Word, scope: Scope) -> Scope:
        works_in = self.kinds(f"{word.works_in} {word.full * self.reading.is_full_set}")
        if not (own := scope.can_be & works_in):
            raise Dead(node.path, *self.wording.never_runs(works_in, scope.can_be))
        since = 0 if word.follows else len(self.moves)
        bound = {
            name: each if word.follows else each._replace(since=since)
            for name, each in scope.bound.items()
        }
        calm = scope.calm if word.calm is None else word.calm
        return Scope(scope.can_be, bound | {SELF: Selection(own, word.route, since)}, calm)

    def _check_partners(self, node: Node, word: Word, scope: Scope, beside: dict[str, Any]) -> None:
        """A key or a value may need something of the words around it."""
        name = quote(node.name.rpartition(".")[2])
        for key, values in word.beside.items():
            if beside.get(key) not in values:
                cause = f"{name} means nothing when {quote(key)} is {quote(beside.get(key))}."
                raise Dead(node.path, cause, f"Delete it, or make {quote(key)} {one_of(values)}.")
        for bound, text in word.needs.items():
            if not (found := self.now(bound, scope).kinds) & self.kinds(text):
                raise Dead(node.path, *self.wording.lacks(name, bound, found, self.kinds(text)))
        if word.gives and (aim := scope.bound.get(AIM)):
            selector = next((beside[key] for key in _AIMS if key in beside), None)
            giver = Node(node.path, f".{node.name.rpartition('.')[2]}", selector)
            self.reached(giver, word, aim, self.kinds(word.gives))
            if word.needs_no_route and aim.route:
                cause = f"{name} is only for cards that are selected on the board."
                raise Dead(node.path, cause, 'Delete it, or select with "zone": "board".')

    def _read_selector(self, node: Node, scope: Scope, beside: dict[str, Any]) -> Scope:
        word, aim = self.word(node.name), self.aimed(node, scope)
        if word.moves:
            arrived = self._note_move(word.moves, aim.kinds, beside)
            if word.must_move:
                aim = self._after_moving(node, aim.kinds, arrived, beside)
        return scope.binding(AIM, aim) if node.path[-1] in _AIMS else scope

    def _note_move(self, move: Move, kinds: Kinds, beside: dict[str, Any]) -> Kinds:
        to, side = (beside.get(x[1:], "") if x.startswith("$") else x for x in (move.to, move.side))
        # Sides are seen from whoever "you" is, and that may change within a text.
        gone = self.vocabulary.moved(kinds | self.kinds(move.of), side="any")
        self.moves.append((gone, to, side and "any"))
        return self.vocabulary.moved(kinds, to, side)

    def _after_moving(
        self, node: Node, kinds: Kinds, arrived: Kinds, beside: dict[str, Any]
    ) -> Selection:
        """What a word that moves any card has moved. A card can move within a deck."""
        to, side = beside["to"], beside.get("side", "")
        if not any(self.vocabulary.moved([k], to, side) - {k} for k in kinds) and to != "deck":
            what = self.wording.describe(kinds)
            why = "is there already" if arrived else "cannot be there"
            cause = f"{spelt(node.name)} would move nothing to {quote(to)}: {what} {why}."
            raise Dead(node.path, cause, 'Select other cards, or change "to" or "side".')
        return Selection(arrived, "" if to == "play" else "bound")

    def _read_filter(self, node: Node, scope: Scope, beside: dict[str, Any]) -> Scope:
        moment = f"{node.name}:{beside.get('on')}"
        word = self.vocabulary.words.get(moment) or self.word(node.name)
        if word.searches:
            found = self.reached(
                node, word, self.search(node, scope), self.by_aim(word.reaches, scope)
            )
        else:
            is_about_the_aim = word.shows == AIM
            shown = self.kinds(word.shows or "*") & self.world(scope)
            shown = scope.bound[AIM].kinds if is_about_the_aim else shown
            found = Selection(self.passing(node, shown, scope), "", len(self.moves))
        return scope.binding(word.binds, found) if word.binds else scope

    def _read_pattern(self, node: Node, scope: Scope) -> Scope:
        is_bare = isinstance(node.value, str)
        [inner] = [Node(node.path, self.option(node), {})] if is_bare else self.parts(node)
        word, own = self.word(inner.name), self.now(SELF, scope).kinds
        scope = replace(scope, calm=bool(word.calm))
        about = self.kinds(word.shows)
        asked = self.kinds(word.asked) & self.vocabulary.of_types([inner.value.get("type")])
        about = asked if asked and self.reading.is_full_set else about
        if not (shown := about & self.world(scope)):
            raise Dead(node.path, *self.wording.never_heard(inner.name, about, own))
        if word.for_self and SELF in inner.value and all(kind.who != SELF for kind in shown):
            message = self.wording.never_about_itself(inner.name, word, own)
            raise Dead((*inner.path, SELF), *message)
        wanted = self.vocabulary.of_types([inner.value.get("type")])
        if not wanted & shown and (other := self.wording.other_pattern(inner.name, word, wanted)):
            raise Dead((*inner.path, "type"), *other)
        subjects = self.passing(inner, shown, replace(scope, never=word.never))
        if word.in_turn and own <= self.kinds(self.vocabulary.table.off_turn):
            subjects &= self.kinds("*/*/enemy")
            if not subjects:
                cause = (
                    f"This text works only on the opponent's turn, and then {spelt(inner.name)} "
                    "is never about what is yours."
                )
                fix = (
                    'Write "side": "enemy". To act on your own turn, have it "grant" this trigger '
                    'to "friendlyHero" as the opponent\'s turn ends.'
                )
                raise Dead(inner.path, cause, fix)
        return scope.binding("subject", Selection(subjects, word.route, len(self.moves)))

    def _made(self, node: Node, scope: Scope) -> Selection:
        """What a slot that holds a new card makes."""
        word, of_types = self.word(node.name), self.vocabulary.of_types
        kinds = self.by_aim(word.makes, scope) & self.kinds("*/*/other")
        if isinstance(node.value, str):
            type = self.reading.types[node.value]
            if not (made := kinds & of_types([type])):
                cause = (
                    f"{quote(node.value)} is a {type}, which {spelt(node.name)} cannot make here."
                )
                raise Dead(node.path, cause, f"It makes {self.wording.describe(kinds)}. Name one.")
            return Selection(made, "bound")
        [inner] = self.parts(node)
        if self.reading.definitions.get(inner.path) == "filter":
            pool = self.vocabulary.moved(kinds, "nowhere", "friendly")
            models = self.passing(inner, pool, scope)
        else:
            alike = self.kinds(" ".join(sorted({f"*/{kind.type}" for kind in kinds})))
            models = self.reached(inner, Word(), self.select(inner, scope), alike).kinds
        types = {kind.type for kind in models}
        return Selection(frozenset(kind for kind in kinds if kind.type in types), "bound")
