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

live.addEventListener("change", ({ detail: before }) => {
  // A scoreboard follows the table, and so does a seat with nothing left to send.
  const follows = !state.mayScore || (seat() !== undefined && !drafts.length);
  const next = find("#next-partie");
  if (!follows || !next || before.next) return;
  // A page from the history learns of it late, and must not undo the back button.
  if (isCurrent && !sessionStorage.getItem(wayBackFrom(next.pathname))) location.assign(next.href);
});

live.addEventListener("poll", () => {
  const wayBack = state.calledOff && sessionStorage.getItem(wayBackFrom(address));
  if (!wayBack || drafts.some(hasUnsent)) return;
  sessionStorage.removeItem(wayBackFrom(address));
  returnTo(wayBack);
});
