"""All that playing knows of the tavern game: how it is dealt, what is secret, and its refusals."""

from cardwright.play.bots.players import BOTS, look_ahead_bot
from cardwright.play.captures.places import Json
from cardwright.play.driver.views import View
from cardwright.web.play.decks import pick_deck
from cardwright.web.play.house import House, Pool, Reason

_CURVE = (
    ("minion", 0, 2, 4),
    ("minion", 3, 4, 4),
    ("minion", 5, 10, 2),
    ("weapon", 0, 10, 1),
    ("spell", 0, 10, 5),
)

_REFUSALS: dict[str, Reason] = {
    "GameOver": ("The game is over.", "death.hero"),
    "ChoicePending": ("A choice must be answered first.", "choice.pending"),
    "NotYourTurn": ("It is not your turn.", "turn.own"),
    "NotInHand": ("That card is not in your hand.", "play.from-hand"),
    "NotEnoughMana": ("You do not have enough mana.", "cost.pay"),
    "BoardFull": ("There is no room for another minion.", "effects.board-limit"),
    "BadPosition": ("There is no such place in the row.", "play.position"),
    "TargetRequired": ("That needs a target, and has no legal one.", "targeting.required"),
    "TargetNotAllowed": ("That takes no target.", "targeting.required"),
    "IllegalTarget": ("That is not a legal target.", "targeting.filter"),
    "NotYourAttacker": ("Only your own characters can attack.", "combat.target"),
    "NoAttack": ("It has no Attack.", "combat.readiness"),
    "CannotAttack": ("Its text says that it cannot attack.", "set.cannot-attack"),
    "Frozen": ("It is Frozen.", "combat.freeze"),
    "SummoningSick": ("It only arrived this turn.", "combat.readiness"),
    "AlreadyAttacked": ("It has already attacked this turn.", "combat.readiness"),
    "MustAttackTaunt": ("A minion with Taunt is in the way.", "combat.taunt"),
    "NoAbility": ("It has no ability that you can use.", "activate.own"),
    "AlreadyUsed": ("That has been used this turn.", "activate.own"),
    "ConditionNotMet": ("What it requires does not hold.", "cost.condition"),
    "CannotPay": ("You cannot pay all of its costs.", "cost.rehearsal"),
    "BadMode": ("It needs exactly one of its modes.", "choice.one-mode"),
    "NoChoice": ("Nothing has been asked.", "choice.pending"),
    "BadChoice": ("That is not an answer to this choice.", "choice.pending"),
    "DuplicateSecret": ("You already have that Secret.", "secret.once"),
    "TooManySecrets": ("You have five Secrets already.", "secret.limit"),
}


def _closer_reason(code: str, action: Json, view: View) -> Reason | None:
    if code == "IllegalTarget":
        sides = (side for at, side in enumerate(view["players"]) if at != action["player"])
        enemies = {each["id"]: each for side in sides for each in (side["hero"], *side["board"])}
        words = dict(enemies.get(action.get("target"), {})).get("keywords", ())
        attacks = action["action"] == "attack"
        if "stealth" in words:
            return "It is in Stealth.", "combat.stealth" if attacks else "targeting.stealth"
        if "immune" in words:
            return "It is Immune.", "hero.immune"
        if attacks:
            return "Only an enemy character can be attacked.", "combat.target"
    return None


def _make_decks(pool: Pool) -> Json:
    classes = sorted({card.get("class", "neutral") for card in pool.cards} - {"neutral"})
    first, second = pool.chance.sample(classes, 2)
    return {
        seat: {"class": hero_class, "deck": pick_deck(pool, _CURVE, seat == "p0", hero_class)}
        for seat, hero_class in (("p0", pool.own_class or first), ("p1", second))
    }


HOUSE = House(
    _make_decks,
    _REFUSALS,
    _closer_reason,
    bots={"look-ahead": look_ahead_bot, **BOTS},
    private_zones=("hand", "secrets"),
)
