// Who plays: the names of players, menus of them, and the mind that speaks for each side.

import { fill, html, select } from "./dom.js";
import { other, state } from "./state.js";
import { capital } from "./words.js";

export const human = "human";

const editedMark = "*";
const groups = { genome: "Genomes", level: "Levels", own: "Your genomes", stockfish: "Stockfish" };

/** @param {string | undefined} id */
export const playerOf = (id) => state.setup.players.find((player) => player.id === id);

/** @param {Seat} seat */
export const isHuman = (seat) => seat.player === human;

/** @param {Seat} seat */
export const isSwarm = (seat) => (playerOf(seat.player)?.group ?? "stockfish") !== "stockfish";

/** @param {Seat} seat */
export const editsOf = (seat) => (seat.edited ? state.drafts[seat.player] : undefined);

/** @param {Seat} seat */
export const nameOf = (seat) => `${playerOf(seat.player)?.name ?? "You"}${editsOf(seat) ? " (edited)" : ""}`;

/** @param {Side} side */
export function nameAt(side) {
  const seat = state.seats[side];
  return seat.name ?? (isHuman(seat) && isHuman(state.seats[other(side)]) ? capital(side) : nameOf(seat));
}

/** @param {Seat} seat */
export const requestOf = (seat) => ({ player: seat.player, edits: editsOf(seat), seed: state.seed });

/**
 * The swarm that explains a side's moves: its own, or else its opponent's, or else the default.
 * @param {Side} side @returns {Seat}
 */
export function mindFor(side) {
  const seats = [state.seats[side], state.seats[other(side)]].map((seat) =>
    seat.genome ? { player: seat.genome } : seat,
  );
  return state.lens ?? seats.find(isSwarm) ?? { player: state.setup.default };
}

/** @param {Seat} seat */
export const optionOf = (seat) => (editsOf(seat) ? editedMark : "") + seat.player;

/** @param {string} option @returns {Seat} */
export function seatOf(option) {
  return option.startsWith(editedMark) ? { player: option.slice(1), edited: true } : { player: option };
}

/**
 * @param {string} id of a select
 * @param {string} chosen
 * @param {{ first?: [string, string], stockfish?: boolean, drafts?: boolean }} extras
 */
export function fillPlayerMenu(id, chosen, { first, stockfish, drafts }) {
  /** @param {Player} player */
  const options = (player) => {
    const edited = { player: player.id, edited: true };
    return [
      html("option", { value: player.id }, player.name, player.elo ? ` · ${player.elo} Elo` : ""),
      drafts && editsOf(edited) && html("option", { value: optionOf(edited) }, nameOf(edited)),
    ];
  };
  const menus = Object.entries(groups).map(([group, label]) => {
    const players = state.setup.players.filter((player) => player.group === group);
    const wanted = players.length > 0 && (stockfish || group !== "stockfish");
    return wanted && html("optgroup", { label }, ...players.flatMap(options));
  });
  fill(id, first && html("option", { value: first[0] }, first[1]), ...menus);
  select(id).value = chosen;
}
