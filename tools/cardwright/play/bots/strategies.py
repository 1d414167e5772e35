"""The bots. Each picks one of the legal actions, which it is given in canonical order."""

from collections.abc import Callable
from dataclasses import dataclass
from operator import itemgetter
from random import Random

from cardwright.course.definition import GameDefinition
from cardwright.engines.faults import ContractError, EngineCrash
from cardwright.play.match import IDLE, Match
from cardwright.play.views import View, game_shown, is_pending, open_choice, player_to_act
from cardwright.support.json_values import Json

Bot = Callable[[Match, list[Json], Random], Json]

WIN = 10_000

# How far a move is followed: its own choices that are weighed, their answers, and moves in all.
_CHOICES_WEIGHED, _ANSWERS_WEIGHED, _MOST_FOLLOWED = 2, 8, 30
# The ways of making one move that the greedy bot tries, and the moves that it gives up on in a row.
_WAYS_TRIED, _MOVES_TRIED = 4, 3
# After so many moves without a pass, something is free and could be done for ever.
_LONGEST_STREAK = 25
# The keys that say which card makes a move.
_MOVERS = ("card", "blocker", "attacker")


@dataclass(frozen=True)
class Strategy:
    # How good one player's side of a view is. None follows the definition's `worth`.
    strength: Callable[[Json], int] | None = None
    # The bot that `play` uses by default, if the game has one that cannot see the dice to come.
    fair_bot: Bot | None = None
    # These spare the greedy bot from looking ahead. The attack to make, or None for no attack;
    best_attack: Callable[[View, list[Json]], Json | None] | None = None
    # and the answer to the open choice, or None if it takes looking ahead after all.
    best_answer: Callable[[View, list[Json]], Json | None] = lambda view, answers: None


def strategy_of(game: GameDefinition) -> Strategy:
    return game.extension("bot", "STRATEGY", Strategy())


def worth_of_fighters(board: list[Json]) -> int:
    return sum(3 * ((card["attack"] or 0) + (card["health"] or 0)) + 2 for card in board)


def default_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    # Python promises the same numbers in every version for `random`, and not for `choice`.
    return actions[int(chance.random() * len(actions))]


def look_ahead_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    """Tries each action on a copy. A copy rolls the real dice, so this bot peeks."""
    if len(actions) == 1:
        return actions[0]
    player, worths = actions[0]["player"], []
    for action in actions:
        try:
            is_idle = action["action"] in IDLE
            if action["action"] == "end_turn" or (is_idle and _is_quiet(match.view())):
                outlook = _worth(match.view(), player)
            else:
                outlook = _outlook(match.after(action), player, _CHOICES_WEIGHED)
        except (ContractError, EngineCrash):
            return action  # Made in the real game, the crash gets into a capture.
        # On a tie it does nothing, so an action that is free and useless is not taken for ever.
        worths.append((outlook, is_idle))
    return actions[worths.index(max(worths))]


def greedy_bot(match: Match, actions: list[Json], chance: Random) -> Json:
    """Plays its dearest card and then attacks. It looks ahead only to aim, and so is quick."""
    if len(actions) == 1 or match.streak > _LONGEST_STREAK:
        return default_bot(match, actions, chance)
    view, player, strategy = match.view(), actions[0]["player"], strategy_of(match.level.game)
    if open_choice(view):
        answer = strategy.best_answer(view, actions)
        return answer or max(_outlooks(match, actions, chance), key=itemgetter(0))[1]
    best_attack = strategy.best_attack
    attacks = [each for each in actions if best_attack and each["action"] == "attack"]
    for ways in _moves([each for each in actions if each not in attacks], view, chance):
        if len(ways) == 1 and not ways[0].keys() & {"target", "attacker"}:
            return ways[0]
        outlooks = _outlooks(match, ways, chance)
        worth, best = max(outlooks, key=itemgetter(0))
        # If every aim comes to the same, the card does something that `_worth` cannot see.
        is_unseen = "card" in best and len(ways) > 1 and all(w == worth for w, _ in outlooks)
        if is_unseen or worth >= _worth(view, player):
            return best
    if best_attack and attacks and (attack := best_attack(view, attacks)):
        return attack
    rest = [each for each in actions if not each.keys() & _MOVERS]
    return default_bot(match, rest or actions, chance)


