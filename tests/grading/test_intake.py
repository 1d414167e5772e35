"""The forms that hand-ins come in. No engine runs here."""

import io
import os
import random
import stat
import tarfile
import unicodedata
import zipfile

import pytest

from cardwright.grading.intake import file_names
from cardwright.grading.intake.entries import RefusedHandIn
from cardwright.grading.intake.lms import LmsName, identify
from cardwright.grading.intake.private_copy import make_private_copy
from cardwright.grading.intake.roster import find_hand_ins
from cardwright.support.errors import BadInput
from cardwright.support.trees import work_files

needs_links = pytest.mark.skipif(os.name == "nt", reason="Windows may not allow links")


class Link(str):
    pass


def work(text="mine", under=""):
    return {f"{under}src/harness.py": text}


def zipped(files, year=2026):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, (year, 1, 1, 0, 0, 0))
            member.compress_type = zipfile.ZIP_DEFLATED
            if isinstance(content, Link):
                member.external_attr = (stat.S_IFLNK | 0o777) << 16
            archive.writestr(member, content)
    return buffer.getvalue()


def tarred(files, link_type=tarfile.SYMTYPE):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, Link):
                member.type, member.linkname = link_type, content
            else:
                member.size = len(content)
            archive.addfile(member, io.BytesIO(content.encode()))
    return buffer.getvalue()


@pytest.fixture
def intake(tmp_path):
    """Writes the files, and gives each student's private copy, or the reason for refusing it."""

    def run(files, *paths, megabytes=1, known=None):
        for name, content in files.items():
            file = tmp_path / "given" / name
            file.parent.mkdir(parents=True, exist_ok=True)
            if isinstance(content, Link):
                file.symlink_to(content)
            else:
                file.write_bytes(content if isinstance(content, bytes) else content.encode())
        (scratch := tmp_path / "scratch").mkdir(exist_ok=True)
        given = [tmp_path / "given" / path for path in paths or [""]]
        run.roster = find_hand_ins(given, scratch, megabytes, known=known)
        copies = {}
        for hand_in in run.roster.hand_ins:
            try:
                copies[hand_in.student] = make_private_copy(hand_in, scratch, megabytes)
            except RefusedHandIn as refusal:
                copies[hand_in.student] = str(refusal)
        return copies

    return run


def harnesses(copies):
    return {
        student: copy
        if isinstance(copy, str)
        else (copy.root / "src/harness.py").read_text("utf-8")
        for student, copy in copies.items()
    }


