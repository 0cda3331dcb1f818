// Opens and closes the deal entry, and leads from one hand to the next.

import { rankOf, reveal, split } from "./cards.js";
import { announce, find, on, say, settle, toast } from "./dom.js";
import {
  askedParts,
  changeEntry,
  changes,
  draftWith,
  emptyFields,
  entryOf,
  isComing,
  mainPart,
  played,
  playersOf,
  store,
} from "./drafts.js";
import { firstFault, partOf, partsOf } from "./entry-fields.js";
import { draw } from "./entry-view.js";
import { address, isOnline, player, state } from "./live.js";
import { save, share } from "./outbox.js";
import { isOnOwnPhone, seat } from "./seats.js";
import { post } from "./server.js";

/** How long the entry stays up for the server's answer, before the deal is shown as waiting. */
const PATIENCE_MS = 1500;
const LABELS_OF_NONE = { table: "emptyTable", low_aces: "noLowAce" };
const LABELS_OF_NEXT = { hand: "nextHand", low_aces: "nextAces" };

let activeKey = null;
let answers = {};
let lastQuestion = "";
let patience;
let goingBack = false;

export const active = () => draftWith(activeKey);

export function openEntry(draft, focus) {
  if (activeKey && activeKey !== draft.key) {
    if (active()) park(active());
    settle(find("#entry"));
  }
  activeKey = draft.key;
  [answers, lastQuestion] = [{}, ""];
  draft.parked = false;
  // Like a recorded deal, a saved one is opened to be corrected.
  if (focus !== undefined || draft.saved) moveTo(draft, focus === undefined ? draft.focus : focus);
  if (isComing(draft)) draft.firstAsked ??= focus?.id;
  if (!focus) moveToFault(draft);
  if (!history.state?.entry && !goingBack) history.pushState({ entry: true }, "");
  toast();
  showScreen("entry");
  find("#entry main").scrollTop = 0;
  store();
  (find("#rows .active") ?? find("#entry-title")).focus({ preventScroll: true });
  reveal();
}

export function openAtFirstGap(draft) {
  openEntry(draft, fieldsToFill(draft)[0] ?? null);
}

/** The draft stays, and the sheet offers to go on with it. */
export function closeEntry() {
  if (!activeKey) return;
  if (active()) park(active());
  activeKey = null;
  clearTimeout(patience);
  patience = null;
  showScreen("sheet");
  if (history.state?.entry && !goingBack) {
    goingBack = true;
    history.back();
  }
  store();
  find("#sheet main").focus({ preventScroll: true });
}

function park(draft) {
  const { status, over, gone } = draft.stuck ?? {};
  // Refused on the spot, it is still being entered: as a waiting deal it would invite entering it again.
  if (status === "refused" && !(over || gone || draft.hasWaited || draft.asSaved)) draft.saved = false;
  Object.assign(draft, { parked: true, hasWaited: draft.saved });
}

function showScreen(id) {
  const screen = find(`#${id}`);
  if (screen.hidden) settle(screen);
  find("#sheet").hidden = id !== "sheet";
  find("#entry").hidden = id !== "entry";
}

addEventListener("popstate", () => {
  const wasOurs = goingBack;
  goingBack = false;
  if (!wasOurs) closeEntry();
  else if (activeKey) history.pushState({ entry: true }, "");
});

export function moveToFirstGap(draft) {
  draft.focus = null;
  moveTo(draft, fieldsToFill(draft)[0]);
}

export function moveTo(draft, field, cursor = Number.MAX_SAFE_INTEGER) {
  draft.focus = field && { ...field, cursor, replaces: true, shown: entryOf(draft, field.id) };
}

function moveToFault(draft) {
  const fault = firstFault(draft);
  if (!fault) return;
  const { id, cards } = fault;
  const isMarked = (code) => cards.includes(code) || cards.includes(rankOf(code));
  const hasMarked = (part) => split(partOf(entryOf(draft, id), part)).some(isMarked);
  const main = mainPart(draft, id);
  const part = fault.part || [main, ...partsOf(draft, id)].filter(Boolean).find(hasMarked) || main;
  if (part) moveTo(draft, { id, part });
}

/** The empty fields that this phone is to fill, from the one after the focus on. */
export function fieldsToFill(draft) {
  const ids = playersOf(draft).map(({ id }) => id);
  const start = Math.max(0, ids.indexOf(draft.focus?.id));
  // Whoever has picked a seat expects their own hand first.
  const distance = ({ id }) =>
    id === seat() && isComing(draft) && !draft.focus
      ? -1
      : (ids.indexOf(id) - start + ids.length) % ids.length;
  const isElsewhere = ({ id }) => isComing(draft) && id !== draft.focus?.id && isOnOwnPhone(id);
  const isOurs = ({ id, part }) => {
    if (!isComing(draft) || draft.fillsIn || (part === "low_aces" && draft.mine[id]?.table)) return true;
    return draft.ownHand ? id === seat() : !isOnOwnPhone(id);
  };
  return emptyFields(draft)
    .filter(isOurs)
    .toSorted((one, other) => isElsewhere(one) - isElsewhere(other) || distance(one) - distance(other));
}

