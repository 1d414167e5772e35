// Draws the Mermaid diagrams in the book's colours. Only a page that has one loads Mermaid.
"use strict";

(() => {
  const figures = [...document.querySelectorAll("figure.diagram")];
  if (!figures.length) return;

  // No label is drawn smaller than this, in pixels. A diagram that still does not fit scrolls.
  const SMALLEST_LABEL = 12;
  const LABEL = 15;
  const SMALLEST_SCALE = SMALLEST_LABEL / LABEL;
  const ROOMY = {
    flowchart: { nodeSpacing: 24, rankSpacing: 34, padding: 10, wrappingWidth: 260 },
    sequence: { actorMargin: 44, width: 160, diagramMarginX: 8 },
  };
  const TIGHT = {
    flowchart: { nodeSpacing: 8, rankSpacing: 24, padding: 6, wrappingWidth: 110, diagramPadding: 2 },
    sequence: { actorMargin: 6, width: 122, diagramMarginX: 2, wrapPadding: 4, noteMargin: 6, boxMargin: 6 },
  };
  const sources = figures.map((figure) => figure.textContent);
  let drawn = 0;

  function settings(spacing) {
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
      flowchart: { ...spacing.flowchart, subGraphTitleMargin: { top: 6, bottom: 10 } },
      sequence: { ...spacing.sequence, mirrorActors: false, height: 40, wrap: true },
      themeCSS: `.node rect, .cluster rect, rect.actor, rect.note { rx: 6px; ry: 6px; }
        .labelBkg { background: none; }
        .cluster rect { fill: ${line}; fill-opacity: 0.12; }`,
      themeVariables: {
        darkMode: book.theme() === "dark",
        fontFamily,
        fontSize: `${LABEL}px`,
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

  async function draw(source, spacing) {
    mermaid.initialize(settings(spacing));
    const { svg } = await mermaid.render(`diagram-${drawn++}`, source);
    const holder = document.createElement("div");
    holder.innerHTML = svg;
    return holder.firstElementChild;
  }

  const widthOf = (svg) => svg.viewBox.baseVal.width;

  // The ways to lay a diagram out, the author's own first.
  function layouts(source) {
    const turn = (from, to) => source.replace(new RegExp(`^(\\s*(?:flowchart|direction)) (?:${from})$`, "gm"), `$1 ${to}`);
    // A long chain is narrower down the page, and a wide tree across it.
    const turned = [...new Set([source, turn("LR", "TB"), turn("TB|TD", "LR")])];
    return [ROOMY, TIGHT].flatMap((spacing) => turned.map((text) => [text, spacing]));
  }

  async function fit(figure, source) {
    const room = figure.clientWidth || figure.closest("article").clientWidth;
    let svg;
    for (const layout of layouts(source)) {
      const next = await draw(...layout);
      if (!svg || widthOf(next) < widthOf(svg)) svg = next;
      if (widthOf(svg) * SMALLEST_SCALE <= room) break;
    }
    svg.style.minWidth = `${widthOf(svg) * SMALLEST_SCALE}px`;
    figure.replaceChildren(svg);
    if (widthOf(svg) * SMALLEST_SCALE > room) {
      const caption = document.createElement("figcaption");
      caption.textContent = "Scroll sideways for the rest →";
      figure.prepend(caption);
    }
    figure.dataset.drawn = book.theme();
  }

  async function drawAll() {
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
