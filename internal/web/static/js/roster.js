// The team, piece by piece: what each one knows, feels and says.

import { figurine } from "./debate.js";
import { fill, html, part } from "./dom.js";
import { stressColour } from "./layers.js";
import { state, update, watch } from "./state.js";
import { pieceInFocus } from "./thought.js";
import { bidFigure, count, pieceName } from "./words.js";

function showRoster() {
  const trace = state.thought?.trace;
  if (!trace) return fill("roster");
  const members = trace.pieces.map(({ piece, kind, square, stress }) =>
    html(
      "button",
      {
        type: "button",
        "data-key": piece,
        "aria-label": `${pieceName(piece)} on ${square}, stress ${stress}`,
        "--stress-colour": stress > 0 ? stressColour(stress) : "transparent",
        click: () => update({ pickedPiece: piece === state.pickedPiece ? null : piece, hoveredPiece: null }),
        mouseenter: () => update({ hoveredPiece: piece }),
        mouseleave: () => update({ hoveredPiece: null }),
      },
      figurine(trace.side, kind),
    ),
  );
  const title = html("h3", {}, count(trace.pieces.length, "mind"));
  fill("roster", html("div", { class: "heading" }, title), html("div", { class: "roster" }, ...members));
}

/** @param {PieceTrace} piece */
function signalWords({ signal }) {
  if (!signal) return "nothing";
  const words = [
    signal.alarm && "the alarm",
    signal.sightings.length > 0 && count(signal.sightings.length, "sighting"),
    signal.stress > 0 && `stress ${signal.stress}`,
  ];
  return words.filter(Boolean).join(", ");
}

function showCard() {
  const { thought } = state;
  const piece = thought && pieceInFocus(thought);
  for (const member of part("roster").querySelectorAll("button")) {
    member.setAttribute("aria-pressed", String(member.dataset.key === piece?.piece));
  }
  if (!thought || !piece) return fill("piece-card");
  const best = thought.trace.bids.find((bid) => bid.piece === piece.piece);
  const facts = [
    ["Sees", `${count(piece.sees.length, "piece")}, radius ${piece.radius}`],
    ["Hears of", count(piece.hears.length, "piece")],
    ["Stress", String(piece.stress)],
    ["Signals", signalWords(piece)],
    ["Best bid", best ? `${thought.san[best.move]}, ${bidFigure(best)}` : "it cannot move"],
    ["Hunger, wait", `${piece.hunger}, ${count(piece.waited, "turn")}`],
  ];
  const name = pieceName(piece.piece);
  fill(
    "piece-card",
    html(
      "p",
      {},
      html("b", {}, `The ${name} on ${piece.square}`),
      piece.roles?.length ? ` ${new Intl.ListFormat("en-GB").format(piece.roles)}.` : "",
    ),
    html("dl", {}, ...facts.map(([term, text]) => html("div", {}, html("dt", {}, term), html("dd", {}, text)))),
  );
}

export function startRoster() {
  watch(() => [state.thought], showRoster);
  watch(() => [state.thought, state.ply, state.pickedBid, state.pickedPiece, state.hoveredPiece], showCard);
}
