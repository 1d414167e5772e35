"""A card for each word in each place, and whether the reference does anything with it.

The words and places come from the schema, by the generator's grammar. The lint is not consulted.
"""

import json
from typing import NamedTuple

from cardwright.analysis.unseen.grammar import Grammar

from .bench import PROBE, Host, when

SELECTORS = ("selector", "character")
# Numbers that nothing else in a game comes to.
_MARKS = 1000


class Probe(NamedTuple):
    name: str
    card: dict
    does_something: bool


class Prober:
    def __init__(self, bench):
        self.bench, self.grammar = bench, Grammar(bench.level)
        self.parts = {name: each.parts for name, each in self.grammar.definitions.items()}

    def filled(self, term, slot=None, aim=None):
        """The plainest value of a term, with `aim` in one of its slots."""
        fillers = self.bench.fillers
        if term is slot:
            return aim
        if term.form == "object":
            keys = {k: x for k, x in term.keys.items() if x.required or x is slot}
            given = fillers.get(term.name, {})
            return given | {key: self.filled(x, slot, aim) for key, x in keys.items()}
        return fillers.get(term.name, fillers.get(term.spelling, 1))

    def effect_with(self, slot, aim):
        """An effect whose outcome hangs on what the slot's word does with its aim."""
        if slot.holds == "character" and not isinstance(aim, str):
            return self._for_each(slot, aim)
        word = slot.chain[0]
        phrase = {word.spelling: self.filled(word, slot, aim)}
        gain = self.bench.gain
        return {
            "effect": phrase,
            "value": gain(phrase),
            "condition": {"if": {"condition": phrase, "then": [gain(1)]}},
            "selector": {"forEach": {"of": phrase, "effects": [gain(1)]}},
            "newCard": {"addToHand": {"card": phrase}},
        }[slot.definition]

    def _for_each(self, slot, aim):
        return {"forEach": {"of": aim, "effects": [self.effect_with(slot, "it")]}}

    def _hearer(self, on):
        bench = self.bench

        def card(effects):
            return bench.holder.card({"triggers": [when({on: {}}, *effects or [bench.gain(0)])]})

        return Host(card, bench.holder.zone, moves=bench.happenings, first=bench.subject_first)

    def aimed_words(self):
        """Each slot for a selector, aimed at each kind of card by each kind of word."""
        bench, places = self.bench, []
        patterns = self.grammar.definitions["pattern"].keys
        hearers = {on: self._hearer(on) for on in patterns if on not in bench.alike_patterns}
        for slot in self.grammar.slots:
            if slot.holds in SELECTORS and slot.definition not in ("aura", "filter"):
                places += [(slot, name, bench.plain, aim) for name, aim in bench.aims.items()]
                places += [(slot, "chosen", bench.aiming, bench.chosen)]
                places += [(slot, f"subject of {on}", x, "subject") for on, x in hearers.items()]
                places += [(slot, f"self in {n}", each, "self") for n, each in bench.hosts.items()]
        texts = [
            (f"{slot.name} at {name}", host, [self.effect_with(slot, aim)])
            for slot, name, host, aim in places
        ]
        texts += [
            (f"{slot.name} at it of {name}", host, [self._for_each(slot, aim)])
            for slot, name, host, aim in places
            if slot.holds == "selector" and name in bench.its
        ]
        return self._compared(texts, lambda host, text: host.card([*host.first, *text]))

    def auras(self):
        """Each key of an aura, given to each kind of card."""
        bench, texts = self.bench, []
        for key in self.parts["aura"]:
            if key.spelling not in ("to", "zone", "while"):
                for name, aim in (bench.aims | {"self": "self"}).items():
                    aura = {"to": aim, key.spelling: self.filled(key)}
                    texts.append((f"{key.name} at {name}", bench.holder, {"auras": [aura]}))
        return self._compared(texts, lambda host, keys: host.card(keys or {}), bench.under_auras)

    def _compared(self, texts, card_of, closing=None):
        """Plays each text, and its host without it."""
        hosts = list({id(host): host for _, host, _ in texts}.values())
        played = [*((host, []) for host in hosts), *((host, text) for _, host, text in texts)]
        cards = [card_of(*each) | {"name": f"{PROBE} {n}"} for n, each in enumerate(played)]
        self.bench.load(cards)
        outcomes = [
            self._outcome(card["name"], host, closing)
            for card, (host, _) in zip(cards, played, strict=True)
        ]
        usual = dict(zip(map(id, hosts), outcomes, strict=False))
        return [
            Probe(name, host.card(text), outcome != usual[id(host)])
            for (name, host, text), outcome in zip(texts, outcomes[len(hosts) :], strict=True)
        ]

    def _outcome(self, name, host, closing):
        game, views = self.bench.run(name, host, closing)
        events = [each.to_json() for each in game.log[len(self.bench.start.log) :] if each.public]
        for event in events:
            event.pop("timestamp", None)
        return json.dumps([views, events]).replace(name, PROBE)

    def filter_words(self):
        found = {}
        for key in self.parts["filter"]:
            if key.spelling in ("either", "from"):
                continue
            if key.name in self.bench.fillers or not key.options:
                plain = key.schema["const"] if key.form == "literal" else self.filled(key)
                found[key.name] = {key.spelling: self.bench.fillers.get(key.name, plain)}
            else:
                found |= {x.name: {key.spelling: x.schema["const"]} for x in key.options}
        return found

    def searches(self):
        """Each word of a filter, in a search of each zone."""
        zones = [each.spelling for each in self.grammar.terms["filter.zone"].options]
        texts = {}
        for zone in (None, *zones):
            for name, tests in self.filter_words().items():
                if "zone" not in tests:
                    found = {"exists": tests | ({"zone": zone} if zone else {})}
                    texts[f"{name} in {zone or 'play'}"] = found
        triggers = {
            name: when(self.bench.asks, {"if": {"condition": found, "then": [self.bench.mark(n)]}})
            for n, (name, found) in enumerate(texts.items(), start=_MARKS)
        }
        return self._heard(triggers)

    def patterns(self):
        """Each word of a filter, in each pattern."""
        patterns = self.grammar.definitions["pattern"].keys
        pairs = [(on, *word) for on in patterns for word in self.filter_words().items()]
        triggers = {
            f"{name} in pattern.{on}": when({on: tests}, self.bench.mark(n))
            for n, (on, name, tests) in enumerate(pairs, start=_MARKS)
        }
        return self._heard(triggers)

    def _heard(self, triggers):
        """The triggers share a few cards, and each leaves its own number in the log."""
        holder, every, size = (
            self.bench.holder,
            list(triggers.values()),
            self.bench.triggers_per_card,
        )
        heard = set()
        for start in range(0, len(every), size):
            self.bench.load([holder.card({"triggers": every[start : start + size]})])
            game, _ = self.bench.run(
                PROBE, Host(None, holder.zone, moves=self.bench.happenings), (), 10**6
            )
            heard |= {getattr(event, "amount", None) for event in game.log}
        return [
            Probe(name, holder.card({"triggers": [trigger]}), n in heard)
            for n, (name, trigger) in enumerate(triggers.items(), start=_MARKS)
        ]
