"""A workshop is handed out from its module, and is proved by following it."""

import json
import re
import subprocess
import sys

import pytest

from cardwright.authoring.workshop_steps import Reader
from cardwright.course import installation, workshops
from cardwright.course.lesson_directives import find_directives
from cardwright.course.lesson_page import LessonPage
from cardwright.grading import course_pin
from cardwright.support.errors import BadInput
from cardwright.support.trees import write_files

PAGE = "course/workshops/big-cards/README.md"
CARD = {"name": "Big Ogre", "type": "minion", "cost": 9, "attack": 9, "health": 9}
FILES = {
    "workshop.toml": 'format = 1\ntitle = "Big cards"\nsince = 2\n',
    "README.md": "# Big cards\n",
    "files/ogre.json": json.dumps(CARD, indent=2),
    "files/test_offered.py": "def test_offered():\n    assert False\n",
    "edits/typo.toml": "[[patch]]\nfile = 'cards/ogre.json'\nfind = 'cost'\nreplace = 'cots'\n",
}


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Call it to install a course whose one workshop has these directives."""

    def installed(*directives, text=""):
        folder = tmp_path / "course" / "workshops"
        page = text + "".join(f"\n<!-- {each} -->\n<!-- end -->\n" for each in directives)
        files = FILES | {"README.md": f"# Big cards\n{page}"}
        write_files(folder, {f"big-cards/{path}": text.encode() for path, text in files.items()})
        monkeypatch.setattr(workshops, "WORKSHOPS_FOLDER", folder)
        return workshops.all_workshops()[0]

    return installed


@pytest.fixture
def follow(install, tmp_path):
    reader = Reader(install(), tmp_path / "my-engine")
    write_files(
        reader.root, {"count.py": b"def one():\n    return 1\n\n\nprint('a\\nb\\nc\\nd')\n"}
    )

    def followed(directive, current=""):
        [found] = find_directives(LessonPage(f"<!-- {directive} -->\n<!-- end -->"), "page")
        return reader.follow(found, current)

    return followed


def test_a_page_is_followed_in_a_real_workspace(install, cli):
    workshop = install(
        "shell cp course/workshops/big-cards/files/ogre.json cards",
        "edit edits/typo.toml",
        "shell exit=2 cardwright validate cards",
        "write files/ogre.json cards/ogre.json",
        "shell cardwright validate cards",
        text="See [the rules](../../rulebook.md).\n",
    )
    cli("verify-course", "big-cards", "--write", expect=0)
    page = workshop.page.read_text(encoding="utf-8")
    assert '--- cards/ogre.json\n   "name": "Big Ogre",' in page
    assert '-  "cost": 9,\n+  "cots": 9,' in page
    assert re.search(r"\$ cardwright validate cards\n[^`]*cots. is not a key", page)

    spoiled = page.replace("Big Ogre", "Small Ogre") + "[Later](../../03-turns-and-mana)\n"
    workshop.page.write_text(spoiled + "```json\n{}\n```\n", encoding="utf-8")
    output = cli("verify-course", "--only=workshop", "--jobs=1", expect=1).output
    assert "is stale" in output
    assert "its reader's workspace has no course/03-turns-and-mana" in output
    assert "nothing keeps this json block true" in output


@pytest.mark.parametrize(
    ("directive", "shown"),
    [
        ("shell python count.py", "$ python count.py\na\nb\nc\nd"),
        ("shell from=b to=c python count.py x=1", "$ python count.py x=1\n...\nb\nc\n..."),
        ("shell lines=1 python count.py", "$ python count.py\na\n..."),
        ("shell lines=0 python count.py", "$ python count.py"),
        ("file count.py::one", "def one():\n    return 1"),
        ('file count.py from="return 1" lines=1', "...\n    return 1\n..."),
    ],
)
def test_part_of_an_output_or_file_can_be_shown(follow, directive, shown):
    assert follow(directive).split("\n")[1:-1] == shown.split("\n")


def test_only_what_differs_between_runs_may_differ(follow, tmp_path):
    script = "import os; print(os.getcwd(), '3 passed in 0.25s at 0a1b2c3, seed 4')"
    write_files(tmp_path / "my-engine", {"say.py": script.encode()})
    real = follow("shell python say.py")
    assert "\n/home/you/my-engine 3 passed" in real
    earlier = real.replace("0.25s", "12.50s").replace("0a1b2c3", "ffe9d12")
    assert follow("shell python say.py", earlier) == earlier
    assert follow("shell python say.py", earlier.replace("3 passed", "2 passed")) == real
    other_seed = real.replace("seed 4", "seed 5")
    assert follow("shell python say.py", other_seed) == real
    assert follow(r"shell varies='seed \d' python say.py", other_seed) == other_seed


@pytest.mark.parametrize(
    ("directive", "said"),
    [
        ("shell python lost.py", "ended with exit code 2, and not 0"),
        ("shell exit=1 python count.py", "ended with exit code 0, and not 1"),
        ("shell from=z python count.py", "No line holds 'z'"),
        ("shell exit=one python count.py", "not well formed"),
        ("shell make", "no program that a workshop may run called make"),
        ("file cuont.py", "count.py"),
        ("edit edits/typo.toml", "The workspace has no file cards/ogre.json"),
        ("write files/ogre.json ../ogre.json", "is not in the workspace"),
        ("card fireball", "no directive for a workshop called card"),
    ],
)
def test_a_step_that_goes_wrong_says_how(follow, directive, said):
    with pytest.raises(BadInput, match=re.escape(said)):
        follow(directive)


def test_it_is_handed_out_with_its_module_and_mentioned_once(install, make_workspace, cli):
    root = make_workspace()
    install()
    assert "Big cards" not in cli("update", cwd=root, expect=0).output
    assert f"Big cards: {PAGE}" in cli("start-module", 2, cwd=root, expect=0).output
    folder = (root / PAGE).parent
    assert sorted(each.name for each in folder.iterdir()) == ["README.md", "files"]
    assert (folder / "files" / "ogre.json").is_file()
    assert f"Big cards: {PAGE}" in cli("status", cwd=root, expect=0).output
    collect = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    assert (
        b"test_offered"
        not in subprocess.run(collect, cwd=root, capture_output=True, check=True).stdout
    )
    assert "Big cards" not in cli("start-module", 3, cwd=root, expect=0).output


def test_update_brings_it_to_a_workspace_that_is_past_it(install, make_workspace, cli):
    root = make_workspace(started=2)
    install()
    assert f"Big cards: {PAGE}" in cli("update", cwd=root, expect=0).output
    assert (root / PAGE).is_file()


def test_it_changes_no_pin_and_no_saved_result(install, tmp_path, monkeypatch):
    def digests():
        return course_pin.course_digest.__wrapped__(), installation.installed_digest.__wrapped__()

    write_files(tmp_path / "course", {"cards/a.json": b"{}"})
    for module in (course_pin, installation):
        monkeypatch.setattr(module, "COURSE", tmp_path / "course")
    before = digests()
    install()
    assert digests() == before
    write_files(tmp_path / "course", {"cards/b.json": b"{}"})
    assert set(digests()).isdisjoint(before)
