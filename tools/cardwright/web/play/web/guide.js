// Teaching the game from its definition: the goal, how to play, and what each keyword means.

const drawGoal = ({ goal }) => goal && el("p.goal", {}, el("b", {}, "To win: "), goal);

/** As [word, meaning]. `defined` are the keywords that card files add. */
const glossaryOf = ({ keywords, defined }) =>
  [...Object.entries(keywords), ...Object.entries(defined).filter(([, text]) => text)].map(([word, meaning]) => [titled(word), meaning]);

/** Finds a word in any case, with or without its spaces, and in the plural. */
function patternOf(word) {
  const letters = word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll(" ", " ?");
  return new RegExp(`(?<![\\p{L}\\p{N}])${letters}s?(?![\\p{L}\\p{N}])`, "iu");
}

const isKeyword = (text, guide) => glossaryOf(guide).some(([word]) => text.match(patternOf(word))?.[0] === text);

/** The entries that these texts need, in the order in which they come, and then those that a defined keyword needs. */
function entriesFor(texts, guide) {
  const within = (text) => glossaryOf(guide).map((entry) => [text.search(patternOf(entry[0])), entry])
    .filter(([at]) => at >= 0).sort(([left], [right]) => left - right).map(([, entry]) => entry);
  const found = new Map();
  const add = (text) => within(text).forEach(([word, meaning]) => found.has(meaning) || found.set(meaning, word));
  add(texts.filter(Boolean).join("\n"));
  for (const meaning of found.keys()) if (Object.values(guide.defined).includes(meaning)) add(meaning);
  return [...found].map(([meaning, word]) => [word, meaning]);
}

/** A card's text without its opening list of keywords, since their entries say more. */
function withoutKeywordLine(text, guide) {
  const [sentence, list] = text.match(/^([^.:]+)\.(?: |$)/) ?? [];
  const isList = list?.split(/, | and /).every((word) => isKeyword(word, guide));
  return isList ? withoutKeywordLine(text.slice(sentence.length), guide) : text;
}

const drawEntries = (entries) =>
  el("ul.glossary", {}, entries.map(([word, meaning]) => el("li", {}, el("b", {}, word), ": ", meaning)));

function drawWholeGlossary(guide) {
  const entries = glossaryOf(guide).sort(([left], [right]) => left.localeCompare(right));
  const meanings = [...new Set(entries.map(([, meaning]) => meaning))];
  return drawEntries(meanings.map((meaning) => [entries.filter((each) => each[1] === meaning).map(([word]) => word).join(", "), meaning]));
}

/** `sections` are the rulebook's, which a game of one's own does not have. */
function drawGuide(guide, sections, close) {
  const section = ({ title, rules }) =>
    el("details", {}, el("summary", {}, title), el("ul.glossary", {}, Object.entries(rules).map(([id, text]) => el("li", {}, el("code", {}, id), " ", prose(text)))));
  return [
    el("div.masthead", {}, el("h1", {}, `How to play ${guide.title}`), el("button.control.primary", { onclick: close }, "Close")),
    drawGoal(guide),
    el("ol.lessons", {}, guide.how_to_play.map((line) => el("li", {}, line))),
    el("h2", {}, "On this page"),
    el("p", {}, "Pick a card that glows green, and then a target, which glows red. Pick any other card of yours to hear why it cannot act. ",
      "Point at a card, or tap it, to read it."),
    el("p", {}, "Tab goes through what you can pick, the arrow keys through every card, Enter picks, and Escape takes back."),
    glossaryOf(guide).length > 0 && [el("h2", {}, "Keywords"), drawWholeGlossary(guide)],
    sections.length > 0 && [el("h2", {}, "Every rule"), el("div", {}, sections.map(section))],
  ];
}

/** The server gives each sentence in pieces, so that players are named here as everywhere else. */
function drawEnding(sentences, say) {
  const spelt = (piece) => (typeof piece === "string" ? piece : midSentence("owner" in piece ? say.owner(piece.owner) : say.player(piece.player)));
  return sentences.map((pieces) => el("p.sentence.ending", {}, pieces.map(spelt)));
}
