// Draws the Mermaid diagrams in the book's colours. Only a page that has one loads Mermaid.
"use strict";

(() => {
  const figures = [...document.querySelectorAll("figure.diagram")];
  if (!figures.length) return;

  // A diagram that would be drawn below the first scale is turned; below the second, it scrolls.
  const EASY_SCALE = 0.75;
  const SMALLEST_SCALE = 0.6;
  const sources = figures.map((figure) => figure.textContent);
  let drawn = 0;

  function settings() {
    const style = getComputedStyle(document.body);
    const [paper, ink, line, node, border, group] = [
      "paper", "ink", "diagram-line", "diagram-node", "diagram-border", "wash",
    ].map((name) => style.getPropertyValue(`--${name}`).trim());
    const fontFamily = style.getPropertyValue("--sans");
    return {
      startOnLoad: false,
      suppressErrorRendering: true,
      theme: "base",
      fontFamily,
      flowchart: { nodeSpacing: 24, rankSpacing: 34, padding: 10, wrappingWidth: 260,
        subGraphTitleMargin: { top: 6, bottom: 10 } },
      sequence: { mirrorActors: false, actorMargin: 44, width: 160, height: 40, wrap: true,
        diagramMarginX: 8 },
      themeCSS: `.node rect, .cluster rect, rect.actor, rect.note { rx: 6px; ry: 6px; }
        .edgeLabel, .edgeLabel p { font-size: 13px; }
        .labelBkg { background: none; }
        .cluster rect { fill: ${line}; fill-opacity: 0.12; }`,
      themeVariables: {
        darkMode: book.theme() === "dark",
        fontFamily,
        fontSize: "15px",
        background: paper,
        primaryColor: node,
        primaryBorderColor: border,
        primaryTextColor: ink,
        textColor: ink,
        titleColor: ink,
        lineColor: line,
        edgeLabelBackground: paper,
        clusterBkg: group,
        clusterBorder: line,
        noteBkgColor: group,
        noteBorderColor: line,
        noteTextColor: ink,
        labelBackgroundColor: paper,
        actorLineColor: line,
      },
    };
  }

  async function draw(source) {
    const { svg } = await mermaid.render(`diagram-${drawn++}`, source);
    const holder = document.createElement("div");
    holder.innerHTML = svg;
    return holder.firstElementChild;
  }

  const widthOf = (svg) => svg.viewBox.baseVal.width;

  async function fit(figure, source) {
    const room = figure.clientWidth || figure.closest("article").clientWidth;
    let svg = await draw(source);
    // What runs across a desk can run down a phone.
    const upright = source.replace(/^(\s*(?:flowchart|direction)) LR$/gm, "$1 TB");
    if (widthOf(svg) * EASY_SCALE > room && upright !== source) {
      const other = await draw(upright);
      if (widthOf(other) < widthOf(svg)) svg = other;
    }
    svg.style.minWidth = `${widthOf(svg) * SMALLEST_SCALE}px`;
    figure.replaceChildren(svg);
    figure.dataset.drawn = book.theme();
  }

  async function drawAll() {
    mermaid.initialize(settings());
    for (const [at, figure] of figures.entries()) {
      try {
        await fit(figure, sources[at]);
      } catch (error) {
        figure.dataset.drawn = "failed"; // The source stays, which is better than a gap.
        console.error(error);
      }
    }
  }

  let hasMoved = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
  for (const kind of ["wheel", "pointerdown", "keydown"]) {
    addEventListener(kind, () => (hasMoved = true), { once: true, passive: true });
  }

  const script = document.createElement("script");
  script.src = new URL("vendor/mermaid/mermaid.tiny.js", book.root);
  script.onload = () => {
    // Drawing moves the section that a link was to, and not every browser follows it.
    let queue = drawAll().then(() => hasMoved || document.querySelector(":target")?.scrollIntoView());
    book.onThemeChange(() => (queue = queue.then(drawAll)));
  };
  document.head.append(script);
})();
