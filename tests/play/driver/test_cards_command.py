import json

from cardwright.testing import minion


def listed(result):
    return {card["name"]: card for card in json.loads(result.stdout)["cards"]}


def test_the_reference_lists_every_card_from_anywhere(cli, tmp_path):
    cards = listed(cli("cards", "--reference", "--json", cwd=tmp_path, expect=0))
    yeti = minion("Chillwind Yeti", cost=4, attack=4, health=5, text="")
    assert cards["Chillwind Yeti"] == yeti
    assert cards["Shield Block"]["attack"] is None


def test_a_workspace_lists_the_cards_so_far_and_its_own(cli, make_workspace):
    root = make_workspace(1)
    card = json.dumps(minion("Zoë [b]Ox", cost=9, attack=2, health=7))
    (root / "cards" / "ox.json").write_text(card, encoding="utf-8")
    shown = cli("cards", cwd=root / "cards", expect=0).output
    assert "   9  minion    2/7  Zoë [b]Ox" in shown
    assert "Chillwind Yeti" in shown
    assert "Mind Blast" not in shown

    (root / "cards" / "ox.json").write_text(card.replace("9", '"9"'), encoding="utf-8")
    result = cli("cards", cwd=root, expect=0)
    assert 'ox.json:1: "cost" must be a whole number' in result.stderr
    assert "Chillwind Yeti" in result.stdout and "Ox" not in result.stdout


def test_an_engine_that_cannot_list_fails_with_the_reason(cli, make_workspace):
    result = cli("cards", "--json", cwd=make_workspace(), expect=1)
    assert "`load_cards` is not written yet" in json.loads(result.stdout)["error"]["cause"]


def test_only_the_optional_stages_that_do_not_load_are_left_out(cli, make_workspace):
    root = make_workspace(14)
    file = root / "src/engine/tavern/effect_interception.py"
    file.write_bytes(file.read_bytes().replace(b'"change.add"', b'"change.other"'))
    result = cli("cards", "--json", cwd=root, expect=0)
    assert "Odd-Job Cellarman" in listed(result)
    assert "Gossiping Potboy" not in listed(result)
    assert "module 13's optional stage 5, and did not load" in result.stderr
