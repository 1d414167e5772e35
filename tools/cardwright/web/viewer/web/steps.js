// What the games whose turns have steps share.

/** In these games a player has an id, and can be aimed at like a card. */
const playerPiece = (side, player, key) =>
  ({ id: side.id, name: "Player", isPlayer: true, player, zone: "seat", shape: "seated", stats: statsOf(side, [key]), tags: side.out ? ["Out"] : [] });

const pilesOf = (side, zones) => zones.filter((zone) => side[zone]).map((zone) => ({ label: zone, cards: side[zone] }));

/** The steps of a turn, with the present one lit. */
const drawTrack = (steps, view) => view.step != null && el("ol.track", { "aria-label": "Steps" },
  steps.map((step) => el("li", { "aria-current": step === view.step && view.winner == null && "step" }, step)));

/** A `may` offers the card that asks: to pick it is to say yes. */
const isYesOrNo = (choice) => choice.about === "pick" && choice.min === 0 && choice.options.length === 1 && choice.options[0]?.id === choice.source;

const STEPPED_EVENTS = {
  Shuffled: (e, say) => `${say.owner(e.player)} deck is shuffled`,
  Drawn: (e, say) => words`${say.does(e.player, "draw")} ${say.card(e.id)}`,
  TurnStarted: (e, say) => `${say.does(e.player, "start")} turn ${e.turn}`,
  StepStarted: (e, say) => words`The ${el("i", {}, e.step)} step begins`,
  Passed: (e, say) => say.does(e.player, "pass", "passes"),
  ChoiceMade: (e, say) => `${say.does(e.player, "have", "has")} chosen`,
  Entered: (e, say) => words`${say.card(e.id)} enters`,
  Boosted: (e, say) => words`${say.card(e.id)} is boosted`,
  ReturnedToHand: (e, say) => words`${say.card(e.id)} returns to the hand`,
  AttackDeclared: (e, say) => words`${say.card(e.attacker)} attacks ${say.card(e.target)}`,
  GameEnded: (e, say) => outcome(e.winner, say),
};

/** `questions` has, for each `about` of a choice, what is asked for. */
function steppedGame({ events, actions, marks, questions }) {
  const asked = (about) => own(questions, about) ?? "to choose";
  const told = { ...STEPPED_EVENTS, ChoiceOpened: (e, say) => `${say.does(e.player, "are", "is")} asked ${asked(e.about)}`, ...events };
  const done = {
    pass: STEPPED_EVENTS.Passed,
    attack: (a, say) => words`${say.does(a.player, "attack")} ${say.card(a.target)} with ${say.card(a.attacker)}`,
    choose({ player, cards = [] }, say, choice) {
      // Another player's options are hidden, so there the answer has to tell what was asked.
      const options = choice?.options.map((each) => each ?? { id: cards[0] ?? choice.source });
      if (!choice || !isYesOrNo({ ...choice, options })) return words`${say.does(player, "choose")} ${listed(cards, say)}`;
      return words`${say.does(player, "say")} ${cards.length ? "yes" : "no"} to ${say.card(choice.source)}`;
    },
  };
  return {
    toAct: (view) => view.to_act,
    choosing: (view, say) => `${say.does(view.choice.player, "are", "is")} asked ${asked(view.choice.about)}`,
    event: (event, say) => own(told, event.event)?.(event, say) ?? ownEvent(event, say),
    action: (action, say, choice) =>
      own(actions, action.action)?.(action, say, choice) || own(done, action.action)?.(action, say, choice) || PLAIN_GAME.action(action, say),
    trigger: reactionOf,
    marks(event) {
      const [text, tone] = own(marks, event.event)?.(event) ?? [];
      return [{ id: event.id ?? event.blocker ?? event.attacker ?? event.target ?? event.source, player: event.player, text, tone }];
    },
    working(piece, stat) {
      if (piece.isPlayer) return null;
      const whole = stat.key === "health" ? stat.max : stat.value;
      return { stat: stat.key, whole, rest: "Damage taken", kinds: { enchantment: "boost" } };
    },
    actor: (action) => action.card ?? action.blocker ?? action.attacker,
    isAnswer: (action) => ["choose", "announce"].includes(action.action),
    isFormality: (event) => ["Passed", "ChoiceMade"].includes(event.event),
  };
}
