"""Which drop to judge, and between which two states of the workspace."""

from dataclasses import dataclass
from pathlib import Path

from cardwright.course.modules import Module, find_module
from cardwright.support.errors import BadInput, CannotVerify
from cardwright.workspace.expansion.history import History
from cardwright.workspace.expansion.trees import Tree, commit_tree, working_tree
from cardwright.workspace.record import DamagedRecord, DropRecord, Record, read_record


@dataclass(frozen=True)
class Span:
    history: History
    module: Module
    drop: DropRecord
    base: str
    # None while the drop is open.
    end: str | None

    def trees(self) -> tuple[Tree, Tree]:
        before = commit_tree(self.history, self.base)
        if self.end is None:
            return before, working_tree(self.history, before)
        return before, commit_tree(self.history, self.end)


def find_span(root: Path, module: int | None, base: str | None) -> Span:
    if not root.is_dir():
        raise BadInput(f"There is no folder {root}.", "Name the workspace's top folder.")
    history = History(root)
    given = None if base is None else history.commit(base)
    try:
        record = read_record(root)
    except DamagedRecord as error:
        if module is None or given is None:
            raise CannotVerify(error.cause, error.fix) from None
        record = Record()
    number = _drop_meant(record, given) if module is None else module
    drop = record.drops.get(number, DropRecord())
    start = given or history.commit(_recorded_base(drop, number))
    end = None if drop.end is None else history.commit(drop.end)
    head = history.commit("HEAD")
    history.require_ancestor(start, end or head)
    if end is not None:
        history.require_ancestor(end, head)
    return Span(history, find_module(number), drop, start, end)


def _drop_meant(record: Record, base: str | None) -> int:
    """The drop with that base, or else the open one, or else the latest."""
    with_that_base = [n for n, drop in record.drops.items() if base and drop.base == base]
    if with_that_base:
        return with_that_base[0]
    if record.open_drop is not None:
        return record.open_drop
    return record.current_module if base else max(record.drops, default=record.current_module)


def _recorded_base(drop: DropRecord, number: int) -> str:
    if drop.base is None:
        state = "was restarted and has no new base yet" if drop.restarts else "has not been opened"
        raise CannotVerify(
            f"Drop {number:02d} {state}, so there is no commit to compare with.",
            f"Take a base with `cardwright drop {number:02d}`.",
        )
    return drop.base
