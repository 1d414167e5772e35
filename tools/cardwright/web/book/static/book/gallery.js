// Filters, sorts and pages the gallery, and opens its cards. The address holds all of that, so
// a view can be shared, and Back returns to the one before.
"use strict";

(() => {
  const form = document.querySelector("form.filters");
  if (!form) return;
  const PAGE_SIZE = 24;
  const list = document.querySelector(".gallery");
  const cards = [...list.children];
  const pager = document.querySelector(".pager");
  const dialog = document.querySelector(".card-dialog");
  const fields = [...form.querySelectorAll("[name]")];
  const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const wordsOf = (card) => card.dataset.words.split(" ").filter(Boolean);
  const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
  const costOf = (card) => Number.parseInt(card.dataset.cost);

  // Any other filter asks for the card's own value.
  const TESTS = {
    name: (card, name) => plain(card.dataset.name).includes(plain(name)),
    word: (card, word) => wordsOf(card).includes(word),
    cost(card, range) {
      const [low, high] = range.split("-");
      return costOf(card) >= Number(low) && (!high || costOf(card) <= Number(high));
    },
  };
  const passes = (card, [key, value]) => (TESTS[key] ? TESTS[key](card, value) : card.dataset[key] === value);

  const byName = (a, b) => a.dataset.name.localeCompare(b.dataset.name);
  const byCost = (sign) => (a, b) =>
    isNaN(costOf(a)) - isNaN(costOf(b)) || sign * (costOf(a) - costOf(b)) || byName(a, b);
  const ORDERS = { name: byName, cost: byCost(1), "-cost": byCost(-1) };

  // A sentence for each kind of card that passes the other filters, and that this one cannot judge.
  function leftOut(filters) {
    const unjudged = (key, test) =>
      filters.some(([name]) => name === key)
        ? cards.filter((card) => test(card) && filters.every((each) => each[0] === key || passes(card, each))).length
        : 0;
    const { word, set } = form.elements;
    const isOnFaces = word.dataset.onFaces.split(" ").includes(word.value.split(".")[0]);
    return [
      [unjudged("word", (card) => !isOnFaces && "drop" in card.dataset), "card", "of the drops, whose words are yours to find"],
      [unjudged("cost", (card) => isNaN(costOf(card))), "card", "with no cost"],
      [unjudged("class", (card) => !card.dataset.class), "card", "with no class"],
      [unjudged("set", (card) => set.value !== "none" && card.dataset.set === "none"), "card", "in no set, such as tokens and the course's own"],
    ]
      .filter(([number]) => number)
      .map(([number, noun, why]) => `Left out: ${count(number, noun)} ${why}.`)
      .join(" ");
  }

  let page = 1;

  function showTheAddress() {
    const query = new URLSearchParams(location.search);
    for (const field of fields) {
      const value = query.get(field.name) ?? "";
      if (field.value !== value) field.value = value;
      if (field.selectedIndex === -1) field.value = ""; // The address has a value that is not offered.
    }
    const filters = fields.filter((field) => field.value && field.name !== "sort").map((field) => [field.name, field.value]);
    const found = cards.filter((card) => filters.every((each) => passes(card, each)));
    if (form.elements.sort.value) found.sort(ORDERS[form.elements.sort.value]);
    const pages = Math.max(1, Math.ceil(found.length / PAGE_SIZE));
    page = Math.min(Math.max(1, Number.parseInt(query.get("page")) || 1), pages);
    const first = (page - 1) * PAGE_SIZE;
    const shown = found.slice(first, first + PAGE_SIZE);
    // Moving a card would take the focus from it.
    if (list.children.length !== shown.length || shown.some((card, at) => list.children[at] !== card)) {
      list.replaceChildren(...shown);
    }
    list.dataset.paged = "";

    const total = `${filters.length ? `${found.length} of ` : ""}${cards.length} cards`;
    form.querySelector("output").value = pages > 1 ? `${total}, showing ${first + 1} to ${first + shown.length}` : total;
    form.querySelector("[type=reset]").hidden = !filters.length;
    document.querySelector(".left-out").textContent = leftOut(filters);
    document.querySelector(".gallery-empty").hidden = found.length > 0;
    pager.hidden = pages === 1;
    pager.querySelector("span").textContent = `Page ${page} of ${pages}`;
    for (const button of pager.querySelectorAll("button")) {
      button.disabled = page + Number(button.value) < 1 || page + Number(button.value) > pages;
    }

    const linked = cards.find((card) => card.querySelector(".pick").hash === location.hash);
    if (linked) open(linked);
    else dialog.close();
  }

  // `step` names what made this entry in the history. More of the same replaces it.
  function go(values, { hash = "", step = null } = {}) {
    const query = new URLSearchParams(values.filter(([, value]) => value)).toString();
    const address = location.pathname + (query && `?${query}`) + hash;
    history[step && step === history.state ? "replaceState" : "pushState"](step, "", address);
    showTheAddress();
  }

  const chosen = () => fields.map((field) => [field.name, field.value]);

  function wordButton(word) {
    const button = document.createElement("button");
    button.textContent = word;
    button.title = "Show the cards that use this word";
    button.onclick = () => {
      go([["word", word]]);
      scrollTo(0, 0);
    };
    return button;
  }

  function open(card) {
    const aside = document.createElement("aside");
    aside.append(card.querySelector(".face").cloneNode(true));
    const file = card.querySelector("template").content.cloneNode(true);
    dialog.querySelector(".specimen").replaceChildren(aside, file);
    dialog.querySelector(".words").replaceChildren(...wordsOf(card).map(wordButton));
    if (!dialog.open) dialog.showModal();
  }

  list.addEventListener("click", (event) => {
    const link = event.target.closest(".pick");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go([...new URLSearchParams(location.search)], { hash: link.hash, step: "card" });
  });
  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (event.target === dialog && isOutside) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (dialog.open || !location.hash) return;
    // A card opened here is one step, which closing it undoes. A link from elsewhere is not.
    if (history.state === "card") history.back();
    else history.replaceState(null, "", location.pathname + location.search);
  });
  pager.addEventListener("click", ({ target }) => {
    if (!target.value) return;
    go([...chosen(), ["page", page + Number(target.value)]]);
    form.scrollIntoView();
    list.querySelector(".pick").focus({ preventScroll: true });
  });
  form.addEventListener("input", ({ target }) => go(chosen(), { step: target.name === "name" ? "typing" : null }));
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", (event) => {
    event.preventDefault();
    go([["sort", form.elements.sort.value]]);
  });
  addEventListener("popstate", showTheAddress);
  showTheAddress();
})();
