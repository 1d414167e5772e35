"""`cardwright scenario`."""

import hashlib
import json

import pytest


def scenario(name, health=5, card="Chillwind Yeti", **keys):
    return {
        "name": name,
        "why": "A minion arrives unhurt.",
        "rules": ["effects.heal-cap"],
        "setup": {"p0": {"board": [card]}},
        "steps": [],
        "expect": [{"card": f"p0:{card}", "health": health}],
        **keys,
    }


def write(path, *scenarios, **keys):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({**keys, "scenarios": scenarios}, indent=1), encoding="utf-8")
    return path


@pytest.fixture
def on_reference(cli, tmp_path):
    return lambda *words, expect: cli(
        "scenario", *words, "--reference", cwd=tmp_path, expect=expect
    )


def results(run):
    return json.loads(run.stdout)["results"]


def test_it_plays_files_and_folders_outside_any_workspace(on_reference, tmp_path):
    write(tmp_path / "one.json", scenario("a"))
    write(tmp_path / "more" / "deep" / "two.json", scenario("b"))
    (tmp_path / "more" / "card.json").write_text('{"name": "Not a scenario"}', encoding="utf-8")
    first, second = results(on_reference("one.json", "more", "--json", expect=0))
    assert first == {"name": "a", "status": "passed", "message": "", "file": "one.json"}
    assert second["name"] == "b"


def test_a_failure_shows_the_difference_and_the_board(on_reference, tmp_path):
    file = write(tmp_path / "s.json", scenario("right"), scenario("wrong\x1b[2J", health=4))
    output = on_reference(file, expect=1).stdout
    assert "p0:Chillwind Yeti's health should be 4, but is 5." in output
    assert "4/5" in output
    assert "wrong\\x1b[2J" in output
    assert "1 failed, 1 passed" in output


@pytest.mark.parametrize("keys", [{}, {"card": "Nobody"}])
def test_an_unknown_card_is_named_and_is_no_pass(on_reference, tmp_path, keys):
    file = write(tmp_path / "s.json", scenario("a", card="Wisp" if keys else "Nobody"), **keys)
    [result] = results(on_reference(file, "--json", expect=1))
    assert (result["status"], result["message"]) == ("unknown-card", "Not in the library: Nobody.")


def test_an_unknown_rule_is_only_a_warning_on_standard_error(on_reference, tmp_path):
    file = write(tmp_path / "s.json", scenario("a", rules=["no.such-rule"]))
    run = on_reference(file, "--json", expect=0)
    assert "warning" in run.stderr
    assert "no.such-rule" in run.stderr
    assert results(run)[0]["status"] == "passed"


def test_a_wrong_text_sha_fails_with_the_text_and_the_right_value(on_reference, tmp_path):
    text = "Deal 6 damage to a character."
    sha = hashlib.sha256(text.encode()).hexdigest()[:16]
    file = write(tmp_path / "s.json", scenario("a"), card="Fireball", text_sha="?")
    message = results(on_reference(file, "--json", expect=1))[0]["message"]
    assert text in message
    assert f'"text_sha": "{sha}"' in message
    on_reference(write(file, scenario("a"), card="Fireball", text_sha=sha), expect=0)


def test_a_scenario_must_hold_for_every_seed(on_reference, tmp_path):
    def missiles(health):
        return scenario(
            f"leaves-{health}",
            setup={"p0": {"hand": ["Arcane Missiles"]}, "p1": {"board": ["Chillwind Yeti"]}},
            steps=[{"op": "play", "card": "p0:Arcane Missiles"}],
            expect=[{"player": "p1", "health": health}],
        )

    file = write(tmp_path / "s.json", *map(missiles, range(27, 31)))
    for seeds, passes in ((1, 1), (20, 0)):
        found = results(on_reference(file, "--seeds", seeds, "--json", expect=1))
        assert [result["status"] for result in found].count("passed") == passes
    assert any(result["message"].startswith("with seed ") for result in found)


def test_nothing_to_play_or_a_bad_file_is_bad_input(on_reference, cli, tmp_path):
    assert "no scenarios" in on_reference(".", expect=2).stderr
    assert "no such file" in on_reference("missing.json", expect=2).stderr
    good = write(tmp_path / "good.json", scenario("a"))
    on_reference(good, "--seeds", 0, expect=2)
    assert "--reference" in cli("scenario", good, cwd=tmp_path, expect=2).stderr
    write(tmp_path / "bad.json", scenario("a", steps=[{"op": "plya"}]))
    assert '"play"' in on_reference(".", expect=2).stderr


def test_in_a_workspace_it_uses_the_learners_engine_and_cards(cli, make_workspace):
    root = make_workspace(1)
    card = {"name": "Zoë's Imp", "type": "minion", "cost": 1, "attack": 1, "health": 5}
    (root / "cards" / "imp.json").write_text(json.dumps(card), encoding="utf-8")
    write(root / "tests" / "imp.json", scenario("a", card="Zoë's Imp"))
    cli("scenario", "imp.json", cwd=root / "tests", expect=0)
    (root / "src" / "harness.py").write_text("1 / 0\n", encoding="utf-8")
    output = cli("scenario", "tests", cwd=root, expect=1).stdout
    assert "ZeroDivisionError" in output
    assert "harness.py:1" in output
