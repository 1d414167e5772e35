// A failure: what was expected beside what happened, or the line that crashed, and where to read up.

function drawVerdict(verdict, goToDifference) {
  const label = verdict.rows.length ? "Go to the first difference" : "Go to where it failed";
  const [belief, hint] = verdict.misconception ?? [];
  return [
    el("p.summary", {}, el("b.label", {}, verdict.label), " ", prose(verdict.summary)),
    verdict.rows.length > 0 && drawSides(verdict.rows),
    verdict.frames.length > 0 && drawTraceback(verdict.frames),
    goToDifference && el("button.control", { id: "to-difference", onclick: goToDifference }, label),
    verdict.advice && el("p.advice", {}, prose(verdict.advice)),
    belief && el("p.misconception", {}, "This looks like a known misconception: ", el("b", {}, prose(belief)), el("br"), prose(hint)),
    verdict.lesson && el("div.lesson", {}, el("h2", {}, "Lesson"), verdict.lesson),
    Object.entries(verdict.rules).map(([id, text]) => el("p.rule", {}, el("code", {}, id), " ", prose(text))),
    Object.entries(verdict.notes).map(([heading, text]) => el("div", {}, el("h2", {}, heading), el("pre", {}, text))),
  ];
}

function drawSides(rows) {
  const cell = (text) => el("td", { class: [text === "(nothing)" && "quiet"] }, text.split(/(?<=[(=])/).map((part) => [part, el("wbr")]));
  const row = ([differs, expected, actual]) =>
    el("tr", { class: [differs && "differs"] }, el("th", { "aria-label": differs && "differs" }, differs && "≠"), cell(expected), cell(actual));
  return el("div.sides", {},
    el("table", {}, el("thead", {}, el("tr", {}, el("td"), el("th", {}, "Expected"), el("th", {}, "Actual"))), el("tbody", {}, rows.map(row))));
}

/** The innermost frame is where it went wrong, so that alone is unfolded. */
function drawTraceback(lines) {
  const [innermost, ...callers] = lines.join("\n").split(/\n(?! )/).reverse();
  return [
    el("div.crash", {}, el("h2", {}, "Where"), el("pre", {}, innermost)),
    callers.length > 0 && el("details", {}, el("summary", {}, `Called from ${counted(callers.length, "more place")}, nearest first`), el("pre", {}, callers.join("\n"))),
  ];
}
