// Where a deal stands to a player who came late.

import { entryOf, isComing, queued } from "./drafts.js";
import { player, state } from "./live.js";

const missedAll = (deals, id) => deals.every(({ entries }) => entries[id]?.absent);

/** One who was added after the last deal may have come while this one was being played. */
export function isNewcomer(draft, id) {
  const hasPlayed = (waiting) =>
    waiting.number < draft.number && waiting.players?.includes(id) && !entryOf(waiting, id).absent;
  const isInNoDeal = state.deals.length > 0 && missedAll(state.deals, id) && !queued().some(hasPlayed);
  return isComing(draft) && id !== draft.out && isInNoDeal;
}

/** A late start stands for the deals before it. */
export const isBeforeStart = (draft, id) =>
  player(id).startsLate && entryOf(draft, id).absent && missedAll(state.deals.slice(0, draft.number - 1), id);
