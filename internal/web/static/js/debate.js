// The debate in words: who won, the bids, and the reasons and votes behind one of them.

import { button, fill, html, select } from "./dom.js";
import { fillPlayerMenu, isSwarm, nameOf, optionOf, seatOf } from "./seats.js";
import { atEnd, state, update, watch } from "./state.js";
import { bidInFocus, leadingBids, looksAhead, playedAfter } from "./thought.js";
import { bidFigure, capital, count, drawingOf, numbered, signed } from "./words.js";

const [fewBids, fewReasons, fewVotes] = [4, 4, 5];

/** The lists that the user has unfolded. @type {Set<string>} */
const unfolded = new Set();

/** @param {Side} side @param {string} kind */
export const figurine = (side, kind) => html("img", { class: "figurine", src: drawingOf(side, kind), alt: "" });

function showVerdict() {
  const { thought } = state;
  const best = thought?.trace.bids[0];
  const before = thought && state.game.positions[thought.ply];
  if (!thought || !best || !before) return fill("verdict", thought && html("p", {}, thought.why));
  const { side, bids } = thought.trace;
  const seat = state.seats[side];
  const played = playedAfter(thought);
  const name = nameOf(thought.mind);
  const own = optionOf(seat.genome ? { player: seat.genome } : seat) === optionOf(thought.mind);
  let verb = played ? "would have played" : "would play";
  if (played?.uci === best.move) verb = own ? "played" : "agrees with";
  else if (!played && own && isSwarm(seat)) verb = "chooses";
  const rank = bids.findIndex((bid) => bid.move === played?.uci) + 1;
  fill(
    "verdict",
    figurine(side, best.kind),
    html(
      "div",
      {},
      html("h2", {}, `${name} ${verb} `, html("b", {}, numbered(before, thought.san[best.move]))),
      html("p", { id: "why" }, thought.why),
      played &&
        rank > 1 &&
        html("p", { class: "note" }, `${played.san}, the move played, ranks ${rank} of ${bids.length}.`),
    ),
  );
}

/**
 * A heading, with a button that unfolds the rest of a list if some of it is left out.
 * @param {string} list @param {string} title @param {number} total @param {number} shown
 */
function heading(list, title, total, shown) {
  const open = unfolded.has(list);
  const click = () => {
    if (!unfolded.delete(list)) unfolded.add(list);
    showBids();
    showCase();
  };
  const attributes = { type: "button", class: "link", "data-key": list, "aria-expanded": open, click };
  const toggle = (open || shown < total) && html("button", attributes, open ? "Fewer" : `All ${total}`);
  return html("div", { class: "heading" }, html("h3", {}, title), toggle);
}

/**
 * One row for each bid, with a bar for where it lies between the weakest and the best.
 * @param {Thought} thought @param {Bid[]} bids @param {(bid: Bid) => import("./dom.js").Child} remark
 */
export function bidRows(thought, bids, remark) {
  const values = bids.filter((bid) => !bid.mates).map((bid) => bid.bid);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const span = Math.max(high - low, 40);
  return bids.map((bid) =>
    html(
      "button",
      {
        type: "button",
        class: "bid",
        "data-key": bid.move,
        "aria-pressed": bid === bidInFocus(thought),
        click: () => update({ pickedBid: bid.move, pickedPiece: null }),
      },
      figurine(thought.trace.side, bid.kind),
      html("b", {}, thought.san[bid.move]),
      html(
        "span",
        { class: "claim" },
        html("span", { class: "remark" }, remark(bid)),
        html("i", { class: "bar", "--share": bid.mates ? 1 : 1 - (0.85 * (high - bid.bid)) / span }),
      ),
      html("span", { class: "figure" }, bidFigure(bid)),
    ),
  );
}

