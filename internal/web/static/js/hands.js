// Moving on the board, by mouse, touch or keyboard.

import { fill, html, part } from "./dom.js";
import { play, userMoves } from "./game.js";
import { corner, distance, squareAt } from "./geometry.js";
import { say } from "./notices.js";
import { carry, letGo, showPieces } from "./pieces.js";
import { position, state, update, watch } from "./state.js";
import { identityOn } from "./thought.js";
import { drawingOf } from "./words.js";

const grid = part("grid");
const promotion = part("promotion");
const dragThreshold = 8;

/** @type {{ from: string, start: import("./geometry.js").Point, wasHeld: boolean, moved: boolean } | null} */
let drag = null;

/** @param {PointerEvent} event */
function locate(event) {
  const box = grid.getBoundingClientRect();
  const at = { x: ((event.clientX - box.left) / box.width) * 800, y: ((event.clientY - box.top) / box.height) * 800 };
  return { at, square: squareAt(Math.floor(at.x / 100), Math.floor(at.y / 100)) };
}

/** @param {string | null} square */
const movesTo = (square) => userMoves().filter((m) => m.from === state.held && square && m.targets.includes(square));

/** @param {Move[]} moves one move, or the promotions on one square */
function make(moves) {
  if (moves.length > 1) askPromotion(moves);
  else play(moves[0]).then(showPieces);
}

/**
 * Puts the held piece down on a square, picks up the piece there, or else looks into that piece's mind.
 * @param {string} square
 */
function touch(square) {
  const moves = movesTo(square);
  if (moves.length > 0) {
    make(moves);
  } else if (userMoves().some((move) => move.from === square)) {
    update({ held: square, pickedPiece: identityOn(square) });
  } else {
    const piece = identityOn(square);
    update({ held: null, pickedPiece: piece === state.pickedPiece ? null : piece });
  }
}

/** @param {PointerEvent} event */
function press(event) {
  const { at, square } = locate(event);
  if (!event.isPrimary || !square) return;
  if (event.button !== 0) return putBack();
  const wasHeld = state.held === square;
  touch(square);
  if (state.held !== square) return;
  drag = { from: square, start: at, wasHeld, moved: false };
  grid.setPointerCapture(event.pointerId);
}

/** @param {PointerEvent} event */
function glide(event) {
  const { at, square } = locate(event);
  if (!drag) {
    if (event.pointerType === "mouse") update({ hoveredPiece: identityOn(square) });
    return;
  }
  drag.moved ||= distance(at, drag.start) > dragThreshold;
  if (!drag.moved) return;
  carry(drag.from, at);
  markUnderHand(square);
}

/** @param {string | null} square */
function markUnderHand(square) {
  grid.querySelector(".under-hand")?.classList.remove("under-hand");
  if (square) part(`at-${square}`).classList.add("under-hand");
}

/** @param {PointerEvent} event */
function release(event) {
  if (!drag || !event.isPrimary) return;
  const { square } = locate(event);
  const { from, wasHeld } = drag;
  const moves = movesTo(square);
  endDrag(moves[0]?.to);
  if (moves.length > 0) make(moves);
  else if (wasHeld || square !== from) update({ held: null });
}

/** @param {string} [landing] */
function endDrag(landing) {
  drag = null;
  letGo(landing);
  markUnderHand(null);
}

function putBack() {
  endDrag();
  update({ held: null });
}

/** @type {Record<string, [number, number] | undefined>} */
const steps = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {KeyboardEvent} event */
function key(event) {
  const square = event.target instanceof HTMLElement && event.target.dataset.key;
  const step = steps[event.key];
  if (!square || !(step || ["Enter", " ", "Escape"].includes(event.key))) return;
  event.preventDefault();
  if (step) {
    const { x, y } = corner(square);
    focusOn(squareAt(x / 100 + step[0], y / 100 + step[1]) ?? square);
  } else if (event.key === "Escape" || state.held === square) {
    putBack();
  } else {
    touch(square);
    const sans = userMoves().flatMap((move) => (move.from === square ? [move.san] : []));
    if (state.held === square) say(`Picked up. It can play ${sans.join(", ")}.`);
  }
}

/** @param {string} square */
function focusOn(square) {
  grid.querySelector('[tabindex="0"]')?.setAttribute("tabindex", "-1");
  part(`at-${square}`).tabIndex = 0;
  part(`at-${square}`).focus();
}

/** @param {Move[]} moves */
function askPromotion(moves) {
  const { x, y } = corner(moves[0].to);
  const byKeyboard = grid.contains(document.activeElement);
  /** @param {Move} [move] */
  const answer = (move) => {
    promotion.hidden = true;
    if (byKeyboard) focusOn(moves[0].to);
    update({ held: null });
    if (move) make([move]);
    else showPieces();
  };
  const choices = ["queen", "knight", "rook", "bishop"].map((kind, i) =>
    html(
      "button",
      {
        type: "button",
        id: `promote-${kind}`,
        "--column": x / 100,
        "--row": y === 0 ? i : 7 - i,
        // The tap that opened the choice ends in a click on the queen, which must not count.
        click: (event) =>
          (armed || /** @type {MouseEvent} */ (event).detail === 0) &&
          answer(moves.find((move) => move.promotion === kind)),
      },
      html("img", { src: drawingOf(position().turn, kind), alt: kind, draggable: false }),
    ),
  );
  let armed = false;
  fill("promotion", ...choices);
  promotion.onpointerdown = (event) => {
    armed = true;
    if (event.target === promotion) answer();
  };
  promotion.onkeydown = (event) => {
    const step = steps[event.key];
    const at = choices.findIndex((choice) => choice.matches(":focus"));
    if (event.key === "Escape") answer();
    else if (step) choices.at((at + step[0] + (y === 0 ? step[1] : -step[1])) % choices.length)?.focus();
    if (step || event.repeat) event.preventDefault();
  };
  promotion.hidden = false;
  choices[0].focus({ preventScroll: true });
}

export function startHands() {
  grid.addEventListener("pointerdown", press);
  grid.addEventListener("pointermove", glide);
  grid.addEventListener("pointerup", release);
  grid.addEventListener("pointercancel", putBack);
  grid.addEventListener("pointerleave", () => update({ hoveredPiece: null }));
  grid.addEventListener("keydown", key);
  // A click leaves the focus alone, so that the arrow keys still step through the game.
  grid.addEventListener("mousedown", (event) => event.preventDefault());
  grid.addEventListener("contextmenu", (event) => event.preventDefault());
  // A screen reader clicks without pressing.
  grid.addEventListener("click", ({ detail, target }) => {
    if (detail === 0 && target instanceof HTMLElement && target.dataset.key) touch(target.dataset.key);
  });
  watch(
    () => [state.game, state.ply, state.bottom],
    () => {
      promotion.hidden = true;
      endDrag();
    },
  );
}
