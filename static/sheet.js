// The score sheet: starts entries and corrections, and reacts to what the other phones do.

import "./page.js";
import "./entry-edits.js";
import "./succession.js";
import { announce, find, findAll, on, say, settle, toast } from "./dom.js";
import {
  addDraft,
  alsoShow,
  changes,
  drafts,
  emptyFields,
  entryOf,
  hasUnsent,
  isBlank,
  isComing,
  mainPart,
  outlastsCancel,
  placeAfter,
  recordedAs,
  removeDraft,
  shared,
  store,
} from "./drafts.js";
import { active, closeEntry, fieldsToFill, openEntry } from "./entry.js";
import { address, isOnline, live, player, poll, refresh, state } from "./live.js";
import { close, save, share, startSending } from "./outbox.js";
import { isOnOwnPhone, seat } from "./seats.js";
import { csrfToken, newId, post, reasonFor } from "./server.js";
import { beingEntered, unsaved } from "./waiting.js";

function openAtFirstGap(draft) {
  openEntry(draft, fieldsToFill(draft)[0] ?? null);
}

on("click", "[data-out]", ({ dataset: { out } }) => {
  const begun = beingEntered();
  if (begun) return openEntry(begun);
  const draft = addDraft({ out: out ? Number(out) : null });
  openAtFirstGap(draft);
  share(draft);
});

on("click", "[data-score]", (button) => {
  const index = state.deals.findIndex(({ id }) => id === button.closest("tr").dataset.deal);
  const base = state.deals[index];
  const { id, out, romi } = base;
  const draft =
    drafts.find((other) => other.corrects && other.id === id) ??
    addDraft({
      corrects: true,
      follows: true,
      base,
      id,
      out,
      romi,
      ...placeAfter(state.deals.slice(0, index)),
      next: state.deals[index + 1]?.id,
      players: state.players.map((seated) => seated.id),
    });
  const tapped = Number(button.dataset.score);
  alsoShow(draft, tapped);
  const part = mainPart(draft, tapped);
  openEntry(draft, part ? { id: tapped, part } : null);
});

function joinOpenDeal(role) {
  const { id, out, romi, problems } = state.open;
  return addDraft({ id, out, romi, problems, follows: true, ...placeAfter(state.deals), ...role });
}

/** Each open deal calls on this phone once for its hand, and once for each problem that concerns it. */
let calledFor = sessionStorage.getItem("called-for");

function callForOwnHand() {
  // A cancelled deal may be brought back.
  if (!state.open) calledFor = null;
  if (!state.open || !state.mayScore || seat() === undefined || player(seat()).left || active()) return;
  if (drafts.some((draft) => draft.id === state.open.id || (draft.pending && draft.after !== state.open.id)))
    return;
  const problem = state.open.problems.find(({ players }) => players.includes(seat()));
  const call = JSON.stringify([state.open.id, state.open.out, problem?.text]);
  const { id, out, entries } = state.open;
  const gap = emptyFields({ id, out, corrects: true, base: { entries }, mine: {} }).find(
    (field) => field.id === seat(),
  );
  if (call === calledFor || !(gap || problem)) return;
  calledFor = call;
  sessionStorage.setItem("called-for", call);
  openEntry(joinOpenDeal({ ownHand: true }), gap);
}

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
  resume: () => openEntry(unsaved()[0]),
  "fill-in": () => openAtFirstGap(joinOpenDeal({ fillsIn: true })),
  drop: () => cancel(joinOpenDeal(), { forEveryone: true }),
  cancel() {
    const draft = active();
    // A deal that waits to be sent goes back to how it was saved.
    if (draft.asSaved) save(Object.assign(draft, draft.asSaved));
    if (outlastsCancel(draft)) closeEntry();
    else ACTIONS["discard-deal"]();
  },
  "discard-deal"() {
    const draft = active();
    // Hands from other phones go only by "Cancel the deal" on the sheet.
    const isOthers = (id) => !(id in draft.mine) || isOnOwnPhone(Number(id));
    const hasOthers = Object.keys(shared(draft)?.entries ?? {}).some(isOthers);
    cancel(draft, { forEveryone: isComing(draft) && !draft.ownHand && !draft.fillsIn && !hasOthers });
  },
  delete() {
    const draft = active();
    const { id, out, romi, entries } = draft.base;
    write("deal/delete", { id, out, romi, entries }, ({ change }) => {
      removeDraft(draft);
      store();
      toast(say("deleted", draft), say("undo"), () => undo(change));
    });
  },
  insert() {
    const { number, after, earlier, base } = active();
    if (!hasUnsent(active())) removeDraft(active());
    const absent = Object.entries(base.entries).filter(([, entry]) => entry.absent);
    settle(find("#entry"));
    const mine = Object.fromEntries(absent.map(([id]) => [id, { absent: true }]));
    const draft = addDraft({ number, after, earlier, before: base.id, mine, asksWinner: true });
    // One who was still there a deal earlier may have played this one too.
    const previous = state.deals[number - 2];
    for (const [id] of absent) if (previous && !previous.entries[id]?.absent) alsoShow(draft, Number(id));
    openEntry(draft, null);
  },
};

