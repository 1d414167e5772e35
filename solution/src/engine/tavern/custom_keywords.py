"""Keywords defined in JSON. Each becomes one more word in the reader's table."""

from dataclasses import replace

from engine.errors import EngineError
from engine.kernel.abilities import Ability
from engine.kernel.auras import Bonus
from engine.kernel.cards import Json
from engine.kernel.contributions import Layer
from engine.kernel.language import Number, Reader, Word
from engine.kernel.ruleset import Ruleset
from engine.tavern.keywords import keyword_aura


def with_keywords_of(read: Reader, files: list[Json]) -> tuple[Reader, list[Json]]:
    """A reader that knows the keywords these files define, and the files that are cards."""
    definitions = [file for file in files if file["type"] == "keyword"]
    words = dict(read.words)
    for file in definitions:
        if f"keyword.{file['name']}" in words:  # [keyword.known]
            raise EngineError("DuplicateName", f"Two keywords are named {file['name']!r}.")
        words[f"keyword.{file['name']}"] = _keyword_word(file)
    read = Reader(words)
    for file in definitions:
        read.word("keyword", file["name"])  # A bad definition fails now, even if it is unused.
    return read, [file for file in files if file["type"] != "keyword"]


def _keyword_word(definition: Json) -> Word:
    name = definition["name"]

    def expand(read: Reader, _: None) -> list[Ability]:
        # Without its own word, a definition that leads back to itself fails instead of looping.
        inner = Reader({key: word for key, word in read.words.items() if key != f"keyword.{name}"})
        abilities: list[Ability] = inner.keys("abilities", definition)  # [keyword.defined]
        return [
            keyword_aura(name),
            *(replace(each, keyword=each.keyword or name) for each in abilities),
        ]

    return expand


def _attacks_per_turn(read: Reader, count: int) -> list[Bonus]:
    """Of several, the highest applies last, and so counts."""
    return [Bonus("attacksPerTurn", Number(count), "set", Layer(count, "aura"))]


RULES = Ruleset(words={"aura.attacksPerTurn": _attacks_per_turn})
