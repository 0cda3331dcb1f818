// Which fields, marks and faults each player has in the entry.

import { hasAce } from "./cards.js";
import { figure } from "./dom.js";
import { askedParts, entryOf, played, pointsOf } from "./drafts.js";
import { isNewcomer } from "./late.js";
import { state } from "./live.js";
import { seat } from "./seats.js";

export const FIGURES = ["sat_out", "low_aces"];

export function partOf(entry, part) {
  const [name, index] = part.split(".");
  const value = index ? entry.melds?.[index] : entry[name];
  return value === true ? undefined : value;
}

/** Which keypad the field in focus takes. */
export function keysFor(draft) {
  const part = draft.focus?.part;
  if (part !== "hand" && part !== "table") return part && (FIGURES.includes(part) ? "digits" : "suits");
  const total = typeof partOf(entryOf(draft, draft.focus.id), part) === "number";
  const mode = draft.focus.mode ?? (total ? "total" : localStorage.getItem("mode"));
  return mode === "total" ? "digits" : "ranks";
}

/** With the meld in focus, which the server leaves out while it is empty. */
export function meldsOf(draft, id) {
  const melds = entryOf(draft, id).melds ?? [];
  const focused = draft.focus?.id === id ? Number(draft.focus.part.split(".")[1] ?? -1) : -1;
  return Array.from({ length: Math.max(melds.length, focused + 1) }, (_, index) => melds[index] ?? "");
}

export function partsOf(draft, id) {
  const entry = entryOf(draft, id);
  if (!played(entry)) return isNewcomer(draft, id) && entry.absent ? [] : ["sat_out"];
  const melds = meldsOf(draft, id).map((_, index) => `melds.${index}`);
  const focused = draft.focus?.id === id ? [draft.focus.part] : [];
  const shown = new Set([...askedParts(draft, id), ...Object.keys(entry), ...melds, ...focused]);
  return ["table", "low_aces", "hand", ...melds, "layoffs", "discard"].filter((part) => shown.has(part));
}

/** The key of the word that marks a player in this deal. */
export function markOf(draft, id) {
  const entry = entryOf(draft, id);
  if (id === draft.out) return draft.romi ? "romi" : "out";
  if (entry.absent) return "away";
  return played(entry) ? entry.unopened && "unopened" : "satOut";
}

/** Where several players are concerned, this phone's own comes first. */
export function firstFault(draft) {
  const own = draft.problems.find(({ players }) => players.includes(seat()));
  const problem = own ?? draft.problems.find(({ players }) => players.length);
  return problem && { id: own ? seat() : problem.players[0], part: problem.part, cards: problem.cards };
}

/** The table less the hand, as far as they are there. */
export function figuresOf(entry) {
  const melded = state.rules.tableScores && [...(entry.melds ?? []), entry.layoffs].filter(Boolean).join(" ");
  // Which of its aces are low is for the server to say.
  const about = state.rules.lowAce && hasAce(melded) ? "≈" : "";
  const whole = melded ? { table: melded, ...entry } : entry;
  const parts = ["table", "hand"].filter((part) => part in whole);
  return about + parts.map((part) => figure(pointsOf(whole, part))).join(" − ");
}
