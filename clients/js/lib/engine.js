import { loadFile } from "./files.js";
import { toJson } from "./instance.js";
import { namesAndValues } from "./settings.js";
import { EngineThread } from "./thread.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {Record<string, string | number | boolean>} Options */

/**
 * @typedef {object} Info One line of play, as an `info` line reports it.
 * @property {number} depth
 * @property {number} multipv 1 for the best line.
 * @property {{ cp: number } | { mate: number }} score For the side to move: hundredths of a man, or the moves to a
 *   forced end, which are negative if it loses.
 * @property {number} nodes
 * @property {number} nps
 * @property {number} time In milliseconds.
 * @property {string[]} pv
 */

/**
 * @typedef {object} SearchOptions Without a limit or a level, the search goes on until `stop`.
 * @property {number} [depth] In plies.
 * @property {number} [nodes]
 * @property {number} [movetime] In milliseconds, as are the clocks.
 * @property {number} [wtime]
 * @property {number} [btime]
 * @property {number} [winc]
 * @property {number} [binc]
 * @property {number} [movestogo]
 * @property {number} [level] From -1 for a child to 20 for full strength. Without a limit it takes at most a second.
 * @property {number} [seed] Makes a level's mistakes the same each time.
 * @property {readonly string[]} [rootMoves] The only moves to choose from.
 * @property {AbortSignal} [signal] Ends this search and no other, and rejects it with the signal's reason.
 * @property {(info: Info) => unknown} [onInfo] Is given each line as it is found. If it throws, the search is rejected.
 */

/**
 * @typedef {object} SearchResult
 * @property {string | null} move `null` if there is no legal move.
 * @property {Info[]} lines The best first. The option `MultiPV` says how many there are.
 */

/**
 * @typedef {object} Call One that awaits its answer.
 * @property {(answer: SearchResult) => void} resolve
 * @property {(reason: unknown) => void} reject
 * @property {(info: Info) => void} onInfo
 */

/** The engine, in a worker of its own. Calls take effect in order, and each ends a search that has no limit. */
export class Engine {
  /** @type {Set<(line: string) => unknown>} */
  #listeners = new Set();
  /** By their ids. @type {Map<number, Call>} */
  #calls = new Map();
  #lastId = 0;
  /** @type {Error | null} */
  #ending = null;
  #thread = new EngineThread("client", {
    load: loadFile,
    onLine: (news) => this.#receive(JSON.parse(news)),
    onEnd: (cause) => this.#end(cause),
  });

  /** @private */
  constructor() {}

  /** Starts an engine with these options, as in `{ Hash: 64 }`. @param {Options} [options] @returns {Promise<Engine>} */
  static async open(options = {}) {
    const engine = new Engine();
    try {
      await Promise.all([engine.newGame(), engine.configure(options)]);
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  /** Sends a line of the protocol. @param {string} line @returns {void} */
  send(line) {
    this.#post({ send: String(line) });
  }

  /**
   * Calls `listener` with each line that the engine writes. What it throws is written to the console.
   * @param {(line: string) => unknown} listener
   * @returns {() => void} Removes it again.
   */
  onLine(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Sets options. It is rejected if one is refused, and the rest still hold. @param {Options} options */
  async configure(options) {
    await this.#call({ configure: namesAndValues(options) });
  }

  /** Makes the engine forget what it has learned, and gives it a new `Seed` unless you have set one. */
  async newGame() {
    await this.#call("newGame");
  }

  /**
   * Searches a board under that board's own rules.
   * @param {Board} board
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  async search(board, { onInfo, signal, rootMoves, ...numbers } = {}) {
    const setup = { game: board.game, rules: namesAndValues(board.rules), fen: board.startFen, moves: board.moves };
    return this.#call({ search: { board: setup, rootMoves, numbers } }, { onInfo, signal });
  }

  /** Makes every search that has been asked for answer as soon as it can. @returns {void} */
  stop() {
    if (!this.#ending) this.send("stop");
  }

  /** Ends the worker, and rejects what is still awaited. Node does not exit before this. @returns {void} */
  close() {
    this.#end(new Error("the engine is closed"));
  }

  /** @param {unknown} request One of those in `src/client`. @returns {number} Its id. */
  #post(request) {
    if (this.#ending) throw this.#ending;
    this.#thread.send(toJson({ id: ++this.#lastId, chance: Math.floor(Math.random() * 2 ** 31), request }));
    return this.#lastId;
  }

  /**
   * @param {unknown} request
   * @param {Pick<SearchOptions, "onInfo" | "signal">} [watchers]
   * @returns {Promise<SearchResult>}
   */
  async #call(request, { onInfo, signal } = {}) {
    signal?.throwIfAborted();
    const id = this.#post(request);
    const abandon = (/** @type {unknown} */ reason) => {
      const call = this.#take(id);
      if (!call) return false;
      this.#post({ abandon: id });
      call.reject(reason);
      return true;
    };
    const onAbort = () => abandon(signal?.reason);
    const report = (/** @type {Info} */ info) =>
      callBack(onInfo, info, (error) => abandon(error) || console.error(error));
    signal?.addEventListener("abort", onAbort);
    try {
      return await new Promise((resolve, reject) => this.#calls.set(id, { resolve, reject, onInfo: report }));
    } finally {
      signal?.removeEventListener("abort", onAbort);
    }
  }

  /** @param {number} id @returns {Call | undefined} */
  #take(id) {
    const call = this.#calls.get(id);
    this.#calls.delete(id);
    return call;
  }

  /** @param {{ id: number, line?: string, info?: Info, refusal?: string, answer?: SearchResult }} news */
  #receive({ id, line, info, refusal, answer }) {
    if (refusal) this.#take(id)?.reject(new Error(refusal));
    else if (answer) this.#take(id)?.resolve(answer);
    else if (info) this.#calls.get(id)?.onInfo(info);
    if (line !== undefined) for (const listener of this.#listeners) callBack(listener, line, console.error);
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#ending ??= cause;
    this.#thread.end();
    for (const id of this.#calls.keys()) this.#take(id)?.reject(cause);
  }
}

/**
 * Calls a user's function. An error that escaped from it, at once or from its promise, would end Node.
 * @template T
 * @param {((value: T) => unknown) | undefined} callback
 * @param {T} value
 * @param {(error: unknown) => unknown} onError
 */
function callBack(callback, value, onError) {
  try {
    Promise.resolve(callback?.(value)).catch(onError);
  } catch (error) {
    onError(error);
  }
}
