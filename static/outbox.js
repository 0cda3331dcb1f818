// Sends the drafts in order, again and again until the server has answered.

import { say } from "./dom.js";
import { addsNothing, placeOf } from "./doubles.js";
import {
  changes,
  drafts,
  draftWith,
  emptyFields,
  entryOf,
  hasUnsent,
  isBlank,
  isComing,
  isUnsent,
  markSeen,
  overtakenBy,
  recordedAs,
  removeDraft,
  renameDeal,
  renumber,
  shared,
  store,
} from "./drafts.js";
import { address, live, player, playerIds, refresh, state } from "./live.js";
import { newId, post, Refusal } from "./server.js";

const tell = (type, draft) => changes.dispatchEvent(new CustomEvent(type, { detail: draft }));

function queue(draft, request) {
  draft.pending = { writeId: newId(), ...request };
  store();
  flush();
}

/** Lets the other phones know who went out, and the hands that this one has finished with. */
export function share(draft) {
  if (isComing(draft) && !draft.saved) queue(draft);
}

export function save(draft, { overruled = false } = {}) {
  // Whoever arrives from now on was not in this deal.
  draft.players ??= playerIds();
  const breaches = draft.problems.filter(({ code }) => code).map(({ code, players }) => [code, players]);
  Object.assign(draft, { saved: true, stuck: null, asSaved: null, detached: false, problems: [] });
  queue(draft, { overruled, breaches });
}

/** Takes the deal off every phone. The draft stays only to carry that message. */
export function close(draft) {
  const seen = state.players.filter(({ id }) => id in draft.mine || !isBlank(entryOf(draft, id)));
  renameDeal(draft.id, draft.after);
  Object.assign(draft, { closing: true, saved: false, stuck: null });
  queue(draft, { seen: seen.map(({ id }) => id) });
}

/** A deal cannot take its place until the one before it is on the sheet. */
export function isHeldBack({ after, closing }) {
  const isUnrecorded = (other) =>
    other.id === after && !other.corrects && !other.closing && !recordedAs(other);
  return !closing && (after === state.open?.id || drafts.some(isUnrecorded));
}

const nextInLine = () => drafts.find((draft) => draft.pending && !isHeldBack(draft));
let flushing = false;

async function flush() {
  if (flushing) return;
  flushing = true;
  try {
    for (let draft = nextInLine(); draft; draft = nextInLine()) await sendDraft(draft);
  } catch (error) {
    for (const draft of drafts) draft.trouble = error instanceof Refusal ? error.message : null;
    store();
    tell("delayed");
  } finally {
    flushing = false;
  }
}

/** Until the deal is saved, a hand that is being changed is withdrawn, so that no deal is recorded with it. */
function entriesToSend(draft) {
  const entries = {};
  for (const id of Object.keys(draft.mine).map(Number)) {
    if (!isUnsent(draft, id)) continue;
    if (draft.saved || draft.finishedWith.includes(id)) entries[id] = draft.mine[id];
    else if (id in draft.sent) entries[id] = {};
  }
  return entries;
}

function submission(draft) {
  const { id, out, romi, corrects, follows, players } = draft;
  const { after, earlier, before } = placeOf(draft);
  const deal = { id, out, romi, overruled: draft.pending.overruled, entries: entriesToSend(draft) };
  const seen = {
    seen_outcomes: draft.seenOutcomes,
    seen_entries: draft.seenEntries,
    seen_breaches: draft.pending.breaches,
  };
  const body = structuredClone({ deal, after, earlier, before, corrects, follows, players, ...seen });
  // The server may take them even if no answer comes back.
  for (const [owner, entry] of Object.entries(deal.entries)) {
    markSeen(draft, owner, entry);
    draft.sent[owner] = null;
  }
  store();
  return body;
}

async function sendDraft(queued) {
  const { key, id, closing, pending } = queued;
  const [path, body] = closing ? ["deal/close", { id, seen: pending.seen }] : ["deal", submission(queued)];
  const reply = await post(`${address}/${path}`, body, pending.writeId).catch((error) => {
    if (error.status !== 422 && error.status !== 413) throw error;
    return { status: "refused", problems: [notice(error.message)] };
  });
  await refresh();
  const draft = draftWith(key);
  if (!draft) return;
  const isLatest = draft.pending?.writeId === pending.writeId;
  if (isLatest) draft.pending = draft.trouble = null;
  if (closing) drafts.splice(drafts.indexOf(draft), 1);
  else {
    // A deal that is only begun here may be a later one than the one that was recorded in its place.
    const isSameDeal =
      reply.shared || (reply.status === "recorded" && (reply.id === id || (isLatest && draft.saved)));
    if (isSameDeal) acknowledge(draft, body.deal, reply.id);
    if (isLatest && draft.saved) conclude(draft, reply);
  }
  catchUp();
}

