// Playing: asks the server, shows each move as it lands, and turns clicks into actions.

// In milliseconds at a steady pace.
const PAUSES = { announce: 900, impact: 750, settle: 450 };
const VIEWS_REMEMBERED = 2;
const UNREACHABLE = "The game's server has stopped. Run `cardwright play` again.";

let state = null;
let game, say;
// The latest views, for the names of what has left the table.
let views = [];
// The view on the table, which lags behind the state's while a move is being shown.
let shown = null;
let scene = {};
let intent = null;
let picks = new Set();
let refusal = null;
let isBusy = false;
let isPutAside = false;

const faceOf = (piece) => faceIn(state.faces, piece);
const actionsOf = (piece) => state.actions.filter((action) => game.actor(action) === piece.id);
const pace = () => Number(byId("pace").value);
const pause = (name, share = 1) => new Promise((done) => setTimeout(done, PAUSES[name] * share * pace()));

function notify(...content) {
  const notice = fill(byId("notice"), content);
  notice.hidden = !notice.hasChildNodes();
  byId("log").scrollTop = byId("log").scrollHeight;
}

/** Null if the server could not do it, and then the page says why. */
async function ask(call, about = null) {
  const reply = await fetch(call, { method: "POST", body: JSON.stringify(about) })
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));
  if (!reply.error) return reply;
  refusal = { sentence: reply.error };
  return null;
}

/** Makes one call, and then lets the game go on until there is something to decide. */
async function run(call, about) {
  if (isBusy) return;
  isBusy = true;
  refusal = null;
  document.body.ariaBusy = true;
  let reply = await ask(call, about);
  while (reply) {
    await take(reply);
    reply = reply.goes_on && (await ask("/go-on"));
  }
  isBusy = false;
  document.body.ariaBusy = false;
  draw();
}

async function take(reply) {
  const isNewGame = reply.game !== state?.game;
  const moves = reply.moves.slice(isNewGame ? 0 : state.moves.length);
  state = reply;
  game = gameOf(state.view);
  views = [...(isNewGame ? [] : views.slice(-VIEWS_REMEMBERED)), state.view];
  say = speaker({ names: state.names, faces: state.faces, views, you: state.you });
  refusal = reply.refusal;
  if (isNewGame) {
    fill(byId("log"));
    byId("game").textContent = `seed ${state.game}`;
    if (moves[0]?.events.some((event) => event.line)) byId("log-title").textContent = "The engine's action log";
    notify(drawLeftOut(state.left_out));
  }
  if (reply.capture) notify(drawCapture(reply.capture));
  if (!isNewGame && !moves.length && !state.crash) return;
  [intent, picks, isPutAside] = [null, new Set(), false];
  const eventful = moves.filter((move) => !move.uneventful);
  byId("log").append(...eventful.map((move) => drawMove(move, game, say, state.you)));
  byId("log").scrollTop = byId("log").scrollHeight;
  const isShown = !isNewGame && eventful.length === 1 && pace() > 0;
  if (isShown) await show(eventful[0]);
  const before = new Set(shown && !isNewGame ? piecesIn(shown).map((piece) => `${piece.id} ${piece.zone}`) : []);
  [shown, scene] = [state.view, { move: scene.move, isOver: true, before }];
  draw();
  if (isShown && state.goes_on) await pause("settle");
  scene = {};
}

/** On the table as it was: who does what to whom, and then what comes of it. */
async function show(move) {
  const { action, events } = move;
  const isBots = action.player !== state.you;
  scene = { move };
  draw();
  if (isBots) await pause("announce", game.actor(action) == null ? 0.6 : 1);
  scene.marks = events.flatMap(game.marks).filter((mark) => mark.text && piecesIn(shown).some((piece) => isMarkOn(mark, piece)));
  if (!scene.marks.length) return;
  draw();
  await pause("impact", isBots ? 1 : 0.7);
}

