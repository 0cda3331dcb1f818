// Draws the deal that is being entered.

import { refusal } from "./cards.js";
import { fill, find, findAll, make, say, update } from "./dom.js";
import {
  drafts,
  entryOf,
  isComing,
  isOwnDeal,
  outlastsCancel,
  overtakenBy,
  playersOf,
  recordedAs,
  shared,
} from "./drafts.js";
import { keysFor } from "./entry-fields.js";
import { button, letPass, named, overruling, row } from "./entry-rows.js";
import { player, state } from "./live.js";

function outcomeChoice(draft) {
  const choices = [{ id: "", name: say("nobody") }, ...playersOf(draft)];
  const option = ({ id, name }) =>
    make("option", { value: id, selected: id === (draft.out ?? "") && "" }, name);
  const select = make("select", { id: "went-out", "data-focus": "went-out" }, choices.map(option));
  return make("label", { class: "panel setting" }, make("span", {}, say("whoWentOut")), select);
}

/** Of a deal that other phones have a part in, only what has not reached them can be deleted here. */
function discarding(draft) {
  if (isOwnDeal(draft) || !shared(draft)) return button("discard-deal", say("delete"));
  return outlastsCancel(draft) && button("discard-deal", say("deleteOwn"));
}

function ending(draft, answers) {
  const general = draft.problems.filter((problem) => !problem.players.length);
  const winner = player(draft.out);
  return [
    general.length > 0 && make("div", { class: "panel faulty" }, general.map(refusal)),
    overruling(draft),
    ...letPass(answers, ({ players }) => !players.length),
    winner && state.rules.strictClosing && make("p", { class: "hint" }, say("closing")),
    winner &&
      !draft.corrects &&
      !entryOf(draft, winner.id).melds &&
      button("add-meld", say("addMeldsOf", winner), { class: "quiet", "data-player": winner.id }),
    draft.corrects &&
      make("div", { class: "buttons" }, button("insert", say("insert")), button("delete", say("delete"))),
    !draft.corrects && draft.saved && discarding(draft),
    state.mayScore && outcomeChoice(draft),
  ];
}

/** A forgotten deal begins like any other, with who went out. */
function askForWinner(draft) {
  update(find("#entry-outcome"), { textContent: say("forgotten") });
  update(find("#entry main > .asks"), { textContent: say("movesDown", draft) });
  fill(find("#entry .who"), [
    ...playersOf(draft).map((seated) => make("button", { "data-winner": seated.id }, named(seated))),
    make("button", { "data-winner": "", class: "quiet" }, say("nobody")),
  ]);
  for (const part of findAll("#rows, #entry-end")) fill(part, []);
  delete find("#entry .dock").dataset.keys;
}

/** Clockwise from the first hand asked for, so that the entry opens at its top. */
function inRowOrder(draft) {
  const players = playersOf(draft);
  const first = Math.max(
    0,
    players.findIndex(({ id }) => id === draft.firstAsked),
  );
  // Where the winner has nothing to enter, the losers come first.
  const isLast = ({ id }) => id === draft.out && !state.rules.tableScores;
  return [...players.slice(first), ...players.slice(0, first)].toSorted(
    (one, other) => isLast(one) - isLast(other),
  );
}

/** What has happened elsewhere that this entry is at odds with. */
function warningOf(draft) {
  if (state.deleted) return say("partieDeleted");
  if (draft.base && (draft.detached || (draft.corrects && !recordedAs(draft))))
    return say("dealDeletedShort");
  if (draft.detached) return say("goneShort");
  if (overtakenBy(draft)) return say("overtaken");
  if (state.finished && isComing(draft) && !recordedAs(draft)) return say("over");
  const { open } = state;
  const isRival =
    open &&
    !drafts.some(({ id }) => id === open.id) &&
    isComing(draft) &&
    draft.number === state.deals.length + 1;
  return isRival && open.out !== draft.out && say("otherWinner", player(open.out) ?? { name: say("nobody") });
}

export function draw(draft, answers, step) {
  const winner = player(draft.out);
  update(find("#entry-title"), { textContent: say("deal", draft) });
  find("#entry").classList.toggle("asking", !!draft.asksWinner);
  if (draft.asksWinner) return askForWinner(draft);
  const outcome = winner ? say("wentOut", winner) : say("nobodyOut");
  const warning = warningOf(draft);
  update(find("#entry-outcome"), {
    textContent: warning || outcome,
    className: warning ? "warning" : "",
  });
  const stays = !state.mayScore || (outlastsCancel(draft) && !draft.asSaved && draft.hasWaited);
  update(find('[data-do="cancel"]'), { textContent: say(stays ? "back" : "cancel") });
  const romi = find("#romi");
  if (romi) update(romi, { checked: draft.romi, disabled: !winner || !state.mayScore });
  find("#rows").className = `stack ${state.rules.pack} by-${localStorage.getItem("mode") ?? "cards"}`;
  fill(
    find("#rows"),
    inRowOrder(draft).map((seated) => row(draft, seated, answers)),
  );
  fill(find("#entry-end"), ending(draft, answers));

  const keys = state.mayScore && keysFor(draft);
  const dock = find("#entry .dock");
  update(dock, { hidden: !state.mayScore });
  if (keys) dock.dataset.keys = keys;
  else delete dock.dataset.keys;
  dock.toggleAttribute("data-signed", draft.focus?.part === "sat_out");
  find("#mode").hidden = !["hand", "table"].includes(draft.focus?.part);
  for (const mode of findAll("#mode button"))
    mode.ariaPressed = (mode.dataset.mode === "total") === (keys === "digits");
  find("#next-meld").hidden = keys !== "suits";
  update(find("#advance"), { textContent: step.label, ariaDisabled: String(!step.act) });
}