function acknowledge(draft, deal, id) {
  renameDeal(draft.id, id);
  Object.assign(draft, { id, detached: false });
  // Two deals of one phone are never doubles of each other.
  for (const other of drafts) if (other !== draft && !other.known.includes(id)) other.known.push(id);
  for (const [owner, entry] of Object.entries(deal.entries)) draft.sent[owner] = JSON.stringify(entry);
  if (draft.out !== deal.out || draft.romi !== deal.romi) return;
  draft.follows = true;
  // A change of winner copies entries into the draft. Those that the server has too are no claim any more.
  for (const [owner, entry] of Object.entries(draft.mine)) {
    const text = JSON.stringify(entry);
    const isTheirs = text === JSON.stringify(shared(draft)?.entries[owner] ?? {});
    if (isTheirs && Number(owner) !== draft.focus?.id) draft.sent[owner] = text;
  }
}

const notice = (text) => ({ text, players: [], cards: [] });

function conclude(draft, reply) {
  const problems = reply.problems.filter((problem) => !problem.isMissing);
  if (reply.status === "recorded" || (reply.status === "open" && !problems.length)) {
    removeDraft(draft, draft.id);
    if (reply.status === "recorded") tell("recorded", draft);
    return;
  }
  draft.stuck = reply.status === "conflict" ? reply : { status: "refused", over: state.finished };
  draft.problems = problems.length ? problems : reply.problems;
  if (reply.status === "gone") {
    const wasComing = isComing(draft);
    detach(draft);
    // A whole deal was played, whatever another phone took for a slip.
    if (wasComing && !emptyFields(draft).length) return save(draft);
  }
  tell("stuck", draft);
}

/** The deal is no longer on the server, so all that this phone has of it is its own again. */
function detach(draft) {
  if (draft.corrects) {
    draft.mine = { ...draft.base.entries, ...draft.mine };
    Object.assign(draft, { corrects: false, id: newId(), before: draft.next });
  }
  if (draft.stuck) draft.stuck = { status: "refused", gone: true };
  Object.assign(draft, {
    follows: false,
    detached: true,
    sent: {},
    problems: [notice(say(draft.base ? "dealDeleted" : "gone"))],
  });
}

function forgetPlayersTakenAway(draft) {
  for (const id of Object.keys(draft.mine)) if (!player(Number(id))) delete draft.mine[id];
  if (draft.focus && !player(draft.focus.id)) draft.focus = null;
}

function isOutdated({ theirs, recorded }) {
  const now = recorded ? recordedAs(theirs) : state.open;
  const facts = (deal) => JSON.stringify([deal?.id, deal?.out, deal?.romi, deal?.entries]);
  return facts(now) !== facts(theirs);
}

function follow(draft) {
  const theirs = shared(draft);
  if (!theirs) return Object.keys(draft.mine).length ? detach(draft) : removeDraft(draft);
  Object.assign(draft, { out: theirs.out, romi: theirs.romi });
  if (hasUnsent(draft) && !(overtakenBy(draft) && addsNothing(draft, theirs))) return;
  if (recordedAs(draft)) {
    removeDraft(draft, draft.id);
    tell("recorded", draft);
  } else if (draft.stuck ? theirs.problems.length : !emptyFields(draft).length)
    draft.problems = theirs.problems;
}

/** A hand that was being typed when its deal was cancelled is still that player's hand in the deal begun anew. */
function rejoin(draft) {
  const isSamePlace = draft.after === (state.deals.at(-1)?.id ?? "");
  if (!state.open || !isSamePlace || state.open.out in draft.mine) return;
  const { id, out, romi } = state.open;
  Object.assign(draft, { id, out, romi, follows: true, detached: false, problems: [] });
}

function dropIfDouble(draft) {
  const theirs = overtakenBy(draft);
  const hasSameOutcome = theirs && theirs.out === draft.out && (theirs.romi || !draft.romi);
  if (hasSameOutcome && addsNothing(draft, theirs)) removeDraft(draft, theirs.id);
}

/** Brings the drafts in line with what other phones have done, without dropping anything typed here. */
function catchUp() {
  renumber();
  for (const draft of drafts) {
    forgetPlayersTakenAway(draft);
    const { stuck } = draft;
    if (stuck?.theirs ? isOutdated(stuck) : stuck?.over && !state.finished) save(draft);
    else if (isComing(draft) && draft.follows && !draft.pending) follow(draft);
    else if (!draft.pending) dropIfDouble(draft);
    if (draft.detached && draft.ownHand && !draft.saved && !draft.pending) rejoin(draft);
  }
  renumber();
  store();
}

export function startSending() {
  live.addEventListener("change", catchUp);
  live.addEventListener("poll", flush);
  // Not before the server has answered: a page from a cache may be older than the drafts.
  live.addEventListener("current", catchUp);
}
