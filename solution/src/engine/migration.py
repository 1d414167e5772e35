"""Brings a log that an earlier version of this engine wrote up to date.

A log names private events by their classes, and waiting work by the file and name of its functions
and records. Whoever renames or moves one of those adds a row here. An old name is never used again.
"""

from typing import Any

from engine.kernel.cards import Json
from engine.kernel.language import Reader
from engine.kernel.serialization import restored, stored

# Old -> new: an event's kind, a whole file, or `file:name`. Files are given without `engine.`.
_RENAMED = {
    "_Aimed": "_TargetChosen",
    "_Became": "_HeroAssigned",
    "_Followed": "_AttachmentMoved",
    "_Hidden": "_SecretPlaced",
    "_Seated": "_HeroJoined",
    "_Sprung": "_SecretFired",
    "tavern.gifts": "tavern.keyword_effects",
    "tavern.limits": "tavern.trigger_limits",
    "tavern.moves": "tavern.zone_changes",
    "tavern.opening": "tavern.mulligan",
    "kernel.filters:OfTribe": "tavern.tribes:OfTribe",
    "kernel.triggers:Answer": "kernel.triggers:PendingTrigger",
    "kernel.triggers:resolve_answer": "kernel.triggers:resolve_trigger",
    "tavern.combat:_trade_blows": "tavern.combat:_deal_combat_damage",
    "tavern.keywords:Holder": "kernel.selectors:Self",
    "tavern.limits:Limit": "tavern.trigger_limits:TriggerLimit",
    "tavern.mana:Gain": "tavern.mana:GainResource",
    "tavern.secrets:Counter": "tavern.secrets:CounterSpell",
    "tavern.secrets:Spring": "tavern.secrets:FireSecret",
    "tavern.turns:_tidy_up": "tavern.turns:_clean_up",
}
_RENAMED |= {  # module 23
    "_CalledOn": "_ActorSet",
    "_Raised": "_TriggerRaised",
    "kernel.moves": "kernel.zone_changes",
    "kernel.shorthand": "kernel.word_builders",
    "stack.words": "stack.queries",
    "kernel.boosts:end_this_turns_gifts": "kernel.boosts:expire_turn_boosts",
    "kernel.shorthand:Total": "kernel.measures:Total",
    "kernel.shorthand:Whether": "kernel.word_builders:BooleanTest",
    "stack.resolving:Counter": "stack.resolving:CounterSpell",
    "stack.triggers:Stackable": "stack.triggers:StackTrigger",
}
_RENAMED |= {  # module 24
    "_Worn": "_GearPlaced",
    "heist.words": "heist.power",
    "heist.prizes:Adjust": "heist.prizes:AdjustDie",
}
_RENAMED |= {  # full set
    "_Reprinted": "_CardReplaced",
    "tavern.full_set.changing": "tavern.full_set.state_changes",
    "tavern.full_set.making": "tavern.full_set.card_creation",
    "tavern.full_set.questions": "tavern.full_set.queries",
    "tavern.full_set.making:AsOpponent": "tavern.full_set.control:AsOpponent",
    "tavern.full_set.making:AtRandom": "tavern.full_set.control:AtRandom",
    "tavern.full_set.questions:Arithmetic": "tavern.full_set.numbers:Arithmetic",
    "tavern.full_set.questions:CostOf": "tavern.full_set.numbers:CostOf",
    "tavern.full_set.questions:Crystals": "tavern.full_set.numbers:Crystals",
}
# A layer was once stored as its rank alone.
_LAYERS = {2: "aura", 3: "limited discount", 4: "discount", 5: "override"}
# Every other entry is passed over unread.
_MAY_BE_OLD = {*_RENAMED, "_Granted", "_Leased", "_Suspended"}


def migrated(log: list[Json]) -> list[Json]:
    """The same log in today's names. One that is up to date already comes back equal."""
    return [_entry(entry) if entry["event"] in _MAY_BE_OLD else entry for entry in log]


def _entry(entry: Json) -> Json:
    return {**_fields(entry), "event": _RENAMED.get(entry["event"], entry["event"])}


def _fields(fields: Json) -> Json:
    return {key: _value(x) if isinstance(x, dict | list) else x for key, x in fields.items()}


def _value(json: Any) -> Any:
    match json:
        case {"name": name}:
            return {"name": _name(name)}
        case {"record": {"name": name}, "of": fields}:
            return _reshaped(_name(name), _fields(fields))
        case list():
            return [_value(each) for each in json]
    return json


def _name(old: str) -> str:
    name = old.removeprefix("engine.")
    file, _, symbol = name.partition(":")
    if name in _RENAMED:
        return f"engine.{_RENAMED[name]}"
    return f"engine.{_RENAMED[file]}:{symbol}" if file in _RENAMED else old


def _reshaped(name: str, fields: Json) -> Any:
    """A record, with today's fields if they have changed."""
    match name, fields:
        case "engine.kernel.frames:Frame", _:
            return [fields["function"], fields["arguments"]]
        case "engine.kernel.cards:Card", _:
            fields = {key: x for key, x in fields.items() if key != "tribe"}
        case "engine.kernel.auras:Bonus", {"layer": int(rank)}:
            layer = {"rank": rank, "name": _LAYERS[rank]}
            fields = {**fields, "layer": _record("engine.kernel.contributions:Layer", layer)}
        case "engine.tavern.values:Measure", {"read": measure, "who": who}:
            in_play = _record("engine.tavern.values:InPlay", {"among": who})
            name = "engine.kernel.measures:Total"
            fields = {"measure": measure, "of": in_play, "floor": 0}
    if written_out := _as_shorthand(name.rpartition(":")[2], fields):  # full set
        return written_out
    return _record(name, fields)


def _as_shorthand(record: str, fields: Json) -> Json | None:  # full set
    """What a word that once had a record of its own compiles to today."""
    if record not in ("RollDamage", "SwapWith", "BecomeHero", "LeaveAtLeast"):
        return None
    from engine.tavern.rules import TAVERN  # Here, so that only a tavern save loads the tavern.

    part = "change" if record == "LeaveAtLeast" else "effect"
    # The selector is compiled already, so a word of its own stands in for it.
    selector = restored(fields.get("to") or fields.get("cards"))
    read = Reader(TAVERN.words).meaning("selector.stored", selector)
    argument = {"to": "stored", "cards": "stored", "card": fields.get("name")}
    argument = fields.get("floor") or argument | {"amounts": fields.get("amounts")}
    word = record[0].lower() + record[1:]
    written: Json = stored(read.word(part, {word: argument}))
    return written


def _record(name: str, fields: Json) -> Json:
    return {"record": {"name": name}, "of": fields}
