// Draws a table for any game and any number of players, from what that game's script says of a view.
//
// A game, in GAMES under its view's `game` key, has these. Each game's `page.js` fills them in, and `any_game.js` serves any other.
//   seat(view, player)   {leaders: [PIECE], rows: [ROW], piles: [{label, cards}], meter}
//   standing(view, say)  the line across the middle
//   toAct(view)          whose move it is
//   event(event, say), action(action, say, choice), trigger(waiting, say)   sentences
//   marks(event)         [{id, text, tone}]: what to pin on the cards that an event touched
//   working(piece, stat, view)   how a stat relates to what `explain` and the card's face say
//   actor, probe, questions, button, isRoutine   for playing
// It may have these too.
//   shared(view), track(view), triggersIn(view)   ROWs of no player, the steps, and triggers that have ids
//   facts(view, say)   numbers of the game itself, which follow its standing
//   isAnswer, isFormality, isCause   for folding the log: see `timeline.js`
//   advice, prompt, askingText, numberLabel, triggersAmong, isDeclaration, withDeclared   for playing
// A ROW is {zone, pieces}, and may be `inHand`, `slim` or `isTray`, or have a `label`. A hand may have another `heading`.
// A PIECE is {id, name, shape, zone, player, stats: [{key, label, value, max}], tags}, or null if hidden. It may have
// a `banner`, ids that it `aims` at, a `tone` for both, `notes(say, face)`, a `figure` for its art, and PIECEs that it `carries`.
// A unit's text loses the keywords that it starts with, unless it `hasWholeText`.

const GAMES = {};
const gameOf = (view) => own(GAMES, view?.game) ?? plainGameOf(view);

/** Puts ids and players into words. With a `you`, that player is addressed. `triggers` are the ids of any that no view has. */
function speaker({ names, numbers, faces, views, you, triggers: past = [] }) {
  const seen = views.filter(Boolean);
  const bot = (at) => (seen[0]?.players.length > 2 ? `Bot ${at}` : "The bot");
  const player = (at) => (you == null ? `Player ${at}` : at === you ? "You" : bot(at));
  const owner = (at) => (at === you ? "Your" : `${player(at)}'s`);
  const [unnamed, seats, triggers] = [new Map(), new Map(), new Set(past)];
  for (const view of seen) {
    for (const piece of piecesIn(view)) {
      if (piece.role) unnamed.set(piece.id, `${owner(piece.player).toLowerCase()} ${piece.role}`);
      if (piece.isPlayer) seats.set(piece.id, piece.player);
    }
    for (const { id } of gameOf(view).triggersIn?.(view) ?? []) triggers.add(id);
  }
  const number = (id) => (you != null || seats.has(id) ? null : numbers ? own(numbers, id) : id);
  const mention = (id, ...content) => el("b.mention", { "data-mention": id }, content);
  return {
    player,
    owner,
    number,
    knows: (id) => own(names, id) != null,
    face: (id) => own(faces, own(names, id)) ?? {},
    isYou: (id) => you != null && seats.get(id) === you,
    name: (piece) => (piece.isPlayer ? player(piece.player) : piece.name),
    card(id) {
      if (seats.has(id)) return mention(id, midSentence(player(seats.get(id))));
      const known = own(names, id) ?? unnamed.get(id);
      if (known == null) return "a card";
      const tag = own(names, id) != null && number(id) != null && el("small", {}, ` #${number(id)}`);
      return mention(id, known, triggers.has(id) && "'s trigger", tag);
    },
    /** `does(0, "draw")` is "Player 0 draws" or "You draw". */
    does: (at, verb, third = `${verb}s`) => `${player(at)} ${at === you ? verb : third}`,
  };
}

const midSentence = (text) => text.replace(/^(You|The)/, (word) => word.toLowerCase());

/** A tagged template whose values may be nodes. */
const words = (texts, ...values) => texts.flatMap((text, at) => [text, values[at]]);

const titled = (word) => word.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/^./, (letter) => letter.toUpperCase());
const outcome = (winner, say) => (winner === "draw" ? "The game is a draw" : say.does(winner, "win"));
const listed = (ids, say) => (ids.length ? ids.map((id, at) => [at > 0 && ", ", say.card(id)]) : "nothing");
const howMany = ({ min, max }) => (min === max ? min : min ? `${min} to ${max}` : `up to ${max}`);

