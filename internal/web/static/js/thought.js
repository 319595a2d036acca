// Fetches the trace that belongs with the board, and tells which of its bids and pieces are in focus.

import * as api from "./api.js";
import { computerToMove } from "./game.js";
import { complain } from "./notices.js";
import { mindFor, requestOf } from "./seats.js";
import { atEnd, lineTo, state, update, watch } from "./state.js";

/** Whether the debate shown is about the coming move: it is while the computer makes up its mind. */
export function looksAhead() {
  if (state.ply === 0) return true;
  if (atEnd() && state.game.ending) return false;
  return state.ahead || (atEnd() && computerToMove() && !state.paused);
}

function question() {
  const ply = looksAhead() ? state.ply : state.ply - 1;
  const mind = mindFor(state.game.positions[ply].turn);
  const [line, request] = [lineTo(ply), requestOf(mind)];
  return { ply, mind, line, request, key: JSON.stringify([line, request]) };
}

let asking = false;
let answered = "";

// One request at a time, always for the newest question, so that a dragged slider builds no queue.
async function think() {
  if (asking) return;
  asking = true;
  for (let next = question(); next.key !== answered; next = question()) {
    const { ply, mind, line, request, key } = next;
    try {
      const [explanation, unedited] = await Promise.all([
        api.explain(line, request),
        request.edits && api.explain(line, { ...request, edits: undefined }),
      ]);
      update({ thought: { ...explanation, ply, mind, unedited } });
    } catch (error) {
      update({ thought: null });
      complain(error);
    }
    answered = key;
  }
  asking = false;
}

export function startThinking() {
  watch(() => [state.game, state.ply, state.ahead, state.paused, state.seats, state.lens, state.drafts], think);
}

/** The thought, if it is about the position on the board or the one before. */
export function thoughtOnBoard() {
  const { thought, ply, game } = state;
  const near = thought && (thought.ply === ply || thought.ply === ply - 1);
  return near && game.positions[thought.ply].fen === thought.trace.fen ? thought : null;
}

/** The move that followed the debate, once the board shows it. @param {Thought} thought */
export function playedAfter(thought) {
  const { positions } = state.game;
  const shown = thought.ply < state.ply && positions[thought.ply].fen === thought.trace.fen;
  return shown ? positions[thought.ply + 1].move : undefined;
}

/** Where a piece of the debate stands on the board. @param {Thought} thought @param {string} square */
export const squareNow = (thought, square) => playedAfter(thought)?.shifts[square] ?? square;

/** @param {Thought} thought @returns {Bid | undefined} */
export function bidInFocus(thought) {
  const { bids } = thought.trace;
  const played = state.lens ? undefined : playedAfter(thought)?.uci;
  return bids.find((bid) => bid.move === state.pickedBid) ?? bids.find((bid) => bid.move === played) ?? bids[0];
}

/** @param {Thought} thought */
export function pieceInFocus(thought) {
  const named = (/** @type {string | null | undefined} */ name) =>
    thought.trace.pieces.find(({ piece }) => piece === name);
  return named(state.hoveredPiece) ?? named(state.pickedPiece) ?? named(bidInFocus(thought)?.piece);
}

/** The identity of the debating piece on a square. @param {string | null} square */
export function identityOn(square) {
  const thought = thoughtOnBoard();
  return thought?.trace.pieces.find((piece) => squareNow(thought, piece.square) === square)?.piece ?? null;
}

/** The best few bids, with the one in focus and the one played. @param {Thought} thought @param {number} few */
export function leadingBids(thought, few) {
  const wanted = [bidInFocus(thought)?.move, playedAfter(thought)?.uci];
  return thought.trace.bids.filter((bid, rank) => rank < few || wanted.includes(bid.move));
}
