// The players' name plates, the state of the game, its moves, and the buttons that step through them.

import { button, fill, html, input, part, select } from "./dom.js";
import { computerToMove, goTo, play, stepForward, takeBack, takeBackPly, userMoves, watching } from "./game.js";
import { complain, say } from "./notices.js";
import { isHuman, isSwarm, nameAt, playerOf } from "./seats.js";
import { atEnd, other, position, state, update, watch } from "./state.js";
import { capital, numbered } from "./words.js";

const tagsShown = ["Event", "Site", "Date", "Opening", "Termination"];

/** @param {string} id @param {Side} side */
function showSeat(id, side) {
  const seat = state.seats[side];
  const player = playerOf(seat.player);
  const { turn, material } = position();
  const lead = side === "white" ? material : -material;
  const about = player?.elo ? `${player.elo} Elo` : isSwarm(seat) && "a swarm";
  part(id).classList.toggle("to-move", turn === side && !(atEnd() && state.game.ending));
  fill(
    id,
    html("i", { class: `chip ${side}`, role: "img", "aria-label": side }),
    html("b", {}, nameAt(side)),
    about && html("span", { class: "note", title: player?.description }, about),
    lead > 0 && html("span", { class: "lead", title: "Lead in material" }, `+${lead}`),
  );
}

function statusWords() {
  const { ending, result } = state.game;
  const { turn, check } = position();
  if (atEnd() && ending) {
    return `${capital(ending)}. ${result === "1/2-1/2" ? "Drawn" : `${capital(other(turn))} wins`}.`;
  }
  const recorded = state.tags.find((tag) => tag.name === "Result")?.value ?? "*";
  if (atEnd() && recorded !== "*") return `The game ended ${recorded}.`;
  if (atEnd() && computerToMove()) {
    if (state.paused) return "Paused";
    return isSwarm(state.seats[turn]) ? `${capital(turn)}’s pieces confer…` : "Stockfish thinks…";
  }
  const yours = atEnd() && !isHuman(state.seats[other(turn)]);
  return `${yours ? "Your move" : `${capital(turn)} to move`}${check ? ", in check" : ""}`;
}

function showStatus() {
  showSeat("seat-top", other(state.bottom));
  showSeat("seat-bottom", state.bottom);
  part("status").textContent = statusWords();
  button("run").hidden = state.game.ending !== undefined || !(watching() || (state.paused && computerToMove()));
  button("run").textContent = state.paused ? "Resume" : "Pause";
  button("first").disabled = button("back").disabled = state.ply === 0;
  button("last").disabled = atEnd();
  button("forward").disabled = atEnd() && !(state.paused && computerToMove());
  button("take-back").disabled = takeBackPly() < 0;
}

function showMoves() {
  const { positions } = state.game;
  /** @type {HTMLElement[]} */
  const rows = [];
  positions.forEach(({ move }, ply) => {
    if (!move) return;
    const before = positions[ply - 1];
    if (before.turn === "white" || ply === 1) rows.push(html("li", {}, html("span", {}, before.number)));
    const attributes = { type: "button", class: before.turn, "data-key": ply, click: () => goTo(ply) };
    rows.at(-1)?.append(html("button", attributes, move.san));
  });
  fill("moves", ...rows);
}

function scrollToMove() {
  const list = part("moves");
  const current = list.querySelector("[aria-current]");
  const { offsetLeft, offsetTop } = current instanceof HTMLElement ? current : { offsetLeft: 0, offsetTop: 0 };
  list.scrollTo(offsetLeft - list.clientWidth / 2, offsetTop - list.clientHeight / 2);
}

function markMove() {
  const list = part("moves");
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  list.querySelector(`[data-key="${state.ply}"]`)?.setAttribute("aria-current", "step");
  scrollToMove();
  const { move } = position();
  say(`${move ? `${numbered(state.game.positions[state.ply - 1], move.san)}. ` : ""}${statusWords()}`);
}

function showTags() {
  const tags = state.tags.filter(({ name, value }) => tagsShown.includes(name) && /[^?.]/.test(value));
  fill("tags", ...tags.flatMap(({ name, value }) => [html("dt", {}, name), html("dd", {}, value)]));
}

/** @param {string} text */
const bare = (text) => text.replaceAll("0", "O").replace(/[\s+#=x!?-]/g, "");

/** @param {SubmitEvent} event */
function playTyped(event) {
  event.preventDefault();
  const box = input("typed-move");
  const typed = bare(box.value);
  if (!typed) return;
  const moves = userMoves();
  const move =
    moves.find(({ san }) => bare(san) === typed) ??
    moves.find(({ san, uci }) => [bare(san).toLowerCase(), uci].includes(typed.toLowerCase()));
  if (!move) return complain(moves.length > 0 ? `“${box.value}” is not a legal move here.` : "It is not your move.");
  box.value = "";
  play(move);
}

/** What the buttons do, by their ids. */
export const controls = {
  first: () => goTo(0),
  back: () => goTo(state.ply - 1),
  forward: stepForward,
  last: () => goTo(state.game.moves.length),
  "take-back": takeBack,
  flip: () => update({ bottom: other(state.bottom) }),
  run: () => update({ paused: !state.paused }),
};

export function startScoresheet() {
  for (const [id, act] of Object.entries(controls)) button(id).addEventListener("click", act);
  part("typed").addEventListener("submit", playTyped);
  const pace = select("pace");
  pace.value = String(state.pace);
  pace.addEventListener("change", () => update({ pace: Number(pace.value) }));
  watch(() => [state.game, state.ply, state.seats, state.paused, state.bottom, state.drafts], showStatus);
  watch(() => [state.game], showMoves);
  watch(() => [state.game, state.ply], markMove);
  new ResizeObserver(scrollToMove).observe(part("moves"));
  watch(() => [state.tags], showTags);
}
