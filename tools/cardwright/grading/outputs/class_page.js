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

let sortedBy = null;
for (const button of document.querySelectorAll("th button")) {
  button.addEventListener("click", () => {
    const column = button.parentElement.cellIndex;
    const direction = sortedBy === column ? -1 : 1;
    sortedBy = direction === 1 ? column : null;
    const text = (row) => row.cells[column].textContent.replace("✓", "100");
    body.append(...[...body.rows].sort((a, b) => direction * compare(text(a), text(b))));
  });
}
