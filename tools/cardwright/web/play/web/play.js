// Playing: asks the server, shows each move as it lands, and turns clicks into actions.

// In milliseconds at a steady pace.
const PAUSES = { announce: 900, impact: 750, settle: 450 };
// How far the pieces shrink, in turn, before the whole table is zoomed out.
const FITS = [1, 0.9, 0.8, 0.7, 0.6];
const UNREACHABLE = "The game's server has stopped. Run `cardwright play` again.";
const ROLES = [["picked", "picked"], ["target", "can be picked"], ["acting", "picked"], ["ready", "playable"]];

let state = null;
let game, say;
// The view on the table, which lags behind the state's while a move is being shown.
let shown = null;
let scene = {};
let intent = null;
let picks = new Set();
// Attackers or blockers that have been picked. The engine hears of them only once they are confirmed.
let declared = [];
let refusal = null;
let isBusy = false;
let isDealing = false;
let isPutAside = false;
// Ends the pause that is running.
let hurry = () => {};
// What the player was last asked, so that the focus moves on only when that changes.
let lastAsked = null;
// The id of the piece whose text is shown.
let detailed = null;

const faceOf = (piece) => faceIn(state.faces, piece);
const actionsOf = (piece) => state.actions.filter((action) => game.actor(action) === piece.id);
const probeOf = (piece) => game.probe(piece, state.you, shown, state.actions);
const isDeclared = (piece) => declared.some((action) => game.actor(action) === piece.id);
const viewAsDeclared = () => (declared.length ? game.withDeclared(shown, declared) : shown);
const pace = () => (isDealing ? 0 : Number(byId("pace").value));
const pause = (name, share = 1) => new Promise((done) => setTimeout((hurry = done), PAUSES[name] * share * pace()));

function fillPanel(id, ...content) {
  const panel = fill(byId(id), content);
  panel.hidden = !panel.hasChildNodes();
  showLatestMoves();
}

const showLatestMoves = () => (byId("log").scrollTop = byId("log").scrollHeight);

/** On a narrow screen the whole log, the goal and one's own cards open over the table. */
function openSide(isOpen) {
  byId("side").classList.toggle("open", isOpen);
  fill(byId("more"), isOpen ? "Close" : "More").ariaExpanded = isOpen;
  showLatestMoves();
}

const notify = (content) => fillPanel("notice", content, el("button.control", { onclick: () => fillPanel("notice") }, "Close"));

/** The reply has an `error` if the server could not do it. */
const ask = (call, about = null) =>
  fetch(call, { method: "POST", body: JSON.stringify(about), headers: state ? { "X-Moment": state.moment } : {} })
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));

/** Whether to go on. If no new game can be dealt, the one in hand does. */
async function send(call, about) {
  const reply = await ask(call, about);
  if (call === "/new") isDealing = false;
  if (!reply.error) await take(reply);
  else if (call === "/new") notify(drawRefusal({ sentence: reply.error }));
  else refusal = { sentence: reply.error };
  return call === "/new" || (!reply.error && !reply.refusal);
}

/** Makes these calls, each as [call, about], and then lets the game go on until there is something to decide. */
async function run(...calls) {
  if (isBusy) return;
  isBusy = true;
  refusal = null;
  document.body.ariaBusy = true;
  let isSound = true;
  for (const call of calls) {
    isSound = await send(...call);
    // After the last possible attacker or blocker, the server does the passing itself.
    if (!isSound || state.goes_on) break;
  }
  isSound ||= Boolean(state?.goes_on);
  while (isDealing || (isSound && state?.goes_on)) isSound = await send(isDealing ? "/new" : "/go-on");
  isBusy = false;
  document.body.ariaBusy = false;
  draw();
}

const act = (...actions) => run(...actions.map((action) => ["/act", action]));

/** If the bot is moving, `run` deals as soon as the move in hand is shown. */
function newGame() {
  isDealing = true;
  hurry();
  drawPrompt();
  run();
}

