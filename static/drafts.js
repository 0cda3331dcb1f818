// The deals that this phone is entering or has yet to send. They are stored at every change.

import { hasAce, rankOf, split } from "./cards.js";
import { state } from "./live.js";
import { isOnOwnPhone } from "./seats.js";
import { newId } from "./server.js";

const STORAGE_KEY = `drafts:${state.id}`;
const load = () => JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];

export const changes = new EventTarget();
export let drafts = load();

export function store() {
  if (drafts.length) localStorage.setItem(STORAGE_KEY, JSON.stringify(drafts));
  else localStorage.removeItem(STORAGE_KEY);
  changes.dispatchEvent(new Event("change"));
}

function reload() {
  drafts = load();
  changes.dispatchEvent(new Event("change"));
}

// Another tab may hold the same partie.
addEventListener("storage", (event) => event.key === STORAGE_KEY && reload());
addEventListener("pageshow", (event) => event.persisted && reload());

export const draftWith = (key) => drafts.find((draft) => draft.key === key);

/** Adds to the end of the sheet, unlike a correction or a forgotten deal. */
export const isComing = (draft) => !draft.corrects && !draft.before && !draft.closing;

/** The table has gone on without it: it was cancelled, or another version has its place. */
const isLeftBehind = ({ stuck }) => stuck?.gone || stuck?.recorded;

/** Saved on this phone, but not on the sheet yet. */
export const queued = () =>
  drafts.filter((draft) => isComing(draft) && draft.saved && !recordedAs(draft) && !isLeftBehind(draft));

/** A deal that has been on the sheet as waiting goes only when it is deleted, even if it is refused. */
export const outlastsCancel = ({ saved, stuck, hasWaited, corrects }) =>
  saved && (!stuck || (hasWaited && !corrects && !stuck.gone));

export const recordedAs = (draft) => state.deals.find((deal) => deal.id === draft.id);

/** The deal as another phone has recorded it while this one was still entering it. */
export function overtakenBy(draft) {
  if (!isComing(draft) || draft.saved) return undefined;
  // Begun without a connection, it has an id of its own, and is known by its place and its winner.
  const inPlace = !shared(draft) && state.deals[draft.number - 1];
  const isSame = inPlace && inPlace.out === draft.out && !draft.known.includes(inPlace.id);
  return isSame ? inPlace : recordedAs(draft);
}

/** Its place is after the deal before it or, if that is deleted meanwhile, after the last earlier one left. */
export function placeAfter(deals) {
  const earlier = deals.slice(-30).map(({ id }) => id);
  return { number: deals.length + 1, after: earlier.pop() ?? "", earlier };
}

/** After a deal has been put in, or taken out, further up the sheet. */
export function renumber() {
  const numbers = new Map(
    [...state.deals, state.open].filter(Boolean).map(({ id }, index) => [id, index + 1]),
  );
  function numberOf(id) {
    const draft = !numbers.has(id) && drafts.find((other) => other.id === id && isComing(other));
    // Marked first, so that drafts which name each other cannot go round for ever.
    if (draft) numbers.set(id, 0).set(id, placed(draft));
    return numbers.get(id) ?? 0;
  }
  const placed = ({ before, earlier, after }) =>
    numberOf(before) || Math.max(...[...earlier, after].map(numberOf)) + 1;
  for (const draft of drafts) draft.number = numberOf(draft.id) || placed(draft);
}

export function addDraft(facts) {
  const draft = {
    key: newId(),
    id: newId(),
    ...placeAfter([...state.deals, ...queued()]),
    known: [...state.deals, ...queued()].slice(-30).map(({ id }) => id),
    out: null,
    romi: false,
    // By player: what was entered here, what of it the server has, and what it may replace.
    mine: {},
    sent: {},
    seenEntries: {},
    seenOutcomes: [],
    finishedWith: [],
    problems: [],
    ...facts,
  };
  drafts.push(draft);
  return draft;
}

export function removeDraft(draft, successorsFollow = draft.after) {
  drafts = drafts.filter((other) => other !== draft);
  if (!draft.corrects) renameDeal(draft.id, successorsFollow);
}

export function renameDeal(id, newName) {
  for (const draft of drafts) {
    if (draft.after === id) draft.after = newName;
    if (newName !== id && draft.known.includes(id)) draft.known.push(newName);
  }
}

/** The same deal as the server has it. A correction keeps to the version that it started from. */
export function shared(draft) {
  if (draft.corrects) return draft.base;
  return state.open?.id === draft.id ? state.open : recordedAs(draft);
}

/** Begun on this phone, and without a hand from any other. */
export function isOwnDeal(draft) {
  const isOthers = (id) => !(id in draft.mine) || isOnOwnPhone(Number(id));
  const hasOthers = Object.keys(shared(draft)?.entries ?? {}).some(isOthers);
  return isComing(draft) && !draft.ownHand && !draft.fillsIn && !hasOthers;
}

export const isUnsent = (draft, id) => id in draft.mine && JSON.stringify(draft.mine[id]) !== draft.sent[id];
export const hasUnsent = (draft) => Object.keys(draft.mine).some((id) => isUnsent(draft, id));

