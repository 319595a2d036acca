// Capyblanca's view of the position: attention and roles, on the board and in words.

import * as api from "./api.js";
import { figurine } from "./debate.js";
import { fill, html, input, part, svg } from "./dom.js";
import { along, centre, disc, piecesOf, pill, spell } from "./geometry.js";
import { complain } from "./notices.js";
import { position, state, update, watch } from "./state.js";
import { capital, pieceOf } from "./words.js";

const rolesOnBoard = 6;

const wanted = () => state.layers.roles || state.tab === "perception";

const current = () => (wanted() && state.perception?.fen === position().fen ? state.perception : null);

let asking = false;

async function perceive() {
  if (asking) return;
  asking = true;
  try {
    while (wanted() && !current()) {
      const { fen } = position();
      const perception = { ...(await api.perceive(fen)), fen };
      update({ perception, glance: perception.attention.length, pickedRole: null });
    }
  } catch (error) {
    complain(error);
  }
  asking = false;
}

function showAttention() {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const stretch of current()?.attention.slice(0, state.glance) ?? []) {
    for (const [square, looks] of Object.entries(stretch.squares))
      totals.set(square, (totals.get(square) ?? 0) + looks);
  }
  const most = Math.max(...totals.values());
  const glows = [...totals].map(([square, looks]) =>
    disc(square, 40 + 35 * Math.sqrt(looks / most), { class: "attention", opacity: 0.05 + (0.95 * looks) / most }),
  );
  fill("attention", ...glows);
}

function showRoles() {
  const all = current()?.roles ?? [];
  const strongest = all.filter((role, i) => all.findIndex(({ square }) => square === role.square) === i);
  const roles =
    state.pickedRole && all.includes(state.pickedRole) ? [state.pickedRole] : strongest.slice(0, rolesOnBoard);
  const ties = roles.flatMap(({ square, targets }) =>
    targets.flatMap((target) => {
      const [from, to] = [centre(square), centre(target)];
      const d = `M${spell(along(from, to, 36), along(to, from, 44))}`;
      return target === square ? [] : [svg("path", { class: "tie", d }), disc(target, 44, { class: "tied" })];
    }),
  );
  const labels = roles.map(({ square, role }) => pill({ ...centre(square), y: centre(square).y + 36 }, role, "role"));
  fill("roles", ...ties, ...labels);
}

function showList() {
  const { perception } = state;
  if (!perception) return;
  const pieces = piecesOf(perception.fen);
  const rows = perception.roles.map((role, i) => {
    const { side, kind } = pieceOf(pieces.get(role.square) ?? "P");
    const click = () => update({ pickedRole: role === state.pickedRole ? null : role });
    return html(
      "button",
      { type: "button", class: "role-row", "data-key": i, "aria-pressed": role === state.pickedRole, click },
      figurine(side, kind),
      html("span", {}, capital(role.text)),
      html("em", {}, role.role),
    );
  });
  fill(
    "role-list",
    perception.san &&
      html(
        "p",
        { class: "suggestion" },
        "It would play ",
        html("b", {}, perception.san),
        `. ${capital(perception.reason)}.`,
      ),
    html("div", { class: "heading" }, html("h3", {}, "Roles, strongest first")),
    ...rows,
    rows.length === 0 && html("p", { class: "note" }, "No piece has a role here."),
  );
}

export function startPerception() {
  const slider = input("glance");
  slider.addEventListener("input", () => update({ glance: slider.valueAsNumber }));
  watch(() => [wanted(), position().fen], perceive);
  watch(() => [current(), state.glance, state.bottom], showAttention);
  watch(() => [current(), state.pickedRole, state.bottom], showRoles);
  watch(() => [state.perception, state.pickedRole], showList);
  watch(
    () => [state.perception, state.glance],
    () => {
      const stretches = state.perception?.attention ?? [];
      slider.max = String(stretches.length);
      slider.value = String(state.glance);
      part("glance-value").textContent = `${stretches[state.glance - 1]?.to ?? 0} codelets`;
    },
  );
}
