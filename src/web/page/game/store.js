// The one owner of what this tab shows: a game, a place in it, its clocks and who is playing. Only its actions change
// them, and they do so at once. Whatever has to wait names the place that it is for. There is no DOM in it.

import { NoAnswer } from "../backend.js";
import { capitalise, clockText, otherSide, sentence, winFor } from "../format.js";
import { revive, settleIncrements } from "./clock.js";
import { draftOf } from "./draft.js";
import { StoreState } from "./state.js";
import { UndoList, snapshotOf } from "./undo.js";

/** @import { Services } from "../services.js" */
/** @import { Settings } from "./settings.js" */
/** @import { ReviewRun } from "./state.js" */
/** @import { Ply, Tree } from "./tree.js" */

/**
 * Why the store changed: a game was `restored` from the address or newly `opened`; the board has come to the position
 * after a person `moved`, after the engine `answered`, or to which the player `went`; the game was `edited`; or
 * something beside it was `adjusted`.
 * @typedef {"restored" | "opened" | "moved" | "answered" | "went" | "edited" | "adjusted"} Change
 */

/** @typedef {{ tree: Tree, ply: Ply, settings?: Partial<Settings>, draft?: State | null }} Visit A game as it is shown. */

const NEW_GAME = "This is a new game. The browser's Back button returns to the old one";
const REVIEW_TAGS = { WhiteAccuracy: null, BlackAccuracy: null, DecidingMove: null };

export class Store extends StoreState {
  /** @type {((change: Change) => void)[]} */
  #listeners = [];
  /** Games are numbered as they are asked for, and those before `wanted` have been overtaken. */
  #openings = { asked: 0, wanted: 0 };
  /** @type {WeakMap<Tree, UndoList>} */
  #undoLists = new WeakMap();
  /** @type {{ clock: Clock, side: Side, since: number } | null} */
  #running = null;
  /** @type {Change} */
  #nextArrival = "went";

  /** @param {(change: Change) => void} listener */
  subscribe(listener) {
    this.#listeners.push(listener);
  }

  get undoList() {
    const list = this.#undoLists.get(this.tree) ?? new UndoList();
    this.#undoLists.set(this.tree, list);
    return list;
  }

  /** The side whose clock runs. */
  get runningSide() {
    return this.#running?.side ?? null;
  }

  /** Asks the back end, and notices when it goes or comes back. @type {Services["ask"]} */
  ask = async (name, request) => {
    try {
      const answer = await this.services.ask(name, request);
      this.#comeOnline();
      return answer;
    } catch (error) {
      if (error instanceof NoAnswer) this.goOffline(error);
      throw error;
    }
  };

  /** The clocks wait until the back end answers again. @param {unknown} cause */
  goOffline(cause) {
    if (this.isOffline) return;
    this.isOffline = true;
    this.services.notices.fault(sentence(cause) + (this.tree.clock && this.isLive ? " The clocks wait." : ""));
    this.#notify("adjusted");
  }

