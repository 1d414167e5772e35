// A failure: what was expected, beside what happened.

function drawVerdict(verdict, goToDifference) {
  const cell = (text) => el("td", { class: [text === "(nothing)" && "quiet"] }, text.split(/(?<=[(=])/).map((part) => [part, el("wbr")]));
  const rows = verdict.rows.map(([differs, expected, actual]) =>
    el("tr", { class: [differs && "differs"] }, el("th", { "aria-label": differs && "differs" }, differs && "≠"), cell(expected), cell(actual)));
  const label = verdict.rows.length ? "Go to the first difference" : "Go to where it failed";
  return [
    el("p.summary", {}, el("b.label", {}, verdict.label), " ", prose(verdict.summary)),
    rows.length > 0 && el("div.sides", {},
      el("table", {}, el("thead", {}, el("tr", {}, el("td"), el("th", {}, "Expected"), el("th", {}, "Actual"))), el("tbody", {}, rows))),
    Object.entries(verdict.notes).map(([heading, text]) => el("div", {}, el("h2", {}, heading), el("pre", {}, text))),
    Object.entries(verdict.rules).map(([id, text]) => el("p.rule", {}, el("code", {}, id), " ", prose(text))),
    goToDifference && el("button.control", { id: "to-difference", onclick: goToDifference }, label),
  ];
}
