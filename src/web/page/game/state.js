// What the store holds, and what follows from that. Anything may read it, and only the store's actions change it.

import { capitalise, otherSide, resultOf } from "../format.js";
import { DEFAULT_SETTINGS } from "./settings.js";

/** @import { Services } from "../services.js" */
/** @import { Settings } from "./settings.js" */
/** @import { Ply, Tree } from "./tree.js" */

/** @typedef {{ end: Ply, from: Ply }} ReviewRun The line that is under review, and where the player was. */

const YOU = "You";

export class StoreState {
  settings = DEFAULT_SETTINGS;
  /** What the position editor holds, while it is open. @type {State | null} */
  draft = null;
  /** What the player is being asked to confirm. @type {"resign" | "draw" | null} */
  question = null;
  /** Whether the engine is considering a draw. */
  isDrawOffered = false;
  /** @type {ReviewRun | null} */
  review = null;
  /** A book that the player has opened in place of the back end's own. @type {{ id: string, file: File } | null} */
  book = null;
  isOffline = false;
  hasEngineFailed = false;
  /** Counts the edits, so that a reply which was worked out from the whole game can tell that it is stale. */
  revision = 0;
  /** The ply of the person's move, while the board stays on it. The engine answers it even if it has a sequel. @type {Ply | null} */
  justPlayed = null;

  /**
   * @param {Site} site
   * @param {Tree} tree
   * @param {State} state That of the tree's root.
   * @param {Services} services
   */
  constructor(site, tree, state, services) {
    this.site = site;
    this.tree = tree;
    this.services = services;
    /** The ply on the board. */
    this.ply = tree.root;
    this.state = state;
    /** The ply last asked for. The board follows once its state has come. */
    this.target = this.ply;
  }

  /** Whether a reply that was asked for at `ply` is still wanted. A ply belongs to one game. @param {Ply} ply */
  isAt(ply) {
    return this.ply === ply && this.target === ply && !this.draft;
  }

  /** @param {Settings["mode"]} mode */
  isIn(mode) {
    return this.settings.mode === mode && !this.draft;
  }

  get line() {
    return this.tree.lineTo(this.ply);
  }

  /** That of the position on the board, which may be the editor's. @returns {Setup} */
  get setup() {
    if (!this.draft) return this.tree.setup;
    const { game, fen } = this.draft;
    return { game, fen, rules: game === this.state.game ? this.tree.setup.rules : {} };
  }

  get game() {
    return this.site.games.find(({ name }) => name === (this.draft ?? this.state).game);
  }

  /** The list has our own engine last. */
  get ourEngine() {
    return this.site.engines.length - 1;
  }

  /** Whether moves in Play belong to this game. If not, they start a new one. */
  get isLive() {
    return !this.tree.isRecord && this.tree.result === null;
  }

  /** As in PGN, if the game ends here. */
  get result() {
    return resultOf(this.state) ?? (this.ply.children.length === 0 ? this.ply.result : null);
  }

  /** The side that an engine is playing now, if any. */
  get engineSide() {
    return this.isIn("play") && this.isLive && this.settings.opponent !== null ? otherSide(this.settings.side) : null;
  }

  /** The side that the person has played against an engine, also once the game is over. */
  get ownSide() {
    return /** @type {const} */ (["white", "black"]).find((side) => this.tree.tag(side) === YOU) ?? null;
  }

  /** Who resigns or offers a draw. Of two people it is the one to move in the game, whatever position is shown. */
  get speaker() {
    return this.engineSide ? this.settings.side : this.mover;
  }

  get isHumanTurn() {
    const isOver = this.isIn("play") ? this.result !== null : this.state.result !== "none";
    return !this.draft && !isOver && this.state.turn !== this.engineSide && this.ply.isAttached;
  }

  /** It does not think while the player looks back. */
  get isEnginesTurn() {
    const isLatest = this.ply.children.length === 0 || this.ply === this.justPlayed;
    return this.isAt(this.ply) && isLatest && this.state.turn === this.engineSide && !this.result;
  }

  /** What Take back would remove. */
  get lastOwnMove() {
    const { tree, settings } = this;
    const isOwn = (/** @type {Ply} */ { depth }) =>
      settings.opponent === null || tree.turnAt(depth).mover === settings.side;
    return tree.isRecord ? undefined : this.target.path.findLast(isOwn);
  }

  /** Whether the board shows the end of a game that was lost on time here. */
  get isFlagDown() {
    const { tree, target } = this;
    return !tree.isRecord && target === tree.root.end && target.result !== null && tree.tag("Reason") === "time";
  }

  /** @param {Side} side */
  nameOf(side) {
    return (this.engineSide === null ? this.tree.tag(side) : this.playerOf(side)) ?? capitalise(side);
  }

  /** The side to move at the end of the main line. */
  get mover() {
    return this.tree.turnAt(this.tree.root.end.depth + 1).mover;
  }

  /** `null` when two people play. @param {Side} side */
  playerOf(side) {
    const { opponent, level } = this.settings;
    if (opponent === null) return null;
    return side === this.settings.side ? YOU : `${this.site.engines[opponent]}, level ${level}`;
  }
}
