// The small window that opens on a card, a stat or a pile.

const inspector = byId("inspector");
let inspected = null;

function inspect(anchor, title, ...content) {
  const wasOpen = inspected === anchor;
  closeInspector();
  if (wasOpen) return;
  inspected = anchor;
  const close = el("button.close", { "aria-label": "Close", onclick: closeInspector }, "×");
  fill(inspector, el("div.masthead", {}, el("b", {}, title), close), content).hidden = false;
  const [from, size] = [anchor.getBoundingClientRect(), inspector.getBoundingClientRect()];
  const left = Math.min(from.left + from.width / 2 - size.width / 2, root.clientWidth - size.width - 8);
  const top = from.bottom + size.height + 16 < innerHeight ? from.bottom + 8 : from.top - size.height - 8;
  inspector.style.left = `${Math.max(8, left) + scrollX}px`;
  inspector.style.top = `${Math.max(8, top) + scrollY}px`;
  inspector.focus({ preventScroll: true });
}

function closeInspector() {
  if (inspector.contains(document.activeElement)) inspected.focus({ preventScroll: true });
  inspector.hidden = true;
  inspected = null;
}

addEventListener("pointerdown", ({ target }) => {
  if (inspected && !inspector.contains(target) && !inspected.contains(target)) closeInspector();
});

const SIGNS = { add: "+", subtract: "−", multiply: "×", set: "set to " };
const signed = (amount) => (amount < 0 ? `−${-amount}` : `+${amount}`);

/** A stat as a sum: what is printed, each contribution in order, and what is left to account for. */
function drawWorking(piece, stat, stop, face, say) {
  const plan = gameOf(stop.view).working(piece, stat, stop.view);
  if (!plan) return el("p.quiet", {}, "This is a plain count, which nothing contributes to.");
  const told = stop.explain?.find((each) => each.id === piece.id && each.stat === plan.stat);
  const printed = told?.printed ?? own(face, stat.key) ?? plan.whole ?? stat.value;
  const line = (what, change, value) => el("tr", {}, el("th", {}, what), el("td", {}, change), el("td", {}, value));
  const lines = [line(piece.role ? "Its own" : "Printed", "", printed)];
  let value = printed;
  for (const each of told?.contributions ?? []) {
    const sign = own(SIGNS, each.operation) ?? `${each.operation} `;
    const change = each.operation === "add" ? signed(each.amount) : `${sign}${each.amount}`;
    lines.push(line([say.card(each.source), el("small", {}, ` ${own(plan.kinds, each.kind) ?? each.kind}`)], change, (value = each.value)));
  }
  const whole = plan.whole ?? value;
  if (whole !== value) lines.push(line("Not explained", signed(whole - value), whole));
  if (stat.value !== whole) lines.push(line(plan.rest, signed(stat.value - whole), stat.value));
  return [
    el("table.working", {}, lines),
    whole !== value && el("p.quiet", {}, prose(whyUnexplained(stop))),
  ];
}

function whyUnexplained(stop) {
  if (gameOf(stop.view).isPlain) return "An engine that has the optional call `explain` can say where this comes from.";
  const cause = stop.explain ? "Your engine's `explain` leaves this out." : "Your engine has no working `explain`, which is module 08's optional stage.";
  return `${cause} To have the reference explain it, add \`--reference\` to \`repro\` or \`scenario\`.`;
}

function drawFace(piece, face, say) {
  const kind = [face.class, face.tribe, face.type].filter(Boolean).join(" ");
  return [
    el("p.quiet", {}, kind || piece.zone),
    face.text && el("p", {}, face.text),
    notesOn(piece, say, face).map((note) => el("p", {}, note)),
    piece.tags.length > 0 && el("p", {}, `Now: ${piece.tags.join(", ")}`),
  ];
}

function drawPile(cards, say) {
  return cards.length ? el("ol.cards", {}, cards.map((card) => el("li", {}, say.card(card?.id)))) : el("p.quiet", {}, "Empty.");
}
