// The referee: takes cards, asks the server, and shows its answer beside them.

import "./page.js";
import { cardRow, cursorAt, onKey, refusal, reveal, split, typed, verdict } from "./cards.js";
import { announce, fill, find, make, on, say, toast } from "./dom.js";
import { post, reasonFor } from "./server.js";

const END = Number.MAX_SAFE_INTEGER;
const PAUSE_MS = 800;
const question = find("#question");
const emptyGroups = () => ({ melds: [""], cards: [""], table: [""], after: [""] });
const kept = JSON.parse(sessionStorage.getItem("referee"));

let groups = kept?.groups ?? emptyGroups();
let focus;
let answer = null;
let asked = 0;

const askedGroups = () => question.selectedOptions[0].dataset.asks.split(" ");
/** The card that the question is about comes first, and the table follows. */
const isAboutACard = () =>
  focus.group === "cards" && question.value !== "sort" && askedGroups().includes("table");
const ask = (body) => post(location.pathname + location.search, body);

function moveTo(group, index = groups[group].length - 1, cursor = END) {
  focus = { group, index, cursor };
}

/** After an empty meld, or the cards from the hand, comes the next group. */
function groupAfterFocus() {
  const { group, index } = focus;
  const isDone = group === "cards" || !groups[group][index];
  return isDone && askedGroups()[askedGroups().indexOf(group) + 1];
}

/** The server numbers only the melds that hold cards. */
function partOf(group, index) {
  return groups[group][index] && `${group}.${groups[group].slice(0, index).filter(Boolean).length}`;
}

function row(group, index) {
  const active = focus.group === group && focus.index === index;
  const part = partOf(group, index);
  const problems = answer?.problems ?? [];
  const own = problems.filter((problem) => part && problem.part === part);
  const faulty = problems
    .filter((problem) => own.includes(problem) || !problem.part.includes("."))
    .flatMap(({ cards }) => cards);
  // Too few cards are no fault while more may follow.
  const isBegun = active && split(groups[group][index]).length < 3;
  const described = !own.length && answer?.described[part];
  const attributes = {
    "data-group": group,
    "data-row": index,
    "data-focus": `${group}-${index}`,
    "aria-current": active,
  };
  return make(
    "section",
    { class: "row" },
    make(
      "button",
      { class: active ? "field active" : "field", ...attributes },
      make("small", { class: index > 0 && "unseen" }, say(group)),
      cardRow(groups[group][index], {
        cursor: active ? focus.cursor : null,
        faulty: isBegun && own.length ? [] : faulty,
      }),
    ),
    own.map(isBegun ? verdict : refusal),
    described && verdict({ text: described, legal: true }),
  );
}

function draw() {
  fill(
    find("#groups"),
    askedGroups().flatMap((group) => groups[group].map((_, index) => row(group, index))),
  );
  const { problems = [], reasons = [], remarks = [], melds = [], left } = answer ?? {};
  const said = [
    ...problems.filter(({ part }) => !part.includes(".")).map(refusal),
    ...reasons.map((text) => verdict({ text, legal: true })),
    ...remarks.map((text) => verdict({ text })),
    ...melds.map((meld) => cardRow(meld)),
    ...(left ? [make("small", {}, say("stays")), cardRow(left)] : []),
  ];
  fill(find("#answer"), [said.length > 0 && make("div", { class: "panel" }, said)]);
  const following = groupAfterFocus();
  find("#next").textContent = following ? say("next", { name: say(following) }) : say("nextMeld");
  find("#fewest").hidden = question.value !== "sort";
  reveal();
}

