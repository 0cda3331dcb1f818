// Finding, making and announcing elements.

export const find = (selector, root = document) => root.querySelector(selector);
export const findAll = (selector, root = document) => [...root.querySelectorAll(selector)];
export const readJson = (id, root = document) => JSON.parse(root.getElementById(id).textContent);

export const isFromHistory = () => performance.getEntriesByType("navigation")[0]?.type === "back_forward";

/** Children that are strings become text, never markup. Whatever is false or null is left out. */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

/** Leaves alone the children that are already right, so that a tap or the focus on them survives. */
export function fill(parent, children) {
  const focused = parent.contains(document.activeElement) && document.activeElement.dataset.focus;
  const wanted = children.filter(Boolean);
  wanted.forEach((child, index) => {
    const old = parent.children[index];
    if (!old) parent.append(child);
    else if (!old.isEqualNode(child)) old.replaceWith(child);
  });
  while (parent.children.length > wanted.length) parent.lastElementChild.remove();
  if (focused) find(`[data-focus="${focused}"]`, parent)?.focus({ preventScroll: true });
}

/** Sets only what differs: writing the same text again would make the browser lay it out again. */
export function update(element, properties) {
  for (const [name, value] of Object.entries(properties)) if (element[name] !== value) element[name] = value;
}

export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) act(target, event);
  });
}

let texts;

export function say(key, values = {}) {
  texts ??= readJson("texts");
  return texts[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (players) =>
  new Intl.ListFormat(document.documentElement.lang).format(players.map(({ name }) => name));

export const figure = (number) => String(number).replace("-", "−");

export function announce(text) {
  find("#announcer").textContent = text;
}

const TOAST_MS = 7000;
let toastTimer;

// The toast stays above the keys, whose height changes.
const docks = new ResizeObserver(() =>
  find("#toast").style.setProperty("--above", `${find(".screen:not([hidden]) .dock")?.offsetHeight ?? 0}px`),
);
for (const dock of findAll(".dock")) docks.observe(dock);

/** Without a text, it takes the toast away. */
export function toast(text, label, act) {
  const box = find("#toast");
  const button = label && make("button", {}, label);
  button?.addEventListener("click", () => {
    toast();
    act();
  });
  box.replaceChildren(...[text && make("span", {}, text), button].filter(Boolean));
  clearTimeout(toastTimer);
  if (text) toastTimer = setTimeout(toast, TOAST_MS);
}

export const toastSays = (text) => find("#toast span")?.textContent === text;

const DOUBLE_TAP_MS = 300;
const settling = new WeakMap();

/** Ignores taps on the element for a moment: the second half of a double tap was meant for what was there. */
export function settle(element) {
  element.classList.add("settling");
  clearTimeout(settling.get(element));
  settling.set(
    element,
    setTimeout(() => element.classList.remove("settling"), DOUBLE_TAP_MS),
  );
}
