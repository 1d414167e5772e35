"""How a class is graded: the course's defaults, changed by the instructor's TOML file."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, get_type_hints

import msgspec
from msgspec import Meta, Struct

from cardwright.analysis.unseen.cells import has_cells
from cardwright.course.modules import all_modules, find_module, modules_through
from cardwright.engines.engine_toml import parse_launcher, track_launchers
from cardwright.engines.spec import Launcher, Limits
from cardwright.grading.course_pin import check_pin
from cardwright.grading.skipped_test_names import check_skip_names, names_of_test
from cardwright.support.errors import BadInput
from cardwright.support.suggestions import nearest
from cardwright.support.toml import read_toml
from cardwright.support.versioned import refuse_newer

if TYPE_CHECKING:
    from cardwright.grading.surprise.proof import ProvedDrop
    from cardwright.grading.unseen.answers import StoredExams

FORMAT = 1
# The weight that stands for every unseen column.
_UNSEEN = "unseen"


def module_column(number: int) -> str:
    return f"module_{number:02d}"


def drop_column(number: int) -> str:
    return f"drop_{number:02d}"


def unseen_column(number: int) -> str:
    return f"{_UNSEEN}_{number:02d}"


def surprise_column(name: str) -> str:
    return f"surprise_{name}"


@dataclass(frozen=True)
class Adjustment:
    """What the instructor has decided about one student."""

    due: datetime | None = None
    score: float | None = None
    comment: str = ""
    partners: tuple[str, ...] = ()


@dataclass(frozen=True)
class Policy:
    modules: tuple[int, ...]
    # A column of grades.csv -> what it is out of.
    weights: Mapping[str, float] = field(default_factory=dict)
    # The share of its points that a caught-up module, or a drop done with --answer, can earn.
    catch_up_credit: float = 0
    answer_credit: float = 0
    due: datetime | None = None
    limits: Limits = field(default_factory=lambda: Limits(packages=()))
    hand_in_mb: float = 200
    surprises: "tuple[ProvedDrop, ...]" = ()
    # For the unseen cases, if the instructor chose one.
    seed: int | None = field(default=None, repr=False)
    # The cases of that seed, or of one that was drawn. They are there once grading starts.
    exams: "StoredExams | None" = None
    skip_tests: tuple[str, ...] = ()
    # The share of the score that is lost for each day begun.
    late_per_day: float = 0
    # By a name in grades.csv or an LMS id, as the instructor wrote it.
    students: Mapping[str, Adjustment] = field(default_factory=dict)

    def module_points(self, number: int) -> float:
        usual = sum(stage.points for stage in find_module(number).stages if not stage.optional)
        return self.weights.get(module_column(number), usual)

    def drop_points(self, number: int) -> float:
        return self.weights.get(drop_column(number), find_module(number).drop.points)

    def unseen_points(self, number: int) -> float:
        """Unless it has a weight, it is worth what the module's tests are, weighted or not."""
        usual = self.weights.get(_UNSEEN, self.module_points(number))
        return self.weights.get(unseen_column(number), usual) if has_cells(number) else 0

    @property
    def unseen_modules(self) -> list[int]:
        """Those whose unseen cases are played."""
        return [number for number in self.modules if self.unseen_points(number)]

    def surprise_points(self, name: str) -> float:
        usual = next(each.drop.points for each in self.surprises if each.drop.name == name)
        return self.weights.get(surprise_column(name), usual)

    def skips(self, test_id: str) -> bool:
        """Whether `skip_tests` names the test whose id is "file::test"."""
        return bool(self.skip_tests) and not names_of_test(test_id).isdisjoint(self.skip_tests)

    @property
    def max_score(self) -> float:
        course = sum(self.module_points(n) + self.drop_points(n) for n in self.modules)
        course += sum(map(self.unseen_points, self.modules))
        return round(course + sum(self.surprise_points(e.drop.name) for e in self.surprises), 2)


# The file's shape. Each `Meta` has the fix for a wrong value, and may say what it should be.


def _between(least: float, most: float) -> Meta:
    fix = f"Write a number from {least:,} to {most:,}, without quotes."
    return Meta(ge=least, le=most, description=fix)


