"""How a class is graded: the course's defaults, changed by the instructor's TOML file."""

import difflib
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from cardwright.course.modules import all_modules, find_module, modules_through, read_toml
from cardwright.engines.launchers import parse_launcher, track_launchers
from cardwright.engines.spec import Launcher, Limits
from cardwright.support.errors import BadInput

if TYPE_CHECKING:
    from cardwright.grading.surprise.proof import ProvedDrop

FORMAT = 1
_KEYS = ("format", "course_version", "modules", "due", "engines", "weights", "credit", "limits")
# key -> (least, most)
_CREDIT = {"catch_up": (0, 1), "answer": (0, 1)}
_LIMITS = {
    **dict.fromkeys(("call_seconds", "test_seconds", "wall_seconds"), (0.1, 3600)),
    "memory_mb": (256, 2**20),
    "hand_in_mb": (1, 2**20),
}


def module_column(number: int) -> str:
    return f"module_{number:02d}"


def drop_column(number: int) -> str:
    return f"drop_{number:02d}"


def surprise_column(name: str) -> str:
    return f"surprise_{name}"


def course_version() -> str:
    return version("cardwright")


@dataclass(frozen=True)
class Policy:
    modules: tuple[int, ...]
    # A column of grades.csv -> what it is out of.
    weights: Mapping[str, float] = field(default_factory=dict)
    # The share of its points that a caught-up module, or a drop done with --answer, can earn.
    catch_up_credit: float = 0
    answer_credit: float = 0
    due: datetime | None = None
    limits: Limits = field(default_factory=Limits)
    hand_in_mb: float = 200
    surprises: "tuple[ProvedDrop, ...]" = ()

    def module_points(self, number: int) -> float:
        usual = sum(stage.points for stage in find_module(number).stages if not stage.optional)
        return self.weights.get(module_column(number), usual)

    def drop_points(self, number: int) -> float:
        return self.weights.get(drop_column(number), find_module(number).drop.points)

    @property
    def max_score(self) -> float:
        course = sum(self.module_points(n) + self.drop_points(n) for n in self.modules)
        return round(course + sum(each.drop.points for each in self.surprises), 2)


def read_policy(file: Path | None, through: str | None) -> Policy:
    """With both `through` and a file that lists modules, those listed up to `through` count."""
    last = None if through is None else find_module(through).number
    try:
        table = {} if file is None else read_toml(file)
    except OSError as error:
        raise BadInput(f"{file} cannot be read: {error.strerror}.", "Check its path.") from None
    try:
        return _policy(table, last)
    except BadInput as error:
        raise BadInput(f"{file}: {error.cause}" if file else error.cause, error.fix) from None


def _policy(table: dict[str, Any], last: int | None) -> Policy:
    if type(written := table.get("format", FORMAT)) is not int or written < 1:
        raise BadInput(f"`format` is {written!r}.", f"Write `format = {FORMAT}`, or leave it out.")
    if written > FORMAT:
        raise BadInput(
            f"It has format {written}, and this cardwright reads format {FORMAT}.",
            "Upgrade cardwright.",
        )
    _refuse_unknown(table, _KEYS, "")
    _check_version(table.get("course_version", course_version()))
    numbers = [module.number for module in all_modules()]
    columns = {name(n): (0, 10**6) for n in numbers for name in (module_column, drop_column)}
    credit = _numbers(table, "credit", _CREDIT)
    limits = _numbers(table, "limits", _LIMITS)
    return Policy(
        modules=_modules(table.get("modules"), last),
        weights=_numbers(table, "weights", columns),
        catch_up_credit=credit.get("catch_up", 0),
        answer_credit=credit.get("answer", 0),
        due=_due(table.get("due")),
        limits=Limits(
            call_seconds=limits.get("call_seconds", Limits.call_seconds),
            test_seconds=limits.get("test_seconds", Limits.test_seconds),
            wall_seconds=limits.get("wall_seconds", Limits.wall_seconds),
            memory_mb=int(limits.get("memory_mb", Limits.memory_mb)),
            launchers=_launchers(table.get("engines")),
        ),
        hand_in_mb=limits.get("hand_in_mb", Policy.hand_in_mb),
    )


def _check_version(pinned: object) -> None:
    if not isinstance(pinned, str):
        raise BadInput("`course_version` should be text.", f'Write it as "{course_version()}".')
    if pinned.strip() != course_version():
        raise BadInput(
            f"It pins course version {pinned!r}, and {course_version()} is installed.",
            "Install the pinned version, or change `course_version` to move the class to this one.",
        )


def _modules(listed: object, last: int | None) -> tuple[int, ...]:
    if listed is None:
        if last is None:
            raise BadInput(
                "Nothing says which modules to grade.",
                "Give --through NN, or list `modules` in a --config file.",
            )
        return tuple(module.number for module in modules_through(last))
    if not isinstance(listed, list):
        raise BadInput("`modules` should be a list.", "Write it as `modules = [1, 2, 3]`.")
    numbers = sorted({find_module(each).number for each in listed})
    if chosen := tuple(number for number in numbers if last is None or number <= last):
        return chosen
    raise BadInput("`modules` leaves nothing to grade.", "List a module, or raise --through.")


def _launchers(listed: object) -> tuple[Launcher, ...]:
    tracks = track_launchers()
    if listed is None:
        return tuple(tracks.values())
    fix = f"List tracks ({', '.join(tracks)}), or tables with a `command` and perhaps a `build`."
    if not (isinstance(listed, list) and listed):
        raise BadInput("`engines` should be a list with something in it.", fix)
    for each in listed:
        if not (isinstance(each, dict) or each in list(tracks)):
            raise BadInput(f"`engines` has {each!r}, which is not a track.", fix)
    return tuple(parse_launcher(e) if isinstance(e, dict) else tracks[e] for e in listed)


def _due(value: object) -> datetime | None:
    """A time with no offset is local to the grading machine, and a bare date runs to midnight."""
    if value is None:
        return None
    if isinstance(value, datetime):
        return value.astimezone()
    if isinstance(value, date):
        return datetime.combine(value, time.max).astimezone()
    raise BadInput(
        f"`due` is {value!r}, and should be a date.",
        "Write it without quotes, as `due = 2027-02-01T23:59:00-05:00` or `due = 2027-02-01`.",
    )


def _numbers(
    table: dict[str, Any], section: str, ranges: Mapping[str, tuple[float, float]]
) -> dict[str, float]:
    values = table.get(section, {})
    if not isinstance(values, dict):
        raise BadInput(f"`{section}` should be a table.", f"Put its keys under `[{section}]`.")
    _refuse_unknown(values, ranges, f" under [{section}]")
    return {key: _number(f"{section}.{key}", value, *ranges[key]) for key, value in values.items()}


def _number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not least <= value <= most:
        raise BadInput(
            f"`{name}` is {value!r}.",
            f"Write a number from {least:,} to {most:,}, without quotes.",
        )
    return value


def _padded(key: str) -> str:
    return re.sub(r"(?<!\d)\d$", r"0\g<0>", key)


def _refuse_unknown(table: Mapping[str, Any], known: Collection[str], where: str) -> None:
    for key in table:
        if key in known:
            continue
        if key in _KEYS:
            fix = "Move it above the first [heading]."
        elif nearest := difflib.get_close_matches(_padded(key.lower()), known, n=1):
            fix = f"Did you mean `{nearest[0]}`?"
        else:
            fix = f"Use one of: {', '.join(known)}."
        raise BadInput(f"There is no setting {key!r}{where}.", fix)
