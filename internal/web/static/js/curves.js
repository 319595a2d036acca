// The curves of a run of evolve or teach, read again every two seconds while they are in view.

import * as api from "./api.js";
import { chart } from "./chart.js";
import { fill, html, onFile, select } from "./dom.js";
import { messageOf } from "./notices.js";
import { state, watch } from "./state.js";

const pollInterval = 2000;
const menu = select("run-of");

/** Curves opened from files, by their option in the menu. @type {Map<string, Curve>} */
const opened = new Map();
let drawn = "";

/** @param {Curve} curve */
function draw(curve) {
  const text = JSON.stringify(curve);
  if (text === drawn) return;
  drawn = text;
  const charts = curve.series.map((series) => chart(curve.x, series));
  fill("charts", ...charts, charts.length === 0 && html("p", { class: "note" }, "The run has reported nothing yet."));
}

/** @param {unknown} error */
function explain(error) {
  drawn = "";
  fill("charts", html("p", { class: "error" }, messageOf(error)));
}

async function refresh() {
  const option = menu.value;
  if (state.tab !== "curves" || document.hidden || !option) return;
  const curve = opened.get(option) ?? (await api.runCurve(Number(option)));
  if (menu.value === option) draw(curve);
}

/** @param {File} file */
async function open(file) {
  const value = `file-${opened.size}`;
  opened.set(value, await api.readCurve(file));
  menu.append(html("option", { value }, file.name));
  menu.value = value;
  menu.hidden = false;
  await refresh();
}

export function startCurves() {
  fill("run-of", ...state.setup.runs.map((name, value) => html("option", { value }, name)));
  menu.hidden = state.setup.runs.length === 0;
  if (menu.hidden) {
    const words = "To follow a run of evolve or teach while it goes, or after, name its directory:";
    fill("charts", html("p", { class: "note" }, words), html("pre", {}, "swarmlab serve --run DIR"));
  }
  const show = () => refresh().catch(explain);
  menu.addEventListener("change", show);
  onFile("curve-file", (file) => open(file).catch(explain));
  watch(() => [state.tab], show);
  setInterval(() => opened.has(menu.value) || show(), pollInterval);
}
