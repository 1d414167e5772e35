"""Students who are hard to find in a gradebook, and those whom the instructor adjusts."""

from functools import partial

from .forms import as_folder, by_hand, by_submit, in_a_folder, without_git
from .kinds import commit
from .term import A_DAY_AND_A_HALF_LATE

COMMENT = "Regraded after the appeal."


def add_people(kinds):
    _add_names(kinds)
    _add_adjustments(kinds)


def _add_names(kinds):
    plain, add = kinds.plain, kinds.add
    # They have the form of Canvas's names, and somebody else has the id 2027.
    for name, date in (("ash", "2027_02_01"), ("elm", "2027_11_12"), ("oak", "2027_11_12")):
        add(
            f"dated-zip-{name}",
            plain,
            form=by_submit,
            student=f"{name}{{n}}_{date}",
            rows=(),
            other_rows=(("2027", "Else, Someone", "someone"),),
            cells={"lms_id": ""},
        )
    # The other name differs only in its marks.
    add(
        "combining-marks",
        plain,
        form=by_submit,
        student="शर्माकिरण{n}",
        file="{student}_1{n}_9{n}_work",
        rows=(("1{n}", "शर्मा, किरण{n}", "s{n}"),),
        other_rows=(("3{n}", "शर्मा, करण{n}", "t{n}"),),
        cells={"lms_id": "1{n}"},
    )
    add("colon-in-a-name", plain, form=partial(by_hand, extra=["homework/my engine/lab 10:30.md"]))

    # Teams have a fault, so that their grade is not everybody's.
    raises = kinds["raises"]
    team = {"failed": raises.failed, "flags": raises.flags}
    add(
        "canvas-team",
        raises.workspace,
        form=by_submit,
        student="team{n}",
        file="{student}_LATE_1{n}_9{n}_work",
        policy='partners = ["1{n}", "3{n}"]\ndue = 2091-01-01',
        rows=(("1{n}", "First {n}", "s{n}"), ("3{n}", "Second {n}", "t{n}")),
        partners=("3{n}",),
        **team,
    )
    # The group's number is also that of a participant who is not in it.
    add(
        "moodle-team",
        raises.workspace,
        form=in_a_folder,
        student="Team {n}",
        file="{student}_5{n}_assignsubmission_file",
        service="moodle",
        rows=(("1{n}", "First {n}", "s{n}"), ("3{n}", "Second {n}", "t{n}")),
        other_rows=(("5{n}", "Third {n}", "u{n}"),),
        **team,
    )


def _add_adjustments(kinds):
    plain, add = kinds.plain, kinds.add
    facts = {"flags": {"late"}, "cells": {"late": "late"}, "report_says": ("2 days",)}
    late = add("late", plain, form=as_folder, share=0.8, **facts)
    commit(late, "Done at last", GIT_COMMITTER_DATE=A_DAY_AND_A_HALF_LATE)
    add("extension", late, form=as_folder, policy="due = 2090-01-05", report_says=("2090-01-05",))

    held = kinds["no-history"]
    add(
        "override",
        held.workspace,
        form=without_git,
        policy="score = 11.5",
        flags=held.flags,
        cells=held.cells | {"score": 11.5},
        report_says=("set the score to 11.5",),
    )
    add("comment", plain, policy=f'comment = "{COMMENT}"', report_says=(COMMENT,))
    raises = kinds["raises"]
    add(
        "partners",
        raises.workspace,
        policy='partners = ["partner{n}"]',
        rows=(("1{n}", "Student {n}", "{student}"), ("3{n}", "Partner {n}", "partner{n}")),
        partners=("partner{n}",),
        failed=raises.failed,
        flags=raises.flags,
    )
