// What only a tournament's pages use.

interface Tally {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  score: number | null;
  elo: number | null;
  elo_error: number | null;
}

type Standing = { name: string; forfeits: number; withdrawn: boolean } & Tally;
/** As `first` saw it. */
type Match = { first: string; second: string; los: number | null } & Tally;

/** Part of what `arena report --json` prints. */
interface ArenaReport {
  standings: Standing[];
  not_started: { name: string; cause: string }[];
  matches: Match[];
}

/** How far a tournament has come. */
interface Progress {
  name: string;
  rules: RulesInWords | null;
  done: number;
  planned: number | null;
  is_running: boolean;
  is_decided: boolean;
  problem: string | null;
}

/** `white` and `black` are places in the list of names. */
type GameRow = [
  number: number,
  round: number,
  white: number,
  black: number,
  result: string,
  reason: string,
  plies: number,
];

interface Overview extends Progress {
  stamp: string;
  rulebook: Rulebook;
  report: ArenaReport | null;
  /** Rendered by the arena. */
  markup: { standings: string; cross_table: string } | null;
  names: string[];
  games: GameRow[];
  /** The tournaments in a folder that is not one itself. */
  below: Progress[];
}

interface Window {
  trustedTypes?: { createPolicy<Rules>(name: string, rules: Rules): Rules };
}
