"""An action of the wrong shape is refused, in every game and at every stage."""

import pytest

from cardwright.course.modules import all_modules
from cardwright.course.stages.derive import write_stage
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE, EngineSpec

pytestmark = pytest.mark.proof

# Each action, with the module that adds it, its required keys and its optional keys.
ACTIONS = {
    "tavern": [
        (3, "end_turn", {}, {}),
        (3, "play", {"card": 99}, {"position": 0}),
        (5, "play", {"card": 99}, {"target": 1}),
        (12, "attack", {"attacker": 99}, {"target": 1}),
        (14, "activate", {"card": 99}, {"target": 1}),
        (17, "play", {"card": 99}, {"modes": [0]}),
        (17, "choose", {"cards": [99]}, {}),
    ],
    "stack": [
        (23, "pass", {}, {}),
        (23, "cast", {"card": 99}, {}),
        (23, "attack", {"attacker": 99}, {"target": 1}),
        (23, "block", {"blocker": 99, "attacker": 98}, {}),
        (23, "choose", {"cards": [99]}, {}),
        (23, "announce", {"numbers": [99]}, {}),
    ],
    "heist": [
        *((24, name, {}, {}) for name in ("pass", "end_turn")),
        *((24, name, {"card": 99}, {}) for name in ("call", "deploy")),
        *((24, name, {"card": 99}, {"target": 1}) for name in ("play", "activate")),
        (24, "attack", {"attacker": 99}, {"target": 1}),
        (24, "block", {"blocker": 99}, {}),
        (24, "choose", {"cards": [99]}, {}),
    ],
}
SEAT = {"deck": [], "shuffle": False, "draw": 0, "mana": 1, "health": 30, "armor": 0, "life": 20}
SEAT |= {"face_down": [], "credits": 0, "supply": [], "haul": []}
NOT_ACTIONS = [{}, {"player": 0}, {"action": None}, {"action": ["play"]}, None, "play", [1]]
STAGES = [module.number for module in all_modules() if module.number >= 3]


def spoiled(action, optional):
    for key, good in action.items():
        if key not in optional:
            yield {other: x for other, x in action.items() if other != key}
            yield {**action, key: None}
        other_shapes = [0, ["0"], [[0]], [None], [True]] if isinstance(good, list) else [[0]]
        yield from ({**action, key: bad} for bad in ("0", True, 0.0, {}, *other_shapes))


@pytest.mark.parametrize("stage", [*STAGES, None])
def test_a_malformed_action_is_refused_and_an_extra_key_is_ignored(stage, tmp_path):
    if stage:
        write_stage(stage, tmp_path / "src")
    with connect(EngineSpec(tmp_path / "src") if stage else REFERENCE, in_process=True) as engine:
        for game_name, actions in ACTIONS.items():
            if known := [each[1:] for each in actions if each[0] <= (stage or each[0])]:
                library = engine.load_cards([], {"x-game": game_name})
                game = engine.new_game(library, {"seed": 1, "rolls": [], "players": [SEAT, SEAT]})
                check_actions(engine, game, known)


def check_actions(engine, game, actions):
    log, malformed = engine.log(game), list(NOT_ACTIONS)
    for name, required, optional in actions:
        action = {"action": name, "player": 0, **required, **optional}
        verdict = engine.why_not(game, action)
        assert verdict is None or verdict.code != "UnknownAction"
        assert engine.why_not(game, {**action, "of_a_later_module": "x"}) == verdict
        malformed += spoiled(action, optional)
    for action in malformed:
        assert engine.act(game, action).code == "UnknownAction", action
    assert engine.log(game) == log
