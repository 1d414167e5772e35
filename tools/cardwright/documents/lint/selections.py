"""Which kinds of card a selector or a filter can stand for, where it stands on a card."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from cardwright.course.schema import JsonPath, Schema
from cardwright.documents.lint.kinds import OTHER, SELF, Kinds, Route, Selection, Vocabulary, Word
from cardwright.documents.lint.reach_messages import Wording, spelt
from cardwright.support.text import quote

# The definitions that name things on the table. Every game's schema calls them so.
SELECTORS = ("selector", "character")
# What the nearest effect, value or aura is aimed at.
AIM = "aim"
# The keys of a filter that are read first, and last, so that a fault is put down to the right one.
_RANKS = {"zone": -2, "type": -1, "either": 1, "except": 2}


class Dead(Exception):
    """A word can never do anything. The arguments are its path, the cause and the fix."""


class Node(NamedTuple):
    path: JsonPath
    # The name in the schema of the key that holds it, such as "effect.damage.to".
    name: str
    value: Any


@dataclass(frozen=True)
class Scope:
    """What is known at one place in a card's text."""

    # Wherever the card may be while it has this text.
    can_be: Kinds
    bound: Mapping[str, Selection] = field(default_factory=dict)
    # Whether no attack can be under way.
    calm: bool = False
    # The words of a filter that what is being tested cannot pass, whatever its kind.
    never: Collection[str] = ()

    def binding(self, name: str, selection: Selection) -> "Scope":
        return replace(self, bound={**self.bound, name: selection})


@dataclass(frozen=True)
class Reading:
    """What one card is read with."""

    vocabulary: Vocabulary
    schema: Schema
    is_full_set: bool
    # A path -> the definition of the schema that describes what is there.
    definitions: Mapping[JsonPath, str]
    # A card's name -> its type.
    types: Mapping[str, Any]


