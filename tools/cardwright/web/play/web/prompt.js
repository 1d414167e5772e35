// What the player is asked: in the line under the table, or on a sheet over it.

const control = (label, onclick, kind = "", more = {}) =>
  el(`button.control${kind}`, { "data-key": `control-${label}`, onclick: () => isBusy || onclick(), ...more }, label);

function drawPrompt() {
  const [message, buttons] = promptContent();
  fill(byId("message"), refusal ? drawRefusal(refusal) : message || (shown && game.standing(shown, say)));
  fill(byId("buttons"), buttons);
}

/** As [message, buttons]. */
function promptContent() {
  const back = isPutAside && control("Back", () => putAside(false), ".primary");
  if (isDealing) return ["Dealing…"];
  if (scene.move) return [el("b.sentence", {}, sentencesOf(scene.move, game, say)[0])];
  if (intent) return intentPrompt();
  if (state?.crash) return ["The game has stopped.", back];
  if (shown?.winner != null) return [[el("b", {}, game.standing(shown, say)), drawEnding(state.ending, say)], back];
  if (!state?.actions.length || isPutAside) return [null, back];
  if (askedAt()) return askedAt() === "sheet" ? [] : choicePrompt();
  return shown.choice ? [] : turnPrompt();
}

function intentPrompt() {
  const { question, piece, face } = intent;
  const option = (label, value) => control(label, () => answer(question, value), ".primary.answer");
  const buttons = !question ? control(game.button(intent.action, shown), () => commit(intent.action), ".primary.answer")
    : question.label ? question.values.map((value) => option(question.label(value), value))
    : question.onTable && question.values.filter((id) => !isOnTable(id, shown)).map((id) => option(state.names[id], id));
  const reminder = !question?.label && el("p.quiet.roomy", {}, face.text);
  return [[el("b", {}, piece.name), ": ", question?.prompt ?? "Pick it again to go ahead.", reminder], [buttons, control("Cancel", cancel)]];
}

function turnPrompt() {
  const view = viewAsDeclared();
  const plain = state.actions.filter((action) => game.actor(action) == null);
  const hasMore = plain.length < state.actions.length;
  const usual = hasMore ? "Pick a card that glows." : plain.length > 1 ? "Choose what to do." : "There is nothing more that you can do.";
  const [lead, advice] = game.advice?.(view, say) || ["Your move. ", usual];
  const buttons = plain.map((action) => control(game.button(action, view), () => act(...declared, action), hasMore && !declared.length ? "" : ".primary"));
  const pass = state.can_wait && plain.find(({ action }) => action === "pass");
  return [[el("b", {}, lead), advice], [
    buttons,
    pass && control("Pass until something happens", () => run(["/wait", pass])),
    declared.length > 0 && control("Cancel", cancel),
  ]];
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
  const answerOf = (values) => () => act(answerWith(new Set(values), state.actions));
  if (place === "yes or no") return [message, [control("Yes", answerOf([choice.source]), ".primary.answer"), control("No", answerOf([]), ".answer")]];
  const isAtOnce = wantsJustOne(choice);
  const number = (value) =>
    control(game.numberLabel(value, choice, face), () => pick(value), isAtOnce ? ".primary.answer" : ".answer", { "aria-pressed": !isAtOnce && `${picks.has(value)}` });
  const confirm = control("Confirm", answerOf(picks), ".primary.confirm", { disabled: !answerWith(picks, state.actions) });
  return [message, [(choice.numbers ?? []).map(number), !isAtOnce && confirm, state.can_take_back && control("Cancel", cancel)]];
}

function putAside(value) {
  isPutAside = value;
  draw();
}

function drawOverlay() {
  const content = !isBusy && !isPutAside && overlayContent();
  const overlay = byId("overlay");
  const scrolled = overlay.firstChild?.scrollTop;
  fill(overlay, content && el("div.panel.sheet", { role: "dialog", "aria-label": "The game is waiting", class: [state.crash && "crash"] }, content));
  overlay.hidden = !content;
  byId("table").inert = Boolean(content);
  if (content) overlay.firstChild.scrollTop = scrolled;
}

function overlayContent() {
  const look = shown && control("Look at the table", () => putAside(true));
  const again = control("New game", newGame, ".primary");
  if (state.crash) {
    return [drawCrash(state.crash), el("div.actions", {}, look, again), el("p.quiet", {}, "A new game loads your code afresh.")];
  }
  if (shown.winner != null) {
    return [el("h1.outcome", {}, game.standing(shown, say)), drawEnding(state.ending, say), el("div.actions", {}, look, again)];
  }
  if (askedAt() !== "sheet") return null;
  const { choice } = shown;
  const option = ({ id, name }) => {
    const how = { say, faces: state.faces, onPiece: () => pick(id), onPoint: pointAt, states: () => [picks.has(id) && "picked"] };
    const node = drawPiece(printedPiece(id, name, state.faces), how);
    Object.assign(node.firstChild, { ariaPressed: picks.has(id) }).dataset.key = `option-${id}`;
    return node;
  };
  const action = answerWith(picks, state.actions);
  const label = !state.mulligan ? "Confirm" : picks.size ? `Swap ${counted(picks.size, "card")}` : "Keep them all";
  return [
    el("h1", {}, state.mulligan ? "Your opening hand" : (game.prompt?.(choice) ?? `Pick ${howMany(choice)}`)),
    el("p.quiet", {}, state.mulligan ? "Pick any cards that you would like to swap. Cheap ones help early." : askedBecause()),
    el("div.options", {}, choice.options.map(option)),
    el("div.actions", {}, look, state.can_take_back && control("Cancel", cancel), control(label, () => act(action), ".primary", { disabled: !action })),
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
