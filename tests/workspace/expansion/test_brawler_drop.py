"""The drop that closes Part I, from `init` to the verdict, each command in a process of its own."""

import shutil
import subprocess
import sys

import pytest

from cardwright.course.modules import find_module

pytestmark = pytest.mark.proof

TEST = "test_12x_bonechewer_brawler"
CARD = "bonechewer-brawler.json"


def run(folder, *command):
    done = subprocess.run(
        [sys.executable, "-m", *command], cwd=folder, capture_output=True, encoding="utf-8"
    )
    return done.returncode, done.stdout + done.stderr


@pytest.fixture(scope="module")
def opened_drop(tmp_path_factory):
    root = tmp_path_factory.mktemp("brawler") / "engine"
    for folder, *command in [
        (root.parent, "init", root.name),
        (root, "catch-up", "12"),
        (root, "drop", "12"),
    ]:
        code, output = run(folder, "cardwright", *command)
        assert code == 0, output
    return root


@pytest.fixture
def without_card(opened_drop, tmp_path):
    return shutil.copytree(opened_drop, tmp_path / "engine")


@pytest.fixture
def with_card(without_card):
    [answer] = find_module(12).drop.answer_files
    shutil.copyfile(answer, without_card / "cards" / CARD)
    return without_card


def test_the_brawlers_test_alone_fails_and_for_want_of_the_card(without_card):
    assert list(without_card.rglob(CARD)) == []
    code, output = run(without_card, "pytest")
    assert code == 1, output
    [failure] = [line for line in output.splitlines() if line.startswith("FAILED")]
    assert TEST in failure
    assert "for want of the card" in output


def test_one_json_file_passes_the_test_and_the_expansion_check(with_card, git):
    assert git(with_card, "status", "--porcelain", "--untracked-files") == f"?? cards/{CARD}"
    code, output = run(with_card, "pytest", "-k", TEST)
    assert code == 0, output
    assert " 1 passed" in output.splitlines()[-1]
    code, output = run(with_card, "cardwright", "expansion-check")
    assert code == 0, output


def test_one_character_changed_in_the_engine_fails_the_check_and_is_named(with_card):
    """The change is to a docstring, so that it is the only thing the check could object to."""
    path = "src/engine/tavern/combat.py"
    before = (with_card / path).read_bytes()
    assert before.startswith(b'"""C')
    (with_card / path).write_bytes(before.replace(b"C", b"c", 1))
    code, output = run(with_card, "cardwright", "expansion-check")
    assert code == 1, output
    assert path in output