def _should_be(kind: str, fix: str) -> Meta:
    return Meta(title=kind, description=fix)


_Share = Annotated[float, _between(0, 1)]
_Seconds = Annotated[float, _between(0.1, 3600)]
_Points = Annotated[float, _between(0, 10**6)]
_Table = Annotated[dict[str, Any], _should_be("a table", "Put its keys under `[{name}]`.")]
_PackageName = Annotated[str, Meta(pattern=r"^[^\W\d][\w.-]*\Z")]


class _File(Struct):
    format: Annotated[int, Meta(ge=1, description="Write `format = 1`, or leave it out.")] = FORMAT
    course_version: Annotated[
        str | None, _should_be("text", "Write the value that `grade` prints, in quotes.")
    ] = None
    modules: Annotated[
        list[Any] | None, _should_be("a list", "Write it as `modules = [1, 2, 3]`.")
    ] = None
    due: Any = None
    seed: Annotated[
        int | None, _should_be("a whole number", "Write it without quotes, or leave it out.")
    ] = None
    engines: Any = None
    packages: Annotated[
        tuple[_PackageName, ...],
        _should_be(
            "a list of names as `import` or pip takes them",
            'Write it as `packages = ["sortedcontainers"]`, with no versions.',
        ),
    ] = ()
    skip_tests: Annotated[
        tuple[str, ...], _should_be("a list of names", 'Write it as `skip_tests = ["test_name"]`.')
    ] = ()
    weights: _Table = {}
    credit: _Table = {}
    limits: _Table = {}
    late: _Table = {}
    students: _Table = {}


class _Credit(Struct):
    catch_up: _Share = 0
    answer: _Share = 0


class _Limits(Struct):
    call_seconds: _Seconds = Limits.call_seconds
    test_seconds: _Seconds = Limits.test_seconds
    wall_seconds: _Seconds = Limits.wall_seconds
    memory_mb: Annotated[float, _between(256, 2**20)] = Limits.memory_mb
    hand_in_mb: Annotated[float, _between(1, 2**20)] = Policy.hand_in_mb


class _Late(Struct):
    per_day: _Share = 0


class _Student(Struct):
    due: Any = None
    score: _Points = -1
    comment: Annotated[str, _should_be("text", "Put it in quotes.")] = ""
    partners: Annotated[
        tuple[str | int, ...],
        _should_be("a list of names or ids", 'Write it as `partners = ["s1077"]`.'),
    ] = ()


_Section = TypeVar("_Section", bound=Struct)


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


def check_surprise_weights(policy: Policy, drops: Collection[str]) -> None:
    """Raises BadInput for a weight that is for none of the surprise drops with these names."""
    columns = list(map(surprise_column, drops))
    for key in policy.weights:
        if key.startswith(surprise_column("")) and key not in columns:
            meant = nearest(key, columns)
            fix = f"Did you mean `{meant}`?" if meant else "Give it with --drops, or delete that."
            raise BadInput(f"[weights] has {key!r}, and there is no such surprise drop.", fix)


def _policy(table: dict[str, Any], last: int | None) -> Policy:
    refuse_newer("It", table.get("format"), FORMAT)
    file = _decode(table, _File, "")
    if file.course_version is not None:
        check_pin(file.course_version)
    credit = _decode(file.credit, _Credit, "credit")
    limits = _decode(file.limits, _Limits, "limits")
    policy = Policy(
        modules=_modules(file.modules, last),
        weights=_weights(file.weights),
        catch_up_credit=credit.catch_up,
        answer_credit=credit.answer,
        due=_due("due", file.due),
        limits=Limits(
            call_seconds=float(limits.call_seconds),
            test_seconds=float(limits.test_seconds),
            wall_seconds=float(limits.wall_seconds),
            memory_mb=int(limits.memory_mb),
            launchers=_launchers(file.engines),
            packages=tuple(sorted(set(file.packages))),
        ),
        hand_in_mb=limits.hand_in_mb,
        seed=file.seed,
        skip_tests=tuple(name.strip() for name in file.skip_tests),
        late_per_day=_decode(file.late, _Late, "late").per_day,
        students={key: _adjustment(key, each) for key, each in file.students.items()},
    )
    check_skip_names(policy.skip_tests, policy.modules)
    if policy.late_per_day and not any([policy.due, *(e.due for e in policy.students.values())]):
        raise BadInput(
            "`late.per_day` is set, and there is no `due` to count the days from.",
            "Add `due = 2027-02-01T23:59:00-05:00`, with your date, above the first [heading].",
        )
    return policy


