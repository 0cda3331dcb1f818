// Shows on the sheet what this phone has not got recorded yet.

import { showConflict } from "./conflicts.js";
import { fill, find, findAll, make, on, say, settle } from "./dom.js";
import {
  changes,
  drafts,
  draftWith,
  entryOf,
  isComing,
  overtakenBy,
  playersOf,
  queued,
  recordedAs,
} from "./drafts.js";
import { active, openEntry } from "./entry.js";
import { figuresOf, markOf } from "./entry-fields.js";
import { live, state } from "./live.js";
import { isHeldBack } from "./outbox.js";

function summary(draft, { id, name }) {
  const mark = markOf(draft, id);
  return [name, figuresOf(entryOf(draft, id)), mark && say(mark)].filter(Boolean).join(" ");
}

function statusOf(draft) {
  if (!draft.stuck) return draft.trouble ?? say(isHeldBack(draft) ? "heldBack" : "kept");
  return draft.problems.find(({ players }) => !players.length)?.text ?? say(draft.stuck.status);
}

function waitingRow(draft) {
  return make(
    "button",
    { class: "waiting", "data-draft": draft.key, "data-focus": draft.key },
    make("b", {}, say("deal", draft), " ", make("span", { class: "pill gold" }, say("waiting"))),
    make(
      "span",
      {},
      playersOf(draft)
        .map((seated) => summary(draft, seated))
        .join(" · "),
    ),
    make("small", { class: !!draft.stuck && "verdict no" }, statusOf(draft)),
  );
}

/** Being entered, but put aside. */
export const unsaved = () => drafts.filter((draft) => !draft.saved && !draft.closing);

export const beingEntered = () => unsaved().find((draft) => isComing(draft) && !overtakenBy(draft));

/** The table may be waiting for the coming deal, so it goes before a correction. */
export const toResume = () => beingEntered() ?? unsaved()[0];

function wayBackTo(draft) {
  if (draft.corrects) return recordedAs(draft) ? "resumeCorrection" : "resumeDeleted";
  return overtakenBy(draft) ? "resumeUnsent" : "resume";
}

function drawWaiting() {
  if (active()) return;
  const waiting = drafts.filter(
    (draft) => draft.saved && (draft.corrects || draft.stuck || !recordedAs(draft)),
  );
  const isMore = waiting.length > findAll(".waiting").length;
  const isLast = !state.finished && state.deals.length + queued().length >= (state.rules.deals ?? Infinity);
  const note = make("p", { class: "hint centred" }, say("notInTotals"), " ", isLast && say("lastDeal"));
  fill(find("#waiting"), [...waiting.map(waitingRow), waiting.length > 0 && note]);
  if (isMore) requestAnimationFrame(() => find("#waiting").scrollIntoView({ block: "nearest" }));
  // It would take back the deal before the one that waits.
  find('#menu [data-do="undo"]')?.toggleAttribute("hidden", queued().length > 0);
  const parked = toResume();
  Object.assign(find("#resume"), {
    hidden: !parked || !state.mayScore,
    textContent: parked ? say(wayBackTo(parked), parked) : "",
  });
  if (!find("#new-deal")) return;
  // An open deal that this phone has saved or cancelled is open only because the server has not heard yet.
  const isSettled = (draft) => draft.id === state.open.id && (draft.closing || draft.saved);
  const isOpen = !!state.open && !drafts.some(isSettled);
  const isEntering = !!beingEntered();
  find("#new-deal").hidden = isOpen || isEntering;
  find("#open-deal")?.toggleAttribute("hidden", !isOpen || isEntering);
  findAll("[data-dealer]").forEach((line, index, lines) => {
    line.hidden = index !== queued().length % lines.length;
  });
}

on("click", "[data-draft]", ({ dataset }) => {
  const draft = draftWith(dataset.draft);
  if (draft.stuck?.status === "conflict") showConflict(draft);
  else openEntry(draft);
});

const offers = () =>
  findAll("#sheet .dock button:not([hidden], #next-step [hidden] *)")
    .map((button) => button.textContent)
    .join();
let offered;

/** This phone or another may put other buttons under the finger. */
function drawAndSettle() {
  drawWaiting();
  if (offered !== offers()) settle(find("#sheet .dock"));
  offered = offers();
}

changes.addEventListener("change", drawAndSettle);
live.addEventListener("change", drawAndSettle);