async function answerAnew() {
  toast();
  sessionStorage.setItem("referee", JSON.stringify({ groups, about: question.value }));
  const number = ++asked;
  const given = Object.fromEntries(
    askedGroups().map((group) => [group, groups[group].filter(Boolean).join(" / ")]),
  );
  const [first] = askedGroups();
  const isComplete = ["meld", "sort"].includes(question.value)
    ? given[first]
    : Object.values(given).every(Boolean);
  if (!isComplete || question.value === "sort") answer = null;
  draw();
  if (!isComplete) return;
  // The arranger is costly, so it waits for a pause in the tapping.
  if (question.value === "sort") await new Promise((done) => setTimeout(done, PAUSE_MS));
  if (number !== asked) return;
  const reply = await ask({
    about: question.value,
    fewest: find("[name=fewest]:checked").value,
    ...given,
  }).catch((error) => ({
    problems: [{ text: reasonFor(error), part: "", cards: [] }],
    described: {},
  }));
  if (number !== asked) return;
  answer = reply;
  draw();
  find("#answer").scrollIntoView({ block: "nearest" });
  reveal();
  announce(find("#groups .active + .verdict")?.textContent ?? "");
}

onKey((key) => {
  const { group, index } = focus;
  if (key === "minus") return;
  if (key === "erase" && !groups[group][index] && index) {
    groups[group].splice(index, 1);
    moveTo(group, index - 1);
  } else [groups[group][index], focus.cursor] = typed(groups[group][index], focus.cursor, key);
  // More than one card may be laid off, but only one is discarded or swapped.
  if (isAboutACard() && question.value !== "fit" && groups.cards[0] === key) moveTo("table");
  answerAnew();
});

on("click", "[data-group]", ({ dataset }, event) => {
  moveTo(dataset.group, Number(dataset.row), cursorAt(event));
  draw();
});

on("click", "#next", () => {
  const { group, index } = focus;
  const following = groupAfterFocus();
  if (following && index) groups[group].splice(index, 1);
  if (!following && group !== "cards") groups[group] = [...groups[group].filter(Boolean), ""];
  moveTo(following || group);
  answerAnew();
});

on("click", "#clear", () => {
  const before = groups;
  if (!Object.values(groups).flat().some(Boolean)) return;
  groups = emptyGroups();
  start();
  toast(say("cleared"), say("undo"), () => {
    groups = before;
    start();
  });
});

on("click", "#sort", async () => {
  const { group } = focus;
  const loose = () => groups[group].filter(Boolean).join(" ");
  const cards = loose();
  if (!cards) return;
  if (group === "cards") {
    question.value = "sort";
    return start();
  }
  try {
    const { melds, left, problems } = await ask({ about: "sort", cards });
    if (problems.length) return toast(problems[0].text);
    if (cards !== loose()) return;
    groups[group] = [...melds, left].filter(Boolean);
    moveTo(group);
    answerAnew();
  } catch (error) {
    toast(reasonFor(error));
  }
});

// Taking the focus from the field would bring the keys back, and move the button from under the finger.
on("mousedown", "#words button", (_, event) => event.preventDefault());

function add(melds) {
  const { group } = focus;
  const all = [...groups[group].filter(Boolean), ...melds];
  groups[group] = group === "cards" ? [all.join(" ")] : all;
  moveTo(group);
}

on("submit", "#words", async (form, event) => {
  event.preventDefault();
  const { words } = form.elements;
  const { melds, problems } = await ask({ about: "read", melds: words.value }).catch((error) => ({
    problems: [{ text: reasonFor(error) }],
  }));
  Object.assign(find("#unread"), {
    hidden: !problems.length,
    textContent: [...new Set(problems.map(({ text }) => text))].join(" "),
  });
  if (problems.length || !melds.length) return;
  if (isAboutACard()) {
    add(melds.splice(0, 1));
    moveTo("table");
  }
  if (melds.length) add(melds);
  words.value = "";
  words.blur();
  answerAnew();
});

function start() {
  answer = null;
  moveTo(askedGroups()[0]);
  answerAnew();
}

on("change", "#question, #fewest", start);
on("change", "#game", ({ value }) => location.replace(`?game=${value}`));

if ([...question.options].some(({ value }) => value === kept?.about)) question.value = kept.about;
start();