export function entryOf(draft, id) {
  if (isUnsent(draft, id)) return draft.mine[id];
  return shared(draft)?.entries[id] ?? draft.mine[id] ?? {};
}

export function markSeen(draft, id, entry) {
  const others = (draft.seenEntries[id] ?? []).filter(
    (seen) => JSON.stringify(seen) !== JSON.stringify(entry),
  );
  draft.seenEntries[id] = [...others, entry].slice(-20);
}

/** A part that is set to `undefined` is taken out. */
export function changeEntry(draft, id, parts) {
  const old = entryOf(draft, id);
  const outdated = "table" in parts && { low_aces: undefined };
  if (!isUnsent(draft, id)) markSeen(draft, id, old);
  draft.mine[id] = JSON.parse(JSON.stringify({ ...old, ...outdated, ...parts }));
  if (id in draft.sent) draft.sent[id] = null;
  draft.finishedWith = draft.finishedWith.filter((other) => other !== id);
  draft.problems = draft.problems.filter((problem) => !problem.players.includes(id));
}

export function startFrom(draft, id, entry) {
  if (id in draft.mine) return;
  markSeen(draft, id, entry);
  draft.mine[id] = entry;
}

export const isBlank = (entry) => !Object.keys(entry).length;

/** Erasing all that was typed here makes way for what another phone has entered. */
export function withdrawIfErased(draft, id) {
  if (isBlank(draft.mine[id]) && draft.seenEntries[id]?.every(isBlank)) delete draft.mine[id];
}

/** A winner has no hand. A whole one comes back if the choice is changed again, as it may have been a slip. */
function swapWinners(draft, out, isWhole) {
  if (draft.winnersHand && draft.winnersHand.id === draft.out) {
    changeEntry(draft, draft.out, draft.winnersHand.parts);
    draft.finishedWith.push(draft.out);
  }
  draft.winnersHand = null;
  if (out === null) return;
  const { hand, unopened, sat_out, absent } = entryOf(draft, out);
  if (isWhole && (hand ?? unopened ?? sat_out ?? absent) !== undefined)
    draft.winnersHand = { id: out, parts: { hand, unopened, sat_out, absent } };
  changeEntry(draft, out, { hand: undefined, unopened: undefined, sat_out: undefined, absent: undefined });
}

export function changeOutcome(draft, out, romi) {
  draft.seenOutcomes.push([draft.out, draft.romi]);
  const isWhole = draft.corrects || !isUnsent(draft, out) || draft.finishedWith.includes(out);
  // Whatever is on the screen stays there.
  for (const { id } of state.players) {
    if (out !== draft.out && Object.keys(entryOf(draft, id)).length) changeEntry(draft, id, {});
  }
  if (out !== draft.out) swapWinners(draft, out, isWhole);
  Object.assign(draft, { out, romi: romi && out !== null, follows: false, detached: false, problems: [] });
}

export const played = (entry) => !("sat_out" in entry || entry.absent);

/** One who was away has a row only on request, to be given an agreed figure or a hand after all. */
export function alsoShow(draft, id) {
  draft.alsoShown = [...new Set(draft.alsoShown).add(id)];
}

export function playersOf(draft) {
  return state.players.filter(({ id, left }) => {
    const entry = entryOf(draft, id);
    if (draft.players?.includes(id) === false) return false;
    if (draft.alsoShown?.includes(id)) return true;
    // One who leaves in mid-entry stays on the screen with what was entered.
    return !entry.absent && !(left && isComing(draft) && isBlank(entry) && id !== draft.out);
  });
}

/** The parts that the keypad asks this player for, in order. */
export function askedParts(draft, id) {
  const entry = entryOf(draft, id);
  if (!played(entry) || entry.unopened) return [];
  const inMelds = entry.melds?.some(Boolean) || entry.layoffs;
  const table = state.rules.tableScores && (!inMelds || "table" in entry);
  // Loose cards do not show whether an ace starts a run.
  const aces = table && state.rules.lowAce && hasAce(entry.table);
  return [table && "table", aces && "low_aces", id !== draft.out && "hand"].filter(Boolean);
}

/** The part that a tap on this player's score opens. */
export const mainPart = (draft, id) =>
  played(entryOf(draft, id)) ? askedParts(draft, id).findLast((part) => part !== "low_aces") : "sat_out";

export function emptyFields(draft) {
  return playersOf(draft).flatMap(({ id }) =>
    askedParts(draft, id)
      .filter((part) => !(part in entryOf(draft, id)))
      .map((part) => ({ id, part })),
  );
}

/** The running sum. The score itself is for the server to say. */
export function sumOf(value) {
  if (typeof value === "number") return value;
  return split(value).reduce((sum, code) => sum + state.rules.values[rankOf(code)], 0);
}

export const pointsOf = (entry, part) =>
  sumOf(entry[part]) + (part === "table" ? (entry.low_aces ?? 0) * state.rules.lowAce : 0);
