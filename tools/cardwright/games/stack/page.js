// All that the pages know of the stack game. A view's keys arrive stage by stage, so any may be missing.

GAMES.stack = (() => {
  const STEPS = ["main", "attack", "attacked", "block", "blocked", "end"];

  function piece(card, player, zone) {
    if (!card) return null;
    const isHeld = zone === "hand";
    const made = {
      id: card.id, name: card.name ?? "Card", player, zone,
      shape: isHeld ? "card" : "unit",
      stats: statsOf(card, isHeld ? ["cost", "attack", "health"] : ["attack", "health"]),
      tags: [...(card.keywords ?? []), card.tapped && "tapped", !isHeld && card.type === "relic" && "relic"].filter(Boolean).map(titled),
    };
    if (card.attacking != null) return { ...made, banner: "Attacking", tone: "harm", aims: [card.attacking] };
    return card.blocking == null ? made : { ...made, banner: "Blocking", tone: "news", aims: [card.blocking] };
  }

  function item(each, zone, isTop) {
    const [modes, targets] = [each.modes ?? [], each.targets ?? []];
    return {
      id: each.id, name: each.name, player: each.player, zone, shape: "item", stats: [],
      tags: [],
      banner: isTop && "Top",
      tone: "spark",
      aims: targets,
      notes: (say, face) => [
        `${say.owner(each.player)} ${each.source == null ? (face.type ?? "spell") : "trigger"}${say.number(each.id) == null ? "" : ` #${say.number(each.id)}`}${each.x > 0 ? `, X = ${each.x}` : ""}`,
        ...modes.map((at) => face.modes?.[at] ?? `Choice ${at + 1}`),
        targets.length > 0 && words`→ ${listed(targets, say)}`,
      ],
    };
  }

  function seat(view, player) {
    const side = view.players[player];
    const row = (zone) => ({ zone, inHand: zone === "hand", pieces: (side[zone] ?? []).map((card) => piece(card, player, zone)) });
    return {
      leaders: [playerPiece(side, player, "life")],
      rows: [row("board"), row("hand")],
      piles: pilesOf(side, ["deck", "graveyard", "exile"]),
      meter: side.mana != null && { label: "mana", value: side.mana, of: side.crystals ?? side.mana },
    };
  }

  function shared(view) {
    const stack = (view.stack ?? []).toReversed().map((each, at, all) => item(each, "stack", at === 0 && all.length > 1));
    const waiting = view.players.flatMap((side) => side.waiting ?? []).map((each) => item(each, "waiting"));
    return [{ zone: "stack", label: "Stack", pieces: stack }, { zone: "waiting", label: "Waiting", slim: true, pieces: waiting }];
  }

  function standing(view, say) {
    if (view.winner != null) return outcome(view.winner, say);
    if (view.turn == null) return "";
    const declared = own({ attack: "attackers", block: "blockers" }, view.step);
    const doing = view.choice ? base.choosing(view, say)
      : declared ? `${say.does(view.to_act, "declare")} ${declared}`
      : `${say.does(view.to_act, "have", "has")} priority`;
    return `${say.owner(view.current)} turn ${view.turn}${view.to_act == null ? "" : ` · ${doing}`}`;
  }

  const base = steppedGame({
    questions: {
      modes: "which effects",
      x: "for X",
      target: "for a target",
      payment: "which creatures help to pay",
      order: "which trigger goes on the stack next",
      bottom: "which cards go to the bottom",
      top: "which card goes on top",
      discard: "what to discard",
      pick: "yes or no",
    },
    events: {
      Targeted: (e, say) => words`${say.card(e.id)} targets ${say.card(e.target)}`,
      Tapped: (e, say) => words`${say.card(e.id)} is tapped`,
      Cast: (e, say) => words`${say.card(e.id)} is paid for, and cast`,
      TriggerStacked: (e, say) => words`${say.card(e.id)} goes on the stack`,
      Resolved: (e, say) => words`${say.card(e.id)} resolves`,
      Fizzled: (e, say) => words`${say.card(e.id)} fizzles, and does nothing`,
      Countered: (e, say) => words`${say.card(e.id)} is countered`,
      Damaged: (e, say) => words`${say.card(e.target)} ${say.isYou(e.target) ? "take" : "takes"} ${e.amount} damage`,
      LifeGained: (e, say) => `${say.does(e.player, "gain")} ${e.amount} life`,
      Died: (e, say) => words`${say.card(e.id)} dies`,
      Exiled: (e, say) => words`${say.card(e.id)} is exiled`,
      Discarded: (e, say) => words`${say.does(e.player, "discard")} ${say.card(e.id)}`,
      BlockDeclared: (e, say) => words`${say.card(e.blocker)} blocks ${say.card(e.attacker)}`,
      PlayerLost: (e, say) => say.does(e.player, "lose"),
    },
    actions: {
      cast: (a, say) => words`${say.does(a.player, "cast")} ${say.card(a.card)}`,
      block: (a, say) => words`${say.does(a.player, "block")} ${say.card(a.attacker)} with ${say.card(a.blocker)}`,
      announce({ player, numbers = [] }, say, choice) {
        if (choice?.about !== "modes") return `${say.does(player, "choose")} ${choice?.about === "x" ? "X = " : ""}${numbers.join(", ")}`;
        const modes = numbers.map((at) => `“${say.face(choice.source).modes?.[at] ?? `choice ${at + 1}`}”`);
        return `${say.does(player, "choose")} ${modes.join(" and ")}`;
      },
      choose(a, say, choice) {
        if (choice?.about === "target") return words`${say.does(a.player, "aim")} at ${listed(a.cards ?? [], say)}`;
        if (choice?.about === "payment") return words`${say.does(a.player, "tap")} ${listed(a.cards ?? [], say)} to help pay`;
        if (choice?.about === "discard") return words`${say.does(a.player, "give up", "gives up")} ${listed(a.cards ?? [], say)}`;
        const where = own({ bottom: "on the bottom", top: "on top", order: "on the stack" }, choice?.about);
        if (where && !a.cards) return `${say.does(a.player, "arrange")} the cards`;
        return where && words`${say.does(a.player, "put")} ${listed(a.cards, say)} ${where}`;
      },
    },
    marks: {
      Damaged: (e) => [`−${e.amount}`, "harm"],
      LifeGained: (e) => [`+${e.amount}`, "help"],
      Boosted: () => ["Boosted", "news"],
      Resolved: () => ["Resolves", "spark"],
      Fizzled: () => ["Fizzles", "news"],
      Countered: () => ["Countered", "news"],
      Died: () => ["Dies", "harm"],
      Exiled: () => ["Exiled", "news"],
    },
  });

  function probe(piece, player, view) {
    if (piece.player !== player) return null;
    if (piece.zone === "hand") return { action: "cast", player, card: piece.id };
    if (piece.zone !== "board") return null;
    const attacker = view.players.flatMap((side) => side.board).find((card) => card.attacking === view.players[player].id);
    if (attacker) return { action: "block", player, blocker: piece.id, attacker: attacker.id };
    return { action: "attack", player, attacker: piece.id, target: view.players.find((side, at) => at !== player && !side.out).id };
  }

  const hasOneOpponent = (view) => view.players.filter((side) => !side.out).length === 2;

  const questions = ({ action }, view) => [
    action === "block" && { key: "attacker", prompt: "Choose the attacker that it blocks.", onTable: true },
    action === "attack" && !hasOneOpponent(view) && { key: "target", prompt: "Choose whom it attacks.", onTable: true },
  ].filter(Boolean);

  /** The view as it will look once these attackers or blockers are confirmed. */
  function withDeclared(view, actions) {
    const changes = new Map(actions.map((a) => (a.action === "attack" ? [a.attacker, { attacking: a.target }] : [a.blocker, { blocking: a.attacker }])));
    return { ...view, players: view.players.map((side) => ({ ...side, board: side.board.map((card) => ({ ...card, ...changes.get(card.id) })) })) };
  }

  /** What passing would mean just now. */
  function passing(view) {
    const count = (key) => view.players[view.to_act].board.filter((card) => card[key] != null).length;
    if (view.step === "attack") return count("attacking") ? `Attack with ${count("attacking")}` : "No attack";
    if (view.step === "block") return count("blocking") ? `Block with ${count("blocking")}` : "No block";
    if (view.stack.length) return "Let it resolve";
    return view.step === "main" && view.current === view.to_act ? "On to combat" : "Pass";
  }

  function advice(view, say) {
    if (view.step === "attack") return ["Declare attackers. ", "Pick each creature that should attack. Pick it again to take it back."];
    if (view.step === "block") return ["Declare blockers. ", "Pick a creature of yours, and then the attacker that it blocks."];
    if (view.stack.length) return ["You have priority. ", words`Respond to ${say.card(view.stack.at(-1).id)}, or let it resolve.`];
    if (view.step === "main" && view.current === view.to_act) return ["Your main step. ", "Cast a card that glows, or go on to combat."];
    return ["You have priority. ", "Cast a trick that glows, or pass."];
  }

  const PROMPTS = {
    modes: (choice) => `Choose ${choice.max === 1 ? "one" : choice.max} of its effects.`,
    x: () => "Choose X, which adds to the price.",
    target: () => "Choose a target.",
    payment: (choice) => `Tap ${howMany(choice)} of your creatures, to pay 1 each.`,
    order: () => "Choose the trigger that goes on the stack next. The last to go on resolves first.",
    bottom: () => "Pick any to put on the bottom of your deck.",
    top: () => "Pick the one that goes highest.",
    discard: (choice) => `Discard ${counted(choice.max, "card")}.`,
  };

  /** Just the chosen modes of a modal spell, and how far its targets have got. */
  function askingText({ choice, stack }, face) {
    const asker = stack.find(({ id }) => id === choice.source);
    if (!asker || !face) return null;
    const text = asker.modes.length && face.modes ? asker.modes.map((at) => `${face.modes[at]}.`).join(" ") : face.text;
    return choice.about === "target" && asker.targets.length ? `This is target ${asker.targets.length + 1}. ${text}` : text;
  }

  return {
    ...base,
    seat,
    shared,
    standing,
    probe,
    questions,
    advice,
    track: (view) => drawTrack(STEPS, view),
    triggersIn: (view) => [...(view.stack ?? []), ...view.players.flatMap((side) => side.waiting ?? [])].filter((each) => each.source != null),
    isCause: (event) => event.event === "Resolved",
    triggersAmong: (events) => events.filter((event) => event.event === "TriggerStacked").map((event) => event.id),
    askingText,
    prompt: (choice) => own(PROMPTS, choice.about)?.(choice),
    numberLabel: (number, choice, face) => (choice.about === "modes" ? (face.modes?.[number] ?? `Choice ${number + 1}`) : `X = ${number}`),
    button: (action, view) => (action.action === "pass" ? passing(view) : "Cast it"),
    isDeclaration: ({ action }) => action === "attack" || action === "block",
    withDeclared,
    isRoutine: (event) =>
      ["Passed", "StepStarted", "ChoiceOpened", "ChoiceMade", "Shuffled", "Cast", "Targeted", "AttackDeclared", "BlockDeclared"].includes(event.event),
  };
})();
