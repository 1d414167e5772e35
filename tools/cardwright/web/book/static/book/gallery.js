// Filters the gallery and opens its cards. Both are kept in the address, so either can be shared.
"use strict";

(() => {
  const form = document.querySelector("form.filters");
  if (!form) return;
  const cards = [...document.querySelectorAll(".gallery > li")];
  const dialog = document.querySelector(".card-dialog");
  const fields = [...form.querySelectorAll("[name]")];
  const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const wordsOf = (card) => card.dataset.words.split(" ").filter(Boolean);

  function filter() {
    const wanted = Object.fromEntries(fields.map((field) => [field.name, field.value]));
    for (const card of cards) {
      card.hidden = !(
        plain(card.dataset.name).includes(plain(wanted.name)) &&
        (!wanted.word || wordsOf(card).includes(wanted.word)) &&
        (!wanted.module || card.dataset.module === wanted.module) &&
        (!wanted.game || card.dataset.game === wanted.game)
      );
    }
    const shown = cards.filter((card) => !card.hidden).length;
    const query = new URLSearchParams(Object.entries(wanted).filter(([, value]) => value)).toString();
    form.querySelector("output").value = `${query ? `${shown} of ` : ""}${cards.length} cards`;
    form.querySelector("[type=reset]").hidden = !query;
    document.querySelector(".gallery-empty").hidden = shown > 0;
    history.replaceState(null, "", location.pathname + (query && `?${query}`) + location.hash);
  }

  function filterBy(values) {
    for (const field of fields) field.value = values.get(field.name) ?? "";
    filter();
  }

  function wordButton(word) {
    const button = document.createElement("button");
    button.textContent = word;
    button.title = "Show the cards that use this word";
    button.onclick = () => {
      dialog.close();
      filterBy(new Map([["word", word]]));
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

  function openTheLinkedCard() {
    const card = document.getElementById(location.hash.slice(1))?.closest(".gallery > li");
    if (card) open(card);
  }

  for (const card of cards) {
    card.querySelector(".pick").addEventListener("click", (event) => {
      event.preventDefault();
      history.replaceState(null, "", event.currentTarget.hash);
      open(card);
    });
  }
  dialog.addEventListener("click", (event) => {
    const box = dialog.getBoundingClientRect();
    const { clientX: x, clientY: y } = event;
    const isOutside = x < box.left || x > box.right || y < box.top || y > box.bottom;
    if (event.target === dialog && isOutside) dialog.close();
  });
  dialog.addEventListener("close", () => {
    if (!dialog.open) history.replaceState(null, "", location.pathname + location.search);
  });
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("reset", () => filterBy(new Map()));
  addEventListener("hashchange", openTheLinkedCard);
  filterBy(new URLSearchParams(location.search));
  openTheLinkedCard();
})();
