// The best bids, as arrows on the board.

import { fill, svg } from "./dom.js";
import { along, centre, distance, piecesOf, pill, spell, votePlace } from "./geometry.js";
import { position, state } from "./state.js";
import { bidInFocus, leadingBids, squareNow, thoughtOnBoard } from "./thought.js";
import { bidFigure } from "./words.js";

/** @typedef {import("./geometry.js").Point} Point */

const arrowsShown = 4;
const labelRoom = 44;

/** @param {Point} tail @param {Point} tip @param {number} width of the shaft */
function outline(tail, tip, width) {
  const neck = distance(tail, tip) - Math.min(width * 2.1, distance(tail, tip) * 0.75);
  const side = (/** @type {number} */ sign) => [
    along(tail, tip, 0, sign * width * 0.3),
    along(tail, tip, neck, sign * width * 0.5),
    along(tail, tip, neck, sign * width * 1.3),
  ];
  return spell(...side(1), tip, ...side(-1).reverse());
}

/** A place on or beside an arrow that no other label has. @param {Point} tail @param {Point} tip @param {Point[]} taken */
function labelPlace(tail, tip, taken) {
  const length = distance(tail, tip);
  const onShaft = [length + 16, length - 62, length - 105].filter((far) => far > 8).map((far) => along(tail, tip, far));
  const places = [...onShaft, ...[34, -34].map((aside) => along(tail, tip, length - 10, aside))];
  const place = places.find((p) => taken.every((t) => distance(p, t) > labelRoom)) ?? places[0];
  taken.push(place);
  return place;
}

export function showArrows() {
  const thought = state.layers.bids && thoughtOnBoard();
  if (!thought) {
    fill("rivals");
    return fill("arrows");
  }
  const pieces = piecesOf(position().fen);
  const focus = bidInFocus(thought);
  const bids = leadingBids(thought, arrowsShown).sort((a, b) => Number(b === focus) - Number(a === focus));
  const votes = state.layers.votes ? (focus?.votes ?? []) : [];
  const taken = [...[...pieces.keys()].map(centre), ...votes.map((vote) => votePlace(squareNow(thought, vote.square)))];
  const drawn = bids
    .filter((bid, i) => bid.from !== bid.to && bids.findIndex((b) => b.from === bid.from && b.to === bid.to) === i)
    .map((bid, rank) => {
      const [from, to] = [centre(bid.from), centre(bid.to)];
      const tail = along(from, to, pieces.has(bid.from) ? 32 : -8);
      const tip = along(to, from, pieces.has(bid.to) ? 28 : 8);
      const look = bid === focus ? "focus" : "rival";
      return {
        arrow: svg("polygon", { class: `arrow ${look}`, points: outline(tail, tip, rank === 0 ? 19 : 14 - rank) }),
        label: pill(labelPlace(tail, tip, taken), bidFigure(bid), look),
      };
    })
    .reverse();
  // Rivals pass under the pieces, so that only one arrow covers any.
  const arrows = drawn.map(({ arrow }) => arrow);
  fill("rivals", ...arrows.slice(0, -1));
  fill("arrows", arrows.at(-1), ...drawn.map(({ label }) => label));
}
