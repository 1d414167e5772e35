// The viewer: moves between the stops of a story, and redraws.

const story = unpack(JSON.parse(byId("data").textContent));
const views = [...new Set(story.steps.flatMap((step) => [step, ...step.moments]).map((each) => each.view))].filter(Boolean);
const game = gameOf(views[0]);
const say = speaker({ names: story.names, numbers: story.numbers, faces: story.faces, views });
const everyStop = stopsOf(story, game);
const failure = story.verdict && (everyStop.find((stop) => stop.moment && stop.eventNumber === story.verdict.event) ?? everyStop.at(-1));
// The last stop is kept too, since it alone has the table as it ends.
const fewerStops = game.isFormality ? folded(everyStop, game, (stop) => stop === failure || stop === everyStop.at(-1)) : everyStop;
const originalOf = (stop) => stop.original ?? stop;
let [stops, entries, failedAt, now] = [[], [], 0, 0];

// A row that is empty throughout takes no room. Any other keeps its room, so the table holds still.
const usedRows = new Set(
  views.flatMap(rowsIn).filter(([, row]) => row.pieces.length).map(([player, row]) => `${player} ${row.zone}`));

function list(wanted) {
  stops = wanted;
  entries = drawLog(stops, game, say, goTo);
  failedAt = stops.findIndex((stop) => originalOf(stop) === failure);
  entries[failedAt]?.classList.add("failing");
  fill(byId("log"), entries);
  byId("slider").max = stops.length - 1;
}

function showEveryPass(isWanted) {
  const place = everyStop.indexOf(originalOf(stops[now]));
  const upToHere = new Set(everyStop.slice(0, place + 1));
  list(isWanted ? everyStop : fewerStops);
  goTo(stops.findLastIndex((stop) => upToHere.has(originalOf(stop))));
}

function goTo(wanted) {
  closeInspector();
  now = Math.max(0, Math.min(stops.length - 1, wanted));
  const stop = stops[now];
  keepingFocus(() => fill(byId("table"), tableAt(stop)));
  fitTable();
  fill(byId("caption"), sentenceOf(stop, game, say), stop.isLate && el("small", {}, "The table is shown as it stands after the whole action."));
  const waiting = (stop.waiting ?? []).map((each) => el("li", {}, el("span.sentence", {}, game.trigger(each, say))));
  fill(byId("waiting"), waiting.length ? waiting : el("li.quiet.none", {}, "None"));
  for (const [at, entry] of entries.entries()) {
    entry.classList.toggle("later", at > now);
    entry.classList.toggle("cause", stops[at] === stop.parent);
    entry.ariaCurrent = at === now ? "step" : null;
  }
  reveal(byId("log"), entries[now]);
  byId("slider").value = now;
  byId("count").textContent = `${now + 1} / ${stops.length}`;
  for (const id of ["first", "back"]) byId(id).ariaDisabled = now === 0;
  for (const id of ["next", "last"]) byId(id).ariaDisabled = now === stops.length - 1;
}

/** Shrinks the table until it is all in view. It holds that size, so as not to jump. */
function fitTable() {
  const table = byId("table");
  if (!isWhole(table)) table.classList.add("tight");
  zoomOutUntilWhole(table);
  drawArrows(table);
}

function refitTable() {
  byId("table").style.zoom = 1;
  byId("table").classList.remove("tight");
  fitTable();
  reveal(byId("log"), entries[now]);
}

function tableAt(stop) {
  if (!stop.view) return el("p.quiet.unseen", {}, "The engine gave no view here that fits the contract.");
  const action = stop.moment ? null : stop.step.action;
  const faceOf = (piece) => faceIn(story.faces, piece);
  return drawTable(stop.view, {
    say,
    faces: story.faces,
    marks: stop.moment && game.marks(stop.moment.event),
    states: ({ id }) => (action ? [game.actor(action) === id && "acting", action.target === id && "aimed-at", stop.parent && action.cards?.includes(id) && "aimed-at"] : []),
    rowOf: (row, player, nodes) => (usedRows.has(`${player} ${row.zone}`) ? nodes : null),
    onPiece: (piece, anchor) => inspect(anchor, say.name(piece), drawFace(piece, faceOf(piece), say)),
    onStat: (piece, stat, anchor) =>
      inspect(anchor, `${say.name(piece)}: ${stat.label} ${stat.value}`, drawWorking(piece, stat, stop, faceOf(piece), say)),
    onPile: (title, cards, anchor) => inspect(anchor, title, drawPile(cards, say)),
  });
}

function goToFailure() {
  goTo(failedAt);
  byId("replay").scrollIntoView();
}

function goToAction(direction) {
  let at = now + direction;
  while (stops[at]?.parent) at += direction;
  goTo(at);
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = (direction) => (event.shiftKey ? goToAction(direction) : goTo(now + direction));
  const respond = own({
    ArrowLeft: () => step(-1),
    ArrowRight: () => step(1),
    Home: () => goTo(0),
    End: () => goTo(stops.length),
    Escape: closeInspector,
    d: story.verdict && goToFailure,
  }, event.key.length === 1 ? event.key.toLowerCase() : event.key);
  if (!respond) return;
  event.preventDefault();
  respond();
}

list(fewerStops);
fill(byId("title"), story.title.split(/(?<=_)/).map((part) => [part, el("wbr")]));
fill(byId("about"), prose(story.about));
if (story.verdict) {
  root.classList.add("failed");
  const verdict = fill(byId("verdict"), drawVerdict(story.verdict, stops.length > 0 && goToFailure));
  verdict.hidden = byId("difference-key").hidden = false;
  const first = verdict.querySelector(".differs");
  if (first) reveal(verdict.querySelector(".sides"), first);
}
if (stops.length) {
  byId("unfold").hidden = fewerStops.length === everyStop.length;
  byId("unfold").addEventListener("change", (event) => showEveryPass(event.target.checked));
  if (stops.some((stop) => stop.parent?.moment)) byId("log-title").textContent = "Log: what caused what";
  byId("queue").hidden = !stops.some((stop) => stop.waiting?.length);
  byId("slider").addEventListener("input", (event) => goTo(Number(event.target.value)));
  byId("first").addEventListener("click", () => goTo(0));
  byId("back").addEventListener("click", () => goTo(now - 1));
  byId("next").addEventListener("click", () => goTo(now + 1));
  byId("last").addEventListener("click", () => goTo(stops.length));
  byId("untraced").hidden = game.isPlain || !stops.some((stop) => stop.moment) || stops.some((stop) => stop.waiting);
  addEventListener("keydown", onKey);
  addEventListener("resize", refitTable);
  goTo(story.verdict ? failedAt : 0);
} else {
  for (const id of ["controls", "story", "help"]) byId(id).hidden = true;
  fill(byId("table"), el("p.quiet.unseen", {}, "No game was started, so there is nothing to step through."));
}
