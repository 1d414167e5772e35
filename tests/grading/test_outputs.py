"""The imports for Canvas and Moodle, JUnit XML and the class page."""

import csv
import io
import unicodedata
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from cardwright.grading.class_grades import Gradebook
from cardwright.grading.lms.matching import match
from cardwright.grading.lms.services import read_canvas, read_moodle
from cardwright.grading.outputs import WRITERS, summary
from cardwright.grading.policy import Policy
from cardwright.grading.result import (
    Basis,
    DropResult,
    DropStatus,
    Flag,
    GradeStatus,
    Misconception,
    ModuleResult,
    Receipt,
    Similarity,
    StudentResult,
    TestOutcome,
)
from cardwright.grading.store import Store
from cardwright.support.errors import BadInput

CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (7),Cardwright 1 (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,25.00,(read only)
"Marks, Füll",1,007,full@example.com,Lab; A,4.50,,90.00
"Marks, Part",2,008,part,Lab B,,3.00,
"Fault, Our",3,009,fault,Lab B,,,
"Work, No",4,010,none,Lab B,,,
"Work, Excused",5,011,excused,Lab B,,EX,
"""
MOODLE = """\
Identifier,"Full name","Email address",Status,Grade,"Maximum Grade","Grade can be changed",\
"Last modified (submission)","Last modified (grade)","Feedback comments"
"Participant 1","Füll Marks",full@example.com,Submitted,,25.00,Yes,-,-,"- good;
very"
"Participant 2","Part Marks",part@example.com,Submitted,3.00,25.00,Yes,-,"1 May 2027, 9:00 AM",
"Participant 3","Our Fault",fault@example.com,Submitted,,25.00,Yes,-,-,
"Participant 4","No Work",none@example.com,"No submission",,25.00,Yes,-,-,
"Participant 5","Locked Work",locked@example.com,Submitted,1.00,25.00,No,-,-,
"""
IMPORTS = {
    "canvas": "Student,ID,Section,Cardwright 1 (8)\r\n"
    '"Marks, Füll",1,Lab; A,25\r\n"Marks, Part",2,Lab B,18.75\r\n',
    "moodle": "Identifier,Full name,Grade,Last modified (grade)\r\n"
    "Participant 1,Füll Marks,25,-\r\n"
    'Participant 2,Part Marks,18.75,"1 May 2027, 9:00 AM"\r\n',
}
MARKUP = '=<img src=x onerror="alert(1)">&\x1b\uffff]]>'


def result(student, score=10, lms=None, id=None, **fields):
    status = GradeStatus.GRADED if score is not None else GradeStatus.GRADER_FAULT
    receipt = Receipt(lms=lms, lms_id=id and str(id))
    return StudentResult(student, status, score=score, max_score=10, receipt=receipt, **fields)


def as_excel_saves(text, delimiter, encoding):
    rows = list(csv.reader(io.StringIO(text)))
    if delimiter == ";":
        rows = [[c.replace(".", ",") if c[:1].isdigit() else c for c in row] for row in rows]
    blank, saved = [""] * len(rows[0]), io.StringIO()
    csv.writer(saved, delimiter=delimiter).writerows([blank, *rows[:3], [], *rows[3:], blank])
    return saved.getvalue().encode(encoding)


@pytest.fixture
def export(tmp_path):
    def read(service, content, assignment=None):
        file = tmp_path / "export.csv"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_canvas(file, assignment) if service == "canvas" else read_moodle(file)

    return read


@pytest.fixture
def write(tmp_path):
    """Writes every output for these results. Gives a reader of them, and leaves `.remarks`."""

    def run(results, *exports, similarity=()):
        store = Store(tmp_path / "out")
        for each in results:
            store.save(each)
        students = [each.student for each in results]
        receipts = {each.student: each.receipt for each in results}
        matchings = {each.service: match(each, receipts) for each in exports}
        known = {"similarity": dict(similarity), "exports": exports, "matchings": matchings}
        book = Gradebook(Policy((1,), {"unseen": 0}), store, students, **known)
        for name, writer in WRITERS.items():
            writer(book, name)
        run.remarks = "\n".join(summary.remarks(book))
        return lambda name: (store.folder / name).read_bytes().decode()

    return run


@pytest.mark.parametrize("service", IMPORTS)
@pytest.mark.parametrize(
    "saved", [None, (",", "utf-8-sig"), (";", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_an_export_is_merged_however_it_was_saved(export, write, service, saved):
    text = CANVAS if service == "canvas" else MOODLE
    scores = {1: 10, 2: 7.5, 3: None, 5: 10, 99: 10}
    results = [result(f"hand-in-{id}", score, service, id) for id, score in scores.items()]
    read = write(results, export(service, as_excel_saves(text, *saved) if saved else text))
    rows = [row[:4] for row in csv.reader(io.StringIO(read(f"{service}-import.csv")))]
    assert rows == list(csv.reader(io.StringIO(IMPORTS[service])))
    reasons = "no rows have the id 99", "id 4, and no hand-in", "has a grade that is", "no score"
    for said in reasons:
        assert said in write.remarks
        assert said in read("unmatched.csv")
        assert said in read("class.html")


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Peña, João", "cp1252"),
        ("Иванов, Пётр", "cp1251"),
        ("शर्मा, किरण", "utf-8"),
        ("น้ำ 👩\u200d🎨", "utf-8"),
    ],
)
def test_names_are_read_in_their_encoding(export, name, encoding):
    content = CANVAS.replace("Marks, Füll", name).encode(encoding)
    assert export("canvas", content).students[0].name == unicodedata.normalize("NFKC", name)


def test_folders_are_matched_by_login_or_name_and_never_by_a_guess(export, write):
    twice = CANVAS + '"Work, No",6,012,other,Lab B,,,\n'
    names = ["FULL", "part-marks", "No Work", "fault", "009", "Work"]
    read = write([result(name) for name in names], export("canvas", twice))
    assert [row[1] for row in csv.reader(io.StringIO(read("canvas-import.csv")))] == [
        "ID",
        "1",
        "2",
    ]
    assert "No Work handed in, but 2 rows have that name" in write.remarks
    assert "009 handed in, but 2 hand-ins fit the row with the id 3" in write.remarks


def test_a_new_canvas_assignment_gets_its_points_and_names_may_be_split(export, write):
    text = "LastName,FirstName,ID,SIS Login ID,Section,Essay (7)\n=Marks,Full,1,full,A,3\n"
    read = write([result("full", 9.5)], export("canvas", text, "Engine"))
    assert read("canvas-import.csv").splitlines() == [
        "Student,ID,Section,Engine",
        "    Points Possible,,,10",
        '"\'=Marks, Full",1,A,9.5',
    ]
    assert 'as the new assignment "Engine"' in write.remarks
    with pytest.raises(FileNotFoundError):
        write([result("full")])("canvas-import.csv")


@pytest.mark.parametrize(
    ("text", "points"), [("2.5E+01", 25), ("\uff12\uff15", 25), ('"1.000,50"', 1000.5)]
)
def test_points_and_headings_may_be_written_in_other_ways(export, text, points):
    content = CANVAS.replace("25.00", text).replace("(8)", "\uff088\uff09")
    assert export("canvas", content).points == points


@pytest.mark.parametrize("assignment", ["essay", "7", "Essay (7)"])
def test_an_assignment_is_named_by_title_or_id(export, assignment):
    assert export("canvas", CANVAS, assignment).points == 5


@pytest.mark.parametrize(
    ("service", "content", "said"),
    [
        ("canvas", MOODLE, "no row of headings"),
        ("moodle", CANVAS, "no row of headings"),
        ("canvas", b"PK\x03\x04", "workbook"),
        ("canvas", CANVAS.replace(",1,", ",1.2E+16,"), r"csv:4: .* is not an id"),
        ("canvas", CANVAS.replace(",2,", ",1,"), "id 1 too"),
        ("canvas", CANVAS.replace("25.00", "1.000"), "thousands"),
        ("canvas", CANVAS.replace("25.00", "0"), "out of 0"),
        ("canvas", CANVAS.replace("Points Possible", ""), "Points Possible"),
        ("canvas", CANVAS.replace("Essay", "Cardwright 2"), "could be"),
        ("canvas", CANVAS.replace('"Marks, Part"', "Marks, Part"), "not an id"),
        ("canvas", CANVAS.replace("Lab; A", "Lab, A"), "more cells"),
        ("moodle", MOODLE.replace("25.00", ""), "not a number"),
        ("moodle", MOODLE.partition("\n")[0], "no students"),
    ],
)
def test_a_doubtful_export_is_refused(export, service, content, said):
    with pytest.raises(BadInput, match=said):
        export(service, content)


def test_a_download_from_canvas_becomes_its_import(enrol, grade, cli, tmp_path):
    cli(
        "submit",
        "--no-rehearsal",
        "-o",
        tmp_path / "zips" / "markspart_2_9_a.zip",
        cwd=enrol("a").root,
        expect=0,
    )
    (tmp_path / "canvas.csv").write_text(CANVAS, encoding="utf-8")
    (tmp_path / "moodle.csv").write_text(MOODLE, encoding="utf-8")
    grade("zips", options=["--canvas", "canvas.csv", "--moodle", "moodle.csv"])
    assert (tmp_path / "out" / "canvas-import.csv").read_text("utf-8").endswith(",2,Lab B,25\n")
    assert "has 0 of Moodle's 5 students" in grade.output


def struggling(student, misconception="shared-state", text="Wrong."):
    statuses = ("passed", "wrong", "crashed", "passed")
    tests = [TestOutcome(f"t::{i}", 1, status, [], text) for i, status in enumerate(statuses)]
    module = ModuleResult(1, Basis.HANDED_IN, tests, Misconception("m", misconception, "Hint."))
    drop = DropResult(1, DropStatus.CANNOT_VERIFY, text)
    return result(student, 4, modules=[module], drops=[drop], flags=[Flag("crash", text)])


def test_junit_counts_each_kind_and_keeps_text_as_text(write):
    read = write([struggling(MARKUP, text=MARKUP), result("unlucky", None, reason="Our fault.")])
    first, second = ElementTree.fromstring(read("junit.xml").encode())
    shown = MARKUP.replace("\x1b\uffff", r"\x1b\uffff")
    counts = {"tests": "5", "failures": "1", "errors": "1", "skipped": "1"}
    assert first.attrib == {"name": shown, **counts}
    assert first.find("testcase/failure").text == shown
    assert second.find("testcase/error").get("type") == "grader-fault"
    assert second.find("properties/property").attrib == {"name": "score", "value": ""}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts += [data.strip()] if data.strip() else []


def test_the_class_page_fetches_nothing_and_keeps_text_as_text(write):
    results = [
        struggling("a", "Rare"),
        struggling("b", "Usual"),
        struggling(MARKUP, "Usual", MARKUP),
    ]
    read = write(results, similarity={"a": Similarity(0, 0, 0.9, MARKUP)})
    page = Page(read("class.html"))
    assert "img" not in page.tags
    assert page.tags.count("script") == 1
    assert not page.attributes & {"src", "onerror"}
    assert page.texts.index("Usual") < page.texts.index("Rare")
    assert page.texts[page.texts.index("Usual") - 1] == "2"
    row = page.texts.index("b", page.texts.index("Class mean"))
    assert page.texts[row : row + 6] == ["b", "4", "crash", "Wrong.", "50", "?"]
    assert any(text.startswith("90% of the engine matches =<img") for text in page.texts)
    assert "\"'=<img" in read("similarity.csv")
