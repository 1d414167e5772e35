const body = document.querySelector("tbody");
const search = document.querySelector("input");
const flag = document.querySelector("select");

function filter() {
  for (const row of body.rows) {
    const named = row.cells[0].textContent.toLowerCase().includes(search.value.toLowerCase());
    const flagged = !flag.value || row.dataset.flags.split(" ").includes(flag.value);
    row.hidden = !(named && flagged);
  }
}
search.addEventListener("input", filter);
flag.addEventListener("input", filter);

function compare(a, b) {
  const [x, y] = [a, b].map((text) => (text ? Number(text) : NaN));
  if (isNaN(x) !== isNaN(y)) return isNaN(x) ? -1 : 1;
  return isNaN(x) ? a.localeCompare(b) : x - y;
}

// The order and the place in the table are kept with the page's history, for coming Back to it.
const box = document.querySelector(".scroll");
const remember = (change) => history.replaceState({ ...history.state, ...change }, "");

function sort({ column, direction }) {
  const text = (row) => row.cells[column].textContent.replace("✓", "100");
  const rows = [...body.rows].map((row) => [text(row), row]).sort(([a], [b]) => direction * compare(a, b));
  body.append(...rows.map(([, row]) => row));
  for (const heading of document.querySelectorAll("th:has(button)")) {
    heading.ariaSort = heading.cellIndex !== column ? null : direction === 1 ? "ascending" : "descending";
  }
  remember({ order: { column, direction } });
}

for (const button of document.querySelectorAll("th button")) {
  const heading = button.parentElement;
  button.addEventListener("click", () => sort({ column: heading.cellIndex, direction: heading.ariaSort === "ascending" ? -1 : 1 }));
}

document.getElementById("module").addEventListener("input", ({ target: { value } }) => {
  const heading = document.querySelectorAll(".group")[value];
  box.scrollLeft = heading ? heading.offsetLeft - document.querySelector(".name").offsetWidth : 0;
});

body.addEventListener("click", () => remember({ place: [box.scrollLeft, box.scrollTop] }));
addEventListener("pageshow", () => {
  filter();
  if (history.state?.order) sort(history.state.order);
  if (history.state?.place) box.scrollTo(...history.state.place);
});

/** The arrow keys go to the nearest link in their direction. */
body.addEventListener("keydown", (event) => {
  const cell = event.target.closest("td, th");
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (across === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  let [row, column] = [cell.parentElement.sectionRowIndex, cell.cellIndex];
  for (let next; (next = body.rows[(row += down)]?.cells[(column += across)]); ) {
    const link = !next.parentElement.hidden && next.querySelector("a, summary");
    if (link) return link.focus();
  }
});
