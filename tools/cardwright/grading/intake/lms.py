"""Who a file belongs to, from the names that Canvas and Moodle give their bulk downloads."""

import re
from dataclasses import dataclass

# <name>[_LATE]_<user id>_<attachment id>_<file name>. A text or URL entry has no attachment,
# and anonymous grading has `anon_<id>` in place of the name and the user id.
_CANVAS = re.compile(
    r"(?:(?P<anonymous>(?P<anonymous_late>LATE_)?anon_[A-Za-z0-9]+)"
    r"|(?P<name>[^\WA-Z]+?)(?P<late>_LATE)?_(?P<user>\d+))"
    r"_(?:(?P<attachment>\d+)_.+|(?:text|link)\.html)"
)
# <full name>_<participant id>_assignsubmission_<plugin>, then a file name if folders are off.
_MOODLE = re.compile(r"(?P<name>.+?)_(?P<participant>\d+)_assignsubmission_[a-z]+(?:_.*)?")


@dataclass(frozen=True)
class LmsName:
    service: str
    name: str
    id: str
    late: bool = False
    # Higher for a later upload by the same student.
    upload: int = 0


def parse_lms_name(file_name: str, *, is_folder: bool) -> LmsName | None:
    if match := _MOODLE.fullmatch(file_name):
        return LmsName("moodle", match["name"], match["participant"])
    if not is_folder and (match := _CANVAS.fullmatch(file_name)):
        anonymous = (match["anonymous"] or "").removeprefix("LATE_")
        return LmsName(
            "canvas",
            name=match["name"] or anonymous,
            id=match["user"] or anonymous,
            late=bool(match["late"] or match["anonymous_late"]),
            upload=int(match["attachment"] or 0),
        )
    return None
