// The one state of the page. Values are replaced, never changed, so a view can tell what is new.

/** @type {State} */
export const state = {
  setup: { version: "", default: "", players: [], pieces: [], runs: [] },
  game: { fen: "", chess960: false, moves: [], positions: [], legal: [], result: "*" },
  ply: 0,
  seats: { white: { player: "human" }, black: { player: "human" } },
  seed: "1",
  tags: [],
  paused: false,
  pace: 700,
  bottom: "white",
  theme: "",
  layers: { sight: true, signals: true, stress: true, bids: true, votes: true, roles: false },
  tab: "debate",
  drafts: {},
  ahead: false,
  lens: null,
  thought: null,
  perception: null,
  glance: 0,
  held: null,
  pickedBid: null,
  pickedPiece: null,
  hoveredPiece: null,
  pickedRole: null,
};

/** @type {(() => void)[]} */
const watchers = [];

/**
 * Calls react now, and again whenever one of the values that inputs lists has changed.
 * @param {() => unknown[]} inputs @param {() => unknown} react
 */
export function watch(inputs, react) {
  /** @type {unknown[] | undefined} */
  let seen;
  const check = () => {
    const now = inputs();
    if (seen?.every((value, i) => value === now[i])) return;
    seen = now;
    react();
  };
  watchers.push(check);
  check();
}

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  for (const check of watchers) check();
}

export const position = () => state.game.positions[state.ply];

export const atEnd = () => state.ply === state.game.moves.length;

/** The game as far as a ply. @returns {Line} */
export function lineTo(ply = state.game.moves.length) {
  return { fen: state.game.fen, chess960: state.game.chess960, moves: state.game.moves.slice(0, ply) };
}

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "white" ? "black" : "white");
