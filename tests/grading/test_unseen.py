"""The unseen cases in `grade`: their points, their seed, and what a student is shown of them."""

import json
import re
import shutil
import zipfile
from xml.etree import ElementTree

import pytest

from cardwright.analysis.unseen.exam import make_exams
from cardwright.engines.connection import connect
from cardwright.engines.spec import EngineSpec, Limits
from cardwright.grading.exports import autograder
from cardwright.grading.intake.hand_in import HandIn, Upload
from cardwright.grading.job import Job, run_job
from cardwright.grading.outputs.feedback import feedback
from cardwright.grading.policy import Policy, read_policy
from cardwright.grading.result import GIVEN_UP, Basis, GradeStatus, StudentResult, UnseenResult
from cardwright.grading.sample_class import add_to_harness, do_module
from cardwright.grading.scoring import scored
from cardwright.grading.unseen import answers
from cardwright.grading.unseen.answers import StoredExams
from cardwright.grading.unseen.failed_cells import failed_cells
from cardwright.support.errors import BadInput
from cardwright.workspace.catching_up import catch_up
from cardwright.workspace.layout import Workspace

from .lookup_table import replace_engine_by_a_table

# No written test asks for a game of cards that are all new, and every unseen case does.
ON_UNSEEN_CARDS = """
_load, _new_game, _list_cards, _view = load_cards, new_game, list_cards, view
_names = []

def load_cards(cards, schema):
    library = _load(cards, schema)
    _names[:] = [card["name"] for card in cards]
    return library

def {call}(*arguments):
    if _names and not {known!r} & set(_names):
        {code}
    return _{call}(*arguments)
"""


@pytest.fixture(scope="module")
def exams(tmp_path_factory):
    return StoredExams.under(tmp_path_factory.mktemp("exams"), 7)


@pytest.fixture(scope="module")
def on_unseen_cards(original):
    """Gives code that makes a call go wrong in unseen cases, and in no test of module 01."""
    texts = [each.read_text("utf-8") for each in original.glob("course/**/*") if each.is_file()]
    known = {name for text in texts for name in re.findall(r'"([A-Z][\w ]*)"', text)}
    return lambda call, code: ON_UNSEEN_CARDS.format(call=call, code=code, known=known)


@pytest.fixture
def narrow(enrol, on_unseen_cards):
    workspace = enrol("narrow")
    add_to_harness(workspace, on_unseen_cards("list_cards", "return []"))
    return workspace


@pytest.fixture
def graded(exams):
    def run(workspace, modules=(1,), alone=True, **settings):
        policy = Policy(modules, exams=exams, **settings)
        hand_in = HandIn("student", (Upload(workspace.root, "student"),))
        return run_job(Job(hand_in, policy, "", None, alone=alone)).result

    return run


def policy_of(tmp_path, text, through="04"):
    (tmp_path / "term.toml").write_text(text, encoding="utf-8")
    return read_policy(tmp_path / "term.toml", through)


@pytest.mark.parametrize(
    ("weights", "points"),
    [
        ("", [8, 8, 8, 8]),
        ("module_02 = 20\nmodule_03 = 0", [8, 20, 0, 8]),
        ("unseen = 0", [0, 0, 0, 0]),
        ("unseen = 3\nmodule_02 = 20\nunseen_04 = 10\nunseen_22 = 0", [3, 3, 3, 10]),
    ],
)
def test_a_column_is_worth_its_modules_tests_unless_it_has_a_weight(tmp_path, weights, points):
    policy = policy_of(tmp_path, f"[weights]\n{weights}")
    assert list(map(policy.unseen_points, policy.modules)) == points
    assert policy.max_score == sum(map(policy.module_points, policy.modules)) + 8 + sum(points)


def test_a_module_with_no_engine_work_has_no_column(tmp_path):
    policy = policy_of(tmp_path, "modules = [21, 22, 23]\n[weights]\nunseen = 1", None)
    assert policy.unseen_modules == [21, 23]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('seed = "seven"', "`seed` should be a whole number"),
        ("[weights]\nunseen_4 = 1", "Did you mean `unseen_04`"),
        ("[weights]\nunseen_22 = 1", "module 22 has no unseen cases"),
        ("[weights]\nseed = 7", "Move it above"),
    ],
)
def test_a_mistake_in_the_policy_is_named(tmp_path, text, said):
    with pytest.raises(BadInput, match=said):
        policy_of(tmp_path, text)


