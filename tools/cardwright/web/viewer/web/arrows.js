// Arrows from each piece to what it `aims` at. They are measured, so they follow any layout.

function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

/** Where the line from the middle of one box to the middle of another leaves the first. */
function edgeOf(box, other) {
  const middle = (each) => [each.left + each.width / 2, each.top + each.height / 2];
  const [[x, y], [toX, toY]] = [middle(box), middle(other)];
  const share = Math.min((box.width / 2 + 3) / Math.abs(toX - x), (box.height / 2 + 3) / Math.abs(toY - y), 0.5);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

function drawArrows(table) {
  table.querySelector(".arrows")?.remove();
  const corner = table.getBoundingClientRect();
  const arrows = [...table.querySelectorAll("[data-aims]")].flatMap((from) => from.dataset.aims.split(" ").map((id) => {
    const to = table.querySelector(`.piece[data-id="${CSS.escape(id)}"]`);
    if (!to || to === from) return null;
    const boxes = [from.getBoundingClientRect(), to.getBoundingClientRect()];
    const [[x, y], [toX, toY]] = [edgeOf(...boxes), edgeOf(...boxes.reverse())];
    const [length, angle] = [Math.hypot(toX - x, toY - y), (Math.atan2(toY - y, toX - x) * 180) / Math.PI];
    return svg("path", {
      class: from.dataset.tone,
      d: `M0 0H${length}m-8 -5l8 5l-8 5`,
      transform: `translate(${x - corner.left} ${y - corner.top}) rotate(${angle})`,
    });
  })).filter(Boolean);
  if (arrows.length) table.append(svg("svg", { class: "arrows", "aria-hidden": "true", viewBox: `0 0 ${corner.width} ${corner.height}` }, arrows));
}

new ResizeObserver(() => drawArrows(byId("table"))).observe(byId("table"));