BOTS: dict[str, Bot] = {"default": default_bot, "greedy": greedy_bot, "look-ahead": look_ahead_bot}
# Each follows "The NAME bot".
_BLIND_SPOTS = {
    "default": "moves and aims at random, so a card that needs a good target looks worthless.",
    "greedy": "{picks} and aims one move ahead. It never saves a card or "
    "plans a combination, so cards that need patience look weaker than they are.",
    "look-ahead": "judges each move by the table right after it, and sees the dice. It may never "
    "play a card that pays off later.",
}


def blind_spot(bot: str, game: GameDefinition) -> str:
    """What the bot overlooks in this game. The greedy one knows a price only as a hand's `cost`."""
    has_costs = "hand" in game.zones and "cost" in game.contract.view.get("card", ())
    picks = "plays its dearest card first"
    if not (game.is_in_course or has_costs):
        picks = "prefers moves that use a card, picks the card at random"
    return f"The {bot} bot {_BLIND_SPOTS[bot].format(picks=picks)}"


def _moves(actions: list[Json], view: View, chance: Random) -> list[list[Json]]:
    """A few of the cards that can act, each with its actions. The dearest in the hand is first."""
    moves: dict[tuple[str, int], list[Json]] = {}
    for action in actions:
        if key := next((key for key in _MOVERS if key in action), None):
            moves.setdefault((key, action[key]), []).append(action)
    hand = dict.get(view["players"][actions[0]["player"]], "hand") if moves else None
    costs = {card["id"]: dict.get(card, "cost") for card in hand or ()}

    def urgency(move: tuple[str, int]) -> tuple[bool, float]:
        cost = costs.get(move[1], -1)
        return move[0] == "card", (cost if isinstance(cost, int) else 0) + chance.random()

    return [moves[move] for move in sorted(moves, key=urgency, reverse=True)[:_MOVES_TRIED]]


def _outlooks(match: Match, ways: list[Json], chance: Random) -> list[tuple[int, Json]]:
    """A few of the ways at random, each with how good it turns out."""
    outlooks = []
    for way in sorted(ways, key=lambda _: chance.random())[:_WAYS_TRIED]:
        try:
            outlooks.append((_outlook(match.after(way), way["player"], 0), way))
        except (ContractError, EngineCrash):
            return [(WIN, way)]  # Made in the real game, the crash gets into a capture.
    return outlooks


def _outlook(match: Match, player: int, choices: int) -> int:
    """A spell or an attack shows its worth only once it is over, so everybody passes until then."""
    view = match.view()
    for _ in range(_MOST_FOLLOWED):
        if _is_quiet(view) or not (actions := match.actions()):
            break
        if choices and open_choice(view) and player_to_act(view) == player and len(actions) > 1:
            # The last answers have the largest X.
            answers = actions[-_ANSWERS_WEIGHED:]
            return max(_outlook(match.after(each), player, choices - 1) for each in answers)
        match.act(next((each for each in actions if each["action"] == "pass"), actions[0]))
        view = match.view()
    return _worth(view, player)


def _is_quiet(view: View) -> bool:
    """Nothing is under way. A game without steps does all of a move at once."""
    if "step" not in view:
        return True
    return view["step"] in game_shown(view).whole_games.quiet_steps and not is_pending(view)


def _worth(view: View, player: int) -> int:
    if view["winner"] is not None:
        return WIN if view["winner"] == player else -WIN
    game = game_shown(view)

    def by_weights(side: Json) -> int:
        return sum(weight * _amount(side, key) for key, weight in game.whole_games.worth.items())

    strengths = list(map(strategy_of(game).strength or by_weights, view["players"]))
    own = strengths.pop(player)
    return own * len(strengths) - sum(strengths)


def _amount(side: Json, key: str) -> int:
    """A player's number, the size of a zone, or for "ZONE.STAT" the total of that stat there."""
    zone, _, stat = key.partition(".")
    if isinstance(held := side[zone], int):
        return held
    cards = held if isinstance(held, list) else [held] if held else []
    return sum(each[stat] for each in cards if type(each[stat]) is int) if stat else len(cards)
