// The dialog that starts a game.

import { button, find, input, part, select } from "./dom.js";
import { begin, usualStart } from "./game.js";
import { messageOf } from "./notices.js";
import { fillPlayerMenu, human, optionOf, playerOf, seatOf } from "./seats.js";
import { lineTo, state } from "./state.js";

const dialog = find("new", HTMLDialogElement);
const menus = { white: select("new-white"), black: select("new-black") };
const sides = /** @type {const} */ (["white", "black"]);

function describe() {
  const [white, black] = sides.map((side) => menus[side].value === human);
  button("as-white").setAttribute("aria-pressed", String(white && !black));
  button("as-black").setAttribute("aria-pressed", String(black && !white));
  button("as-watcher").setAttribute("aria-pressed", String(!white && !black));
  for (const side of sides) {
    const player = playerOf(seatOf(menus[side].value).player);
    part(`about-${side}`).textContent = player?.description ?? "By mouse, touch or keyboard.";
  }
}

/** @param {Side} [user] the side that the user takes, if any */
function arrange(user) {
  const opponent = sides.map((side) => menus[side].value).find((value) => value !== human) ?? state.setup.default;
  for (const side of sides) {
    if (side === user) menus[side].value = human;
    else if (menus[side].value === human) menus[side].value = opponent;
  }
  describe();
}

/** @param {SubmitEvent} event */
async function start(event) {
  event.preventDefault();
  const from = select("new-start").value;
  const fen = from === "fen" ? input("new-fen").value.trim() : "";
  try {
    if (from === "fen" && !fen) throw new Error("Paste a FEN, or start from another position.");
    const line = from === "here" ? lineTo(state.ply) : { ...usualStart, fen };
    await begin(line, { white: seatOf(menus.white.value), black: seatOf(menus.black.value) });
    dialog.close();
  } catch (error) {
    part("new-error").textContent = messageOf(error);
  }
}

export function openNewGame() {
  for (const side of sides) {
    fillPlayerMenu(`new-${side}`, optionOf(state.seats[side]), {
      first: [human, "You"],
      stockfish: true,
      drafts: true,
    });
  }
  select("new-start").value = "usual";
  input("new-fen").value = part("new-error").textContent = "";
  describe();
  dialog.showModal();
  button("start").focus();
}

export function startNewGame() {
  button("open-new").addEventListener("click", openNewGame);
  button("as-white").addEventListener("click", () => arrange("white"));
  button("as-black").addEventListener("click", () => arrange("black"));
  button("as-watcher").addEventListener("click", () => arrange());
  for (const side of sides) menus[side].addEventListener("change", describe);
  input("new-fen").addEventListener("input", () => {
    select("new-start").value = input("new-fen").value ? "fen" : "usual";
  });
  part("new-form").addEventListener("submit", start);
}