function onPiece(piece) {
  if (isBusy) return;
  if (askedAt() === "table") {
    const isOffered = shown.choice.options.some(({ id }) => id === piece.id);
    return isOffered ? pick(piece.id) : run("/why-not", { action: "choose", player: state.you, cards: [piece.id] });
  }
  const question = intent?.question;
  if (question?.onTable && question.values.includes(piece.id)) return answer(question, piece.id);
  if (intent?.piece.id === piece.id) return question ? cancel() : run("/act", intent.action);
  const candidates = actionsOf(piece);
  // Clicking another piece of one's own that can act is a change of mind, and not a bad aim.
  if (question?.onTable && !candidates.length) return run("/why-not", { ...intent.action, [question.key]: piece.id });
  refusal = null;
  intent = candidates.length ? new Intent(piece, candidates, shown, faceOf(piece)) : null;
  const probe = !intent && !state.crash && game.probe(piece, state.you, shown);
  if (probe) return run("/why-not", probe);
  if (intent && !intent.question && game.needsNoConfirming?.(intent.action)) return run("/act", intent.action);
  draw();
  focusOnAnswers();
}

function answer(question, value) {
  refusal = null;
  intent.answer(question, value);
  if (!intent.question) return run("/act", intent.action);
  draw();
  focusOnAnswers();
}

const askedAt = () => shown && state.actions.length > 0 && !scene.move && placeOfChoice(shown, state.you);

function pick(value) {
  [picks, refusal] = [toggled(picks, value, shown.choice), null];
  const action = wantsJustOne(shown.choice) && askedAt() !== "sheet" && answerWith(picks, state.actions);
  return action ? run("/act", action) : draw();
}

function cancel() {
  const key = intent && `piece-${intent.piece.id}`;
  intent = refusal = null;
  draw();
  document.querySelector(`[data-key="${key}"]`)?.focus({ preventScroll: true });
}

/** For someone who is using the keyboard. */
function focusOnAnswers() {
  if (!document.activeElement.matches(":focus-visible") && document.activeElement !== document.body) return;
  document.querySelector(".gap:last-child, .target .body, #buttons .answer")?.focus({ preventScroll: true });
}

function draw() {
  keepingFocus(() => {
    if (state) {
      fill(byId("table"), shown && drawTable(shown, tableSettings()));
      drawArrows(byId("table"));
      drawSpotlight();
      drawOverlay();
    }
    drawPrompt();
  });
}

function tableSettings() {
  const question = intent?.question;
  const action = scene.isOver ? null : scene.move?.action;
  const offered = askedAt() === "table" ? shown.choice.options.map(({ id }) => id) : question?.onTable ? question.values : [];
  const gap = (at) =>
    el("button.gap", { "aria-label": `Place ${at + 1} in the row`, onclick: () => isBusy || answer(question, at) }, "+");
  const settings = {
    say,
    faces: state.faces,
    near: state.you,
    marks: scene.marks,
    onPiece,
    onPoint: showDetail,
    onPile: (title, cards) => fill(byId("detail"), drawPileDetail(title, cards, say)),
    states: (piece) => [
      !isBusy && !intent && actionsOf(piece).length && "ready",
      (intent?.piece.id === piece.id || (action && game.actor(action) === piece.id)) && "acting",
      offered.includes(piece.id) && (picks.has(piece.id) ? "picked" : "target"),
      (action?.target === piece.id || action?.cards?.includes(piece.id)) && "aimed-at",
      scene.before?.has(`${piece.id} ${piece.zone}`) === false && "arriving",
    ],
    rowOf(row, player, nodes) {
      if (row.slim && !nodes.length) return null;
      if (player === state.you && row.inHand) return [nodes, castableElsewhere().map((piece) => drawPiece(piece, settings))];
      if (player !== state.you || question?.gapsIn !== row.zone) return nodes;
      return [gap(0), nodes.map((node, at) => [node, gap(at + 1)])];
    },
  };
  return settings;
}