VENV = {"w/env/pyvenv.cfg": "", "w/env/bin/python": Link("/usr/bin/python3")}
FORMS = {
    "folder": work(under="one/"),
    "wrapped folder": work(under="one/homework/engine/"),
    "zip": {"one.zip": zipped(work())},
    "capitals": {"one.ZIP": zipped(work())},
    "wrapped twice": {"one.zip": zipped({**work(under="a/b/"), "a/cover.pdf": ""})},
    "zip in a zip": {"one.zip": zipped({"inner.zip": zipped(work(under="a/"))})},
    "zip in a folder": {"one/work.zip": zipped(work())},
    "macOS": {"one.zip": zipped({**work(under="a/"), **work("junk", "__MACOSX/a/")})},
    "backslashes": {"one.zip": zipped({"a\\src\\harness.py": "mine"})},
    "tar": {"one.tar.gz": tarred(work(under="./a/"))},
    "tar named zip": {"one.zip": tarred(work())},
    "environment": {"one.zip": zipped({**work(under="w/"), **VENV, "w/env/big": "x" * 2**21})},
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_students_workspace(intake, form):
    copies = intake({**FORMS[form], **work("theirs", "two/")})
    assert harnesses(copies) == {"one": "mine", "two": "theirs"}
    assert work_files(copies["one"].root) == ["src/harness.py"]


@pytest.mark.parametrize("form", FORMS)
def test_each_form_can_be_named_on_the_command_line(intake, form):
    first = next(iter(FORMS[form])).split("/")[0]
    copies = intake({**FORMS[form], **work("theirs", "two/")}, first, "two", "two")
    assert harnesses(copies) == {"one": "mine", "two": "theirs"}


def test_an_archive_of_several_hand_ins_is_a_class(intake):
    inside = {**work("1", "class/one/"), "class/two.zip": zipped(work("2")), "class/list.txt": ""}
    assert harnesses(intake({"all.zip": zipped(inside)}, "all.zip")) == {"one": "1", "two": "2"}
    [ignored] = intake.roster.ignored
    assert ignored.endswith("list.txt")


CANVAS = {
    "resubmits_11_900_work.zip": zipped(work("old")),
    "resubmits_11_1000_work-1.zip": zipped(work("new")),
    "resubmits_11_1001_cover.pdf": "",
    "tardé_LATE_12_902_work.zip": zipped(work("late")),
    "twin_13_903_work.zip": zipped(work("13")),
    "twin_14_904_work.zip": zipped(work("14")),
    "linked_15_link.html": "",
}


@pytest.mark.parametrize("files", [CANVAS, {"submissions.zip": zipped(CANVAS)}])
def test_a_canvas_download_zipped_or_not(intake, files):
    copies = intake(files)
    assert "holds no workspace" in copies.pop("linked")
    assert harnesses(copies) == {
        "resubmits": "new",
        "tardé": "late",
        "twin (13)": "13",
        "twin (14)": "14",
    }
    assert [name for name, copy in copies.items() if copy.upload.lms.late] == ["tardé"]


MOODLE = {
    "Sends Two_21_assignsubmission_file/z-first.zip": zipped(work("old"), year=2025),
    "Sends Two_21_assignsubmission_file/a-second.zip": zipped(work("new")),
    "Sends Two_21_assignsubmission_onlinetext/onlinetext.html": "",
    "Same Name_22_assignsubmission_file_/work.zip": zipped(work("22")),
    "Same Name_23_assignsubmission_file_work.zip": zipped(work("23")),
}


@pytest.mark.parametrize("files", [MOODLE, {"course-task-7.zip": zipped(MOODLE)}])
def test_a_moodle_download_zipped_or_not(intake, files):
    found = harnesses(intake(files))
    assert found == {"Same Name (22)": "22", "Same Name (23)": "23", "Sends Two": "new"}


@pytest.mark.parametrize(
    ("name", "parsed"),
    [
        ("two_words_7_8_my_1_2_work.zip", LmsName("canvas", "two_words", "7", False, 8)),
        ("LATE_anon_x7Qa2_8_work.zip", LmsName("canvas", "anon_x7Qa2", "anon_x7Qa2", True, 8)),
        ("Participant_9_assignsubmission_file", LmsName("moodle", "Participant", "9")),
        ("Default group_assignsubmission_file", LmsName("moodle", "Default group", "")),
        ("किरण_7_8_work.zip", LmsName("canvas", "किरण", "7", False, 8)),
        ("น้ำ_7_8_work.zip", LmsName("canvas", "น้ำ", "7", False, 8)),
        ("i\u0307pek_7_8_work.zip", LmsName("canvas", "i\u0307pek", "7", False, 8)),
        ("team_3_LATE_7_8_work.zip", LmsName("canvas", "team_3", "7", True, 8)),
        ("team_3_7_8_work.zip", None),
        ("homework_2.zip", None),
    ],
)
def test_lms_names(name, parsed):
    assert identify([name], [], {}, is_download=True).get(name) == parsed


@pytest.mark.parametrize(
    "names",
    [
        ["alice_2027_02_01", "bob_2027_02_01", "carol_2027_02_01"],
        ["alice_2027_11_12", "bob_2026_11_13"],
        ["alice_11_12_2027_final", "bob_12_11_2027_final"],
        ["alice_2027_02_01"],
        ["alice_1_2_final", "bob_1_3_final"],
        ["hw_1_2_x"],
        ["hw_1_2_alice", "hw_1_2_bob"],
        ["hw_1_2_alice", "hw_1_3_bob"],
        ["hw_1_2_x", "lab_3_4_y", "alice", "bob"],
    ],
)
@pytest.mark.parametrize("known", [{}, {"2027": ["Else, Someone"], "1": ["Other, An"]}])
def test_names_that_only_look_like_canvass_keep_their_students_apart(intake, names, known):
    copies = intake({f"{name}.zip": zipped(work(name)) for name in names}, known=known)
    assert harnesses(copies) == {name: name for name in names}
    assert not any(copy.upload.lms for copy in copies.values())


def test_a_roster_or_the_neighbours_bear_an_id_out(intake):
    files = {"a/doejane_2027_11_12_work.zip": zipped(work()), "b/ann_5_6_w.zip": zipped(work())}
    copy = intake(files, "a", known={"2027": ["Jane Doe"]})["doejane"]
    assert copy.upload.lms.id == "2027"
    assert list(intake({}, "b/ann_5_6_w.zip")) == ["ann_5_6_w"]
    assert list(intake({"b/bea_7_8_w.zip": zipped(work())}, "b/ann_5_6_w.zip")) == ["ann"]


def test_a_groups_name_may_end_in_a_number_and_a_files_begin_with_one(intake):
    names = ["team_3_123_9001_work", "team_4_124_9002_work", "ann_125_9003_2_work", "b_126_9004_w"]
    copies = intake({f"{name}.zip": zipped(work()) for name in names})
    ids = {student: copy.upload.lms.id for student, copy in copies.items()}
    assert ids == {"team_3": "123", "team_4": "124", "ann": "125", "b": "126"}


def test_two_names_under_one_id_never_merge(intake):
    files = {
        **work("a", "Ann_5_assignsubmission_file/"),
        **work("b", "Bo_5_assignsubmission_file/"),
    }
    assert harnesses(intake(files)) == {"Ann": "a", "Bo": "b"}


def test_a_file_named_like_canvass_does_not_split_a_students_zip(intake):
    files = {"one.zip": zipped({**work(under="w/"), "run_1_2_log.txt": ""}), **work("2", "two/")}
    assert harnesses(intake(files)) == {"one": "mine", "two": "2"}


@pytest.mark.parametrize("name", ["lab 10:30.md", "a:b.md", "aux.txt", "why?/x", "end.", "é" * 200])
def test_a_name_that_the_system_cannot_hold_refuses_nothing(intake, monkeypatch, name):
    monkeypatch.setattr(file_names, "ON_WINDOWS", True)
    [copy] = intake({"one.zip": zipped({**work(), name: "notes"})}).values()
    assert copy.misnamed == (name,)
    assert name[:20] in copy.notes[0]
    [renamed] = set(work_files(copy.root)) - {"src/harness.py"}
    assert renamed != name
    assert (copy.root / renamed).read_text("utf-8") == "notes"


def test_an_archive_with_such_a_name_is_still_opened(intake, monkeypatch):
    monkeypatch.setattr(file_names, "ON_WINDOWS", True)
    download = {
        "ann_1_2_at 10:30.zip": zipped(work("a")),
        "bo_3_4_w.zip": zipped({"b:c.zip": zipped(work("b"))}),
    }
    assert harnesses(intake({"all.zip": zipped(download)})) == {"ann": "a", "bo": "b"}


def test_a_path_that_is_too_long_is_left_out(intake):
    [copy] = intake({"one.zip": zipped({**work(), "/".join(["d" * 200] * 200): ""})}).values()
    assert work_files(copy.root) == ["src/harness.py"]
    assert "cannot hold" in copy.notes[0]


def test_two_students_of_one_name_stay_two(intake):
    copies = intake({**work("a", "a/same/"), **work("b", "b/Same/")}, "a/same", "b/Same")
    assert sorted(harnesses(copies).values()) == ["a", "b"]
    assert [name.partition(" (")[0] for name in copies] == ["same", "Same"]


def test_names_from_macos_are_read_as_utf8_and_composed(intake):
    name = unicodedata.normalize("NFD", "Zoë").encode()
    placeholder = "@" * len(name)
    archive = zipped(work(under=f"{placeholder}_5_assignsubmission_file/"))
    assert list(intake({"all.zip": archive.replace(placeholder.encode(), name)})) == ["Zoë"]


UNSAFE = {
    "dot-dot": (zipped({**work(), "../../x": ""}), "escapes its folder"),
    "absolute": (zipped({**work(), "/x": ""}), "escapes its folder"),
    "drive": (zipped({**work(), "C:\\x": ""}), "escapes its folder"),
    "link": (zipped({**work(), "src/x.py": Link("../../x")}), "outside the hand-in"),
    "absolute link": (tarred({**work(), "x": Link("/x")}), "outside the hand-in"),
    "hard link": (tarred({**work(), "x": Link("../x")}, tarfile.LNKTYPE), "outside the hand-in"),
    "large": (zipped({**work(), "x": "x" * 2**21}), "limit of 1 MB"),
    "large inside": (zipped({"a.zip": zipped({**work(), "x": "x" * 2**21})}), "limit of 1 MB"),
    "file and folder": (zipped({**work(), "src/harness.py/x": ""}), "cannot be copied"),
    "empty": (b"", "is damaged"),
    "text": (b"not an archive", "is damaged"),
    "cut short": (tarred(work(os.urandom(9000).hex()))[:4000], "is damaged"),
    "no work": (zipped({"essay.pdf": ""}), "holds no workspace"),
}


@pytest.mark.parametrize("case", UNSAFE)
def test_a_bad_archive_is_refused_for_that_student_alone(intake, case):
    archive, reason = UNSAFE[case]
    found = harnesses(intake({"bad.zip": archive, "good.zip": zipped(work())}))
    assert reason in found["bad"]
    assert found["good"] == "mine"


def test_a_bad_entry_in_a_bulk_download_is_refused_for_that_student_alone(intake, tmp_path):
    bad, good = "Bad_1_assignsubmission_file/", "Good_2_assignsubmission_file/"
    download = zipped({**work(under=bad), f"{bad}../../x": "", **work(under=good)})
    found = harnesses(intake({"all.zip": download}))
    assert found == {"Bad": "The entry ../../x escapes its folder.", "Good": "mine"}
    assert not list(tmp_path.rglob("x"))


@needs_links
def test_links_may_stay_inside_a_hand_in_but_not_leave_it(intake):
    copies = intake(
        {
            "inside/real.py": "mine",
            "inside/src/harness.py": Link("../real.py"),
            "borrows/src/harness.py": Link("../../inside/real.py"),
            "chain.zip": zipped({**work(), "a": Link("."), "a/b": Link("..")}),
        }
    )
    found = harnesses(copies)
    assert found["inside"] == "mine"
    assert "outside the hand-in" in found["borrows"]
    assert "outside the hand-in" in found["chain"]


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_no_damage_to_an_archive_stops_the_class(intake, pack):
    dice, files = random.Random(1), {}
    whole = pack({**work(under="a/"), "a/link": Link("src"), "a/notes/é.md": "text " * 40})
    for index in range(200):
        damaged = bytearray(whole)
        for _ in range(dice.randint(1, 4)):
            damaged[dice.randrange(len(whole))] = dice.choice([0, 255, dice.randrange(256)])
        files[f"student_{index}_1_work.zip"] = bytes(damaged)
    copies = intake(files)
    assert len(copies) == 200
    assert {isinstance(copy, str) for copy in copies.values()} == {True, False}


@needs_links
def test_a_dangling_link_is_refused(intake):
    found = harnesses(intake({"gone.zip": Link("nowhere"), **work(under="good/")}))
    assert found == {"gone": "gone.zip cannot be read: No such file or directory.", "good": "mine"}


def test_a_damaged_resubmission_does_not_fall_back_to_the_old_one(intake):
    files = {"one_1_5_work.zip": zipped(work()), "one_1_6_work-1.zip": b"PK"}
    assert "is damaged" in intake(files)["one"]


def test_nothing_to_grade_is_an_error(intake):
    with pytest.raises(BadInput, match="no hand-ins"):
        intake({"list.txt": ""})
    with pytest.raises(BadInput, match="does not exist"):
        intake({}, "missing")
