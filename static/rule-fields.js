// The fields of the house rules, on the start page and in mid-partie.

import "./page.js";
import { find, on } from "./dom.js";

// A table that agrees on the ace means every ace, unless the low one already had a value of its own.
let acesAreEqual = false;
on("focusin", "[name=ace_value]", ({ form, value }) => {
  acesAreEqual = form.elements.low_ace_value.value === value;
});
on("input", "[name=ace_value]", ({ form, value }) => {
  if (acesAreEqual) form.elements.low_ace_value.value = value;
});

// The number keys of an iPhone have no minus, so they serve only where the target cannot be below 0.
on("pointerdown", ".setting.score", ({ control: score }) => {
  const { scoring, out_bonus: bonus } = score.form.elements;
  score.inputMode = scoring.value === "minus_hand" || bonus.value !== "0" ? "text" : "numeric";
});

// Struck out rather than taken away, which would move the field under the finger.
on("input", "#rules", () => find("#effect")?.toggleAttribute("inert", true));
