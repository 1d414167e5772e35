// Building the page. A string only ever becomes a text node, so no card or engine can write HTML.

/** `el("p.note.quiet", {title, onclick}, ...children)`. Whatever is null or false is left out. */
function el(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name === "class") node.classList.add(...value.filter(Boolean));
    else node.setAttribute(name, value === true ? "" : value);
  }
  return fill(node, ...children);
}

function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const byId = (id) => document.getElementById(id);

/** Looks up a key that a user chose, which may well be "constructor". */
const own = (table, key) => (table && Object.hasOwn(table, key) ? table[key] : undefined);

/** A message or a rule, with what it has in backticks set as code. */
const prose = (text) => text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? el("code", {}, part) : part));

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Scrolls one box, where `scrollIntoView` would also drag along a page that embeds this one. */
function reveal(box, node) {
  const [outer, inner] = [box.getBoundingClientRect(), node.getBoundingClientRect()];
  const margin = Math.min(48, outer.height / 4);
  box.scrollTop += Math.min(0, inner.top - outer.top - margin);
  box.scrollTop += Math.max(0, inner.bottom - outer.bottom + margin);
}

/** Redraws, and gives the keyboard's focus back to whatever has the same `data-key`. */
function keepingFocus(redraw) {
  const key = document.activeElement?.dataset.key;
  redraw();
  if (key) document.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}
