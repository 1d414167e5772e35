"""Writing a random card from the grammar, so that the rulebook says what each word of it does."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Any, Protocol

from cardwright.analysis.unseen.grammar import Term, allows_keys
from cardwright.analysis.unseen.guide import Frame
from cardwright.analysis.unseen.language import (
    FILTER,
    PICKERS,
    SELECTORS,
    Language,
    Narrowing,
    Want,
)
from cardwright.analysis.unseen.routes import Route, Unfit
from cardwright.analysis.unseen.scope import Draft, Pending, Scope
from cardwright.analysis.unseen.taste import Taste
from cardwright.course.schema import JsonPath
from cardwright.support.json_values import Json

_USUAL_SPAN = (1, 3)
_MOST_TARGETS = 3
_TRIES_AT_KEYS = 6
_DARING_OF_A_BRANCH = 0.5


class Supplier(Protocol):
    """What one set of cards has in common."""

    def card_name(self, term: Term) -> str: ...
    def keyword_name(self) -> str: ...
    def few_of(self, values: Sequence[Any], count: int) -> Sequence[Any]: ...
    @property
    def stat_order(self) -> Sequence[str]: ...


class CardWriter:
    """Each method is given what is left of the route below its term: nothing, away from it."""

    def __init__(self, language: Language, supplier: Supplier, chance: Random, daring: float):
        self._language, self._supplier, self._chance = language, supplier, chance
        self._taste = Taste(chance, daring)
        self._also: Collection[str] = ()
        # Where the last route ended.
        self.path: JsonPath = ()

    def card(self, frame_name: str, route: Route = (), keys: Collection[str] = ()) -> Json:
        """A card without a name, which has the route's word. Raises Unfit, often.

        It has these `keys` too: each a key of the card, or the name of a term beside the route.
        """
        language, self._also = self._language, keys
        frame, allowed = language.frames[frame_name], language.keys_of_frame(frame_name)
        if route and route[0] not in allowed:
            raise Unfit
        scope = Scope.of_a_card(language, frame)
        wanted = [
            key
            for key in allowed
            if {key.spelling, key.name} & {*frame.always, *keys} or key in route
        ]
        chosen = language.with_what_they_bring(wanted, allowed)
        text = [key for key in allowed if key.spelling in frame.text]
        if text and not any(key in text for key in chosen):
            chosen.append(self._taste.word(text, scope))
        chosen += self._taste.keys(self._optional(allowed, chosen, scope), scope)
        return frame.card | self._with_keys(language.grammar.card, chosen, allowed, scope, route)

    def value(self, word: str) -> Any:
        """For a term that holds no other word."""
        scope = Scope.of_a_card(self._language, Frame(card={}))
        return self._write(self._language.grammar.terms[word], scope, ())

    def _write(self, term: Term, scope: Scope, route: Route) -> Any:
        if term.fewest is None:
            return self._write_one(term, scope, route)
        count = self._taste.length(term, scope, is_featured=bool(route))
        items = [self._write_one(term, scope.at(at), () if at else route) for at in range(count)]
        is_a_set = term.schema.get("uniqueItems") or term.form == "card name"
        return list(dict.fromkeys(items)) if is_a_set else items

    def _write_one(self, term: Term, scope: Scope, route: Route) -> Any:
        match term.form:
            case "slot":
                return self._in_slot(term, scope.inside(term), route)
            case "choice":
                return self._one_of(term, self._language.parts(term), scope, route)
            case "object":
                return self._object(term, scope, route)
            case "number":
                return self._number(term, scope)
            case "card name":
                return self._supplier.card_name(term)
            case "keyword name":
                return self._supplier.keyword_name()
        return term.schema.get("const", term.spelling)

    def _number(self, term: Term, scope: Scope) -> int:
        hints = self._language.hints(term, scope.place)
        if not hints.span and term.schema.get("minimum", 0) <= 0 and self._taste.zero():
            return 0
        module = self._language.level.module
        early = (span for until, span in hints.span_before.items() if module < int(until))
        low, high = next(early, hints.span or _USUAL_SPAN)
        values = range(max(low, term.schema.get("minimum", low)), high + 1)
        return int(self._chance.choice(self._supplier.few_of(values, hints.few)))

    def _in_slot(self, slot: Term, scope: Scope, route: Route) -> Any:
        language = self._language
        held = language.grammar.definitions[slot.holds]
        if slot.holds == FILTER:
            if language.is_a_branch(slot):
                return self._filter(held, scope, route) if route else self._branch(held, scope)
            return self._filter(held, scope._replace(shown=language.shown_to(slot)), route)
        if held.form == "object":
            return self._object(held, scope, route)
        return self._one_of(slot, language.parts(held, slot), scope, route)

    def _one_of(self, term: Term, words: Sequence[Term], scope: Scope, route: Route) -> Any:
        language, draft = self._language, scope.around[-1]
        asked = draft.words.get(term.spelling) if term.parent is draft.term else None
        words = [word for word in words if word.name in scope.frame.words] or words
        words = self._supplier.few_of(words, language.hints(term).few)
        words = [each for each in words if not route or each is route[0]]
        words = [
            each
            for each in words
            if (asked is None or each.name in asked) and scope.fits(each, len(route) == 1)
        ]
        word = self._taste.word([each for each in words if each.name not in draft.shunned], scope)
        scope.note(word)
        if language.hints(word).sets_off and not self._taste.risks_a_loop():
            for each in scope.around:
                each.shunned += language.hints(word).sets_off
        if not word.is_key:
            value = self._write_one(word, scope, ())
        else:
            subject = language.exactly((asked and asked[word.name]) or "*")
            scope = scope.at(word.spelling, scope.want & subject)
            value = {word.spelling: self._argument(word, scope, route[1:])}
        if len(route) == 1:
            self.path = scope.path
        return value

    def _argument(self, word: Term, scope: Scope, route: Route) -> Any:
        meaning = scope.bound.get(word.name)
        if word.form == "number" and isinstance(meaning, Pending):  # It counts a key's items.
            count = len(meaning.draft.wants.get(meaning.key, ()))
            index = self._chance.randint(0, min(count, _MOST_TARGETS - 1))
            meaning.draft.narrow(meaning.key, scope.want, index)
            return index + 1
        passes_it_on = word.holds == FILTER and word.definition in PICKERS
        want = scope.want if passes_it_on else self._language.want_of(word)
        return self._write(word, scope._replace(want=want), route)

    def _object(self, term: Term, scope: Scope, route: Route) -> Json:
        allowed = self._language.parts(term)
        needed = [
            key
            for key in allowed
            if key.required
            or key in route[:1]
            or (route and key.name in self._also)
            or any(option.name in scope.frame.words for option in key.options)
        ]
        needed = self._language.with_what_they_bring(needed, allowed)
        optional = self._optional(allowed, needed, scope)
        for attempt in range(_TRIES_AT_KEYS):
            more = self._taste.keys(optional, scope)
            keys = [*needed, *(more or [self._taste.word(optional, scope)] if attempt else more)]
            added = [self._language.hints(key).qualifies for key in keys if not key.required]
            is_idle = bool(added) and all(added)
            if not is_idle and allows_keys(term, frozenset(key.spelling for key in keys)):
                return self._with_keys(term, keys, allowed, scope, route)
        raise Unfit

    def _optional(self, allowed: Sequence[Term], taken: Sequence[Term], scope: Scope) -> list[Term]:
        hints = self._language.hints
        excluded = {name for key in taken for name in hints(key).excludes}
        free = (key for key in allowed if key not in taken and key.spelling not in excluded)
        return [key for key in free if hints(key).weight and scope.fits(key)]

    def _with_keys(
        self, term: Term, keys: Sequence[Term], allowed: Sequence[Term], scope: Scope, route: Route
    ) -> Json:
        language = self._language
        keys = language.with_what_they_bring(keys, allowed)
        draft = Draft(term, next((key.spelling for key in allowed if key.holds in SELECTORS), ""))
        scope = scope._replace(around=(*scope.around, draft))
        # An aura reads only the stats that come before its own, so that none depends on itself.
        if given := [stat for key in keys for stat in language.stats(language.hints(key).gives)]:
            order = self._supplier.stat_order
            scope = scope._replace(unreadable=frozenset(order[min(map(order.index, given)) :]))
        if draft.aim:
            draft.narrow(draft.aim, language.want_of(term))
            for key in (key for key in keys if language.hints(key).reaches):
                draft.narrow(draft.aim, language.want_of(key))
        written = {
            key.spelling: self._key(key, scope, route)
            for key in sorted(allowed, key=lambda key: language.writing_order(key, draft.aim))
            if key in keys or key.spelling in draft.wants
        }
        if any(name in written for key in keys for name in language.hints(key).excludes):
            raise Unfit
        return {key: written[key] for key in term.keys if key in written}

    def _key(self, key: Term, scope: Scope, route: Route) -> Any:
        if not scope.fits(key):
            raise Unfit
        scope.note(key)
        scope, below = scope.at(key.spelling), route[1:] if key in route[:1] else ()
        if route == (key,):
            self.path = scope.path
        own = self._language.want_of(key) if key.holds == FILTER else self._language.anything
        asked = scope.around[-1].wants.get(key.spelling)
        if key.fewest is None or not asked:
            return self._write(key, scope._replace(want=own & asked[0] if asked else own), below)
        featured = self._chance.randrange(len(asked))
        return [
            self._write_one(key, scope.at(at, own & want), below if at == featured else ())
            for at, want in enumerate(asked)
        ]

    def _filter(self, term: Term, scope: Scope, route: Route) -> Json:
        """Its `zone` and `type` come last, and make sure that only what is wanted can pass."""
        narrowers = term.keys["zone"], term.keys["type"]
        tests = [key for key in route[:1] if key not in narrowers]
        named = route[1] if route and not tests else None
        also = [key for key in term.keys.values() if route and key.name in self._also]
        tests += [key for key in also if key not in (*tests, *narrowers)]
        ways = self._narrowings(tests, named, scope)
        free = self._optional(self._language.parts(term), [*tests, *narrowers], scope)
        for key in self._taste.keys(free, scope):
            if key in self._optional([key], tests, scope) and (
                fewer := self._narrowings([*tests, key], named, scope)
            ):
                tests, ways = [*tests, key], fewer
        needed = {key for key in also if key in narrowers}
        if not (ways := [way for way in ways if needed <= {word.chain[0] for word in way.words}]):
            raise Unfit
        way = self._taste.narrowing(ways, scope)
        if named:
            self.path = (*scope.path, route[0].spelling)
        scope = scope._replace(shown=way.kinds, around=(*scope.around, Draft(term)))
        written = {key.spelling: self._key(key, scope, route) for key in tests}
        written |= {word.chain[0].spelling: word.spelling for word in way.words}
        return {key: written[key] for key in term.keys if key in written}

    def _branch(self, term: Term, scope: Scope) -> Json:
        """One that tests nothing would make its fellows pointless."""
        daring = CardWriter(self._language, self._supplier, self._chance, _DARING_OF_A_BRANCH)
        tries = (daring._filter(term, scope, ()) for _ in range(_TRIES_AT_KEYS))
        return next(filter(None, tries), {})

    def _narrowings(
        self, tests: Sequence[Term], named: Term | None, scope: Scope
    ) -> list[Narrowing]:
        askable = self._language.askable(tests, scope.place)
        ways = self._language.narrowings(scope.shown, scope.want & Want(askable, askable))
        return [way for way in ways if not named or named in way.words]