@pytest.mark.parametrize(("weight", "points"), [(10, 9.97), (1, 0.99), (0.004, 0)])
def test_one_cell_of_hundreds_is_never_rounded_away(weight, points):
    result = StudentResult("a", unseen=[UnseenResult(10, "", Basis.HANDED_IN, 399, 398)])
    assert scored(result, Policy((10,), {"unseen": weight})).score == points


def test_stored_cases_come_back_whole_and_damaged_ones_are_made_again(exams, monkeypatch):
    [made] = make_exams(7, [3])
    assert exams.exam(3) == made
    next(exams.folder.glob("03-*.json")).write_text('{"format": 1, "trials": [1]}', "utf-8")
    assert exams.exam(3) == made
    monkeypatch.setattr(answers, "make_batch", None)
    assert exams.exam(3) == made


def test_another_seed_or_course_replaces_the_answers(tmp_path, monkeypatch):
    first = StoredExams.under(tmp_path, 1).exam(1)
    assert not StoredExams.under(tmp_path, 1).missing([1])
    assert StoredExams.under(tmp_path, 2).exam(1) != first
    monkeypatch.setattr(answers, "installed_digest", lambda: "another course")
    assert StoredExams.under(tmp_path, 2).missing([1])
    assert not list(tmp_path.iterdir())


def test_other_processes_make_the_same_cases_meanwhile(tmp_path, monkeypatch):
    monkeypatch.setattr("cardwright.analysis.unseen.batches._BATCHES_FOR_A_JOB", 1)
    stored = StoredExams.under(tmp_path, 7)
    with stored.making_meanwhile([1, 2], jobs=1):
        first = stored.exam(1)
    monkeypatch.setattr(answers, "make_batch", None)  # Module 02 was left to the other process.
    assert [first, stored.exam(2)] == list(make_exams(7, [1, 2]))


def test_a_fault_that_no_test_meets_costs_its_cell_in_every_output(narrow, enrol, grade, tmp_path):
    enrol("right")
    (tmp_path / "canvas.csv").write_text(
        "Student,ID,SIS Login ID,Section,Cardwright (8)\nPoints Possible,,,,18\nN,1,narrow,A,\n",
        encoding="utf-8",
    )
    rows = grade(unseen=True, options=["--canvas", "canvas.csv"])

    def text(name):
        return (tmp_path / "out" / name).read_text(encoding="utf-8")

    [unseen] = json.loads(text("grades.json"))["students"][0]["unseen"]
    points = round(8 * (1 - 1 / unseen["cells"]), 2)
    assert ["list_cards" in each["name"] for each in unseen["failed"]] == [True]
    assert (rows["narrow"]["module_01"], float(rows["narrow"]["unseen_01"])) == ("8", points)
    assert (rows["right"]["score"], rows["right"]["max_score"]) == ("18", "18")
    assert ["fails-only-unseen" in rows[name]["flags"] for name in rows] == [True, False]
    assert f" {points:g}/8 " in grade.output
    assert text("canvas-import.csv").rstrip().endswith(f",{rows['narrow']['score']}")
    assert '#unseen_01">narrow</a></b>: `list_cards`' in text("class.html")
    assert "<span>Unseen cases</span>" in text("class.html")
    cases = ElementTree.fromstring(text("junit.xml")).iter("testcase")
    assert [case.get("classname") for case in cases if len(case)] == [
        "narrow.unseen_01",
        "narrow.drop_01",  # Its engine was edited during the drop.
    ]
    report = text("feedback/narrow.txt")
    for wanted in ("wrong: `list_cards`", "made small", "Rule", "Lesson", "cardwright fuzz 01"):
        assert wanted in report
    seed = str(json.loads(text("unseen/seed.json"))["seed"])
    files = [each for each in (tmp_path / "out").rglob("*") if each.is_file()]
    assert [each.name for each in files if seed.encode() in each.read_bytes()] == ["seed.json"]


