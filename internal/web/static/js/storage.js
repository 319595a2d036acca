// Keeps the game, the edits and the settings across a reload.

import { begin, usualStart } from "./game.js";
import { complain } from "./notices.js";
import { human, isHuman, playerOf } from "./seats.js";
import { lineTo, state, watch } from "./state.js";

const key = "swarmchess";
const version = 1;
const kept = /** @type {const} */ ([
  "ply",
  "seats",
  "seed",
  "tags",
  "paused",
  "pace",
  "bottom",
  "theme",
  "layers",
  "drafts",
]);

/** @returns {{ version: number, line: Line, state: Pick<State, (typeof kept)[number]> } | null} */
function read() {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null");
  } catch {
    return null;
  }
}

function write() {
  const saved = { version, line: lineTo(), state: Object.fromEntries(kept.map((name) => [name, state[name]])) };
  try {
    localStorage.setItem(key, JSON.stringify(saved));
  } catch {
    // A browser that keeps nothing can still play.
  }
}

/** A player that this server does not have, such as an upload to an earlier one, gives way to the default. */
const known = (/** @type {Seat} */ seat) =>
  isHuman(seat) || playerOf(seat.player) ? seat : { player: state.setup.default };

/** Takes up the saved game, or starts one against the default genome. */
export async function resume() {
  const saved = read();
  const newer = saved !== null && saved.version > version;
  try {
    if (saved?.version !== version) throw new Error("nothing to take up");
    const seats = { white: known(saved.state.seats.white), black: known(saved.state.seats.black) };
    await begin(saved.line, seats, { ...saved.state, seats, ply: Math.min(saved.state.ply, saved.line.moves.length) });
  } catch {
    await begin(usualStart, { white: { player: human }, black: { player: state.setup.default } });
  }
  if (newer)
    complain("This browser holds a game saved by a newer Swarmchess. It is left alone, and this one is not saved.");
  else watch(() => [state.game, ...kept.map((name) => state[name])], write);
}
