// What the book's other scripts need to know about the page.
"use strict";

const book = {
  root: new URL("..", document.currentScript.src),
  theme: () => (document.body.dataset.mdColorScheme === "slate" ? "dark" : "light"),
  onThemeChange(listener) {
    let last = book.theme();
    new MutationObserver(() => {
      if (book.theme() !== last) listener((last = book.theme()));
    }).observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
  },
};
