// Keeps an embedded replay in the book's theme, and as tall as it asks to be.
"use strict";

for (const figure of document.querySelectorAll("figure.run")) {
  const frame = figure.querySelector("iframe");
  const link = figure.querySelector("figcaption a");
  const follow = () => {
    link.hash = `theme=${book.theme()}`;
    frame.contentWindow?.postMessage({ theme: book.theme() }, "*");
  };
  follow();
  frame.addEventListener("load", follow);
  book.onThemeChange(follow);
  addEventListener("message", ({ source, data }) => {
    if (source === frame.contentWindow && data?.cardwrightHeight > 0) {
      frame.style.height = `${Math.ceil(data.cardwrightHeight)}px`;
    }
  });
}
