import json
from dataclasses import replace

import pytest

from cardwright.authoring.lesson import check_generated, check_links, check_shape, workspace_files
from cardwright.course.layout import COURSE
from cardwright.course.modules import find_module
from cardwright.support.errors import BadInput

SCENARIO = {
    "name": "blast",
    "why": "To be shown.",
    "rules": ["effects.heal-cap"],
    "setup": {"p0": {"hand": ["Mind Blast", "Mind Blast"]}},
    "steps": [{"op": "play", "card": "p0:Mind Blast"}],
    "expect": [{"player": "p1", "health": 25}],
}


@pytest.fixture
def generate(bench, tmp_path):
    """Writes a page, runs --write on it, and gives its problems and its new text."""
    scenarios = tmp_path / "1-blast.json"
    scenarios.write_text(json.dumps({"scenarios": [SCENARIO]}), encoding="utf-8")
    first, *rest = bench.module.stages
    bench.module = replace(
        bench.module, stages=(replace(first, scenario_files=(scenarios,)), *rest)
    )

    def run(text, write=True):
        bench.write = write
        page = tmp_path / "page.md"
        page.write_text(text, encoding="utf-8")
        return list(check_generated(bench, page)), page.read_text(encoding="utf-8")

    return run


@pytest.mark.parametrize(
    ("directive", "shown"),
    [
        ("card mind-blast", (COURSE / "cards/mind-blast.json").read_text(encoding="utf-8")),
        ("listing harness.py::view", "```python\ndef view("),
        ("listing harness.py::load_cards stage=00", "raise NotImplementedError"),
        ("stubs act copy", 'needs it")\n\n\ndef copy(game: Game)'),
        ("scenarios 1-blast", '"name": "blast"'),
        ("tests 2", "<details>\n<summary>The tests of stage 2,"),
        ("log blast", "Played(player=0, id=Mind Blast)\nDamaged(target="),
        ("log blast step=0", "(no events)"),
        ("board blast", "hero has 25 Health"),
        ("board blast step=0", "Mind Blast (2 mana), Mind Blast (2 mana)"),
        ("tests 2", "`effects.heal-cap`"),
        ("size", "The reference adds about"),
    ],
)
def test_a_directive_is_stale_until_written(generate, finds, directive, shown):
    stale = f"Before.\n<!-- {directive} -->\nOld.\n<!-- end -->\nAfter.\n"
    problems, text = generate(stale, write=False)
    finds(problems, "page.md:3 is stale")
    assert text == stale

    problems, text = generate(stale)
    assert problems == []
    assert shown in text
    assert text.startswith("Before.\n")
    assert text.endswith("<!-- end -->\nAfter.\n")
    assert generate(text, write=False) == ([], text)


def test_a_test_can_be_listed(generate, bench):
    name = next(t.name for t in bench.tests if t.name.startswith("test_")).partition("[")[0]
    _, text = generate(f"<!-- test {name} -->\n<!-- end -->\n")
    assert "@rule(" in text
    assert f"def {name}(" in text


def test_a_checkpoint_names_a_test_that_the_module_turns_green(generate, finds, bench, monkeypatch):
    name = bench.tests[0].name.partition("[")[0]
    page = f"<!-- checkpoint {name} -->\n<!-- end -->\n"
    problems, text = generate(page)
    assert problems == []
    assert f"pytest -k {name}\n" in text
    monkeypatch.setattr(bench, "previous_results", bench.results)
    finds(generate(page)[0], "passes before the module is begun")


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("crad mind-blast", "no directive called crad"),
        ("card shield-block", "no handed-out card called shield-block"),
        ("card", "Write <!-- card STEM... -->"),
        ("size stage=01", "Write <!-- size -->"),
        ("listing harness.py::act stage=05", "There is no stage 05"),
        ("test test_nothing", "no test of this module called test_nothing"),
        ("checkpoint test_nothing", "no test of this module called test_nothing"),
        ("stubs akt", "no call of the harness called akt"),
        ("scenarios blast", "no scenario file of this module called blast"),
        ("log blest", "no scenario of this module called blest"),
        ("log blast step=2", "There is no step 2"),
    ],
)
def test_a_faulty_directive_is_explained_and_keeps_its_text(generate, finds, directive, message):
    page = f"<!-- {directive} -->\n\nKept.\n\n<!-- end -->\n"
    problems, text = generate(page)
    finds(problems, "page.md:1", message)
    assert text == page