function showBids() {
  const { thought } = state;
  if (!thought?.trace.bids.length) return fill("bids");
  const all = thought.trace.bids;
  const bids = unfolded.has("bids") ? all : leadingBids(thought, fewBids);
  const remark = (/** @type {Bid} */ bid) => bid.reasons.find((reason) => reason.value > 0)?.text;
  fill("bids", heading("bids", "Bids", all.length, bids.length), ...bidRows(thought, bids, remark));
}

/**
 * The weightiest few of a list, with one from each side, unless the user has unfolded it.
 * @template {{ value: number }} T
 * @param {string} list @param {T[]} items @param {number} few
 */
function weightiest(list, items, few) {
  const sorted = items.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value));
  const dissent = sorted.find(({ value }) => value > 0 !== sorted[0].value > 0);
  const top = [...new Set([dissent ?? sorted[0], ...sorted])].slice(0, few);
  return unfolded.has(list) ? items : items.filter((item) => top.includes(item));
}

function showCase() {
  const { thought } = state;
  const bid = thought && bidInFocus(thought);
  if (!thought || !bid) return fill("case");
  const scale = Math.max(...[...bid.reasons, ...bid.votes].map(({ value }) => Math.abs(value)));
  /** @param {number} value @param {import("./dom.js").Child[]} words */
  const row = (value, ...words) =>
    html(
      "li",
      { class: value > 0 ? "for" : "against" },
      html("span", { class: "words" }, ...words),
      html("i", { class: "lean", "--share": Math.abs(value) / scale }),
      html("span", { class: "figure" }, signed(value)),
    );
  const reasons = weightiest("reasons", bid.reasons, fewReasons);
  const votes = weightiest("votes", bid.votes, fewVotes);
  const ayes = bid.votes.filter((vote) => vote.value > 0).length;
  const voteRows = votes.map(({ piece, square, value, why }) => {
    const kind = thought.trace.pieces.find((mate) => mate.piece === piece)?.kind ?? "pawn";
    const name = html("span", { class: "unseen" }, kind);
    return row(
      value,
      figurine(thought.trace.side, kind),
      name,
      html("span", {}, html("b", {}, square), " ", why ?? (value > 0 ? "is for it" : "is against it")),
    );
  });
  const tally = `${count(bid.votes.length, "vote")}: ${ayes} for, ${bid.votes.length - ayes} against`;
  fill(
    "case",
    heading("reasons", `Reasons for ${thought.san[bid.move]}`, bid.reasons.length, reasons.length),
    html("ul", { id: "reasons", class: "weights" }, ...reasons.map(({ text, value }) => row(value, capital(text)))),
    reasons.length === 0 && html("p", { class: "note" }, "The piece gives none."),
    heading("votes", votes.length > 0 ? tally : "Votes", bid.votes.length, votes.length),
    html("ul", { id: "ballots", class: "weights" }, ...voteRows),
    votes.length === 0 && html("p", { class: "note" }, "No mate voted on this move."),
  );
}

function showControls() {
  button("ahead").setAttribute("aria-pressed", String(state.ahead || state.ply === 0));
  button("behind").setAttribute("aria-pressed", String(!state.ahead && state.ply > 0));
  button("behind").disabled = state.ply === 0;
  button("ahead").disabled = atEnd() && !looksAhead() && state.game.ending !== undefined;
}

export function startDebate() {
  button("behind").addEventListener("click", () => update({ ahead: false, pickedBid: null }));
  button("ahead").addEventListener("click", () => update({ ahead: true, pickedBid: null }));
  const lens = select("lens");
  lens.addEventListener("change", () => update({ lens: lens.value ? seatOf(lens.value) : null }));
  watch(
    () => [state.setup, state.lens, state.drafts],
    () =>
      fillPlayerMenu("lens", state.lens ? optionOf(state.lens) : "", {
        first: ["", "Own mind"],
        drafts: true,
      }),
  );
  const shown = () => [state.thought, state.game, state.ply, state.seats, state.pickedBid];
  watch(() => [state.ahead, state.ply, state.game], showControls);
  watch(shown, showVerdict);
  watch(shown, showBids);
  watch(shown, showCase);
}
