"""The rules of the game, read from the tables of `rulebook.md`."""

import re
from dataclasses import dataclass
from functools import cache

from cardwright.course.layout import COURSE
from cardwright.support.errors import BadInput

_MODULE_HEADING = re.compile(r"^## (\d\d) ", re.MULTILINE)
_RULE_ROW = re.compile(r"^\| *`([\w-]+(?:\.[\w-]+)+)` *\| *(.+?) *\| *$", re.MULTILINE)
_SHORT_RULE = 300


@dataclass(frozen=True)
class Rule:
    id: str
    module: int
    text: str

    @property
    def brief(self) -> str:
        """The first sentence."""
        return re.split(r"(?<=[.!?])\s+(?=[^a-z])", self.text, maxsplit=1)[0]

    @property
    def abridged(self) -> str:
        """All of a short rule. A long one is cut, and says so."""
        if len(self.text) <= _SHORT_RULE or self.brief == self.text:
            return self.text
        return f"{self.brief} [... The rest is in course/rulebook.md.]"


@cache
def rules() -> dict[str, Rule]:
    file = COURSE / "rulebook.md"
    found: dict[str, Rule] = {}
    for module, section in module_sections(file.read_text(encoding="utf-8")):
        for rule_id, text in _RULE_ROW.findall(section):
            if rule_id in found:
                raise BadInput(f"{file}: the rule {rule_id} is defined twice.", "Keep one.")
            found[rule_id] = Rule(rule_id, module, text.replace("\\|", "|"))
    return found


def module_sections(markdown: str) -> list[tuple[int, str]]:
    """A page cut at each `## NN Title`. What comes before the first belongs to module 0."""
    starts = {0: 0} | {match.start(): int(match[1]) for match in _MODULE_HEADING.finditer(markdown)}
    ends = [*list(starts)[1:], len(markdown)]
    return [
        (module, markdown[start:end])
        for (start, module), end in zip(starts.items(), ends, strict=True)
    ]
