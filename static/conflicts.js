// Shows two versions of a deal, and carries out the choice between them.

import { find, on, settle } from "./dom.js";
import { matches, mostly, resembles } from "./doubles.js";
import {
  changes,
  drafts,
  draftWith,
  emptyFields,
  isBlank,
  isComing,
  markSeen,
  placeAfter,
  removeDraft,
  renameDeal,
  store,
} from "./drafts.js";
import { active } from "./entry.js";
import { state } from "./live.js";
import { save } from "./outbox.js";
import { seat } from "./seats.js";
import { newId } from "./server.js";

let disputedKey;

/** Only one deal can be open, so there is room beside it only for a whole one. */
function mayKeepBoth(draft) {
  const { recorded, theirs } = draft.stuck;
  return !draft.corrects && (recorded || (draft.id !== theirs.id && !emptyFields(draft).length));
}

export function showConflict(draft) {
  disputedKey = draft.key;
  // The server has escaped every name in it.
  find("#conflict .frame").innerHTML = draft.stuck.html;
  find('[data-keep="both"]').hidden = !mayKeepBoth(draft);
  const { theirs } = draft.stuck;
  // As it is shown: what this phone has not entered is the same on both sides.
  const mine = { ...theirs.entries, ...draft.mine };
  find("#two-deals").hidden =
    !mayKeepBoth(draft) || isBlank(theirs.entries) || mostly(matches({ mine }, theirs));
  find("#conflict").showModal();
  settle(find("#conflict"));
}

/** From here on the draft is about their deal, and may replace what it has been shown of it. */
function join(draft, theirs) {
  renameDeal(draft.id, theirs.id);
  draft.id = theirs.id;
  draft.seenOutcomes.push([theirs.out, theirs.romi]);
  for (const [id, entry] of Object.entries(theirs.entries)) markSeen(draft, id, entry);
}

/** At the end, unless a deal that waits behind it is on the sheet already. */
function placeBeside(draft, theirs) {
  const start = state.deals.findIndex(({ id }) => id === theirs.id);
  const behind = drafts.slice(drafts.indexOf(draft) + 1).filter(isComing);
  const isEarlier = state.deals.slice(start).some((deal) => behind.some((later) => resembles(later, deal)));
  return isEarlier || draft.before ? { before: theirs.id } : placeAfter(state.deals);
}

const CHOICES = {
  theirs(draft, theirs) {
    // With another winner the whole deal is in doubt, but not the cards that this player holds.
    const isOtherDeal = draft.out !== theirs.out && !draft.ownHand;
    if (draft.stuck.recorded || (isOtherDeal && !(seat() in draft.mine))) {
      removeDraft(draft, theirs.id);
      return store();
    }
    if (isOtherDeal) draft.mine = { [seat()]: draft.mine[seat()] };
    // The hands that only this phone has are still wanted.
    for (const id of [...Object.keys(theirs.entries), theirs.out]) delete draft.mine[id];
    join(draft, theirs);
    save(Object.assign(draft, { follows: true, out: theirs.out, romi: theirs.romi }));
  },
  mine(draft, theirs) {
    join(draft, theirs);
    save(draft);
  },
  both(draft, theirs) {
    const place = draft.stuck.recorded ? placeBeside(draft, theirs) : { before: theirs.id };
    const id = newId();
    draft.known.push(theirs.id);
    renameDeal(draft.id, id);
    save(Object.assign(draft, { id, ...place, follows: false, sent: {}, keptBoth: true }));
  },
};

on("click", "[data-keep]", ({ dataset }) => {
  find("#conflict").close();
  const draft = draftWith(disputedKey);
  if (draft?.stuck?.theirs) CHOICES[dataset.keep](draft, draft.stuck.theirs);
});

changes.addEventListener("stuck", ({ detail: draft }) => {
  if (draft.stuck.status === "conflict" && (!active() || active() === draft)) showConflict(draft);
});
changes.addEventListener("change", () => draftWith(disputedKey)?.stuck || find("#conflict").close());
