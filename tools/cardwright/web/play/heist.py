"""All that playing knows of the heist: how it is dealt, what is secret, its refusals, its bot."""

from itertools import islice
from random import Random

from cardwright.play.bots.players import BOTS, look_ahead_bot
from cardwright.play.captures.match import Match
from cardwright.play.captures.places import Json
from cardwright.play.driver.heist.setups import MOST_LEADERS
from cardwright.play.driver.views import View
from cardwright.web.play.decks import pick_deck
from cardwright.web.play.house import House, Pool, Reason

_CURVE = (
    ("unit", 0, 2, 4),
    ("unit", 3, 4, 4),
    ("unit", 5, 10, 1),
    ("gear", 0, 10, 2),
    ("program", 0, 10, 4),
)

_REFUSALS: dict[str, Reason] = {
    "GameOver": ("The game is over.", "heist.win"),
    "ChoicePending": ("The question must be answered first.", "choice.pending"),
    "NotYourTurn": ("It is not for you to act.", "heist.turn"),
    "NoChoice": ("Nothing has been asked.", "choice.pending"),
    "BadChoice": ("That is not on offer.", "choice.pending"),
    "NotInHand": ("That card is not in your hand.", "heist.play"),
    "WrongTime": ("That cannot be done while you defend.", "heist.defend"),
    "NotFaceDown": ("Only a face-down leader of yours can be called.", "heist.call"),
    "AlreadyCalled": ("You have called a leader this turn.", "heist.call"),
    "CannotDeploy": ("Only a face-up leader with power can be deployed.", "heist.deploy"),
    "NotEnoughCredits": ("You do not have enough credits.", "heist.play"),
    "NoAbility": ("It has no ability that you can use.", "heist.activate"),
    "CannotPay": ("You cannot pay all of its costs.", "heist.activate"),
    "NotYourUnit": ("Only a unit of yours can attack or block.", "heist.declare"),
    "Spent": ("It is spent.", "heist.spent"),
    "SummoningSick": ("It only entered this turn.", "heist.declare"),
    "NotABlocker": ("It is not a blocker.", "heist.block"),
    "AlreadyBlocked": ("This attack has been blocked once.", "heist.block"),
    "TargetRequired": ("That needs a target, and has no legal one.", "heist.program"),
    "TargetNotAllowed": ("That takes no target.", "heist.program"),
    "IllegalTarget": ("That is not a legal target.", "heist.program"),
}
_BY_ACTION: dict[tuple[str, str], Reason] = {
    ("NotEnoughCredits", "call"): ("You do not have a credit.", "heist.call"),
    ("NotEnoughCredits", "deploy"): ("You do not have enough credits.", "heist.deploy"),
    ("IllegalTarget", "attack"): ("Attack the rival, or a spent unit of theirs.", "heist.declare"),
    ("IllegalTarget", "activate"): ("That is not a legal target.", "heist.activate"),
}
_BY_QUESTION: dict[str, Reason] = {
    "roll": ("That cannot be rolled in now.", "heist.roll-in"),
    "steal": ("That is not a die in your rival's haul.", "heist.steal"),
}
_NO_HOST = "Gear goes on one of your units or face-up leaders.", "heist.gear"


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    if code == "BadChoice" and view["choice"]:
        return _BY_QUESTION.get(view["choice"]["about"])
    gear = [c["id"] for c in view["players"][action["player"]]["hand"] if c["type"] == "gear"]
    if code in ("TargetRequired", "IllegalTarget") and action.get("card") in gear:
        return _NO_HOST
    return _BY_ACTION.get((code, action["action"]))


def _make_decks(pool: Pool) -> Json:
    leaders = [card["name"] for card in pool.cards if card["type"] == "leader"]
    pool.chance.shuffle(leaders)
    leaders.sort(key=lambda name: name not in pool.favourites)
    working = filter(pool.works, leaders)
    return {
        seat: {
            "leaders": list(islice(working, MOST_LEADERS)),
            "deck": pick_deck(pool, _CURVE, seat == "p0"),
        }
        for seat in ("p0", "p1")
    }


class _Blindfolded(Match):
    """A game in which every die is worth half its size, whatever it shows."""

    def view(self) -> View:
        view = super().view()
        for side in view["players"]:
            side["reputation"] = sum(die["sides"] // 2 for die in side["haul"])
        return view


def fair_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    """Looks ahead as the other does, but never at what a die shows."""
    return look_ahead_bot(_Blindfolded(match.engine, match.handle, match.module), actions, chance)


HOUSE = House(
    _make_decks,
    _REFUSALS,
    _closer_reason,
    bots={"fair": fair_bot, **BOTS},
    private_zones=("hand", "face_down"),
)
