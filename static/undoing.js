// Cancels an entry, deletes a deal, and offers to undo what was just done.

import { joinOpenDeal } from "./beginnings.js";
import { find, on, say, toast, toastSays } from "./dom.js";
import {
  addDraft,
  changes,
  drafts,
  emptyFields,
  entryOf,
  hasUnsent,
  isBlank,
  isOwnDeal,
  outlastsCancel,
  recordedAs,
  removeDraft,
  shared,
  store,
} from "./drafts.js";
import { active, closeEntry, openEntry } from "./entry.js";
import { address, live, refresh, state } from "./live.js";
import { close, save, share } from "./outbox.js";
import { markCalled } from "./own-hand.js";
import { seat } from "./seats.js";
import { newId, post, reasonFor } from "./server.js";
import { showLatest } from "./sheet-view.js";

async function write(path, value, done) {
  try {
    const reply = await post(`${address}/${path}`, value);
    await refresh();
    done(reply);
  } catch (error) {
    toast(reasonFor(error));
  }
}

const undo = (change) => write(`undo/${change}`, {}, () => toast(say("undone")));

function cancel(draft, { forEveryone }) {
  const entries = Object.fromEntries(
    state.players.map(({ id }) => [id, entryOf(draft, id)]).filter(([, entry]) => !isBlank(entry)),
  );
  const typed = forEveryone ? Object.keys(entries).length > 0 : hasUnsent(draft);
  const copy = { ...structuredClone(draft), key: newId(), pending: null, saved: false, stuck: null };
  if (draft.id === state.open?.id) markCalled();
  const successors = drafts.filter(({ after }) => after === draft.id).map(({ key }) => key);
  if (forEveryone) {
    const finishedWith = Object.keys(shared(draft)?.entries ?? {}).map(Number);
    Object.assign(copy, { mine: entries, sent: {}, follows: false, finishedWith });
    close(draft);
  } else removeDraft(draft, shared(draft) ? draft.id : draft.after);
  store();
  if (!typed) return;
  toast(say("cancelled"), say("undo"), () => {
    for (const later of drafts) if (successors.includes(later.key)) later.after = copy.id;
    const restored = addDraft(copy);
    openEntry(restored);
    // With every hand in, sharing would record the deal.
    if (forEveryone && emptyFields(restored).length) share(restored);
  });
}

const ACTIONS = {
  undo: () => undo(state.lastChange.number),
  drop: () => cancel(joinOpenDeal({ fillsIn: true }), { forEveryone: true }),
  cancel() {
    const draft = active();
    if (!state.mayScore) return closeEntry();
    // A deal that waits to be sent goes back to how it was saved.
    if (draft.asSaved) save(Object.assign(draft, draft.asSaved));
    if (outlastsCancel(draft)) closeEntry();
    else ACTIONS["discard-deal"]();
  },
  // Hands from other phones go only by "Cancel the deal" on the sheet.
  "discard-deal": () => cancel(active(), { forEveryone: isOwnDeal(active()) }),
  delete() {
    const draft = active();
    const { id, out, romi, entries } = draft.base;
    write("deal/delete", { id, out, romi, entries }, ({ change }) => {
      removeDraft(draft);
      store();
      toast(say("deleted", draft), say("undo"), () => undo(change));
    });
  },
};

for (const [name, act] of Object.entries(ACTIONS)) on("click", `[data-do="${name}"]`, act);

/** The label and the act of the toast's button. */
function secondThought(draft) {
  const { number, deal } = state.lastChange ?? {};
  if (deal !== draft.id) return [];
  const isOthers = ([id, entry]) => !draft.corrects && !entry.absent && !(id in draft.mine);
  if (!Object.entries(recordedAs(draft)?.entries ?? {}).some(isOthers))
    return [say("undo"), () => undo(number)];
  // Undo would take the other phones' hands along.
  const own = seat() ?? Object.keys(draft.mine)[0] ?? state.players[0].id;
  return [say("correct"), () => find(`[data-deal="${CSS.escape(deal)}"] [data-score="${own}"]`)?.click()];
}

live.addEventListener("change", ({ detail: before }) => {
  const gone = before.deals.findIndex((deal) => !recordedAs(deal));
  if (toastSays(say("recorded", { number: gone + 1 }))) toast();
});

changes.addEventListener("recorded", ({ detail: draft }) => {
  store();
  if (active()) return;
  const place = { number: state.deals.findIndex(({ id }) => id === draft.id) + 1 };
  // Deleting a waiting deal lets the next one through, which must not take away the chance to undo that.
  if (!toastSays(say("cancelled"))) toast(say("recorded", place), ...secondThought(draft));
  if (!draft.corrects) showLatest();
});
