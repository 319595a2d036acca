// The pieces on the board: sliding them from one position to the next, and carrying one in the hand.

import { find, svg } from "./dom.js";
import { corner, distance, piecesOf } from "./geometry.js";
import { position } from "./state.js";
import { drawingOf, pieceOf } from "./words.js";

/** @typedef {{ letter: string, square: string, image: SVGImageElement }} Man */

const layer = find("pieces", SVGGElement);
const hand = find("hand", SVGGElement);
const fadeTime = 200;

/** @type {Man[]} */
let men = [];

/** @param {SVGElement} image @param {import("./geometry.js").Point} at */
function put(image, { x, y }) {
  image.style.transform = `translate(${x}px, ${y}px)`;
}

/** @param {string} letter */
function draw(letter) {
  const { side, kind } = pieceOf(letter);
  return svg("image", { class: "piece", href: drawingOf(side, kind), width: 100, height: 100 });
}

/** Shows the position. A piece that has left its square slides to the nearest one that wants its like. */
export function showPieces() {
  const wanted = piecesOf(position().fen);
  const stays = (/** @type {Man} */ man) => wanted.get(man.square) === man.letter;
  const loose = new Set(men.filter((man) => !stays(man)));
  men = men.filter(stays);
  for (const man of men) wanted.delete(man.square);
  for (const [square, letter] of wanted) {
    const far = (/** @type {Man} */ man) => distance(corner(man.square), corner(square));
    const [nearest] = [...loose].filter((man) => man.letter === letter).sort((a, b) => far(a) - far(b));
    loose.delete(nearest);
    men.push({ letter, square, image: nearest?.image ?? layer.appendChild(draw(letter)) });
  }
  for (const { image } of loose) {
    image.classList.add("taken");
    setTimeout(() => image.remove(), fadeTime);
  }
  for (const { image, square } of men) {
    put(image, corner(square));
    image.dataset.square = square;
  }
}

/** Carries the piece of a square under the pointer. @param {string} square @param {import("./geometry.js").Point} at */
export function carry(square, at) {
  const man = men.find((m) => m.square === square);
  if (!man) return;
  man.image.classList.add("ghost");
  put(hand.querySelector("image") ?? hand.appendChild(draw(man.letter)), { x: at.x - 50, y: at.y - 50 });
}

/** Empties the hand. The piece lands on a square at once, without sliding, if one is named. @param {string} [square] */
export function letGo(square) {
  const ghost = layer.querySelector(".ghost");
  hand.replaceChildren();
  if (!(ghost instanceof SVGElement)) return;
  if (square) put(ghost, corner(square));
  ghost.getBoundingClientRect(); // settles the style while a ghost still has no transition
  ghost.classList.remove("ghost");
}
