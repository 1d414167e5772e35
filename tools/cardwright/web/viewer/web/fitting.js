// Keeping a crowded table in view. A page first makes it `tight`, which `fitting.css` draws, and then zooms out.

const ZOOM = { smallest: 0.65, step: 0.03 };

const isWhole = (table) => table.parentElement.scrollHeight <= table.parentElement.clientHeight;

/** From its present zoom, and only as far as it can still be read. After that its box scrolls. */
function zoomOutUntilWhole(table) {
  let zoom = Number(table.style.zoom || 1);
  while (!isWhole(table) && zoom > ZOOM.smallest) table.style.zoom = zoom -= ZOOM.step;
}