for (const [name, act] of Object.entries(ACTIONS)) on("click", `[data-do="${name}"]`, act);

// Without a connection, a link would trade the working sheet for the browser's error page.
on("click", "#sheet a[href]", (link, event) => {
  if (isOnline() || (link.pathname === "/" && navigator.serviceWorker?.controller)) return;
  event.preventDefault();
  toast(document.body.dataset.unreachable);
});

changes.addEventListener("change", () => {
  // A deal that was only looked at leaves nothing to go on with.
  const looked = unsaved().find(
    (draft) => draft.corrects && draft.parked && draft.follows && !hasUnsent(draft),
  );
  if (!looked) return;
  removeDraft(looked);
  store();
});

changes.addEventListener("recorded", ({ detail: draft }) => {
  store();
  if (active()) return;
  const { number, deal } = state.lastChange ?? {};
  const place = { number: state.deals.findIndex(({ id }) => id === draft.id) + 1 };
  // Undo would take the other phones' hands along.
  const isShared = ([id, entry]) => !draft.corrects && !entry.absent && !(id in draft.mine);
  const mayUndo = deal === draft.id && !Object.entries(recordedAs(draft)?.entries ?? {}).some(isShared);
  // Deleting a waiting deal lets the next one through, which must not take away the chance to undo that.
  if (find("#toast span")?.textContent !== say("cancelled"))
    toast(say("recorded", place), mayUndo ? say("undo") : null, () => undo(number));
  if (!draft.corrects) showLatest();
});

function showLatest() {
  find("#frame").scrollTop = state.finished ? 0 : find("#frame").scrollHeight;
  find("#sheet main").scrollTop = 0;
}

// The last deal stays in sight when more keys, or a turn of the phone, leave the sheet less room.
let frameHeight = 0;
new ResizeObserver(([{ target: frame }]) => {
  const wasAtEnd = frame.scrollHeight - frame.scrollTop - frameHeight < 2;
  if (wasAtEnd && !state.finished) frame.scrollTop = frame.scrollHeight;
  frameHeight = frame.clientHeight;
}).observe(find("#frame"));

const countLines = () => find("#scores").rows.length;
let linesShown = countLines();

const totals = () =>
  findAll("#scores thead th:not(:first-child)")
    .map((head) => head.textContent)
    .join(", ");
let announced = totals();

const built = { build: state.build, language: state.language };

startSending();
live.addEventListener("change", ({ detail: { open } }) => {
  const isDropped = open && open.id !== state.open?.id && !recordedAs(open);
  if (isDropped && seat() in open.entries && !drafts.some(({ id }) => id === open.id)) toast(say("dropped"));
  if (linesShown !== countLines()) showLatest();
  linesShown = countLines();
  if (announced !== totals()) announce(totals());
  announced = totals();
});
live.addEventListener("poll", () => {
  callForOwnHand();
  // Drafts are in storage, so they outlast the reload that an upgrade needs.
  if (!active() && (state.build !== built.build || state.language !== built.language)) location.reload();
});

function keepAwake() {
  if (!document.hidden && !state.finished) navigator.wakeLock?.request("screen").catch(console.warn);
}

document.addEventListener("visibilitychange", keepAwake);
keepAwake();
showLatest();
// The start form has done its job.
sessionStorage.removeItem("start");

const interrupted = drafts.find((draft) => !draft.parked && !draft.closing && (!draft.saved || draft.stuck));
if (interrupted) openEntry(interrupted);
else if (history.state?.entry) history.replaceState(null, "");
if (state.mayScore) csrfToken().catch(console.warn);
poll();
