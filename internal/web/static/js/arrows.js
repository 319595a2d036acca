// The best bids, as arrows on the board.

import { fill, svg } from "./dom.js";
import { along, centre, distance, piecesOf, pill, spell } from "./geometry.js";
import { position, state } from "./state.js";
import { bidInFocus, leadingBids, thoughtOnBoard } from "./thought.js";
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
  const onShaft = [length - 56, length - 100].filter((far) => far > 8).map((far) => along(tail, tip, far));
  const places = [
    ...onShaft,
    along(tail, tip, length + 16),
    along(tail, tip, length / 2, 34),
    along(tail, tip, length / 2, -34),
  ];
  const place = places.find((p) => taken.every((t) => distance(p, t) > labelRoom)) ?? places[0];
  taken.push(place);
  return place;
}

export function showArrows() {
  const thought = state.layers.bids && thoughtOnBoard();
  if (!thought) return fill("arrows");
  const pieces = piecesOf(position().fen);
  const focus = bidInFocus(thought);
  const bids = leadingBids(thought, arrowsShown).sort((a, b) => Number(b === focus) - Number(a === focus));
  const taken = bids.filter((bid) => pieces.has(bid.to)).map((bid) => centre(bid.to));
  const drawn = bids
    .filter((bid, i) => bid.from !== bid.to && bids.findIndex((b) => b.from === bid.from && b.to === bid.to) === i)
    .map((bid, rank) => {
      const [from, to] = [centre(bid.from), centre(bid.to)];
      const tail = along(from, to, pieces.has(bid.from) ? 32 : -8);
      const tip = along(to, from, pieces.has(bid.to) ? 28 : 4);
      const look = bid === focus ? "focus" : "rival";
      return {
        arrow: svg("polygon", { class: `arrow ${look}`, points: outline(tail, tip, rank === 0 ? 19 : 14 - rank) }),
        label: pill(labelPlace(tail, tip, taken), bidFigure(bid), look),
      };
    })
    .reverse();
  fill("arrows", ...drawn.map(({ arrow }) => arrow), ...drawn.map(({ label }) => label));
}
