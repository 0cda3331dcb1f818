// The taps on the sheet that open an entry: a new deal, a correction, a forgotten deal.

import { on } from "./dom.js";
import {
  addDraft,
  alsoShow,
  changes,
  drafts,
  hasUnsent,
  mainPart,
  placeAfter,
  removeDraft,
  store,
} from "./drafts.js";
import { active, openAtFirstGap, openEntry } from "./entry.js";
import { playerIds, state } from "./live.js";
import { share } from "./outbox.js";
import { beingEntered, toResume, unsaved } from "./waiting.js";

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
      players: playerIds(),
    });
  const tapped = Number(button.dataset.score);
  alsoShow(draft, tapped);
  const part = mainPart(draft, tapped);
  openEntry(draft, part ? { id: tapped, part } : null);
});

export function joinOpenDeal(role) {
  const { id, out, romi, problems } = state.open;
  return addDraft({ id, out, romi, problems, follows: true, ...placeAfter(state.deals), ...role });
}

on("click", '[data-do="resume"]', () => openEntry(toResume()));
on("click", '[data-do="fill-in"]', () => openAtFirstGap(joinOpenDeal({ fillsIn: true })));

on("click", '[data-do="insert"]', () => {
  const { number, after, earlier, base } = active();
  if (!hasUnsent(active())) removeDraft(active());
  const absent = Object.entries(base.entries).filter(([, entry]) => entry.absent);
  const mine = Object.fromEntries(absent.map(([id]) => [id, { absent: true }]));
  const draft = addDraft({
    number,
    after,
    earlier,
    before: base.id,
    mine,
    players: playerIds(),
    asksWinner: true,
  });
  // One who was still there a deal earlier may have played this one too.
  const previous = state.deals[number - 2];
  for (const [id] of absent) if (previous && !previous.entries[id]?.absent) alsoShow(draft, Number(id));
  openEntry(draft, null);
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
