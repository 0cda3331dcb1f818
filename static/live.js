// The partie as the server has it. Polls the page, and swaps in the parts that have changed.

import { fill, find, findAll, isFromHistory, readJson, update } from "./dom.js";
import { Refusal, request } from "./server.js";

const POLL_MS = 1000;

export const address = location.pathname;
export const live = new EventTarget();
export let state = readJson("state");
/** False until the server has answered: the page may have come from a cache. */
export let isCurrent = false;

export const player = (id) => state.players.find((known) => known.id === id);
export const playerIds = () => state.players.map(({ id }) => id);
export const isOnline = () => !document.body.classList.contains("offline");

// Scripts change some of these parts, so each is compared with what the server last sent.
const served = new Map(findAll("[data-live]").map((part) => [part.id, part.outerHTML]));

/** A long sheet is slow to lay out, so the rows that are the same stay. */
function swap(old, part) {
  if (!part.tHead || old.className !== part.className) return old?.replaceWith(part);
  old.tHead.replaceWith(part.tHead);
  fill(old.tBodies[0], [...part.tBodies[0].rows]);
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const before = state;
  state = readJson("state", page);
  for (const part of findAll("[data-live]", page)) {
    const markup = part.outerHTML;
    if (served.get(part.id) !== markup) swap(document.getElementById(part.id), part);
    served.set(part.id, markup);
  }
  live.dispatchEvent(new CustomEvent("change", { detail: before }));
}

// The back button brings the page as it was first loaded, so the latest version is kept to put over it.
const keep = (html) => sessionStorage.setItem("sheet", address + html);
const kept = sessionStorage.getItem("sheet") ?? "";
if (kept.startsWith(`${address}<`) && isFromHistory()) show(kept.slice(address.length));
else keep("");

let asked = 0;
let answered = 0;

export async function refresh() {
  const number = ++asked;
  let trouble = null;
  let html = null;
  try {
    const response = await request(address, { headers: { "If-None-Match": state.tag } });
    if (response.status !== 304) html = await response.text();
  } catch (error) {
    trouble = error;
  }
  // An answer that a later one has overtaken is out of date.
  if (number > answered) {
    if (!trouble) answered = number;
    document.body.classList.toggle("offline", !!trouble && !(trouble instanceof Refusal));
    const notice = find("#trouble");
    notice.hidden = !(trouble instanceof Refusal);
    if (!notice.hidden) update(notice, { textContent: trouble.message });
    if (html) {
      show(html);
      keep(html);
    }
    if (!trouble && !isCurrent) {
      isCurrent = true;
      live.dispatchEvent(new Event("current"));
    }
  }
  if (trouble) throw trouble;
}

let timer;

/** Rests while the page is hidden. */
export async function poll() {
  clearTimeout(timer);
  if (document.hidden) return;
  const started = Date.now();
  await refresh().catch(() => null);
  live.dispatchEvent(new Event("poll"));
  clearTimeout(timer);
  timer = setTimeout(poll, Math.max(POLL_MS / 4, POLL_MS - (Date.now() - started)));
}

document.addEventListener("visibilitychange", poll);
addEventListener("online", poll);
