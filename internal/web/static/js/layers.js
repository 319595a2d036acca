// What the pieces saw, signalled, felt and voted, drawn on the board; and the switches for it.

import { showArrows } from "./arrows.js";
import { fill, html, svg } from "./dom.js";
import { along, centre, corner, disc, distance, pill, spell, votePlace } from "./geometry.js";
import { state, update, watch } from "./state.js";
import { bidInFocus, pieceInFocus, squareNow, thoughtOnBoard } from "./thought.js";
import { signed } from "./words.js";

/** @type {[Layer, string, string][]} */
const layers = [
  ["bids", "Bids", "Arrows for the best bids, with the one in focus in gold."],
  ["votes", "Votes", "What each mate adds to that bid, in green, or takes from it, in red."],
  [
    "sight",
    "Sight",
    "The squares that one piece sees. Dashed rings mark pieces it has only heard of. Point at any piece, or tap it.",
  ],
  ["signals", "Signals", "Messages on their way from its mates to that piece. An alarm is red."],
  ["stress", "Stress", "From cream to red: how hard a piece has lately been attacked."],
  ["roles", "Capyblanca", "Where Capyblanca’s attention went, and the roles it found."],
];

const votesLabelled = 7;

/** From cream through orange to red. @param {number} stress out of 100 */
export const stressColour = (stress) =>
  `hsl(${Math.max(4, 46 - stress * 0.5)} 100% ${Math.max(66, 88 - stress * 0.5)}%)`;

/** @param {Thought} thought */
function sight(thought) {
  const piece = pieceInFocus(thought);
  if (!piece) return [];
  const { x, y } = corner(piece.square);
  const reach = piece.radius * 100;
  const [left, top] = [Math.max(0, x - reach), Math.max(0, y - reach)];
  const [width, height] = [Math.min(800, x + 100 + reach) - left, Math.min(800, y + 100 + reach) - top];
  const asked = piece.piece === state.hoveredPiece || piece.piece === state.pickedPiece;
  return [
    svg("path", {
      class: asked ? "fog thick" : "fog",
      d: `M0 0h800v800h-800zM${left} ${top}v${height}h${width}v${-height}z`,
    }),
    svg("rect", {
      class: asked || width + height < 1600 ? "field" : "field whole",
      x: left + 2,
      y: top + 2,
      width: width - 4,
      height: height - 4,
      rx: 8,
    }),
    disc(squareNow(thought, piece.square), 46, { class: "eye" }),
    ...(asked ? piece.hears : []).map((square) => disc(squareNow(thought, square), 45, { class: "heard" })),
  ];
}

/** A curve from one piece to another, bowed toward the middle. @param {string} sender @param {string} hearer @param {number} bow */
function wire(sender, hearer, bow) {
  const [from, to, middle] = [centre(sender), centre(hearer), { x: 400, y: 400 }];
  const length = distance(from, to);
  const bends = [bow, -bow].map((aside) => along(from, to, length / 2, aside * Math.min(length, 400)));
  const [bend] = bends.sort((a, b) => distance(a, middle) - distance(b, middle));
  return `M${spell(from)}Q${spell(bend, along(to, bend, 46))}`;
}

/** @param {Thought} thought */
function signals(thought) {
  const listener = pieceInFocus(thought);
  if (!listener) return [];
  return thought.trace.pieces.flatMap(({ square, signal }, i) => {
    if (!signal) return [];
    const look = signal.alarm ? "alarm" : "";
    const here = squareNow(thought, square);
    const { x, y } = corner(here);
    const waves = svg("path", {
      class: `waves ${look}`,
      d: `M${x + 17} ${y + 19}h.1m-6.1 0a6 6 0 0 1 6-6m-12 6a12 12 0 0 1 12-12`,
    });
    if (square === listener.square) return [waves];
    const d = wire(here, squareNow(thought, listener.square), 0.22);
    return [
      waves,
      svg("path", { class: `wire ${look}`, d }),
      svg("path", { class: `spark ${look}`, d, pathLength: 100, "--turn": i }),
    ];
  });
}

/** @param {Thought} thought */
function stress(thought) {
  return thought.trace.pieces
    .filter((piece) => piece.stress > 0)
    .map(({ square, stress }) => {
      const { x, y } = corner(squareNow(thought, square));
      const look = { class: "stress", fill: stressColour(stress) };
      return svg("rect", { x: x + 7, y: y + 7, width: 86, height: 86, rx: 18, ...look });
    });
}

/** The votes on the bid in focus, the loudest first. @param {Thought} thought */
function ballots(thought) {
  return (bidInFocus(thought)?.votes ?? [])
    .map(({ square, value }) => ({ square: squareNow(thought, square), value, look: value > 0 ? "for" : "against" }))
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value));
}

/** @param {Thought} thought */
function votes(thought) {
  return ballots(thought).map(({ square, value, look }, rank) => {
    const { x, y } = votePlace(square);
    if (rank < votesLabelled) return pill({ x, y }, signed(value), look);
    return svg("circle", { class: `murmur ${look}`, cx: x + 6, cy: y, r: 6 });
  });
}

/** A line from each voter to the bidder, as thick as its vote is loud. @param {Thought} thought */
function answers(thought) {
  const bidder = squareNow(thought, bidInFocus(thought)?.from ?? "");
  const loudest = ballots(thought).slice(0, votesLabelled);
  return loudest.map(({ square, value, look }) =>
    svg("path", {
      class: `answer ${look}`,
      d: wire(square, bidder, 0.42),
      "stroke-width": 1.5 + 3.5 * Math.abs(value / loudest[0].value),
    }),
  );
}

function showSwitches() {
  const switches = layers.map(([layer, name, title]) => {
    const click = () => update({ layers: { ...state.layers, [layer]: !state.layers[layer] } });
    const attributes = { type: "button", id: `layer-${layer}`, "data-key": layer, title, click };
    return html("button", { ...attributes, "aria-pressed": state.layers[layer] }, swatch(layer), name);
  });
  fill("layers", ...switches);
}

/** @param {Layer} layer */
const swatch = (layer) => html("i", { class: "swatch", "--colour": `var(--${layer})` });

export function startLayers() {
  const board = () => [state.thought, state.game, state.ply, state.bottom, state.layers, state.pickedBid];
  const pointedAt = () => [...board(), state.hoveredPiece, state.pickedPiece];
  /** @param {Layer} layer @param {(thought: Thought) => import("./dom.js").Child[]} draw */
  const show =
    (layer, draw, group = String(layer)) =>
    () => {
      const thought = state.layers[layer] && thoughtOnBoard();
      fill(group, ...(thought ? draw(thought) : []));
    };
  watch(pointedAt, show("sight", sight));
  watch(pointedAt, show("signals", signals));
  watch(board, show("stress", stress));
  watch(board, show("votes", votes));
  watch(board, show("votes", answers, "answers"));
  watch(board, showArrows);
  watch(() => [state.layers], showSwitches);
  fill(
    "legend",
    ...layers.flatMap(([layer, name, text]) => [html("dt", {}, swatch(layer), name), html("dd", {}, text)]),
  );
}
