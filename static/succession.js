// Leads a phone into the partie that "Play again" started, and back if that is called off.

import { find } from "./dom.js";
import { drafts, hasUnsent } from "./drafts.js";
import { address, isCurrent, live, state } from "./live.js";
import { returnTo } from "./page.js";
import { seat } from "./seats.js";

// Only this tab knows the way back: the new link must not reveal the old one.
const wayBackFrom = (path) => `way-back:${path}`;
const [cameFrom] = document.referrer.match(/\/p\/[\w-]+$/) ?? [address];
if (cameFrom !== address && !state.calledOff) sessionStorage.setItem(wayBackFrom(address), document.referrer);

let tableHasMovedOn = false;

function followTable() {
  // A scoreboard follows the table, and so does a seat once it has nothing left to send.
  const isFree = !state.mayScore || (seat() !== undefined && !drafts.length);
  const next = find("#next-partie");
  if (!tableHasMovedOn || !isFree || !next) return;
  tableHasMovedOn = false;
  if (!sessionStorage.getItem(wayBackFrom(next.pathname))) location.assign(next.href);
}

live.addEventListener("change", ({ detail: before }) => {
  // A page from the history learns of it late, and must not undo the back button.
  tableHasMovedOn ||= isCurrent && state.next && !before.next;
  followTable();
});
live.addEventListener("poll", followTable);

live.addEventListener("poll", () => {
  const wayBack = state.calledOff && sessionStorage.getItem(wayBackFrom(address));
  if (!wayBack || drafts.some(hasUnsent)) return;
  sessionStorage.removeItem(wayBackFrom(address));
  returnTo(wayBack);
});
