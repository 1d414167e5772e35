"""Games that an earlier version saved still load, and go on as they did. See saves/record.py."""

import json
import lzma
import runpy
from pathlib import Path

import pytest

SAVES = Path(__file__).with_name("saves")
fingerprint = runpy.run_path(str(SAVES / "record.py"))["fingerprint"]


@pytest.fixture(scope="module", params=sorted(SAVES.glob("*.json.xz")), ids=lambda file: file.name)
def recorded(request, harness):
    recorded = json.loads(lzma.decompress(request.param.read_bytes()))
    game_name = request.param.name.removesuffix(".json.xz").rpartition("-")[2]
    assert len(recorded["cases"]) > 10
    return harness.load_cards(recorded["cards"], {"x-game": game_name}), recorded["cases"]


def goes_on_as_recorded(harness, game, case):
    assert fingerprint(harness, game) == case["at_save"]
    assert [harness.act(game, action) for action in case["after"]] == [None] * len(case["after"])
    assert fingerprint(harness, game) == case["at_end"]


def test_an_old_save_loads_and_finishes_the_work_that_was_waiting(harness, recorded):
    library, cases = recorded
    for case in cases:
        game = harness.load(library, case["save"])
        assert harness.view(game)["choice"]
        goes_on_as_recorded(harness, game, case)


def test_an_old_log_is_rebuilt_and_left_as_it_was(harness, recorded):
    library, cases = recorded
    for case in cases:
        log = case["save"]["game"]
        before = json.dumps(log)
        assert fingerprint(harness, harness.rebuild(library, log)) == case["at_save"]
        assert json.dumps(log) == before


def test_the_same_moves_make_the_same_game_and_its_new_save_loads_too(harness, recorded):
    library, cases = recorded
    for case in cases:
        game = harness.new_game(library, case["setup"])
        for action in case["before"]:
            harness.act(game, action)
        saved = json.loads(json.dumps(harness.save(game)))
        goes_on_as_recorded(harness, harness.load(library, saved), case)