/** What the main button says and does. */
function nextStep(draft) {
  if (draft.saved && !draft.stuck)
    return draft.hasWaited && !patience ? { label: say("done"), act: closeEntry } : { label: say("saving") };
  if (draft.asksWinner) return {};
  const { id, part } = draft.focus ?? {};
  const isFocus = (field) => field.id === id && field.part === part;
  const isEmpty = emptyFields(draft).some(isFocus);
  const next = fieldsToFill(draft).find((field) => !isFocus(field));
  // Nobody goes out without laying a card.
  if (isEmpty && part in LABELS_OF_NONE && !(part === "table" && id === draft.out)) {
    const act = () => {
      changeEntry(draft, id, { [part]: 0 });
      nextStep(draft).act?.();
    };
    return { label: say(LABELS_OF_NONE[part]), act };
  }
  if (next) {
    const label =
      next.id === id && next.part in LABELS_OF_NEXT
        ? say(LABELS_OF_NEXT[next.part])
        : say("next", player(next.id));
    return { label, act: () => goOn(draft, next) };
  }
  if (isEmpty && fieldsToFill(draft).length)
    return { label: say(part === "table" ? "needsTable" : "needsHand", player(id)) };
  const label = emptyFields(draft).length ? "done" : "save";
  return { label: say(draft.detached ? "sendAnyway" : label), act: () => finish(draft) };
}

function goOn(draft, next) {
  const from = draft.focus?.id;
  moveTo(draft, next);
  if (from != null && !emptyFields(draft).some(({ id }) => id === from)) {
    draft.finishedWith.push(from);
    share(draft);
  }
}

export function finish(draft, options) {
  save(draft, options);
  clearTimeout(patience);
  patience = setTimeout(stopWaiting, isOnline() ? PATIENCE_MS : 0);
}

function stopWaiting() {
  if (patience && active()?.saved && !active().stuck) closeEntry();
}

function advance() {
  const { act } = nextStep(active());
  if (!act) return;
  settle(find("#advance"));
  act();
  store();
  reveal();
}

on("click", "#advance", advance);
on("keydown", "#entry", (_, event) => {
  if (event.key === "Escape") closeEntry();
  if (event.key !== "Enter" || !event.target.matches(".active, #romi, [tabindex='-1']")) return;
  event.preventDefault();
  if (!event.repeat && state.mayScore) advance();
});

/** Rules are the server's, so it is asked about every meld. */
async function askForVerdicts(draft) {
  const away = state.players.map(({ id }) => [id, { absent: true }]);
  const entries = Object.fromEntries([
    ...away,
    ...playersOf(draft).map(({ id }) => [id, entryOf(draft, id)]),
  ]);
  const deal = { out: draft.out, romi: draft.romi, overruled: draft.base?.overruled, entries };
  const question = JSON.stringify(deal);
  if (question === lastQuestion) return;
  lastQuestion = question;
  const shown = playersOf(draft).map(({ id }) => entries[id]);
  if (!deal.overruled && !shown.some((entry) => entry.melds || entry.layoffs || !played(entry))) return;
  const reply = await post(`${address}/deal/verdicts`, deal).catch(() => ({}));
  if (question !== lastQuestion || !active()) return;
  answers = reply;
  const { id, part } = active().focus ?? {};
  const onFocus = answers.verdicts?.[`${id}:${part}`];
  redraw();
  if (onFocus) announce(onFocus.text);
  reveal();
}

export const average = () => answers.average;

function redraw() {
  const draft = active();
  if (!draft || draft.closing) return closeEntry();
  const { id, part } = draft.focus ?? {};
  // Another phone may have changed who went out.
  const hasGoneOut =
    part === "hand" && !askedParts(draft, id).includes(part) && !(part in entryOf(draft, id));
  const hasLost = !part && isComing(draft) && fieldsToFill(draft).some((field) => field.id === seat());
  if (hasGoneOut || hasLost) moveToFirstGap(draft);
  const [hadKeyboard, wasActive] = [find("#rows :focus"), find("#rows .active")?.dataset.focus];
  draw(draft, answers, nextStep(draft));
  // The keyboard's focus goes where the caret goes.
  const field = find("#rows .active");
  if (hadKeyboard && field?.dataset.focus !== wasActive) field?.focus({ preventScroll: true });
  askForVerdicts(draft);
}

changes.addEventListener("change", redraw);
changes.addEventListener("delayed", stopWaiting);
changes.addEventListener("stuck", ({ detail: draft }) => {
  if (draft !== active() || draft.stuck.status === "conflict") return;
  moveToFault(draft);
  store();
  announce(draft.problems.map((problem) => problem.text).join(" "));
  reveal("#entry .verdict.no");
  find(".overrule")?.scrollIntoView({ block: "nearest" });
  find(".row:has(.no) .caret")?.scrollIntoView({ block: "nearest" });
});
