// What every page does: send forms, switch language, and keep the back button true.

import { find, findAll, isFromHistory, on, settle, toast } from "./dom.js";
import { newId, post, reasonFor, request, send } from "./server.js";

const YEAR = 365 * 24 * 3600;
// biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing on plain HTTP
document.cookie = `zone=${Intl.DateTimeFormat().resolvedOptions().timeZone};path=/;max-age=${YEAR};samesite=lax`;

settle(document.body);

const LINK = /\/p\/[\w-]+/;

/** The history still holds the pages of a link that this tab has replaced. */
function renewed(url) {
  const newer = sessionStorage.getItem(`replaced:${url?.match(LINK)}`);
  return newer ? renewed(url.replace(LINK, newer)) : url;
}

function noteReplacement(url) {
  const [old, newer] = [location.href, url].map((page) => page.match(LINK)[0]);
  if (old !== newer) sessionStorage.setItem(`replaced:${old}`, newer);
}

/** Steps back to a page that is in the history, so that the back button never reopens what is done with. */
export function returnTo(url, otherwise = () => location.replace(url)) {
  const earlier = window.navigation?.entries().slice(0, navigation.currentEntry.index);
  const urls = earlier?.map((entry) => entry.url) ?? (history.length > 1 ? [document.referrer] : []);
  const index = urls.findLastIndex((other) => renewed(other)?.split("#")[0] === url);
  if (index < 0) otherwise();
  else history.go(index - urls.length);
}

function goOnTo(url) {
  if (url === location.href) return location.reload();
  const opensPartie = find("#start, #sheet");
  returnTo(url, () => (opensPartie ? location.assign(url) : location.replace(url)));
}

// A form keeps its id until it is changed, so sending it twice counts once.
let writeIds = new WeakMap();
let sending = false;
on("input", "form", (form) => {
  writeIds.delete(form);
  // What the server said of the form no longer holds.
  for (const part of findAll("[data-until-edited]", form)) {
    if (part.dataset.untilEdited) part.textContent = part.dataset.untilEdited;
    else part.remove();
  }
});

addEventListener("pageshow", ({ persisted }) => {
  [writeIds, sending] = [new WeakMap(), false];
  if (persisted) settle(document.body);
  if (renewed(location.href) !== location.href) location.replace(renewed(location.href));
  // The history shows a page as it was. Only the sheet catches up by itself.
  else if ((persisted || isFromHistory()) && !find("#sheet"))
    request("/health").then(() => location.reload(), console.warn);
  else sayWhatWasDone();
});

/** The form that led here may have left a word, if its effect is not plain to see. */
function sayWhatWasDone() {
  const done = sessionStorage.getItem("done");
  sessionStorage.removeItem("done");
  if (done) toast(done);
}

function showAnswer(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  for (const part of ["main", ".dock"]) find(part)?.replaceChildren(...find(part, page).childNodes);
  settle(document.body);
  find("main").scrollTop = 0;
  (find("[autofocus]") ?? find("main")).focus();
  find("[aria-invalid]")?.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("answered"));
}

// The page stays until the server has taken the form, so whatever goes wrong, nothing typed is lost.
on("submit", "form[method=post]", async (form, event) => {
  event.preventDefault();
  if (sending) return;
  sending = true;
  if (!writeIds.has(form)) writeIds.set(form, newId());
  const body = new FormData(form, event.submitter);
  body.delete("csrf_token");
  // A large backup takes its time.
  const patience = form.enctype === "multipart/form-data" ? { signal: null } : {};
  try {
    const response = await send(form.action, { body, ...patience }, writeIds.get(form));
    if (form.id === "replace-link") noteReplacement(response.url);
    if (response.redirected) {
      sessionStorage.setItem("done", form.dataset.done ?? "");
      form.dispatchEvent(new Event("taken", { bubbles: true }));
      return goOnTo(response.url);
    }
    showAnswer(await response.text());
  } catch (error) {
    toast(reasonFor(error));
  }
  sending = false;
});

on("click", "[data-language]", (button) =>
  post(`/language/${button.dataset.language}`).then(
    () => location.reload(),
    (error) => toast(reasonFor(error)),
  ),
);

on("click", "#menu :is(a, button)", () => find("#menu").hidePopover());
// A menu or a dialog that goes leaves other buttons under the finger.
on("click", "#menu button, dialog button:not([data-key])", () => settle(document.body));

on("click", "a[data-back], a[data-tab]", (link, event) => {
  event.preventDefault();
  if (link.matches("[data-back]")) returnTo(link.href);
  else location.replace(link.href);
});

// A filter is no step of its own for the back button.
function filter(form, event) {
  event.preventDefault();
  location.replace(`?${new URLSearchParams(new FormData(form))}`);
}

on("submit", ".filters", filter);
on("change", ".filters select", ({ form }, event) => filter(form, event));

// Only over HTTPS.
navigator.serviceWorker?.register("/service-worker.js").catch(console.warn);
