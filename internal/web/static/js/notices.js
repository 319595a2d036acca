// Tells the user what went wrong, and screen readers what happened.

import { button, part } from "./dom.js";

/** @param {unknown} error */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {unknown} error */
export function complain(error) {
  part("trouble").hidden = false;
  part("trouble-text").textContent = messageOf(error);
}

export function dismiss() {
  part("trouble").hidden = true;
}

/** @param {string} text */
export function say(text) {
  part("spoken").textContent = text;
}

button("dismiss").addEventListener("click", dismiss);
