// What the server sends and takes (docs/web.md), and the page's own state.

type Side = "white" | "black";

interface Line {
  fen: string;
  chess960: boolean;
  moves: string[];
}

interface Move {
  uci: string;
  san: string;
  from: string;
  to: string;
  /** The squares on which the piece may be dropped to make the move. */
  targets: string[];
  promotion?: string;
  /** Where each piece that moves ends up, by the square that it leaves. */
  shifts: Record<string, string>;
}

interface Position {
  fen: string;
  turn: Side;
  number: number;
  /** White's lead in pawns. */
  material: number;
  check?: string;
  /** The move that led here. */
  move?: Move;
}

interface Game extends Line {
  positions: Position[];
  legal: Move[];
  ending?: string;
  result: string;
}

interface Tag {
  name: string;
  value: string;
}

interface PastedGame extends Line {
  tags: Tag[];
  error?: string;
}

interface Player {
  id: string;
  name: string;
  group: "genome" | "level" | "own" | "stockfish";
  description: string;
  elo?: number;
}

interface Setup {
  version: string;
  default: string;
  players: Player[];
  pieces: { name: string; kind: string }[];
  runs: string[];
}

type Genes = Record<string, number>;

interface Edits {
  genes?: Genes;
  kinds?: Record<string, Genes>;
  pieces?: Record<string, Genes>;
  arbitration?: string;
  spread?: number;
  silent?: boolean;
}

interface Gene {
  name: string;
  help: string;
  min: number;
  max: number;
  default: number;
  whole: boolean;
  choices?: string[];
}

interface Genome extends Edits {
  id: string;
  mind: string;
  schema: Gene[];
}

interface PieceTrace {
  piece: string;
  kind: string;
  square: string;
  radius: number;
  hunger: number;
  waited: number;
  stress: number;
  sees: string[];
  hears: string[];
  signal?: { sightings: string[]; alarm: boolean; stress: number };
  roles?: string[];
}

interface Bid {
  move: string;
  piece: string;
  kind: string;
  from: string;
  to: string;
  bid: number;
  score: number;
  mates: boolean;
  reasons: { text: string; value: number }[];
  votes: { piece: string; square: string; value: number; why?: string }[];
}

interface Explanation {
  trace: { fen: string; side: Side; move: string; pieces: PieceTrace[]; bids: Bid[] };
  why: string;
  san: Record<string, string>;
}

interface Thought extends Explanation {
  ply: number;
  mind: Seat;
  /** The same turn without the user's edits, if there are any. */
  unedited?: Explanation;
}

interface Role {
  square: string;
  role: string;
  text: string;
  targets: string[];
}

interface Perception {
  fen: string;
  /** For each stretch of the run, how often it attended to each square. */
  attention: { to: number; squares: Record<string, number> }[];
  roles: Role[];
  san: string;
  reason: string;
}

interface Curve {
  x: string;
  series: { name: string; points: [number, number][] }[];
}

interface Seat {
  /** A player's id, or "human". */
  player: string;
  /** Whether it plays with the user's edits. */
  edited?: boolean;
  /** From a pasted game: who sat here, and the id of the genome that played. */
  name?: string;
  genome?: string;
}

type Layer = "sight" | "signals" | "stress" | "bids" | "votes" | "roles";

interface State {
  setup: Setup;
  game: Game;
  /** The position on the board, counted in moves from the start. */
  ply: number;
  seats: Record<Side, Seat>;
  seed: string;
  tags: Tag[];
  paused: boolean;
  pace: number;
  bottom: Side;
  theme: string;
  layers: Record<Layer, boolean>;
  tab: string;
  drafts: Record<string, Edits>;
  /** Explain the coming move rather than the last. */
  ahead: boolean;
  /** The mind to show in place of the mover's own. */
  lens: Seat | null;
  thought: Thought | null;
  perception: Perception | null;
  /** How many stretches of Capyblanca's attention to show. */
  glance: number;
  held: string | null;
  pickedBid: string | null;
  pickedPiece: string | null;
  hoveredPiece: string | null;
  pickedRole: Role | null;
}
