// The dialog through which games and positions come in and go out.

import * as api from "./api.js";
import { button, download, fill, find, html, input, onFile, part } from "./dom.js";
import { begin, newSeed, usualStart, watching } from "./game.js";
import { messageOf } from "./notices.js";
import { human, nameAt } from "./seats.js";
import { lineTo, position, state } from "./state.js";
import { capital, count } from "./words.js";

const dialog = find("exchange", HTMLDialogElement);
const pasted = find("pasted", HTMLTextAreaElement);
const written = find("pgn-out", HTMLTextAreaElement);

/** @param {unknown} error */
function object(error) {
  part("exchange-error").textContent = messageOf(error);
}

/** @param {PastedGame} game @param {string} name */
const tagOf = (game, name) => game.tags.find((tag) => tag.name === name)?.value ?? "";

/** @param {PastedGame} game @param {Side} side */
const nameIn = (game, side) => tagOf(game, capital(side)).replace(/^\?$/, "") || capital(side);

/** The bot names its genome in a tag of its own, and a match names a genome as the player. @param {PastedGame} game @param {Side} side @returns {Seat} */
function seatIn(game, side) {
  const name = nameIn(game, side);
  const genomeName = tagOf(game, "SwarmSide") === side ? tagOf(game, "Genome") : name;
  const genome = state.setup.players.find((player) => player.name === genomeName && player.group !== "stockfish");
  return { player: human, name, genome: genome?.id };
}

/** @param {PastedGame} game */
async function review(game) {
  if (game.error) throw new Error(game.error);
  const given = tagOf(game, "Seed");
  const seed = /^(0|[1-9]\d{0,19})$/.test(given) && BigInt(given) < 2n ** 64n ? given : newSeed();
  await begin(game, { white: seatIn(game, "white"), black: seatIn(game, "black") }, { tags: game.tags, seed, ply: 0 });
  dialog.close();
}

/** A damaged FEN counts too, so that its fault is named. "1/2-1/2" and a tag with a URL do not. @param {string} text */
const looksLikeFEN = (text) => /^([^\s/[{]*\/){3}/.test(text) && !text.includes("\n");

/** @param {string | File} source */
async function load(source) {
  object("");
  fill("found-games");
  if (typeof source === "string" && looksLikeFEN(source)) {
    const seats = state.seats.white.name ? { white: { player: human }, black: { player: human } } : state.seats;
    await begin({ ...usualStart, fen: source }, seats, { paused: watching() });
    return dialog.close();
  }
  const { games, more } = await api.readPGN(source);
  if (games.length === 1) return review(games[0]);
  const choices = games.map((game) =>
    html(
      "button",
      { type: "button", click: () => review(game).catch(object) },
      html("b", {}, `${nameIn(game, "white")} – ${nameIn(game, "black")}`),
      html("span", { class: "note" }, game.error ? "damaged" : count(Math.ceil(game.moves.length / 2), "move")),
    ),
  );
  const title = `Choose one of ${more ? "the first " : ""}${games.length} games.`;
  fill("found-games", html("p", { class: "note" }, title), ...choices);
}

/** A pasted game keeps its own tags. One played here names its players, and the seed that repeats it. */
function tags() {
  if (state.seats.white.name) return state.tags;
  const today = new Date().toLocaleDateString("sv").replaceAll("-", ".");
  const values = {
    Event: "Casual game",
    Site: "Swarmchess",
    Date: today,
    White: nameAt("white"),
    Black: nameAt("black"),
    Seed: state.seed,
  };
  return Object.entries(values).map(([name, value]) => ({ name, value }));
}

async function open() {
  object("");
  fill("found-games");
  pasted.value = written.value = "";
  input("fen-out").value = position().fen;
  dialog.showModal();
  written.value = (await api.writePGN(lineTo(), tags())).pgn;
}

export function startExchange() {
  button("open-exchange").addEventListener("click", () => open().catch(object));
  part("exchange-form").addEventListener("submit", (event) => {
    event.preventDefault();
    load(pasted.value.trim()).catch(object);
  });
  onFile("pgn-file", (file) => load(file).catch(object));
  button("download-pgn").addEventListener("click", () => download("swarmchess.pgn", written.value));
  for (const box of [input("fen-out"), written]) box.addEventListener("focus", () => box.select());
}