  /**
   * Shows another game, and says whether it did: a later one may have overtaken it. If the back end finds fault with
   * it, this throws and changes nothing.
   * @param {Visit | Promise<Visit>} wanted
   * @param {"opened" | "restored"} change
   */
  async open(wanted, change = "opened") {
    const ticket = ++this.#openings.asked;
    // The browser has left the entries of earlier games. A new game overtakes them only once it is shown, since it may fail.
    if (change === "restored") this.#openings.wanted = ticket;
    try {
      const visit = await wanted;
      const { tree, ply } = visit;
      for (const end of tree.plies().filter(({ children }) => children.length === 0)) await tree.stateOf(end, this.ask);
      await tree.stateOf(tree.root, this.ask);
      const state = await tree.stateOf(ply, this.ask);
      if (ticket < this.#openings.wanted) return false;
      this.#openings.wanted = ticket;
      // A draft that has become the new game is not left behind with the old one.
      if (change === "opened" && this.draft?.fen === tree.setup.fen) this.setUp(null);
      // The game that is on the screen already may have changed since it was asked for.
      if (tree === this.tree) this.#notify(change);
      else this.#adopt(visit, state, change);
      return true;
    } catch (error) {
      if (ticket >= this.#openings.wanted) throw error;
      return false;
    }
  }

  /** Starts a new game from `ply`. This one stays as it is, behind Back. @param {Ply} ply @param {Side} side The person's. @param {Partial<Settings>} settings */
  async playOn(ply, side, settings = {}) {
    const tree = this.tree.upTo(ply);
    const flipped = this.settings.opponent === null ? this.settings.flipped : side === "black";
    if (await this.open({ tree, ply: tree.root.end, settings: { ...settings, mode: "play", side, flipped } }))
      this.services.notices.news(NEW_GAME);
  }

  /** @param {Ply | null | undefined} ply */
  go(ply) {
    if (!ply || this.draft || ply.root !== this.tree.root || !ply.isAttached) return;
    this.#act();
    this.#head(ply, "went");
  }

  /** @param {Partial<Settings>} settings */
  adjust(settings) {
    this.#act();
    // One engine's scores must not pass for another's.
    if ((settings.analyst ?? this.settings.analyst) !== this.settings.analyst)
      for (const ply of this.tree.plies()) ply.score = null;
    this.settings = { ...this.settings, ...settings };
    if (this.isIn("play") && this.isLive && this.tree.hasPlayers) this.#namePlayers();
    this.#notify("adjusted");
  }

  /** @param {Store["book"]} book */
  useBook(book) {
    this.book = book;
    this.adjust({ explorer: true });
  }

  /** Opens the position editor, changes what it holds or, with `null`, closes it. @param {State | null} draft */
  setUp(draft) {
    this.#act();
    this.draft = draft && draftOf(draft, draft);
    this.#notify("adjusted");
  }

  /** Plays the person's legal move from the position on the board. @param {string} move */
  play(move) {
    const wasLive = this.isLive;
    this.#act();
    if (!this.isHumanTurn || this.isLive !== wasLive) return;
    const isNewGame = this.#leaveClosedGame();
    this.#edit(() => (this.justPlayed = this.#add(move)), "moved");
    if (isNewGame) this.services.notices.news(NEW_GAME);
  }

  /**
   * Plays a move in any spelling, and says whether it did: the player may have moved on. It throws if that is refused.
   * @param {string} text
   */
  async type(text) {
    const ply = this.target;
    const line = this.tree.lineTo(ply);
    const [, { last }] = await Promise.all([
      this.tree.stateOf(ply, this.ask),
      this.ask("state", { ...line, moves: [...line.moves, text] }),
    ]);
    if (!last || !this.isAt(ply) || !this.isHumanTurn) return false;
    this.play(last.move);
    return true;
  }

  /** Plays the engine's move, if that is still wanted. It is undone with what it answers. @param {Ply} ply @param {string} move */
  answer(ply, move) {
    this.tick();
    if (!this.isAt(ply) || !this.isEnginesTurn) return;
    const next = this.#add(move);
    this.#settle();
    this.#head(next, "answered");
  }

  /** @param {boolean} hasFailed Its clock waits until it is tried again. */
  setEngineFailed(hasFailed) {
    this.hasEngineFailed = hasFailed;
    this.#notify("adjusted");
  }

  /** Goes along legal moves from `ply`, if the board is still there. @param {Ply} ply @param {string[]} moves */
  explore(ply, moves) {
    if (!this.isAt(ply) || !this.isIn("analyse")) return;
    this.#act();
    this.#leaveClosedGame();
    this.#edit(() => moves.reduce((from, move) => this.tree.extend(from, move), this.ply));
  }

  /** Removes the move that the player is on, and all that follows it. */
  cut() {
    this.#act();
    this.#remove(this.target, 1);
  }

  /** Withdraws a loss on time, or else removes the person's last move and all that follows it. */
  takeBack() {
    this.#act();
    if (this.isFlagDown) this.#edit(() => Object.assign(this.target, { result: null }));
    else this.#remove(this.lastOwnMove, this.settings.opponent === null ? 1 : 2);
  }

  /** Makes the line that the player is in the main one. */
  promote() {
    this.#act();
    this.#edit(() => {
      this.target.promote();
      return this.target;
    });
  }

  /**
   * @param {Ply} ply
   * @param {Pick<Ply, "comment" | "glyphs">} notes
   * @param {unknown} act Changes that give the same one are undone together.
   */
  annotate(ply, notes, act) {
    if (ply.root !== this.tree.root || !ply.isAttached) return;
    const write = () => {
      Object.assign(ply, notes);
      return this.target;
    };
    this.#edit(write, this.#nextArrival, act);
  }

  /** @param {"undo" | "redo"} direction */
  reverse(direction) {
    this.#act();
    const ply = this.draft ? null : this.undoList.travel(direction, this.tree, this.target);
    if (!ply) return;
    this.isDrawOffered = false;
    this.#settle();
    this.#head(ply, "went");
  }