const statsOf = (card, keys) => keys.filter((key) => card[key] != null).map((key) =>
  ({ key, label: titled(key), value: card[key], max: key === "health" ? card.max_health : null, lowIsGood: key === "cost" }));

/** As [player, ROW], where the player of a shared row is null. */
function rowsIn(view) {
  const game = gameOf(view);
  const seated = view.players.flatMap((_, player) => game.seat(view, player).rows.map((row) => [player, row]));
  return [...seated, ...(game.shared?.(view) ?? []).map((row) => [null, row])];
}

function piecesIn(view) {
  const leaders = view.players.flatMap((_, player) => gameOf(view).seat(view, player).leaders);
  return [...leaders, ...rowsIn(view).flatMap(([, row]) => row.pieces)]
    .filter(Boolean).flatMap((piece) => [piece, ...(piece.carries ?? [])]);
}

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `650 100px ${getComputedStyle(document.body).fontFamily}`;

/** In ems, as this computer's font sets it. A line may break after a hyphen. */
const longestWord = (name) => Math.max(...name.split(/ |(?<=-)/).map((word) => ruler.measureText(word).width / 100), 1);

function hueOf(name) {
  return [...name].reduce((hash, letter) => (hash * 31 + letter.codePointAt(0)) % 360, 7);
}

/**
 * `how` has `say` and `faces`, and may have:
 *   near         the player who sits at the bottom
 *   marks        as a game's `marks` gives them
 *   states       piece => class names
 *   onPiece, onStat, onPile, onPoint   what to do on a click, or when a card is pointed at
 *   rowOf        (row, player, nodes) => the nodes to show in that row, or null to leave it out
 */
function drawTable(view, how) {
  const game = gameOf(view);
  const near = how.near ?? 0;
  const far = [...view.players.keys()].filter((player) => player !== near);
  const seat = (player) => drawSeat(game.seat(view, player), player, player === game.toAct(view), how);
  return [
    el("div.far", {}, far.map(seat)),
    el("div.middle", {}, el("span.standing", {}, game.standing(view, how.say), game.facts?.(view, how.say)), game.track?.(view)),
    game.shared?.(view).map((row) => drawRow(row, null, how)),
    el("div.near", {}, seat(near)),
  ];
}

function drawRow(row, player, how) {
  const pieces = row.pieces.map((piece) => drawPiece(piece, how));
  const nodes = how.rowOf ? how.rowOf(row, player, pieces) : pieces;
  return nodes && el("div.row", {
    class: [row.inHand && "hand", row.slim && "slim"],
    role: "group",
    "aria-label": `${player == null ? "The" : how.say.owner(player)} ${row.zone}`,
    "data-zone": row.zone,
    "data-label": row.label,
    "data-heading": row.inHand ? row.heading ?? "hand" : null,
  }, nodes);
}

function drawSeat(seat, player, isToAct, how) {
  const row = (each) => drawRow(each, player, how);
  const trays = seat.rows.filter((each) => each.isTray).map(row).filter(Boolean);
  const pile = ({ label, cards }) =>
    el(how.onPile ? "button.pile" : "span.pile", {
      "data-key": `pile-${player}-${label}`,
      onclick: how.onPile && ((event) => how.onPile(`${how.say.owner(player)} ${label}`, cards, event.currentTarget)),
    }, `${label} `, el("b", {}, cards.length));
  return el("section.seat", { class: [isToAct && "to-act"], "data-player": player, "aria-label": how.say.player(player) },
    seat.rows.filter((each) => !each.inHand && !each.isTray).map(row),
    trays.length > 0 && el("div.trays", {}, trays),
    el("div.bar", {},
      el("div.who", {}, el("span.player", {}, how.say.player(player)), el("div.piles", {}, seat.piles.map(pile))),
      el("div.leaders", {}, seat.leaders.map((piece) => drawPiece(piece, how))),
      drawMeter(seat.meter)),
    seat.rows.filter((each) => each.inHand).map(row));
}

function drawMeter(meter) {
  if (meter?.value == null) return el("div.meter", {}, meter?.note);
  if (meter.of == null) return el("div.meter", {}, el("span", {}, el("b.coin", {}, meter.value), ` ${meter.label}`));
  const pips = Array.from({ length: Math.min(20, Math.max(meter.value, meter.of)) }, (_, at) =>
    el("i", { class: [at < meter.value && "full"] }));
  return el("div.meter", {},
    el("span", {}, el("b", {}, `${meter.value}/${meter.of}`), ` ${meter.label}`),
    el("span.pips", { "aria-hidden": "true" }, pips),
    meter.note && el("span.note", {}, meter.note));
}