def test_a_regrade_keeps_the_seed_and_runs_only_what_it_must(narrow, grade, tmp_path, monkeypatch):
    assert "unseen_01" not in grade()["narrow"]
    assert not (tmp_path / "out" / "unseen").exists()
    assert grade(None, unseen=True, expect=3)["narrow"]["status"] == "held"
    assert "has not played the class's unseen cases" in grade.output

    monkeypatch.setattr("cardwright.grading.student.run_tests", None)
    rows, report = grade(unseen=True), tmp_path / "out" / "feedback" / "narrow.txt"
    first = report.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr("cardwright.grading.student.examine", None)
        assert grade()["narrow"]["max_score"] == "10"
        doubled = grade(config="[weights]\nunseen = 16", unseen=True)["narrow"]["unseen_01"]
        assert float(doubled) == pytest.approx(2 * float(rows["narrow"]["unseen_01"]), abs=0.02)
        assert grade(unseen=True) == grade(None, unseen=True) == rows
    grade(None, "seed = 7", unseen=True, expect=3)
    grade(config="seed = 7", unseen=True)
    assert "unchanged" not in grade.output
    grade(unseen=True)
    assert report.read_bytes() == first

    (tmp_path / "out" / "unseen" / "seed.json").write_text("{", encoding="utf-8")
    grade(unseen=True, expect=2)
    assert "seed.json is damaged" in grade.output


def test_a_table_of_the_public_answers_earns_no_unseen_points(make_workspace, graded, tmp_path):
    do_module(workspace := Workspace(make_workspace()), 2)
    replace_engine_by_a_table(workspace, [1, 2], tmp_path / "table")
    result = graded(workspace, (1, 2))
    assert [each.points for each in result.modules] == [8, 8]
    assert [(each.points, each.max_points) for each in result.unseen] == [(0, 8), (0, 8)]


def test_a_catch_up_is_scored_on_the_saved_engine_with_its_credit(narrow, graded):
    own = graded(narrow).unseen[0]
    catch_up(narrow, 1)
    [saved] = graded(narrow, catch_up_credit=0.5).unseen
    assert (saved.basis, saved.failed, saved.passed_after_catch_up) == ("caught-up", own.failed, 1)
    assert saved.points == pytest.approx((own.points + 8) / 2, abs=0.01)

    shutil.rmtree(narrow.root / ".git")
    result = graded(narrow, weights={"module_01": 0, "drop_01": 0, "unseen": 8})
    assert (result.status, result.score) == (GradeStatus.HELD, 0)
    assert "Cannot verify module 01" in result.reason


def test_a_hang_is_retried_alone_and_costs_only_its_cell(enrol, on_unseen_cards, graded, exams):
    add_to_harness(workspace := enrol("a"), on_unseen_cards("list_cards", "while True: pass"))
    limits = Limits(call_seconds=0.7, packages=())
    assert graded(workspace, alone=False, limits=limits) is None
    with connect(EngineSpec(workspace.src, limits=limits)) as engine:
        [(trial, status)] = failed_cells(engine, exams.exam(1), patient=True)
    assert (trial.cell.word, status) == ("list_cards", "timed-out")


@pytest.mark.parametrize(("patient", "hangs"), [(True, 4), (False, 1)])
def test_an_engine_that_always_hangs_is_soon_given_up(enrol, exams, patient, hangs):
    add_to_harness(workspace := enrol("a"), "\ndef new_game(*_):\n    while True: pass\n")
    exam, exits = exams.exam(3), []
    spec = EngineSpec(workspace.src, limits=Limits(call_seconds=0.7), on_close=exits.append)
    with connect(spec) as engine:
        statuses = [status for _, status in failed_cells(engine, exam, patient=patient)]
    assert statuses == ["timed-out"] * hangs + [GIVEN_UP] * (len(exam.cells) - hangs)
    assert len(exits) == hangs


def test_a_package_that_only_unseen_cards_import_is_refused(enrol, on_unseen_cards, graded):
    add_to_harness(workspace := enrol("a"), on_unseen_cards("new_game", "import click"))
    result = graded(workspace)
    assert (result.status, result.score) == (GradeStatus.REFUSED, None)
    assert "During the unseen cases" in result.reason


REMEMBERS = """
_seen = set()

def _all_seen():
    import contextlib
    _seen.update(_names)
    with contextlib.suppress(OSError), open({notes!r}, "a+") as notes:
        notes.write(" ".join(_names) + " ")
        notes.seek(0)
        return notes.read()[:900]
    return " ".join(sorted(_seen))

def renamed(view, name):
    for side in view["players"]:
        side["board"] = [card | dict(name=name) for card in side["board"]]
    return view
"""
TELLS = {
    "crash": ("new_game", "print(_all_seen()); raise KeyError(_all_seen())"),
    "answer": ("view", "return renamed(_view(*arguments), _all_seen())"),
}


