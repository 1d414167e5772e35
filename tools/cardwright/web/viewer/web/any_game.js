// For a game that has no script of its own: every list of cards is a row, and events are spelt out.

const PLAIN_GAME = (() => {
  const PILES = ["deck", "graveyard"];
  const IDS = ["id", "card", "source", "target", "attacker", "attacking", "blocker", "blocking", "host", "into"];
  const ID_LISTS = ["cards", "targets"];
  const CORNERS = ["cost", "attack", "power", "health"];
  const inWords = (name) => titled(name.replaceAll("_", " "));
  const isCards = (value) => Array.isArray(value) ? value.every((each) => each === null || each.name != null) : value?.id != null;
  const zonesOf = (part) => Object.keys(part).filter((key) => isCards(part[key]));

  function piece(card, player, zone) {
    if (!card) return null;
    const others = Object.keys(card).filter((key) => !IDS.includes(key) && !CORNERS.includes(key));
    const numbers = others.filter((key) => typeof card[key] === "number").map((key) => `${titled(key)} ${card[key]}`);
    const tags = [...(card.keywords ?? []), ...others.filter((key) => card[key] === true)].map(titled);
    return { id: card.id, name: card.name ?? inWords(zone), player, zone, shape: "card", stats: statsOf(card, CORNERS), tags, notes: () => numbers };
  }

  const row = (part, zone, player) =>
    ({ zone, label: zone, inHand: zone === "hand", pieces: [part[zone]].flat().map((card) => piece(card, player, zone)) });

  function seat(view, player) {
    const side = view.players[player];
    const numbers = Object.keys(side).filter((key) => key !== "id" && typeof side[key] === "number");
    return {
      leaders: side.id == null ? [] : [playerPiece(side, player)],
      rows: zonesOf(side).filter((zone) => !PILES.includes(zone)).map((zone) => row(side, zone, player)),
      piles: PILES.filter((zone) => side[zone]).map((zone) => ({ label: zone, cards: side[zone] })),
      meter: { note: numbers.map((key) => `${key} ${side[key]}`).join(" · ") },
    };
  }

  function spelt(kind, fields, say) {
    const said = (key, value) =>
      ID_LISTS.includes(key) && value ? listed(value, say)
        : IDS.includes(key) ? say.card(value)
        : key === "player" || (key === "winner" && value !== "draw") ? midSentence(say.player(value))
        : typeof value === "string" ? value : JSON.stringify(value);
    const rest = Object.entries(fields).filter(([key]) => key !== "event" && key !== "action");
    return [kind, rest.map(([key, value]) => [["player", "id", "card", "cards"].includes(key) ? " · " : ` · ${key} `, said(key, value)])];
  }

  return {
    seat,
    shared: (view) => zonesOf(view).map((zone) => row(view, zone, null)),
    standing: (view, say) => view.winner != null ? outcome(view.winner, say)
      : ["turn", "step"].filter((key) => view[key] != null).map((key) => `${key} ${view[key]}`).join(" · "),
    toAct: (view) => view.to_act ?? view.choice?.player ?? view.current,
    event: (event, say) => spelt(event.event, event, say),
    action: (action, say) => spelt(inWords(action.action), action, say),
    trigger: ({ source, trigger }, say) => words`${say.card(source)}: ${trigger}`,
    marks: (event) => [{ id: event.target ?? event.source ?? event.id }],
    working: (piece, stat) => ({ stat: stat.key, rest: "Other changes" }),
    actor: (action) => action.card ?? action.blocker ?? action.attacker,
    probe: () => null,
    questions: (action) => [
      { key: "action", prompt: "What should it do?", label: inWords },
      ...Object.keys(action).filter((key) => !["action", "player", "card", "blocker"].includes(key) && (key !== "attacker" || action.blocker != null))
        .map((key) => IDS.includes(key) ? { key, prompt: `Choose the ${key}.`, onTable: true } : { key, prompt: `Choose the ${key}.`, label: String }),
    ],
    button: ({ action, player, card, ...rest }) => [inWords(action), ...Object.values(rest)].join(" "),
    isRoutine: () => false,
  };
})();
