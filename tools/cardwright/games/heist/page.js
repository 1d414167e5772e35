// All that the pages know of the heist. A view's keys arrive stage by stage, so any may be missing.

GAMES.heist = (() => {
  const STEPS = ["start", "main", "declare", "defend", "resolve"];
  const DICE_TO_WIN = 7;
  const SHAPES = { hand: "card", board: "unit", leaders: "boss", face_down: "boss", gear: "worn" };
  const STATS = { hand: ["cost", "power"], board: ["power"], leaders: ["cost", "power"] };

  function piece(card, player, zone, view) {
    if (!card) return null;
    const states = [card.spent && "spent", zone === "face_down" && "face down", zone === "board" && card.type === "leader" && "leader"];
    const made = {
      id: card.id, name: card.name ?? "Card", player, zone, shape: SHAPES[zone],
      stats: statsOf(card, STATS[zone] ?? []),
      tags: [...(card.keywords ?? []), ...states].filter(Boolean).map(titled),
    };
    if (zone !== "gear") {
      const gear = view.players.flatMap((side, owner) => (side.gear ?? []).map((each) => [each, owner]));
      made.carries = gear.filter(([each]) => each.host === card.id).map(([each, owner]) => piece(each, owner, "gear", view));
    }
    if (zone !== "board") return made;
    if (view.attack?.attacker === card.id) return { ...made, banner: "Attacking", tone: "harm", aims: [view.attack.target] };
    return view.attack?.target === card.id ? { ...made, banner: view.attack.blocked ? "Blocking" : "Attacked", tone: "news" } : made;
  }

  const die = (each, player, zone) => ({
    id: each.id, name: each.name, player, zone, shape: "die", stats: [],
    figure: each.value ?? "",
    tags: [`d${each.sides}`, each.value == null ? "unrolled" : `showing ${each.value}`],
    tone: `of-${each.owner}`,
    notes: (say) => [`From ${midSentence(say.owner(each.owner))} supply`],
  });

  function seat(view, player) {
    const side = view.players[player];
    const cards = (zone) => (side[zone] ?? []).map((card) => piece(card, player, zone, view));
    const dice = (zone, label) => ({ zone, label, isTray: true, pieces: (side[zone] ?? []).map((each) => die(each, player, zone)) });
    return {
      leaders: [playerPiece(side, player, "reputation"), ...cards("leaders"), ...cards("face_down")],
      rows: [
        { zone: "board", pieces: cards("board") },
        dice("haul", `Haul ${side.haul?.length ?? 0}/${DICE_TO_WIN}`),
        dice("supply", "Supply"),
        { zone: "hand", inHand: true, pieces: cards("hand") },
      ],
      piles: pilesOf(side, ["deck", "graveyard", "gone"]),
      meter: side.credits != null && { label: side.credits === 1 ? "credit" : "credits", value: side.credits },
    };
  }

  function standing(view, say) {
    if (view.winner != null) return outcome(view.winner, say);
    if (view.turn == null) return "";
    const doing = view.choice ? base.choosing(view, say) : view.step === "defend" && say.does(view.to_act, "defend");
    return [`${say.owner(view.current)} turn ${view.turn}`, doing].filter(Boolean).join(" · ");
  }

  const aimed = (a, say) => a.target != null && words` on ${say.card(a.target)}`;
  const base = steppedGame({
    questions: { roll: "which die to roll", steal: "what to steal", pick: "to choose" },
    events: {
      TurnEnded: (e, say) => `${say.owner(e.player)} turn ends`,
      CreditsGained: (e, say) => `${say.does(e.player, "gain")} ${counted(e.amount, "credit")}`,
      Found: (e, say) => words`${say.does(e.player, "find")} ${say.card(e.id)}`,
      Played: (e, say) => words`${say.card(e.id)} is paid for`,
      Equipped: (e, say) => words`${say.card(e.id)} goes on ${say.card(e.host)}`,
      Called: (e, say) => words`${say.card(e.id)} is turned face up`,
      Deployed: (e, say) => words`${say.card(e.id)} takes the field`,
      Activated: (e, say) => words`${say.card(e.id)} is activated`,
      Triggered: (e, say) => reacts(e, say),
      Spent: (e, say) => words`${say.card(e.id)} is spent`,
      Readied: (e, say) => words`${say.card(e.id)} is readied`,
      Rolled: (e, say) => words`The ${say.card(e.id)} comes up ${e.value}`,
      Adjusted: (e, say) => words`The ${say.card(e.id)} is turned to ${e.value}`,
      Stolen: (e, say) => words`${say.does(e.player, "steal")} the ${say.card(e.id)} with ${say.card(e.source)}`,
      Blocked: (e, say) => words`${say.card(e.blocker)} becomes the target`,
      Defeated: (e, say) => words`${say.card(e.id)} is defeated`,
      GearLost: (e, say) => words`${say.card(e.id)} is lost with its host`,
    },
    actions: {
      play: (a, say) => words`${say.does(a.player, "play")} ${say.card(a.card)}${aimed(a, say)}`,
      call: (a, say) => words`${say.does(a.player, "call")} ${say.card(a.card)}`,
      deploy: (a, say) => words`${say.does(a.player, "deploy")} ${say.card(a.card)}`,
      activate: (a, say) => words`${say.does(a.player, "use")} ${say.card(a.card)}${aimed(a, say)}`,
      block: (a, say) => words`${say.does(a.player, "block")} with ${say.card(a.blocker)}`,
      end_turn: (a, say) => `${say.does(a.player, "end")} the turn`,
    },
    marks: {
      Triggered: () => ["Trigger", "spark"],
      Boosted: () => ["Boosted", "news"],
      Spent: () => ["Spent", "news"],
      Readied: () => ["Ready", "news"],
      Rolled: (e) => [`${e.value}`, "spark"],
      Adjusted: (e) => [`${e.value}`, "news"],
      Stolen: () => ["Stolen", "spark"],
      Defeated: () => ["Defeated", "harm"],
    },
  });

  function probe({ id, zone, player: owner, stats }, player, view) {
    if (owner !== player) return null;
    if (zone === "board") {
      const attack = { action: "attack", player, attacker: id, target: view.players[1 - player].id };
      return view.step === "defend" ? { action: "block", player, blocker: id } : attack;
    }
    const action = own({ hand: "play", face_down: "call", gear: "activate", leaders: stats.length ? "deploy" : "activate" }, zone);
    return action && { action, player, card: id };
  }

  const BUTTONS = {
    play: "Play it", call: "Call it, for 1 credit", deploy: "Deploy it", activate: "Use its ability", attack: "Attack",
    block: "Block with it", pass: "Done defending", end_turn: "End turn",
  };

  function questions({ action }, view, face) {
    const prompt = action === "attack" ? "Attack the rival, to steal, or a spent unit, to fight."
      : action === "play" && face.type === "gear" ? "Choose its host." : "Choose a target.";
    return [{ key: "action", prompt: "What should it do?", label: (kind) => BUTTONS[kind] }, { key: "target", prompt, onTable: true }];
  }

  const PROMPTS = {
    roll: () => "Choose a die of your supply to roll in.",
    steal: (choice) => `Choose ${choice.max === 1 ? "a die" : `${choice.max} dice`} to steal.`,
  };

  return {
    ...base,
    seat,
    standing,
    probe,
    questions,
    track: (view) => drawTrack(STEPS, view),
    advice: (view, say) => view.step === "defend" &&
      ["Defend. ", words`${say.card(view.attack.attacker)} attacks ${say.card(view.attack.target)}. Block, call a leader or play a quick program.`],
    prompt: (choice) => own(PROMPTS, choice.about)?.(choice),
    // An attacker steals by the rules, whatever its text says.
    askingText: ({ choice, attack }) => (choice.about === "steal" && attack?.attacker === choice.source ? "" : null),
    button: (action) => BUTTONS[action.action],
    isRoutine: (event) => [
      "Passed", "StepStarted", "ChoiceOpened", "ChoiceMade", "Shuffled", "TurnEnded",
      "Played", "Entered", "Equipped", "Called", "Deployed", "Activated", "AttackDeclared", "Blocked",
    ].includes(event.event),
  };
})();