async function take(reply) {
  const isAfresh = reply.history !== state?.history;
  const isNewGame = reply.game !== state?.game;
  const moves = reply.moves.slice(isAfresh ? 0 : state.moves.length);
  state = reply;
  game = gameOf(state.view);
  // Nothing here may depend on what this tab has seen, or the log would read otherwise after a reload.
  const triggers = game.triggersAmong?.(state.moves.flatMap((move) => move.events));
  say = speaker({ names: state.names, faces: state.faces, views: [state.view], you: state.you, triggers });
  refusal = reply.refusal;
  if (isAfresh) fill(byId("log"));
  if (isNewGame) welcome();
  if (!isAfresh && !moves.length && !state.crash) return;
  [intent, picks, declared, isPutAside] = [null, new Set(), [], false];
  const eventful = moves.filter((move) => !move.uneventful);
  byId("log").append(...eventful.map((move) => drawMove(move, game, say, state.you)));
  showLatestMoves();
  const isShown = !isAfresh && eventful.length === 1 && pace() > 0;
  if (isShown) await show(eventful[0]);
  const before = shown && !isAfresh ? new Set(piecesIn(shown).map((piece) => `${piece.id} ${piece.zone}`)) : null;
  [shown, scene] = [state.view, { move: scene.move, isOver: true, before }];
  draw();
  if (isShown && state.goes_on) await pause("settle");
  scene = {};
}

function welcome() {
  detailed = null;
  byId("game").textContent = `seed ${state.game}`;
  const isNarrated = byId("log").classList.toggle("narrated", Boolean(state.moves[0]?.events.some((event) => event.line)));
  if (isNarrated) byId("log-title").textContent = "The engine's action log";
  fill(byId("detail"), drawGoal(state.guide), el("p.quiet", {}, "New to this? Open ", el("b", {}, "How to play"), ". Point at a card, or tap it, to read it here."));
  fillPanel("goal", drawGoal(state.guide));
  fillPanel("dealt", drawWritten(state.written), drawLeftOut(state.left_out));
  fillPanel("notice");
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
  showDetail(piece);
  if (isBusy) return;
  if (askedAt() === "table") {
    const isOffered = shown.choice.options.some(({ id }) => id === piece.id);
    return isOffered ? pick(piece.id) : run(["/why-not", { action: "choose", player: state.you, cards: [piece.id] }]);
  }
  const question = intent?.question;
  if (question?.onTable && question.values.includes(piece.id)) return answer(question, piece.id);
  if (intent?.piece.id === piece.id) return question ? cancel() : commit(intent.action);
  const candidates = actionsOf(piece);
  // Clicking another piece of one's own that can act is a change of mind, and not a bad aim.
  if (question?.onTable && !candidates.length) return run(["/why-not", { ...intent.action, [question.key]: piece.id }]);
  refusal = intent = null;
  if (isDeclared(piece)) declared = declared.filter((action) => game.actor(action) !== piece.id);
  else if (candidates.length) intent = new Intent(piece, candidates, shown, faceOf(piece));
  else if (!state.crash && probeOf(piece)) return run(["/why-not", probeOf(piece)]);
  if (intent && !intent.question && game.isDeclaration?.(intent.action)) return commit(intent.action);
  draw();
}

function answer(question, value) {
  refusal = null;
  intent.answer(question, value);
  return intent.question ? draw() : commit(intent.action);
}

function commit(action) {
  if (!game.isDeclaration?.(action)) return act(action);
  [intent, declared] = [null, [...declared, action]];
  draw();
}

const askedAt = () => shown && state.actions.length > 0 && !scene.move && placeOfChoice(shown, state.you);

function pick(value) {
  [picks, refusal] = [toggled(picks, value, shown.choice), null];
  const action = wantsJustOne(shown.choice) && askedAt() !== "sheet" && answerWith(picks, state.actions);
  return action ? act(action) : draw();
}

