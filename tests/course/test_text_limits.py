"""The longest and deepest cards that `validate` allows still have their rules text."""

import json

import pytest

from cardwright.play.rules_text import reference_texts
from cardwright.testing import minion, spell

# A card has at most 2,000 values, nested 64 deep. These are at those limits, or just past them.
VALUES, DEPTH = 2000, 64
DRAW = {"draw": {"count": 1}}
SHUFFLE = {"shuffleDeck": {}}
BEAST = {"tribe": "beast"}
TRIGGER = {"on": "selfDamaged", "effects": []}


def program(*effects):
    return {"name": "Job", "game": "heist", "type": "program", "cost": 1, "effects": list(effects)}


def trick(*effects):
    return {"name": "Ruse", "game": "stack", "type": "trick", "cost": 1, "effects": list(effects)}


def armor(value):
    return spell("Test", {"gainArmor": {"amount": value}})


def destroy(wanted):
    return spell("Test", {"destroy": {"to": {"each": wanted}}})


def test_each_kind_of_long_list_is_said_to_its_end():
    half, third = VALUES // 2, VALUES // 3
    long = [
        (spell("Test", *[SHUFFLE] * (half - 1), DRAW), "huffle your deck", half - 1),
        (minion("Test", keywords=["taunt"] * VALUES), "Taunt", VALUES),
        (minion("Test", triggers=[TRIGGER] * third), "Whenever", third),
        (armor({"oneOf": [7] * VALUES}), "7", VALUES),
        (spell("Test", DRAW, requires={"all": ["yourTurn"] * VALUES}), "your turn", VALUES),
        (spell("Test", {"atRandom": {"options": [[]] * VALUES}}), "nothing", VALUES),
        (destroy({"either": [BEAST] * half}), "Beast", half),
        (program(*[DRAW] * third), "Draw", third),
        (trick(*[DRAW] * third), "raw a card", third),
    ]
    texts = reference_texts([card for card, _, _ in long])
    said = [text.count(words) for text, (_, words, _) in zip(texts, long, strict=True)]
    assert said == [times for _, _, times in long]


@pytest.mark.parametrize(
    ("card", "core", "wrap", "levels"),
    [
        (armor, 7, lambda inner: {"minus": [inner, 1]}, 2),
        (armor, 7, lambda inner: {"count": {"attack": {"is": inner}}}, 3),
        (destroy, {"attackAtMost": 7}, lambda inner: {"except": inner}, 1),
        (destroy, {"attackAtMost": 7}, lambda inner: {"aimedAt": inner}, 1),
        (destroy, {"attackAtMost": 7}, lambda inner: {"is": {"each": inner}}, 2),
        (destroy, {"attackAtMost": 7}, lambda inner: {"either": [inner, BEAST]}, 2),
        (
            lambda effect: spell("Test", effect),
            {"gainArmor": {"amount": 7}},
            lambda inner: {"may": {"effects": [inner, SHUFFLE]}},
            3,
        ),
        (
            lambda effect: spell("Test", effect),
            {"gainArmor": {"amount": 7}},
            lambda inner: {"ifYouDo": {"try": inner, "then": [DRAW]}},
            2,
        ),
        (program, {"draw": {"count": 7}}, lambda inner: {"may": {"effects": [inner, DRAW]}}, 3),
    ],
)
def test_each_kind_of_deep_card_says_its_core_once(card, core, wrap, levels):
    for _ in range(DEPTH // levels):
        core = wrap(core)
    [text] = reference_texts([card(core)])
    assert text.count("7") == 1


def test_validate_shows_the_text_of_a_card_with_hundreds_of_effects(cli, tmp_path):
    effects = [{"gainArmor": {"amount": amount}} for amount in range(1, 601)]
    (tmp_path / "long.json").write_text(json.dumps(spell("Long", *effects)), encoding="utf-8")
    shown = cli("validate", "long.json", cwd=tmp_path, expect=0)
    assert "Gain 599 Armor. Gain 600 Armor." in " ".join(shown.stdout.split())
    assert "warning" not in shown.output
