import json
import re

import pytest

from cardwright.analysis.queries.ratchet_file import read_ratchet
from cardwright.support.errors import BadInput

FREEZE = {"freeze": {"to": "enemyHero"}}


def changes(ask, expect=1):
    found = json.loads(ask("ratchet", "--json", expect=expect).stdout)["changes"]
    return [(each["action"], each["table"], each["key"]) for each in found]


def test_the_lines_that_it_prints_make_it_hold_once_they_have_reasons(folder, ask):
    folder.spell("Chill", FREEZE)
    folder.scenario("Chill", health=30)
    folder.scenario("Zap", health=27)
    said = ask("ratchet", expect=1).output
    assert re.search(r"Chill\n  It needs words .* no card yet: [^`]*effect\.freeze\. ", said)
    card, scenario = (line.strip() for line in said.splitlines() if "WHY?" in line)
    text = f'{{"unsupported": {{{card}}}, "divergent": {{{scenario}}}}}'
    file = folder.root / "ratchet.json"

    file.write_text(text, encoding="utf-8")
    assert '"Chill" is listed without a reason' in ask("ratchet", expect=2).output
    file.write_text(text.replace("WHY?", "Not yet."), encoding="utf-8")
    assert "(1 waiting for a card to load)" in ask("ratchet").output


def test_a_listed_failure_that_now_passes_must_be_removed(folder, ask):
    listed = {"unsupported": {"Zap": "Once."}, "divergent": {"tests/zap.json: cast": "Once."}}
    folder.write("ratchet.json", listed)
    assert changes(ask) == [
        ("remove", "unsupported", "Zap"),
        ("remove", "divergent", "tests/zap.json: cast"),
    ]
    assert 'ratchet.json:3:\n      "Zap": "Once."' in ask("ratchet", expect=1).output


def test_an_approximation_names_a_real_card_and_excuses_nothing(folder, ask):
    folder.write("ratchet.json", {"approximations": {"Zap": "Always hits the hero."}})
    assert changes(ask, expect=0) == []
    folder.scenario("Zap", health=1)
    folder.write("ratchet.json", {"approximations": {"Zap": "Always.", "Zapp": "Gone."}})
    assert changes(ask) == [
        ("add", "divergent", "tests/zap.json: cast"),
        ("remove", "approximations", "Zapp"),
    ]


def test_with_a_table_for_them_it_keeps_an_exact_list_of_unread_parameters(folder, ask):
    key = "Zap: effects[0].damage.amount"
    folder.scenario("Zap", armor=0)
    assert changes(ask, expect=0) == []
    folder.write("ratchet.json", {"unread": {}})
    assert changes(ask) == [("add", "unread", key)]
    folder.write("ratchet.json", {"unread": {key: "Nothing looks at it yet."}})
    assert "1 unread" in ask("ratchet").output
    folder.scenario("Zap", health=1)
    assert changes(ask) == [("add", "divergent", "tests/zap.json: cast")]
    folder.scenario("Zap", health=28)
    assert changes(ask) == [("remove", "unread", key)]


def test_an_engine_that_does_not_start_is_no_verdict(folder, ask):
    (folder.root / "src" / "harness.py").write_text("def (", encoding="utf-8")
    assert "Get it to start first" in ask("ratchet", expect=3).output


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"format": 2}', "Upgrade cardwright"),
        ('{"unsuported": {}}', 'Did you mean "unsupported"?'),
        ('{"divergent": ["a"]}', "divergent"),
        ('{"unsupported": {"Zap": " "}}', "without a reason"),
        ('{"unsupported": {"Zap": true}}', "Zap"),
        ('{"unsupported": {"Zap": "a", "Zap": "b"}}', "Zap"),
        ("[]", "ratchet.json:1"),
    ],
)
def test_a_bad_file_is_explained(tmp_path, text, said):
    (file := tmp_path / "ratchet.json").write_text(text, encoding="utf-8")
    with pytest.raises(BadInput) as error:
        read_ratchet(file)
    assert said in str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_it_is_read_as_windows_saves_it(tmp_path, encoding):
    (file := tmp_path / "ratchet.json").write_bytes('{"divergent":\r\n{"é": "ü"}}'.encode(encoding))
    assert read_ratchet(file).divergent == {"é": "ü"}
