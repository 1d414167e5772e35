"""All that playing knows of the stack game: how it is dealt, what is secret, and its refusals."""

from cardwright.play.bots.players import BOTS, look_ahead_bot
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View
from cardwright.web.play.decks import pick_deck
from cardwright.web.play.house import House, Pool, Reason

_CURVE = (
    ("creature", 0, 2, 4),
    ("creature", 3, 4, 3),
    ("creature", 5, 10, 1),
    ("trick", 0, 10, 4),
    ("ritual", 0, 10, 2),
    ("relic", 0, 10, 1),
)

_REFUSALS: dict[str, Reason] = {
    "GameOver": ("The game is over.", "stack.win"),
    "ChoicePending": ("The question must be answered first.", "stack.cast"),
    "NotYourTurn": ("It is not for you to act.", "stack.priority"),
    "NoChoice": ("Nothing has been asked.", "stack.cast"),
    "BadChoice": ("That is not an answer to this question.", "stack.cast"),
    "NotCastable": ("You cannot cast that card from where it is.", "stack.cast"),
    "WrongTime": ("That cannot be cast just now.", "stack.timing"),
    "NotEnoughMana": ("You do not have enough mana.", "stack.cast"),
    "NoLegalTarget": ("It needs a target, and has no legal one.", "stack.cast"),
    "NotYourCreature": ("Only a creature of yours can attack or block.", "stack.attack"),
    "Tapped": ("It is tapped.", "stack.attack"),
    "SummoningSick": ("It only entered this turn.", "stack.attack"),
    "AlreadyBlocking": ("It is blocking already.", "stack.block"),
    "IllegalTarget": ("Only an opponent can be attacked.", "stack.attack"),
    "OutOfReach": ("It cannot reach a soaring attacker.", "stack.block"),
}
_BY_ACTION: dict[tuple[str, str], Reason] = {
    ("WrongTime", "attack"): ("Attackers are declared in your attack step.", "stack.attack"),
    ("WrongTime", "block"): ("Blockers are declared in the block step.", "stack.block"),
    ("Tapped", "block"): ("It is tapped.", "stack.block"),
    ("IllegalTarget", "block"): ("That is not attacking you.", "stack.block"),
}
_BY_QUESTION: dict[str, Reason] = {
    "target": ("That is not a legal target for it.", "stack.slots"),
    "payment": ("Only your untapped creatures can help to pay.", "stack.muster"),
    "order": ("That is not one of your waiting triggers.", "stack.trigger-order"),
    "discard": ("That card is not in your hand.", "stack.discard"),
}


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    if code == "BadChoice" and view["choice"]:
        theirs = (side for at, side in enumerate(view["players"]) if at != action["player"])
        warded = {c["id"] for side in theirs for c in side["board"] if "warded" in c["keywords"]}
        if view["choice"]["about"] == "target" and warded & set(action.get("cards", ())):
            return "It is warded.", "stack.warded"
        return _BY_QUESTION.get(view["choice"]["about"])
    if (code, action["action"]) == ("WrongTime", "cast") and view["step"] in ("attack", "block"):
        return "Nobody has priority during a declaration.", "stack.priority"
    return _BY_ACTION.get((code, action["action"]))


def _make_decks(pool: Pool) -> Json:
    return {seat: {"deck": pick_deck(pool, _CURVE, seat == "p0")} for seat in ("p0", "p1")}


HOUSE = House(
    _make_decks,
    _REFUSALS,
    _closer_reason,
    # Once the decks are shuffled this game has no dice, so looking ahead shows the bot none.
    bots={"fair": look_ahead_bot, **BOTS},
    private_choices=("bottom", "top"),
)
