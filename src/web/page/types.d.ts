// The JSON that the back end gives.

type Side = import("./board/position.js").Side;
type Point = import("./board/position.js").Point;
type Move = import("./board/position.js").Move;
type Value = import("./board/position.js").Value;
type State = import("./board/position.js").Position;

/** A game, the rule options that differ from its own, and its start if that is not the usual one. */
interface Setup {
  game: string;
  rules: Record<string, string>;
  fen: string | null;
}

interface Line extends Setup {
  moves: string[];
}

/** From White's side: hundredths of a man, or a forced end in plies such as `+M5`. */
type Score = number | string;

/** A move's glyphs and variations are a flat list of these, in the order of PGN. */
type Note = "open" | "close" | { glyph: number } | { move: string } | { comment: string };

/** In milliseconds. */
interface Clock {
  base: number;
  increment: number;
  left: Record<Side, number>;
  /** How many increments each side has had. */
  paid: Record<Side, number>;
}

interface AnnotatedGame {
  line: Line;
  tags: [string, string][];
  comments: string[];
  introduction?: string;
  notes?: Note[][];
  result: string | null;
  afterword?: string;
  warning?: string;
}

interface RuleOption {
  name: string;
  label: string;
  own: string;
  choices: [string, string][];
  range: [number, number] | null;
}

interface GameEntry {
  name: string;
  title: string;
  summary: string;
  options: RuleOption[];
}

interface Site {
  games: GameEntry[];
  engines: string[];
  results: boolean;
}

type Task =
  | { play: { level: number; clock: [left: number, increment: number] | null } }
  | { analyse: { lines: number; endless: boolean } }
  | { review: { second: boolean } }
  | "hint"
  | "glance";

type Finding = { score: Score; moves: string[] };

interface EngineReport {
  id: number;
  depth: number | null;
  nodes: number | null;
  lines: Finding[];
  best: string | null;
  failure: { message: string; restarts: boolean } | null;
  warning?: string;
}

/** `verdict` is as in `win in 30` or `likely draw`. */
type RankedMove = { move: string; verdict: string };

interface TableValues {
  /** Those that are certain. */
  moves: Record<string, Value>;
  ranked?: RankedMove[];
  problem: string | null;
}

/** As in `book show --json`. Its results and score are for the side that makes it. */
interface BookMove {
  move: string;
  mirror: string | null;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  score: number | null;
  depth: number | null;
  mark: "prepared" | "plain" | "good" | "open" | "leaf" | "answered" | "proved" | "bad";
}

/** A line of `qirkat puzzles`. */
interface Puzzle {
  fen: string;
  solution: string[];
  alternatives: string[];
  level: number;
}

interface RulesInWords {
  title: string;
  changes: string[];
}

/** Games by their numbers. Each has its start and its moves as places in the lists. */
interface Replays {
  rules: RulesInWords | null;
  starts: State[];
  moves: Move[];
  games: Record<number, { record: AnnotatedGame; start: number; moves: number[] } & Pick<State, "result" | "reason">>;
}

/** `folder` is a tournament below the directory that is served. */
type GamePlace = { folder: string | null; number: number };
type Origin = GamePlace & { record: AnnotatedGame };
type Rulebook = { heading: string; sentences: string[] }[];

/** Each endpoint of the back end: what it takes and what it gives. */
interface Endpoints {
  site: [null, Site];
  state: [Line, State];
  captures: [Line, boolean[]];
  pass: [Line, Line];
  book: [
    { line: Line; opened: string | null },
    { name: string | null; problem: string | null; moves: BookMove[] } | null,
  ];
  "open-book": [{ id: string; name: string; size: number; offset: number; bytes: number[] }, null];
  values: [Line, TableValues];
  review: [{ game: AnnotatedGame; findings: Finding[] }, { game: AnnotatedGame; doubtful: number[] }];
  "offer-draw": [{ line: Line; score: Score; engine_is_white: boolean }, boolean];
  "read-fen": [{ text: string; line: Line }, Line];
  rules: [Line, Rulebook];
  "read-pgn": [{ text: string; line: Line }, { games: AnnotatedGame[]; errors: string[] }];
  "write-pgn": [AnnotatedGame, string];
  standings: [{ folder: string | null; seen: string | null }, Overview | null];
  replay: [GamePlace, AnnotatedGame];
  replays: [GamePlace, Replays];
}
