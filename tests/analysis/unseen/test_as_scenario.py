"""Whatever the generator makes, a scenario can say: any case might be the one that is saved."""

from pathlib import Path
from random import Random

import pytest

from cardwright.analysis.unseen.as_scenario import as_play
from cardwright.analysis.unseen.batches import Order, make_batch
from cardwright.course.levels import level_of
from cardwright.documents.reading import Document
from cardwright.documents.scenarios import scenario_problems
from cardwright.engines.connection import connect
from cardwright.engines.spec import REFERENCE
from cardwright.play.near_misses import near_miss
from cardwright.play.scenarios.play import play_scenario


@pytest.mark.parametrize("module", [1, 21, 23, 24])
def test_a_random_game_is_a_valid_scenario_that_passes_on_the_reference(module):
    with connect(REFERENCE) as reference:
        for trial in make_batch(Order("1", module, 0, games=4)).trials:
            case = trial.case
            scenario = {"name": "game", "why": "So.", "rules": ["cards.data"], "seed": case.seed}
            scenario |= as_play(case) | {"cards": list(case.cards), "expect": []}
            result = play_scenario(reference, (), scenario, case.level, replay=False)
            assert (result.status, result.message) == ("passed", "")
            expect = [{"player": "p0", "hand": []}]
            file = {**case.level.game.marker, "scenarios": [scenario | {"expect": expect}]}
            assert scenario_problems(Document(Path("game.json"), file, {(): 1})) == []


def test_a_wrong_move_names_no_hero_before_there_are_heroes():
    side = {"hand": [{"id": 1}], "board": [], "hero": {"id": 0}}
    view, chance = {"current": 0, "players": [side, {"hand": [], "board": []}]}, Random(0)
    for module, named in ((3, {1}), (4, {0, 1})):
        moves = [near_miss(level_of(module), view, [], chance) for _ in range(50)]
        assert {move["card"] for move in moves if "card" in move} == named
