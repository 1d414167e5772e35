// The keyboard's focus, and clicks that were not meant.

const DOUBLE_CLICK = { milliseconds: 500, pixels: 24 };
// What there is to pick, with the likeliest first.
const NEXT_TO_PICK = [
  "#overlay .options .body", "#overlay .primary", ".gap:last-child", ".far .target .body", ".target .body", "#buttons .answer",
  ".hand .ready .body", ".ready .body", "#buttons .primary:enabled", "#buttons .control:enabled", "#prompt",
];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

let usesKeyboard = false;
let isMovingFocus = false;

/** Focus that the page itself has moved says nothing of what someone with a mouse wants to read. */
const isPointedAtByPerson = () => usesKeyboard || !isMovingFocus;

function withFocusMoving(move) {
  isMovingFocus = true;
  move();
  isMovingFocus = false;
}

/** Unless the person has gone elsewhere, such as to the log. */
function focusOn(selectors) {
  if (document.activeElement.closest("header, aside, dialog[open]") && !document.activeElement.matches("#again")) return;
  const next = selectors.map((each) => document.querySelector(each)).find(Boolean);
  withFocusMoving(() => next?.focus({ preventScroll: !usesKeyboard }));
  // On a phone the hand scrolls, and what glows may be off its end.
  const hand = next?.closest(".hand");
  hand?.scrollBy(Math.max(0, next.getBoundingClientRect().right + 8 - hand.getBoundingClientRect().right), 0);
}

/** Tab stops only at what can be picked, and each label says so. `roles` are pairs of a class and its words. */
function markForKeyboard(table, roles) {
  for (const button of table.querySelectorAll("button.body, button.pile")) {
    const role = roles.find(([name]) => button.parentElement.classList.contains(name));
    if (role) button.ariaLabel += `, ${role[1]}`;
    else button.tabIndex = -1;
  }
}

/** Left and right keep to the row if they can. Up and down take the nearest in that direction. */
function neighbourOf(from, [across, down]) {
  const middle = (node) => (({ left, top, width, height }) => [left + width / 2, top + height / 2])(node.getBoundingClientRect());
  const [x, y] = middle(from);
  const scored = [...(from.closest("#overlay") ?? byId("table")).querySelectorAll("button")].map((node) => {
    const [toX, toY] = middle(node);
    const [ahead, aside] = across ? [(toX - x) * across, toY - y] : [(toY - y) * down, toX - x];
    return [ahead > 12 ? ahead + Math.abs(aside) * (across ? 20 : 0.1) : Infinity, node];
  });
  return scored.filter(([score]) => score < Infinity).sort(([left], [right]) => left - right)[0]?.[1];
}

addEventListener("pointerdown", () => (usesKeyboard = false), true);
addEventListener("keydown", (event) => {
  usesKeyboard = true;
  // The focus moves on after each pick, so a key that is held would play the whole turn.
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const direction = own(ARROWS, event.key);
  if (!direction || event.altKey || event.metaKey || !event.target.closest("main, #prompt")) return;
  event.preventDefault();
  neighbourOf(event.target, direction)?.focus();
}, true);

/** Drops the second click of a double click, as the first may have put something else under it. */
function ignoreDoubleClicks(isMeant) {
  let last = null;
  addEventListener("click", (event) => {
    const isNear = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < DOUBLE_CLICK.pixels;
    const isSoon = last && event.timeStamp - last.timeStamp < DOUBLE_CLICK.milliseconds;
    // The count goes on rising for someone who keeps clicking, and not every browser counts taps.
    const isRepeat = event.detail === 2 || (isSoon && (event.detail > 2 || (event.pointerType === "touch" && isNear)));
    if (isRepeat && !isMeant(event.target)) event.stopPropagation();
    else last = event;
  }, true);
}
