// What stands beside the table or over it: a card in full, the log, a refusal, a crash.

function drawDetail(piece, face, say, guide) {
  const kind = [face.class, face.tribe, face.type].filter(Boolean).join(" ");
  const known = piece.stats.length ? piece.stats : printedStats(face);
  const stats = known.map((stat) => `${stat.label} ${stat.value}${stat.value < stat.max ? ` of ${stat.max}` : ""}`);
  const text = withoutKeywordLine(face.text ?? "", guide);
  // A unit's tags say which of its printed keywords it still has.
  const explained = [...piece.tags, piece.shape === "unit" ? text : face.text, ...known.map((stat) => stat.label), face.type, titled(piece.zone ?? "")];
  return [
    el("p", {}, el("b", {}, say.name(piece)), " ", el("small", {}, [kind, ...stats, ...piece.tags.filter((tag) => tag !== piece.name && !isKeyword(tag, guide))].filter(Boolean).join(" · "))),
    el("p", {}, text),
    notesOn(piece, say, face).map((note) => el("p.quiet", {}, note)),
    drawEntries(entriesFor(explained, guide)),
  ];
}

const printedStats = (face) => face.stats ? declaredStats(face, face.stats) : statsOf(face, ["cost", "attack", "health", "durability", "power"].filter((key) => typeof face[key] === "number"));

/** A card as printed, for one that is not on the table. */
const printedPiece = (id, name, faces) => ({ id, name, shape: "card", tags: [], stats: printedStats(own(faces, name) ?? {}) });

/** The deed, and then what came of it. A pass is no deed, a discard speaks for itself, and an engine's own lines come first. */
function sentencesOf({ action, choice, events }, game, say) {
  if (!action) return ["The cards are dealt"];
  const told = events.filter((event) => event.line || !game.isRoutine(event)).map((event) => event.line ?? game.event(event, say));
  const isGivenUp = (id) => events.some((event) => event.id === id && event.event === "Discarded");
  const needsNoDeed = events.some((event) => event.line) || (action.action === "pass" && told.length) || (action.cards?.length && action.cards.every(isGivenUp));
  return needsNoDeed ? told : [game.action(action, say, choice), ...told];
}

function drawMove(move, game, say, you) {
  const [deed, ...results] = sentencesOf(move, game, say);
  const whose = move.action?.action === "pass" ? "nobodys" : move.action?.player === you && "yours";
  return el("li.move", { class: [whose, move.events.some(({ event }) => event === "TurnStarted") && "starts-a-turn"] },
    el("span.sentence.deed", {}, deed),
    results.map((each) => el("span.sentence.result", {}, each)));
}

const drawPileDetail = (title, cards, say) =>
  [el("p", {}, el("b", {}, title)), el("p", {}, cards.some(Boolean) ? listed(cards.map((card) => card?.id), say) : counted(cards.length, "card"))];

function drawRefusal(refusal) {
  return el("div.refusal", {},
    el("b", { title: refusal.code && `${refusal.code}: ${refusal.message}` }, prose(refusal.sentence)),
    refusal.rule && el("details", {}, el("summary", {}, "Rule ", el("code", {}, refusal.rule)), el("p", {}, prose(refusal.text))));
}

function drawCapture(capture) {
  const unbroken = capture.command.split(/( )/).map((word) => (word === " " ? word : el("span", {}, word)));
  return [el("p", {}, "The game so far is saved. To replay it:"), el("pre.command", {}, unbroken)];
}

const CRASHES = {
  crashed: "The engine crashed",
  "timed-out": "The engine hung",
  "not-started": "The engine has not got that far yet",
};

function drawCrash(crash) {
  const frame = ({ file, line, function: name, code }) =>
    el("li", {}, el("code.place", {}, `${file}:${line}`, name && ` in ${name}`), el("pre", {}, code));
  return [
    el("h1", {}, own(CRASHES, crash.status) ?? "The engine broke its contract"),
    el("p.cause", {}, prose(crash.message)),
    crash.frames.length > 0 && [el("h2", {}, "Where, innermost first"), el("ol.frames", {}, crash.frames.map(frame).reverse())],
    crash.printed && [el("h2", {}, "It printed"), el("pre", {}, crash.printed)],
    crash.capture ? drawCapture(crash.capture) : el("p", {}, crash.unsaved),
  ];
}

/** `written` has each card of the player's own, with the reason if their deck lacks it. */
function drawWritten(written) {
  const cards = Object.entries(written);
  const [held, lacking] = [cards.filter(([, why]) => !why), cards.filter(([, why]) => why)];
  return [
    held.length > 0 && el("p.held", {}, el("b", {}, "Your own cards in this deck: "), held.map(([name]) => name).join(", ")),
    lacking.length > 0 && el("details.lacking", {},
      el("summary", {}, `Not in your deck: ${lacking.length > 3 ? `${lacking.length} cards of yours` : lacking.map(([name]) => name).join(", ")}`),
      el("ul", {}, lacking.map(([name, why]) => el("li", {}, el("b", {}, name), `: ${why}.`)))),
  ];
}

function drawLeftOut(leftOut) {
  const cards = Object.entries(leftOut);
  return cards.length > 0 && el("details", {},
    el("summary", {}, `Left out: ${counted(cards.length, "card")} that your engine does not support yet`),
    el("ul", {}, cards.map(([name, cause]) => el("li", {}, el("b", {}, name), " ", prose(cause)))));
}