class Selecting(ABC):
    def __init__(self, reading: Reading) -> None:
        self.reading, self.vocabulary = reading, reading.vocabulary
        self.kinds, self.word = self.vocabulary.kinds, self.vocabulary.word
        parts = reading.schema["$defs"].values()
        known = {key for each in parts for key in each.get("then", each).get("properties", ())}
        self.wording = Wording(self.vocabulary, known, reading.is_full_set)
        # What the text has done so far: which cards may have gone, to which zones and which side.
        self.moves: list[tuple[Kinds, str, str]] = []

    @abstractmethod
    def visit(self, node: Node, scope: Scope) -> object:
        """Checks any part of a card."""

    def parts(self, node: Node) -> list[Node]:
        """A list's items, or an object's keys."""
        if isinstance(node.value, list):
            return [Node((*node.path, i), node.name, each) for i, each in enumerate(node.value)]
        owner = self.reading.definitions.get(node.path, node.name)
        return [Node((*node.path, key), f"{owner}.{key}", x) for key, x in node.value.items()]

    def option(self, node: Node) -> str:
        """The name of a bare word or a fixed value, such as "filter.side.enemy"."""
        value = str(node.value).lower() if isinstance(node.value, bool) else node.value
        is_bare = isinstance(value, str)
        owner = self.reading.definitions.get(node.path, node.name)
        return f"{owner}.{value}" if is_bare else ""

    def row(self, node: Node) -> Word:
        """That of the node's value if the table has one, or else that of its key."""
        is_fixed = node.path not in self.reading.definitions
        own = self.vocabulary.words.get(self.option(node)) if is_fixed else None
        return own or self.word(node.name)

    def now(self, name: str, scope: Scope) -> Selection:
        """What a bound word may be, after the moves that the text has made since it was bound."""
        if name not in scope.bound:  # That is another fault, or follows from one.
            return Selection(self.vocabulary.everything, "searched")
        kinds, route, since = scope.bound[name]
        moves, size = set(self.moves[since:]), -1
        while size < (size := len(kinds)):
            for gone, zones, side in moves:
                kinds |= self.vocabulary.moved(kinds & gone, zones, side)
        return Selection(kinds, route, len(self.moves))

    def world(self, scope: Scope) -> Kinds:
        """Every other card may be anywhere, and this one is where its text finds it."""
        return self.kinds(f"*/*/{OTHER}") | self.now(SELF, scope).kinds & self.kinds(f"*/*/{SELF}")

    def passed_on(self, selection: Selection) -> Route:
        """The route of a word that is bound to these cards."""
        is_outside = not selection.kinds <= self.kinds(self.vocabulary.table.in_play)
        return "bound" if is_outside and selection.route in ("searched", "bound") else ""

    def by_aim(self, kinds: str | dict[str, str], scope: Scope) -> Kinds:
        if isinstance(kinds, str):
            return self.kinds(kinds)
        aim = scope.bound[AIM].kinds
        return self.kinds(" ".join(text for at, text in kinds.items() if aim & self.kinds(at)))

    def reached(self, node: Node, word: Word, found: Selection, usual: Kinds) -> Selection:
        """Those of the cards that a word acts on. There must be some."""
        reach = usual
        if self.reading.is_full_set:
            is_searched = found.route == "searched"
            reach |= self.kinds(word.full)
            reach |= self.kinds(word.sought * (is_searched or found.route == "bound"))
            reach |= self.kinds(word.searched * is_searched)
            reach |= self.kinds(
                word.alone * (is_searched and found.kinds <= self.kinds(word.alone))
            )
        if not found.kinds & reach:
            message = self.wording.passed_over(spelt(node.name), word, node.value, found, usual)
            raise Dead(node.path, *message)
        return found._replace(kinds=found.kinds & reach)

    def aimed(self, node: Node, scope: Scope) -> Selection:
        """What a slot that holds a selector acts on."""
        word = self.word(node.name)
        return self.reached(node, word, self.select(node, scope), self.by_aim(word.reaches, scope))

    def select(self, node: Node, scope: Scope) -> Selection:
        if isinstance(node.value, str):
            inner = Node(node.path, self.option(node), None)
        else:
            [inner] = self.parts(node)
        word, definition = self.row(inner), self.reading.definitions.get(inner.path)
        self.require_attack(inner, word, scope)
        if word.bound:
            return self.now(f"{word.bound} {inner.value}" if inner.value else word.bound, scope)
        if not word.selects:  # It searches, by its own filter or by one of its keys.
            has_keys = definition is None and isinstance(inner.value, dict)
            for each in self.parts(inner) if has_keys else [inner]:
                if self.reading.definitions.get(each.path) == "filter":
                    return self.search(each, scope)
        kinds = self.kinds(word.selects or "*") & self.world(scope)
        if inner.value is not None and definition in SELECTORS:
            sides = {kind.side for kind in self.aimed(inner, scope).kinds}
            kinds = frozenset(kind for kind in kinds if kind.side in sides or not word.same_side)
        return Selection(kinds, word.route, len(self.moves))

    def require_attack(self, node: Node, word: Word, scope: Scope) -> None:
        if word.needs_attack and scope.calm:
            cause = f"{spelt(node.name)} needs an attack, and none can be under way here."
            raise Dead(node.path, cause, 'Use it in a trigger on "attacks".')

    def search(self, node: Node, scope: Scope) -> Selection:
        """What a filter finds, if it says where to look."""
        tests, table, zones = node.value, self.vocabulary.table, self._zones()
        route: Route = "searched" if tests.get("zone", "board") != "board" else ""
        among = self.world(scope) & self.kinds(self.word(node.name).shows or "*")
        if "from" in tests:
            source = self.select(Node((*node.path, "from"), "filter.from", tests["from"]), scope)
            among, zones = source.kinds, []
            route = "searched" if self.passed_on(source) and "zone" not in tests else route
        elif "zone" in tests:
            zones = [each for each in zones if each != tests["zone"]]
        else:
            among &= self.kinds(table.searched)
        return Selection(self.passing(node, among, scope, zones), route, len(self.moves))

    def _zones(self) -> list[str]:
        zone = self.reading.schema["$defs"]["filter"]["properties"].get("zone", {})
        return [*zone.get("enum", ()), *(each["const"] for each in zone.get("anyOf", ()))]

    def passing(
        self, node: Node, shown: Kinds, scope: Scope, zones: list[str] | None = None
    ) -> Kinds:
        """Those of the cards that can pass a filter. One that searches could look in `zones`."""
        for test in sorted(self.parts(node), key=lambda each: _RANKS.get(str(each.path[-1]), 0)):
            if (key := str(test.path[-1])) == "from":
                if zones is None:
                    cause = '"from" says where to search, and this filter does not search.'
                    raise Dead(test.path, cause, 'To ask whether a card is one of them, use "is".')
                continue
            if self.option(test) in scope.never:
                cause = f"{quote(key)} is never {quote(test.value)} at the moment that this hears."
                raise Dead(test.path, cause, "Delete it, or listen for something else.")
            passes = self._passes(test, shown, scope)
            if not shown & passes:
                raise Dead(test.path, *self.wording.never_passes(key, passes, shown, zones))
            shown &= passes
        return shown

    def _passes(self, test: Node, shown: Kinds, scope: Scope) -> Kinds:
        word, everything = self.row(test), self.vocabulary.everything
        within, scope = scope, replace(scope, never=())
        self.require_attack(test, word, scope)
        match test.path[-1]:
            case "zone":
                return self.kinds(test.value)
            case "type":
                return self.vocabulary.of_types([test.value])
            case "named":
                return self.vocabulary.of_types([self.reading.types[test.value]])
            case "is":
                return self.select(test, scope).kinds
            case "same":
                parts = {each.path[-1]: each for each in self.parts(test)}
                having = self.kinds(self.row(parts["what"]).passes)
                others = self.reached(parts["as"], Word(), self.select(parts["as"], scope), having)
                types = (self.vocabulary.table.subtypes.get(k.type, k.type) for k in others.kinds)
                is_by_type = test.value["what"] in ("name", "type")
                return self.vocabulary.of_types(types) if is_by_type else having
            case "either":
                branches = [self.passing(each, shown, within) for each in self.parts(test)]
                return frozenset().union(*branches)
            case "except":
                excepted = self.passing(test, everything, scope)
                is_exact = all(self.row(each).exact for each in self.parts(test))
                return everything - excepted if is_exact else everything
        if isinstance(test.value, dict):
            self.visit(test, scope)
        return self.kinds(f"{word.passes} {word.full * self.reading.is_full_set}")
