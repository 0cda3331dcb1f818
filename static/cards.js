// Fields of cards: how they look, and what the keys and a keyboard do to them.

import { find, findAll, make, on } from "./dom.js";

export const split = (text) => (typeof text === "string" && text ? text.split(" ") : []);
export const rankOf = (code) => code.replace(/[SHDC]$/, "");
export const hasAce = (text) => split(text).map(rankOf).includes("A");

/** Takes its label from its key, which the server has put in the players' language. */
function card(code, index, faulty = []) {
  const key = find(`.keys:not(.digits) [data-key="${CSS.escape(code)}"]`);
  const attributes = {
    class: faulty.includes(code) || faulty.includes(rankOf(code)) ? "card faulty" : "card",
    role: "img",
    "aria-label": key?.getAttribute("aria-label") ?? code,
    "data-suit": key?.dataset.suit,
    "data-index": index,
  };
  return make("span", attributes, key ? [...key.cloneNode(true).childNodes] : code);
}

export const caret = () => make("i", { class: "caret" });

/** `cursor` is the number of cards before the caret, in the field that takes the keys. */
export function cardRow(text, { cursor, faulty } = {}, ...more) {
  const cards = split(text).map((code, index) => card(code, index, faulty));
  if (cursor != null) cards.splice(cursor, 0, caret());
  return make("span", { class: "cards" }, cards, more);
}

/** Where a tap in a field puts the caret: after the card tapped, else at the end. */
export function cursorAt(event) {
  const index = event.target.closest("[data-index]")?.dataset.index;
  return index ? Number(index) + 1 : Number.MAX_SAFE_INTEGER;
}

/** The cards and the cursor after a key. */
export function typed(text, cursor, key) {
  const cards = split(text);
  let at = Math.min(cursor, cards.length);
  if (key === "left") at = Math.max(0, at - 1);
  else if (key === "right") at += 1;
  else if (key !== "erase") cards.splice(at++, 0, key);
  else if (at) cards.splice(--at, 1);
  return [cards.join(" "), at];
}

export const verdict = ({ text, legal }) =>
  make("p", { class: `verdict ${{ true: "yes", false: "no" }[legal] ?? ""}` }, text);

export const refusal = ({ text }) => verdict({ text, legal: false });

/** Scrolls to a field with as much of its row as fits. What comes last has the last word. */
export function reveal(selector = ".field.active") {
  const field = find(selector);
  const parts = [field?.closest(".row"), field?.nextElementSibling, field, field && find(".caret", field)];
  for (const part of parts) part?.scrollIntoView({ block: "nearest" });
}

const NAMED_KEYS = { Backspace: "erase", ArrowLeft: "left", ArrowRight: "right", "-": "minus", "*": "JK" };

/** Passes on each key of the keypads. On a keyboard, a card with a suit is its rank and then S, H, D or C. */
export function onKey(press) {
  let rank;
  on("click", ".keys [data-key]", (key) => press(key.dataset.key));
  document.addEventListener("keydown", (event) => {
    const kind = find(".screen:not([hidden]) .dock")?.dataset.keys;
    if (!kind || event.ctrlKey || event.metaKey || find("dialog[open]")) return;
    if (event.target.matches("input:not([type=checkbox]), select")) return;
    const letter = event.key.toUpperCase();
    let key = NAMED_KEYS[event.key];
    if (!key && kind === "digits") key = /^\d$/.test(letter) && letter;
    else if (!key && rank && /^[SHDC]$/.test(letter)) key = rank + letter;
    else if (!key && kind === "ranks") key = rankFor(letter);
    else if (!key) rank = rankFor(letter) ?? rank;
    if (!key) return;
    rank = null;
    event.preventDefault();
    press(key);
    // Else Enter would press the button that was last used once more.
    find(".field.active")?.focus({ preventScroll: true });
  });
}

function rankFor(letter) {
  if (letter === "1" || letter === "T") return "10";
  const isIt = (key) => rankOf(key.dataset.key) === letter || key.firstChild.data.trim() === letter;
  const key = findAll(".suits [data-key][data-suit]").find(isIt);
  return key && rankOf(key.dataset.key);
}
