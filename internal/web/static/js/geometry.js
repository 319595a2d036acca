// Where things are on the drawn board, on which a square is 100 units wide.

import { svg } from "./dom.js";
import { state } from "./state.js";

/** @typedef {{ x: number, y: number }} Point */

const files = "abcdefgh";

/** @param {number} column @param {number} row both from the top left @returns {string | null} */
export function squareAt(column, row) {
  if (column < 0 || column > 7 || row < 0 || row > 7) return null;
  return state.bottom === "white" ? `${files[column]}${8 - row}` : `${files[7 - column]}${row + 1}`;
}

/** @param {string} square @returns {Point} its top left corner */
export function corner(square) {
  const [file, rank] = [files.indexOf(square[0]), Number(square[1]) - 1];
  return state.bottom === "white" ? { x: file * 100, y: 700 - rank * 100 } : { x: 700 - file * 100, y: rank * 100 };
}

/** @param {string} square @returns {Point} */
export function centre(square) {
  const { x, y } = corner(square);
  return { x: x + 50, y: y + 50 };
}

/** Where the piece on a square shows its vote. @param {string} square @returns {Point} */
export function votePlace(square) {
  const { x, y } = corner(square);
  return { x: x + 78, y: y + 17 };
}

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The point so far from a on the way to b, and so far to the side. @param {Point} a @param {Point} b @param {number} far */
export function along(a, b, far, aside = 0) {
  const length = distance(a, b) || 1;
  const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
  return { x: a.x + dx * far - dy * aside, y: a.y + dy * far + dx * aside };
}

/** @param {Point[]} points */
export const spell = (...points) => points.map(({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`).join(" ");

/** @param {string} square @param {string} look a class */
export const tile = (square, look) => svg("rect", { ...corner(square), width: 100, height: 100, class: look });

/** @param {string} square @param {number} r @param {import("./dom.js").Attributes} attributes */
export function disc(square, r, attributes) {
  const { x, y } = centre(square);
  return svg("circle", { cx: x, cy: y, r, ...attributes });
}

/** A label on a rounded ground, kept on the board. @param {Point} at @param {string} text @param {string} look */
export function pill(at, text, look) {
  const width = 16 + 10 * text.length;
  const margin = width * 0.65; // a phone draws it larger
  const x = Math.max(margin, Math.min(at.x, 800 - margin));
  return svg(
    "g",
    { class: `pill ${look}`, transform: `translate(${spell({ x, y: at.y })})` },
    svg("g", {}, svg("rect", { x: -width / 2, y: -12, width, height: 24, rx: 12 }), svg("text", { y: 5.5 }, text)),
  );
}

/** The pieces of a FEN, as letters by square. @param {string} fen */
export function piecesOf(fen) {
  const letters = fen.split(" ")[0].replace(/\d|\//g, (gap) => ".".repeat(Number(gap) || 0));
  return new Map(
    [...letters].flatMap((letter, i) => (letter === "." ? [] : [[files[i % 8] + (8 - (i >> 3)), letter]])),
  );
}