def _adjustment(key: str, table: object) -> Adjustment:
    section = f"students.{key}"
    if key in _Student.__struct_fields__ and not isinstance(table, dict):
        raise BadInput(f"`{section}` names no student.", "Put it under `[students.NAME]`.")
    student = _decode(_convert(section, table, _Table), _Student, section)
    return Adjustment(
        due=_due(f"{section}.due", student.due),
        score=None if student.score < 0 else student.score,
        comment=student.comment.strip(),
        partners=tuple(str(each).strip() for each in student.partners),
    )


def _weights(table: dict[str, Any]) -> dict[str, float]:
    columns, numbers = (
        (module_column, drop_column, unseen_column),
        [m.number for m in all_modules()],
    )
    known = [_UNSEEN, *(name(number) for number in numbers for name in columns)]
    of_course = {k: v for k, v in table.items() if not k.startswith(surprise_column(""))}
    _refuse_unknown(of_course, known, "weights")
    weights = {key: _convert(f"weights.{key}", value, _Points) for key, value in table.items()}
    for number in numbers:
        if weights.get(key := unseen_column(number)) and not has_cells(number):
            cause = f"[weights] has {key!r}, and module {number:02d} has no unseen cases."
            raise BadInput(cause, f"Delete it, or give the points to `{module_column(number)}`.")
    return weights


def _modules(listed: list[Any] | None, last: int | None) -> tuple[int, ...]:
    if listed is None:
        if last is None:
            raise BadInput(
                "Nothing says which modules to grade.",
                "Give --through NN, or list `modules` in a --config file.",
            )
        return tuple(module.number for module in modules_through(last))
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


def _due(name: str, value: object) -> datetime | None:
    """A time with no offset is local to the grading machine, and a bare date runs to midnight."""
    if value is None:
        return None
    if isinstance(value, date) and 1971 < value.year < 9999:
        when = value if isinstance(value, datetime) else datetime.combine(value, time.max)
        return when if when.tzinfo else when.astimezone()
    raise BadInput(
        f"`{name}` is {str(value)!r}, and should be a date.",
        "Write it without quotes, as `due = 2027-02-01T23:59:00-05:00` or `due = 2027-02-01`.",
    )


def _decode(table: dict[str, Any], shape: type[_Section], section: str) -> _Section:
    """Converts key by key, so that a mistake gets the message that is written for its key."""
    kinds = get_type_hints(shape, include_extras=True)
    _refuse_unknown(table, shape.__struct_fields__, section)
    return shape(
        **{k: _convert(f"{section}.{k}".lstrip("."), v, kinds[k]) for k, v in table.items()}
    )


def _convert(name: str, value: object, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError:
        meta = kind.__metadata__[0]
        cause = f"`{name}` should be {meta.title}." if meta.title else f"`{name}` is {value!r}."
        raise BadInput(cause, meta.description.format(name=name)) from None


def _refuse_unknown(table: Mapping[str, Any], known: Collection[str], section: str) -> None:
    for key in (key for key in table if key not in known):
        if key in _File.__struct_fields__:
            fix = "Move it above the first [heading]."
        elif section.startswith("students.") and isinstance(table[key], dict):
            name = f"{section.partition('.')[2]}.{key}"
            fix = f'Put a name that has a dot in quotes: `[students."{name}"]`.'
        elif meant := nearest(re.sub(r"(?<!\d)\d$", r"0\g<0>", key), known):
            fix = f"Did you mean `{meant}`?"
        else:
            fix = f"Use one of: {', '.join(known)}."
        where = f" under [{section}]" if section else ""
        raise BadInput(f"There is no setting {key!r}{where}.", fix)
