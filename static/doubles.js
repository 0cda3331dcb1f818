// Recognises a deal of this phone in one that another phone has recorded.

import { split } from "./cards.js";
import { emptyFields, isBlank, placeAfter, pointsOf, shared } from "./drafts.js";
import { state } from "./live.js";

/** For each figure that both have, whether it is the same. Two empty tables say nothing. */
export function matches({ mine }, { entries }) {
  return Object.entries(entries).flatMap(([id, entry]) =>
    ["table", "hand"]
      .filter((part) => part in entry && part in (mine[id] ?? {}) && (entry[part] || mine[id][part]))
      .map((part) => pointsOf(entry, part) === pointsOf(mine[id], part)),
  );
}

/** All that is entered here is on the sheet, if only as totals. Put aside, the start of a hand is enough. */
export function addsNothing({ mine, parked, seenEntries }, { entries }) {
  return Object.entries(mine).every(([id, entry]) => {
    const theirs = entries[id] ?? {};
    // A hand that this phone has seen longer was shortened on purpose.
    const isStart = (part) => parked && seenEntries[id]?.every(isBlank) && isAmong(entry[part], theirs[part]);
    const isThere = (part) => part in theirs && (isSame(entry, theirs, part) || isStart(part));
    return Object.keys(entry).every((part) => ["table", "hand"].includes(part) && isThere(part));
  });
}

/** Other cards with the same sum may be those of another deal. */
function isSame(entry, theirs, part) {
  const isTotal = [entry, theirs].some((one) => typeof one[part] === "number");
  return pointsOf(entry, part) === pointsOf(theirs, part) && (isTotal || isAmong(entry[part], theirs[part]));
}

function isAmong(some, all) {
  const count = (cards, code) => split(cards).filter((other) => other === code).length;
  return split(some).length > 0 && split(some).every((code) => count(some, code) <= count(all, code));
}

/** A single figure is often the same by chance. */
export const mostly = (same) => same.filter(Boolean).length / same.length >= 0.5;

/** The server says whether the rest agrees. Where there is only one figure, it may be mistyped. */
export function resembles(draft, deal) {
  const same = matches(draft, deal);
  return draft.out === deal.out && (same.length === 1 || mostly(same));
}

function mayBeDouble(draft, deal) {
  if (draft.known.includes(deal.id) || !resembles(draft, deal)) return false;
  const same = matches(draft, deal);
  if (same.length > 1) return true;
  // One figure is too little to go against the order or, if it differs, to ask again after "keep both".
  const isLater = state.deals.indexOf(deal) > state.deals.findIndex(({ id }) => id === draft.after);
  return isLater && (same[0] || !draft.keptBoth);
}

/** Phones that were cut off may have the deals in different orders, so a deal goes to meet its double. */
export function placeOf(draft) {
  if (!draft.saved || draft.follows || shared(draft) || emptyFields(draft).length) return draft;
  const alike = state.deals.slice(-20).filter((deal) => mayBeDouble(draft, deal));
  const double = alike.find((deal) => matches(draft, deal).every(Boolean)) ?? alike[0];
  return double ? placeAfter(state.deals.slice(0, state.deals.indexOf(double))) : draft;
}
