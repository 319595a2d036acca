// The board itself: squares, marks, hints, and the grid that keyboards and screen readers use.

import { fill, html, part, svg } from "./dom.js";
import { userMoves } from "./game.js";
import { corner, disc, piecesOf, squareAt, tile } from "./geometry.js";
import { showPieces } from "./pieces.js";
import { position, state, watch } from "./state.js";
import { pieceOf } from "./words.js";

const eight = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {number} column @param {number} row */
const shade = (column, row) => ((column + row) % 2 ? "dark" : "light");

function showSquares() {
  const rows = eight.map((row) => eight.map((column) => squareAt(column, row) ?? ""));
  fill("squares", ...rows.flatMap((squares, row) => squares.map((square, column) => tile(square, shade(column, row)))));
  fill(
    "coordinates",
    ...eight.map((i) => svg("text", { x: i * 100 + 5, y: 794, class: shade(i, 7) }, rows[7][i][0])),
    ...eight.map((i) => svg("text", { x: 786, y: i * 100 + 17, class: shade(7, i) }, rows[i][7][1])),
  );
  /** @param {string} square */
  const cell = (square) =>
    html("div", { role: "gridcell", id: `at-${square}`, "data-key": square, tabindex: square === rows[6][4] ? 0 : -1 });
  fill("grid", ...rows.map((squares) => html("div", { role: "row" }, ...squares.map(cell))));
}

function showMarks() {
  const { fen, move, check } = position();
  const pieces = piecesOf(fen);
  const targets = new Set(userMoves().flatMap((m) => (m.from === state.held ? m.targets : [])));
  const movable = new Set(userMoves().map((m) => m.from));
  fill(
    "marks",
    ...(move ? [move.from, move.to] : []).map((square) => tile(square, "last-move")),
    state.held && tile(state.held, "held"),
  );
  fill("check", check && disc(check, 62, { class: "check" }));
  fill("hints", ...[...targets].map((square) => (pieces.has(square) ? captureHint(square) : moveHint(square))));
  for (const cell of part("grid").querySelectorAll("[role=gridcell]")) {
    const square = cell.id.slice(-2);
    const letter = pieces.get(square);
    const words = [
      square,
      letter ? `${pieceOf(letter).side} ${pieceOf(letter).kind}` : "empty",
      square === check && "in check",
      square === move?.to && "just moved",
      targets.has(square) && "legal move",
    ];
    cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    cell.setAttribute("aria-selected", String(square === state.held));
    cell.classList.toggle("target", targets.has(square));
    cell.classList.toggle("movable", movable.has(square));
  }
  part("board").classList.toggle("choosing", state.held !== null);
}

/** @param {string} square */
const moveHint = (square) => disc(square, 14, { class: "hint" });

/** Fills the corners of a square, around the piece that stands there. @param {string} square */
function captureHint(square) {
  const { x, y } = corner(square);
  const corners = "h24l-24 24zm100 0v24l-24-24zm0 100h-24l24-24zm-100 0v-24l24 24z";
  return svg("path", { class: "hint", d: `M${x} ${y}${corners}` });
}

export function startBoard() {
  watch(() => [state.bottom], showSquares);
  watch(() => [position().fen, state.bottom], showPieces);
  watch(() => [state.game, state.ply, state.seats, state.held, state.bottom], showMarks);
}