// In play, the tags say which keywords a card has now.
const PRINTED_KEYWORDS = /^([A-Z][a-z]+( [A-Z][a-z]+|(, [a-z]+)+)?\.( |$))+/;

const faceIn = (faces, piece) => (!piece.isPlayer && own(faces, piece.name)) || {};
const isMarkOn = (mark, piece) => (mark.id == null ? piece.isPlayer && mark.player === piece.player : mark.id === piece.id);
const notesOn = (piece, say, face) => (piece.notes?.(say, face) ?? []).filter(Boolean).map((note) => el("span", {}, note));

function drawPiece(piece, how) {
  if (!piece) return el("div.piece.back", { role: "img", "aria-label": "A hidden card" });
  const [name, face] = [how.say.name(piece), faceIn(how.faces, piece)];
  const marks = (how.marks ?? []).filter((mark) => isMarkOn(mark, piece));
  const number = how.say.number(piece.id);
  const spoken = [name, ...piece.stats.map((stat) => `${stat.label} ${stat.value}`), ...piece.tags, piece.banner].filter(Boolean);
  const point = how.onPoint && (() => how.onPoint(piece));
  const node = el("div.piece", {
    class: [piece.shape, ...(how.states?.(piece) ?? []), marks.length && "marked"],
    "data-id": piece.id,
    "data-tags": piece.tags.join(" "),
    "data-tone": piece.tone,
    "data-aims": piece.aims?.join(" ") || null,
  },
    el(how.onPiece ? "button.body" : "div.body", {
      "data-key": how.onPiece && `piece-${piece.id}`,
      "aria-label": how.onPiece && spoken.join(", "),
      title: [name, face.text].filter(Boolean).join("\n"),
      onclick: how.onPiece && ((event) => how.onPiece(piece, event.currentTarget)),
      onpointerenter: point,
      onfocus: point,
    },
      el("span.art", { "aria-hidden": "true" }, piece.figure ?? (number != null && `#${number}`)),
      el("span.name", {}, name),
      piece.notes && el("span.notes", {}, notesOn(piece, how.say, face)),
      el("span.tags", {}, piece.tags.join(" · ")),
      el("span.text", {}, piece.shape === "unit" && !piece.hasWholeText ? face.text?.replace(PRINTED_KEYWORDS, "") : face.text)),
    piece.banner && el("span.banner", { class: [piece.tone] }, piece.banner),
    piece.stats.map((stat) => drawStat(piece, stat, face, how)),
    el("span.marks", {}, marks.filter((mark) => mark.text).map((mark) => el("span.mark", { class: [mark.tone] }, mark.text))));
  node.style.setProperty("--hue", piece.isPlayer ? 195 + piece.player * 140 : hueOf(piece.role ? `${piece.player}${piece.name}` : piece.name));
  node.style.setProperty("--longest-word", longestWord(name));
  return piece.carries?.length ? el("div.laden", {}, node, piece.carries.map((each) => drawPiece(each, how))) : node;
}

function drawStat(piece, stat, face, how) {
  const printed = own(face, stat.key);
  const change = typeof printed === "number" ? Math.sign(stat.value - printed) * (stat.lowIsGood ? -1 : 1) : 0;
  const tone = stat.value < stat.max || change < 0 ? "worse" : change > 0 && "better";
  return el(how.onStat ? "button.stat" : "span.stat", {
    class: [...(stat.classes ?? [stat.key]), tone],
    "data-label": stat.label,
    "data-key": how.onStat && `stat-${piece.id}-${stat.key}`,
    "aria-label": how.onStat && `${how.say.name(piece)}: ${stat.label} ${stat.value}. Why?`,
    onclick: how.onStat && ((event) => how.onStat(piece, stat, event.currentTarget)),
  }, stat.value, stat.key === "cost" && face.x && "+X");
}

/** Pointing at a card's name in a sentence lights the card up. */
addEventListener("pointerover", (event) => {
  const id = event.target.closest?.("[data-mention]")?.dataset.mention;
  for (const piece of document.querySelectorAll(".piece[data-id]")) {
    piece.classList.toggle("mentioned", piece.dataset.id === id);
  }
});