/** Takes back the last thing that is not yet confirmed. */
async function cancel() {
  const begun = intent?.piece.id ?? (state?.can_take_back ? shown.choice.source : null);
  if (!intent && state?.can_take_back) await run(["/take-back"]);
  else {
    if (!intent) declared = [];
    intent = refusal = null;
    draw();
  }
  if (begun != null) focusOn([`[data-key="piece-${begun}"]`]);
}

function draw() {
  withFocusMoving(() => keepingFocus(() => {
    drawPrompt();
    if (!state) return;
    drawFittedTable();
    redrawDetail();
    drawSpotlight();
    drawOverlay();
  }));
  const asked = isBusy ? lastAsked : [state?.moment, intent?.piece.id, intent?.question?.key, declared.length, isPutAside].join();
  if (asked !== lastAsked || document.activeElement === document.body) focusOn(isBusy ? ["#prompt"] : NEXT_TO_PICK);
  lastAsked = asked;
}

function drawFittedTable() {
  const table = byId("table");
  const scrolled = table.querySelector(".near .hand")?.scrollLeft;
  fill(table, shown && drawTable(viewAsDeclared(), tableSettings()));
  markForKeyboard(table, ROLES);
  fitTable();
  table.querySelector(".near .hand")?.scrollTo(scrolled, 0);
}

/** Shrinks the pieces until the whole table is in view. */
function fitTable() {
  const table = byId("table");
  table.querySelector(".arrows")?.remove();
  table.style.zoom = 1;
  for (const fit of FITS) {
    table.style.setProperty("--fit", fit);
    table.classList.toggle("tight", fit < 0.85);
    if (isWhole(table)) break;
  }
  zoomOutUntilWhole(table);
  drawArrows(table);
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
    onPoint: pointAt,
    onPile: showPile,
    states: (piece) => [
      !isBusy && !intent && !isDeclared(piece) && actionsOf(piece).length && "ready",
      (intent?.piece.id === piece.id || isDeclared(piece) || (action && game.actor(action) === piece.id)) && "acting",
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

function showDetail(piece) {
  detailed = piece.id;
  fill(byId("detail"), drawDetail(piece, faceOf(piece), say, state.guide)).scrollTop = 0;
}

function showPile(title, cards) {
  detailed = null;
  fill(byId("detail"), drawPileDetail(title, cards, say));
}

/** Its numbers may have changed since it was pointed at. */
function redrawDetail() {
  const piece = shown && detailed != null && piecesIn(shown).find(({ id }) => id === detailed);
  if (piece) fill(byId("detail"), drawDetail(piece, faceOf(piece), say, state.guide));
}

const pointAt = (piece) => isPointedAtByPerson() && showDetail(piece);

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

byId("help").addEventListener("click", async () => {
  const { sections = [] } = await ask("/rules");
  if (state) fill(byId("guide"), drawGuide(state.guide, sections, () => byId("guide").close())).showModal();
});
// It changes nothing, so it need not wait for the bot.
byId("save").addEventListener("click", async () => {
  const { capture, error } = await ask("/capture");
  notify(capture ? drawCapture(capture) : drawRefusal({ sentence: error }));
});
byId("again").addEventListener("click", () => {
  const isUnderWay = state?.moves.length > 3 && !state.crash && state.view.winner == null;
  if (!isUnderWay || confirm("Leave this game unfinished?")) newGame();
});
addEventListener("keydown", (event) => event.key === "Escape" && !isBusy && !byId("guide").open && cancel());
byId("more").addEventListener("click", () => openSide(byId("more").ariaExpanded === "false"));
// Whoever goes on playing wants the table back.
byId("buttons").addEventListener("click", () => byId("side").matches(".open") && openSide(false));
addEventListener("resize", () => {
  fitTable();
  showLatestMoves();
});
// "Pick it again to go ahead" is the one thing that a double click is for.
ignoreDoubleClicks((target) => intent && !intent.question && target.closest(`[data-key="piece-${intent.piece.id}"]`));
run(["/state"]);
