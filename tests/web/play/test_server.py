"""What the server tells, to whom, and which cards it deals."""

import json
import re
from dataclasses import replace

import psutil
import pytest

from cardwright.analysis.dealer import deal
from cardwright.course.layout import COURSE
from cardwright.course.levels import level_of, level_reached
from cardwright.course.registry import course_games
from cardwright.course.rulebook import rules
from cardwright.engines.spec import Limits
from cardwright.play.captures.capture import read_capture
from cardwright.play.engine_under_test import workspace_subject
from cardwright.play.hidden_cards import fog_event, playable_from_deck
from cardwright.web.play.session import PlaySession, bots_for

END_TURN = {"action": "end_turn", "player": 0}


@pytest.fixture
def sit_down(tmp_path):
    sittings = []

    def start(subject, yours, bots):
        decks = {"p0": {"deck": yours}, "p1": {"deck": bots}}
        (file := tmp_path / "decks.json").write_text(json.dumps(decks), encoding="utf-8")
        sittings.append(
            PlaySession(
                subject,
                deal(subject, 1, None, file),
                bots_for(subject.level.game)["default"],
                tmp_path,
            )
        )
        return sittings[-1]

    yield start
    for each in sittings:
        each.close()


def append(root, code):
    with (root / "src/harness.py").open("a", encoding="utf-8") as file:
        file.write(f"\n\n{code}\n")


def test_it_answers_only_its_own_page(serve, cli, tmp_path):
    served = serve(tmp_path, "--reference", "--decks", COURSE / "decks/20-tricks.json")
    port, own = served.host.partition(":")[2], f"http://{served.host}"
    sockets = psutil.Process(served.process.pid).net_connections()
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert served.request("GET", "/")[0] == 200
    assert served.request("GET", "/", Host=f"localhost:{port}")[0] == 200
    stranger = f"stranger.example:{port}"
    refused = [
        served.request("GET", "/", Host=stranger),
        served.request("GET", "/", Origin=f"http://{stranger}"),
        served.request("POST", "/capture", Host=stranger, Origin=f"http://{stranger}"),
        served.request("POST", "/capture", Origin=f"http://{stranger}"),
        served.request("POST", "/capture", Origin=f"{own}0"),
        served.request("POST", "/capture", Origin="null"),
        served.request("POST", "/capture"),
    ]
    assert {status for status, _ in refused} == {403}
    assert served.request("GET", "/capture")[0] == 404
    assert not (tmp_path / "notes").exists()

    assert served.request("POST", "/act", "{", Origin=own)[0] == 400
    for action in (None, {"action": "play", "player": 0}, END_TURN | {"player": 1}):
        assert "not an action of yours" in served.ask("/act", action)["error"]
    refused_move = served.ask("/act", END_TURN)
    assert (refused_move["refusal"]["rule"], len(refused_move["moves"])) == ("choice.pending", 1)
    busy = cli("play", "--reference", "--port", port, cwd=tmp_path, expect=2)
    assert f"Port {port} cannot be used" in busy.output
    served.stop()
    assert served.process.returncode == 0


@pytest.mark.parametrize("module", [12, 18])
def test_the_bots_cards_stay_hidden_even_if_the_engine_tells(module, make_workspace, sit_down):
    root = make_workspace(module)
    append(root, "def view_for(game, player): return view(game)")
    append(root, "def log_for(game, player): return [e for e in log(game) if e['event'][0] != '_']")
    secret = "Stormwind Champion" if module == 12 else "Ice Barrier"
    sitting = sit_down(workspace_subject(root, level_of(module)), ["Wolfrider"] * 30, [secret] * 30)
    states = []
    while (state := sitting.state())["view"]["turn"] < 13:
        states.append(state)
        if state["goes_on"]:
            sitting.go_on()
        else:
            sitting.act(END_TURN if END_TURN in state["actions"] else state["actions"][0])
        assert sitting.crash is None
    assert secret not in json.dumps(states)
    bots = state["view"]["players"][1]
    assert set(bots["hand"]) == set(bots["deck"]) == {None}
    assert bots.get("secrets") == (None if module == 12 else [None])
    ids = re.findall(r'"(?:id|card)": (\d+)', json.dumps(state["moves"]))
    assert ids and {int(id) for id in ids} <= state["names"].keys()


