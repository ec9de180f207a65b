import { readInfo } from "./info.js";
import { module } from "./module.js";
import { startWorker } from "./platform.js";

/** @typedef {import("./board.js").Board} Board */
/** @typedef {import("./info.js").Info} Info */
/** @typedef {Record<string, string | number | boolean>} Options */

/**
 * @typedef {object} SearchOptions Without a limit, the search goes on until `stop`.
 * @property {number} [depth] In plies.
 * @property {number} [nodes]
 * @property {number} [movetime] In milliseconds, as are the clocks.
 * @property {number} [wtime]
 * @property {number} [btime]
 * @property {number} [winc]
 * @property {number} [binc]
 * @property {number} [movestogo]
 * @property {(info: Info) => void} [onInfo] Is given each line as it is found.
 */

/**
 * @typedef {object} SearchResult
 * @property {string | null} move `null` if there is no legal move.
 * @property {Info[]} lines The best first. The option `MultiPV` says how many there are.
 */

/**
 * @typedef {object} Exchange
 * @property {string} closing The first word of its last line.
 * @property {(line: string) => void} onLine
 * @property {(line: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {Error} [refusal]
 */

const LIMITS = ["depth", "nodes", "movetime", "wtime", "btime", "winc", "binc", "movestogo"];
const REFUSAL = "info string error: ";

/** The engine, in a worker of its own. Calls take effect in order, and each ends a search that has no limit. */
export class Engine {
  /** @type {Set<(line: string) => void>} */
  #listeners = new Set();
  /** Those that wait for their replies, oldest first. @type {Exchange[]} */
  #exchanges = [];
  /** @type {Error | null} */
  #ending = null;
  #worker = startWorker(
    (line) => (line === null ? this.close() : this.#receive(line)),
    (error) => this.#end(error),
  );

  /** @private */
  constructor() {
    this.#worker.postMessage({ module, kind: "protocol" });
  }

  /** Starts an engine with these options, as in `{ Hash: 64 }`. @param {Options} [options] @returns {Promise<Engine>} */
  static async open(options = {}) {
    const engine = new Engine();
    try {
      await engine.configure(options);
    } catch (error) {
      engine.close();
      throw error;
    }
    return engine;
  }

  /** Sends a line of the protocol. @param {string} line @returns {void} */
  send(line) {
    if (this.#ending) throw this.#ending;
    this.#worker.postMessage(String(line));
  }

  /**
   * Calls `listener` with each line that the engine writes.
   * @param {(line: string) => void} listener
   * @returns {() => void} Removes it again.
   */
  onLine(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /** Sets options. It is rejected if one is refused, and the rest still hold. @param {Options} options */
  async configure(options) {
    await this.#carryOut(setOptions(options));
  }

  /** Makes the engine forget what it has learned, so that a search by depth or nodes is repeatable. */
  async newGame() {
    await this.#carryOut(["ucinewgame"]);
  }

  /**
   * Searches a board under that board's own rules.
   * @param {Board} board
   * @param {SearchOptions} [options]
   * @returns {Promise<SearchResult>}
   */
  async search(board, { onInfo, ...limits } = {}) {
    const commands = setOptions({ Game: board.game, ...board.rules });
    commands.push(["position fen", board.startFen, "moves", ...board.moves].join(" "), goCommand(limits));
    /** @type {Info[]} */
    const lines = [];
    const last = await this.#exchange(commands, "bestmove", (line) => {
      if (!line.startsWith("info depth ")) return;
      const info = readInfo(line);
      lines[info.multipv - 1] = info;
      onInfo?.(info);
    });
    const move = last.split(" ")[1];
    return { move: move === "0000" ? null : move, lines };
  }

  /** Makes every search that has been asked for answer as soon as it can. @returns {void} */
  stop() {
    if (!this.#ending) this.send("stop");
  }

  /** Ends the worker, and rejects what is still awaited. Node does not exit before this. @returns {void} */
  close() {
    this.#end(new Error("the engine is closed"));
  }

  /**
   * A running search would answer `isready` out of turn, and also a query that has no command before it.
   * @param {string[]} commands
   */
  #carryOut(commands) {
    return this.#exchange([...(commands.length > 0 ? commands : ["debug off"]), "query option Game"], "response");
  }

  /**
   * @param {string[]} commands
   * @param {string} closing
   * @param {(line: string) => void} onLine
   * @returns {Promise<string>}
   */
  #exchange(commands, closing, onLine = () => {}) {
    return new Promise((resolve, reject) => {
      this.send(commands.join("\n"));
      this.#exchanges.push({ closing, onLine, resolve, reject });
    });
  }

  /** @param {string} line */
  #receive(line) {
    const exchange = this.#exchanges.at(0);
    if (exchange && line.startsWith(REFUSAL)) exchange.refusal ??= new Error(line.slice(REFUSAL.length));
    if (exchange?.closing === line.split(" ", 1)[0]) {
      this.#exchanges.shift();
      if (exchange.refusal) exchange.reject(exchange.refusal);
      else exchange.resolve(line);
    }
    exchange?.onLine(line);
    for (const listener of this.#listeners) listener(line);
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#ending ??= cause;
    this.#worker.terminate();
    for (const { reject } of this.#exchanges.splice(0)) reject(cause);
  }
}

/** @param {Options} options @returns {string[]} */
function setOptions(options) {
  return Object.entries(options).map(([name, value]) => {
    const command = `setoption name ${name} value ${value}`;
    if (/[\n\r]/.test(command)) throw new TypeError(`the option ${JSON.stringify(name)} has a line break`);
    return command;
  });
}

/** @param {Record<string, number | undefined>} limits @returns {string} */
function goCommand(limits) {
  const words = Object.entries(limits).flatMap(([name, value]) => {
    if (!LIMITS.includes(name)) throw new TypeError(`unknown limit ${name}; expected one of ${LIMITS.join(", ")}`);
    if (value === undefined) return [];
    if (!Number.isFinite(value)) throw new TypeError(`${name} must be a number`);
    return [name, Math.round(value)];
  });
  return ["go", ...words].join(" ");
}
