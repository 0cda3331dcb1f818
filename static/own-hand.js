// Asks a seated phone for its hand, and tells it when that hand is dropped.

import { joinOpenDeal } from "./beginnings.js";
import { say, toast, toastSays } from "./dom.js";
import { drafts, emptyFields, overtakenBy, recordedAs } from "./drafts.js";
import { active, openEntry } from "./entry.js";
import { live, player, state } from "./live.js";
import { seat } from "./seats.js";

/** Each open deal calls on this phone once for its hand, and once for each problem that concerns it. */
let calledFor = sessionStorage.getItem("called-for");

const ownProblem = () => state.open.problems.find(({ players }) => players.includes(seat()));
const currentCall = () => JSON.stringify([state.open.id, state.open.out, seat(), ownProblem()?.text]);

/** Also for one who leaves the entry: it must not open again by itself. */
export function markCalled() {
  calledFor = currentCall();
  sessionStorage.setItem("called-for", calledFor);
}

function callForOwnHand() {
  // A cancelled deal may be brought back.
  if (!state.open) calledFor = null;
  if (!state.open || state.finished || !state.mayScore || seat() === undefined || player(seat()).left) return;
  if (active() && !overtakenBy(active())) return;
  if (drafts.some((draft) => draft.id === state.open.id || (draft.pending && draft.after !== state.open.id)))
    return;
  const { id, out, entries } = state.open;
  const gap = emptyFields({ id, out, corrects: true, base: { entries }, mine: {} }).find(
    (field) => field.id === seat(),
  );
  if (currentCall() === calledFor || !(gap || ownProblem())) return;
  markCalled();
  openEntry(joinOpenDeal({ ownHand: true }), gap);
}

live.addEventListener("poll", callForOwnHand);
live.addEventListener("change", ({ detail: { open } }) => {
  // The winner may be changed back, when this hand is gone.
  if (open?.out !== state.open?.out) calledFor = null;
  const isDropped = open && open.id !== state.open?.id && !recordedAs(open);
  if (isDropped && seat() in open.entries && !drafts.some(({ id }) => id === open.id)) toast(say("dropped"));
  else if (seat() in (state.open?.entries ?? {}) && toastSays(say("dropped"))) toast();
});
