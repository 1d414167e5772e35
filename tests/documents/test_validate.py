import json

import pytest

DUMMY = {"name": "Sparring Dummy", "type": "minion", "cost": 2, "attack": 1, "health": 3}
CALL = {
    "name": "Call a Dummy",
    "type": "spell",
    "cost": 1,
    "effects": [{"summon": {"card": "Sparring Dummy"}}],
}
TEXT = "Call a Dummy: Summon a Sparring Dummy.\n\n"


def save(file, value):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(value, indent=2), encoding="utf-8")
    return file


def scenarios(rule):
    return {"scenarios": [{"name": "n", "why": "w", "rules": [rule], "expect": [{"winner": None}]}]}


def test_cards_and_scenarios_are_told_apart_and_counted(cli, tmp_path):
    save(tmp_path / "my files" / "dummy.JSON", DUMMY)
    save(tmp_path / "my files" / "call.json", CALL)
    save(tmp_path / "my files" / "heals.json", scenarios("effects.heal-cap"))
    result = cli("validate", "my files", cwd=tmp_path, expect=0)
    assert result.output == f"{TEXT}Checked 2 card files and 1 scenario file: no problems.\n"


def test_an_unknown_rule_is_only_a_warning(cli, tmp_path):
    save(tmp_path / "heals.json", scenarios("effects.healcap"))
    assert cli("validate", "heals.json", cwd=tmp_path, expect=0).output.splitlines() == [
        'heals.json:7: warning: The rulebook has no rule "effects.healcap".',
        '    Did you mean "effects.heal-cap"?',
        "Checked 1 scenario file: no problems, 1 warning.",
    ]


def test_json_output_has_every_problem(cli, tmp_path):
    save(tmp_path / "a.json", DUMMY | {"health": 0})
    result = cli("validate", "a.json", "b.json", "--json", cwd=tmp_path, expect=2)
    assert json.loads(result.stdout) == {
        "cards": [],
        "format": 1,
        "checked": 2,
        "problems": [
            {
                "path": "a.json",
                "line": 6,
                "cause": '"health" is 0, which is too low.',
                "fix": "Make it 1 or more.",
            },
            {
                "path": "b.json",
                "line": 1,
                "cause": "There is no such file or folder.",
                "fix": "Check the path.",
            },
        ],
        "warnings": [],
    }


def test_no_files_is_an_error(cli, tmp_path):
    assert "no card, scenario or deck files" in cli("validate", tmp_path, expect=2).output


def test_a_token_beside_the_card_counts_but_is_not_itself_checked(cli, tmp_path):
    card = save(tmp_path / "call.json", CALL)
    assert "No card is named" in cli("validate", card, expect=2).output
    save(tmp_path / "dummy.json", DUMMY | {"cost": "2"})
    assert cli("validate", card, expect=0).output == f"{TEXT}Checked 1 card file: no problems.\n"


@pytest.mark.parametrize("inside", ["path", "cwd"])
def test_a_workspace_holds_cards_to_its_module(cli, make_workspace, tmp_path, inside):
    root = make_workspace()
    folder, cwd = (root / "cards", tmp_path) if inside == "path" else (tmp_path, root / "src")
    card = save(folder / "dummy.json", DUMMY | {"tribe": "beast"})
    output = cli("validate", card, cwd=cwd, expect=2).output
    assert '"tribe" arrives in module 02' in output
    assert output.endswith("Checked 1 card file against module 01: 1 problem.\n")


def test_a_whole_workspace_is_valid_until_two_of_its_cards_share_a_name(cli, make_workspace):
    root = make_workspace(started=4)
    card = save(root / "cards" / "dummy.json", DUMMY)
    assert "against module 04: no problems." in cli("validate", ".", cwd=root, expect=0).output
    save(root / "cards" / "old" / "dummy copy.json", DUMMY)
    assert "dummy copy.json:2" in cli("validate", card, cwd=root, expect=2).output
