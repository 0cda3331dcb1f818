// What each key and button of the deal entry does to the draft.

import { cursorAt, onKey, reveal, split, typed } from "./cards.js";
import { announce, figure, find, on, say, settle, toast } from "./dom.js";
import {
  alsoShow,
  askedParts,
  changeEntry,
  changeOutcome,
  emptyFields,
  entryOf,
  isUnsent,
  played,
  pointsOf,
  startFrom,
  store,
  sumOf,
  withdrawIfErased,
} from "./drafts.js";
import { active, average, finish, moveTo, moveToFirstGap, openAtFirstGap } from "./entry.js";
import { keysFor, meldsOf, partOf } from "./entry-fields.js";
import { address, player, state } from "./live.js";
import { share } from "./outbox.js";
import { post, reasonFor } from "./server.js";

const MOST_DIGITS = 5;
const PAUSE_MS = 1000;

/** Editing a deal that waits to be sent holds it back until it is saved again. */
function editing(change) {
  return (...details) => {
    const draft = active();
    if (!draft || !state.mayScore) return;
    if (draft.saved && !draft.stuck) {
      const asSaved = structuredClone({ mine: draft.mine, out: draft.out, romi: draft.romi });
      Object.assign(draft, { asSaved, stuck: { status: "refused" }, pending: null });
    }
    // A conflict would be sent again when the other version changes, with this edit half made.
    if (draft.stuck) draft.stuck = { status: "refused" };
    change(draft, ...details);
    store();
    reveal();
  };
}

function setPart(draft, { id, part }, value) {
  const [name, index] = part.split(".");
  if (index) return changeEntry(draft, id, { melds: meldsOf(draft, id).with(index, value) });
  const emptied = name === "sat_out" ? true : undefined;
  changeEntry(draft, id, { [name]: value === "" ? emptied : value });
}

function typedFigure(focus, value, key) {
  const old = typeof value === "number" ? String(Math.abs(value)) : "";
  let digits = old;
  if (key === "erase") digits = old.slice(0, -1);
  else if (key === "minus") focus.minus = focus.part === "sat_out" && !(focus.minus ?? value < 0);
  else digits = ((focus.replaces ? "" : old) + key).slice(0, MOST_DIGITS);
  if (key === "erase") focus.minus ??= value < 0;
  focus.replaces &&= key === "minus";
  return digits && (focus.minus ? -1 : 1) * digits;
}

let lastKeyAt = 0;

onKey(
  editing((draft, key) => {
    const { focus } = draft;
    // A hand that came from another phone under the cursor is not what this key was meant to change.
    // Erase can mean nothing else, unless it is one too many in a row.
    const isMeant = key === "erase" && Date.now() - lastKeyAt > PAUSE_MS;
    lastKeyAt = Date.now();
    startFrom(draft, focus.id, isMeant ? entryOf(draft, focus.id) : focus.shown);
    let value = partOf(entryOf(draft, focus.id), focus.part);
    const digits = keysFor(draft) === "digits";
    if (digits ? key === "left" || key === "right" || key === "JK" : key === "minus") return;
    // The keypad stays as it is while the field is emptied.
    focus.mode = digits ? "total" : "cards";
    if (digits) value = typedFigure(focus, value, key);
    else [value, focus.cursor] = typed(value, focus.cursor, key);
    if (key !== "left" && key !== "right") setPart(draft, focus, value);
    withdrawIfErased(draft, focus.id);
    if (keysFor(draft) !== "suits") announce(`${player(focus.id).name} ${figure(sumOf(value))}`);
  }),
);

const playerAt = (element) => Number(element.closest("[data-player]")?.dataset.player ?? active().focus.id);

function dropEmptyMelds(draft, id) {
  const { melds } = entryOf(draft, id);
  if (!melds?.includes("")) return;
  const kept = melds.filter(Boolean);
  changeEntry(draft, id, { melds: kept.length ? kept : undefined });
}

on("click", "#rows button.field", (field, event) => {
  const draft = active();
  const id = playerAt(field);
  const { part } = field.dataset;
  if (!part.startsWith("melds") && draft.focus) dropEmptyMelds(draft, draft.focus.id);
  moveTo(draft, { id, part }, cursorAt(event));
  store();
  reveal();
});

on("click", "[data-mode]", ({ dataset: { mode } }) => {
  if (!active().corrects) localStorage.setItem("mode", mode);
  Object.assign(active().focus, { mode, replaces: true });
  store();
  reveal();
});

function setOutcome(draft, out, romi) {
  const hadOtherWinner = out !== draft.out;
  const { id, part } = draft.focus ?? {};
  const isOwn = isUnsent(draft, id);
  changeOutcome(draft, out, romi);
  // Left behind, the half of a hand or table would pass for all of it.
  const isTyping = isOwn && partOf(draft.mine[id], part) !== undefined;
  if (hadOtherWinner && !isTyping) moveToFirstGap(draft);
  // With every hand in, sharing would record the deal.
  if (emptyFields(draft).length) share(draft);
  // So would a retry, and one whose write id the server knows would pass for having made this change.
  else draft.pending = null;
}

