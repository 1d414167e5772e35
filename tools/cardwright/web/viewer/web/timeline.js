// A story as a list of stops, one for each action and each event, and the log that lists them.

/** Undoes the packing of `page.py`, in which `[n]` stands for an earlier entry. */
function unpack(entries) {
  const done = [];
  const value = (each) => (Array.isArray(each) ? done[each[0]] : each);
  for (const entry of entries) {
    const pairs = Object.entries(entry).map(([key, each]) => [key, value(each)]);
    done.push(Array.isArray(entry) ? entry.map(value) : Object.fromEntries(pairs));
  }
  return done.at(-1);
}

/**
 * A stop is {step, moment, parent, view, explain, waiting, eventNumber}. An action's own stop shows
 * the table before it. Its last event shows the table once everything has settled.
 *
 * What no `trace` explains belongs to the last event that the game says `isCause`, or else to the
 * action. An action that `isAnswer` goes on with whatever asked.
 */
function stopsOf(story, game) {
  const stops = [];
  const hasActions = story.steps.some((step) => step.action);
  let [before, eventNumber, asker] = [{}, 0, null];
  for (const step of story.steps) {
    const first = eventNumber;
    eventNumber += step.moments.length;
    const differs = story.verdict?.event ?? -1;
    const isListed = step.action || !hasActions || (first <= differs && differs < eventNumber);
    const moments = isListed ? step.moments : [];
    const seen = step.action && (moments.length || !step.view) ? before : step;
    const choice = before.view?.choice;
    const parent = choice && step.action && game.isAnswer?.(step.action) ? asker : null;
    const head = { step, parent, choice, view: seen.view, explain: seen.explain };
    const events = [];
    let underWay = parent ?? head;
    for (const [at, moment] of moments.entries()) {
      const isLast = at === moments.length - 1;
      const { view, explain } = moment.view && !(isLast && step.view) ? moment : step;
      const isLate = !isLast && !moment.view;
      events.push({ step, moment, parent: events[moment.cause] ?? underWay, view, explain, isLate, waiting: moment.waiting, eventNumber: first + at });
      if (game.isCause?.(moment.event)) underWay = events.at(-1);
    }
    stops.push(head, ...events);
    asker = events.at(-1)?.parent ?? asker;
    before = step;
  }
  return stops;
}

/**
 * Leaves out each event that `isFormality`, and makes one stop of a run of passes in which only the
 * step changed. Whatever `isKept` stays as it is.
 */
function folded(stops, game, isKept) {
  const kept = [];
  const standIns = new Map();
  let run = null;
  for (const stop of stops) {
    const { step, moment } = stop;
    const isPass = !moment && step.action?.action === "pass" && !step.refusal && !step.fault && !isKept(stop);
    if (isPass && run) {
      run.passers.push(step.action.player);
      standIns.set(stop, run);
    } else if (moment && game.isFormality(moment.event) && !isKept(stop)) {
      standIns.set(stop, standIns.get(stop.parent));
    } else {
      kept.push({ ...stop, original: stop, parent: standIns.get(stop.parent), passers: isPass && [step.action.player] });
      standIns.set(stop, kept.at(-1));
      if (moment?.event.event !== "StepStarted") run = isPass ? kept.at(-1) : null;
    }
  }
  return kept;
}

function sentenceOf(stop, game, say) {
  const { step, moment, passers } = stop;
  if (moment) return el("span.sentence", {}, game.event(moment.event, say));
  if (!step.action) return el("span.sentence", {}, "The table is set up");
  if (passers?.length > 1) {
    const isOneEach = new Set(passers).size === passers.length;
    const who = passers.length === 2 ? passers.map(say.player).join(" and ") : "All three";
    return el("span.sentence", {}, isOneEach ? `${who} pass` : `${passers.length} passes`);
  }
  return el("span.sentence", {},
    game.action(step.action, say, stop.choice),
    step.refusal && el("span.refused", {}, `Refused: ${step.refusal.code}. ${step.refusal.message}`),
    step.fault && el("span.refused", {}, prose(step.fault)));
}

/**
 * Rows stay in the order in which things happened, and each is indented under its cause. Where
 * something else came between the two, the row says what it answers.
 */
function drawLog(stops, game, say, goTo) {
  const depthOf = (stop) => (stop.parent ? depthOf(stop.parent) + 1 : 0);
  const isUnder = (stop, cause) => stop != null && (stop === cause || isUnder(stop.parent, cause));
  return stops.map((stop, at) => {
    const depth = depthOf(stop);
    const isApart = stop.parent?.moment && !isUnder(stops[at - 1], stop.parent);
    const isStepsLast = stops[at + 1]?.step !== stop.step;
    const row = el("button.entry", { class: [!stop.moment && !stop.parent && "action", stop.passers && "passes"], tabindex: -1, "data-depth": depth, onclick: () => goTo(at) },
      Array.from({ length: Math.min(depth, 8) }, () => el("i.branch")),
      el("span.said", {},
        sentenceOf(stop, game, say),
        isApart && el("small.answers", {}, "because ", game.event(stop.parent.moment.event, say)),
        isStepsLast && stop.step.untold > 0 && el("small.answers", {}, `and ${counted(stop.step.untold, "more event")}`)),
      stop.moment && el("code.kind", {}, stop.moment.event.event));
    return row;
  });
}
