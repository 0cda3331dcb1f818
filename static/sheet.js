// Starts the score sheet, and keeps it open and up to date.

import "./page.js";
import "./entry-edits.js";
import "./succession.js";
import "./beginnings.js";
import "./undoing.js";
import "./own-hand.js";
import { on, toast, toastSays } from "./dom.js";
import { drafts } from "./drafts.js";
import { active, openEntry } from "./entry.js";
import { isOnline, live, poll, refresh, state } from "./live.js";
import { startSending } from "./outbox.js";
import { csrfToken } from "./server.js";
import { showLatest } from "./sheet-view.js";

// Without a connection, a link would trade the working sheet for the browser's error page.
on("click", "#sheet a[href]", async (link, event) => {
  const isKept = link.pathname === "/" && navigator.serviceWorker?.controller;
  if (isKept || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // The last poll may be from before the connection dropped.
  if (isOnline()) await refresh().catch(() => null);
  if (active()) return;
  if (isOnline()) location.assign(link.href);
  else toast(document.body.dataset.unreachable);
});

let wasOnline = true;
live.addEventListener("poll", () => {
  if (isOnline() && !wasOnline && toastSays(document.body.dataset.unreachable)) toast();
  wasOnline = isOnline();
});

const built = { build: state.build, language: state.language };

startSending();
live.addEventListener("poll", () => {
  // Drafts are in storage, so they outlast the reload that an upgrade needs.
  if (!active() && (state.build !== built.build || state.language !== built.language)) location.reload();
});

function keepAwake() {
  if (!document.hidden && !state.finished) navigator.wakeLock?.request("screen").catch(console.warn);
}

document.addEventListener("visibilitychange", keepAwake);
keepAwake();
showLatest();

const interrupted = drafts.find((draft) => !draft.parked && !draft.closing && (!draft.saved || draft.stuck));
if (interrupted) openEntry(interrupted);
else if (history.state?.entry) history.replaceState(null, "");
if (state.mayScore) csrfToken().catch(console.warn);
poll();