on(
  "change",
  "#romi",
  editing((draft, box) => setOutcome(draft, draft.out, box.checked)),
);
on(
  "change",
  "#went-out",
  editing((draft, { value }) => setOutcome(draft, value ? Number(value) : null, draft.romi)),
);

on(
  "click",
  "[data-winner]",
  editing((draft, { dataset: { winner } }) => {
    draft.asksWinner = false;
    changeOutcome(draft, winner ? Number(winner) : null, false);
    settle(find("#entry"));
    openAtFirstGap(draft);
  }),
);

/** Melds and lay-offs take the place of a table that was entered the quick way. */
function withoutQuickTable(draft, id) {
  const { table } = entryOf(draft, id);
  if (table === undefined) return;
  draft.replacedTables = { ...draft.replacedTables, [id]: pointsOf(entryOf(draft, id), "table") };
  changeEntry(draft, id, { table: undefined });
  if (table)
    toast(
      say("tableReplaced"),
      say("undo"),
      editing((current) => changeEntry(current, id, { table })),
    );
}

const CARD_PARTS = ["hand", "table", "low_aces", "melds", "layoffs", "discard"];
const NOTHING = Object.fromEntries([...CARD_PARTS, "unopened", "sat_out", "absent"].map((part) => [part]));

/** A mark takes the place of the cards. They come back if it is switched off, as it may have been a slip. */
function setMark(draft, id, mark) {
  const cards = Object.entries(entryOf(draft, id)).filter(([part]) => CARD_PARTS.includes(part));
  const kept = cards.length ? Object.fromEntries(cards) : draft.setAside?.[id];
  draft.setAside = { ...draft.setAside, [id]: mark ? kept : undefined };
  changeEntry(draft, id, { ...NOTHING, ...(mark || kept) });
  // The cards that come back may be only half a hand.
  const part = !mark && askedParts(draft, id).findLast((asked) => asked in (kept ?? {}));
  if (!part) return moveToFirstGap(draft);
  moveTo(draft, { id, part });
  draft.focus.replaces = false;
}

const ROW_ACTIONS = {
  options(draft, id) {
    draft.unfolded = draft.unfolded === id ? null : id;
  },
  "add-meld"(draft, id) {
    withoutQuickTable(draft, id);
    const melds = [...(entryOf(draft, id).melds ?? []).filter(Boolean), ""];
    changeEntry(draft, id, { melds });
    moveTo(draft, { id, part: `melds.${melds.length - 1}` });
    draft.unfolded = id;
  },
  layoffs(draft, id) {
    withoutQuickTable(draft, id);
    dropEmptyMelds(draft, id);
    moveTo(draft, { id, part: "layoffs" });
  },
  discard(draft, id) {
    dropEmptyMelds(draft, id);
    moveTo(draft, { id, part: "discard" });
  },
  unopened(draft, id) {
    setMark(draft, id, !entryOf(draft, id).unopened && { unopened: true });
  },
  "sit-out"(draft, id) {
    const recorded = draft.base?.entries[id];
    // Sitting out is not the same as not having come yet, which a late start counts from.
    setMark(draft, id, played(entryOf(draft, id)) && (recorded?.absent ? recorded : { sat_out: true }));
  },
  "not-yet"(draft, id) {
    alsoShow(draft, id);
    setMark(draft, id, !entryOf(draft, id).absent && { absent: true });
  },
  average(draft, id) {
    changeEntry(draft, id, { sat_out: average() });
  },
};

for (const [name, act] of Object.entries(ROW_ACTIONS)) {
  on(
    "click",
    `[data-do="${name}"]`,
    editing((draft, button) => act(draft, playerAt(button))),
  );
}

on("click", '[data-do="options"]', (button) => reveal(`#rows [data-player="${playerAt(button)}"] .choices`));
on("click", '[data-do="overrule"]', () => finish(active(), { overruled: true }));

on("click", '[data-do="sort"]', async (button) => {
  const id = playerAt(button);
  const loose = () => active() && split(entryOf(active(), id).melds?.filter(Boolean).join(" ")).join(" ");
  const cards = loose();
  try {
    const { melds, left, problems } = await post(`${address}/referee`, { about: "sort", cards });
    if (problems.length) return toast(problems[0].text);
    if (cards !== loose()) return;
    editing((draft) => {
      const sorted = [...melds, left].filter(Boolean);
      changeEntry(draft, id, { melds: sorted });
      moveTo(draft, { id, part: `melds.${sorted.length - 1}` });
    })();
  } catch (error) {
    toast(reasonFor(error));
  }
});
