// Where a deal stands to a player who came late.

import { entryOf, queued } from "./drafts.js";
import { player, state } from "./live.js";

const dealsBefore = (draft) => state.deals.slice(0, draft.number - 1);
const missedAll = (deals, id) => deals.every(({ entries }) => entries[id]?.absent);

/** One who was added after the deal before may have come while this one was being played. */
export function isNewcomer(draft, id) {
  const hasPlayed = (waiting) =>
    waiting.number < draft.number && waiting.players?.includes(id) && !entryOf(waiting, id).absent;
  const earlier = draft.before ? dealsBefore(draft) : state.deals;
  const isInNoDeal = earlier.length > 0 && missedAll(earlier, id) && !queued().some(hasPlayed);
  return !draft.corrects && id !== draft.out && isInNoDeal;
}

/** A late start stands for the deals before it. */
export const isBeforeStart = (draft, id) =>
  player(id).startsLate && entryOf(draft, id).absent && missedAll(dealsBefore(draft), id);
