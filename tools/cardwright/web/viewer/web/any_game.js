// The plain table, for a game with no script of its own. It is drawn from what `plain_table.py` passes on of its definition.

const ID_KEYS = ["id", "card", "source", "target", "attacker", "attacking", "blocker", "blocking", "host", "into"];
const ID_LIST_KEYS = ["cards", "targets"];
// The first of these that an action has is the card that is clicked to begin it.
const ACTOR_KEYS = ["card", "blocker", "attacker", "source", "host", "id", "target"];
const MOST_PLATES = 4;

const spaced = (name) => name.replaceAll("_", " ");
const inWords = (name) => titled(spaced(name));
const numbersAmong = (keys, holder) => keys.filter((key) => typeof holder[key] === "number" && !ID_KEYS.includes(key));

/** The cost is a gem, as in every game. The other numbers are labelled plates along the foot. */
function declaredStats(card, keys) {
  const plates = numbersAmong(keys, card).filter((key) => key !== "cost").slice(0, MOST_PLATES);
  const plate = (stat, at) => ({ ...stat, label: inWords(stat.key), classes: ["plate", `at-${at}`, `of-${plates.length}`] });
  return [...statsOf(card, keys.filter((key) => key === "cost")), ...statsOf(card, plates).map(plate)];
}

/** Events and actions in words: by the game's `sentences`, or else spelt out key by key. */
function plainWords({ sentences, player_keys: playerKeys }) {
  const isPlayer = (key, value) => playerKeys.includes(key) && typeof value === "number";
  const said = (key, value, say) =>
    ID_LIST_KEYS.includes(key) && value ? listed(value, say)
      : ID_KEYS.includes(key) ? say.card(value)
      : isPlayer(key, value) ? midSentence(say.player(value))
      : typeof value === "string" ? value : JSON.stringify(value);

  function spelt(kind, fields, say) {
    const rest = Object.entries(fields).filter(([key]) => key !== "event" && key !== "action");
    return [kind, rest.map(([key, value]) => [["player", "id", "card", "cards"].includes(key) ? " · " : ` · ${spaced(key)} `, said(key, value, say)])];
  }

  function filled(sentence, fields, say) {
    const isGiven = (part) => [...part.matchAll(/\{(\w+)/g)].every(([, key]) => key === "s" || fields[key] !== undefined);
    let last = null;
    const parts = sentence.replace(/\[([^[\]]*\{[^[\]]*)\]/g, (_, part) => (isGiven(part) ? part : "")).split(/\{(.*?)\}/).map((part, at) => {
      if (at % 2 === 0) return part;
      if (part === "s") return last === 1 ? "" : "s";
      const key = part.replace(/'s$/, "");
      last = fields[key];
      if (key === part) return said(key, last, say);
      return isPlayer(key, last) ? midSentence(say.owner(last)) : [said(key, last, say), "'s"];
    }).filter((part) => part !== "");
    return parts.map((part, at) => (at === 0 && typeof part === "string" ? part.replace(/^./, (letter) => letter.toUpperCase()) : part));
  }

  const told = (kind, fields, say) => own(sentences, kind) && filled(sentences[kind], fields, say);
  return {
    event: (event, say) => told(event.event, event, say) || (event.winner != null ? outcome(event.winner, say) : spelt(event.event, event, say)),
    action: (action, say) => told(action.action, action, say) || spelt(inWords(action.action), action, say),
    trigger: ({ source, trigger }, say) => words`${say.card(source)}: ${trigger}`,
  };
}

/** Where each zone and each number goes. */
function plainLayout({ zones, shared, facts }) {
  const isPile = (zone) => zone.pile || zone.seen_by === "nobody";
  const hand = zones.find((zone) => zone.seen_by === "owner" && zone.holds === "many" && !isPile(zone));
  const cardsOf = (holder, zone) => (zone.holds === "many" ? holder[zone.key] : [holder[zone.key]].filter(Boolean));

  function piece(card, player, zone) {
    if (!card) return null;
    const keys = zone.facts.filter((key) => card[key] != null);
    const stats = declaredStats(card, keys);
    const tagsOf = (key) => (card[key] === true ? [key] : key === "type" ? [] : [card[key]].flat().filter((each) => typeof each === "string"));
    const noted = keys.filter((key) => typeof card[key] === "number" && !stats.some((stat) => stat.key === key));
    return {
      id: card.id, name: card.name ?? inWords(zone.key), player, zone: zone.key, shape: zone === hand ? "card" : "unit", stats, hasWholeText: true,
      tags: keys.flatMap(tagsOf).map(inWords),
      notes: noted.length ? (say) => noted.map((key) => [inWords(key), " ", ID_KEYS.includes(key) ? say.card(card[key]) : card[key]]) : undefined,
    };
  }

  function row(holder, player, zone) {
    const pieces = cardsOf(holder, zone).map((card) => piece(card, player, zone));
    return { zone: zone.key, label: zone === hand ? null : zone.heading, heading: zone.heading, inHand: zone === hand, slim: zone !== hand && !zone.shown_empty && !pieces.some(Boolean), pieces };
  }

  /** A number, a word or a flag, beside its name. Those of the game itself come with `say`. */
  function fact(holder, key, say) {
    const value = holder[key];
    if (value == null || value === false || value.length === 0) return null;
    const shown = value === true ? null : ID_KEYS.includes(key) && say ? say.card(value) : Array.isArray(value) ? value.join(" ") : typeof value === "object" ? JSON.stringify(value) : value;
    // "3 gold", but "season spring" and "pot 3".
    const parts = [el("b", {}, shown), " ", spaced(key)];
    return el("span.fact", {}, typeof value === "number" && !say ? parts : parts.reverse());
  }

  return {
    hand,
    seat(view, player) {
      const side = view.players[player];
      return {
        leaders: side.id == null ? [] : [playerPiece(side, player)],
        rows: zones.filter((zone) => !isPile(zone)).map((zone) => row(side, player, zone)),
        piles: zones.filter(isPile).map((zone) => ({ label: zone.heading, cards: cardsOf(side, zone) })),
        meter: { note: el("span.facts", {}, facts.player.map((key) => fact(side, key))) },
      };
    },
    shared: (view) => shared.filter((zone) => !isPile(zone)).map((zone) => row(view, null, zone)),
    standing: (view, say) => (view.winner != null ? outcome(view.winner, say) : `${say.owner(view.current)} turn ${view.turn}`),
    facts: (view, say) => [
      facts.game.map((key) => fact(view, key, say)),
      shared.filter(isPile).map((zone) => fact({ [zone.heading]: cardsOf(view, zone).length }, zone.heading, say)),
    ],
  };
}

/** How clicks become actions. */
function plainMoves({ actions, player_keys: playerKeys }, hand) {
  const actorKey = (action) => ACTOR_KEYS.find((key) => action[key] != null);
  const otherKeys = (action) => {
    const { required = [], optional = [] } = own(actions, action.action) ?? {};
    return [...required, ...optional].filter((key) => key !== actorKey(action));
  };

  /** What a click on a card that cannot act may have meant. Other keys are borrowed from a legal action of the same kind. */
  function guesses(piece, player, view, legal) {
    const isOnOffer = piece.player == null || piece.zone === hand?.key;
    const rival = piecesIn(view).find((each) => each.zone === piece.zone && each.player !== player);
    return Object.entries(actions).flatMap(([kind, { required }]) => {
      const key = ACTOR_KEYS.find((each) => required.includes(each));
      const like = legal.find((each) => each.action === kind);
      const guess = Object.fromEntries(required.map((each) => [each, each === key ? piece.id : like?.[each] ?? (each === "target" ? rival?.id : null)]));
      const isLikely = key && (isOnOffer || key !== "card" || !hand) && Object.values(guess).every((each) => each != null);
      return isLikely ? [{ action: kind, player, ...guess }] : [];
    });
  }

  function label(key, value, action, view) {
    const nameOf = (id) => piecesIn(view).find((piece) => piece.id === id)?.name ?? "a card";
    if (ID_KEYS.includes(key) || ID_LIST_KEYS.includes(key)) return [value].flat().map(nameOf).join(", ") || "None";
    if (playerKeys.includes(key)) return value === action.player ? "Yourself" : view.players.length > 2 ? `Bot ${value}` : "The bot";
    return typeof value === "boolean" ? (value ? "Yes" : "No") : [value].flat().join(", ");
  }

  const questionsAbout = (key, action, view) => [
    // Asked only if the same card can be used both ways.
    { key: `_with_${key}`, read: (each) => each[key] != null, prompt: `With a ${spaced(key)}?`, label: (has) => (has ? "Yes" : "No") },
    { key, prompt: `Choose the ${spaced(key)}.`, ...(ID_KEYS.includes(key) ? { onTable: true } : { label: (value) => label(key, value, action, view) }) },
  ];

  return {
    actor: (action) => action[actorKey(action)],
    // A rival's card is clicked only to read it.
    probe(piece, player, view, legal) {
      const meant = view.winner == null && (piece.player ?? player) === player ? guesses(piece, player, view, legal) : [];
      return meant.length > 0 && meant;
    },
    questions: (action, view) => [
      { key: "action", prompt: "What should it do?", label: inWords },
      ...otherKeys(action).flatMap((key) => questionsAbout(key, action, view)),
    ],
    button: (action, view) =>
      [inWords(action.action), ...otherKeys(action).filter((key) => action[key] != null).map((key) => label(key, action[key], action, view))].join(" "),
    prompt: (choice) => choice.prompt ?? undefined,
    numberLabel: String,
  };
}

function plainGame(declared) {
  const { hand, ...layout } = plainLayout(declared);
  return {
    isPlain: true,
    ...layout,
    ...plainWords(declared),
    ...plainMoves(declared, hand),
    toAct: (view) => view.to_act ?? view.choice?.player ?? view.current,
    marks: (event) => [{ id: event.target ?? event.id ?? event.source, text: [inWords(event.event), event.amount].filter((each) => each != null).join(" ") }],
    working: (piece, stat) => ({ stat: stat.key, rest: "Other changes" }),
    isRoutine: () => false,
  };
}

// What another game's script falls back on, and what stands in when there is no view at all.
const PLAIN_GAME = plainGame({ zones: [], shared: [], facts: { game: [], player: [] }, actions: {}, sentences: {}, player_keys: ["player", "winner"] });

const plainGames = new WeakMap();

function plainGameOf(view) {
  const declared = view?._declared;
  if (declared && !plainGames.has(declared)) plainGames.set(declared, plainGame(declared));
  return plainGames.get(declared) ?? PLAIN_GAME;
}
