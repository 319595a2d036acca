// What surrounds the game: tabs, the theme, help and the keyboard's shortcuts.

import { button, find, input, part } from "./dom.js";
import { openNewGame } from "./newgame.js";
import { controls } from "./scoresheet.js";
import { state, update, watch } from "./state.js";

const tabs = ["debate", "genome", "perception", "curves"];
const help = find("help", HTMLDialogElement);

let tabClicked = false;

function showTab() {
  for (const tab of tabs) {
    part(tab).hidden = tab !== state.tab;
    button(`tab-${tab}`).setAttribute("aria-selected", String(tab === state.tab));
    button(`tab-${tab}`).tabIndex = tab === state.tab ? 0 : -1;
  }
  part("board").classList.toggle("perceiving", state.tab === "perception");
}

/** @param {KeyboardEvent} event */
function stepTab(event) {
  const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
  // After a click on a tab, the arrow keys still belong to the game.
  if (!step || tabClicked) return;
  event.preventDefault();
  update({ tab: tabs.at((tabs.indexOf(state.tab) + step) % tabs.length) });
  button(`tab-${state.tab}`).focus();
}

function switchTheme() {
  const dark = state.theme ? state.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  update({ theme: dark ? "light" : "dark" });
}

/** @type {Record<string, (() => void) | undefined>} */
const shortcuts = {
  arrowleft: controls.back,
  arrowright: controls.forward,
  home: controls.first,
  end: controls.last,
  f: controls.flip,
  u: controls["take-back"],
  p: controls.run,
  n: openNewGame,
  m: () => input("typed-move").focus(),
  "?": () => help.showModal(),
};

/** @param {KeyboardEvent} event */
function shortcut(event) {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea, dialog[open]");
  const act = shortcuts[event.key.toLowerCase()];
  if (!act || typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  act();
}

export function startFrame() {
  for (const tab of tabs) {
    button(`tab-${tab}`).addEventListener("click", (event) => {
      tabClicked = event.detail > 0;
      update({ tab });
    });
  }
  part("tabs").addEventListener("keydown", stepTab);
  part("tabs").addEventListener("focusout", () => {
    tabClicked = false;
  });
  for (const closer of document.querySelectorAll("[data-close]")) {
    closer.addEventListener("click", () => closer.closest("dialog")?.close());
  }
  button("open-help").addEventListener("click", () => help.showModal());
  button("theme").addEventListener("click", switchTheme);
  document.addEventListener("keydown", shortcut);
  part("version").textContent = `Swarmchess ${state.setup.version}.`;
  watch(() => [state.tab], showTab);
  watch(
    () => [state.theme],
    () => document.documentElement.setAttribute("data-theme", state.theme),
  );
}