/** A card in a pile that has a legal action is shown at the end of the hand. */
function castableElsewhere() {
  const { piles } = game.seat(shown, state.you);
  // A deck is never shown, so a card that can be played from there is known only by its action.
  const pileOf = (id) => piles.find(({ cards }) => cards.some((card) => card?.id === id))?.label ?? "deck";
  const ids = new Set(state.actions.map((action) => action.card).filter((id) => id != null && !isOnTable(id, state.view)));
  return [...ids].filter((id) => !isOnTable(id, shown)).map((id) => ({ ...printedPiece(id, state.names[id], state.faces), banner: pileOf(id) }));
}

const showDetail = (piece) => fill(byId("detail"), drawDetail(piece, faceOf(piece), say));

/** The card that the bot is playing, which was hidden until now. */
function drawSpotlight() {
  const action = scene.move?.action;
  const id = action && action.player !== state.you ? game.actor(action) : null;
  if (scene.isOver || String(id) === byId("spotlight").dataset.id) return;
  const isFromHiding = id != null && own(state.names, id) && !isOnTable(id, shown);
  const piece = isFromHiding && printedPiece(id, state.names[id], state.faces);
  byId("spotlight").dataset.id = id;
  fill(byId("spotlight"), piece && drawPiece(piece, { say, faces: state.faces }));
  if (piece) showDetail(piece);
}

const control = (label, onclick, kind = "", more = {}) =>
  el(`button.control${kind}`, { "data-key": `control-${label}`, onclick: () => isBusy || onclick(), ...more }, label);

function drawPrompt() {
  const question = intent?.question;
  let [message, buttons] = ["", []];
  if (scene.move) {
    message = el("b.sentence", {}, sentencesOf(scene.move, game, say)[0]);
  } else if (intent) {
    const reminder = !question?.label && el("p.quiet", {}, intent.face.text);
    message = [el("b", {}, intent.piece.name), ": ", question?.prompt ?? "Ready. Click it again to go ahead.", reminder];
    if (!question) buttons = [control(game.button(intent.action, shown), () => run("/act", intent.action), ".primary.answer")];
    else if (question.label) buttons = question.values.map((value) => control(question.label(value), () => answer(question, value), ".primary.answer"));
    else if (question.onTable) buttons = question.values.filter((id) => !isOnTable(id, shown)).map((id) => control(state.names[id], () => answer(question, id), ".primary.answer"));
    buttons.push(control("Cancel", cancel));
  } else if (isPutAside) {
    message = state.crash && "The game has stopped.";
    buttons = [control("Back", () => putAside(false), ".primary")];
  } else if (state?.crash) {
    message = "The game has stopped.";
  } else if (state && askedAt()) {
    if (askedAt() !== "sheet") [message, buttons] = choicePrompt();
  } else if (state?.actions.length && !shown.choice) {
    const plain = state.actions.filter((action) => game.actor(action) == null);
    const hasMore = plain.length < state.actions.length;
    const [lead, advice] = game.advice?.(shown, say) || ["Your move. ", hasMore ? "Pick a card that glows." : "There is nothing more that you can do."];
    message = [el("b", {}, lead), advice];
    buttons = plain.map((action) => control(game.button(action, shown), () => run("/act", action), hasMore ? "" : ".primary"));
    const pass = game.hasPriority?.(shown) && plain.find(({ action }) => action === "pass");
    if (pass) buttons.push(control("Pass until something happens", () => run("/wait", pass)));
  }
  fill(byId("message"), refusal ? drawRefusal(refusal) : message || (shown && game.standing(shown, say)));
  fill(byId("buttons"), buttons);
}

