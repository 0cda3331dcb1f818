// Keeps the latest line of the sheet in sight, and announces new totals.

import { announce, find, findAll } from "./dom.js";
import { live, state } from "./live.js";

/** A scoreboard stays with the deciding deal, as nobody scrolls it. */
const showsEnd = () => !state.finished || !state.mayScore;

export function showLatest() {
  find("#frame").scrollTop = showsEnd() ? find("#frame").scrollHeight : 0;
  find("#sheet main").scrollTop = 0;
}

// The last deal stays in sight when more keys, or a turn of the phone, leave the sheet less room.
let frameHeight = 0;
new ResizeObserver(([{ target: frame }]) => {
  const wasAtEnd = frame.scrollHeight - frame.scrollTop - frameHeight < 2;
  if (wasAtEnd && showsEnd()) frame.scrollTop = frame.scrollHeight;
  frameHeight = frame.clientHeight;
}).observe(find("#frame"));

const countLines = () => find("#scores").rows.length;
let linesShown = countLines();

const totals = () =>
  findAll("#scores thead th:not(:first-child)")
    .map((head) => head.textContent)
    .join(", ");
let announced = totals();

live.addEventListener("change", () => {
  if (linesShown !== countLines()) showLatest();
  linesShown = countLines();
  if (announced !== totals()) announce(totals());
  announced = totals();
});
