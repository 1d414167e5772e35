"""Who a file belongs to, from the names that Canvas and Moodle give their bulk downloads.

Moodle's names cannot be mistaken. Canvas's can: `alice_2027_12_01.zip` has their very form. So a
Canvas id is believed only where a roster, or the rest of the download, bears it out.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

from cardwright.grading.lms.names import is_same_name

# <name>[_LATE]_<user id>_<attachment id>_<file name>. A text or URL entry has no attachment,
# and anonymous grading has `anon_<id>` in place of the name and the user id.
_UPLOAD = r"_(?:(?P<attachment>[1-9][0-9]*)_(?P<file>.+)|(?:text|link)\.html)"
_AFTER_THE_NAME = re.compile(rf"(?P<late>_LATE)?_(?P<user>[1-9][0-9]*){_UPLOAD}")
_ANONYMOUS = re.compile(rf"(?P<late>LATE_)?(?P<user>anon_[A-Za-z0-9]+){_UPLOAD}")
# Canvas keeps the letters and marks of every script, and Python's `\w` has no marks.
_CANVAS_NAME = re.compile(r"[a-z0-9_\x80-\U0010ffff]+")
_DATE = re.compile(r"(19|20)\d\d_[01]?\d_[0-3]?\d(?!\d)|[0-3]?\d_[0-3]?\d_(19|20)\d\d(?!\d)")
# <full name>_<participant id>_assignsubmission_<plugin>, then a file name if folders are off.
# A team has its group's name and id, and the default group has no id.
_MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+(?:_.*)?")

# A Canvas user id -> the names that a roster, or an earlier run, has for it.
KnownIds = Mapping[str, Collection[str]]


@dataclass(frozen=True)
class LmsName:
    service: str
    name: str
    id: str
    # Canvas's mark. None where the service does not say.
    late: bool | None = None
    # Higher for a later upload by the same student.
    upload: int = 0
    # What the student called the file.
    file: str = field(default="", compare=False)


def identify(
    files: Collection[str], folders: Collection[str], known: KnownIds, *, is_download: bool = False
) -> dict[str, LmsName]:
    """Whose each of the files and folders in one place is, for those whose names can be trusted.

    `is_download` says that the place is called what Canvas calls its download.
    """
    found = {
        name: LmsName("moodle", match["name"], match["id"] or "")
        for name in (*files, *folders)
        if (match := _MOODLE.fullmatch(name))
    }
    certain, possible = {}, {}
    for name in (name for name in files if name not in found):
        readings = _readings(name)
        borne_out = [
            each
            for each in readings
            if each.id == each.name
            or any(is_same_name(each.name, n) for n in known.get(each.id, ()))
        ]
        if len(borne_out) == 1:
            certain[name] = borne_out[0]
        elif plausible := [each for each in readings if not _is_a_date(name, each)]:
            possible[name] = [each for each in plausible if each.id in known] or plausible
    likely = _consistent(_one_reading_each(possible, certain.values()), certain.values())
    alike = [*certain.values(), *likely.values()]
    if is_download or _is_canvas_layout(alike, len(files) + len(folders)):
        found |= likely
    return found | certain


def could_be_from_canvas(file_name: str) -> bool:
    return any(not _is_a_date(file_name, each) for each in _readings(file_name))


def _readings(file_name: str) -> list[LmsName]:
    """Each way to read a name. A group's name may end in a number, or a file's begin with one."""

    def reading(name: str, match: re.Match[str]) -> LmsName:
        late, upload = bool(match["late"]), int(match["attachment"] or 0)
        return LmsName("canvas", name, match["user"], late, upload, match["file"] or "")

    if match := _ANONYMOUS.fullmatch(file_name):
        return [reading(match["user"], match)]
    found: list[LmsName] = []
    for at in (each.start() for each in re.finditer("_", file_name)):
        name, match = file_name[:at], _AFTER_THE_NAME.fullmatch(file_name, at)
        if match and _CANVAS_NAME.fullmatch(name):
            if match["late"]:
                return [reading(name, match)]
            if not found or re.fullmatch(r"(_\d+)+", name.removeprefix(found[0].name)):
                found.append(reading(name, match))
    return found


def _is_a_date(file_name: str, reading: LmsName) -> bool:
    """Whether the ids of a reading are part of a date, which may begin in its name."""
    start = len(reading.name) + 1
    dates = (_DATE.match(file_name, each.end()) for each in re.finditer("_", file_name[:start]))
    return any(date and date.end() > start for date in dates)


def _one_reading_each(
    possible: Mapping[str, list[LmsName]], certain: Collection[LmsName]
) -> dict[str, LmsName]:
    """Attachments are numbered in turn, so those of one download have about as many digits."""
    clear = [*certain, *(each[0] for each in possible.values() if len(each) == 1)]
    digits = {len(str(each.upload)) for each in clear}
    found = {}
    for name, readings in possible.items():
        if len(readings) > 1:
            readings = [each for each in readings if len(str(each.upload)) in digits]
        if len(readings) == 1:
            found[name] = readings[0]
    return found


def _consistent(likely: Mapping[str, LmsName], certain: Collection[LmsName]) -> dict[str, LmsName]:
    """Canvas never gives one id two names, or two files one attachment id."""
    names = defaultdict(set)
    for each in (*likely.values(), *certain):
        names[each.id].add(each.name)
    uses = Counter((each.id, each.upload) for each in likely.values() if each.upload)
    wrong = {id for id in names if len(names[id]) > 1} | {
        id for (id, _), n in uses.items() if n > 1
    }
    return {name: each for name, each in likely.items() if each.id not in wrong}


def _is_canvas_layout(alike: Collection[LmsName], entries: int) -> bool:
    """Whether one has Canvas's LATE, or most entries are alike and read as a class's uploads."""
    if any(each.late for each in alike):
        return True
    if len(alike) < 2 or 2 * len(alike) <= entries:
        return False
    # Under one name, `hw_1_2_alice` and `hw_1_3_bob` would merge. `work` and `work-1` may.
    uploads = {(each.id, re.sub(r"-\d(?=\.)", "", each.file)) for each in alike}
    return len({each.name for each in alike}) > 1 or len(uploads) == len({e.id for e in alike})