def test_a_hang_says_where_and_is_captured(make_workspace, sit_down, tmp_path):
    root = make_workspace(12)
    append(root, "def act(game, action):\n    while True: pass")
    subject = workspace_subject(root, level_of(12))
    subject = replace(subject, spec=replace(subject.spec, limits=Limits(call_seconds=1.5)))
    sitting = sit_down(subject, ["Wolfrider"] * 9, ["Wolfrider"] * 9)
    sitting.act(END_TURN)
    assert (sitting.crash["status"], sitting.crash["frames"][-1]["function"]) == (
        "timed-out",
        "act",
    )
    [file] = tmp_path.glob("*.capture.json")
    assert read_capture(file).commands == [END_TURN]
    assert sitting.state()["actions"] == []


def test_an_engine_in_mid_module_is_dealt_what_it_supports(make_workspace, cli, tmp_path):
    root = make_workspace(13, started=14)
    card = {"name": "Test Card", "type": "minion", "cost": 1, "attack": 1, "health": 1}
    (root / "cards").mkdir(exist_ok=True)
    (root / "cards/own.json").write_text(json.dumps(card), encoding="utf-8")
    subject = workspace_subject(root, level_of(14))
    dealt = deal(subject, 1, "warrior", None)
    seats = dealt.opening.setup["players"]
    assert "Fiery War Axe" in dealt.left_out
    assert [len(seat["deck"]) for seat in seats] == [30, 30]
    assert "Test Card" in seats[0]["deck"] and dealt.written["Test Card"] is None
    assert dealt.left_out.keys().isdisjoint(card["name"] for card in dealt.cards)
    sitting = PlaySession(subject, dealt, bots_for(subject.level.game)["look-ahead"], tmp_path)
    try:
        sitting.act(END_TURN)
        sitting.go_on()
    finally:
        sitting.close()
    assert sitting.crash is None
    assert len(sitting.state()["moves"]) == 3
    assert "are as captured" in cli("repro", sitting.save()["path"], cwd=root, expect=0).output


def test_a_sound_engine_has_no_card_left_out(make_workspace):
    subject = workspace_subject(make_workspace(12), level_of(12))
    # A scenario of the second brings in a later module.
    own = [card for card in subject.cards if card["name"] in ("Chillwind Yeti", "Leper Gnome")]
    classes = [card for card in subject.cards if card["name"] in ("Fireball", "Consecration")]
    dealt = deal(replace(subject, cards=own + classes), 1, None, None)
    assert dealt.left_out == {}
    assert "Leper Gnome" in dealt.opening.setup["players"][0]["deck"]


def test_it_needs_combat(cli, make_workspace):
    assert "add --reference" in cli("play", cwd=make_workspace(), expect=2).output


@pytest.mark.parametrize("game", course_games(), ids=lambda game: game.name)
def test_every_refusal_has_a_sentence_and_a_real_rule(game):
    assert set(level_reached(game, 24).contract.refusals) - game.refusals.keys() == {
        "UnknownAction"
    }
    source = (game.folder / "refusal_cases.py").read_text(encoding="utf-8")
    cited = set(re.findall(r'"([a-z]+\.[a-z-]+)"', source))
    cited |= {each[1] for each in game.refusals.values() if not isinstance(each, str)}
    assert cited <= rules().keys()
    assert [code for code, each in game.refusals.items() if isinstance(each, str)] == []


def test_a_deck_shows_only_what_its_own_player_can_play_from_it():
    decks = [[{"id": 2, "name": "A"}, {"id": 3, "name": "B"}], [{"id": 4, "name": "C"}]]
    view = {"players": [{"deck": deck} for deck in decks]}
    plays = [{"action": "play", "player": 0, "card": id} for id in (3, 4)]
    assert playable_from_deck(plays, view, 0) == {3: "B"}
    assert playable_from_deck(plays, view, 1) == {}
    sent, game = {"event": "Sent", "player": 1, "id": 4, "zone": "deck"}, level_of(20).game
    assert [fog_event(sent, viewer, view, game)["id"] for viewer in (0, 1)] == [None, 4]
    assert fog_event(sent | {"zone": "graveyard"}, 0, view, game)["id"] == 4
