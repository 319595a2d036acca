// Turns data into words and figures.

/** @type {Record<string, string>} */
const kinds = { p: "pawn", n: "knight", b: "bishop", r: "rook", q: "queen", k: "king" };

export const kindNames = Object.values(kinds);

/** @param {string} letter a piece as a FEN spells it @returns {{ side: Side, kind: string }} */
export function pieceOf(letter) {
  return { side: letter === letter.toUpperCase() ? "white" : "black", kind: kinds[letter.toLowerCase()] };
}

/** @param {Side} side @param {string} kind */
export const drawingOf = (side, kind) => `pieces/${side}-${kind}.svg`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} identity such as "king-knight" or "e-pawn" */
export const pieceName = (identity) => identity.replace(/^(king|queen)-/, "$1’s ");

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
const plain = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, useGrouping: false });

/** @param {number} value */
export const figure = (value) => (Math.abs(value) < 10_000 ? plain : compact).format(value || 0).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + figure(value);

/** @param {Bid} bid */
export const bidFigure = (bid) => (bid.mates ? "mate" : figure(bid.bid));

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {Position} before @param {string} san */
export const numbered = (before, san) => `${before.number}${before.turn === "white" ? "." : "…"} ${san}`;
