// All that the pages know of the tavern game: its view, its actions and its events.
// A view has only the keys of the learner's module, so every one of them may be missing.

GAMES.tavern = (() => {
  function piece(card, player, zone, shape, keys, more = {}) {
    if (!card) return null;
    const stats = statsOf(card, keys);
    const tags = (card.keywords ?? []).map(titled);
    return { id: card.id, name: card.name ?? "Card", player, zone, shape, stats, tags, ...more };
  }

  function seat(view, player) {
    const side = view.players[player];
    const attached = view.players.flatMap((each) => each.attachments ?? []);
    const minion = (card) => {
      const made = piece(card, player, "board", "unit", ["attack", "health"]);
      made?.tags.push(...attached.filter((each) => each.host === card.id).map((each) => each.name));
      return made;
    };
    const held = (card) => piece(card, player, "hand", "card", ["cost", "attack", "health", "durability"]);
    const heroKeys = ["attack", "health", "armor"].filter((key) => key === "health" || side.hero?.[key]);
    return {
      leaders: [
        side.weapon && piece(side.weapon, player, "weapon", "gear", ["attack", "durability"]),
        side.hero && piece(side.hero, player, "hero", "leader", heroKeys, { name: "Hero", role: "hero" }),
        side.power && piece(side.power, player, "power", "power", ["cost"]),
      ].filter(Boolean),
      rows: [
        { zone: "board", pieces: (side.board ?? []).map(minion) },
        { zone: "secrets", slim: true, pieces: (side.secrets ?? []).map((card) => piece(card, player, "secrets", "chip", [])) },
        { zone: "hand", inHand: true, pieces: (side.hand ?? []).map(held) },
      ],
      piles: ["deck", "graveyard"].filter((zone) => side[zone]).map((zone) => ({ label: zone, cards: side[zone] })),
      meter: side.mana != null && {
        label: "mana",
        value: side.mana,
        of: side.crystals ?? side.mana,
        note: side.overload ? `Overload ${side.overload}` : null,
      },
    };
  }

  const toAct = (view) => (view.winner == null ? (view.choice?.player ?? view.current) : null);

  function standing(view, say) {
    if (view.winner != null) return outcome(view.winner, say);
    if (view.choice) {
      const offer = view.choice.options.filter(Boolean).map((option) => option.name);
      return `${say.does(view.choice.player, "are", "is")} choosing${offer.length ? `: ${offer.join(", ")}` : ""}`;
    }
    return view.turn == null ? "" : `Turn ${view.turn} · ${say.owner(view.current)} move`;
  }

  const OWN_TEXT = { battlecry: "Battlecry", deathrattle: "Deathrattle" };
  const trigger = (waiting, say) =>
    own(OWN_TEXT, waiting.trigger) ? words`${say.card(waiting.source)}'s ${OWN_TEXT[waiting.trigger]}` : reactionOf(waiting, say);

  const EVENTS = {
    Shuffled: (e, say) => `${say.owner(e.player)} deck is shuffled`,
    Drawn: (e, say) => words`${say.does(e.player, "draw")} ${say.card(e.id)}`,
    Burned: (e, say) => words`${say.card(e.id)} is lost, as the hand is full`,
    Summoned: (e, say) => words`${say.card(e.id)} is summoned`,
    Played: (e, say) => words`${say.card(e.id)} is paid for`,
    TurnEnded: (e, say) => `${say.owner(e.player)} turn ends`,
    TurnStarted: (e, say) => `${say.does(e.player, "start")} turn ${e.turn}`,
    Damaged: (e, say) => words`${say.card(e.target)} takes ${e.amount} damage`,
    Healed: (e, say) => words`${say.card(e.target)} regains ${e.amount} Health`,
    ArmorGained: (e, say) => words`${say.card(e.target)} gains ${e.amount} Armor`,
    Fatigued: (e, say) => `${say.owner(e.player)} deck is empty, so drawing costs ${e.amount} Health`,
    GameEnded: (e, say) => outcome(e.winner, say),
    Triggered: (e, say) => (own(OWN_TEXT, e.trigger) ? words`${trigger(e, say)} happens` : reacts(e, say)),
    Destroyed: (e, say) => words`${say.card(e.target)} is marked to die`,
    Died: (e, say) => words`${say.card(e.id)} dies`,
    StatsChanged: (e, say) => words`${say.card(e.id)} is now ${e.attack}/${e.health}`,
    Silenced: (e, say) => words`${say.card(e.id)} is silenced`,
    Prevented: (e, say) => words`A hit on ${say.card(e.target)} is prevented`,
    Disabled: (e, say) => words`${say.card(e.source)}'s “${e.name}” effect is disabled`,
    KeywordGained: (e, say) => words`${say.card(e.id)} gains ${titled(e.keyword)}`,
    KeywordLost: (e, say) => words`${say.card(e.id)} loses ${titled(e.keyword)}`,
    Activated: (e, say) => words`${say.card(e.id)} is activated`,
    Equipped: (e, say) => words`${say.card(e.id)} is equipped`,
    DurabilityLost: (e, say) => words`${say.card(e.id)} loses Durability`,
    WeaponDestroyed: (e, say) => words`${say.card(e.id)} is destroyed`,
    Overloaded: (e, say) => `${say.player(e.player)} will have ${e.amount} less mana next turn`,
    HealthPaid: (e, say) => `${say.does(e.player, "pay")} ${e.amount} Health`,
    Discarded: (e, say) => words`${say.does(e.player, "discard")} ${say.card(e.id)}`,
    CounterAdded: (e, say) => words`${say.card(e.id)} gets ${counted(e.amount, `${e.name} counter`)}`,
    ChoiceOpened: (e, say) => `${say.does(e.player, "are", "is")} asked to choose`,
    ChoiceMade: (e, say) => `${say.does(e.player, "have", "has")} chosen`,
    AddedToHand: (e, say) => words`${say.does(e.player, "receive")} ${say.card(e.id)}`,
    Revealed: (e, say) => words`${say.card(e.id)} is revealed`,
    Countered: (e, say) => words`${say.card(e.id)} is countered`,
    Redirected: (e, say) => words`${say.card(e.id)} is redirected to ${say.card(e.target)}`,
    Transformed: (e, say) => words`${say.card(e.id)} becomes ${say.card(e.into)}`,
    ReturnedToHand: (e, say) => words`${say.card(e.id)} returns to the hand`,
    ControlChanged: (e, say) => words`${say.does(e.player, "take")} control of ${say.card(e.id)}`,
    Attached: (e, say) => words`${say.card(e.id)} is attached to ${say.card(e.target)}`,
    Detached: (e, say) => words`${say.card(e.id)} falls off`,
    Sent: (e, say) =>
      e.zone === "gone" ? words`${say.card(e.id)} leaves the game` : words`${say.does(e.player, "have", "has")} ${say.card(e.id)} put into the ${e.zone}`,
  };

  const aimed = (a, say) => a.target != null && words` on ${say.card(a.target)}`;
  const choosing = (texts, at) => at != null && (texts?.[at] ? `, choosing “${texts[at].replace(/\.$/, "")}”` : `, with choice number ${at + 1}`);
  const ACTIONS = {
    play: (a, say) => words`${say.does(a.player, "play")} ${say.card(a.card)}${aimed(a, say)}${choosing(say.face(a.card).modes, a.modes?.[0])}`,
    attack: (a, say) => words`${say.does(a.player, "attack")} ${say.card(a.target)} with ${say.card(a.attacker)}`,
    activate: (a, say) => words`${say.does(a.player, "use")} ${say.card(a.card)}${aimed(a, say)}${choosing(say.face(a.card).abilities, a.ability)}`,
    choose({ player, cards = [] }, say, choice) {
      if (choice?.about !== "mulligan") return words`${say.does(player, "choose")} ${listed(cards, say)}`;
      return cards.length ? words`${say.does(player, "swap")} ${listed(cards, say)}` : `${say.does(player, "keep")} the opening hand`;
    },
    end_turn: (a, say) => `${say.does(a.player, "end")} the turn`,
  };

  const MARKS = {
    Damaged: (e) => [`−${e.amount}`, "harm"],
    Healed: (e) => [`+${e.amount}`, "help"],
    ArmorGained: (e) => [`+${e.amount} Armor`, "help"],
    StatsChanged: (e) => [`${e.attack}/${e.health}`, "news"],
    Triggered: (e) => [own(OWN_TEXT, e.trigger) ?? "Trigger", "spark"],
    Destroyed: () => ["Doomed", "harm"],
    Died: () => ["Dies", "harm"],
    Silenced: () => ["Silenced", "news"],
    Prevented: () => ["Prevented", "news"],
    Disabled: () => ["Disabled", "news"],
    KeywordGained: (e) => [titled(e.keyword), "news"],
  };

  function marks(event) {
    const [text, tone] = own(MARKS, event.event)?.(event) ?? [];
    return [{ id: event.into ?? event.target ?? event.source ?? event.id, text, tone }];
  }

  /** The stat that `explain` knows it by, and the lines that come after its contributions. */
  function working(piece, stat, view) {
    const weapon = view.current === piece.player && view.players[piece.player].weapon;
    if (stat.key === "armor") return null;
    if (stat.key === "durability") return { stat: "health", rest: "Used up" };
    if (stat.key === "health") return { stat: "health", whole: stat.max, rest: "Damage taken" };
    if (piece.role && weapon) return { stat: stat.key, whole: stat.value - weapon.attack, rest: weapon.name };
    return { stat: stat.key, whole: stat.value };
  }

  /** What a player meant by clicking a piece that has no legal action, to ask why not. */
  function probe(piece, player, view) {
    if (piece.player !== player) return null;
    if (piece.zone === "hand") return { action: "play", player, card: piece.id };
    if (piece.zone === "power") return { action: "activate", player, card: piece.id };
    if (piece.zone !== "board" && piece.zone !== "hero") return null;
    return { action: "attack", player, attacker: piece.id, target: view.players[1 - player].hero.id };
  }

  /** The keys that a player fills in, in order. `legal_actions` leaves out only the position. */
  function questions(action, view, face) {
    const row = view.players[action.player].board.length;
    const isPlaced = action.action === "play" && face.type === "minion" && row > 0;
    return [
      { key: "action", prompt: "What should it do?", label: (kind) => (kind === "attack" ? "Attack" : "Use its ability") },
      { key: "modes", prompt: "Choose one.", label: (modes) => face.modes?.[modes[0]] ?? `Choice ${modes[0] + 1}` },
      { key: "ability", prompt: "Which ability?", isNumbered: true, label: (at) => face.abilities?.[at] ?? `Ability ${at + 1}` },
      isPlaced && { key: "position", prompt: "Pick a + to place it in your row.", gapsIn: "board" },
      { key: "target", prompt: action.action === "attack" ? "Choose what it attacks." : "Choose a target.", onTable: true },
    ].filter(Boolean);
  }

  return {
    seat,
    standing,
    toAct,
    trigger,
    marks,
    working,
    probe,
    questions,
    event: (event, say) => own(EVENTS, event.event)?.(event, say) ?? ownEvent(event, say),
    action: (action, say, choice) => own(ACTIONS, action.action)?.(action, say, choice) ?? PLAIN_GAME.action(action, say),
    actor: (action) => action.card ?? action.attacker,
    button: (action) => own({ end_turn: "End turn", play: "Play it", activate: "Use it" }, action.action) ?? action.action,
    // What the sentence for the action has already said.
    isRoutine: (event) => ["Played", "Activated", "TurnEnded", "ChoiceOpened", "ChoiceMade", "Shuffled"].includes(event.event),
  };
})();
