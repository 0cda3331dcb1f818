// The form that starts a partie.

import "./rule-fields.js";
import { fill, find, findAll, listed, make, on, readJson, say, toast } from "./dom.js";
import { post, reasonFor } from "./server.js";

// A refused form is drawn anew, so its parts are looked up each time.
const field = (name) => find("#start").elements[name];
const names = () => findAll("[name=names]");
let presets = readJson("presets");
let shownPreset;
const typedNames = () =>
  names()
    .map((input, row) => ({ row, name: input.value.trim() }))
    .filter(({ name }) => name);

function setField(name, value) {
  for (const input of findAll(`#start [name="${name}"]:not([type=hidden])`)) {
    if (input.type === "radio" || input.type === "checkbox") input.checked = input.value === value;
    else input.value = value;
  }
}

function changedFields() {
  // A checkbox follows a hidden "false" of its name, so the last value counts.
  const values = Object.fromEntries(fields());
  return Object.keys(shownPreset.fields).filter((name) => values[name] !== shownPreset.fields[name]);
}

function draw(dealerRow = field("first_dealer").value) {
  const dealer = field("first_dealer");
  const seated = typedNames().length ? typedNames() : [{ row: 0, name: names()[0].placeholder }];
  fill(
    dealer,
    seated.map(({ row, name }) => make("option", { value: row }, name)),
  );
  dealer.value = seated.some(({ row }) => row === Number(dealerRow)) ? dealerRow : seated[0].row;
  for (const known of findAll("[data-known]"))
    known.ariaPressed = seated.some(({ name }) => name === known.textContent);
  shownPreset = presets[field("game").value];
  find("#summary").textContent = changedFields().length ? say("changed") : shownPreset.summary;
  for (const link of findAll("[data-of-game]")) link.search = `?game=${shownPreset.game}`;
}

// What was typed outlasts a reload, a change of language and a look at the rules.
const fields = () =>
  [...new FormData(find("#start"))].filter(([name]) => !["csrf_token", "club"].includes(name));

function keepTyped() {
  draw();
  sessionStorage.setItem("start", JSON.stringify(fields()));
}

on("taken", "#start", () => sessionStorage.removeItem("start"));

function restore() {
  const kept = JSON.parse(sessionStorage.getItem("start"));
  if (!kept) return draw();
  const values = Object.fromEntries(kept);
  // Another club's set of rules, or one that is no longer the last played.
  if (!(values.game in presets)) values.game = values.game.match(/^last:(.*)/)?.[1] ?? field("game").value;
  for (const [name, value] of Object.entries(values)) setField(name, value);
  for (const [row, [, name]] of kept.filter(([name]) => name === "names").entries())
    names()[row].value = name;
  draw(values.first_dealer);
}

/** The end and the pack belong to the evening more than to the game, so what was chosen for them stays. */
function changeGame({ fields: next }) {
  const kept = changedFields().filter((name) => ["ends_by", "deals", "score", "pack"].includes(name));
  if (kept.includes("deals") || kept.includes("score")) kept.push("ends_by");
  for (const [name, value] of Object.entries(next)) if (!kept.includes(name)) setField(name, value);
}

on("input", "#start", (_, { target }) => {
  if (target.name === "game") changeGame(presets[target.value]);
  keepTyped();
});
// Known players and kept rules are the club's.
on("change", "[name=club]", ({ value }) => location.replace(`/?club=${value}`));

on("keydown", "[name=names]", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  (input.value && input.nextElementSibling ? input.nextElementSibling : find("[form=start]")).focus();
});

on("click", "[data-known]", ({ textContent: name }) => {
  const taken = names().find((input) => input.value.trim() === name);
  const row = taken ?? names().find((input) => !input.value.trim());
  if (row) row.value = taken ? "" : name;
  keepTyped();
});

let drawing;

function askForCard(note = "") {
  find("#draw-question").textContent = `${note} ${say("drew", drawing.players[drawing.cards.length])}`;
}

on("click", "#draw-cards", () => {
  if (typedNames().length < 2) return toast(say("namesFirst"));
  drawing = { players: typedNames(), cards: [] };
  for (const keys of findAll("#draw .keys")) keys.hidden = !keys.classList.contains(field("pack").value);
  askForCard();
  find("#draw").showModal();
});

on("click", "#draw [data-key]", async ({ dataset: { key } }) => {
  const { players, cards } = drawing;
  if (cards.length === players.length) return;
  if (key === "erase") cards.pop();
  else cards.push(key);
  if (cards.length < players.length) return askForCard();
  const rules = Object.fromEntries(["ace_value", "joker_value"].map((name) => [name, field(name).value]));
  try {
    const { lowest } = await post("/draw", { cards: cards.join(" "), rules });
    drawing = { players: lowest.map((index) => players[index]), cards: [] };
    if (lowest.length > 1) return askForCard(say("tied", { names: listed(drawing.players) }));
    draw(drawing.players[0].row);
    keepTyped();
    toast(say("dealsFirst", drawing.players[0]));
  } catch (error) {
    toast(reasonFor(error));
  }
  find("#draw").close();
});

document.addEventListener("answered", () => {
  presets = readJson("presets");
  draw();
});
restore();