def test_an_unclosed_directive_never_swallows_the_prose(generate):
    with pytest.raises(BadInput, match=r"page\.md:1: `<!-- size -->` is never closed"):
        generate("<!-- size -->\nProse.\n<!-- tests 1 -->\n<!-- end -->\n")


def test_hand_written_code_must_be_a_sketch(generate, finds):
    code = "```python\nx = 1\n```\n"
    finds(generate(f"<details>\n{code}</details>\n")[0], "page.md:2: nothing keeps this python")
    assert generate(f"<!-- sketch -->\n{code}\n```text\n<!-- size -->\n```\n")[0] == []


def sound_lesson(module):
    stages = (
        f"## Stage {stage.number}: {stage.title}\n\n{'prose ' * 400}\n\n"
        f"<!-- tests {stage.number} -->\n<details><summary></summary></details>\n<!-- end -->"
        for stage in module.stages
    )
    return "\n\n".join(
        [
            "Opening.",
            "## What you will learn\n\n- Heal.\n- Draw.",
            "| pattern | where |\n| --- | --- |\n| Interpreter | Stage 1 |",
            "<!-- size -->\n" + "generated " * 2000 + "\n<!-- end -->",
            *["```mermaid\n" + "node " * 2000 + "\n```"] * 2,
            *stages,
            f"## The Expansion Drop\n\n{module.drop.card}",
            "<details><summary>Answer</summary>\n\nYes.\n\n</details>",
        ]
    )


def test_a_checkpoint_ends_a_long_read(finds):
    module = find_module(4)
    long = sound_lesson(module).replace("Opening.", "word " * 700)
    finds(check_shape(module, long), "words with no test to run, and the limit is 1,000")
    checkpoint = "<!-- checkpoint test_heal -->\n<!-- end -->\n\n## Stage 1"
    assert list(check_shape(module, long.replace("## Stage 1", checkpoint))) == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("prose prose", "prose", "words, and needs 1,500-"),
        ("prose", "prose and more", "words, and needs 1,500-"),
        ("mermaid", "text", "has 0 Mermaid diagrams"),
        ("## Stage 2: ", "## Stage 2: Not ", "exactly these stage headings"),
        ("Expansion Drop", "End", "no heading for the Expansion Drop"),
        ("Shield Block", "It", "never names its drop"),
        ("Yes.\n\n</details>", "", "needs folded answers"),
        ("<details><summary>Answer</summary>\n\nYes.\n\n</details>", "", "needs folded answers"),
        ("## What you will learn", "## Aims", "needs `## What you will learn` before its stages"),
        ("- Draw.", "", "with a list of 2 to 5 things"),
        ("| Interpreter | Stage 1 |", "", "names no patterns"),
        ("<!-- tests 2 -->", "<!-- lines -->", "does not list the tests of stage 2"),
        ("## Stage 3", "word " * 700 + "\n\n## Stage 3", "words with no test to run"),
        ("<!-- size -->", "<!-- tests 1 -->", "Add a `size` directive"),
    ],
)
def test_a_lesson_out_of_shape(finds, old, new, message):
    module = find_module(4)
    assert list(check_shape(module, sound_lesson(module))) == []
    finds(check_shape(module, sound_lesson(module).replace(old, new)), message)


@pytest.mark.parametrize(
    ("link", "resolves"),
    [
        ("../rulebook.md#03-turns-and-mana", True),
        ("../../src/harness.py", True),
        ("tests/", True),
        ("#top", True),
        ("https://example.com/page", True),
        ("#bottom", False),
        ("../rulebook.md#04-effects", False),
        ("../cards/mind-blast.json", False),
        ("module.toml", False),
        ("expansion/README.md", False),
        ("../../solution/src/harness.py", False),
    ],
)
def test_links_resolve_in_a_workspace(link, resolves):
    workspace = workspace_files(find_module(3), drop=False)
    problems = check_links("course/03-turns-and-mana/README.md", f"# Top\n[x]({link})", workspace)
    assert len(list(problems)) == (0 if resolves else 1)
