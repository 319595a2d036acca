// The course of a game: starting one, moving, taking back, and having the computer's players move.

import * as api from "./api.js";
import { complain, dismiss } from "./notices.js";
import { isHuman, requestOf } from "./seats.js";
import { atEnd, lineTo, state, update, watch } from "./state.js";

/** @type {Line} */
export const usualStart = { fen: "", chess960: false, moves: [] };

const unpicked = { held: null, pickedBid: null, pickedRole: null, hoveredPiece: null };

// Counters by which an answer that has been overtaken is dropped.
let latestRewrite = 0;
let latestTurn = 0;

const seatToMove = () => state.seats[state.game.positions[state.game.moves.length].turn];

export const computerToMove = () => !state.game.ending && !isHuman(seatToMove());

export const watching = () => !Object.values(state.seats).some(isHuman);

/** The moves that the user may make on the board as it stands. */
export const userMoves = () => (atEnd() && !computerToMove() ? state.game.legal : []);

export const newSeed = () => String(1 + Math.floor(Math.random() * 2 ** 31));

/**
 * Starts a game, or throws the referee's objection and leaves the old one alone.
 * @param {Line} line @param {State["seats"]} seats @param {Partial<State>} [extras]
 */
export async function begin(line, seats, extras) {
  const game = await api.referee({ fen: line.fen, chess960: line.chess960, moves: line.moves });
  latestRewrite++;
  const bottom = isHuman(seats.black) && !isHuman(seats.white) ? "black" : "white";
  const fresh = { seed: newSeed(), tags: [], paused: false, ahead: false, lens: null, pickedPiece: null };
  dismiss();
  update({ ...unpicked, ...fresh, game, ply: game.moves.length, seats, bottom, ...extras });
}

/**
 * Gives the game other moves, unless something newer is asked for by the time that the referee answers.
 * @param {string[]} moves @param {boolean} follow whether the board jumps to the end
 */
async function rewrite(moves, follow) {
  const ticket = ++latestRewrite;
  const game = await api.referee({ ...lineTo(), moves });
  if (ticket !== latestRewrite) return;
  const tags = state.tags.filter((tag) => tag.name !== "Result" && tag.name !== "Termination");
  update(follow || atEnd() ? { ...unpicked, game, tags, ply: moves.length } : { game, tags });
}

/** @param {Move} move */
export function play(move) {
  dismiss();
  if (state.tab !== "genome") update({ pickedPiece: null });
  return rewrite([...state.game.moves, move.uci], true).catch(complain);
}

/** The length of the game before the user's last move, or before the last move of all when watching. */
export function takeBackPly() {
  const before = state.game.positions.slice(0, -1);
  return before.findLastIndex(({ turn }) => watching() || isHuman(state.seats[turn]));
}

export function takeBack() {
  const ply = takeBackPly();
  if (ply < 0) return;
  latestTurn++;
  if (watching()) update({ paused: true });
  rewrite(state.game.moves.slice(0, ply), true).catch(complain);
}

/** @param {number} ply */
export function goTo(ply) {
  update({ ...unpicked, ply: Math.max(0, Math.min(ply, state.game.moves.length)) });
}

/** Shows the next move, which the computer makes now if it is paused at the end. */
export function stepForward() {
  if (atEnd() && state.paused && computerToMove()) computerMove(0);
  else goTo(state.ply + 1);
}

/** @param {number} pause how long the debate stays on the board, in milliseconds */
async function computerMove(pause) {
  const turn = ++latestTurn;
  try {
    const shown = new Promise((resolve) => setTimeout(resolve, pause));
    const { move } = await api.move(lineTo(), requestOf(seatToMove()));
    await shown;
    if (turn === latestTurn) await rewrite([...state.game.moves, move], false);
  } catch (error) {
    if (turn !== latestTurn) return;
    complain(error);
    update({ paused: true });
  }
}

export function startPlayers() {
  watch(
    () => [state.game, state.seats, state.paused, requestOf(seatToMove()).edits],
    () => {
      latestTurn++;
      if (computerToMove() && !state.paused) computerMove(state.pace);
    },
  );
}
