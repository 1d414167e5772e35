"""Which module and stage a test belongs to, read from where its file is."""

import re
from dataclasses import dataclass
from pathlib import Path

from cardwright.course.modules import Module, find_module
from cardwright.course.rulebook import rules
from cardwright.play.mismatch import REPLAY_RULE

_MODULE_FOLDER = re.compile(r"(\d\d)-[\w-]+")
_STAGE_FILES = {
    "tests": re.compile(r"test_\d\d_(\d+)_.+\.py"),
    "scenarios": re.compile(r"(\d+)-.+\.json"),
}


@dataclass(frozen=True)
class Origin:
    module: Module
    stage: int | None = None
    is_drop: bool = False

    @property
    def is_learners_own(self) -> bool:
        return self.stage is None and not self.is_drop

    @property
    def is_optional(self) -> bool:
        return self.stage is not None and self.module.stages[self.stage - 1].optional


def origin_of_replays() -> Origin:
    """The stage that teaches `rebuild`."""
    module = find_module(rules()[REPLAY_RULE].module)
    return Origin(module, stage=module.stages[-1].number)


def where_taught(rule_id: str) -> Origin:
    """The first stage, of the rule's own lesson, that cites it."""
    module = find_module(rules()[rule_id].module)
    lesson = (module.folder / "README.md").read_text(encoding="utf-8")
    _, *sections = re.split(r"^## Stage \d+", lesson, flags=re.MULTILINE)
    citing = (at for at, text in enumerate(sections, start=1) if f"`{rule_id}`" in text)
    return Origin(module, stage=next(citing, 1))


def course_origin(file: Path) -> Origin | None:
    """The origin of one of the course's test or scenario files; None for any other file."""
    module_folder = file.parent.parent
    label = _MODULE_FOLDER.fullmatch(module_folder.name)
    if label is None or module_folder.parent.name != "course":
        return None
    if file.parent.name == "expansion" and file.suffix == ".py":
        return Origin(find_module(label[1]), is_drop=True)
    pattern = _STAGE_FILES.get(file.parent.name)
    if pattern and (stage := pattern.fullmatch(file.name)):
        return Origin(find_module(label[1]), stage=int(stage[1]))
    return None
