// Runs one entry of the engine's module in a worker, and brings it the files that it asks for.

import { ENGINE_MODULE, startWorker } from "./platform.js";

/** @typedef {(name: string) => Promise<ArrayBuffer>} Load */

/**
 * @typedef {object} Owner
 * @property {Load} load
 * @property {URL} [workerAddress] Where the worker's script is a file of its own.
 * @property {(line: string) => void} onLine
 * @property {(cause: Error) => void} onEnd The engine has failed or quit.
 */

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

/** All engines share it. @param {Load} load @returns {Promise<WebAssembly.Module>} */
export function engineModule(load) {
  compiled ??= loadOrExplain(load, ENGINE_MODULE).then((bytes) => WebAssembly.compile(bytes));
  compiled.catch(() => (compiled = null));
  return compiled;
}

/** @param {Load} load @param {string} name @returns {Promise<ArrayBuffer>} */
function loadOrExplain(load, name) {
  return load(name).catch((cause) => {
    throw new Error(`${name} cannot be loaded: ${cause.message}`, { cause });
  });
}

export class EngineThread {
  /** @type {Owner} */
  #owner;
  /** @type {import("./platform.js").Thread | null} */
  #worker = null;
  /** What is sent before the worker has started. @type {string[]} */
  #early = [];
  #hasEnded = false;

  /** @param {string} entry @param {Owner} owner */
  constructor(entry, owner) {
    this.#owner = owner;
    this.#start(entry).catch((error) => this.#fail(error));
  }

  /** @param {string} line */
  send(line) {
    if (this.#worker) this.#worker.postMessage(line);
    else this.#early.push(line);
  }

  /** Nothing more is heard of it. */
  end() {
    this.#hasEnded = true;
    this.#worker?.terminate();
  }

  /** @param {string} entry */
  async #start(entry) {
    const { load, workerAddress } = this.#owner;
    const source = async () => new TextDecoder().decode(await loadOrExplain(load, "worker.js"));
    const [module, script] = await Promise.all([engineModule(load), workerAddress ?? source()]);
    if (this.#hasEnded) return;
    this.#worker = startWorker(script, this.#receive.bind(this), this.#fail.bind(this));
    for (const message of [{ module, entry }, ...this.#early.splice(0)]) this.#worker.postMessage(message);
  }

  /** @param {string | { wanted: string } | null} message */
  #receive(message) {
    if (this.#hasEnded) return;
    if (message === null) this.#fail(new Error("the engine is closed"));
    else if (typeof message === "string") this.#owner.onLine(message);
    else this.#bring(message.wanted);
  }

  /** The engine can do without a book or a table, but not without a network. @param {string} name */
  async #bring(name) {
    const file = await loadOrExplain(this.#owner.load, name).catch((error) =>
      name.endsWith(".nn") ? this.#fail(error) : console.warn(`Qirkat goes on, though ${error.message}`),
    );
    if (!this.#hasEnded) this.#worker?.postMessage({ file });
  }

  /** @param {Error} cause */
  #fail(cause) {
    if (this.#hasEnded) return;
    this.end();
    this.#owner.onEnd(cause);
  }
}