  /** Asks the player before a game ends, or with `null` drops the question. @param {Store["question"]} question */
  propose(question) {
    this.#act();
    if (!this.isLive || !this.isIn("play")) return;
    if (question === "draw" && this.engineSide) this.isDrawOffered = true;
    else this.question = question;
    this.#notify("adjusted");
  }

  /** Says yes to the question. */
  confirm() {
    const { question } = this;
    this.#act();
    if (question === "resign") this.#declare(winFor(otherSide(this.speaker)), "resignation");
    if (question === "draw") this.#declare("1/2-1/2", "agreement");
  }

  /** The engine's answer to the offer of a draw, if the game still ends at `end`. @param {Ply} end @param {boolean | null} isAccepted `null` if it gave none. */
  answerOffer(end, isAccepted) {
    if (!this.isDrawOffered || end !== this.tree.root.end) return;
    this.isDrawOffered = false;
    if (isAccepted) return this.#declare("1/2-1/2", "agreement");
    if (isAccepted === false)
      this.services.notices.news(`${this.site.engines[this.settings.opponent ?? 0]} declines the draw`);
    this.#notify("adjusted");
  }

  startReview() {
    const { end } = this.tree.root;
    if (this.review || this.draft || !end.parent) return;
    this.review = { end, from: this.target };
    this.adjust({ mode: "analyse" });
  }

  stopReview() {
    this.review = null;
    this.#notify("adjusted");
  }