function choicePrompt() {
  const { choice } = shown;
  const name = own(state.names, choice.source);
  const face = own(state.faces, name) ?? {};
  const place = askedAt();
  const message = [
    name && [el("b", {}, name), ": "],
    place === "yes or no" ? "Do you want to?" : (game.prompt?.(choice) ?? `Pick ${howMany(choice)}.`),
    choice.about !== "modes" && el("p.quiet", {}, askedBecause()),
  ];
  const answerOf = (values) => () => run("/act", answerWith(new Set(values), state.actions));
  if (place === "yes or no") return [message, [control("Yes", answerOf([choice.source]), ".primary.answer"), control("No", answerOf([]), ".answer")]];
  const isAtOnce = wantsJustOne(choice);
  const number = (value) =>
    control(game.numberLabel(value, choice, face), () => pick(value), isAtOnce ? ".primary.answer" : ".answer", { "aria-pressed": !isAtOnce && `${picks.has(value)}` });
  const confirm = control("Confirm", answerOf(picks), ".primary.confirm", { disabled: !answerWith(picks, state.actions) });
  return [message, [(choice.numbers ?? []).map(number), !isAtOnce && confirm]];
}

function putAside(value) {
  isPutAside = value;
  draw();
}

function drawOverlay() {
  const content = !isBusy && !isPutAside && overlayContent();
  const overlay = byId("overlay");
  const opens = content && overlay.hidden;
  fill(overlay, content && el("div.panel.sheet", { role: "dialog", "aria-label": "The game is waiting", class: [state.crash && "crash"] }, content));
  overlay.hidden = !content;
  if (opens) overlay.querySelector("button").focus({ preventScroll: true });
}

function overlayContent() {
  const look = shown && control("Look at the table", () => putAside(true));
  const again = control("New game", () => run("/new"), ".primary");
  if (state.crash) {
    return [drawCrash(state.crash), el("div.actions", {}, look, again), el("p.quiet", {}, "A new game loads your code afresh.")];
  }
  if (shown.winner != null) return [el("h1.outcome", {}, game.standing(shown, say)), el("div.actions", {}, look, again)];
  if (askedAt() !== "sheet") return null;
  const { choice } = shown;
  const option = ({ id, name }) => {
    const how = { say, faces: state.faces, onPiece: () => pick(id), onPoint: showDetail, states: () => [picks.has(id) && "picked"] };
    const node = drawPiece(printedPiece(id, name, state.faces), how);
    Object.assign(node.firstChild, { ariaPressed: picks.has(id) }).dataset.key = `option-${id}`;
    return node;
  };
  const action = answerWith(picks, state.actions);
  const label = !state.mulligan ? "Confirm" : picks.size ? `Swap ${counted(picks.size, "card")}` : "Keep them all";
  return [
    el("h1", {}, state.mulligan ? "Your opening hand" : (game.prompt?.(choice) ?? `Pick ${howMany(choice)}`)),
    el("p.quiet", {}, state.mulligan ? "Pick any cards that you would like to swap." : askedBecause()),
    el("div.options", {}, choice.options.map(option)),
    el("div.actions", {}, look, control(label, () => run("/act", action), ".primary", { disabled: !action })),
  ];
}

/** The text of the card that asks. Where a game does not say, it is one that has just triggered, or the last one used. */
function askedBecause() {
  const { source } = shown.choice;
  if (source !== undefined) {
    const face = own(state.faces, own(state.names, source));
    return game.askingText?.(shown, face) ?? face?.text;
  }
  const cause = state.moves.at(-1)?.events.at(-2);
  const lastUsed = state.moves.map(({ action }) => action && game.actor(action)).findLast((id) => id != null);
  const name = own(state.names, cause?.event === "Triggered" ? cause.source : lastUsed);
  const text = own(state.faces, name)?.text;
  return text && `After ${name}: ${text}`;
}

byId("save").addEventListener("click", () => run("/capture"));
byId("again").addEventListener("click", () => {
  const isUnderWay = state?.moves.length > 3 && state.actions.length > 0;
  if (!isUnderWay || confirm("Leave this game unfinished?")) run("/new");
});
addEventListener("keydown", (event) => event.key === "Escape" && !isBusy && cancel());
run("/state");
