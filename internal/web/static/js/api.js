// The server's routes. The server referees: the page knows no rule of chess.

/** @typedef {{ player: string, edits?: Edits, seed?: string }} Mind */

/** @param {string} route @param {BodyInit} [body] */
async function ask(route, body) {
  // A browser logs every 4xx as an error, and a mistyped FEN is not one.
  const headers = { "Swarmchess-Errors": "inline" };
  const response = await fetch(`api/${route}`, { method: body === undefined ? "GET" : "POST", body, headers }).catch(
    () => {
      throw new Error("The server does not answer. Is swarmlab serve still running?");
    },
  );
  const answer = await response.json();
  if (answer.error) throw new Error(answer.error);
  return answer;
}

/** @param {string} route @param {object} request */
const post = (route, request) => ask(route, JSON.stringify(request));

/** @returns {Promise<Setup>} */
export const setup = () => ask("setup");

/** @param {Line} line @returns {Promise<Game>} */
export const referee = (line) => post("game", line);

/** @param {Line} line @param {Mind} mind @returns {Promise<{ move: string }>} */
export const move = (line, mind) => post("move", { ...line, ...mind });

/** @param {Line} line @param {Mind} mind @returns {Promise<Explanation>} */
export const explain = (line, mind) => post("explain", { ...line, ...mind });

/** @param {string} fen @returns {Promise<Perception>} */
export const perceive = (fen) => post("perceive", { fen, seed: "1" });

/** @param {string | File} text @returns {Promise<{ games: PastedGame[], more: boolean }>} */
export const readPGN = (text) => ask("pgn/read", text);

/** @param {Line} line @param {Tag[]} tags @returns {Promise<{ pgn: string }>} */
export const writePGN = (line, tags) => post("pgn/write", { ...line, tags });

/** @param {string} id @returns {Promise<Genome>} */
export const genome = (id) => ask(`genomes/${encodeURIComponent(id)}`);

/** @param {File} file @returns {Promise<Player>} */
export const readGenome = (file) => ask("genomes/read", file);

/** @param {Mind} mind @returns {Promise<{ name: string, yaml: string }>} */
export const writeGenome = (mind) => post("genomes/write", mind);

/** @param {number} index @returns {Promise<Curve>} */
export const runCurve = (index) => ask(`runs/${index}`);

/** @param {File} file @returns {Promise<Curve>} */
export const readCurve = (file) => ask("curves/read", file);
