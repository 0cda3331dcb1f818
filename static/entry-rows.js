// Draws one player's part of the deal that is being entered.

import { cardRow, caret, refusal, split, verdict } from "./cards.js";
import { figure, listed, make, say } from "./dom.js";
import { entryOf, isComing, isUnsent, overtakenBy, played, pointsOf } from "./drafts.js";
import { FIGURES, figuresOf, firstFault, keysFor, markOf, partOf, partsOf } from "./entry-fields.js";
import { isBeforeStart, isNewcomer } from "./late.js";
import { state } from "./live.js";
import { isOnOwnPhone } from "./seats.js";

export const named = ({ id, name }) =>
  make("span", { class: `player player-${id % 8}` }, make("bdi", {}, name));

export const button = (action, label, attributes) =>
  state.mayScore && make("button", { "data-do": action, "data-focus": action, ...attributes }, label);

function field(draft, id, part, name, problems) {
  const value = partOf(entryOf(draft, id), part);
  const active = state.mayScore && draft.focus?.id === id && draft.focus.part === part;
  const digits = active && keysFor(draft) === "digits";
  const adds = ["hand", "table", ...FIGURES].includes(part);
  const sign =
    (part === "hand" && state.rules.tableScores && value) || (active && draft.focus.minus && !value);
  const sum = value === undefined || !adds ? (digits ? "" : "–") : figure(pointsOf(entryOf(draft, id), part));
  const label = (part !== "hand" || state.rules.tableScores) && say(part.split(".")[0]);
  const elsewhere = value === undefined && !active && isComing(draft) && isOnOwnPhone(id) && adds;
  return make(
    "button",
    {
      class: active ? "field active" : "field",
      "data-part": part,
      "data-focus": `${id}-${part}`,
      "aria-current": active,
    },
    make("span", {}, name, " ", label && make("small", {}, label)),
    adds &&
      make(
        "span",
        { class: "sum" },
        make("span", { class: digits && draft.focus.replaces && "replaced" }, sign && "−", sum),
        digits && caret(),
      ),
    !FIGURES.includes(part) &&
      cardRow(
        value,
        {
          cursor: active && !digits ? draft.focus.cursor : null,
          faulty: problems
            .filter((problem) => !problem.part || problem.part === part)
            .flatMap((problem) => problem.cards),
        },
        elsewhere && make("small", {}, say("ownPhone")),
      ),
  );
}

/** To a table that was entered the quick way, a lay-off is added like any other card. */
function options(draft, id) {
  const entry = entryOf(draft, id);
  const lost = id !== draft.out;
  const toggle = (action, text, pressed) => button(action, say(text), { "aria-pressed": String(!!pressed) });
  return [
    played(entry) &&
      !entry.unopened && [
        button("add-meld", say("addMeld")),
        !entry.table && button("layoffs", say("layoffs")),
      ],
    !lost && state.rules.discards && button("discard", say("discard")),
    lost &&
      played(entry) &&
      state.rules.unopenedPenalty > 0 &&
      toggle("unopened", "laidNothing", entry.unopened),
    lost && !entry.absent && !isNewcomer(draft, id) && toggle("sit-out", "sitOut", !played(entry)),
  ].flat();
}

/** It stands under the reason that is shown first. */
export function overruling(draft, id, shown) {
  const fault = firstFault(draft);
  const isHere = fault ? fault.id === id && shown.some(({ part }) => part === fault.part) : id === undefined;
  const isAllowed = draft.problems.length > 0 && draft.problems.every((problem) => problem.mayOverrule);
  const concerned = state.players.filter((one) =>
    draft.problems.some(({ players }) => players.includes(one.id)),
  );
  const label = concerned.length > 1 ? say("overruleAll", { names: listed(concerned) }) : say("overrule");
  return isHere && isAllowed && button("overrule", label, { class: "overrule" });
}

export const letPass = ({ overruled = [] }, isHere) =>
  overruled.filter(isHere).map((problem) => verdict({ text: say("overruled", problem) }));

function recordedFor(draft, id) {
  const theirs = { ...overtakenBy(draft), mine: {} };
  return figuresOf(entryOf(theirs, id)) || say(markOf(theirs, id) || "away");
}

const flatCharge = ({ unopened }) =>
  unopened &&
  make("span", { class: "sum" }, state.rules.tableScores && "−", String(state.rules.unopenedPenalty));

export function row(draft, seated, answers) {
  const { id } = seated;
  const entry = entryOf(draft, id);
  const parts = partsOf(draft, id);
  const problems = draft.problems.filter((problem) => problem.players.includes(id));
  const mark = markOf(draft, id);
  const name = () => [
    named(seated),
    " ",
    mark && make("span", { class: mark === "romi" ? "pill gold" : "pill" }, say(mark)),
  ];
  const reasons = (shown) => [...shown.map(refusal), overruling(draft, id, shown)];
  const fields = parts.flatMap((part, index) => {
    const own = problems.filter((problem) => problem.part === part);
    const answer = split(partOf(entry, part)).length > 0 && answers.verdicts?.[`${id}:${part}`];
    const label = make("span", { class: index > 0 && "unseen" }, name());
    return [
      field(draft, id, part, label, problems),
      ...(own.length ? reasons(own) : [answer && verdict(answer)]),
    ];
  });
  const itemised = draft.corrects && !(id in draft.mine) && draft.follows && draft.base.sums[id];
  const meldCards = split(entry.melds?.join(" ").trim()).length;
  const replaced = draft.replacedTables?.[id];
  const unfolded = draft.unfolded === id;
  const choices = [
    isNewcomer(draft, id) && button("not-yet", say("notYet"), { "aria-pressed": String(!!entry.absent) }),
    entry.absent && !isNewcomer(draft, id) && button("sit-out", say("didPlay")),
    ...(unfolded ? options(draft, id) : []),
    meldCards > 3 && draft.focus?.id === id && button("sort", say("sort")),
    !played(entry) &&
      !isNewcomer(draft, id) &&
      !isBeforeStart(draft, id) &&
      answers.average != null &&
      button("average", say("average", { points: figure(answers.average) })),
  ].filter(Boolean);
  return make(
    "section",
    { class: "row", "data-player": id },
    parts.length ? fields : make("p", { class: "field" }, make("span", {}, name()), flatCharge(entry)),
    !entry.absent &&
      button("options", "⋯", {
        class: "options",
        "data-focus": `${id}-options`,
        "aria-label": say("options", seated),
        "aria-expanded": String(unfolded),
      }),
    draft.corrects && isBeforeStart(draft, id) && verdict({ text: say("startCovers") }),
    itemised && verdict({ text: itemised }),
    overtakenBy(draft) &&
      isUnsent(draft, id) &&
      verdict({ text: say("recordedWith", { figures: recordedFor(draft, id) }) }),
    !(id in draft.mine) && letPass(answers, ({ players }) => players.includes(id)),
    entry.sat_out === true && !state.rules.tableScores && verdict({ text: say("noPlace", seated) }),
    !!replaced &&
      !("table" in entry) &&
      played(entry) &&
      verdict({ text: say("noLongerCounts", { points: replaced }) }),
    (meldCards > 0 || entry.layoffs) &&
      state.rules.tableScores &&
      id in (answers.tables ?? {}) &&
      verdict({ text: `${say("table")}: ${answers.tables[id]}` }),
    reasons(problems.filter((problem) => !parts.includes(problem.part))),
    choices.length > 0 && make("div", { class: "choices" }, choices),
  );
}