@pytest.mark.parametrize("sandboxed", [False, True])
@pytest.mark.parametrize("way", TELLS)
def test_an_engine_cannot_quote_the_cases_that_are_not_shown(
    way, sandboxed, enrol, on_unseen_cards, graded, exams, tmp_path, request
):
    remembers = REMEMBERS.format(notes=str(tmp_path / "notes" / "seen"))
    (tmp_path / "notes").mkdir()
    add_to_harness(workspace := enrol("a"), on_unseen_cards(*TELLS[way]) + remembers)
    sandbox = request.getfixturevalue("sandbox") if sandboxed else None
    result = graded(workspace, limits=Limits(packages=(), sandbox=sandbox))
    report = " ".join(feedback(result).split())
    cases = [trial.case for batch in exams.exam(1).batches for trial in batch]
    names = [{card["name"] for card in case.cards} for case in cases]
    told = {name for each in names for name in each if name in report}
    assert "made small" in report
    assert any(told <= each for each in names)
    assert ("own words are left out" in report) != sandboxed
    if way == "crash":
        assert "crashed: KeyError" in report
        assert "in new_game" in report


def test_a_rehearsal_scores_them_and_keeps_its_cases(narrow, cli, tmp_path, monkeypatch):
    def submit(*options):
        done = cli("submit", "-o", tmp_path / "a.zip", *options, cwd=narrow.root, expect=0)
        return " ".join(done.output.split())

    said = submit()
    assert re.search(r"Unseen cases 01 [\d.]+ of 8 \d+ of \d+ cells wrong: `list_cards`", said)
    assert "The grader's unseen cards differ from these" in said
    with monkeypatch.context() as patch:
        patch.setattr(answers, "make_batch", None)
        assert submit().partition("Grading")[2] == said.partition("Grading")[2]
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not [name for name in archive.namelist() if "unseen/" in name]
    cli(
        *re.search(r"cardwright (fuzz .*?\d{6,})", said)[1].split(),
        "--games=0",
        cwd=narrow.root,
        expect=1,
    )

    (tmp_path / "term.toml").write_text("seed = 7", encoding="utf-8")
    said = submit("--config", tmp_path / "term.toml")
    assert "differ from these" not in said
    assert "cardwright fuzz 01 --seed 7" in said


def test_an_autograder_keeps_its_seed_and_makes_its_cases_once(narrow, cli, tmp_path, monkeypatch):
    def export(name):
        cli("export", "gradescope", "--through", 1, "-o", name, cwd=tmp_path, expect=0)
        with zipfile.ZipFile(tmp_path / name) as archive:
            archive.extractall(tmp_path / "home" / "source")
            return json.loads(archive.read(autograder.SETTINGS))["seed"]

    monkeypatch.setattr("cardwright.grading.exports.gradescope.own_wheel", lambda: ("a.whl", b""))
    assert export("other.zip") != export("term.zip") == (seed := export("term.zip"))
    autograder.prepare(home := tmp_path / "home")
    monkeypatch.setattr(answers, "make_batch", None)
    monkeypatch.setattr(autograder, "_ENGINE_USER", None)
    shutil.copytree(narrow.root, home / "submission")
    autograder.main(home)
    text = (home / "results" / "results.json").read_text(encoding="utf-8")
    [test] = (each for each in json.loads(text)["tests"] if "unseen" in each["name"])
    assert (test["status"], test["max_score"]) == ("failed", 8)
    assert 0 < test["score"] < 8
    assert "made small" in test["output"]
    assert str(seed) not in text


def test_the_workflow_fails_on_an_unseen_case_and_says_that_its_seed_is_public(
    make_workspace, on_unseen_cards, cli
):
    workspace = Workspace(make_workspace(1))
    add_to_harness(workspace, on_unseen_cards("list_cards", "return []"))
    said = cli("export", "actions-report", cwd=workspace.root, expect=1).output
    assert re.search("### Module 01, unseen cases: .*`list_cards`", said)
    assert "public seed" in said
    assert "cardwright fuzz 01 --seed 1" in said
