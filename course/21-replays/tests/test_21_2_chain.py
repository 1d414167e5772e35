"""Stage 2: one hash stands for a whole game."""

from hashlib import sha256

from cardwright.testing import rule

START = "0" * 64


def link(previous, text):
    return sha256((previous + text).encode("utf-8")).hexdigest()


@rule("replay.chain")
def test_no_events_make_no_links(new_game):
    assert new_game().library.hash_chain([]) == []


@rule("replay.chain")
def test_an_event_is_hashed_with_sorted_keys_and_no_spaces(new_game):
    links = new_game().library.hash_chain([{"event": "Damaged", "target": 1, "amount": 2}])
    assert links == [link(START, '{"amount":2,"event":"Damaged","target":1}')]


@rule("replay.chain")
def test_each_link_takes_in_the_one_before(new_game):
    text = '{"event":"TurnEnded","player":0}'
    links = new_game().library.hash_chain([{"event": "TurnEnded", "player": 0}] * 2)
    assert links == [link(START, text), link(link(START, text), text)]


@rule("replay.chain")
def test_text_is_hashed_as_utf_8(new_game):
    event = {"event": "CounterAdded", "id": 1, "name": 'café "noir"', "amount": 1}
    text = r'{"amount":1,"event":"CounterAdded","id":1,"name":"café \"noir\""}'
    assert new_game().library.hash_chain([event]) == [link(START, text)]