  /**
   * Takes a review into the game, and says whether it did: it may be stale. The board moves only if the player has not.
   * @param {ReviewRun} run
   * @param {number} revision That of the game from which the review was written.
   * @param {() => Ply} merge Adds the review's notes, and gives the move to show.
   */
  finishReview(run, revision, merge) {
    if (run !== this.review || revision !== this.revision) return false;
    this.review = null;
    const isUndisturbed = this.isAt(run.from) && this.isIn("analyse");
    this.#edit(() => {
      const wanted = merge();
      return isUndisturbed || !this.target.isAttached ? wanted : this.target;
    });
    return true;
  }

  /** Charges the clock that runs, and ends the game if its time is up. */
  tick() {
    const running = this.#running;
    this.#runClock(0);
    if (running?.clock.left[running.side] === 0) this.#declare(winFor(otherSide(running.side)), "time");
  }

  #namePlayers() {
    this.tree.setTags({ White: this.playerOf("white"), Black: this.playerOf("black") });
  }

  /** Each action of the player begins so. It outdates what was said and asked before. */
  #act() {
    this.services.notices.clear();
    this.tick();
    if (!this.question && !this.hasEngineFailed) return;
    this.question = null;
    this.setEngineFailed(false);
  }

  /** @param {string} move */
  #add(move) {
    const next = this.tree.extend(this.ply, move);
    next.isCapture ??= Boolean(this.state.moves.find((legal) => legal.move === move)?.captures.length);
    if (!this.isIn("play")) return next;
    next.isTimed = this.tree.clock !== null;
    next.promote();
    this.#namePlayers();
    return next;
  }

  /** @param {Ply | undefined} ply @param {number} expected So many moves may go without a word. */
  #remove(ply, expected) {
    const parent = ply?.parent;
    if (!parent || this.draft) return;
    const count = this.tree.plies().length;
    const { result } = this.tree.root.end;
    this.#edit(() => {
      ply.remove();
      return parent;
    });
    const gone = count - this.tree.plies().length;
    const withResult = result && !this.tree.root.end.result ? " and the result" : "";
    if (gone > expected) this.services.notices.news(`${gone} moves${withResult} are removed. Undo brings them back`);
  }

  /** Ends the game where its main line stands. @param {string} result @param {"resignation" | "agreement" | "time"} reason */
  #declare(result, reason) {
    if (!this.isLive) return;
    this.#edit(() => {
      this.#namePlayers();
      this.tree.setTags({ Termination: reason === "time" ? "time forfeit" : "normal", Reason: reason });
      return Object.assign(this.tree.root.end, { result });
    });
  }

  /**
   * Every change that a person makes to the game goes through here, and so can be undone.
   * @param {() => Ply} change It gives the ply to show.
   * @param {Change} arrival
   * @param {unknown} act
   */
  #edit(change, arrival = "went", act = null) {
    const { tree, undoList } = this;
    const before = snapshotOf(tree, this.target);
    const [end, result] = [tree.root.end, tree.result];
    const ply = change();
    if (tree.root.end !== end) {
      const wasReviewed = Object.keys(REVIEW_TAGS).some((name) => tree.tag(name) !== undefined);
      tree.setTags(REVIEW_TAGS);
      const gone = [result && result !== tree.result && "result", wasReviewed && "accuracies"].filter(Boolean);
      if (gone.length > 0)
        this.services.notices.news(`The new main line has no ${gone.join(" and no ")}. Undo brings back the old one`);
    }
    undoList.record(before, snapshotOf(tree, ply), act);
    this.#settle();
    this.#head(ply, arrival);
  }

  /** Brings all that depends on the game into step with it. */
  #settle() {
    const { tree, review } = this;
    this.revision += 1;
    if (review && review.end !== tree.root.end) {
      this.review = null;
      this.services.notices.news("The review has stopped, since the main line has changed");
    }
    if (!tree.clock) return;
    const revived = this.isLive && revive(tree.clock);
    settleIncrements(tree, tree.clock);
    if (revived)
      this.services.notices.news(`${capitalise(revived)} plays on with ${clockText(tree.clock.left[revived])}`);
  }

  /** Moves to a new game if a move from here would rewrite this one, and says whether it did. */
  #leaveClosedGame() {
    const isClosed = this.isIn("play") ? !this.isLive : this.tree.root.result !== null;
    if (!isClosed) return false;
    const tree = this.tree.upTo(this.ply);
    this.#openings.wanted = ++this.#openings.asked;
    this.#adopt({ tree, ply: tree.root.end, settings: { side: this.state.turn } }, this.state, "opened");
    return true;
  }

  /** @param {Visit} visit @param {State} state @param {Change} change */
  #adopt({ tree, ply, settings, draft = null }, state, change) {
    this.services.notices.clear();
    this.justPlayed = this.review = this.question = null;
    this.isDrawOffered = this.hasEngineFailed = false;
    Object.assign(this, { tree, ply, target: ply, state, draft, settings: { ...this.settings, ...settings } });
    this.#notify(change);
  }

  /** Makes `ply` the target, and puts it on the board as soon as its state is known. @param {Ply} ply @param {Change} arrival */
  #head(ply, arrival) {
    this.target = ply;
    this.#nextArrival = arrival;
    if (ply !== this.justPlayed) this.justPlayed = null;
    if (this.tree.isLoaded(ply)) return this.#arrive();
    this.#notify("edited");
    this.#load(ply);
  }

  /** @param {Ply} ply */
  async #load(ply) {
    const { tree } = this;
    try {
      await tree.stateOf(ply, this.ask);
    } catch (error) {
      // The position is asked for again when the back end is back.
      if (ply === this.target) this.services.notices.fault(error, () => this.#load(ply));
      return;
    }
    if (ply === this.target && ply !== this.ply) this.#arrive();
    // The state may end the game, or start a clock.
    else if (tree === this.tree && ply === tree.root.end) this.#notify("adjusted");
  }

  #arrive() {
    const arrival = this.target === this.ply ? "edited" : this.#nextArrival;
    this.ply = this.target;
    this.state = this.target.state ?? this.state;
    this.#notify(arrival);
  }

  #comeOnline() {
    if (!this.isOffline) return;
    this.isOffline = this.hasEngineFailed = false;
    this.services.notices.clear();
    for (const ply of new Set([this.target, this.tree.root.end])) if (!this.tree.isLoaded(ply)) this.#load(ply);
    this.#notify("adjusted");
  }

  /**
   * Charges the clock that has been running, and starts the one that should run now.
   * @param {number} least Only `tick` lets a clock reach 0, since that must end the game.
   */
  #runClock(least = 1) {
    const now = this.services.now();
    if (this.#running) {
      const { clock, side, since } = this.#running;
      clock.left[side] = Math.max(Math.min(least, clock.left[side]), clock.left[side] - (now - since));
    }
    const { clock, root } = this.tree;
    const side = this.mover;
    const isWaiting = side === this.engineSide && (!this.isEnginesTurn || this.isDrawOffered || this.hasEngineFailed);
    const isUnderWay = this.isIn("play") && this.isLive && root.end.parent && root.end.state;
    this.#running = clock && isUnderWay && !isWaiting && !this.isOffline ? { clock, side, since: now } : null;
  }

  /** @param {Change} change */
  #notify(change) {
    if (!this.engineSide) this.isDrawOffered = false;
    if (!this.isLive) this.question = null;
    this.#runClock();
    for (const listener of this.#listeners) listener(change);
  }
}
