"""Choosing the moves of a case: from its cues, with chance deciding all that those leave open.

A cue is a kind of action, the label of a card to use, "any" or "wrong". It waits for its moment,
and then lets things settle, unless it ends in "+".
"""

from collections.abc import Callable, Iterable, Sequence
from random import Random

from cardwright.analysis.unseen.cases import ReferenceGame
from cardwright.course.contract import ID_FIELDS
from cardwright.play.actions import Action
from cardwright.play.near_misses import near_miss
from cardwright.play.views import everything_in, is_pending, open_choice, player_to_act

END_TURN, ANY, WRONG = "end_turn", "any", "wrong"

# With a player's number, the label of a card to use while the favourite's text waits to resolve.
RESPONSE = "response-"

_PASS = "pass"
_MOST_MOVES = 45
_MOST_WAITING = 8


class Director:
    def __init__(self, game: ReferenceGame, chance: Random, favourite: str = "") -> None:
        """Moves that involve the card named `favourite` are preferred."""
        self.game, self._chance, self._favourite = game, chance, favourite
        self._definition = game.case.level.game

    def follow(self, cues: Iterable[str]) -> None:
        for cue in cues:
            self._do(cue.removesuffix("+"))
            if not cue.endswith("+"):
                self._settle()

    @property
    def _legal(self) -> list[Action]:
        return self.game.legal[-1] if len(self.game.actions) < _MOST_MOVES else []

    def _do(self, cue: str) -> None:
        if cue == WRONG and self._legal:
            self._take(
                [near_miss(self.game.case.level, self.game.views[-1], self._legal, self._chance)]
            )
        elif cue == END_TURN:
            self._end_turn()
        elif cue == ANY:
            idle = [each for each in self._legal if each["action"] in (END_TURN, _PASS)]
            moves = [each for each in self._legal if each not in idle]
            if not (self._chance.random() < 0.85 and self._take(moves)):
                self._end_turn()
        elif cue in self.game.ids:
            card = self.game.ids[cue]
            self._when_legal(lambda action: action.get("card") == card, waits=True)
        elif cue in self._definition.actions:
            # A second declaration that cannot be made must not wait the declaring away.
            is_repeated = [action["action"] for action in self.game.actions[-1:]] == [cue]
            waits = cue != _PASS and not is_repeated
            self._when_legal(lambda action: action["action"] == cue, waits)

    def _when_legal(self, is_meant: Callable[[Action], bool], waits: bool) -> None:
        turn = self.game.views[-1].get("turn")
        for _ in range(_MOST_WAITING):
            view = self.game.views[-1]
            if self._take(list(filter(is_meant, self._legal))) or view.get("turn") != turn:
                return
            is_late = view.get("step") in self._definition.whole_games.quiet_steps[1:]
            if not (
                (waits or open_choice(view)) and (is_pending(view) or not is_late) and self._wait()
            ):
                return

    def _end_turn(self) -> None:
        turn = self.game.views[-1].get("turn")
        while self._legal and self.game.views[-1]["turn"] == turn:
            if not (self._take(self._of_kind(END_TURN)) or self._wait()):
                return

    def _settle(self) -> None:
        quiet = self._definition.whole_games.quiet_steps or (None,)
        while self._legal:
            view = self.game.views[-1]
            if not is_pending(view) and view.get("step") in quiet:
                return
            if self._responds():
                continue
            is_declaring = view.get("step") in self._definition.whole_games.declaration_steps
            others = [each for each in self._legal if each["action"] != _PASS]
            butts_in = self._chance.random() < (0.6 if is_declaring else 0.05)
            if not ((butts_in and self._take(others)) or self._wait()):
                return

    def _responds(self) -> bool:
        view = self.game.views[-1]
        card = self.game.ids.get(f"{RESPONSE}{player_to_act(view)}")
        items = (each for each in everything_in(view) if each.zone in self._definition.shared)
        is_time = card and any(each.name == self._favourite for each in items)
        responses = [each for each in self._legal if is_time and each.get("card") == card]
        return self._chance.random() < 0.6 and self._take(responses)

    def _wait(self) -> bool:
        is_asked = open_choice(self.game.views[-1])
        return self._take(self._legal if is_asked else self._of_kind(_PASS))

    def _of_kind(self, kind: str) -> list[Action]:
        return [action for action in self._legal if action["action"] == kind]

    def _take(self, actions: Sequence[Action]) -> bool:
        """One of these, by kind and then by card, so that many targets crowd nothing out."""
        chance = self._chance
        if len(actions) > 1:
            featured = self._with_the_favourite(actions)
            actions = featured if featured and chance.random() < 0.75 else actions
            for key in ("action", "card"):
                value = chance.choice(list(dict.fromkeys(each.get(key) for each in actions)))
                actions = [each for each in actions if each.get(key) == value]
        for action in chance.sample(actions, min(len(actions), 4)):
            if self.game.can_be_written(action):
                self.game.take(self._varied(action))
                return True
        return False

    def _with_the_favourite(self, actions: Sequence[Action]) -> list[Action]:
        things = everything_in(self.game.views[-1]) if self._favourite else ()
        ids = {each.card["id"] for each in things if each.card.get("name") == self._favourite}
        return [action for action in actions if not ids.isdisjoint(_ids_in(action))]

    def _varied(self, action: Action) -> Action:
        """With the arguments that `legal_actions` leaves out, or gives in one order only."""
        action = dict(action)
        takes_a_place = "position" in self._definition.actions[action["action"]].optional
        if takes_a_place and "position" not in action and self._chance.random() < 0.7:
            row = self.game.views[-1]["players"][action["player"]]["board"]
            action["position"] = self._chance.randint(0, len(row))
        for key in action.keys() & {"cards", "numbers"}:
            action[key] = self._chance.sample(action[key], len(action[key]))
        return action


def _ids_in(action: Action) -> list[int]:
    return [
        *(action[key] for key in action.keys() & ID_FIELDS - {"cards"}),
        *action.get("cards", ()),
    ]
