"""Giving each student a name of their own, which stays theirs from one run to the next."""

import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.intake.lms import LmsName
from cardwright.grading.lms.names import compact_name
from cardwright.grading.result import Receipt
from cardwright.support.text import one_of


@dataclass
class Recognition:
    hand_ins: list[HandIn] = field(default_factory=list)
    # Saved results of students who now go by another name.
    superseded: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)


def receipt_of(upload: Upload, earlier: Receipt | None = None) -> Receipt:
    """All that is known of an upload before it is opened. `earlier` is the same student's."""
    lms = upload.lms
    return Receipt(
        source=upload.origin,
        lms=lms.service if lms else None,
        lms_id=lms.id or None if lms else None,
        lms_name=lms.name if lms else None,
        marked_late=lms.late if lms else None,
        name=earlier.name if earlier else upload.student,
        place=os.path.realpath(upload.origin),
    )


def recognise(
    hand_ins: Sequence[HandIn],
    saved: Mapping[str, Receipt],
    is_same_work: Callable[[HandIn, Sequence[str]], bool] = lambda hand_in, work_ids: False,
) -> Recognition:
    """Names the hand-ins, each as its saved result if it has one. `saved` has the oldest first.

    Two students may share a name, so one that comes by a new path must pass `is_same_work`.
    """
    latest = {_id(e) or (e.place or e.source, e.name): name for name, e in saved.items()}
    found = Recognition(superseded=[name for name in saved if name not in latest.values()])
    saved = {name: saved[name] for name in latest.values()}
    receipts = [receipt_of(each.uploads[0]) for each in hand_ins]
    earlier, found.remarks = _earlier_names(
        receipts, saved, lambda at, old: is_same_work(hand_ins[at], old.work_ids)
    )
    for at, name in list(earlier.items()):
        new, old = receipts[at], saved[name]
        if _name(new) != _name(old) and _file(new) == _file(old) and _id(new) != _id(old):
            found.superseded.append(earlier.pop(at))  # An id that is now trusted, or now is not.
        elif old.place and new.place != old.place and not _id(new):
            found.remarks.append(f"{new.source} replaces {old.source} as the hand-in of {name}.")
    others = {name: each for name, each in saved.items() if name not in found.superseded}
    uses = Counter(_name(each) for at, each in enumerate(receipts) if at not in earlier)
    uses.update(map(_name, others.values()))
    taken = {name.casefold() for name in others}
    for at, (hand_in, receipt) in enumerate(zip(hand_ins, receipts, strict=True)):
        if at in earlier:
            found.hand_ins.append(_as_before(hand_in, earlier[at], saved[earlier[at]]))
            continue
        name = receipt.name
        if uses[_name(receipt)] > 1:
            name += f" ({receipt.lms_id or Path(receipt.source).as_posix()})"
        name = name.encode("utf-8", "replace").decode("utf-8")  # A file's name need not be text.
        while name.casefold() in taken:
            name += "+"
        taken.add(name.casefold())
        found.hand_ins.append(replace(hand_in, student=name))
    found.hand_ins.sort(key=lambda each: each.student.casefold())
    return found


def _earlier_names(
    receipts: Sequence[Receipt],
    saved: Mapping[str, Receipt],
    continues: Callable[[int, Receipt], bool],
) -> tuple[dict[int, str], list[str]]:
    """The saved result of each hand-in that has one, and a remark on each that is in doubt."""
    remarks = []
    likely = _likely_names(receipts, saved)
    earlier = {
        at: name for at, name in likely.items() if _is_same_source(receipts[at], saved[name])
    }
    for at, new in ((at, each) for at, each in enumerate(receipts) if at not in earlier):
        namesakes = [
            name
            for name, old in saved.items()
            if (
                name == likely.get(at) or (_name(old) == _name(new) and not (_id(old) and _id(new)))
            )
            and name not in earlier.values()
        ]
        same = [name for name in namesakes if continues(at, saved[name])]
        if len(same) == 1:
            earlier[at] = same[0]
        elif likely.get(at) in same:
            earlier[at] = likely[at]
        elif namesakes:
            remarks.append(
                f"Nothing shows that {new.source} is by the same student as the hand-in of "
                f"{one_of(namesakes)}, so it is kept apart. If it is, delete the earlier file in "
                "results/ and grade again."
            )
    return earlier, remarks


def _likely_names(receipts: Sequence[Receipt], saved: Mapping[str, Receipt]) -> dict[int, str]:
    """By each sign in turn, surest first. A sign counts only if one of each side has it."""
    places = {each.place for each in saved.values()} - {""}

    def saved_place(receipt: Receipt) -> str | None:
        around = (receipt.place, *map(str, Path(receipt.place).parents))
        return next((each for each in around if each in places), None)

    signs: list[Callable[[Receipt], Hashable]] = [_id, saved_place, _tail, _name, _file]
    found: dict[int, str] = {}
    for sign in signs:
        new, old = defaultdict(list), defaultdict(list)
        for at, receipt in enumerate(receipts):
            new[sign(receipt)].append(at)
        for name, receipt in saved.items():
            old[sign(receipt)].append(name)
        for key in (key for key in new if key and len(new[key]) == len(old[key]) == 1):
            [at], [name] = new[key], old[key]
            ids = {_id(receipts[at]), _id(saved[name])} - {None}
            if at not in found and name not in found.values() and len(ids) < 2:
                found[at] = name
    return found


def _is_same_source(new: Receipt, old: Receipt) -> bool:
    """Whether they have one id in an LMS, or one path."""
    if _id(new) and _id(new) == _id(old):
        return True
    place = Path(new.place)
    if old.place:
        return place.is_relative_to(old.place)
    # Version 0.1 saved the path as it was typed.
    typed = Path(old.source).parts
    return place.parts[-len(typed) :] == typed or place.is_relative_to(os.path.realpath(old.source))


def _as_before(hand_in: HandIn, name: str, earlier: Receipt) -> HandIn:
    """Work that arrives by hand keeps the id that the download had, and any LATE."""
    if hand_in.uploads[0].lms is None and earlier.lms:
        late = earlier.marked_late or None
        lms = LmsName(earlier.lms, earlier.lms_name or name, earlier.lms_id or "", late)
        return HandIn(name, tuple(replace(each, lms=lms) for each in hand_in.uploads))
    return replace(hand_in, student=name)


def _id(receipt: Receipt) -> tuple[str, str | None, str] | None:
    return (
        (receipt.lms, receipt.lms_id, compact_name(receipt.lms_name or "")) if receipt.lms else None
    )


def _name(receipt: Receipt) -> str:
    return receipt.name.casefold()


def _file(receipt: Receipt) -> str:
    return Path(receipt.place or receipt.source).name


def _tail(receipt: Receipt) -> tuple[str, ...]:
    """What is left of a path when the folder above the class's is moved."""
    return Path(receipt.place or receipt.source).parts[-2:]
